"""A figure of line plots as plain data, and its least changes. Heights are places: see `xy_frames`."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.tasks.charts.xy_frames import Ruler

Heights = tuple[float, ...]


class Curve(NamedTuple):
    """It has a data point on every upright gridline. `lows` and `highs` are the edges of its band, if it has one."""

    heights: Heights
    lows: Heights = ()
    highs: Heights = ()


class Panel(NamedTuple):
    """`curves` follow the figure's series. No two have the same height at a data point."""

    name: str
    x: Ruler
    y: Ruler
    curves: tuple[Curve, ...]

    @property
    def xs(self) -> tuple[float, ...]:
        """The values at which the data points stand."""
        return _ruled_values(self.x)


@lru_cache(maxsize=64)
def _ruled_values(ruler: Ruler) -> tuple[float, ...]:
    return tuple(ruler.value(index / ruler.parts) for index in range(ruler.intervals * ruler.parts + 1))


@dataclass(frozen=True)
class Figure:
    """The `series` are sorted. A `keyed` figure names them in a legend, and any other at the ends of its curves.

    They share `hues` colours. With `inset`, the second panel enlarges a part of the first.
    """

    title: str
    x_title: str
    y_title: str
    series: tuple[str, ...]
    panels: tuple[Panel, ...]
    keyed: bool
    hues: int
    inset: bool = False

    def curve(self, series: str, panel: int = 0) -> Curve:
        return self.panels[panel].curves[self.series.index(series)]

    def value(self, series: str, x: float, panel: int = 0) -> float:
        where = self.panels[panel]
        return where.y.value(self.curve(series, panel).heights[where.xs.index(x)])

    def with_panel(self, number: int, panel: Panel) -> "Figure":
        return replace(self, panels=(*self.panels[:number], panel, *self.panels[number + 1 :]))

    def with_curve(self, series: str, curve: Curve) -> "Figure":
        """In the first panel."""
        named = zip(self.series, self.panels[0].curves, strict=True)
        return self.with_panel(0, self.panels[0]._replace(curves=tuple(curve if n == series else c for n, c in named)))


def with_height(heights: Heights, at: int, height: float) -> Heights:
    return (*heights[:at], height, *heights[at + 1 :])


def point(series: str, x: float, panel: int = 0) -> str:
    """The name of a data point's place."""
    return f"point-{panel}-{series}-{x}"


def crossing(first: str, second: str, interval: int) -> str:
    """The name of a crossing's place. Its rivals are the other crossings of the same two curves."""
    return f"{'/'.join(sorted((first, second)))}-{interval}"


def crossings(one: Curve, other: Curve) -> dict[int, float]:
    """By each interval in which two curves cross, how far through it they do."""
    gaps = [ours - theirs for ours, theirs in zip(one.heights, other.heights, strict=True)]
    return {at: left / (left - right) for at, (left, right) in enumerate(pairwise(gaps)) if left * right < 0}


def edits(figure: Figure, rng: Rng) -> Iterator[Figure]:
    """Neighbouring curves swap a data point, the nearest first. Then whole curves swap, and then panels' names."""
    swaps = []
    for number, panel in enumerate(figure.panels):
        for at, x in enumerate(panel.xs[:-1]):
            order = sorted((curve.heights[at], index) for index, curve in enumerate(panel.curves))
            swaps += [(round(high - low, 2), number, one, other, x) for (low, one), (high, other) in pairwise(order)]
    for _, number, one, other, x in sorted(rng.shuffled(swaps), key=lambda swap: swap[0]):
        yield _swapped(figure, number, one, other, {x})
    for number, panel in rng.shuffled(enumerate(figure.panels)):
        for one, other in combinations(range(len(figure.series)), 2):
            yield _swapped(figure, number, one, other, panel.xs)
    for (one, first), (other, second) in rng.shuffled(combinations(enumerate(figure.panels), 2)):
        yield figure.with_panel(one, first._replace(name=second.name)).with_panel(
            other, second._replace(name=first.name)
        )


def _swapped(figure: Figure, number: int, one: int, other: int, xs: Container[float]) -> Figure:
    """An inset and its plot change together."""
    for each in (0, 1) if figure.inset else (number,):
        panel = figure.panels[each]
        curves = list(panel.curves)
        pairs = zip(panel.xs, curves[one].heights, curves[other].heights, strict=True)
        curves[one], curves[other] = map(Curve, zip(*((b, a) if x in xs else (a, b) for x, a, b in pairs), strict=True))
        figure = figure.with_panel(each, panel._replace(curves=tuple(curves)))
    return figure
