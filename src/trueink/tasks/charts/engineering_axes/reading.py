"""Reads a sheet as a viewer does: each line through its frame's axes, and its name from its label."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.tasks.charts.engineering_axes.content import Plot, Sheet, Trace, gridlines, spot
from trueink.tasks.charts.xy_frames import Frame, read_frame

_LABEL_SLIP_PX, _REACH_PX = 4, 18


def shown(sheet: Sheet) -> Sheet:
    """No question needs the title, or the colours."""
    return replace(sheet, title="", alike=False)


def read(ink: Ink) -> Reading:
    plots = []
    places: dict[str, Mark | Spot] = {}
    for number, panel in enumerate(ink.all("panel")):
        frame, lines = read_frame(panel), sorted(panel.all("curve"), key=lambda line: -line.outline.xy[-1, 1])
        ended, inline = (_labelled(lines, panel.all(family)) for family in ("end_label", "line_label"))
        lines.sort(key=lambda line: line not in ended)
        labels, traces = ended | inline, []
        for index, line in enumerate(lines):
            xs, ys = zip(*frame.places(line.outline.xy), strict=True)
            traces.append(Trace(labels[line].text if line in labels else "", xs, ys))
            places |= {spot(number, index, *where): at for where, at in _on_gridlines(frame, traces[-1], line)}
        places |= {f"name-{label.text}": label for label in labels.values()}
        plots.append(Plot(frame.x, frame.y, tuple(traces[: len(ended)]), tuple(traces[len(ended) :])))
    return Reading(Sheet("", tuple(plots)), places)


def _labelled(lines: list[Mark], labels: list[Mark]) -> dict[Mark, Mark]:
    """Each label names the one line of its colour that runs through it or, past the frame, ends level with it."""
    named = {}
    for label in labels:
        x, y = label.centre
        alike = [line for line in lines if line.paint.stroke == label.paint.fill]
        level = [line for line in alike if abs(np.interp(x, *line.outline.xy.T) - y) < _LABEL_SLIP_PX]
        if len(level) != 1 or level[0] in named:
            raise Misread(f"the label {label.text!r} has no line of its own")
        named[level[0]] = label
    return named


def _on_gridlines(frame: Frame, trace: Trace, line: Mark) -> Iterator[tuple[tuple[str, float], Spot]]:
    """Where it crosses each upright gridline, and where it first crosses each level one."""
    uprights = gridlines(frame.x)
    heights = np.interp(list(uprights.values()), trace.xs, trace.ys).tolist()
    found = {("x", value): (x, y) for (value, x), y in zip(uprights.items(), heights, strict=True)}
    for value, y in gridlines(frame.y).items():
        if xs := trace.reaches(y):
            found["y", value] = xs[0], y
    return zip(found, (line.at(at, _REACH_PX) for at in frame.pixels(list(found.values()))), strict=True)
