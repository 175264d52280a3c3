"""The volume that is left of a block."""

from collections.abc import Callable
from functools import partial
from math import prod

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.three_d.technical_views.content import Sheet, middle, overall
from trueink.tasks.three_d.technical_views.machining import Workpiece, box_cut, deep_pocket
from trueink.tasks.three_d.technical_views.parts import AXES, Cut, Part, Size, Y, trace, view_of
from trueink.tasks.three_d.technical_views.reconstruction import is_settled, pruned
from trueink.tasks.three_d.technical_views.scene import SCENE, Params

# By level: the smallest block, and its cuts. Each side may be up to two squares longer.
_LEVELS = (((5, 4, 4), 1), ((7, 5, 5), 2), ((10, 7, 6), 4), ((17, 10, 10), 11), ((29, 15, 15), 50))
# At level 5 a few cuts are of any kind, and the rest narrow pockets. Those left in doubt are then filled in again.
_OF_ANY_KIND, _FEWEST_KEPT = 4, 40
# Fewer volumes than any level draws with like odds.
_AMONG = 60


def _crowded(rng: Rng, piece: Workpiece, count: int) -> Part:
    # Among so many cuts the smallest would else nearly always be one cube, and could be allowed for unseen.
    least = rng.randint(1, 4)

    def large_enough(make: Callable[[Rng, Size], Cut]) -> list[Cut]:
        cut = make(rng, piece.size)
        return [cut] if prod(cut.lengths) >= least else []

    for index in range(count):
        piece.reserve(partial(large_enough, box_cut if index < _OF_ANY_KIND else deep_pocket))
    with_own_middles = {middle(cut, "front"): cut for cut in piece.part.cuts}
    return pruned(piece.part.with_cuts(with_own_middles.values()), _FEWEST_KEPT)


def propose(rng: Rng, params: Params, aim: float) -> tuple[Sheet, Operands]:
    smallest, count = _LEVELS[params.level - 1]
    piece = Workpiece(tuple(side + rng.randint(0, 2) for side in smallest), masked=max(0, params.level - 3))
    if params.level == 5:
        part = _crowded(rng, piece, count)
        return Sheet(part, overall(part)), {}
    for _ in range(count):
        piece.add(lambda: box_cut(rng, piece.size))
    require(is_settled(piece.part), "the views fit several parts")
    return Sheet(piece.part, overall(piece.part)), {}


def solve(sheet: Sheet) -> Solution:
    part = sheet.part
    middles = [middle(cut, "front") for cut in part.cuts]
    require(len(set(middles)) == len(middles), "two cuts have one middle in the front view")
    steps = [Step("block", width=part.size[0], depth=part.size[1], height=part.size[2], volume=prod(part.size))]
    for cut in part.cuts:
        width, depth, height = cut.lengths
        places = {view: middle(cut, view) for view in AXES}
        steps.append(Step("takes", **places, width=width, depth=depth, height=height, volume=prod(cut.lengths)))
    taken = " - ".join(str(prod(cut.lengths)) for cut in part.cuts)
    return Solution(
        part.volume, middles, [*steps, Step("leaves", whole=prod(part.size), taken=taken, left=part.volume)]
    )


def _hidden_cuts_ignored(sheet: Sheet) -> int:
    part = sheet.part
    return part.with_cuts(cut for cut in part.cuts if any(trace(part.size, cut, view).solid for view in AXES)).volume


def _all_cuts_through(sheet: Sheet) -> int:
    part = sheet.part
    return part.with_cuts(cut.with_span(Y, (0, part.size[Y])) for cut in part.cuts).volume


def _smallest_left_out(sheet: Sheet) -> int:
    return sheet.part.volume + min(prod(cut.lengths) for cut in sheet.part.cuts)


def _ink(sheet: Sheet) -> list[float]:
    return [prod(sheet.part.size), *(len(strokes) for view in AXES for strokes in view_of(sheet.part, view))]


SOLID_VOLUME_VALUE = Task(
    SCENE,
    "What is the volume of a block with slots, steps and pockets?",
    solve,
    answer=Integer(among=_AMONG, unit="cm³"),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("the whole block", lambda sheet: prod(sheet.part.size)),
        Shortcut("wholly hidden cuts ignored", _hidden_cuts_ignored),
        Shortcut("the front view alone, with every cut through", _all_cuts_through),
        Shortcut("the smallest cut left out", _smallest_left_out),
    ),
    features=_ink,
    version=2,
)
