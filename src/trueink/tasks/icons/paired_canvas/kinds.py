"""The kind of each change, from the top down."""

from itertools import pairwise

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.icons.paired_canvas.content import TRAITS, Pair, alike
from trueink.tasks.icons.paired_canvas.scene import SCENE, Params
from trueink.tasks.icons.paired_canvas.telling import change, comparing

CHANGES = (range(1, 2), range(2, 3), range(3, 6), range(5, 8), range(8, 11))
MORE_TURNS = (0, 0, 0, 1, 3)  # A turn is the hardest change to find, so it is drawn more often.
WORDS = {"color": "colour", "shape": "shape", "size": "size", "turn": "direction"}
LEAST_DROP = 44  # px from one changed icon down to the next, so that their order is plain


def propose(rng: Rng, params: Params, _: float) -> tuple[Pair, Operands]:
    pair, count = alike(rng, params.level, mirrored=params.mirrored), rng.choice(CHANGES[params.level - 1])
    kinds = TRAITS + ("turn",) * MORE_TURNS[params.level - 1]
    heights: list[int] = []
    for index in rng.shuffled(range(len(pair.left))):
        y = pair.left[index].y
        if len(heights) < count and all(abs(y - other) >= LEAST_DROP for other in heights):
            heights.append(y)
            pair = pair.changed(rng, index, rng.choice(kinds))
    require(len(heights) == count, "too few rows are left")
    return pair, pair.operands


def _kinds(pair: Pair) -> dict[int, str]:
    return {index: WORDS[traits[0]] for index, traits in pair.changes().items()}


def list_kinds(pair: Pair) -> Solution:
    changes = pair.changes()
    drops = [pair.left[lower].y - pair.left[upper].y for upper, lower in pairwise(changes)]
    require(all(drop >= LEAST_DROP for drop in drops), "two changes are nearly level")
    steps = [comparing(pair), *(change(pair, index, traits[0]) for index, traits in changes.items()), Step("no_more")]
    witnesses = [f"right-{index}" for index in changes]
    return Solution(tuple(_kinds(pair).values()), witnesses, steps, among=len(TRAITS) ** len(changes))


def _from_the_left(pair: Pair) -> tuple[str, ...]:
    kinds = _kinds(pair)
    return tuple(kinds[index] for index in sorted(kinds, key=lambda index: pair.left[index].x))


def _without(pair: Pair, kind: str) -> tuple[str, ...]:
    return tuple(each for each in _kinds(pair).values() if each != kind)


CHANGE_KIND_ORDER = Task(
    SCENE,
    "What kind is each change, from the top down?",
    list_kinds,
    answer=Items(ordered=True, shown_as=("size", "colour", "size")),
    annotation="point_sequence",
    propose=propose,
    shortcuts=(
        Shortcut("comparing totals, which gives no order", lambda pair: tuple(sorted(_kinds(pair).values()))),
        Shortcut("from left to right", _from_the_left),
        Shortcut("turns overlooked", lambda pair: _without(pair, "direction")),
        Shortcut("sizes overlooked", lambda pair: _without(pair, "size")),
    ),
)
