"""Interpolating a parameter between two curves of a family."""

from bisect import bisect
from typing import Any, NamedTuple

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.tasks.charts.engineering_axes import lookups
from trueink.tasks.charts.engineering_axes.content import Plot, Sheet, gridlines, spot
from trueink.tasks.charts.engineering_axes.sampling import codes, fanned, rippled, ruler, traces
from trueink.tasks.charts.engineering_axes.scene import SCENE
from trueink.tasks.charts.engineering_axes.topics import DATASHEETS

_TOPICS = {topic.y.title: topic for topic in DATASHEETS}


class Level(NamedTuple):
    """Every `stride`-th line of the family is labelled. `parts` are curves that run across it.

    Where every other line has a label, the gaps are so uneven that the lines between them cannot be ignored.
    """

    lines: int
    stride: int
    decades: int
    parts: int = 0
    waves: float = 0
    unevenness: float = 0.5


LEVELS = {
    1: Level(3, 1, 2),
    2: Level(4, 1, 2),
    3: Level(7, 2, 3, unevenness=1.6),
    4: Level(9, 8, 3, 3, 0.8),
    5: Level(10, 9, 4, 7, 2.2),
}


def sample(rng: Rng, params: TaskParams) -> Sheet:
    level, topic = LEVELS[params.level], rng.choice(DATASHEETS)
    x, y = ruler(rng, topic.x, level.decades), ruler(rng, topic.y, level.decades)
    step, first = rng.choice((5, 10, 20, 25)), rng.randint(1, 4)
    names = ["" if index % level.stride else f"{(first + index) * step} {topic.unit}" for index in range(level.lines)]
    plot = Plot(x, y, family=traces(names, fanned(rng, level.lines, topic.x.sign, level.unevenness), x, y))
    if level.parts:
        shares = rippled(rng, level.parts, topic.x.sign, level.waves)
        plot = plot._replace(curves=traces(rng.shuffled(codes(rng, topic.letter, level.parts)), shares, x, y))
    return Sheet(topic.title, (plot,), alike=bool(level.parts))


def ask(rng: Rng, sheet: Sheet, params: TaskParams) -> Operands:
    """The point is where two gridlines cross or, where curves run across the family, on one of those."""
    (plot,) = sheet.plots
    topic = _TOPICS[plot.y.title]
    x = rng.choice([value for value, place in gridlines(plot.x).items() if place < plot.label_zone])
    asked = {"x": lookups.plain(x), "x_name": plot.x.name, "parameter": topic.parameter, "unit": topic.unit}
    if plot.curves:
        return {**asked, "given": "a curve", "curve": rng.choice(plot.curves).name}
    low, *_, high = _heights(plot, x)
    ys = [value for value, place in gridlines(plot.y).items() if low < place < high]
    require(ys, "no gridline runs through the family")
    return {**asked, "given": "a value", "y": lookups.plain(rng.choice(ys)), "y_name": plot.y.name}


def _heights(plot: Plot, x: float) -> list[float]:
    return [line.height(plot.x.place(x)) for line in plot.family]


def _parameter(plot: Plot, position: float) -> float:
    """At a position counted in lines from the lowest. The lowest and the highest always have labels."""
    first, last = (float(line.name.split()[0]) for line in (plot.family[0], plot.family[-1]))
    return first + (last - first) * position / (len(plot.family) - 1)


def _position(heights: list[float], height: float) -> float:
    below = min(max(bisect(heights, height) - 1, 0), len(heights) - 2)
    return below + (height - heights[below]) / (heights[below + 1] - heights[below])


def _height(plot: Plot, x: float, curve: str = "", y: float = 0, **_: Any) -> float:
    return plot.curves[plot.number(curve)].height(plot.x.place(x)) if curve else plot.y.place(y)


def solve(sheet: Sheet, x: float, unit: str, curve: str = "", y: float = 0) -> Solution:
    (plot,) = sheet.plots
    if curve:
        lookups.fair_height(sheet, plot, plot.number(curve), plot.x.place(x))
        at = spot(0, plot.number(curve), "x", x)
        first = Step("meets", curve=curve, label=f"name-{curve}", name=plot.x.name, value=x, point=at)
    else:
        first = Step("gridlines_meet", x=x, y=y)
    heights, height = _heights(plot, x), _height(plot, x, curve, y)
    require(heights[0] < height < heights[-1], "the point is outside the family")
    position = _position(heights, height)
    below, share = int(position), position % 1
    slack = lookups.TOLERANCE_PX / ((heights[below + 1] - heights[below]) * sheet.pitch(plot)[1])
    require(2 * slack < share < 1 - 2 * slack, "the point is nearly on a line")
    low, high, value = (round(_parameter(plot, each), 1) for each in (below, below + 1, position))
    lower, upper = (spot(0, len(plot.curves) + index, "x", x) for index in (below, below + 1))
    steps = [first, Step("between", low=low, high=high, lower=lower, upper=upper, share=round(share, 2), value=value)]
    among = round((len(heights) - 1) * (1 - 4 * slack) / (2 * slack))
    marks, tolerance = {"lower": lower, "upper": upper}, round(slack * (high - low) + 0.05, 2)
    return Solution(value, marks, steps, tolerance=tolerance, among=among, unit=unit)


def _true_position(sheet: Sheet, x: float, **point: Any) -> float:
    return _position(_heights(sheet.plots[0], x), _height(sheet.plots[0], x, **point))


def _as_if_evenly_spaced(sheet: Sheet, x: float, **point: Any) -> float:
    (plot,) = sheet.plots
    low, *_, high = _heights(plot, x)
    return _parameter(plot, (len(plot.family) - 1) * (_height(plot, x, **point) - low) / (high - low))


def _by_labelled_lines(sheet: Sheet, x: float, **point: Any) -> float:
    (plot,) = sheet.plots
    stride = next(index for index, line in enumerate(plot.family) if index and line.name)
    return _parameter(plot, stride * _position(_heights(plot, x)[::stride], _height(plot, x, **point)))


def _at_the_labels(sheet: Sheet, x: float, **point: Any) -> float:
    (plot,) = sheet.plots
    return _parameter(plot, _position([line.ys[-1] for line in plot.family], _height(plot, x, **point)))


BETWEEN_CURVES_PARAMETER_VALUE = Task(
    SCENE,
    "What value of a family's parameter belongs to a point between two of its curves?",
    solve,
    sample=sample,
    ask=ask,
    answer=Number(),
    annotation="point_map",
    shortcuts=[
        Shortcut(
            "the nearest line", lambda sheet, **asked: _parameter(sheet.plots[0], round(_true_position(sheet, **asked)))
        ),
        Shortcut(
            "midway between two lines",
            lambda sheet, **asked: _parameter(sheet.plots[0], int(_true_position(sheet, **asked)) + 0.5),
        ),
        Shortcut("interpolate between the outermost lines", _as_if_evenly_spaced),
        Shortcut("ignore the lines that have no label", _by_labelled_lines),
        Shortcut("compare with the lines at their ends", _at_the_labels),
    ],
)
