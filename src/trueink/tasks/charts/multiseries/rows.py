"""A chart as rows, for the programs that are its tasks."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from trueink.authoring import Among, Arg, Has, Row, Rows, Step
from trueink.tasks.charts.multiseries.content import Chart


@lru_cache(maxsize=1)  # The search asks many questions of one chart.
def _bars(chart: Chart) -> list[Row]:
    rows = []
    for bar in chart.bars:
        category, series = chart.categories[bar.category], chart.series[bar.series]
        fields = {"category": category, "series": series, "value": bar.value, "outer_end": abs(bar.end)}
        fields["week"] = bar.category + 1
        if chart.printed:
            fields["printed_number"] = chart.printed[bar.category][bar.series]
        reading = Step("segment" if bar.start else "bar", bar=bar.id, start=abs(bar.start), **fields)
        rows.append(Row(f"{series} in {category}", (bar.id,), fields, reading))
    return rows


def _numbered(chart: Chart) -> list[Row]:
    return [row for row in _bars(chart) if row.fields["printed_number"]]


@lru_cache(maxsize=1)
def _points(chart: Chart) -> list[Row]:
    """The outer ends of the bars, and the markers of the line."""
    assert chart.line, "its task samples charts with a line"
    rows = [
        replace(row, places=(f"end-{row.places[0]}",), fields={**row.fields, "left_axis": row.fields["value"]})
        for row in _bars(chart)
    ]
    name, misread = chart.line.name, chart.line.on_axis(chart.ticks)
    for index, category in enumerate(chart.categories):
        value, left_axis = chart.line.values[index], misread[index]
        fields = {"category": category, "series": name, "value": value, "outer_end": value, "left_axis": left_axis}
        fields["week"] = index + 1
        marker = f"marker-{index}"
        rows.append(Row(f"{name} in {category}", (marker,), fields, Step("marker", marker=marker, **fields)))
    return rows


class Equals(Has):
    """For a number, which has no label that the worked solution could point at."""

    def words(self, run: Any) -> Step:
        return Step("equals", field=self.field, value=self._wanted(run))


def differences(rows: Rows, key: str = "category") -> Rows:
    """A row for each category, by name or by week, with the series that the operand `first` names less the `second`."""
    return rows.subtract_by(key, "value", Has("series", Arg("first")), Has("series", Arg("second")))


def totals(rows: Rows) -> Rows:
    """A row for each category, with the sum of the series that the operand `parts` names."""
    return rows.where(Among("series", Arg("parts"))).sum_by("category", "value")


BARS = Rows(_bars, "bar").mistaking("value", "outer_end")
NUMBERED = Rows(_numbered, "numbered bar").mistaking("value", "outer_end")
POINTS = Rows(_points, "value").mistaking("value", "outer_end").mistaking("value", "left_axis")
