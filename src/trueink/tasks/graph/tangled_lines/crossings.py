"""How often two cables cross, and how often one cable is on top."""

import math

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.graph.tangled_lines.content import Traced, crossing_places, rejoined, restacked
from trueink.tasks.graph.tangled_lines.laying import Params, long_cables
from trueink.tasks.graph.tangled_lines.scene import SCENE, after_a_wrong_turn, following


def _bands(least: int, width: int) -> list[range]:
    return [range(least + band * width, least + (band + 1) * width) for band in range(3)]


def _ask_a_cable(rng: Rng, seen: Traced, params: Params) -> Operands:
    return {"cable": rng.randint(1, len(seen.cables))}


def _ask_two_cables(rng: Rng, seen: Traced, params: Params) -> Operands:
    cable, other = sorted(rng.sample(list(seen.cables), 2))
    return {"cable": cable, "other": other}


def _shared(seen: Traced, cable: int, other: int, share: float = 1) -> list[tuple[int, bool]]:
    """The passes of one cable across the other, within this share of its length."""
    passes, theirs = seen.cables[cable].passes, {number for number, _ in seen.cables[other].passes}
    return [each for each in passes[: round(share * len(passes))] if each[0] in theirs]


def count_crossings(seen: Traced, cable: int, other: int) -> Solution:
    shared = crossing_places(number for number, _ in _shared(seen, cable, other))
    steps = [following(seen, cable), following(seen, other), Step("shared", crossings=shared, count=len(shared))]
    return Solution(len(shared), shared, steps)


def _ends_swap_sides(seen: Traced, cable: int, other: int) -> bool:
    """This tells whether the count is odd."""
    return seen.cables[cable].letter > seen.cables[other].letter


CROSSING_COUNT = Task(
    SCENE,
    "How many times do two numbered cables cross each other?",
    count_crossings,
    answer=Integer(levels=[range(1, 4), range(1, 5), _bands(1, 3), _bands(7, 4), _bands(22, 8)]),
    annotation="point_set",
    sample=long_cables,
    ask=_ask_two_cables,
    edits=rejoined,
    shortcuts=(
        Shortcut("whether the ends swap sides", _ends_swap_sides),
        Shortcut("all crossings of the first cable", lambda seen, cable: len(seen.cables[cable].passes)),
        Shortcut(
            "only where the first cable is on top",
            lambda seen, cable, other: sum(on_top for _, on_top in _shared(seen, cable, other)),
        ),
        Shortcut("twice those of the first half", lambda seen, cable, other: 2 * len(_shared(seen, cable, other, 0.5))),
    ),
)


def _on_top(seen: Traced, cable: int, share: float = 1) -> list[int]:
    passes = seen.cables[cable].passes
    return [number for number, on_top in passes[: math.ceil(share * len(passes))] if on_top]


def count_overpasses(seen: Traced, cable: int) -> Solution:
    over = crossing_places(_on_top(seen, cable))
    steps = [following(seen, cable), Step("on_top", crossings=over, count=len(over))]
    return Solution(len(over), over, steps, {"crossings": len(seen.cables[cable].passes)})


OVERPASS_COUNT = Task(
    SCENE,
    "At how many crossings is a numbered cable the strand on top?",
    count_overpasses,
    answer=Integer(levels=[range(1, 4), range(2, 7), _bands(6, 4), _bands(23, 6), _bands(51, 12)]),
    annotation="point_set",
    sample=long_cables,
    ask=_ask_a_cable,
    edits=restacked,
    shortcuts=(
        Shortcut("half of its crossings", lambda seen, cable: len(seen.cables[cable].passes) // 2),
        Shortcut(
            "where it is underneath", lambda seen, cable: len(seen.cables[cable].passes) - len(_on_top(seen, cable))
        ),
        Shortcut("twice those of the first half", lambda seen, cable: 2 * len(_on_top(seen, cable, 0.5))),
        Shortcut("a cable that it crosses", lambda seen, cable: len(_on_top(seen, after_a_wrong_turn(seen, cable)))),
    ),
)
