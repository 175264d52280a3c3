"""Which of all the mirrors must be turned, for the beam to reach the detector."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_uppercase

from trueink.authoring import (
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    Text,
    least,
    only,
    require,
)
from trueink.tasks.physics.ray_optics.content import Bench, place, places
from trueink.tasks.physics.ray_optics.lattice import SIZES, Node, lattice_of
from trueink.tasks.physics.ray_optics.laying import Laying
from trueink.tasks.physics.ray_optics.scene import SCENE, Styled

# By level: the fewest bounces on each path, and the fewest mirrors that the two share.
BOUNCES, SHARED = (2, 4, 11, 27, 55), (1, 1, 3, 3, 3)


def propose(rng: Rng, params: Styled, aim: float) -> tuple[Bench, Operands]:
    """A path is laid from the laser, and another from the detector. No mirror that they share is planted."""
    # On a triangular grid, the true mirror would always face one of the paths square on.
    lattice, index = lattice_of("square", SIZES["square"][params.level - 1]), params.level - 1
    laying = Laying(rng, lattice)
    require(laying.lay(laying.laser, BOUNCES[index]) >= BOUNCES[index], "the beam leaves too soon")
    taken = laying.laser[0], laying.bench().beam().end[0]
    for start in rng.shuffled(ray for ray in lattice.entries if ray[0] not in taken):
        both = laying.copy()
        if both.lay(start, BOUNCES[index]) < BOUNCES[index]:
            continue
        bench = replace(both.bench(), detector=start[0])
        shared = _on_both_paths(bench)
        if len(shared) >= SHARED[index] and len(_working(bench, shared)) == 1:
            columns, rows = ascii_uppercase[: lattice.size[0]], (str(row + 1) for row in range(lattice.size[1]))
            return replace(both.filled(), detector=start[0], columns=tuple(columns), rows=tuple(rows)), {}
    raise Reject("no detector is reached by turning just one mirror")


def _working(bench: Bench, mirrors: list[Node]) -> list[Node]:
    return [node for node in mirrors if bench.with_turned(node).beam().end[0] == bench.detector]


def _name(bench: Bench, node: Node) -> str:
    return bench.columns[node[0]] + bench.rows[node[1]]


def _names(bench: Bench, nodes: list[Node]) -> set[str]:
    return {_name(bench, node) for node in nodes}


def _way_back(bench: Bench) -> list[Node]:
    """The bounces of a beam from the detector."""
    return bench.beam(next(ray for ray in bench.lattice.entries if ray[0] == bench.detector)).bounces


def _on_both_paths(bench: Bench) -> list[Node]:
    back = set(_way_back(bench))
    return [node for node in dict.fromkeys(bench.beam().bounces) if node in back]


def find_mirror(bench: Bench) -> Solution:
    now, detector = bench.beam(), bench.detector
    require(detector not in (bench.source[0], now.end[0]), "the detector needs no mirror turned")
    assert detector
    beams = {node: bench.with_turned(node).beam() for node in _on_both_paths(bench)}
    mirror = only((node for node, beam in beams.items() if beam.end[0] == detector), "mirror that works")
    steps = [
        Step("as_it_is", start=place(bench.source[0]), turns=places(now.bounces), end=place(now.end[0])),
        Step("way_back", start=place(detector), turns=places(_way_back(bench))),
    ]
    for node, beam in beams.items():
        key = "works" if node == mirror else "misses"
        steps.append(Step(key, name=_name(bench, node), mirror=place(node), end=place(beam.end[0])))
    ends = tuple(f"end-{place(mirror)}-{number}" for number in (0, 1))
    return Solution(_name(bench, mirror), ends, steps, among=len(bench.mirrors))


def with_the_detector_moved(bench: Bench, rng: Rng) -> Iterator[Bench]:
    """To where another mirror would send the beam. If none will do, the laser moves too."""
    for laser in (bench.source, *rng.shuffled(bench.lattice.entries)):
        moved = replace(bench, laser=laser)
        for node in rng.shuffled(moved.beam().bounces):
            yield replace(moved, detector=moved.with_turned(node).beam().end[0])


def _nearest_the_detector(bench: Bench) -> set[str]:
    assert bench.detector
    return least({_name(bench, node): bench.lattice.distance(node, bench.detector) for node in bench.beam().bounces})


def _half_way(bench: Bench, bounces: list[Node]) -> str:
    return _name(bench, bounces[len(bounces) // 2])


def _shared_at(name: str, cost: Callable[[int, int], float]) -> Shortcut:
    """Picks a mirror on both paths untried, by how many bounces come before it on each."""

    def guess(bench: Bench) -> set[str]:
        out, back = bench.beam().bounces, _way_back(bench)
        return least({_name(bench, node): cost(out.index(node), back.index(node)) for node in _on_both_paths(bench)})

    return Shortcut(name, guess)


MIRROR_TO_TURN_LABEL = Task(
    SCENE,
    "Which mirror must be turned to send the beam to the detector?",
    find_mirror,
    answer=Text(shown_as="B2"),
    annotation="segment",
    params=Styled,
    propose=propose,
    edits=with_the_detector_moved,
    shortcuts=(
        Shortcut("any mirror on the beam", lambda bench: _names(bench, bench.beam().bounces)),
        Shortcut("the beam's mirror nearest the detector", _nearest_the_detector),
        Shortcut("the mirror half way along the beam", lambda bench: _half_way(bench, bench.beam().bounces)),
        Shortcut("the mirror half way back from the detector", lambda bench: _half_way(bench, _way_back(bench))),
        Shortcut("any mirror back from the detector", lambda bench: _names(bench, _way_back(bench))),
        Shortcut("any mirror on both paths", lambda bench: _names(bench, _on_both_paths(bench))),
        Shortcut("the first mirror on both paths", lambda bench: _name(bench, _on_both_paths(bench)[0])),
        Shortcut("the last mirror on both paths", lambda bench: _name(bench, _on_both_paths(bench)[-1])),
        _shared_at("the shared mirror most evenly between the ends", lambda out, back: abs(out - back)),
        _shared_at("the shared mirror that gives the shortest beam", lambda out, back: out + back),
        _shared_at("the shared mirror farthest from both ends", lambda out, back: -min(out, back)),
    ),
)
