"""Curves whose peaks and dips come at uneven distances, so that only following one tells where it goes."""

import numpy as np

from trueink.authoring import Rng
from trueink.kit.placement import uniforms
from trueink.picture import Point
from trueink.picture.outline import Array

# The pixels between a curve's points, and how many points a swing from a peak to a dip may span.
_STEP_PX, _SHORTEST, _LONGEST = 5, 12, 28
# A swing's height, over its width.
_FLATTEST, _STEEPEST = 0.5, 2.2
# The share of the frame's height that curves keep from its edges.
_BORDER = 0.07
# Curves avoid being this near, in pixels, with headings this close. It is more than a reading requires.
_NEAR_PX, _CLOSE_ANGLE = 8, np.radians(17)
_TRIED = 20
_ALONG = np.arange(_LONGEST + 1)


def woven(rng: Rng, count: int, size: Point) -> Array:
    """As shares of the height of a frame of this size, from the lowest right end. Each grows leftwards from there."""
    points, height = round(size[0] / _STEP_PX) + 1, size[1]
    ends = _BORDER + (1 - 2 * _BORDER) * (np.arange(count) + 0.4 + 0.2 * uniforms(rng, count)) / count
    curves, angles = np.zeros((2, count, points + _LONGEST))
    for number, end in enumerate(rng.shuffled(ends.tolist())):
        curve, at, sign = curves[number], 0, rng.choice((1, -1))
        curve[0] = end * height
        while at < points - 1:
            ahead = np.s_[:number, at : at + _LONGEST + 1]
            swing = _swing(rng, curve[at], sign, height, curves[ahead], angles[ahead])
            curve[at : at + len(swing)] = swing
            at, sign = at + len(swing) - 1, -1 if swing[-1] > swing[0] else 1
        curve[at:] = curve[at]
        angles[number] = np.arctan(np.gradient(curve, _STEP_PX))
    return np.asarray(curves[curves[:, 0].argsort(), points - 1 :: -1] / height)


def _swing(rng: Rng, start: float, sign: int, height: float, others: Array, their_angles: Array) -> Array:
    """Half a cosine, up or down by its sign unless the frame is near. Of some at random, it runs least along others."""
    low, high = _BORDER * height, (1 - _BORDER) * height
    if not low < start + sign * _FLATTEST * _SHORTEST * _STEP_PX < high:
        sign = -sign
    widths, slopes = uniforms(rng, 2, _TRIED, 1)
    spans = np.rint(_SHORTEST + (_LONGEST - _SHORTEST) * widths)
    most = np.minimum(_STEEPEST * spans * _STEP_PX, high - start if sign > 0 else start - low)
    rises = sign * most * (_FLATTEST + (_STEEPEST - _FLATTEST) * slopes) / _STEEPEST
    phases = np.pi * _ALONG / spans
    heights = start + rises * (1 - np.cos(phases)) / 2
    angles = np.arctan(rises * np.pi * np.sin(phases) / (2 * spans * _STEP_PX))
    near = abs(others[:, None] - heights) < _NEAR_PX / np.cos(angles) * (spans >= _ALONG)
    best = (near & (abs(their_angles[:, None] - angles) < _CLOSE_ANGLE)).sum(axis=(0, 2)).argmin()
    return np.asarray(heights[best, : int(spans[best, 0]) + 1])
