"""Curves on log-log axes: families with a common knee, and curves whose resonances make them cross."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from trueink.authoring import Rng
from trueink.kit.placement import uniforms
from trueink.picture import Point
from trueink.picture.outline import Array
from trueink.tasks.charts.engineering_axes.content import Plot, Trace
from trueink.tasks.charts.engineering_axes.topics import Quantity
from trueink.tasks.charts.xy_frames import Ruler

_SHARES = np.linspace(0, 1, 97)
_PREFERRED_NUMBERS = (10, 12, 15, 18, 22, 27, 33, 39, 47, 56, 68, 82)
_FINER_NUMBERS = (11, 13, 16, 20, 24, 30, 36, 43, 51, 62, 75, 91)
# Shares of the frame's height: that curves keep from its edges, and that end labels need.
_BORDER, _END_ROOM = 0.06, 0.044
# Two curves are confusable where they are this near, in pixels, and their headings this close.
_NEAR_PX, _CLOSE_ANGLE = 6, np.radians(11)


def ruler(rng: Rng, quantity: Quantity, decades: int) -> Ruler:
    return Ruler.decades(quantity.title, round(quantity.low * rng.choice((1, 1, 10)), 6), decades)


def codes(rng: Rng, letter: str, count: int) -> list[str]:
    numbers = _PREFERRED_NUMBERS + (_FINER_NUMBERS if count > len(_PREFERRED_NUMBERS) else ())
    return [f"{letter}{number}" for number in sorted(rng.sample(numbers, count))]


def _trend(rng: Rng, sign: int) -> Array:
    """A power law that bends at a knee, from 0 to 1 or from 1 to 0."""
    knee, before, after = rng.uniform(0.25, 0.7), *rng.shuffled((rng.uniform(0.35, 0.6), 1))
    rise = before * _SHARES + (after - before) * np.logaddexp(0, 12 * (_SHARES - knee)) / 12
    share: Array = (rise - rise[0]) / (rise[-1] - rise[0])
    return share if sign > 0 else 1 - share


def fanned(rng: Rng, count: int, sign: int, unevenness: float = 0.5) -> Array:
    """Curves that never cross, as shares of the frame's height. Their gaps vary more with `unevenness`."""
    lowest, highest = rng.shuffled((1, 1.7))
    widening = np.linspace(lowest, highest, count)[:, None]
    offsets = (widening * (0.8 + unevenness * uniforms(rng, count, 1))).cumsum(axis=0)
    spread = min(0.66, 0.2 + 0.06 * count) * rng.uniform(0.92, 1)
    fan = 1 - rng.uniform(0, 0.2) * (_SHARES if rng.chance(0.5) else 1 - _SHARES)
    spaced = spread * fan * (offsets - offsets[0]) / (offsets[-1] - offsets[0])
    spare = rng.uniform(0, 0.08)
    return np.asarray(_BORDER + spare * rng.random() + (1 - 2 * _BORDER - spread - spare) * _trend(rng, sign) + spaced)


def rippled(rng: Rng, count: int, sign: int, waves: float) -> Array:
    """Curves with about this many resonances each. They part towards their ends, to leave room for labels."""
    offset, swing, rate, phase = uniforms(rng, 4, count, 1)
    ripples = (0.1 + 0.1 * swing) * np.sin(2 * np.pi * (waves * (0.6 + 0.8 * rate) * _SHARES + phase))
    shares = 0.27 + 0.22 * offset + 0.24 * _trend(rng, sign) + ripples
    order, stacked = shares[:, -1].argsort(), _END_ROOM * np.arange(count)
    slack = np.maximum.accumulate(shares[order, -1] - stacked)
    ends = (slack - (slack + stacked - shares[order, -1]).mean()).clip(_BORDER, 1 - _BORDER - stacked[-1]) + stacked
    return np.asarray(shares[order] + (ends - shares[order, -1])[:, None] * _SHARES**4)


def traces(names: Sequence[str], shares: Array, x: Ruler, y: Ruler) -> tuple[Trace, ...]:
    xs = tuple((np.linspace(0, 1, shares.shape[1]) * x.intervals).round(3).tolist())
    heights = (shares * y.intervals).round(3).tolist()
    return tuple(Trace(name, xs, tuple(ys)) for name, ys in zip(names, heights, strict=True))


@lru_cache(maxsize=4)  # The search asks many questions of one plot.
def last_tangles(plot: Plot, pitch: Point) -> list[float]:
    """For each of the plot's traces, the last x at which it runs so close along another that the eye could slip."""
    if not plot.curves:
        return [-1] * len(plot.family)
    xs, heights = np.array(plot.curves[0].xs), np.array([curve.ys for curve in plot.curves]) * pitch[1]
    angles = np.arctan(np.gradient(heights, xs[1] * pitch[0], axis=1))
    near = abs(heights[:, None] - heights) * np.cos(angles) < _NEAR_PX
    tangled = (near & (abs(angles[:, None] - angles) < _CLOSE_ANGLE)).sum(axis=1) > 1
    return [*np.where(tangled, xs, -1).max(axis=1).tolist(), *[-1] * len(plot.family)]
