"""Convex solids with flat decals, from which models are built. Lengths are metres, and z is up.

A paint is a colour, or a name that a palette turns into one. A solid with no paint shows only its decals.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from trueink.picture.outline import Array, Point

Span = tuple[float, float]
# The height of one level of a slab, its two ends along x, and half its width along y.
Level = tuple[float, float, float, float]
Faces = tuple[tuple[int, ...], ...]


class Decal(NamedTuple):
    face: int
    points: Array
    paint: str


@dataclass(frozen=True, eq=False)
class Solid:
    """Faces run counterclockwise as seen from outside, where their `planes` are positive. Decals are never shaded."""

    corners: Array
    faces: Faces
    planes: Array
    paints: tuple[str, ...]
    shaded: bool = True
    decals: tuple[Decal, ...] = ()

    def flat(self) -> Self:
        """In one tone, which suits what is thin or dark, and takes one path."""
        return replace(self, shaded=False)

    def painted(self, sides: str, paint: str, *shapes: ArrayLike) -> Self:
        """With shapes cast on it from each of `sides`, such as "+x -y". A shape is in the two other coordinates."""
        decals = list(self.decals)
        for side in sides.split() if shapes else ():
            axis, sign = "xyz".index(side[1]), int(side[0] + "1")
            others = [other for other in range(3) if other != axis]
            facing = np.flatnonzero(self.planes[:, axis] * sign > 1e-6)
            slopes = -self.planes[facing][:, [*others, 3]] / self.planes[facing, axis, None]
            flat = np.array(shapes, dtype=float)
            depths = flat @ slopes[:, :2].T + slopes[:, 2]
            hit = (depths.sum(axis=1) * sign).argmin(axis=1)
            points = np.empty((*flat.shape[:2], 3))
            points[..., others], points[..., axis] = flat, depths[np.arange(len(flat)), :, hit]
            after = np.roll(flat, -1, axis=1)
            areas = (flat[..., 0] * after[..., 1] - flat[..., 1] * after[..., 0]).sum(axis=1) * sign * (-1) ** axis
            for face, ring, area in zip(facing[hit].tolist(), points, areas, strict=True):
                decals.append(Decal(face, ring if area > 0 else ring[::-1], paint))
        return replace(self, decals=tuple(decals))


@cache
def _loft_faces(rings: int, count: int, twisted: bool) -> tuple[Faces, list[list[int]]]:
    """The faces of a loft, and for each the four corners whose diagonals give its normal."""
    faces = [tuple(reversed(range(count)))]
    for start in range(0, (rings - 1) * count, count):
        for step in range(count):
            a, b = start + step, start + (step + 1) % count
            faces += [(a, b, a + count), (b, b + count, a + count)] if twisted else [(a, b, b + count, a + count)]
    faces.append(tuple(range((rings - 1) * count, rings * count)))
    return tuple(faces), [[face[len(face) * quarter // 4] for quarter in range(4)] for face in faces]


def loft(rings: ArrayLike, paint: str | Sequence[str], *, twisted: bool = False) -> Solid:
    """The solid through parallel rings of points, in one paint or one for each band between them."""
    points = np.array(rings, dtype=float)
    faces, quarters = _loft_faces(len(points), points.shape[1], twisted)
    if np.linalg.det(np.array([points[0, 1], points[0, 2], points[-1, 0]]) - points[0, 0]) < 0:
        points = points[:, ::-1]
    corners = points.reshape(-1, 3)
    a, b, c, d = corners[quarters].transpose(1, 0, 2)
    normals = np.cross(c - a, d - b)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    bands = [paint] if isinstance(paint, str) else paint
    paints = [band for band in bands for _ in range((len(faces) - 2) // len(bands))]
    planes = np.column_stack([normals, -(normals * a).sum(axis=1)])
    return Solid(corners, faces, planes, (bands[0], *paints, bands[-1]))


def prism(axis: str, span: Span, profile: ArrayLike, paint: str) -> Solid:
    """A convex `profile`, in the two other coordinates, drawn out along an axis."""
    return loft([np.insert(np.asarray(profile, dtype=float), "xyz".index(axis), end, axis=1) for end in span], paint)


def box(x: Span, y: Span, z: Span, paint: str) -> Solid:
    return loft([[(*corner, height) for corner in rect(x, y)] for height in z], paint)


def slab(paint: str, *levels: Level, bevel: float = 0) -> Solid:
    """A body that is symmetric about y = 0, through rectangles at several heights."""
    return loft([[(*xy, z) for xy in rect((x0, x1), (-half, half), bevel)] for z, x0, x1, half in levels], paint)


def lathe(paint: str | Sequence[str], *profile: Point, at: Point = (0, 0), sides: int = 10) -> Solid:
    """An upright round body through (height, radius) pairs."""
    return loft([[(*xy, z) for xy in disc(at, radius, sides)] for z, radius in profile], paint)


def ball(paint: str, centre: tuple[float, float, float], radius: float, height: float, sides: int = 7) -> Solid:
    """A faceted ellipsoid, such as a crown of leaves, that reaches `height` above and below its centre."""
    latitudes = np.radians(np.linspace(-62, 72, sides - 2))[:, None]
    turns = (np.arange(sides) + np.arange(sides - 2)[:, None] / 2) * 2 * np.pi / sides
    rise = np.interp(np.sin(latitudes), np.sin(latitudes[[0, -1], 0]), (-height, height)) + 0 * turns
    rings = np.stack([radius * np.cos(latitudes) * np.cos(turns), radius * np.cos(latitudes) * np.sin(turns), rise], -1)
    return loft(rings + centre, paint, twisted=True)


def rect(across: Span, up: Span, bevel: float = 0) -> list[Point]:
    (a, b), (c, d) = sorted(across), sorted(up)
    if not bevel:
        return [(a, c), (b, c), (b, d), (a, d)]
    right = [(b - bevel, c), (b, c + bevel), (b, d - bevel), (b - bevel, d)]
    return right + [(a + b - u, c + d - v) for u, v in right]


def disc(centre: Point, radius: float, sides: int = 12, degrees: Span = (0, 360)) -> list[Point]:
    """A regular polygon, or with other `degrees` a part of one that is closed by its chord."""
    whole = degrees == (0, 360)
    angles = np.radians(np.linspace(*degrees, sides, endpoint=not whole) + whole * 180 / sides)
    return list(zip(centre[0] + radius * np.cos(angles), centre[1] + radius * np.sin(angles), strict=True))


def hoop(centre: Point, outer: float, inner: float) -> list[Point]:
    outside, inside = disc(centre, outer, 20), disc(centre, inner, 20)
    return [*outside, outside[0], inside[0], *inside[::-1]]


def bars(width: float, *points: Point) -> list[list[Point]]:
    """A thick line through the points, as a rectangle for each stretch."""
    rectangles = []
    for (x0, y0), (x1, y1) in pairwise(points):
        share = width / 2 / math.hypot(x1 - x0, y1 - y0)
        dx, dy = (y0 - y1) * share, (x1 - x0) * share
        rectangles.append([(x0 - dx, y0 - dy), (x1 - dx, y1 - dy), (x1 + dx, y1 + dy), (x0 + dx, y0 + dy)])
    return rectangles


def spans(whole: Span, count: int, gap: float) -> list[Span]:
    """Equal parts of `whole`, with a gap between each two."""
    step = (whole[1] - whole[0] + gap) / count
    return [(whole[0] + index * step, whole[0] + (index + 1) * step - gap) for index in range(count)]
