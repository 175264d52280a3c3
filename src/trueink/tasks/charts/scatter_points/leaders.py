"""Plots whose points are labelled from the top and right margins, by leader lines that curve and cross."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Reject, Rng
from trueink.kit.placement import uniforms
from trueink.picture import Point
from trueink.tasks.charts.scatter_points.content import Dot, Scatter, Tag, Trend
from trueink.tasks.charts.scatter_points.sampling import TRIES, Field, blank, cloud_point
from trueink.tasks.charts.scatter_points.scene import Params

Points = NDArray[np.complex128]

# In steps, between labels along the top and down the right.
_TOP_PITCH, _RIGHT_PITCH = 0.7, 0.4
_LETTERS = "ABCDEFHKLNPRSTUVXYZ"
_CELLS_A_STEP, _HEADINGS, _BATCH = 14, 14, 16
_SHARES = np.linspace(0, 1, 100)
_BEZIER = np.array([(1 - _SHARES) ** (3 - n) * _SHARES**n * weight for n, weight in enumerate((1, 3, 3, 1))])


class Level(NamedTuple):
    """`parts` are those of a step of the y axis, where values are read. `bend` is a share of a leader's length."""

    labelled: int
    plain: int
    colours: int
    parts: int
    bend: float


LEVELS = {
    1: Level(4, 5, 1, 1, 0),
    2: Level(8, 12, 2, 2, 0),
    3: Level(14, 26, 2, 2, 0),
    4: Level(22, 20, 3, 5, 0.5),
    5: Level(32, 12, 3, 5, 0.9),
}


class Traffic:
    """A fine grid over the plot. A cell has a bit for each heading that a new leader may not take through it.

    So leaders cross at a plain angle, never run side by side, and keep off points and the frame.
    """

    def __init__(self, plot: Scatter) -> None:
        self._size = plot.x.intervals * _CELLS_A_STEP + 1, plot.y.intervals * _CELLS_A_STEP + 1
        self._barred = np.zeros(self._size, dtype=np.int64)
        self._passed = np.zeros(self._size, dtype=bool)
        self._barred[:3], self._barred[:, :3] = -1, -1
        along_the_right, along_the_top = self._around(np.array([_HEADINGS // 2, 0]))
        self._barred[-3:] |= along_the_right
        self._barred[:, -3:] |= along_the_top

    @staticmethod
    def _cells(points: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        columns, rows = (np.rint(part * _CELLS_A_STEP).astype(np.intp) for part in (points.real, points.imag))
        return columns, rows

    @staticmethod
    def _headings(curves: Points) -> NDArray[np.intp]:
        return np.asarray(np.rint(np.angle(np.diff(curves)) * (_HEADINGS / np.pi)).astype(np.intp) % _HEADINGS)

    @staticmethod
    def _around(headings: NDArray[np.intp]) -> NDArray[np.int64]:
        return np.asarray(1 << headings | 1 << (headings + 1) % _HEADINGS | 1 << (headings - 1) % _HEADINGS)

    @staticmethod
    def _window(point: Point) -> tuple[slice, slice]:
        column, row = (round(each * _CELLS_A_STEP) for each in point)
        return np.s_[max(0, column - 3) : column + 4, max(0, row - 3) : row + 4]

    def is_quiet(self, point: Point) -> bool:
        return not self._passed[self._window(point)].any()

    def admits(self, curves: Points) -> NDArray[np.bool_]:
        """For each row of points, whether a leader may follow it."""
        columns, rows = self._cells(curves[:, 1:])
        inside = (columns >= 0) & (columns < self._size[0]) & (rows >= 0) & (rows < self._size[1])
        barred = self._barred[columns * inside, rows * inside] >> self._headings(curves) & 1
        return np.asarray(~barred.any(axis=1))

    def add(self, curve: Points, end: Point) -> None:
        columns, rows = self._cells(curve[1:])
        self._passed[columns, rows] = True
        across, up = np.mgrid[-1:2, -1:2].reshape(2, -1, 1)
        near = np.minimum(columns + across, self._size[0] - 1), np.minimum(rows + up, self._size[1] - 1)
        np.bitwise_or.at(self._barred, near, self._around(self._headings(curve)))
        self._barred[self._window(end)] = -1


def _trends(rng: Rng, plot: Scatter, sign: int) -> tuple[Trend, ...]:
    """Their slopes differ widely, so they cross, and the nearest is often not a point's own."""
    names, middle = plot.keys[0].names, plot.y.intervals / 2
    rises = [sign * middle * (share + rng.uniform(-0.06, 0.06)) for share in (0.55, -0.3, 0.12)[: len(names)]]
    lines = []
    for name, rise in zip(rng.shuffled(names), rises, strict=True):
        centre = middle * rng.uniform(0.8, 1.2)
        lines.append(Trend(name, round(centre - rise, 2), round(centre + rise, 2)))
    return tuple(sorted(lines))


def sample(rng: Rng, params: Params, *, with_trends: bool = False) -> Scatter:
    """Without trend lines, every point lies on a horizontal gridline."""
    level = LEVELS[params.level]
    plot, topic = blank(rng, params.level, (level.colours,), 1 if with_trends else level.parts)
    width, height, field, traffic = plot.x.intervals, plot.y.intervals, Field(plot), Traffic(plot)
    trends = {trend.name: trend for trend in _trends(rng, plot, -topic.x.better * topic.y.better) if with_trends}

    def candidates(name: str) -> Iterator[Point]:
        for _ in range(TRIES):
            x, y = cloud_point(rng, plot, topic)
            y = (
                trends[name].height(x / width) + rng.gauss(0, height / 6)
                if trends
                else round(y * level.parts) / level.parts
            )
            if field.has_room(point := (x, round(y, 2))) and traffic.is_quiet(point):
                yield point

    slots = [complex(round(0.5 + n * _TOP_PITCH, 2), height) for n in range(int((width - 0.3) / _TOP_PITCH))]
    slots += [complex(width, round(0.3 + n * _RIGHT_PITCH, 2)) for n in range(int((height - 0.3) / _RIGHT_PITCH))]
    letters, dots = rng.sample(_LETTERS, 4), []
    for code in rng.sample(range(4 * 90), level.labelled):
        name = rng.choice(plot.keys[0].names)
        point, controls = _routed(rng, candidates(name), slots, traffic, level.bend)
        field.take(point)
        slots.remove(controls[0])
        start, *bends = ((each.real, each.imag) for each in controls[:3])
        dots.append(Dot(*point, (name,), Tag(f"{letters[code % 4]}{10 + code // 4}", *start, tuple(bends))))
    dots += [Dot(*field.place(candidates(name)), (name,)) for name in rng.choices(plot.keys[0].names, k=level.plain)]
    return replace(plot.with_dots(dots), trends=tuple(trends.values()))


def _routed(
    rng: Rng, points: Iterator[Point], slots: list[complex], traffic: Traffic, bend: float
) -> tuple[Point, list[complex]]:
    """The first point to which a fair curve runs from a free slot, with that curve's four controls.

    Of those that are tried, a straight leader is the shortest, as in a published figure, and a bent one the longest.
    """
    for point in points:
        starts, end = np.array(rng.choices(slots, k=_BATCH))[:, None], complex(*point)
        sideways = 1j * bend * (2 * uniforms(rng, _BATCH, 4) - 1) * (0, 1, 1, 0)
        controls = (starts + (end - starts) * (np.arange(4) / 3 + sideways)).round(2)
        curves = controls @ _BEZIER
        if (merits := traffic.admits(curves) * abs(starts[:, 0] - end) ** (1 if bend else -1)).any():
            traffic.add(curves[merits.argmax()], point)
            return point, controls[merits.argmax()].tolist()
    raise Reject("no room is left for a leader line")


def swap_labels(plot: Scatter, rng: Rng) -> Iterator[Scatter]:
    """Two labels change places. No point or line moves."""
    tags = {dot: dot.tag for dot in plot.dots if dot.tag}
    for one, other in rng.shuffled(combinations(tags, 2)):
        swapped = {one: tags[one]._replace(text=tags[other].text), other: tags[other]._replace(text=tags[one].text)}
        yield plot.with_dots([dot._replace(tag=swapped[dot]) if dot in swapped else dot for dot in plot.dots])
