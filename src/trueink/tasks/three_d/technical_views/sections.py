"""The face that a plane cuts through the part."""

from collections.abc import Callable
from functools import partial

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.three_d.technical_views import options
from trueink.tasks.three_d.technical_views.content import Sheet, middle
from trueink.tasks.three_d.technical_views.machining import Workpiece, hole, nudged, recess, slot
from trueink.tasks.three_d.technical_views.parts import (
    Cut,
    Part,
    Size,
    View,
    X,
    Y,
    Z,
    can_be_cut,
    is_met,
    section_of,
    squares,
)
from trueink.tasks.three_d.technical_views.scene import SCENE, Params

# By level: the block, and the cuts that are the same in every option.
_LEVELS = (((9, 6, 7), 0), ((10, 6, 7), 1), ((10, 7, 7), 2), ((12, 8, 7), 3), ((12, 8, 7), 5))


def _near(rng: Rng, size: Size, row: int, axis: int) -> Cut:
    """A cut that the plane meets, and only just."""
    if axis == Y:
        return hole(rng, size, Y, 1).with_span(Y, rng.choice(((0, row + 1), (row, size[Y]))))
    cut = recess(rng, size, axis, wide=False)
    length = min(2, cut.lengths[Y])
    return cut.with_span(Y, rng.choice(((row, row + length), (row + 1 - length, row + 1))))


def _met_or_missed(rng: Rng, size: Size, row: int, axis: int) -> list[Cut]:
    """These look alike in the front view."""
    cut = _near(rng, size, row, axis)
    missed = [other for other in nudged(size, cut, Y) if not is_met(other, row)]
    return [cut, rng.choice(missed)] if missed and can_be_cut(size, cut) else []


def _of_several_depths(rng: Rng, size: Size, row: int, count: int) -> list[Cut]:
    axis = rng.choice((X, Z))
    cut = _near(rng, size, row, axis)
    others = nudged(size, cut, axis)
    return [cut, *rng.sample(others, count - 1)] if len(others) >= count - 1 and can_be_cut(size, cut) else []


def propose(rng: Rng, params: Params, aim: str) -> tuple[Sheet, Operands]:
    (size, fixed), counts = _LEVELS[params.level - 1], options.ALTERNATIVES[params.level - 1]
    piece, row = Workpiece(size, masked=1), rng.randint(2, size[Y] - 3)
    cuts = [piece.reserve(partial(_of_several_depths, rng, size, row, counts[0]))]
    for axis in (Y, rng.choice((X, Y, Z)))[: len(counts) - 1]:
        cuts.append(piece.reserve(partial(_met_or_missed, rng, size, row, axis)))
    cuts += [piece.reserve(lambda: [slot(rng, size)])] if fixed else []
    cuts += [piece.reserve(lambda: [recess(rng, size, rng.choice((X, Y, Z)), wide=False)]) for _ in range(fixed - 1)]
    return options.with_options(rng, Part(size), cuts, aim, row), {}


def _clue(sheet: Sheet, cut: Cut) -> tuple[Step, Callable[[View], bool]]:
    (left, right), (near, far), (bottom, top) = cut.spans
    met = is_met(cut, sheet.row or 0)
    step = Step(
        "met" if met else "missed",
        cut=Step("hole" if cut.is_round else "box"),
        front=middle(cut, "front"),
        top=middle(cut, "top"),
        left=left,
        right=right,
        near=near,
        far=far,
        bottom=bottom,
        height=top,
        plane=(sheet.row or 0) + 0.5,
    )
    strokes = {(kind, x, z) for x, z in squares(cut) for kind in ("hatch", "circle-1")}
    true = sheet.option_of(sheet.part).solid & strokes
    return step, lambda view: view.solid & strokes == true


def solve(sheet: Sheet) -> Solution:
    cuts = sorted(sheet.part.cuts, key=lambda cut: not is_met(cut, sheet.row or 0))
    return options.solved(sheet, [_clue(sheet, cut) for cut in cuts])


def _a_row_off(step: int) -> Callable[[Sheet], set[str]]:
    return lambda sheet: options.likest(sheet, section_of(sheet.part, (sheet.row or 0) + step))


def _every_cut_met(sheet: Sheet) -> set[str]:
    """The front view alone, with all its cuts taken to lie in the plane."""
    return options.likest(sheet, section_of(sheet.part.with_cuts(c.with_span(Y, (0, 1)) for c in sheet.part.cuts), 0))


def _circles_ignored(sheet: Sheet) -> set[str]:
    return options.alike_in(sheet, lambda strokes: {stroke for stroke in strokes if stroke[0] == "hatch"})


CROSS_SECTION_LABEL = Task(
    SCENE,
    "Which section does a marked plane cut through a part?",
    solve,
    answer=options.ANSWER,
    annotation="bbox",
    propose=propose,
    shortcuts=(
        Shortcut("the most typical option", options.medoid, blind=True),
        Shortcut("the front view alone", _every_cut_met),
        Shortcut("holes that cross the plane ignored", _circles_ignored),
        Shortcut("the plane a row too near", _a_row_off(-1)),
        Shortcut("the plane a row too far", _a_row_off(1)),
    ),
    features=options.features,
)
