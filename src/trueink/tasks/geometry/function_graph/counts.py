"""How often named curves reach a level, and how many local extrema they have."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.picture import Point
from trueink.tasks.geometry.function_graph import sampling
from trueink.tasks.geometry.function_graph.content import Arc, Curve, Node, Plot, node
from trueink.tasks.geometry.function_graph.scene import scene

CURVES, ASKED = (1, 1, 1, 8, 18), (1, 1, 1, 3, 9)
SOLUTIONS = (range(1, 5), range(1, 5), range(1, 7), range(3, 10), range(12, 23))
EXTREMA = (range(2, 6), range(3, 7), range(3, 9), range(18, 26), range(89, 101))
# By level, how often a level is tried where dots matter. Such levels are few, and give the answer aimed at less often.
_DOTS_MATTER = (0, 0, 0.8, 0.6, 0.68)
_SHARES = np.linspace(0, 1, 17)[:, None]
_BEZIER = np.array([1, 3, 3, 1]) * _SHARES ** np.arange(4) * (1 - _SHARES) ** np.arange(4)[::-1]


def _sample(rng: Rng, params: TaskParams) -> Plot:
    return sampling.plot(rng, params.level, CURVES[params.level - 1], asymptotes=True)


def _ask_curves(rng: Rng, plot: Plot, params: TaskParams) -> Operands:
    return {"curves": sorted(rng.sample(list(plot.curves), ASKED[params.level - 1]))}


def _edits(plot: Plot, rng: Rng, curves: Sequence[str]) -> Iterator[Plot]:
    return sampling.redrawn(plot, rng, curves)


def _ask_level(rng: Rng, plot: Plot, params: TaskParams) -> Operands:
    """From level 3 it first draws how far off one would be who overlooked the dots, and then a level to match."""
    operands, rows = _ask_curves(rng, plot, params), range(1, plot.y.intervals)
    if params.level < 3:
        return {**operands, "y": plot.y_at(rng.choice(rows))}
    by_error, dots_errors = defaultdict(list), _dots_errors(plot, operands["curves"])
    # Many curves would mostly have an end on a level that is drawn blindly.
    ends = {plot.curves[name].values[side] for name in operands["curves"] for side in (0, -1) if params.level > 3}
    for row in rows:
        if row not in ends:
            by_error[dots_errors[row]].append(row)
    errors = [error for error in by_error if error]
    require(errors and 0 in by_error, "dots change the count on no level, or on all")
    if params.level > 3:  # Holes alone would mostly make it 1.
        errors = [max(errors)]
    error = rng.choice(errors) if rng.chance(_DOTS_MATTER[params.level - 1]) else 0
    return {**operands, "y": plot.y_at(rng.choice(by_error[error]))}


def _row(plot: Plot, y: int) -> int:
    return round((y - plot.y.low) / plot.y.step)


def _crossed(curve: Curve, row: int) -> list[int]:
    """The columns within which it passes the row. An arc only rises or only falls, so it does so once at most."""
    return [column for column, arc in enumerate(curve.arcs) if arc.start < row < arc.end or arc.end < row < arc.start]


def _met(curve: Curve, row: int) -> list[int]:
    return [column for column, value in enumerate(curve.values) if value == row]


def _crossing(name: str, column: int, row: int) -> str:
    return f"crossing-{name}-{column}-{row}"


def _crossings(plot: Plot) -> dict[str, Point]:
    points: dict[str, Point] = {}
    for name, curve in plot.curves.items():
        for column, arc in enumerate(curve.arcs):
            low, high = sorted(arc[:2])
            if rows := range(max(low, 0) + 1, min(high, plot.y.intervals)):
                xs, ys = (_BEZIER @ arc.controls(plot.y.intervals))[:: 1 if arc.rise > 0 else -1].T
                points |= {_crossing(name, column, row): (column + float(np.interp(row, ys, xs)), row) for row in rows}
    return points


def count_solutions(plot: Plot, curves: Sequence[str], y: int) -> Solution:
    row, steps = _row(plot, y), list[Step]()
    found: list[str] = []
    for name in curves:
        curve = plot.curves[name]
        require(row not in (curve.values[0], curve.values[-1]), "a solution lies on the edge of the grid")
        points = {2 * column: node(column, row) for column in _met(curve, row)}
        points |= {2 * column + 1: _crossing(name, column, row) for column in _crossed(curve, row)}
        found += (its := [points[key] for key in sorted(points)])
        steps.append(Step("solutions" if its else "no_solution", name=name, points=its))
        if holes := [node(*at) for at, is_filled in curve.dots().items() if at[1] == row and not is_filled]:
            steps.append(Step("holes", points=holes))
    return Solution(len(found), found, [*steps, Step("total", count=len(found))])


def _count(plot: Plot, curves: Sequence[str], row: int) -> int:
    return sum(len(_met(plot.curves[name], row)) + len(_crossed(plot.curves[name], row)) for name in curves)


def _dots_errors(plot: Plot, curves: Sequence[str]) -> Counter[int]:
    """By row, how many too many one counts who sees only the lines: open dots count, and those off a curve do not."""
    dots = [(curve, column) for curve in (plot.curves[name] for name in curves) for column in curve.breaks()]
    errors = Counter(row for curve, column in dots for row in set(curve.limits(column)))
    errors.subtract(row for curve, column in dots if (row := curve.values[column]) is not None)
    return errors


def _without_dots(plot: Plot, curves: Sequence[str], y: int) -> int:
    return _count(plot, curves, _row(plot, y)) + _dots_errors(plot, curves)[_row(plot, y)]


def _changes_of_side(plot: Plot, curves: Sequence[str], y: int) -> int:
    """Touching is overlooked, and a jump across the level counts."""
    row = _row(plot, y)
    sides = [[end > row for arc in plot.curves[name].arcs for end in arc[:2] if end != row] for name in curves]
    return sum(before != after for its in sides for before, after in pairwise(its))


def _untangled_count(plot: Plot, curves: Sequence[str], y: int) -> int | None:
    """A lone curve cannot be mistaken for another."""
    return _count(plot.untangled(), curves, _row(plot, y)) if len(plot.curves) > 1 else None


LEVEL_SOLUTION_COUNT = Task(
    scene(_crossings),
    "How often do named functions take a given value?",
    count_solutions,
    answer=Integer(levels=SOLUTIONS),
    annotation="point_set",
    sample=_sample,
    ask=_ask_level,
    edits=_edits,
    shortcuts=(
        Shortcut("count changes of side", _changes_of_side),
        Shortcut("overlook all dots", _without_dots),
        Shortcut("a cell as one unit", lambda plot, curves, y: _count(plot, curves, _row(plot, 0) + y)),
        Shortcut("the x axis for the level", lambda plot, curves: _count(plot, curves, _row(plot, 0))),
        Shortcut("curves that never cross", _untangled_count),
    ),
    version=2,
)


def extrema(curve: Curve) -> dict[Node, bool]:
    """Whether each is a maximum. Where a limit equals the value, the arc's way says on which side it lies."""
    found = {}
    for column, (left, right) in enumerate(pairwise(curve.arcs), 1):
        if (row := curve.values[column]) is not None:
            above_left, above_right = (row - left.end or left.rise) > 0, (row - right.start or -right.rise) > 0
            if above_left == above_right:
                found[column, row] = above_left
    return found


def count_extrema(plot: Plot, curves: Sequence[str]) -> Solution:
    steps = []
    found: list[str] = []
    for name in curves:
        its = extrema(plot.curves[name])
        found += [node(*at) for at in its]
        maxima, minima = ([node(*at) for at in its if its[at] == is_high] for is_high in (True, False))
        steps.append(Step("extrema", name=name, maxima=maxima, minima=minima))
        if holes := [node(*at) for at, is_filled in plot.curves[name].dots().items() if not is_filled]:
            steps.append(Step("holes", points=holes))
    return Solution(len(found), found, [*steps, Step("total", count=len(found))])


def _arc_pairs(plot: Plot, curves: Sequence[str]) -> list[tuple[Arc, Arc]]:
    return [pair for name in curves for pair in pairwise(plot.curves[name].arcs)]


def _turns(plot: Plot, curves: Sequence[str]) -> int:
    return sum(left.rise * right.rise < 0 for left, right in _arc_pairs(plot, curves))


def _level_tangents(plot: Plot, curves: Sequence[str]) -> int:
    return sum(left.end_slope * right.start_slope <= 0 for left, right in _arc_pairs(plot, curves))


LOCAL_EXTREMUM_COUNT = Task(
    scene(),
    "How many local maxima and minima do named functions have?",
    count_extrema,
    answer=Integer(levels=EXTREMA),
    annotation="point_set",
    sample=_sample,
    ask=_ask_curves,
    edits=_edits,
    shortcuts=(
        Shortcut("every turn, whatever the dots say", _turns),
        Shortcut("every level tangent or corner", _level_tangents),
        Shortcut("the turns of all curves", lambda plot: _turns(plot, list(plot.curves))),
    ),
)
