"""The right view that the front and top views imply."""

from collections.abc import Callable
from functools import partial

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.three_d.technical_views import options
from trueink.tasks.three_d.technical_views.content import Sheet, middle
from trueink.tasks.three_d.technical_views.machining import Workpiece, nudged, recess, slot
from trueink.tasks.three_d.technical_views.parts import (
    Cut,
    Part,
    Size,
    Stroke,
    View,
    X,
    Y,
    Z,
    is_through,
    outline,
    trace,
    view_of,
)
from trueink.tasks.three_d.technical_views.scene import SCENE, Params

# By level: the block, and the cuts that are the same in every option.
_LEVELS = (((8, 6, 6), 0), ((9, 7, 6), 1), ((12, 9, 8), 2), ((13, 9, 9), 3), ((15, 9, 9), 5))


def _shifted(rng: Rng, size: Size, axis: int, count: int) -> list[Cut]:
    cut = recess(rng, size, rng.choice((X, Y, Z)), wide=False)
    others = nudged(size, cut, axis)
    return [cut, *rng.sample(others, count - 1)] if len(others) >= count - 1 else []


def _from_either_end(rng: Rng, size: Size) -> list[Cut]:
    """These differ in the right view only in being solid or dashed."""
    cut = recess(rng, size, X)
    depth = min(cut.lengths[X], size[X] // 3)
    return [cut.with_span(X, span) for span in ((0, depth), (size[X] - depth, size[X]))]


def propose(rng: Rng, params: Params, aim: str) -> tuple[Sheet, Operands]:
    (size, fixed), counts = _LEVELS[params.level - 1], options.ALTERNATIVES[params.level - 1]
    piece = Workpiece(size, masked=params.level >= 4)
    cuts = [piece.reserve(lambda: [slot(rng, size)])] if fixed else []
    # With only ever one such cut, ignoring dashes would be right half of the time.
    ends = rng.randint(1, 2) if len(counts) > 2 else 0
    cuts += [piece.reserve(partial(_from_either_end, rng, size)) for _ in range(ends)]
    for axis, count in zip(rng.shuffled((Y, Z)), counts[: len(counts) - ends], strict=False):
        cuts.append(piece.reserve(partial(_shifted, rng, size, axis, count)))
    cuts += [piece.reserve(lambda: [recess(rng, size, rng.choice((X, Y, Z)))]) for _ in range(fixed - 1)]
    return options.with_options(rng, Part(size), cuts, aim), {}


def _clue(part: Part, cut: Cut) -> tuple[Step, Callable[[View], bool]]:
    (near, far), (bottom, top) = cut.spans[Y:]
    solid, dashed, _ = trace(part.size, cut, "right")
    hidden = dashed & view_of(part, "right").dashed
    step = Step(
        "seen_from_the_right",
        cut=Step("hole" if cut.is_round else "box"),
        front=middle(cut, "front"),
        top=middle(cut, "top"),
        near=near,
        far=far,
        bottom=bottom,
        height=top,
        shape=Step("circle" if cut.bore == X else "notch" if is_through(part.size, cut, X) else "rectangle"),
        line=Step("in_dashes" if dashed else "in_solid_lines"),
    )
    return step, lambda view: solid <= view.solid and hidden <= view.dashed


def solve(sheet: Sheet) -> Solution:
    return options.solved(sheet, [_clue(sheet.part, cut) for cut in sheet.part.cuts])


def _mirrored(sheet: Sheet) -> set[str]:
    depth = sheet.part.size[Y]
    cuts = (cut.with_span(Y, (depth - cut.spans[Y][1], depth - cut.spans[Y][0])) for cut in sheet.part.cuts)
    return options.likest(sheet, view_of(sheet.part.with_cuts(cuts), "right"))


def _heights(strokes: frozenset[Stroke]) -> object:
    return {(kind, v) for kind, _, v in strokes}


def _depths(strokes: frozenset[Stroke]) -> object:
    return {(kind, u) for kind, u, _ in strokes}


def _by_outline(sheet: Sheet) -> set[str]:
    return options.alike_in(sheet, outline(sheet.part.size, "right").intersection)


MISSING_VIEW_LABEL = Task(
    SCENE,
    "Which right view goes with a part's front and top views?",
    solve,
    answer=options.ANSWER,
    annotation="bbox",
    propose=propose,
    shortcuts=(
        Shortcut("matching outlines", _by_outline, blind=True),
        Shortcut("the most typical option", options.medoid, blind=True),
        Shortcut("heights alone", lambda sheet: options.alike_in(sheet, _heights)),
        Shortcut("depths alone", lambda sheet: options.alike_in(sheet, _depths)),
        Shortcut("dashed lines taken for solid", lambda sheet: options.alike_in(sheet, frozenset)),
        Shortcut("front and back swapped", _mirrored),
    ),
    features=options.features,
)
