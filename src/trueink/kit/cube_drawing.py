"""Draws cubes in parallel projection, so that their front, right and top faces show."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from trueink.caching import cached_property
from trueink.kit.cubes import Face, corners_of
from trueink.kit.look import Look
from trueink.kit.rng import Rng
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.picture.outline import Array, polar

PLAIN, EDGE = "plain", "#1d1b22"
TINTS = {"blue": "#3f83ea", "red": "#ea4f3d"}
# By style: the colours that a plain cube may have, and the width of its edges.
CUBE_STYLES = {
    "print": (("#f4f4f4",), 2.0),
    "wood": (("#ecd2a4", "#e8d5b5"), 1.4),
    "plastic": (("#c4e8d6", "#f1ecc0", "#dfdcea"), 1.6),
}
_SHADES = (("#000000", 0.1), ("#000000", 0.28), ("#ffffff", 0.22))
_GRAIN = np.array(
    [
        [(a, v), (0.5, v - 0.025), (b, v), (0.45, v + 0.012)]
        for a, v, b in ((0.12, 0.27, 0.7), (0.3, 0.5, 0.9), (0.14, 0.74, 0.62))
    ]
)
# By style: the relief on a face, in the face's own coordinates, its colour and its opacity.
_RELIEF = {
    "wood": (Outline.polygon(_GRAIN), "#5a3510", 0.2),
    "plastic": (Outline.rect(Box(0.13, 0.13, 0.87, 0.87), 0.16), "#ffffff", 0.24),
}


@dataclass(frozen=True)
class View:
    """From `yaw` degrees right of the front and `pitch` above it, with the picture then turned by `roll`.

    A cube's edge is `edge` pixels long before it is foreshortened, and the lattice's origin lands on `origin`.
    """

    yaw: float
    pitch: float
    roll: float = 0
    edge: float = 1
    origin: Point = (0, 0)

    @cached_property
    def steps(self) -> list[Point]:
        """A step along each axis, in pixels."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        sine, cosine, tilt = math.sin(yaw), math.cos(yaw), math.sin(pitch)
        upright = (-sine, cosine * tilt), (cosine, sine * tilt), (0, -math.cos(pitch))
        a, b = polar((0, 0), self.edge, self.roll)
        return [(x * a - y * b, x * b + y * a) for x, y in upright]

    def project(self, point: Sequence[float]) -> Point:
        (x, y, z), (a, b, c) = point, self.steps
        return self.origin[0] + x * a[0] + y * b[0] + z * c[0], self.origin[1] + x * a[1] + y * b[1] + z * c[1]

    def bounds(self, points: Iterable[Sequence[float]]) -> Box:
        xs, ys = zip(*map(self.project, points), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def longest_edge(self, points: Iterable[Sequence[float]], room: Box) -> float:
        """With which the points fit in the room."""
        box = self.bounds(points)
        return self.edge * min(room.width / box.width, room.height / box.height)

    def placed(self, points: Iterable[Sequence[float]], room: Box, edge: float, rng: Rng | None = None) -> "View":
        """With the points in the middle of the room or, given `rng`, anywhere in it."""
        box = replace(self, edge=edge, origin=(0, 0)).bounds(points)
        across, down = (rng.random(), rng.random()) if rng else (0.5, 0.5)
        x, y = room.x0 + across * (room.width - box.width), room.y0 + down * (room.height - box.height)
        return replace(self, edge=edge, origin=(x - box.x0, y - box.y0))


def cube_colour(look: Look, tint: str) -> str:
    return look.stream("cubes").choice(CUBE_STYLES[look.choices["style"]][0]) if tint == PLAIN else TINTS[tint]


def shaded(colour: str, axis: int) -> str:
    return mix(colour, *_SHADES[axis])


def relief(quads: Array, look: Look) -> list[Element]:
    """The style's grain or inset panels, if it has any, on a (count, 4, 2) array of faces."""
    if look.choices["style"] not in _RELIEF:
        return []
    unit, colour, opacity = _RELIEF[look.choices["style"]]
    points = quads[:, :1] + unit.xy @ (quads[:, (1, 3)] - quads[:, :1])
    return [path(Outline(unit.ops * len(quads), points.reshape(-1, 2)), colour, opacity=opacity)]


def draw_faces(faces: Mapping[Face, str], view: View, look: Look, name: str) -> list[Element]:
    """Faces with their tints, in the look's `style`. Their ids are `face-<name>-<x>-<y>-<z>-<axis>`.

    A cube can hide only those that exceed it in no coordinate, so the coordinates' sum orders them from far to near.
    """
    style, drawn = look.choices["style"], []
    colours = {tint: cube_colour(look, tint) for tint in set(faces.values())}

    def depth(face: Face) -> int:
        return sum(face[0])

    for _, same_depth in groupby(sorted(sorted(faces), key=depth), key=depth):
        layer = list(same_depth)
        quads = np.array([[view.project(corner) for corner in corners_of(face)] for face in layer])
        for (cell, axis), quad in zip(layer, quads, strict=True):
            fill, id = shaded(colours[faces[cell, axis]], axis), "-".join(map(str, ("face", name, *cell, axis)))
            drawn.append(path(Outline.polygon(quad), fill, EDGE, CUBE_STYLES[style][1], id=id))
        drawn += relief(quads, look)
    return drawn
