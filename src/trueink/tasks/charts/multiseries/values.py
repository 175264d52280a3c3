"""The tasks whose answer is an amount on the axis."""

from typing import Annotated

from trueink.protocol.programs import Arg, Has
from trueink.protocol.vocabulary import Axis, Integer, Number, Operands, Rng, Task, require
from trueink.tasks.charts.multiseries.content import Bar, Chart
from trueink.tasks.charts.multiseries.rows import BARS, POINTS
from trueink.tasks.charts.multiseries.sampling import sample_with_line
from trueink.tasks.charts.multiseries.scene import LAYOUT, SCENE, Params


def _some_bar(rng: Rng, chart: Chart, params: Params) -> Bar:
    """From level 3 it is one that floats, if any does, so that its end is not its value."""
    pool = chart.floating if params.level >= 3 and chart.floating else chart.series
    return rng.choice([bar for bar in chart.bars if chart.series[bar.series] in pool])


def _naming(chart: Chart, bar: Bar) -> Operands:
    return {"category": chart.categories[bar.category], "series": chart.series[bar.series], "unit": chart.unit}


def ask_for_a_bar(rng: Rng, chart: Chart, params: Params) -> Operands:
    return _naming(chart, _some_bar(rng, chart, params))


SEGMENT_READOUT_VALUE = Task(
    SCENE,
    "What is the value of one bar?",
    BARS.where(Has("series") & Has("category")).value("value").marking_one(),
    ask=ask_for_a_bar,
    answer=Integer(among=8),
    annotation="bbox",
)


class LineParams(Params):
    layout: Annotated[
        str, Axis(LAYOUT, ("grouped", "stacked"), levels=["grouped"] * 2 + [("grouped", *["stacked"] * 4)] * 3)
    ]
    direction: Annotated[str, Axis("Bars under a line stand upright.", ("vertical",), look=True)]


def ask_for_a_bar_and_the_line(rng: Rng, chart: Chart, params: Params) -> Operands:
    assert chart.line
    bar = _some_bar(rng, chart, params)
    require(chart.line.on_axis(chart.ticks)[bar.category] != bar.end, "the marker would cover the end of the bar")
    return {**_naming(chart, bar), "line": chart.line.name}


CROSS_AXIS_DIFFERENCE_VALUE = Task(
    SCENE,
    "What is the line's value, on its own axis, less that of one bar?",
    POINTS.where(Has("category"))
    .subtract_by("category", "value", Has("series", Arg("line")), Has("series"))
    .value("difference")
    .marking("line", "bar"),
    params=LineParams,
    sample=sample_with_line,
    ask=ask_for_a_bar_and_the_line,
    answer=Integer(among=20),
    annotation="point_map",
)


def ask_for_a_series(rng: Rng, chart: Chart, params: Params) -> Operands:
    return {"series": chart.series[_some_bar(rng, chart, params).series], "unit": chart.unit}


REMAINING_MEAN_AFTER_REMOVAL = Task(
    SCENE,
    "What is the mean of a series without its largest or smallest value?",
    BARS.where(Has("series")).drop("value", Arg("query_id")).mean("value"),
    queries=("largest", "smallest"),
    ask=ask_for_a_series,
    answer=Number(tolerance=0.05, among=40),
    annotation="bbox_set",
)
