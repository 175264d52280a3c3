"""Makes charts: a topic, its labels, and figures that are rounded to what the axis lets one read exactly."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from trueink.authoring import Rng, require
from trueink.authoring.charts import Ticks, Topic, labels, topics
from trueink.tasks.charts.figures import course, figures
from trueink.tasks.charts.multiseries.content import Chart, Line, Table, stacks
from trueink.tasks.charts.multiseries.weeks import WEEKS

if TYPE_CHECKING:
    from trueink.tasks.charts.multiseries.scene import Params


class Level(NamedTuple):
    """`intervals` are the steps between major gridlines, for bars side by side and for stacks. Each has `parts`.

    `grains` are what a part may be worth, in place of the topic's round steps. `ranks` are those that are asked for.
    """

    categories: tuple[int, ...]
    series: int
    intervals: tuple[int, int]
    parts: int
    ranks: tuple[int, ...]
    grains: tuple[int, ...] = ()
    cut_baseline: bool = False
    spread: float = 1
    unevenness: float = 1

    @property
    def is_long(self) -> bool:
        return self.categories == (len(WEEKS),)


LEVELS = {
    1: Level((4,), 2, (7, 10), 1, (1,)),
    2: Level((5, 6), 3, (7, 10), 2, (1, 2)),
    3: Level((7, 8), 4, (9, 13), 2, (3, 4)),
    4: Level((12,), 5, (11, 17), 4, (4, 5), grains=(1, 2, 5), cut_baseline=True),
    5: Level((20, 22, 24), 6, (13, 22), 5, (8, 9, 10), grains=(3, 4, 6, 7), cut_baseline=True),
}
# Where the answer is a number, no category need be named, so there can be more. One slip by a gridline is then worth
# enough to show in the mean of ninety.
_LONGER = {
    4: LEVELS[4]._replace(categories=(20, 22, 24)),
    5: LEVELS[5]._replace(categories=(len(WEEKS),), intervals=(13, 20), grains=(10, 12, 16, 20)),
}
# In a long run the markers are wider than the bars, so the line has this many steps of the axis above them.
_LINE_ROOM = 5
# Any more would make bars side by side too thin.
_MOST_GROUPS = 16


def sample(rng: Rng, params: "Params", **changes: Any) -> Chart:
    """`changes` replace fields of the level."""
    return _chart(rng, params, _topic(rng, params), LEVELS[params.level]._replace(**changes))


def sample_longer(rng: Rng, params: "Params", **changes: Any) -> Chart:
    """For the tasks whose answer is a number."""
    return _chart(rng, params, _topic(rng, params), _longer(params)._replace(**changes))


def _longer(params: "Params") -> Level:
    return LEVELS[params.level] if params.layout == "grouped" else _LONGER.get(params.level, LEVELS[params.level])


def sample_with_line(rng: Rng, params: "Params", **changes: Any) -> Chart:
    """The line's axis shares the gridlines, with another step, so that reading it on the bars' axis goes wrong."""
    topic, level = _topic(rng, params), _longer(params)._replace(**changes)
    (side_by_side, stacked), above = level.intervals, _LINE_ROOM * level.is_long
    chart = _chart(rng, params, topic, level._replace(intervals=(side_by_side, stacked - above)))
    floor = chart.gridlines.intervals if above else 0
    chart = replace(chart, ticks=chart.ticks._replace(high=chart.ticks.high + above * chart.ticks.step))
    steps = [grain * level.parts for grain in level.grains] or [2, 4, 10, 20, 50, 100]
    step = rng.choice([step for step in steps if step != chart.ticks.step and 0.4 <= step / chart.ticks.step <= 2.5])
    low = step * rng.randint(0, 3) if params.level > 2 else 0
    values = tuple(low + height * step // level.parts for height in _line_heights(rng, chart, floor))
    return replace(chart, line=Line(topic.companion, values, Ticks(low, low + chart.ticks.intervals * step, step)))


def _line_heights(rng: Rng, chart: Chart, floor: int) -> list[int]:
    """In gridlines. The line is never flat, and its markers keep off the bars' ends, so it runs along none of them."""
    points, top = course(rng, "sequence", len(chart.categories)), (chart.ticks.intervals - 1) * chart.parts
    heights: list[int] = []
    for category, point in enumerate(points):
        wanted = floor + point / max(points) * (top - floor)
        nearest = sorted(range(max(floor, chart.parts), top + 1), key=lambda height: abs(height - wanted))
        sloping = (height for height in nearest if [height] != heights[-1:])
        heights.append(next(h for h in sloping if chart.is_clear(category, chart.ticks.low + h * chart.grain)))
    return heights


def _topic(rng: Rng, params: "Params") -> Topic:
    return rng.choice([topic for topic in topics() if topic.opposed == (params.layout == "diverging")])


def _chart(rng: Rng, params: "Params", topic: Topic, level: Level) -> Chart:
    kinds = [replace(labels("weeks"), names=list(WEEKS))] if level.is_long else map(labels, topic.categories)
    kind = rng.choice([kind for kind in kinds if len(kind.names) >= min(level.categories)])
    count = rng.choice([count for count in level.categories if count <= len(kind.names)])
    categories = kind.some(rng, min(count, _MOST_GROUPS) if params.layout == "grouped" else count)
    # An opposed topic keeps its order, and half of the series come from each of its sides.
    first = len(topic.series) // 2 - level.series // 2
    series = topic.series[first : first + level.series] if topic.opposed else rng.sample(topic.series, level.series)
    rows = figures(rng, kind.order, len(categories), level.series, level.spread, level.unevenness)
    if kind.order == "set":
        sorting = rng.choice(("none", "name", "size"))
        categories = tuple(sorted(categories)) if sorting == "name" else categories
        rows = sorted(rows, key=sum, reverse=True) if sorting == "size" else rows
    step = rng.choice(level.grains) * level.parts if level.grains else rng.choice(topic.steps)
    values, ticks = _on_an_axis(rng, rows, params.layout, level, step)
    title, grain = topic.title.format(noun=kind.noun), step // level.parts
    return Chart(title, topic.measure, topic.unit, params.layout, categories, tuple(series), values, ticks, grain)


def _on_an_axis(rng: Rng, rows: list[list[float]], layout: str, level: Level, step: int) -> tuple[Table, Ticks]:
    """The figures, scaled to fill the level's gridlines and rounded to them, and the axis that holds them."""
    intervals, grain = level.intervals[layout != "grouped"], step // level.parts
    low, high = _reach(rows, layout)
    scale = (intervals - rng.uniform(0.5, 1.5) - (low < 0) / 2) * step / (high - low)
    cut = step * rng.randint(2, 8) if level.cut_baseline and layout == "grouped" else 0
    values = [[cut + max(step, grain * round(figure * scale / grain)) for figure in row] for row in rows]
    low, high = _reach(values, layout)
    # Half a step is left beyond the bars, so that none looks clipped.
    ticks = Ticks(step * math.floor(low / step - 0.5) if low else cut, step * math.ceil(high / step + 0.5), step)
    require(ticks.intervals <= intervals + 1, "the axis has too many gridlines")
    return tuple(map(tuple, values)), ticks


def _reach(rows: list[list[float]] | list[list[int]], layout: str) -> tuple[float, float]:
    """The least and the greatest of zero and the ends of all stacks."""
    all_stacks = stacks(layout, len(rows[0]))
    ends = [sign * sum(row[series] for series in stack) for row in rows for sign, stack in all_stacks]
    return min(0, *ends), max(ends)
