"""How many icons changed: in any way, in colour, or in the way that they point."""

import math
from collections import Counter
from collections.abc import Sequence

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.icons.paired_canvas.content import PANEL, TRAITS, Pair, alike, with_changes
from trueink.tasks.icons.paired_canvas.scene import SCENE, Params
from trueink.tasks.icons.paired_canvas.telling import change, comparing

COUNTS = (range(6), range(7), range(4, 14), range(10, 25), range(35, 61))
MOST_DECOYS = (0, 3, 8, 15, 35)


def _with_any_of(rng: Rng, pair: Pair, traits: Sequence[str], count: int) -> Pair:
    for trait, times in Counter(rng.choices(traits, k=count)).items():
        pair = with_changes(rng, pair, trait, times)
    return pair


def _changed(pair: Pair, traits: Sequence[str]) -> list[int]:
    return [index for index, changed in pair.changes().items() if changed[0] in traits]


def _gap_in_totals(pair: Pair, trait: str) -> int:
    before, after = (Counter(getattr(icon, trait) for icon in icons) for icons in (pair.left, pair.right))
    return (before - after).total()


def _with_no_mirror(pair: Pair, traits: Sequence[str]) -> int:
    """Each icon is compared with the one that is drawn nearest the same place."""
    drawn = {(PANEL.width - icon.x if pair.mirrored else icon.x, icon.y): icon for icon in pair.right}
    count = 0
    for before in pair.left:
        row = [place for place in drawn if abs(place[1] - before.y) < 80]
        after = drawn[min(row, key=lambda place: math.dist(place, (before.x, before.y)))]
        count += any(getattr(before, trait) != getattr(after, trait) for trait in traits)
    return count


def _counting(question: str, traits: Sequence[str], *own_shortcuts: Shortcut) -> Task:
    """A count of the icons that changed in one of these traits. Changes in the other traits are decoys."""
    others = [trait for trait in TRAITS if trait not in traits]

    def propose(rng: Rng, params: Params, count: int) -> tuple[Pair, Operands]:
        pair = _with_any_of(rng, alike(rng, params.level, mirrored=params.mirrored), traits, count)
        if others:
            pair = _with_any_of(rng, pair, others, rng.randint(0, MOST_DECOYS[params.level - 1]))
        return pair, pair.operands

    def solve(pair: Pair) -> Solution:
        changes, counted = pair.changes(), _changed(pair, traits)
        decoys = [f"right-{index}" for index in changes if index not in counted]
        steps = [comparing(pair), *(change(pair, index, changes[index][0]) for index in counted)]
        steps += [Step("decoys", icons=decoys)] if decoys else []
        steps.append(Step("total", count=len(counted)))
        return Solution(len(counted), [f"right-{index}" for index in counted], steps, {"decoys": len(decoys)})

    def in_the_top_half(pair: Pair) -> int:
        return sum(pair.left[index].y < PANEL.height / 2 for index in _changed(pair, traits))

    def by_pixels(pair: Pair) -> int:
        return sum(before != after for before, after in zip(pair.left, pair.right, strict=True))

    def mirror_overlooked(pair: Pair) -> int | None:
        return _with_no_mirror(pair, traits) if pair.mirrored else None

    shortcuts = (
        Shortcut("subtracting pixels", by_pixels),
        Shortcut("comparing totals", lambda pair: sum(_gap_in_totals(pair, trait) for trait in traits)),
        Shortcut("only the top half", in_the_top_half),
        Shortcut("the mirror overlooked", mirror_overlooked),
    )
    return Task(
        SCENE,
        question,
        solve,
        answer=Integer(levels=COUNTS),
        annotation="bbox_set",
        propose=propose,
        shortcuts=(*shortcuts, *own_shortcuts),
        features=lambda pair: [_gap_in_totals(pair, trait) for trait in TRAITS],
    )


def _with_totals_for_turns(pair: Pair) -> int:
    return len(_changed(pair, ("color", "shape", "size"))) + _gap_in_totals(pair, "turn")


def _quarter_turns(pair: Pair) -> int:
    return sum((before.turn - after.turn) % 180 > 0 for before, after in zip(pair.left, pair.right, strict=True))


_EVERY_CHANGE = Shortcut("changes of every kind", lambda pair: len(pair.changes()))

DIFFERENCE_COUNT = _counting(
    "How many icons differ from their counterparts?",
    TRAITS,
    Shortcut("only colours and shapes compared", lambda pair: len(_changed(pair, ("color", "shape")))),
    Shortcut("turns overlooked", lambda pair: len(_changed(pair, ("color", "shape", "size")))),
    Shortcut("sizes overlooked", lambda pair: len(_changed(pair, ("color", "shape", "turn")))),
    Shortcut("turns compared by their totals alone", _with_totals_for_turns),
)
COLOR_CHANGE_COUNT = _counting("How many icons changed colour, among other changes?", ["color"], _EVERY_CHANGE)
ROTATION_CHANGE_COUNT = _counting(
    "How many icons were turned, among other changes?",
    ["turn"],
    _EVERY_CHANGE,
    Shortcut("half turns overlooked", _quarter_turns),
)
