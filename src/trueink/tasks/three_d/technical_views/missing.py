"""The right view that the front and top views imply."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.three_d.technical_views import options
from trueink.tasks.three_d.technical_views.content import Sheet, middle
from trueink.tasks.three_d.technical_views.machining import Workpiece, deep_pocket, nudged, pocket, recess, slot
from trueink.tasks.three_d.technical_views.parts import (
    Cut,
    Part,
    Size,
    Span,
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
_LEVELS = (((8, 6, 6), 0), ((9, 7, 6), 1), ((12, 9, 8), 2), ((15, 9, 9), 5), ((21, 9, 9), 10))
# At level 5, any two options differ in at least so many strokes, each a square long.
_LEAST_UNLIKENESS = 3


def _shifted(rng: Rng, size: Size, axis: int, count: int) -> list[Cut]:
    cut = recess(rng, size, rng.choice((X, Y, Z)), wide=False)
    others = nudged(size, cut, axis)
    return [cut, *rng.sample(others, count - 1)] if len(others) >= count - 1 else []


def _at_either_end(size: Size, cut: Cut) -> list[Cut]:
    """These differ in the right view only in being solid or dashed."""
    depth = min(cut.lengths[X], size[X] // 3)
    return [cut.with_span(X, span) for span in ((0, depth), (size[X] - depth, size[X]))]


def _moved_pocket(rng: Rng, size: Size, axis: int, count: int) -> list[Cut]:
    """These are all dashed in the right view, and have no centre line to point them out."""
    cut = deep_pocket(rng, size)
    others = nudged(size, cut, axis)
    fits = cut.spans[X][1] < size[X] and len(others) >= count - 1 and min(cut.lengths[Y:]) > 1
    return [cut, *rng.sample(others, count - 1)] if fits else []


def _among_pockets(rng: Rng, size: Size, fixed: int, counts: Sequence[int], aim: str) -> Sheet:
    """The options differ in three pockets, among the hidden edges of many others."""
    piece, widths = Workpiece(size, masked=1), set[Span]()

    def if_fresh(cuts: list[Cut]) -> list[Cut]:
        """Two cuts with the same span along x could trade their places in the top view."""
        return cuts if widths.isdisjoint(cut.spans[X] for cut in cuts) else []

    def add(make: Callable[[], list[Cut]]) -> Sequence[Cut]:
        found = piece.reserve(lambda: if_fresh(make()))
        widths.update(cut.spans[X] for cut in found)
        return found

    cuts = [add(lambda: _at_either_end(size, pocket(rng, size, X)))]
    cuts += [add(partial(_moved_pocket, rng, size, *each)) for each in zip(rng.shuffled((Y, Z)), counts, strict=False)]
    cuts += [add(lambda: [deep_pocket(rng, size)]) for _ in range(fixed)]
    sheet = options.with_options(rng, Part(size), cuts, aim)
    pairs = combinations(map(sheet.option_of, sheet.rivals), 2)
    require(all(options.unlikeness(*pair) >= _LEAST_UNLIKENESS for pair in pairs), "two options hardly differ")
    return sheet


def propose(rng: Rng, params: Params, aim: str) -> tuple[Sheet, Operands]:
    (size, fixed), counts = _LEVELS[params.level - 1], options.ALTERNATIVES[params.level - 1]
    if params.level == 5:
        return _among_pockets(rng, size, fixed, counts, aim), {}
    piece = Workpiece(size, masked=params.level >= 4)
    cuts = [piece.reserve(lambda: [slot(rng, size)])] if fixed else []
    # With only ever one such cut, ignoring dashes would be right half of the time.
    ends = rng.randint(1, 2) if len(counts) > 2 else 0
    cuts += [piece.reserve(lambda: _at_either_end(size, recess(rng, size, X))) for _ in range(ends)]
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
    version=2,
)
