"""Reads a chart as a viewer does.

A bar's value is its edges taken back through the axis, its series is the legend's entry with the same fill, and its
category is the label that it stands over.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from trueink.authoring import Box, Ink, Mark, Misread, Reading, Spot, sole
from trueink.authoring.charts import (
    BandScale,
    FillKey,
    Key,
    ValueReading,
    read_band_axis,
    read_legend,
    read_marker,
    read_value_axis,
    roundest,
)
from trueink.tasks.charts.multiseries.content import Chart, Line, Table
from trueink.tasks.charts.multiseries.weeks import LABELLED_WEEKS, WEEKS, respaced


class SeenBar(NamedTuple):
    """`across` is its middle along the category axis, in pixels. `low` and `high` are the values at its edges."""

    mark: Mark
    box: Box
    across: float
    low: float
    high: float


def shown(chart: Chart) -> Chart:
    """No question needs the title."""
    return replace(chart, title="")


def read(ink: Ink) -> Reading:
    axis = read_value_axis(ink, "value_axis", ink.one("gridlines"))
    bands, labels = read_band_axis(ink, "category_axis", upright=not axis.upright)
    if bands.names == LABELLED_WEEKS:
        bands = respaced(bands, WEEKS)
    keys = read_legend(ink)
    found = _bars(ink, axis, bands, keys)

    first = found[bands.names[0]]
    series = tuple(sorted(first, key=lambda name: (first[name].across, first[name].low)))
    table = [[found[category][name] for name in series] for category in bands.names]
    side_by_side = len({bar.across for bar in first.values()}) > 1
    layout = "grouped" if side_by_side else "diverging" if axis.ticks.low < 0 else "stacked"
    # Bars side by side start from zero, even where the axis is cut above it.
    values = tuple(tuple(round(bar.high - (0 if side_by_side else bar.low)) for bar in row) for row in table)
    measure, unit = _name_and_unit(sole(ink.all("value_axis-title") or ink.all("subtitle"), "measure"))
    line, markers = _line(ink, bands, keys, unit)
    grain, printed = _grain(ink, axis), _printed(ink, table)
    chart = Chart("", measure, unit, layout, bands.names, series, values, axis.ticks, grain, line, printed)

    places: dict[str, Mark | Spot] = {**labels, **{name: key.label for name, key in keys.items()}, **markers}
    for bar in chart.bars:
        seen = table[bar.category][bar.series]
        if [seen.low, seen.high] != sorted(max(end, axis.ticks.low) for end in (bar.start, bar.end)):
            raise Misread(f"{seen.mark} runs from {seen.low} to {seen.high}, which is out of place in a {layout} chart")
        end = axis.scale(bar.end)
        places[bar.id] = seen.mark
        places[f"end-{bar.id}"] = seen.mark.at((seen.across, end) if axis.upright else (end, seen.across))
    return Reading(chart, places)


def _grain(ink: Ink, axis: ValueReading) -> int:
    """The gap between gridlines, of which the major and the minor must together be evenly spaced."""
    ends = [end for minor in ink.all("minor_gridlines") for end in minor.outline.vertices[::2]]
    values = sorted([*axis.values, *(roundest(axis.scale, end[axis.upright]) for end in ends)])
    return round(axis._replace(values=values).ticks.step)


def _bars(ink: Ink, axis: ValueReading, bands: BandScale, keys: Mapping[str, Key]) -> dict[str, dict[str, SeenBar]]:
    """By category, and then by series. Each category must have one bar of each."""
    swatches = {name: key.swatch for name, key in keys.items() if key.swatch.paint.fill}
    key = FillKey(swatches)
    found: dict[str, dict[str, SeenBar]] = {category: {} for category in bands.names}
    for mark in ink.all("bar"):
        box = mark.outline.hull_box
        across, edges = (box.centre[0], box[1::2]) if axis.upright else (box.centre[1], box[::2])
        category, series = bands.invert(across), key.series_of(mark)
        if category is None or series in found[category]:
            raise Misread(f"{mark} has no category, or is its second bar of {series!r}")
        found[category][series] = SeenBar(mark, box, across, *sorted(roundest(axis.scale, edge) for edge in edges))
    if any(len(bars) != len(swatches) for bars in found.values()):
        raise Misread("a category lacks a bar")
    return found


def _name_and_unit(title: Mark) -> tuple[str, str]:
    if not (parts := re.fullmatch(r"(.+) \((.+)\)", title.text)):
        raise Misread(f"the title {title.text!r} gives no unit")
    return parts[1], parts[2]


def _printed(ink: Ink, table: Sequence[Sequence[SeenBar]]) -> Table | None:
    if not (numbers := {number: number.box for number in ink.all("number")}):
        return None

    def number_on(bar: SeenBar) -> int:
        within = [number for number, box in numbers.items() if bar.box.contains(box)]
        return int(sole(within, "number on a bar").text) if within else 0

    return tuple(tuple(map(number_on, row)) for row in table)


def _line(ink: Ink, bands: BandScale, keys: Mapping[str, Key], unit: str) -> tuple[Line | None, dict[str, Mark]]:
    """The line, read on the axis whose title has its name, and its markers by their places' names."""
    if not (markers := ink.all("marker")):
        return None, {}
    name = sole((key.label for key in keys.values() if not key.swatch.paint.fill), "line in the legend").text
    if _name_and_unit(ink.one("line_axis-title")) != (name, unit):
        raise Misread(f"no axis is that of {name!r}")
    axis = read_value_axis(ink, "line_axis", ink.one("gridlines"))
    points = [read_marker(marker)[1] for marker in markers]
    if tuple(bands.invert(x) for x, _ in points) != bands.names:
        raise Misread("the line has not one marker for each category")
    values = tuple(roundest(axis.scale, y) for _, y in points)
    return Line(name, values, axis.ticks), {f"marker-{index}": marker for index, marker in enumerate(markers)}
