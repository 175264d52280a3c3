"""Outlines: lines and cubic curves, in the plane. Angles are degrees, clockwise from the image's right."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]
Array = NDArray[np.float64]

# A quarter circle's control points lie this far along its tangents.
_KAPPA = 4 / 3 * math.tan(math.pi / 8)
_QUARTER = np.array([(1, 0), (1, _KAPPA), (_KAPPA, 1), (0, 1)])
_QUARTERS = np.array([_QUARTER @ np.linalg.matrix_power([[0, 1], [-1, 0]], turn) for turn in range(4)])
_CIRCLE = np.concatenate([_QUARTER[:1], *_QUARTERS[:, 1:]])


def polar(centre: Point, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def bearing(start: Point, end: Point) -> float:
    """The direction from `start` to `end`, from 0 up to 360."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360


def angle_between(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Self:
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def enclosing(cls, boxes: Iterable["Box"]) -> Self:
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        return cls(min(x0), min(y0), max(x1), max(y1))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> Point:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    @property
    def corners(self) -> list[Point]:
        return [(self.x0, self.y0), (self.x1, self.y0), (self.x1, self.y1), (self.x0, self.y1)]

    def grown(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)

    def contains(self, other: "Box") -> bool:
        return self.x0 <= other.x0 and self.y0 <= other.y0 and other.x1 <= self.x1 and other.y1 <= self.y1

    def overlaps(self, other: "Box") -> bool:
        return self.x0 < other.x1 and other.x0 < self.x1 and self.y0 < other.y1 and other.y0 < self.y1


def as_rows(boxes: Iterable[Box]) -> Array:
    return np.fromiter(chain.from_iterable(boxes), dtype=float).reshape(-1, 4)


@dataclass(frozen=True, eq=False, slots=True)
class Outline:
    """`ops` has one of M, L, C, Z for each command; `xy` has their points, three for a C and none for a Z.

    `_core` is a box inside a rectangle or an ellipse. What lies in it is known to be enclosed without any geometry.
    """

    ops: str
    xy: Array
    _core: Box | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outline) and self.ops == other.ops and np.array_equal(self.xy, other.xy)

    def __add__(self, other: "Outline") -> "Outline":
        return Outline.join((self, other))

    @classmethod
    def join(cls, outlines: Iterable["Outline"]) -> Self:
        """One outline of many. It fills by the nonzero rule, so opposite windings cancel."""
        pieces = list(outlines)
        points = np.concatenate([piece.xy for piece in pieces]) if pieces else np.empty((0, 2))
        return cls("".join([piece.ops for piece in pieces]), points)

    @classmethod
    def polygon(cls, points: ArrayLike) -> Self:
        """A closed polygon from an (n, 2) array, or several from a (count, n, 2) array."""
        return cls._straight(points, "Z")

    @classmethod
    def line(cls, points: ArrayLike) -> Self:
        """An open line from an (n, 2) array, or several from a (count, n, 2) array."""
        return cls._straight(points, "")

    @classmethod
    def _straight(cls, points: ArrayLike, ending: str) -> Self:
        xy = np.asarray(points, dtype=float)
        one = "M" + "L" * (xy.shape[-2] - 1) + ending
        return cls(one * (len(xy) if xy.ndim == 3 else 1), xy.reshape(-1, 2))

    @classmethod
    def rect(cls, box: Box, radius: float = 0) -> Self:
        if not radius:
            return cls("MLLLZ", np.array(box.corners, dtype=float), box)
        x0, y0, x1, y1 = box.grown(-radius)
        corners = np.array([[(x1, y1)], [(x0, y1)], [(x0, y0)], [(x1, y0)]])
        core = box.grown(-0.3 * radius) if radius > 0 and x0 <= x1 and y0 <= y1 else None
        return cls("MCLCLCLCZ", (_QUARTERS * radius + corners).reshape(-1, 2), core)

    @classmethod
    def ellipse(cls, centre: Point, rx: float, ry: float | None = None) -> Self:
        ry = rx if ry is None else ry
        return cls("MCCCCZ", _CIRCLE * (rx, ry) + centre, Box.around(centre, 1.4 * rx, 1.4 * ry))

    @classmethod
    def arc(cls, centre: Point, radius: float, start: float, end: float) -> Self:
        count = max(1, math.ceil(abs(end - start) / 45))
        step = (end - start) / count
        reach = radius * 4 / 3 * math.tan(math.radians(step) / 4)
        points = [polar(centre, radius, start)]
        for index in range(count):
            here, there = start + index * step, start + (index + 1) * step
            arrival = polar(centre, radius, there)
            points += [polar(points[-1], reach, here + 90), polar(arrival, reach, there - 90), arrival]
        return cls("M" + "C" * count, np.array(points))

    @classmethod
    def loop(cls, *stretches: "Outline") -> Self:
        """A closed outline that runs along each open stretch in turn, with straight lines between."""
        joined = cls.join(stretches)
        return cls("M" + joined.ops[1:].replace("M", "L") + "Z", joined.xy)

    @classmethod
    def of_geometry(cls, geometry: shapely.Geometry | NDArray[Any]) -> Self:
        """The polygons and lines of Shapely geometry, or of an array of it, such as the result of a clip."""
        parts = shapely.get_parts(shapely.orient_polygons(geometry))
        lines = parts[(shapely.get_dimensions(parts) == 1) & ~shapely.is_empty(parts)]
        rings = shapely.get_rings(parts)
        sizes = shapely.get_num_coordinates(rings)
        ops = [f"M{'L' * (size - 2)}Z" for size in sizes.tolist()]
        ops += [f"M{'L' * (size - 1)}" for size in shapely.get_num_coordinates(lines).tolist()]
        # Shapely repeats a ring's first point, where an outline has Z.
        corners = np.delete(shapely.get_coordinates(rings), sizes.cumsum() - 1, axis=0)
        return cls("".join(ops), np.concatenate([corners, shapely.get_coordinates(lines)]))

    @property
    def hull_box(self) -> Box:
        """The box of all points, curve controls included. For layout; annotations use `Element.box`."""
        x, y = self.xy.T  # NumPy reduces a column at a time far faster than both at once.
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))

    @property
    def vertices(self) -> list[Point]:
        """The points that the outline passes through, without the curves' controls."""
        on_outline = [op != "c" for op in self.ops.replace("C", "ccC").replace("Z", "")]
        return [(x, y) for x, y in self.xy[on_outline].tolist()]

    @property
    def ends(self) -> Array:
        """The first and the last point of each of its pieces, as a (count, 2, 2) array."""
        op_of_point = np.frombuffer(self.ops.replace("C", "CCC").replace("Z", "").encode(), dtype=np.uint8)
        firsts = np.flatnonzero(op_of_point == ord("M"))
        lasts = np.append(firsts, len(self.xy))[1:] - 1
        return np.stack([self.xy[firsts], self.xy[lasts]], axis=1)

    def placed(self, at: Point = (0, 0), scale: float | Point = 1, turn: float = 0) -> "Outline":
        """Scaled, then turned, about the origin; then with the origin moved to `at`."""
        xy = np.multiply(self.xy, scale, order="C", dtype=float)
        # As complex numbers, points turn and move in one quick step each.
        points = xy.view(complex)
        if turn:
            points *= complex(*polar((0, 0), 1, turn))
        points += complex(*at)
        return Outline(self.ops, xy)

    def rounded(self) -> "Outline":
        xy = self.xy * 100.0
        np.rint(xy, xy)
        xy /= 100.0
        xy.setflags(write=False)
        return Outline(self.ops, xy, self._core)
