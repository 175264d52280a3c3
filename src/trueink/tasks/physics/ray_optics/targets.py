"""How many targets the light reaches, by way of mirrors and splitters."""

from dataclasses import replace

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.physics.ray_optics.content import Bench, place, places
from trueink.tasks.physics.ray_optics.lattice import Lattice, Node
from trueink.tasks.physics.ray_optics.laying import Laying
from trueink.tasks.physics.ray_optics.scene import SCENE, Params

COUNTS = (range(1, 4), range(1, 6), range(2, 9), range(7, 26), range(20, 51))
TARGETS = (4, 6, 10, 32, 70)
# The bounces of the first beam, and the splitters in the light. As many splitters stand in the dark.
BOUNCES, SPLITTERS = (2, 3, 5, 13, 24), (0, 1, 2, 3, 4)


def _split_beams(rng: Rng, lattice: Lattice, bounces: int, splits: int) -> Bench:
    """Each splitter stands on the beam that went straight on from the one before."""
    laying, splitters = Laying(rng, lattice), set[Node]()
    start, earlier = laying.laser, set[Node]()
    require(laying.lay(start, bounces) >= bounces, "the beam leaves too soon")
    for _ in range(splits):
        own = [node for node in laying.mirrors if node not in earlier]
        require(own, "a beam has no mirror of its own")
        splitter, nodes = rng.choice(own), [start[0], *laying.bench().beam(start).nodes]
        before = nodes[nodes.index(splitter, 1) - 1]
        start = splitter, next(way for way in lattice.headings if lattice.step(before, way) == splitter)
        splitters.add(splitter)
        earlier.update(own)
        require(laying.lay(start, bounces - 1) > bounces // 2, "a split beam leaves too soon")
    bench = replace(laying.filled(), splitters=frozenset(splitters))
    dark = sorted(set(bench.mirrors) - bench.lit())
    require(len(dark) >= splits, "too few mirrors are in the dark")
    return replace(bench, splitters=bench.splitters.union(rng.sample(dark, splits)))


def propose(rng: Rng, params: Params, count: int) -> tuple[Bench, Operands]:
    lattice, index = params.lattice, params.level - 1
    bench = _split_beams(rng, lattice, BOUNCES[index], SPLITTERS[index])
    lit, free = bench.lit(), [node for node in lattice.inner if node not in bench.mirrors]
    bright, dark = [node for node in free if node in lit], [node for node in free if node not in lit]
    # There must be room for any count, or the light's reach would betray this one.
    require(min(len(bright), len(dark)) >= COUNTS[index][-1], "too little of the bench is lit, or too much")
    targets = rng.sample(bright, count) + rng.sample(dark, TARGETS[index] - count)
    return replace(bench, targets=frozenset(targets)), {"splitters": "some" if SPLITTERS[index] else "none"}


def count_targets(bench: Bench) -> Solution:
    hit, steps = [], []
    for number, branch in enumerate(bench.branches()):
        new = [node for node in dict.fromkeys(branch) if node in bench.targets and node not in hit]
        hit += new
        turns = places(node for node in branch[1:-1] if node in bench.mirrors)
        way = Step("by_way_of", turns=turns) if turns else Step("straight")
        end = Step("rejoins" if branch[-1] in bench.lattice.inside else "off_the_grid", end=place(branch[-1]))
        steps.append(Step("branch" if number else "first_beam", start=place(branch[0]), way=way, end=end))
        steps.append(Step("lights", targets=places(new)) if new else Step("lights_none"))
    return Solution(len(hit), places(hit), [*steps, Step("total", count=len(hit))])


def _reached(bench: Bench) -> int:
    return len(bench.targets & bench.lit())


def _splitters_as_glass(bench: Bench) -> int:
    mirrors = {node: slant for node, slant in bench.mirrors.items() if node not in bench.splitters}
    return _reached(replace(bench, mirrors=mirrors, splitters=frozenset()))


def _split_only_once(bench: Bench) -> int:
    return _reached(replace(bench, splitters=bench.splitters.intersection(bench.beam().bounces)))


def _last_beam_left_out(bench: Bench) -> int:
    return len(bench.targets.intersection(node for branch in bench.branches()[:-1] for node in branch))


def _first_half_of_each(bench: Bench) -> int:
    return len(bench.targets.intersection(node for branch in bench.branches() for node in branch[: len(branch) // 2]))


def _features(bench: Bench) -> list[float]:
    lattice = bench.lattice
    from_laser = [lattice.distance(bench.source[0], target) for target in sorted(bench.targets)]
    pairs = sum(lattice.step(target, way) in bench.targets for target in bench.targets for way in lattice.headings)
    return [sum(from_laser), min(from_laser), pairs, sum(map(lattice.from_middle, sorted(bench.targets)))]


RAY_TARGET_HIT_COUNT = Task(
    SCENE,
    "How many targets does the light reach, by way of mirrors and splitters?",
    count_targets,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("the targets in line with the laser", lambda bench: _reached(replace(bench, mirrors={}))),
        Shortcut("splitters taken for mirrors", lambda bench: _reached(replace(bench, splitters=frozenset()))),
        Shortcut("splitters taken for plain glass", _splitters_as_glass),
        Shortcut("only the first beam is split", _split_only_once),
        Shortcut("the last beam left out", _last_beam_left_out),
        Shortcut("only the first half of each beam", _first_half_of_each),
        Shortcut("how much of the bench is lit", lambda bench: len(bench.lit()) // 5),
    ),
    features=_features,
)
