"""Models made of solids, stood on the ground and drawn in perspective, back to front.

The boxes around a model's solids may touch but never overlap, and so may those of things. A plane then separates
every two, and the side of it that the eye is on gives their exact order.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from graphlib import TopologicalSorter
from itertools import chain, compress, count
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from trueink.caching import cached_property
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.solids import Solid

Flags = NDArray[np.bool_]
Vector = tuple[float, float, float]
# A paint, and how far into shade it is: an index into _SHADES.
Ink = tuple[str, int]
# What the caches hold is plain tuples, which the garbage collector soon stops visiting.
Run = tuple[Ink, str, int, int]
Layer = tuple[int, Ink, tuple[int, ...], str]

GLOW = "glow"
_SHADES = (0, 0.08, 0.18, 0.28, 0.38)
_TOUCH = 1e-6
# Stands for the faces of a solid together, where a decal has the index of its own.
_BODY = -1
TURNS = np.array([[(c, -s, 0), (s, c, 0), (0, 0, 1)] for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))], dtype=float)
_CORNERS = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)])
_BITS = 2 ** np.arange(6, dtype=np.uint8)
_BEARINGS = np.radians(np.arange(0, 180, 15))
_DIRECTIONS = np.array([np.cos(_BEARINGS), np.sin(_BEARINGS)])


class Light(NamedTuple):
    """`sun` points at the sun. Every paint but GLOW goes `haze` of the way to `tint`."""

    sun: Vector
    tint: str = "#ffffff"
    haze: float = 0

    def on(self, color: str, shade: int = 0) -> str:
        return _lit(color, shade, self.tint, self.haze)


@lru_cache(maxsize=16384)
def _lit(color: str, shade: int, tint: str, haze: float) -> str:
    return mix(mix(color, "#1d2140", _SHADES[shade]), tint, haze)


class Model:
    """Solids around the origin, facing along x, and drawn `scale` times their size."""

    def __init__(self, *solids: Solid, scale: float = 1) -> None:
        self.solids, self.scale = solids, scale
        self.boxes = np.array([(solid.corners.min(axis=0), solid.corners.max(axis=0)) for solid in solids])
        self.planes = np.concatenate([solid.planes for solid in solids])
        rings = [ring for solid in solids for ring in (solid.corners, *(decal.points for decal in solid.decals))]
        self.points = np.concatenate(rings)

    @cached_property
    def inked_points(self) -> Array:
        """Those that can bound its picture: the corners of painted solids, and the decals of the others."""
        return np.concatenate([ring for solid in self.solids for ring in _inked(solid)])

    @cached_property
    def partings(self) -> NDArray[np.uint8]:
        return _partings(self.boxes, self.boxes)

    @cached_property
    def bounds(self) -> Array:
        """The lowest and highest corner, for each quarter turn: (4, 2, 3)."""
        ends = np.array([self.boxes[:, 0].min(axis=0), self.boxes[:, 1].max(axis=0)]) * self.scale
        return np.sort(ends @ TURNS.transpose(0, 2, 1), axis=1)


class Thing(NamedTuple):
    """A model on the ground, after `turn` quarter turns counterclockwise, in the colours of its `palette`."""

    kind: str
    model: Model
    at: Point
    turn: int = 0
    palette: Mapping[str, str] = {}

    def drawn(self, camera: Camera, light: Light, view: Box) -> list[Element]:
        """Its paths from the bottom up, less the loops that are outside the `view`."""
        model, turn, origin = self.model, TURNS[self.turn], np.array((*self.at, 0))
        eye = (camera.eye - origin) @ turn / model.scale
        facing = model.planes[:, :3] @ eye + model.planes[:, 3] > 0
        aspect = facing.tobytes(), _sides(model.boxes, eye).tobytes()
        runs, order = _runs(model, tuple((light.sun @ turn).tolist()), *aspect)
        if not runs:  # decals alone, seen edge on
            return []
        xy = camera.project(model.points[order] @ (turn.T * model.scale) + origin)
        if view.contains(Box(*xy.min(axis=0).tolist(), *xy.max(axis=0).tolist())):
            outlines = [Outline(ops, xy[start:end]) for _, ops, start, end in runs]
        else:
            outlines = _within(view, runs, xy)
        colors = [self.color(light, *ink) for ink, _, _, _ in runs]
        return [path(outline, color) for outline, color in zip(outlines, colors, strict=True) if outline.ops]

    def box(self, camera: Camera) -> Box:
        """The bounds of its picture, found without drawing it."""
        xy = camera.project(self.model.inked_points @ (TURNS[self.turn].T * self.model.scale) + (*self.at, 0))
        return Box(*xy.min(axis=0).tolist(), *xy.max(axis=0).tolist())

    def color(self, light: Light, paint: str, shade: int) -> str:
        return self.palette[paint] if paint == GLOW else light.on(self.palette.get(paint, paint), shade)

    def shadow(self, light: Light) -> Outline:
        """What the sun casts on the ground, in metres."""
        cast = _shadow(self.model, self.turn, light.sun)
        return Outline(cast.ops, cast.xy + self.at)


def boxes_of(things: Sequence[Thing]) -> Array:
    """The lowest and highest corner of each thing: (n, 2, 3)."""
    return np.asarray(np.add([thing.model.bounds[thing.turn] for thing in things], [[(*t.at, 0)] for t in things]))


def box_corners(boxes: Array) -> Array:
    return boxes[:, _CORNERS, (0, 1, 2)]


def corner_pixels(camera: Camera, boxes: Array) -> Array:
    """The x and y of each box's corners: (2, 8, n). With the long axis last, NumPy is several times as quick."""
    corners = boxes.T[((0,), (1,), (2,)), _CORNERS.T].reshape(3, -1)
    seen = camera.matrix[:, :3] @ corners + camera.matrix[:, 3:]
    return np.asarray(seen[:2] / seen[2]).reshape(2, len(_CORNERS), -1)


def extents_of(pixels: Array) -> Array:
    """How far each box reaches along 12 directions of the image, x first and y seventh: (2, 12, n)."""
    reach = (_DIRECTIONS.T @ pixels.reshape(2, -1)).reshape(len(_BEARINGS), *pixels.shape[1:])
    return np.array([reach.min(axis=1), reach.max(axis=1)], dtype=np.float32)


def extents(camera: Camera, boxes: Array) -> Array:
    return extents_of(corner_pixels(camera, boxes))


def overlap(first: Array, second: Array, gap: float = 0) -> Flags:
    """Which of two lists of extents may come within `gap` of each other. False is certain."""
    near = (first[0, :, :, None] < second[1, :, None] + gap) & (second[0, :, None] - gap < first[1, :, :, None])
    return np.asarray(near.all(axis=0))


def may_hide(first: Array, second: Array, eye: Array) -> Flags:
    """Which of the `first` boxes could lie between the eye and which of the `second`. False is certain."""
    return _may_hide(_partings(first, second), _sides(first, eye))


def back_to_front(things: Sequence[Thing], camera: Camera) -> list[Thing]:
    boxes = boxes_of(things)
    seen = extents(camera, boxes)
    return [things[at] for at in _sorted(may_hide(boxes, boxes, camera.eye) & overlap(seen, seen))]


def _within(view: Box, runs: Sequence[Run], xy: Array) -> list[Outline]:
    """The outline of each run, less its loops that are out of view, such as most windows of a cropped building."""
    loops = [ops.split("Z")[:-1] for _, ops, _, _ in runs]
    sizes = np.array([len(loop) for own in loops for loop in own])
    starts = sizes.cumsum() - sizes
    inside = (np.minimum.reduceat(xy, starts) < view[2:]) & (np.maximum.reduceat(xy, starts) > view[:2])
    shows = inside[:, 0] & inside[:, 1]
    kept, flags = xy[shows.repeat(sizes)], iter(shows.tolist())
    outlines, start = [], 0
    for own in loops:
        visible = [loop for loop in own if next(flags)]
        end = start + sum(map(len, visible))
        outlines.append(Outline("".join(loop + "Z" for loop in visible), kept[start:end]))
        start = end
    return outlines


def _inked(solid: Solid) -> list[Array]:
    return [solid.corners] if solid.paints[0] else [decal.points for decal in solid.decals]


def _sides(boxes: Array, eye: Array) -> Flags:
    return np.array([eye <= boxes[:, 0], eye >= boxes[:, 1]])


def _partings(first: Array, second: Array) -> NDArray[np.uint8]:
    """For each two boxes, six bits: whether the first lies beyond the second along each axis, and short of it."""
    above, below = first[:, None, 0] > second[:, 1] - _TOUCH, first[:, None, 1] < second[:, 0] + _TOUCH
    return np.asarray(np.concatenate([above, below], axis=2) @ _BITS)


def _may_hide(partings: NDArray[np.uint8], sides: Flags) -> Flags:
    behind = partings & (np.concatenate(sides, axis=1) @ _BITS)[:, None]
    return np.asarray((partings > 0) & (behind == 0))


def _sorted(hides: Flags) -> Iterable[int]:
    graph = {at: list(compress(count(), row)) for at, row in enumerate(hides.tolist())}
    return TopologicalSorter(graph).static_order()


@lru_cache(maxsize=8192)
def _runs(model: Model, sun: Vector, facing: bytes, sides: bytes) -> tuple[tuple[Run, ...], NDArray[np.intp]]:
    """The paths of a model as (ink, commands, start, end) in points, and the points. Nearby eyes share them."""
    hides = _may_hide(model.partings, np.frombuffer(sides, dtype=bool).reshape(2, -1, 3))
    layers, first_face, first_point = [], 0, 0
    for solid in model.solids:
        layers.append(_layers(solid, sun, facing[first_face : first_face + len(solid.faces)], first_point))
        first_face += len(solid.faces)
        first_point += len(solid.corners) + sum(len(decal.points) for decal in solid.decals)
    inks: list[Ink] = []
    loops: list[list[int]] = []
    commands: list[str] = []
    topmost, hidden = [0] * len(layers), hides.tolist()
    for index in _sorted(hides):
        reached = {_BODY: max(compress(topmost, hidden[index]), default=0)}
        for face, ink, points, ops in layers[index]:
            # A layer joins the first path of its ink that is above all that it may hide.
            at = reached.get(face, reached[_BODY])
            if ink not in inks[at:]:
                inks, loops, commands = [*inks, ink], [*loops, []], [*commands, ""]
            at = reached[face] = inks.index(ink, at)
            loops[at] += points
            commands[at] += ops
        topmost[index] = max(reached.values())
    ends = np.cumsum([0, *map(len, loops)]).tolist()
    return tuple(zip(inks, commands, ends[:-1], ends[1:], strict=True)), np.fromiter(chain(*loops), np.intp)


@lru_cache(maxsize=8192)
def _layers(solid: Solid, sun: Vector, facing: bytes, first: int) -> tuple[Layer, ...]:
    """What shows of one solid, from the bottom up, as (face, ink, points counted from `first`, commands)."""
    shades = np.clip(np.rint(3 - 3.5 * solid.planes[:, :3] @ sun), 0, 4).astype(int) * solid.shaded
    faces: dict[Ink, list[tuple[int, ...]]] = {}
    for face, paint, shade, shows in zip(solid.faces, solid.paints, shades.tolist(), facing, strict=True):
        if shows and paint:
            faces.setdefault((paint, shade), []).append(face)
    inks = sorted(faces, key=lambda ink: -ink[1])
    # The darkest ink fills the whole silhouette, so that no seam shows between the others.
    whole = [face for ink in inks for face in faces[ink]]
    rings = [(_BODY, ink, ring) for ink in inks for ring in _borders(whole if ink == inks[0] else faces[ink])]
    start = len(solid.corners)
    for decal in solid.decals:
        if facing[decal.face]:
            rings.append((decal.face, (decal.paint, 0), list(range(start, start + len(decal.points)))))
        start += len(decal.points)
    return tuple((on, ink, tuple(first + at for at in ring), f"M{'L' * (len(ring) - 1)}Z") for on, ink, ring in rings)


def _borders(faces: Iterable[tuple[int, ...]]) -> Iterable[list[int]]:
    """The loops around a patch of faces: their edges, less those that two of them share."""
    edges = dict.fromkeys(edge for face in faces for edge in zip(face, face[1:] + face[:1], strict=True))
    onward: dict[int, list[int]] = {}
    for start, end in edges:
        if (end, start) not in edges:
            onward.setdefault(start, []).append(end)
    for start, ends in onward.items():
        while ends:
            loop = [start]
            while (corner := onward[loop[-1]].pop()) != start:
                loop.append(corner)
            yield loop


@lru_cache(maxsize=8192)
def _shadow(model: Model, turn: int, sun: Vector) -> Outline:
    to_ground = model.scale * TURNS[turn].T @ np.array([(1, 0), (0, 1), (-sun[0] / sun[2], -sun[1] / sun[2])])
    parts = [shapely.LineString(points @ to_ground) for solid in model.solids for points in _inked(solid)]
    hulls = shapely.convex_hull(parts)
    return Outline.of_geometry(shapely.union_all(hulls[shapely.area(hulls) > 0]).simplify(0.04))
