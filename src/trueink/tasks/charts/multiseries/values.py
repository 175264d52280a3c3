"""The tasks whose answer is an amount on the axis."""

from collections.abc import Callable, Sequence
from typing import Annotated

from trueink.authoring import Arg, Axis, Cases, Has, Integer, Number, Operands, Program, Rng, Rows, Task
from trueink.tasks.charts.multiseries.content import Chart
from trueink.tasks.charts.multiseries.rows import BARS, POINTS, Equals, differences, totals
from trueink.tasks.charts.multiseries.sampling import LEVELS, sample_longer, sample_with_line
from trueink.tasks.charts.multiseries.scene import LAYOUT, SCENE, Params
from trueink.tasks.charts.multiseries.shortcuts import FOR_A_BAR, FOR_A_MEAN, FOR_THE_LINE


def _spread(params: Params) -> float:
    """Where ties are counted, the series are close enough for a long run to have ten or more."""
    return 0.45 if params.level == 5 else 1


def _series_to_ask(chart: Chart, params: Params) -> Sequence[str]:
    """From level 3 they are those that float, if any do, so that their ends are not their values."""
    return chart.floating if params.level >= 3 and chart.floating else chart.series


def ask_for_a_bar(rng: Rng, chart: Chart, params: Params) -> Operands:
    """From level 4 its category is not named, but found: by a rank or, in a long run, by counting two series' ties."""
    pool = _series_to_ask(chart, params)
    (series, *others), rank = rng.shuffled(pool), rng.choice(LEVELS[params.level].ranks)
    asked = {"series": series, "unit": chart.unit}
    if params.level < 4:
        return {**asked, "place": "named", "category": rng.choice(chart.categories)}
    if chart.is_long:
        first, second = chart.some_apart(rng, 2)
        return {**asked, "place": "by ties", "first": first, "second": second, "rank": rank}
    if rng.chance(0.5):
        return {**asked, "place": "by a series", "guide": others[0], "rank": rank}
    return {**asked, "place": "by a sum", "parts": chart.some_apart(rng, 2), "rank": rank}


def _in_a_category(rows: Rows, question: Callable[[Rows], Program]) -> dict[str, Program]:
    def found(candidates: Rows, field: str) -> Program:
        return question(candidates.pick(field, "largest", Arg("rank"), ties_above=True).take("category"))

    by_a_series = found(rows.where(Has("series", Arg("guide"))), "value")
    return {"named": question(rows), "by a series": by_a_series, "by a sum": found(totals(rows), "total")}


def _in_the_tied_week(rows: Rows) -> Rows:
    ties = differences(rows, "week").where(Equals("difference", 0))
    return ties.pick("week", "smallest", Arg("rank")).take("week").where(Equals("week"))


def _value(bar: Rows) -> Program:
    return bar.value("value").marking_one()


SEGMENT_READOUT_VALUE = Task(
    SCENE,
    "What is the value of one bar?",
    Cases(
        "place",
        _in_a_category(BARS, lambda bars: _value(bars.where(Has("series") & Has("category"))))
        | {"by ties": _value(_in_the_tied_week(BARS).where(Has("series")))},
    ),
    sample=lambda rng, params: sample_longer(rng, params, spread=_spread(params)),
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
    pair = points.subtract_by("category", "value", Has("series", Arg("line")), Has("series"))
    return pair.value("difference").marking("line", "bar")


CROSS_AXIS_DIFFERENCE_VALUE = Task(
    SCENE,
    "What is the line's value, on its own axis, less that of one bar?",
    Cases(
        "place",
        _in_a_category(POINTS, lambda points: _line_less_bar(points.where(Has("category"))))
        | {"by ties": _line_less_bar(_in_the_tied_week(POINTS))},
    ),
    params=LineParams,
    sample=lambda rng, params: sample_with_line(rng, params, spread=_spread(params)),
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
    sample=sample_longer,
    ask=ask_for_a_series,
    answer=Number(tolerance=0.05, among=40),
    annotation="bbox_set",
    shortcuts=FOR_A_MEAN,
)
