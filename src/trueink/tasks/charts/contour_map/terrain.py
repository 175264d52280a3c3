"""Contour lines as plain data, and what can be measured on them. All positions are in pixels."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from trueink.caching import cached_property
from trueink.picture import Box, Point
from trueink.picture.outline import Array


@dataclass(frozen=True, order=True)
class Contour:
    """`xy` has x and y in turn. On the page, higher ground lies to the right of the way that the line runs.

    A closed line ends where it began, and any other on the frame. A label stands in place of the segment `gap`.
    """

    xy: tuple[float, ...]
    height: int
    gap: int | None = None

    @classmethod
    def through(cls, points: Array, height: int, gap: int | None = None) -> "Contour":
        contour = cls(tuple(points.ravel().tolist()), height, gap)
        vars(contour)["points"] = points  # They would otherwise be built again from `xy`.
        return contour

    @cached_property
    def points(self) -> Array:
        return np.array(self.xy).reshape(-1, 2)

    @property
    def closed(self) -> bool:
        return self.xy[:2] == self.xy[-2:]

    @cached_property
    def area(self) -> float:
        """What a closed line encloses, which is negative for a hollow."""
        x, y = self.points.T
        return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2

    @property
    def is_hollow(self) -> bool:
        return self.closed and self.area < 0

    @property
    def is_hill(self) -> bool:
        return self.closed and self.area > 0

    @cached_property
    def reached(self) -> Array:
        """How far along it each point is."""
        return np.concatenate([[0], np.hypot(*(self.points[1:] - self.points[:-1]).T).cumsum()])

    def vertex(self, index: int) -> Point:
        return self.xy[2 * index], self.xy[2 * index + 1]

    def at_height(self, height: int) -> "Contour":
        contour = Contour(self.xy, height, self.gap)
        vars(contour).update(points=self.points, area=self.area)
        return contour

    def reversed(self) -> "Contour":
        gap = None if self.gap is None else len(self.points) - 2 - self.gap
        return Contour.through(self.points[::-1].copy(), self.height, gap)

    def uphill_side(self, frame: Box) -> BaseGeometry:
        """The part of the map that lies to its right."""
        return shapely.Polygon(frame.corners, [self.points]) if self.is_hollow else shapely.Polygon(self.ring(frame))

    def ring(self, frame: Box) -> Array:
        """Its points. An open line is closed along the frame, round its uphill side."""
        if self.closed:
            return self.points
        (x, y), last, first = frame.centre, self.vertex(-1), self.vertex(0)

        def turn(point: Point) -> float:
            return (math.atan2(point[1] - y, point[0] - x) - math.atan2(last[1] - y, last[0] - x)) % math.tau

        corners = sorted((corner for corner in frame.corners if turn(corner) < turn(first)), key=turn)
        return np.concatenate([self.points, [*corners, first]])


class Crossing(NamedTuple):
    """A straight walk meets the contour numbered `line` after `along` pixels. `rise` is 1 uphill and -1 downhill."""

    along: float
    line: int
    rise: int


class Vertices(NamedTuple):
    """Those of all lines, in a row. `joined` tells whether each is on the same line as the next."""

    x: Array
    y: Array
    line: NDArray[np.intp]
    joined: NDArray[np.bool_]

    @classmethod
    def of(cls, lines: Sequence[Array]) -> "Vertices":
        x, y = np.concatenate(lines).T.copy()
        line = np.arange(len(lines)).repeat([len(points) for points in lines])
        return cls(x, y, line, line[:-1] == line[1:])


@dataclass(frozen=True)
class Terrain:
    """The contours are sorted."""

    frame: Box
    interval: int
    unit: str
    contours: tuple[Contour, ...]

    @cached_property
    def vertices(self) -> Vertices:
        return Vertices.of([contour.points for contour in self.contours])

    @cached_property
    def hollows(self) -> frozenset[int]:
        return frozenset(line for line, contour in enumerate(self.contours) if contour.is_hollow)

    @cached_property
    def labels(self) -> dict[int, Point]:
        """By line, the middle of its label."""
        gaps = {line: c.points[c.gap : c.gap + 2] for line, c in enumerate(self.contours) if c.gap is not None}
        return {line: tuple(ends.mean(axis=0).tolist()) for line, ends in gaps.items()}

    def nearest(self, point: Point) -> tuple[int, float]:
        """The line with the nearest vertex, and how far off that is."""
        x, y, line, _ = self.vertices
        squares = (x - point[0]) ** 2 + (y - point[1]) ** 2
        index = squares.argmin()
        return int(line[index]), math.sqrt(squares[index])

    def crossings(self, start: Point, end: Point, aside: float = 0, beyond: float = 0) -> list[Crossing]:
        """In order, those of a straight walk, which may be shifted `aside` and run on `beyond` both of its ends."""
        x, y, line, joined = self.vertices
        length = math.dist(start, end)
        across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        side, level = y * across - x * down, start[1] * across - start[0] * down + aside
        right = side > level
        before = np.flatnonzero((right[:-1] != right[1:]) & joined)
        after, sides = before + 1, side[before]
        along0, along1 = (x[ends] * across + y[ends] * down for ends in (before, after))
        along = along0 + (along1 - along0) * (level - sides) / (side[after] - sides)
        along -= start[0] * across + start[1] * down
        found = zip(along.tolist(), line[before].tolist(), right[before].tolist(), strict=True)
        return sorted([Crossing(at, n, 1 if up else -1) for at, n, up in found if -beyond < at < length + beyond])

    @cached_property
    def innermost(self) -> dict[int, Point]:
        """The closed lines that hold no other, each with a point well inside it."""
        closed = np.array([line for line, contour in enumerate(self.contours) if contour.closed], dtype=int)
        if not len(closed):
            return {}
        x, y, ring, _ = Vertices.of([self.contours[line].points for line in closed])
        rings = np.asarray(shapely.polygons(shapely.linearrings(x, y, indices=ring)))
        starts = shapely.points([self.contours[line].vertex(0) for line in closed])
        holders = shapely.STRtree(np.asarray(starts)).query(rings, "contains_properly")[0]
        middles = shapely.get_coordinates(shapely.point_on_surface(np.delete(rings, holders)))
        return dict(zip(np.delete(closed, holders).tolist(), map(tuple, middles.tolist()), strict=True))

    @cached_property
    def summits(self) -> dict[int, Point]:
        return {line: middle for line, middle in self.innermost.items() if self.contours[line].is_hill}

    def turned(self, rings: Collection[int]) -> "Terrain":
        """These innermost rings gain ticks and become hollows, or the other way round."""
        contours = list(self.contours)
        for line in rings:
            ring = contours[line]
            contours[line] = replace(ring.reversed(), height=ring.height + self.interval * (-1 if ring.is_hill else 1))
        return replace(self, contours=tuple(sorted(contours)))


def depths(points: Array, frame: Box) -> Array:
    """How far inside the frame each point is."""
    x, y = points.T
    return np.asarray(np.minimum(np.minimum(x - frame.x0, frame.x1 - x), np.minimum(y - frame.y0, frame.y1 - y)))
