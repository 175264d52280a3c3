"""Which sticks can be lifted at once, and which must go before a marked one."""

from collections.abc import Iterable

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.icons.overlap_grid.content import Covers, Pile, View, neighbours, stacked
from trueink.tasks.icons.overlap_grid.dense_sticks import pile_of_sticks
from trueink.tasks.icons.overlap_grid.scene import SCENE, Params

STICKS = (6, 8, 14, 28, 48)
FREE = (range(1, 4), range(1, 5), range(1, 7), range(3, 11), range(7, 17))
IN_THE_WAY = (range(1, 5), range(1, 6), range(5, 12), range(10, 21), range(20, 37))
# How many layers they make. It varies, so no fixed depth of search gives the count.
LAYERS = (range(1, 3), range(1, 4), range(4, 7), range(4, 8), range(6, 11))
_WALKS, _FOOT = 200, 0.2
MARK = "X"


def _segments(sticks: Iterable[int]) -> list[tuple[str, str]]:
    return [(f"end-{stick}-0", f"end-{stick}-1") for stick in sticks]


def _spans(sticks: Iterable[int]) -> list[Step]:
    return [Step("span", start=start, end=end) for start, end in _segments(sticks)]


def _totals(view: View) -> list[float]:
    met = neighbours(view.pieces)
    return [view.overlap_count, sum(stick.length for stick in view.pieces), *sorted(map(len, met))]


def _free(covers: Covers) -> list[int]:
    return [stick for stick, above in enumerate(covers) if not above]


def propose_free(rng: Rng, params: Params, count: int) -> tuple[Pile, Operands]:
    sticks = pile_of_sticks(rng, STICKS[params.level - 1])
    return Pile(sticks, stacked(rng, sticks, lambda covers: abs(len(_free(covers)) - count))), {}


def count_free(view: View) -> Solution:
    free = _free(view.covers)
    held = [stick for stick in range(len(view.pieces)) if stick not in free]
    steps = [Step("held", sticks=_spans(held)), Step("free", sticks=_spans(free), count=len(free))]
    return Solution(len(free), _segments(free), steps, {"crossings": view.overlap_count})


def _free_in_one_half(view: View) -> int:
    def is_held(stick: int) -> bool:
        crossings = (view.pieces[stick].crossing(view.pieces[other]) for other in view.covers[stick])
        return any(along < 0.5 for along, _ in crossings)

    return sum(not is_held(stick) for stick in range(len(view.pieces)))


def _mostly_on_top(view: View) -> int:
    return sum(2 * len(above) < len(met) for above, met in zip(view.covers, neighbours(view.pieces), strict=True))


FREE_STICK_COUNT = Task(
    SCENE,
    "How many sticks have no other stick lying on them?",
    count_free,
    answer=Integer(levels=FREE),
    annotation="segment_set",
    propose=propose_free,
    shortcuts=(
        Shortcut("the number of fragments", lambda view: len(view.pieces) + view.overlap_count),
        Shortcut("one crossing overlooked", lambda view: sum(len(above) <= 1 for above in view.covers)),
        Shortcut("only half of each stick followed", _free_in_one_half),
        Shortcut("mostly visible means on top", _mostly_on_top),
    ),
    features=_totals,
    version=2,
)


def _layers(covers: Covers, stick: int) -> list[list[int]]:
    """The sticks on this one, then the further sticks on those, and so on."""
    layers, found, layer = [], {stick}, [stick]
    while layer := sorted({above for below in layer for above in covers[below]} - found):
        layers.append(layer)
        found.update(layer)
    return layers


def _stair(rng: Rng, met: Covers, steps: int) -> list[int]:
    """Sticks that each cross the next, and none of those after it."""
    for _ in range(_WALKS):
        stair = [rng.randrange(len(met))]
        barred = set(stair)
        while onward := [stick for stick in met[stair[-1]] if stick not in barred]:
            barred.update(onward)
            stair.append(rng.choice(onward))
            if len(stair) > steps:
                return stair
    raise Reject("the sticks make no stair so long")


def propose_marked(rng: Rng, params: Params, count: int) -> tuple[Pile, Operands]:
    """A stair that rises from the marked stick gives the layers. Heights are then shuffled, keeping their number."""
    sticks = pile_of_sticks(rng, STICKS[params.level - 1])
    depth = rng.choice([depth for depth in LAYERS[params.level - 1] if depth <= count])
    stair = _stair(rng, neighbours(sticks), depth)
    start = [rng.random() * _FOOT for _ in sticks]
    for stick, height in zip(stair, sorted(rng.uniform(_FOOT, 1) for _ in stair), strict=True):
        start[stick] = height

    def missed_by(covers: Covers) -> int:
        layers = _layers(covers, stair[0])
        return abs(sum(map(len, layers)) - count) + len(sticks) * abs(len(layers) - depth)

    return Pile(sticks, stacked(rng, sticks, missed_by, start), {MARK: stair[0]}), {}


def count_in_the_way(view: View) -> Solution:
    marked = view.letters[MARK]
    layers = _layers(view.covers, marked)
    sticks = [stick for layer in layers for stick in layer]
    require(sticks, "nothing lies on the marked stick")
    steps = [Step("marked", stick=_spans([marked])[0])]
    steps += [Step("on_those" if depth else "on_it", sticks=_spans(layer)) for depth, layer in enumerate(layers)]
    steps.append(Step("no_more", count=len(sticks)))
    return Solution(len(sticks), _segments(sticks), steps, {"layer_sizes": [len(layer) for layer in layers]})


def _within(view: View, depth: int) -> int:
    return sum(map(len, _layers(view.covers, view.letters[MARK])[:depth]))


OCCLUSION_ORDER_COUNT = Task(
    SCENE,
    "How many sticks must be lifted off before the marked one is free?",
    count_in_the_way,
    answer=Integer(levels=IN_THE_WAY),
    annotation="segment_set",
    propose=propose_marked,
    shortcuts=(
        Shortcut("only the sticks directly on it", lambda view: _within(view, 1)),
        Shortcut("only two layers", lambda view: _within(view, 2)),
        Shortcut("only three layers", lambda view: _within(view, 3)),
        Shortcut("only four layers", lambda view: _within(view, 4)),
        Shortcut("every stick that crosses it", lambda view: len(neighbours(view.pieces)[view.letters[MARK]])),
        Shortcut("the number of fragments", lambda view: len(view.pieces) + view.overlap_count),
    ),
    features=lambda view: [_within(view, 1), *_totals(view)],
    version=2,
)
