"""Outlines that several kinds of exhibit share."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from trueink.authoring import Reject, Rng
from trueink.picture import Box, Outline, Point
from trueink.picture.outline import Array, polar

DARK = "#2a1d19"
_SOWINGS, _THROWS_A_POINT = 20, 30


def curve(*points: Point) -> Outline:
    """A closed shape of cubic curves: a start, and then three points for each."""
    return Outline("M" + "C" * (len(points) // 3) + "Z", np.array(points, dtype=float))


def with_mirror_image(outline: Outline) -> Outline:
    return outline + outline.placed(scale=(-1, 1))


def discs(centres: Iterable[Point], radius: float) -> Outline:
    return Outline.join(Outline.ellipse(centre, radius) for centre in centres)


def star(centre: Point, radius: float) -> Outline:
    return Outline.polygon([polar(centre, radius * (0.4 if n % 2 else 1), 36 * n - 90) for n in range(10)])


def strewn(rng: Rng, box: Box, count: int, apart: float) -> list[Point]:
    """Points in no rows. Fewer from the same stream are the first of these, unless the box is nearly full."""
    for _ in range(_SOWINGS):
        points: list[Point] = []
        for _ in range(_THROWS_A_POINT * count):
            at = rng.uniform(box.x0, box.x1), rng.uniform(box.y0, box.y1)
            if all(math.dist(at, other) >= apart for other in points):
                points.append(at)
                if len(points) == count:
                    return points
    raise Reject("the parts have no room")


def tapered(spine: ArrayLike, widths: ArrayLike) -> Outline:
    """A limb along a line of points, which reaches so far to each side at each."""
    line = np.asarray(spine, dtype=float)
    along = np.gradient(line, axis=0)
    aside = along[:, ::-1] * (1, -1) * (np.asarray(widths) / np.hypot(*along.T))[:, None]
    return Outline.polygon(np.concatenate([line + aside, (line - aside)[::-1]]))


def pieces(outline: Outline) -> list[Array]:
    """The points of each separate piece."""
    sizes = [1 + ops.count("L") + 3 * ops.count("C") for ops in outline.ops.split("M")[1:]]
    return np.split(outline.xy, np.cumsum(sizes)[:-1])


def middles(outline: Outline) -> list[Point]:
    return [tuple(((piece.min(axis=0) + piece.max(axis=0)) / 2).tolist()) for piece in pieces(outline)]
