"""The markers of data points, and their reader."""

import math
from collections.abc import Sequence

import numpy as np

from trueink.errors import Misread, unknown
from trueink.picture import Mark, Outline, Point
from trueink.picture.outline import polar


def _corners(count: int, first: float, *radii: float) -> Outline:
    return Outline.polygon([polar((0, 0), radii[n % len(radii)], first + 360 * n / count) for n in range(count)])


# Each is sized to look as heavy as a circle of radius 1.
MARKERS = {
    "circle": Outline.ellipse((0, 0), 1),
    "square": _corners(4, 45, 1.27),
    "diamond": _corners(4, 0, 1.3),
    "triangle": _corners(3, -90, 1.4),
    "wedge": _corners(3, 90, 1.4),
    "star": _corners(10, -90, 1.5, 0.65),
}


def marker(shape: str, at: Point, radius: float) -> Outline:
    if shape not in MARKERS:
        raise unknown("marker", shape, MARKERS)
    return MARKERS[shape].placed(at, radius)


def markers(shape: str, points: Sequence[Point], radius: float) -> Outline:
    """One outline, with a marker at each point."""
    one = marker(shape, (0, 0), radius)
    return Outline(one.ops * len(points), (np.array(points)[:, None] + one.xy).reshape(-1, 2))


def read_marker(mark: Mark) -> tuple[str, Point]:
    """Its shape, and the point that it marks. For a triangle, that is not the centre of its box."""
    return _recognised(mark.outline, mark)


def read_markers(mark: Mark) -> tuple[str, list[Point]]:
    """The shape that all the markers of one path share, and the points that they mark."""
    ops, count = mark.outline.ops, mark.outline.ops.count("M")
    first = ops[: len(ops) // count]
    if first * count == ops:
        each = mark.outline.xy.reshape(count, -1, 2)
        offsets = each - each[0]
        if np.ptp(offsets, axis=1).max() < 0.1:
            shape, at = _recognised(Outline(first, each[0]), mark)
            return shape, [(x, y) for x, y in (offsets[:, 0] + at).tolist()]
    raise Misread(f"the markers of {mark} differ")


def _recognised(outline: Outline, mark: Mark) -> tuple[str, Point]:
    box = outline.hull_box
    for shape, model in MARKERS.items():
        if model.ops == outline.ops:
            radius, (x, y) = box.width / model.hull_box.width, model.hull_box.centre
            at = box.centre[0] - x * radius, box.centre[1] - y * radius
            if max(map(math.dist, marker(shape, at, radius).vertices, outline.vertices)) < 0.1:
                return shape, at
    raise Misread(f"{mark} is no marker")
