"""Makes figures. Curves have trends, seasons and noise, and are then rounded to rungs that no two of them share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Operands, Rng
from trueink.kit.placement import uniforms
from trueink.picture.outline import Array
from trueink.tasks.charts.curve_panels.content import Curve, Figure, Panel
from trueink.tasks.charts.curve_panels.topics import TOPICS, Topic
from trueink.tasks.charts.xy_frames import Ruler

_Y_STEPS = (10, 20, 30, 40)


class Level(NamedTuple):
    """`x` and `y` are an axis's intervals and their parts. `stride` is about how many rungs a curve moves at a step.

    With one hue the curves look alike, and have end labels. With fewer hues than series they need a legend.
    `reversals` is the share of y axes that run downwards.
    """

    panels: int
    series: int
    hues: int
    x: tuple[int, int]
    y: tuple[int, int]
    stride: float
    reversals: float = 0

    @property
    def points(self) -> int:
        return self.x[0] * self.x[1] + 1

    @property
    def rungs(self) -> int:
        return self.y[0] * self.y[1]


ONE_PANEL = {
    1: Level(1, 2, 2, (6, 1), (6, 2), 2.4),
    2: Level(1, 3, 3, (8, 1), (6, 2), 2.2),
    3: Level(1, 5, 5, (12, 1), (8, 4), 4.5),
    4: Level(1, 8, 2, (9, 2), (10, 5), 5.5, reversals=0.3),
    5: Level(1, 10, 1, (14, 2), (8, 5), 3.6, reversals=0.3),
}
SEVERAL_PANELS = {
    1: Level(3, 2, 2, (5, 1), (6, 2), 2),
    2: Level(4, 2, 2, (6, 1), (6, 2), 2),
    3: Level(6, 3, 3, (4, 2), (4, 4), 2.2),
    4: Level(9, 4, 2, (5, 2), (4, 4), 2.2, reversals=0.3),
    5: Level(9, 5, 1, (5, 2), (4, 4), 2.6, reversals=0.3),
}


def may_be_reversed(figure: Figure) -> bool:
    """Whether y axes can run downwards in a figure of this size."""
    size, levels = (len(figure.panels), len(figure.series)), (*ONE_PANEL.values(), *SEVERAL_PANELS.values())
    return any(level.reversals for level in levels if (level.panels, level.series) == size)


def rungs(rng: Rng, level: Level, growth: float | Array = 0, border: int = 1) -> NDArray[np.intp]:
    """By panel, series and data point. All come from one distribution, which rises by `growth` of the axis."""
    mean, trend, period, phase = uniforms(rng, 4, level.panels, level.series, 1)
    time, period = np.arange(level.points), 5 + 8 * period
    wanted = level.rungs * (0.35 + 0.3 * mean + (growth + 0.6 * (trend - 0.5)) * (time / time[-1] - 0.5))
    wanted = wanted + level.stride * period / 7 * np.sin(2 * np.pi * (time / period + phase))
    wanted += level.stride * (uniforms(rng, *wanted.shape) - 0.5)
    gaps = np.where((time == time[-1]) & (level.rungs > 12), 2, 1)  # End labels need more room.
    return _apart(wanted, gaps, border, level.rungs - border)


def _apart(wanted: Array, gaps: NDArray[np.intp], low: int, high: int) -> NDArray[np.intp]:
    """Whole numbers near those wanted, in the same order along the middle axis, and `gaps` or more apart."""
    order = wanted.argsort(axis=1)
    stacked = np.arange(wanted.shape[1])[:, None] * gaps
    slack = np.take_along_axis(wanted, order, axis=1) - stacked
    rising = (np.maximum.accumulate(slack, axis=1) + np.minimum.accumulate(slack[:, ::-1], axis=1)[:, ::-1]) / 2
    spaced = np.rint(rising.clip(low, high - stacked[-1])).astype(np.intp) + stacked
    return np.take_along_axis(spaced, order.argsort(axis=1), axis=1)


def curves(*layers: Array) -> tuple[Curve, ...]:
    """From heights by series and data point, and then any lows and highs."""
    return tuple(
        Curve(*map(tuple, parts)) for parts in zip(*(layer.round(2).tolist() for layer in layers), strict=True)
    )


def x_ruler(rng: Rng, level: Level) -> Ruler:
    return Ruler("", 0, level.x[1] * rng.choice((1, 2, 5)), *level.x)


def figure_of(rng: Rng, level: Level, topic: Topic, panels: list[Panel]) -> Figure:
    series = tuple(sorted(rng.sample(topic.series.split(", "), level.series)))
    keyed = level.hues > 1 and (level.hues < level.series or rng.chance(0.6))
    return Figure(topic.title, topic.x_title, topic.y_title, series, tuple(panels), keyed, level.hues)


def sample(rng: Rng, level: Level, *, ruled: bool = True, growth: float | Array = 0) -> Figure:
    """Panels differ in their y axes, which all have a gridline for one value. If `ruled`, each rung has a gridline."""
    topic, x, shared, (intervals, parts) = rng.choice(TOPICS), x_ruler(rng, level), rng.randrange(280, 420, 20), level.y
    names = rng.sample(topic.panels.split(", "), level.panels) if level.panels > 1 else [""]
    panels = []
    for name, heights in zip(names, rungs(rng, level, growth) / parts, strict=True):
        step, backwards = rng.choice(_Y_STEPS), level.reversals > 0 and rng.chance(level.reversals)
        low = shared - step * round(intervals * rng.uniform(0.42, 0.72))
        y = Ruler("", low, step, intervals, parts if ruled else 1, reversed=backwards)
        panels.append(Panel(name, x, y, curves(heights)))
    return figure_of(rng, level, topic, panels)


def axis_names(figure: Figure) -> Operands:
    return {"x_name": figure.x_title.partition(" (")[0], "y_name": figure.y_title.partition(" (")[0]}
