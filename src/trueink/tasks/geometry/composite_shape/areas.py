"""Areas, added up strip by strip: of what is shaded, and of what lies inside just two outlines."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Integer, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.tasks.geometry.composite_shape.carving import Recipe, overlapping
from trueink.tasks.geometry.composite_shape.dimensioning import dimensioned, page_at
from trueink.tasks.geometry.composite_shape.measuring import Positions, Survey, as_measured
from trueink.tasks.geometry.composite_shape.plan import Corner, Part, Plan, crossings, is_square, place
from trueink.tasks.geometry.composite_shape.scene import A_PRODUCT, MARKINGS, PLATES, SCENE, identity, plates

# What crossing into each part adds to the count of layers.
Layers = Mapping[Part, int]


class Strip(NamedTuple):
    """Between two neighbouring stations, the stretches that count. Each end has its x at the top and at the bottom."""

    top: int
    bottom: int
    stretches: list[tuple[tuple[int, int], tuple[int, int]]]

    @property
    def twice_the_width(self) -> int:
        return sum(sum(right) - sum(left) for left, right in self.stretches)

    @property
    def area(self) -> Fraction:
        return Fraction(self.twice_the_width * (self.bottom - self.top), 2)


def strips(layers: Layers, positions: Positions, counts: Callable[[int], bool]) -> Iterator[Strip]:
    """No slanted side is taller than a strip."""
    xs, ys = positions
    edges = [
        (min(y0, y1), max(y0, y1), (xs[x1], xs[x0]) if y1 < y0 else (xs[x0], xs[x1]), step if y1 < y0 else -step)
        for part, step in layers.items()
        for (x0, y0), (x1, y1) in part.sides
        if y0 != y1
    ]
    for top, bottom in pairwise(sorted(ys)):
        met, depth, stretches = sorted(edge[2:] for edge in edges if edge[0] <= top < edge[1]), 0, []
        for (left, step), (right, _) in pairwise(met):
            depth += step
            if counts(depth):
                stretches.append((left, right))
        if stretches:
            yield Strip(ys[top], ys[bottom], stretches)


def _area(layers: Layers, positions: Positions, counts: Callable[[int], bool] = bool) -> int:
    return round(sum(strip.area for strip in strips(layers, positions, counts)))


def _added_up(survey: Survey, found: list[Strip], what: str, witnesses: list[str]) -> Solution:
    def mean(end: tuple[int, int]) -> str:
        return f"{sum(end) / 2:g}"

    total = sum(strip.area for strip in found)
    require(total > 0 and total.denominator == 1, "the area is no whole number")
    steps = [*survey.explained(), Step(what)]
    for strip in found:
        stretches = [Step("stretch", left=mean(left), right=mean(right)) for left, right in strip.stretches]
        working = f"{strip.twice_the_width / 2:g} × {strip.bottom - strip.top} = {float(strip.area):g}"
        steps.append(Step("strip", top=strip.top, bottom=strip.bottom, stretches=stretches, working=working))
    if len(found) > 1:
        steps.append(Step("total", terms=" + ".join(f"{float(strip.area):g}" for strip in found), total=int(total)))
    return Solution(int(total), witnesses, steps)


def _shaded(plan: Plan) -> Layers:
    return {part: 1 if part.shaded else -1 for part in plan.parts}


def _inner_corners(part: Part) -> Iterator[Corner]:
    """Those where the shading takes up more than a half turn."""
    for ((x0, y0), (x, y)), (_, (x1, y1)) in pairwise([part.sides[-1], *part.sides]):
        if ((x - x0) * (y1 - y) < (y - y0) * (x1 - x)) == part.shaded:
            yield x, y


def solve_shaded(plan: Plan) -> Solution:
    survey, has_slants = Survey(plan), not all(is_square(side) for part in plan.parts for side in part.sides)
    corners = [place(corner) for part in plan.parts for corner in _inner_corners(part)]
    found = list(strips(_shaded(plan), survey.positions, bool))
    return _added_up(survey, found, "slanted_strips" if has_slants else "shaded_strips", corners)


def _bounding_box(plan: Plan) -> int:
    xs, ys = Survey(plan).positions
    return max(xs.values()) * max(ys.values())


SHADED_AREA_VALUE = Task(
    SCENE,
    "What is the area of a plate with notches, holes and slanted corners?",
    solve_shaded,
    answer=Integer(among=500),
    annotation="point_set",
    sample=plates(PLATES, MARKINGS),
    identity=identity,
    shortcuts=(
        Shortcut("the bounding box", _bounding_box),
        Shortcut("overlook the holes", lambda plan: _area({plan.parts[0]: 1}, Survey(plan).positions)),
        Shortcut("measure the picture", lambda plan: _area(_shaded(plan), as_measured(plan))),
        A_PRODUCT,
    ),
)

_RECTANGLE, _ELL, _NOTCHED = Recipe(1, 1), Recipe(2, 2, steps=1), Recipe(3, 2, steps=1)
_BRANCHING = Recipe(5, 4, branches=True)
# For each level, the shapes and the fewest crossings.
PILES = (
    ((_RECTANGLE,) * 2, 2),
    ((_RECTANGLE, _ELL), 4),
    ((_RECTANGLE, _RECTANGLE, _ELL), 6),
    ((_RECTANGLE, _ELL, _NOTCHED, _BRANCHING), 20),
    ((_BRANCHING,) * 4, 60),
)


def sample_pile(rng: Rng, params: TaskParams) -> Plan:
    recipes, fewest = PILES[params.level - 1]
    parts = overlapping(rng, recipes)
    require(len(crossings(parts)) >= fewest, "the outlines cross too seldom")
    return dimensioned(
        rng, Plan(*page_at(rng, params.level), tuple(parts)), MARKINGS[params.level - 1]._replace(ticks=0)
    )


def _is_two(depth: int) -> bool:
    return depth == 2


def solve_overlap(plan: Plan) -> Solution:
    survey, layers = Survey(plan), dict.fromkeys(plan.parts, 1)
    has_deeper = any(strips(layers, survey.positions, lambda depth: depth > 2))
    require(has_deeper or len(layers) == 2, "no three shapes overlap")
    witnesses = [place(at, "crossing") for at in sorted(crossings(plan.parts))]
    return _added_up(survey, list(strips(layers, survey.positions, _is_two)), "overlap_strips", witnesses)


def _boxed(part: Part) -> Part:
    xs, ys = zip(*part.corners, strict=True)
    return Part(((min(xs), min(ys)), (max(xs), min(ys)), (max(xs), max(ys)), (min(xs), max(ys))), part.shaded)


def _overlap(
    counts: Callable[[int], bool] = _is_two,
    shape: Callable[[Part], Part] = lambda part: part,
    positions: Callable[[Plan], Positions] = lambda plan: Survey(plan).positions,
) -> Callable[[Plan], int]:
    return lambda plan: _area(dict.fromkeys(map(shape, plan.parts), 1), positions(plan), counts)


OVERLAP_AREA_VALUE = Task(
    SCENE,
    "How much area lies inside exactly two of several overlapping outlines?",
    solve_overlap,
    answer=Integer(among=500),
    annotation="point_set",
    sample=sample_pile,
    identity=identity,
    shortcuts=(
        Shortcut("count what lies inside three or more too", _overlap(counts=lambda depth: depth >= 2)),
        Shortcut("take each shape for its bounding box", _overlap(shape=_boxed)),
        Shortcut("measure the picture", _overlap(positions=as_measured)),
        A_PRODUCT,
    ),
)
