"""A figure of bare lines. It is measured in the picture's pixels, and no measure is finer than a hundredth."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trueink.picture import Box, Point

# What a figure may fill of the canvas.
AREA = Box(80, 58, 1040, 838)

# Its ends are in order: the left one first, or else the upper.
Segment = tuple[Point, Point]


class Circle(NamedTuple):
    centre: Point
    radius: float


@dataclass(frozen=True)
class Figure:
    """Segments, circles and dots are sorted.

    The closed `curve` runs through the middle of each side of a polygon, and bends towards its corners, which are
    given. `shapes` are the lettered options, by their corners, with the top left of each one's box at the origin.
    """

    segments: tuple[Segment, ...] = ()
    circles: tuple[Circle, ...] = ()
    curve: tuple[Point, ...] = ()
    dots: tuple[Point, ...] = ()
    shapes: Mapping[str, tuple[Point, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Weave(Figure):
    """Its `curve` crosses the sorted `others`, and carries a diamond between its last corner and its first."""

    others: tuple[tuple[Point, ...], ...] = ()


def from_corner(corners: Sequence[Point], first: int) -> tuple[Point, ...]:
    return (*corners[first:], *corners[:first])


def midway(corners: Sequence[Point], at: int = 0) -> Point:
    """Where a curve passes between this corner and the one before."""
    (x, y), (last_x, last_y) = corners[at], corners[at - 1]
    return (x + last_x) / 2, (y + last_y) / 2


def segment(one: Point, other: Point) -> Segment:
    return (one, other) if one < other else (other, one)


def sides(corners: Sequence[Point]) -> list[Segment]:
    return list(map(segment, corners, [*corners[1:], corners[0]]))


def within(points: Sequence[Point], left: float, right: float) -> Sequence[Point]:
    """Those of some sorted points that lie between two uprights."""
    return points[bisect(points, (left,)) : bisect(points, (right,))]


def at_origin(corners: Sequence[Point]) -> tuple[Point, ...]:
    left, top = map(min, zip(*corners, strict=True))
    return tuple((round(x - left, 2), round(y - top, 2)) for x, y in corners)
