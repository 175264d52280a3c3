"""Reads drawn cubes as a viewer does: from one face to the next, across the corners that they share."""

from collections import defaultdict
from collections.abc import Mapping, Set
from itertools import groupby, pairwise, product

from trueink.errors import Misread
from trueink.kit.cube_drawing import PLAIN
from trueink.kit.cubes import AXES, FRONT, RIGHT, UP, Cell, Face, at_origin, open_faces, plus, reverse
from trueink.picture import Mark, Point
from trueink.picture.outline import bearing
from trueink.picture.paint import channels

# A colour whose channels lie closer than this is a plain cube's.
_LEAST_CHROMA = 92


def _step(start: Point, end: Point) -> Cell:
    """The step in space that an edge shows, for a view from above that is rolled by 20° at most."""
    half_turns, heading = divmod(bearing(start, end) + 8, 180)
    step = RIGHT if heading < 61 else reverse(UP) if heading < 122 else FRONT
    return reverse(step) if half_turns == 1 else step


def read_faces(figure: Mark) -> dict[Face, Mark]:
    """The faces in a figure, slid to the origin. They must hang together, and the nearer must lie over the farther."""
    rings = {mark: mark.outline.vertices for mark in figure.all("face")}
    if not rings or any(len(ring) != 4 for ring in rings.values()):
        raise Misread(f"{figure} is not made of four-sided faces")
    where = _corners_in_space(list(rings.values()))
    cells, axes = [], []
    for mark, ring in rings.items():
        low, high = min(corners := [where[point] for point in ring]), max(corners)
        spans = plus(high, low, -1)
        if sorted(spans) != [0, 1, 1]:
            raise Misread(f"{mark} is no face of a cube")
        axes.append(spans.index(0))
        cells.append(plus(low, AXES[axes[-1]], -1))
    faces = dict(zip(zip(at_origin(cells), axes, strict=True), rings, strict=True))
    by_depth = sorted(faces, key=_depth)
    layers = [[faces[face] for face in layer] for _, layer in groupby(by_depth, key=_depth)]
    for farther, nearer in pairwise(layers):
        if not all(near.lies_over(far) for near, far in product(nearer, farther) if near.box.overlaps(far.box)):
            raise Misread(f"in {figure}, a face lies over a nearer one")
    return faces


def _depth(face: Face) -> int:
    return sum(face[0])


def _corners_in_space(rings: list[list[Point]]) -> dict[Point, Cell]:
    joined: defaultdict[Point, set[Point]] = defaultdict(set)
    for ring in rings:
        for start, end in pairwise([*ring, ring[0]]):
            joined[start].add(end)
            joined[end].add(start)
    queue = [rings[0][0]]
    where = {queue[0]: (0, 0, 0)}
    for start in queue:
        for end in joined[start]:
            corner = plus(where[start], _step(start, end))
            if end not in where:
                queue.append(end)
            if where.setdefault(end, corner) != corner:
                raise Misread(f"the edges that meet at {end} fit no solid")
    if len(where) < len(joined):
        raise Misread("some faces are not joined to the rest")
    return where


def check_solid(faces: Mapping[Face, Mark], cells: Set[Cell]) -> None:
    if odd := faces.keys() ^ set(open_faces(cells)):
        raise Misread(f"the cube at {min(odd)[0]} has a face too many or too few")


def tint_of(mark: Mark) -> str:
    red, green, blue = channels(str(mark.paint.fill))
    if max(red, green, blue) - min(red, green, blue) < _LEAST_CHROMA:
        return PLAIN
    return "red" if red > blue else "blue"


def tinted_cubes(faces: Mapping[Face, Mark]) -> dict[Cell, str]:
    """The tint of each cube that is not plain."""
    tints: dict[Cell, str] = {}
    for (cell, _), mark in faces.items():
        if tints.setdefault(cell, tint := tint_of(mark)) != tint:
            raise Misread(f"the cube at {cell} has two colours")
    return {cell: tint for cell, tint in tints.items() if tint != PLAIN}


def middle_of(face: Mark) -> Point:
    (x0, y0), _, (x1, y1), _ = face.outline.vertices
    return (x0 + x1) / 2, (y0 + y1) / 2
