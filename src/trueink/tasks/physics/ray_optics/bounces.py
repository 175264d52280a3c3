"""How often the beam bounces before it leaves the grid."""

from contextlib import suppress
from dataclasses import replace

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture.outline import bearing
from trueink.tasks.physics.ray_optics.content import Bench, place, places
from trueink.tasks.physics.ray_optics.lattice import Lattice, Node
from trueink.tasks.physics.ray_optics.laying import Laying
from trueink.tasks.physics.ray_optics.scene import SCENE, Params

COUNTS = (range(1, 4), range(3, 8), range(14, 21), range(32, 49), range(90, 121))
# A beam of this level seldom meets a mirror twice by chance, so how often it does is drawn first.
REPEATS = {3: range(3)}
_TRIES = 2000
_WAYS = ("right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right")


def propose(rng: Rng, params: Params, count: int) -> tuple[Bench, Operands]:
    mirrors = count - rng.choice(REPEATS[params.level]) if params.level in REPEATS else None
    for _ in range(_TRIES):
        laying = Laying(rng, params.lattice)
        with suppress(Reject):
            if laying.lay(laying.laser, count) == count and mirrors in (None, len(laying.mirrors)):
                return laying.filled(), {}
    raise Reject("the beam bounces too seldom or too often")


def _way(lattice: Lattice, start: Node, end: Node) -> Step:
    return Step(_WAYS[round(bearing(lattice.at(start), lattice.at(end)) / 45) % 8])


def count_bounces(bench: Bench) -> Solution:
    lattice, laser, beam = bench.lattice, bench.source[0], bench.beam()
    require(beam.end != (laser, lattice.back(bench.source[1])), "the beam is sent straight back")
    require(beam.bounces, "the beam meets no mirror")
    corners = [laser, *beam.bounces, beam.end[0]]
    steps = [Step("fires", laser=place(laser), way=_way(lattice, laser, corners[1]))]
    for number, mirror in enumerate(beam.bounces, 1):
        steps.append(
            Step("bounce", number=number, mirror=place(mirror), way=_way(lattice, mirror, corners[number + 1]))
        )
    steps.append(Step("leaves", end=place(beam.end[0]), count=len(beam.bounces)))
    return Solution(len(beam.bounces), places(beam.bounces), steps, {"beam_steps": len(beam.nodes) + 1})


def _in_line_with_the_laser(bench: Bench) -> int:
    return sum(node in bench.mirrors for node in replace(bench, mirrors={}).beam().nodes)


def _wrong_at_the_middle(bench: Bench) -> int:
    bounces = bench.beam().bounces
    return len(bench.with_turned(bounces[len(bounces) // 2]).beam().bounces)


def _features(bench: Bench) -> list[float]:
    lattice, laser = bench.lattice, bench.source[0]
    distances = [lattice.distance(laser, mirror) for mirror in bench.mirrors]
    near = [sum(distance < reach for distance in distances) for reach in (2, 4, 8)]
    outermost = sum(lattice.step(node, way) in bench.mirrors for node, way in lattice.entries)
    return [len(lattice.steps), len(distances), *near, outermost, lattice.from_middle(laser)]


RAY_BOUNCE_COUNT = Task(
    SCENE,
    "How often does the beam bounce before it leaves the grid?",
    count_bounces,
    answer=Integer(levels=COUNTS),
    annotation="point_sequence",
    propose=propose,
    shortcuts=(
        Shortcut("the number of mirrors", lambda bench: len(bench.mirrors)),
        Shortcut("the mirrors in line with the laser", _in_line_with_the_laser),
        Shortcut("each mirror on the beam counted once", lambda bench: len(set(bench.beam().bounces))),
        Shortcut("one wrong turn, half way", _wrong_at_the_middle),
        Shortcut("how far from the laser it leaves", lambda b: round(b.lattice.distance(b.source[0], b.beam().end[0]))),
    ),
    features=_features,
)
