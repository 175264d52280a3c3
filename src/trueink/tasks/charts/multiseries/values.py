"""The tasks whose answer is an amount on the axis."""

from collections.abc import Callable, Sequence
from typing import Annotated

from trueink.authoring import Arg, Axis, Cases, Has, Integer, Number, Operands, Program, Rng, Rows, Task
from trueink.tasks.charts.multiseries.content import Chart
from trueink.tasks.charts.multiseries.rows import BARS, POINTS, totals
from trueink.tasks.charts.multiseries.sampling import LEVELS, sample_with_line
from trueink.tasks.charts.multiseries.scene import LAYOUT, SCENE, Params
from trueink.tasks.charts.multiseries.shortcuts import FOR_A_BAR, FOR_A_MEAN, FOR_THE_LINE


def _series_to_ask(chart: Chart, params: Params) -> Sequence[str]:
    """From level 3 they are those that float, if any do, so that their ends are not their values."""
    return chart.floating if params.level >= 3 and chart.floating else chart.series


def ask_for_a_bar(rng: Rng, chart: Chart, params: Params) -> Operands:
    """From level 4 its category is not named, but found by the rank of another series, and then of a sum of two."""
    pool = _series_to_ask(chart, params)
    (series, *others), rank = rng.shuffled(pool), rng.choice(LEVELS[params.level].ranks)
    asked = {"series": series, "unit": chart.unit}
    if params.level < 4:
        return {**asked, "place": "named", "category": rng.choice(chart.categories)}
    if params.level == 4:
        return {**asked, "place": "by a series", "guide": others[0], "rank": rank}
    return {**asked, "place": "by a sum", "parts": chart.some_apart(rng, 2), "rank": rank}


def _in_a_category(rows: Rows, question: Callable[[Rows], Program]) -> Cases:
    def found(candidates: Rows, field: str) -> Program:
        return question(candidates.pick(field, "largest", Arg("rank"), ties_above=True).take("category"))

    by_a_series = found(rows.where(Has("series", Arg("guide"))), "value")
    return Cases(
        "place", {"named": question(rows), "by a series": by_a_series, "by a sum": found(totals(rows), "total")}
    )


SEGMENT_READOUT_VALUE = Task(
    SCENE,
    "What is the value of one bar?",
    _in_a_category(BARS, lambda bars: bars.where(Has("series") & Has("category")).value("value").marking_one()),
    ask=ask_for_a_bar,
    answer=Integer(among=8),
    annotation="bbox",
    shortcuts=FOR_A_BAR,
)


class LineParams(Params):
    layout: Annotated[
        str,
        Axis(
            LAYOUT, ("grouped", "stacked"), levels=[*["grouped"] * 2, *[("grouped", *["stacked"] * 4)] * 2, "stacked"]
        ),
    ]
    direction: Annotated[str, Axis("Bars under a line stand upright.", ("vertical",), look=True)]


def ask_for_a_bar_and_the_line(rng: Rng, chart: Chart, params: Params) -> Operands:
    assert chart.line
    return {**ask_for_a_bar(rng, chart, params), "line": chart.line.name}


def _line_less_bar(points: Rows) -> Program:
    pair = points.where(Has("category")).subtract_by("category", "value", Has("series", Arg("line")), Has("series"))
    return pair.value("difference").marking("line", "bar")


CROSS_AXIS_DIFFERENCE_VALUE = Task(
    SCENE,
    "What is the line's value, on its own axis, less that of one bar?",
    _in_a_category(POINTS, _line_less_bar),
    params=LineParams,
    sample=sample_with_line,
    ask=ask_for_a_bar_and_the_line,
    answer=Integer(among=20),
    annotation="point_map",
    shortcuts=FOR_THE_LINE,
)


def ask_for_a_series(rng: Rng, chart: Chart, params: Params) -> Operands:
    """At level 5 it is the sum of two."""
    if params.level == 5:
        return {"amount": "a sum", "parts": chart.some_apart(rng, 2), "unit": chart.unit}
    return {"amount": "a series", "series": rng.choice(_series_to_ask(chart, params)), "unit": chart.unit}


REMAINING_MEAN_AFTER_REMOVAL = Task(
    SCENE,
    "What is the mean of a series, or a sum of two, without its largest or smallest value?",
    Cases(
        "amount",
        {
            "a series": BARS.where(Has("series")).drop("value", Arg("query_id")).mean("value"),
            "a sum": totals(BARS).drop("total", Arg("query_id")).mean("total"),
        },
    ),
    queries=("largest", "smallest"),
    ask=ask_for_a_series,
    answer=Number(tolerance=0.05, among=40),
    annotation="bbox_set",
    shortcuts=FOR_A_MEAN,
)
