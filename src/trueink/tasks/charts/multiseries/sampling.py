"""Makes charts: a topic, its labels, and figures that are rounded to what the axis lets one read exactly."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from trueink.kit.scales import Ticks
from trueink.kit.words import Topic, labels, topics
from trueink.protocol.vocabulary import Rng, require
from trueink.tasks.charts.figures import course, figures
from trueink.tasks.charts.multiseries.content import Chart, Line, Table, stacks

if TYPE_CHECKING:
    from trueink.tasks.charts.multiseries.scene import Params


class Level(NamedTuple):
    """`intervals` are the gaps between gridlines, for bars side by side and for stacks."""

    categories: tuple[int, ...]
    series: int
    intervals: tuple[int, int]
    half_steps: bool = True
    cut_baseline: bool = False


LEVELS = {
    1: Level((4,), 2, (7, 10), half_steps=False),
    2: Level((5, 6), 3, (7, 10)),
    3: Level((7, 8), 4, (9, 13)),
    4: Level((9, 10), 5, (11, 17), cut_baseline=True),
    5: Level((12,), 6, (12, 20), cut_baseline=True),
}


def sample(rng: Rng, params: "Params") -> Chart:
    return _chart(rng, params, _topic(rng, params))


def sample_with_line(rng: Rng, params: "Params") -> Chart:
    """The line's axis shares the gridlines, with another step, so that reading it on the bars' axis goes wrong."""
    topic = _topic(rng, params)
    chart = _chart(rng, params, topic)
    intervals, parts = chart.ticks.intervals, 2 if LEVELS[params.level].half_steps else 1
    others = [step for step in (2, 4, 10, 20, 50, 100) if step != chart.ticks.step]
    step = rng.choice([step for step in others if 1 / 2.5 <= step / chart.ticks.step <= 2.5])
    low = step * rng.randint(0, 3) if params.level > 2 else 0
    points = course(rng, "sequence", len(chart.categories))
    heights = [max(parts, round(point / max(points) * (intervals - 1) * parts)) for point in points]
    values = tuple(low + height * step // parts for height in heights)
    return replace(chart, line=Line(topic.companion, values, Ticks(low, low + intervals * step, step)))


def _topic(rng: Rng, params: "Params") -> Topic:
    return rng.choice([topic for topic in topics() if topic.opposed == (params.layout == "diverging")])


def _chart(rng: Rng, params: "Params", topic: Topic) -> Chart:
    level, kind = LEVELS[params.level], labels(rng.choice(topic.categories))
    categories = kind.some(rng, rng.choice(level.categories))
    # An opposed topic keeps its order, and half of the series come from each of its sides.
    first = len(topic.series) // 2 - level.series // 2
    series = topic.series[first : first + level.series] if topic.opposed else rng.sample(topic.series, level.series)
    rows = figures(rng, kind.order, len(categories), level.series)
    if kind.order == "set":
        sorting = rng.choice(("none", "name", "size"))
        categories = tuple(sorted(categories)) if sorting == "name" else categories
        rows = sorted(rows, key=sum, reverse=True) if sorting == "size" else rows
    values, ticks = _on_an_axis(rng, rows, params.layout, level, rng.choice(topic.steps))
    title = topic.title.format(noun=kind.noun)
    return Chart(title, topic.measure, topic.unit, params.layout, categories, tuple(series), values, ticks)


def _on_an_axis(rng: Rng, rows: list[list[float]], layout: str, level: Level, step: int) -> tuple[Table, Ticks]:
    """The figures, scaled to fill the level's gridlines and rounded to them, and the axis that holds them."""
    intervals, grain = level.intervals[layout != "grouped"], step // 2 if level.half_steps else step
    low, high = _reach(rows, layout)
    scale = (intervals - rng.uniform(0.5, 1.5)) * step / (high - low)
    cut = step * rng.randint(2, 8) if level.cut_baseline and layout == "grouped" else 0
    values = [[cut + max(step, grain * round(figure * scale / grain)) for figure in row] for row in rows]
    low, high = _reach(values, layout)
    ticks = Ticks(cut + step * math.floor(low / step), step * math.ceil((high + 1) / step), step)
    require(ticks.intervals <= intervals + 1, "the axis has too many gridlines")
    return tuple(map(tuple, values)), ticks


def _reach(rows: list[list[float]] | list[list[int]], layout: str) -> tuple[float, float]:
    """The least and the greatest of zero and the ends of all stacks."""
    all_stacks = stacks(layout, len(rows[0]))
    ends = [sign * sum(row[series] for series in stack) for row in rows for sign, stack in all_stacks]
    return min(0, *ends), max(ends)
