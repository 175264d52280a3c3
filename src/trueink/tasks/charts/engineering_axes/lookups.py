"""What every reading on a log axis shares: when it is fair, its tolerance, and how it can go wrong."""

import math
from collections.abc import Sequence
from typing import Any

from trueink.authoring import Solution, Step, require
from trueink.tasks.charts.engineering_axes.content import Plot, Sheet
from trueink.tasks.charts.engineering_axes.sampling import last_tangles
from trueink.tasks.charts.xy_frames import Ruler

TOLERANCE_PX = 3
_CLEAR_PX, _STEEPEST = 10, 2.0


def slope(sheet: Sheet, plot: Plot, number: int, x: float) -> float:
    """How steep a trace is on the page."""
    (across, up), trace = sheet.pitch(plot), plot.traces[number]
    return abs(trace.height(x + 0.02) - trace.height(x - 0.02)) * up / (0.04 * across)


def fair_height(sheet: Sheet, plot: Plot, number: int, x: float) -> float:
    """A trace's height at x. It must be plain there, and all the way from there to its label."""
    pitch, height = sheet.pitch(plot), plot.traces[number].height(x)
    require(last_tangles(plot, pitch)[number] < x - 0.05, "the curve runs along another")
    require(not plot.family or x < plot.label_zone, "a label may cover the point")
    require(slope(sheet, plot, number, x) < _STEEPEST, "the curve is too steep")
    gaps = [abs(rival.height(x) - height) * pitch[1] for rival in plot.curves or plot.family]
    require(sorted(gaps)[1] >= _CLEAR_PX, "another curve is near the point")
    return height


def significant(value: float) -> float:
    return float(f"{value:.3g}")


def reading(
    ruler: Ruler, place: float, pitch: float, marks: Any, steps: Sequence[Step], slack: float = TOLERANCE_PX
) -> Solution:
    """The value at a place on a log axis, right within `slack` pixels. It is well clear of any power of ten."""
    require(min(place % 1, -place % 1) * pitch > 3 * slack, "the answer is near a printed number")
    value, decade = significant(ruler.value(place)), ruler.value(math.floor(place))
    step = Step("on_log_axis", name=ruler.name, share=round(place % 1, 3), low=decade, high=10 * decade, value=value)
    tolerance = significant(value * (10 ** (slack / pitch) - 1))
    among = round(ruler.intervals * pitch / 2 / (2 * slack))  # Most answers lie in half of the axis.
    return Solution(value, marks, [*steps, step], tolerance=tolerance, among=among, unit=ruler.unit)


def as_if_linear(ruler: Ruler, place: float) -> float:
    """What one reads who spaces the values evenly between two powers of ten."""
    return ruler.value(math.floor(place)) * (1 + 9 * (place % 1))


def nearest_printed(ruler: Ruler, place: float) -> float:
    return ruler.value(round(place))


def placed_as_if_linear(ruler: Ruler, value: float) -> float:
    decade = math.floor(ruler.place(value) + 1e-9)
    return decade + (value / ruler.value(decade) - 1) / 9


def plain(value: float) -> float:
    """For a prompt: a whole number has no decimal point."""
    return int(value) if value == int(value) else value
