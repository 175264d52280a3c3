"""The markers of data points, and their reader."""

import math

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


def read_marker(mark: Mark) -> tuple[str, Point]:
    """Its shape, and the point that it marks. For a triangle, that is not the centre of its box."""
    outline = mark.outline
    box = outline.hull_box
    for shape, model in MARKERS.items():
        if model.ops == outline.ops:
            radius, (x, y) = box.width / model.hull_box.width, model.hull_box.centre
            at = box.centre[0] - x * radius, box.centre[1] - y * radius
            if max(map(math.dist, marker(shape, at, radius).vertices, outline.vertices)) < 0.1:
                return shape, at
    raise Misread(f"{mark} is no marker")
