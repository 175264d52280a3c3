"""Which of all the mirrors must be turned, for the beam to reach the detector."""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase

from trueink.protocol.vocabulary import Operands, Rng, Shortcut, Solution, Step, Task, Text, least, only, require
from trueink.tasks.physics.ray_optics.content import Bench, place, places
from trueink.tasks.physics.ray_optics.lattice import SIZES, Node, lattice_of
from trueink.tasks.physics.ray_optics.laying import Laying
from trueink.tasks.physics.ray_optics.scene import SCENE, Styled

# The fewest bounces from the laser to the true mirror, and from there to the detector.
LEGS = (0, 1, 3, 5, 8)
# Left to chance, it would be the last on both paths three times in five.
_KEPT_IF_LAST = 0.55


def propose(rng: Rng, params: Styled, aim: float) -> tuple[Bench, Operands]:
    """A beam is led to the detector, and one of its mirrors is turned. Both halves are then led astray."""
    # On a triangular grid, the true mirror would always face one of the halves square on.
    lattice, leg = lattice_of("square", SIZES["square"][params.level - 1]), LEGS[params.level - 1]
    laying, length = Laying(rng, lattice), 2 * leg + rng.randint(2, 4)
    require(laying.lay(laying.laser, length) >= length, "the beam leaves too soon")
    meant = laying.bench().beam()
    mirror = rng.choice(meant.bounces[leg : len(meant.bounces) - leg])
    laying.mirrors[mirror] = lattice.turned(laying.mirrors[mirror])
    for start in (laying.laser, (meant.end[0], lattice.back(meant.end[1]))):
        laying.lay(start, length)
    columns, rows = tuple(ascii_uppercase[: lattice.size[0]]), tuple(str(row + 1) for row in range(lattice.size[1]))
    bench = replace(laying.filled(), detector=meant.end[0], columns=columns, rows=rows)
    if params.level >= 3:
        shared = _on_both_paths(bench)
        require(len(shared) > 1, "the two paths share only the true mirror")
        require(shared[-1] != mirror or rng.chance(_KEPT_IF_LAST), "the true mirror is the last that they share")
    return bench, {}


def _name(bench: Bench, node: Node) -> str:
    return bench.columns[node[0]] + bench.rows[node[1]]


def _names(bench: Bench, nodes: list[Node]) -> set[str]:
    return {_name(bench, node) for node in nodes}


def _way_back(bench: Bench) -> list[Node]:
    """The bounces of a beam from the detector."""
    return bench.beam(next(ray for ray in bench.lattice.entries if ray[0] == bench.detector)).bounces


def _on_both_paths(bench: Bench) -> list[Node]:
    back = _way_back(bench)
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
    ),
)
