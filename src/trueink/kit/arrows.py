"""Arrowheads, and the reader of where one points."""

from trueink.picture import Outline, Point
from trueink.picture.outline import bearing


def arrowhead(tip: Point, heading: float, length: float, *, closed: bool = True, spread: float = 0.45) -> Outline:
    """A head that points along `heading`: a triangle to fill, or else a chevron to stroke.

    Each barb lies `length` behind the tip, and `spread` times that to its side.
    """
    corners = [(-1, -spread), (0, 0), (-1, spread)]
    return (Outline.polygon(corners) if closed else Outline.line(corners)).placed(tip, length, heading)


def read_arrowhead(head: Outline) -> tuple[Point, float]:
    """The tip of an arrowhead, and its heading."""
    (x0, y0), tip, (x1, y1) = head.vertices
    return tip, bearing(((x0 + x1) / 2, (y0 + y1) / 2), tip)
