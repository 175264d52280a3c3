"""A sheet of plots as plain data, and its least changes. Positions are places: see `xy_frames`."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from trueink.authoring import LARGE, SMALL, WIDE, Rng
from trueink.picture import Box, Point
from trueink.tasks.charts.xy_frames import Ruler


class Trace(NamedTuple):
    """A line from left to right. One with no label has no name."""

    name: str
    xs: tuple[float, ...]
    ys: tuple[float, ...]

    def height(self, x: float) -> float:
        """This is several times quicker than NumPy, for one x."""
        after = bisect(self.xs, x, 1, len(self.xs) - 1)
        (x0, x1), (y0, y1) = self.xs[after - 1 : after + 1], self.ys[after - 1 : after + 1]
        return y0 + (y1 - y0) * (x - x0) / (x1 - x0)

    def reaches(self, y: float) -> list[float]:
        """Each x at which it passes through this height."""
        stretches = zip(pairwise(self.xs), pairwise(self.ys), strict=True)
        return [x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, x1), (y0, y1) in stretches if (y0 > y) != (y1 > y)]


class Plot(NamedTuple):
    """`curves` are labelled at their ends and may cross. A `family` is labelled on its lines, which never cross.

    Both are in the order of their right ends, from the lowest.
    """

    x: Ruler
    y: Ruler
    curves: tuple[Trace, ...] = ()
    family: tuple[Trace, ...] = ()

    @property
    def traces(self) -> tuple[Trace, ...]:
        return self.curves + self.family

    @property
    def label_zone(self) -> float:
        """A family's labels lie beyond this x, and nothing is read there. Among other curves they need more room."""
        return self.x.intervals * (0.36 if self.curves else 0.7)

    def number(self, name: str) -> int:
        """Where a curve comes in `traces`."""
        return [trace.name for trace in self.traces].index(name)

    def lifted(self, by: float) -> "Plot":
        """With its family raised or, if it has none, its curves."""
        raised = tuple(
            each._replace(ys=tuple(np.add(each.ys, by).round(3).tolist())) for each in self.family or self.curves
        )
        return self._replace(family=raised) if self.family else self._replace(curves=raised)

    @property
    def fits(self) -> bool:
        return all(min(trace.ys) > 0.02 and max(trace.ys) < self.y.intervals - 0.02 for trace in self.traces)


@dataclass(frozen=True)
class Sheet:
    """With `alike`, all curves have one colour."""

    title: str
    plots: tuple[Plot, ...]
    alike: bool = False

    @property
    def canvas(self) -> Box:
        return WIDE if self.plots[1:] else LARGE if len(self.plots[0].traces) > 4 else SMALL

    def pitch(self, plot: Plot) -> Point:
        """About how many pixels a step of each axis has, in any look."""
        width, height = frame_size(self.canvas, len(self.plots))
        return width / plot.x.intervals, height / plot.y.intervals


def frame_size(canvas: Box, plots: int = 1) -> Point:
    return canvas.width / plots - 170, canvas.height - 180


@lru_cache(maxsize=256)
def gridlines(ruler: Ruler) -> Mapping[float, float]:
    """By value, the place of each gridline inside the frame."""
    return {float(f"{ruler.value(place):.4g}"): place for place in sorted([*range(1, ruler.intervals), *ruler.minor])}


def spot(plot: int, trace: int, axis: str, value: float) -> str:
    """The name of the place where a trace meets a gridline. Its rivals are the other traces on that gridline."""
    return f"{axis}{plot} at {value:f}-{trace}"


def _relabelled(plot: Plot, rng: Rng) -> Iterator[Plot]:
    for one, other in sorted(
        rng.shuffled(combinations(range(len(plot.curves)), 2)), key=lambda pair: pair[1] - pair[0]
    ):
        names = {one: plot.curves[other].name, other: plot.curves[one].name}
        curves = tuple(curve._replace(name=names.get(at, curve.name)) for at, curve in enumerate(plot.curves))
        yield plot._replace(curves=curves)


def _changes(plot: Plot, rng: Rng) -> Iterator[Plot]:
    yield from _relabelled(plot, rng)
    moved = []
    for share in (0.012, 0.018, 0.025, 0.035, 0.05, 0.07, 0.1):
        for sign in rng.shuffled((1, -1)):
            if (lifted := plot.lifted(round(sign * share * plot.y.intervals, 3))).fits:
                moved.append(lifted)
                yield lifted
    for lifted in moved:
        yield from _relabelled(lifted, rng)


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """In the last plot, two end labels change places, the nearest first. Or its lines are moved up or down, or both."""
    *before, plot = sheet.plots
    return (replace(sheet, plots=(*before, changed)) for changed in _changes(plot, rng))
