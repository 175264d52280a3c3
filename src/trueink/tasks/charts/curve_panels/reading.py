"""Reads a figure as a viewer does: heights from markers on their panel's axes, names from a legend or end labels."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.dashes import read_dashes
from trueink.kit.legends import read_legend
from trueink.kit.markers import read_markers
from trueink.picture import Point
from trueink.tasks.charts.curve_panels.content import Curve, Figure, Heights, Panel, crossing, crossings, point
from trueink.tasks.charts.xy_frames import Frame, read_frame

_CROSSING_REACH_PX = 20


class Stroke(NamedTuple):
    """A curve, or its swatch. `pen` is its colour, dashes and marker, and `points` are those of its markers."""

    mark: Mark
    pen: tuple[object, ...]
    points: list[Point]


def shown(figure: Figure) -> Figure:
    """No question needs the title, or how many colours there are."""
    return replace(figure, title="", hues=0)


def _stroke(mark: Mark) -> Stroke:
    line, dots = mark.paths
    shape, points = read_markers(dots)
    xs, ys = line.outline.xy.T
    if abs(np.interp(xs, *np.transpose(points)) - ys).max() > 0.5:
        raise Misread(f"{mark} does not run through its markers")
    return Stroke(mark, (line.paint.stroke, read_dashes(line), shape), points)


def read(ink: Ink) -> Reading:
    keys = read_legend(ink)
    by_pen = {_stroke(key.swatch).pen: name for name, key in keys.items()}
    if len(by_pen) < len(keys):
        raise Misread("two swatches look alike")
    framed_marks = [(read_frame(mark), mark) for mark in ink.all("panel")]
    framed_marks.sort(key=lambda each: (each[0].box.y0, each[0].box.x0))
    inset = len(framed_marks) == 2 and framed_marks[0][0].box.contains(framed_marks[1][0].box)
    places: dict[str, Mark | Spot] = {f"name-{name}": key.label for name, key in keys.items()}
    panels: list[Panel] = []
    series: list[str] = []
    ends: dict[float, str] = {}
    # From the last, so that an inset's end labels can name the same curves in the plot around it.
    for number, (frame, mark) in reversed(list(enumerate(framed_marks))):
        strokes, labels = list(map(_stroke, mark.all("curve"))), mark.all("end_label")
        if labels:
            ends = {_last_value(frame, stroke): _label_of(stroke, labels).text for stroke in strokes}
            places |= {f"name-{label.text}": label for label in labels}
        names = [by_pen.get(each.pen, "") if keys else ends.get(_last_value(frame, each), "") for each in strokes]
        if "" in names or len(set(names)) < len(names):
            raise Misread(f"a curve of {mark} has no name of its own")
        named = {name: strokes[names.index(name)] for name in sorted(names)}
        if panels and list(named) != series:
            raise Misread("the panels have different series")
        series = list(named)
        headings, bands = mark.all("heading"), {band.paint.stroke: band for band in mark.all("band")}
        curves = tuple(_curve(frame, stroke, bands.get(stroke.mark.paint.stroke)) for stroke in named.values())
        panels.insert(0, Panel("".join(heading.text for heading in headings), frame.x, frame.y, curves))
        places |= {f"heading-{heading.text}": heading for heading in headings}
        for name, stroke in named.items():
            places |= {
                point(name, x, number): stroke.mark.at(at) for x, at in zip(panels[0].xs, stroke.points, strict=True)
            }
        if len(framed_marks) == 1:
            places |= _crossings(named, curves)
    titles = ink.one("x_title").text, ink.one("y_title").text
    return Reading(Figure("", *titles, tuple(series), tuple(panels), bool(keys), 0, inset), places)


def _label_of(stroke: Stroke, labels: list[Mark]) -> Mark:
    x, y = stroke.points[-1]
    return sole((label for label in labels if abs(label.centre[1] - y) < 4 and 0 < label.box.x0 - x < 16), "end label")


def _last_value(frame: Frame, stroke: Stroke) -> float:
    return frame.y.value(round(frame.places(stroke.points[-1])[0][1], 2))


def _heights(frame: Frame, points: list[Point]) -> Heights:
    across, up = np.transpose(frame.places(points))
    ruled = np.arange(frame.x.intervals * frame.x.parts + 1) / frame.x.parts
    if len(across) != len(ruled) or abs(across - ruled).max() > 0.005:
        raise Misread("a curve has not one point on each upright gridline")
    return tuple(up.round(2).tolist())


def _curve(frame: Frame, stroke: Stroke, band: Mark | None) -> Curve:
    around, count = band.outline.vertices if band else [], len(stroke.points)
    edges = sorted(_heights(frame, sorted(edge)) for edge in (around[:count], around[count:]) if edge)
    return Curve(_heights(frame, stroke.points), *edges)


def _crossings(named: Mapping[str, Stroke], curves: tuple[Curve, ...]) -> dict[str, Spot]:
    spots = {}
    for (name, one), (rival, other) in combinations(zip(named, curves, strict=True), 2):
        for interval, share in crossings(one, other).items():
            (x0, y0), (x1, y1) = named[name].points[interval : interval + 2]
            at = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
            spots[crossing(name, rival, interval)] = named[name].mark.at(at, _CROSSING_REACH_PX)
    return spots
