"""Lettered beads: their order along a cable, and how many closed loops they are threaded on."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from trueink.authoring import Integer, Items, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import components
from trueink.tasks.graph.tangled_lines import laying
from trueink.tasks.graph.tangled_lines.content import Bead, Strand, Tangle, Traced, rejoined
from trueink.tasks.graph.tangled_lines.laying import Params
from trueink.tasks.graph.tangled_lines.scene import SCENE, after_a_wrong_turn, following

# None looks like a digit, and each fits a small bead.
LETTERS = "ABCDEFGHJKLNPRSTUVXYZ"
# By level: the beads on cables, the fewest of them on the cable that is asked for, and the beads on loops.
_BEADS, _FEWEST_ASKED, _BEADS_ON_LOOPS = (6, 10, 16, 19, 21), (2, 3, 4, 6, 7), (4, 6, 9, 12, 14)
_BEADED_CABLES = 3
# How often beads are dealt to loops. Left to fall anywhere, the most on one loop would betray the number of loops.
_DEALT_SHARE = 0.75


def _room_for_beads(rng: Rng, tangle: Tangle, strand: Strand) -> list[int]:
    """The strand's gates that no other strand comes near, in a random order."""
    return rng.shuffled(filter(tangle.has_room_for_a_bead, strand))


def _threaded(rng: Rng, tangle: Tangle, gates: Iterable[int], count: int) -> Tangle:
    """The tangle with beads at the first of these gates that keep apart. Letters are dealt last."""
    board, taken = tangle.board, list[int]()
    for gate in gates:
        if all(abs(board.gates[gate] - board.gates[other]) > 1.2 * board.side for other in taken):
            taken.append(gate)
            if len(taken) == count:
                return replace(tangle, beads=dict(zip(taken, rng.shuffled(LETTERS[:count]), strict=True)))
    raise Reject("there is no room for the beads")


def _places(beads: Iterable[Bead]) -> list[str]:
    return [f"bead-{bead.letter}" for bead in beads]


def _letters(beads: Iterable[Bead]) -> tuple[str, ...]:
    return tuple(bead.letter for bead in beads)


def _listed(beads: Sequence[Bead]) -> list[Step]:
    return [Step("bead", letter=bead.letter, bead=place) for bead, place in zip(beads, _places(beads), strict=True)]


def sample_beaded_cables(rng: Rng, params: Params) -> Tangle:
    """A few cables take their beads first, so that those have many."""
    tangle = laying.long_cables(rng, params)
    rooms = rng.shuffled(_room_for_beads(rng, tangle, strand) for strand in tangle.strands())
    first = [gate for room in rooms[:_BEADED_CABLES] for gate in room[: _FEWEST_ASKED[params.level - 1]]]
    return _threaded(rng, tangle, first + rng.shuffled(g for room in rooms for g in room), _BEADS[params.level - 1])


def _ask_a_beaded_cable(rng: Rng, seen: Traced, params: Params) -> Operands:
    beaded = [number for number, cable in seen.cables.items() if len(cable.beads) >= _FEWEST_ASKED[params.level - 1]]
    require(len(beaded) > 1, "too few cables have enough beads")
    return {"cable": rng.choice(beaded)}


def beads_in_order(seen: Traced, cable: int) -> Solution:
    beads = seen.cables[cable].beads
    require(beads, "the cable has no beads")
    among = math.perm(sum(len(each.beads) for each in seen.cables.values()), len(beads))
    steps = [following(seen, cable), Step("threaded", beads=_listed(beads))]
    return Solution(_letters(beads), _places(beads), steps, among=among)


def _by_straight_distance(seen: Traced, cable: int) -> tuple[str, ...]:
    start = seen.cables[cable].at[0]
    return _letters(sorted(seen.cables[cable].beads, key=lambda bead: math.dist(start, bead.at)))


def _nearest_next(seen: Traced, cable: int, among: Iterable[Bead]) -> tuple[str, ...]:
    walk, left = [Bead("", seen.cables[cable].at[0])], list(among)
    for _ in seen.cables[cable].beads:
        left.sort(key=lambda bead: math.dist(walk[-1].at, bead.at))
        walk.append(left.pop(0))
    return _letters(walk[1:])


def _all_beads(seen: Traced) -> list[Bead]:
    return sorted(
        [bead for cable in seen.cables.values() for bead in cable.beads]
        + [bead for loop in seen.loops for bead in loop.beads]
    )


BEAD_ORDER = Task(
    SCENE,
    "Which beads are threaded on a numbered cable, and in what order?",
    beads_in_order,
    answer=Items(),
    annotation="point_sequence",
    sample=sample_beaded_cables,
    ask=_ask_a_beaded_cable,
    edits=rejoined,
    shortcuts=(
        Shortcut("the right beads, by straight distance from the start", _by_straight_distance),
        Shortcut(
            "the right beads, always the nearest next",
            lambda seen, cable: _nearest_next(seen, cable, seen.cables[cable].beads),
        ),
        Shortcut("always the nearest bead next", lambda seen, cable: _nearest_next(seen, cable, _all_beads(seen))),
        Shortcut(
            "a cable that it crosses", lambda seen, cable: _letters(seen.cables[after_a_wrong_turn(seen, cable)].beads)
        ),
    ),
)


def _dealt(rooms: Sequence[list[int]], most: int) -> list[int]:
    """The gates after each loop's first: enough for `most` beads on the roomiest, and then the others' in turn."""
    *others, roomiest = sorted(rooms, key=len)
    return roomiest[1:most] + [gate for turn in range(1, most + 2) for room in others for gate in room[turn : turn + 1]]


def propose_loops(rng: Rng, params: Params, count: int) -> tuple[Tangle, Operands]:
    """There are as many beads however many loops there are."""
    tangle = laying.loops(rng, params, count)
    rooms = [_room_for_beads(rng, tangle, strand) for strand in tangle.strands()]
    gates, beads = [gate for room in rooms for gate in room[:1]], _BEADS_ON_LOOPS[params.level - 1]
    if params.level >= laying.UNEVEN_LEVEL and rng.chance(_DEALT_SHARE):
        gates += _dealt(rooms, rng.randint(beads // 3, beads // 2 + 1))
    return _threaded(rng, tangle, gates + rng.shuffled(gate for room in rooms for gate in room), beads), {}


def count_loops(seen: Traced) -> Solution:
    require(all(loop.beads for loop in seen.loops), "a loop has no bead")
    require(all(loop.passes for loop in seen.loops), "a loop lies apart")
    steps = [
        Step("loop" if others else "bare_loop", first=_listed([first])[0], others=_listed(others))
        for (first, *others), _ in seen.loops
    ]
    firsts = _places(loop.beads[0] for loop in seen.loops)
    return Solution(len(firsts), firsts, [*steps, Step("loops", count=len(firsts))])


def _clusters_of_beads(seen: Traced) -> int:
    beads = _all_beads(seen)
    return len(components(beads, lambda bead: [other for other in beads if math.dist(bead.at, other.at) < 180]))


def _loops_of_the_first_beads(seen: Traced) -> int:
    beads = _all_beads(seen)
    return sum(loop.beads[0] in beads[: len(beads) // 3] for loop in seen.loops)


LOOP_COUNT = Task(
    SCENE,
    "How many separate closed loops are tangled together?",
    count_loops,
    answer=Integer(levels=[range(2, 4), range(2, 5), range(2, 7), range(3, 9), range(3, 11)]),
    annotation="point_set",
    propose=propose_loops,
    shortcuts=(
        Shortcut("the number of crossings", lambda seen: sum(loop.passes for loop in seen.loops) // 8),
        Shortcut("clusters of beads", _clusters_of_beads),
        Shortcut("only the loops of the first third of the beads", _loops_of_the_first_beads),
        Shortcut("the beads on the loop of A", lambda seen: len(seen.loops[0].beads)),
        Shortcut("the most beads on one loop", lambda seen: max(len(loop.beads) for loop in seen.loops)),
        Shortcut("the length of the loop of A", lambda seen: seen.loops[0].passes // 6),
        Shortcut("the length of the longest loop", lambda seen: max(loop.passes for loop in seen.loops) // 8),
        Shortcut("the length of the shortest loop", lambda seen: min(loop.passes for loop in seen.loops) // 3),
    ),
)
