"""Through holes against blind ones, which only dashed lines tell apart."""

from functools import partial

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.three_d.technical_views.content import Sheet, middle, overall
from trueink.tasks.three_d.technical_views.machining import Workpiece
from trueink.tasks.three_d.technical_views.parts import AXES, Cut, Part, Size, X, Y, Z, is_through, view_of
from trueink.tasks.three_d.technical_views.reconstruction import is_settled
from trueink.tasks.three_d.technical_views.scene import SCENE, Params

# By level: the block, the holes, and the answers.
_SIZES = ((11, 9, 7), (13, 9, 9), (15, 11, 9), (21, 13, 11), (25, 13, 11))
_HOLES = (4, 5, 8, 11, 14)
_ANSWERS = (range(1, 5), range(1, 6), range(1, 8), range(2, 10), range(3, 12))
# The view in which a hole along each axis is a circle.
_END_ON = {sight: view for view, (_, _, sight) in AXES.items()}


def _drilled(rng: Rng, size: Size, through: bool) -> Cut:
    """Most blind holes stop just short, and open towards the viewer, so that their circles look the same."""
    axis = rng.choices((X, Y, Z), (1, 3, 3))[0]
    depth = size[axis] - (0 if through else rng.choice((1, 1, 1, 2, 2, 3)))
    # On every second line of the grid, so that many fit.
    starts = [rng.randrange(1, end - 1, 2) for end in size]
    from_zero = (axis == Y) == rng.chance(0.8)
    span = (0, depth) if from_zero else (size[axis] - depth, size[axis])
    return Cut(tuple((start, start + 1) for start in starts), axis).with_span(axis, span)


def propose(rng: Rng, params: Params, aim: int) -> tuple[Sheet, Operands]:
    piece = Workpiece(_SIZES[params.level - 1], masked=params.level >= 3)
    for index in rng.shuffled(range(_HOLES[params.level - 1])):
        piece.add(partial(_drilled, rng, piece.size, index < aim))
    require(is_settled(piece.part), "the views fit several parts")
    return Sheet(piece.part, overall(piece.part)), {}


def _through(part: Part) -> list[Cut]:
    return [cut for cut in part.cuts if is_through(part.size, cut, cut.bore)]


def solve(sheet: Sheet) -> Solution:
    part, steps = sheet.part, []
    for cut in sorted(part.cuts, key=lambda cut: cut.bore):
        view, length = _END_ON[cut.bore], part.size[cut.bore]
        others = [name for name in AXES if name != view]
        found = {"view": view, "circle": middle(cut, view), "others": others, "depth": cut.lengths[cut.bore]}
        steps.append(Step("through" if cut in _through(part) else "blind", **found, length=length))
    circles = [middle(cut, _END_ON[cut.bore]) for cut in _through(part)]
    return Solution(len(circles), circles, [*steps, Step("counted", count=len(circles))])


def _solid_circles(sheet: Sheet) -> int:
    return sum(kind == "circle-1" for view in AXES for kind, _, _ in view_of(sheet.part, view).solid)


def _in_one_view(sheet: Sheet) -> int:
    """The through holes that the front view shows from the side."""
    return sum(cut.bore != Y for cut in _through(sheet.part))


def _nearly_through(sheet: Sheet) -> int:
    return sum(cut.lengths[cut.bore] >= sheet.part.size[cut.bore] - 1 for cut in sheet.part.cuts)


def _ink(sheet: Sheet) -> list[float]:
    return [len(strokes) for view in AXES for strokes in view_of(sheet.part, view)]


THROUGH_HOLE_COUNT = Task(
    SCENE,
    "How many of a block's holes go right through it?",
    solve,
    answer=Integer(levels=_ANSWERS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("every solid circle", _solid_circles),
        Shortcut("the front view alone", _in_one_view),
        Shortcut("nearly through is through", _nearly_through),
    ),
    features=_ink,
)
