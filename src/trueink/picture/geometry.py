"""From outlines to Shapely geometry."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from trueink.picture.outline import Array, Box, Outline
from trueink.picture.paint import Paint

_TOLERANCE_PX = 0.02
_ROUNDING_PX = 0.05  # more than rounding and flattening together move an outline
_MOST_STEPS = 48
_FEW_SUBPATHS = 4
_POINTS_OF = np.zeros(128, dtype=np.intp)
_POINTS_OF[[ord("M"), ord("L"), ord("C")]] = 1, 1, 3

Indices = NDArray[np.intp]


def commands(ops: str) -> tuple[NDArray[np.uint8], Indices]:
    """Each command's letter as a byte, and how many points it takes."""
    letters = np.frombuffer(ops.encode(), dtype=np.uint8)
    return letters, _POINTS_OF[letters]


def _flatten(outline: Outline) -> tuple[Array, Indices]:
    """The outline as points joined by straight lines, and for each point the command that it came from."""
    letters, counts = commands(outline.ops)
    # As complex numbers, points gather several times faster than as rows.
    z = np.ascontiguousarray(outline.xy).view(complex).ravel()
    last = counts.cumsum() - 1
    last = np.where(letters == ord("Z"), np.maximum.accumulate(last * (letters == ord("M"))), last)
    curves = np.flatnonzero(letters == ord("C"))
    if not len(curves):
        return z[last].view(float).reshape(-1, 2), np.arange(len(letters))
    p0, p1, p2, p3 = (z[last[curves] - back] for back in (3, 2, 1, 0))
    bend = np.maximum(abs(p0 - 2 * p1 + p2), abs(p1 - 2 * p2 + p3))
    pieces = np.minimum(np.sqrt(bend * (0.75 / _TOLERANCE_PX)).astype(np.intp) + 1, _MOST_STEPS)
    steps = np.ones(len(letters), dtype=np.intp)
    steps[curves] = pieces
    source = np.arange(len(letters)).repeat(steps)
    points = z[last[source]]
    inner = np.arange(len(curves)).repeat(pieces - 1)
    rank = np.arange(len(inner)) - ((pieces - 1).cumsum() - (pieces - 1))[inner]
    t = (rank + 1) / pieces[inner]
    s = 1 - t
    between = s * s * (s * p0[inner] + 3 * t * p1[inner]) + t * t * (3 * s * p2[inner] + t * p3[inner])
    points[(steps.cumsum() - steps)[curves][inner] + rank] = between
    return points.view(float).reshape(-1, 2), source


def _owners(outlines: Sequence[Outline]) -> Indices:
    return np.arange(len(outlines)).repeat([len(outline.ops) for outline in outlines])


def bounds(outlines: Sequence[Outline], paints: Sequence[Paint]) -> Array:
    """The bounds of `ink` for many paths at once. A round stroke reaches half its width each way."""
    joined = Outline.join(outlines)
    letters, counts = commands(joined.ops)
    values = joined.xy.ravel()
    # Controls that lie beyond a curve's ends, on either axis, give way to its extremes: its derivative's roots.
    last_x = 2 * counts.cumsum()[letters == ord("C")] - 2
    last = np.concatenate([last_x, last_x + 1])
    p0, p1, p2, p3 = (values[last - back] for back in (6, 4, 2, 0))
    bulging = np.flatnonzero(((p1 - p0) * (p1 - p3) > 0) | ((p2 - p0) * (p2 - p3) > 0))
    last, p0, p1, p2, p3 = (each[bulging] for each in (last, p0, p1, p2, p3))
    a, b, c = p3 - p0 + 3 * (p1 - p2), p0 - 2 * p1 + p2, p1 - p0
    q = -b - np.copysign(np.sqrt(np.maximum(b * b - a * c, 0)), b)
    for back, over, under in ((4, q, a), (2, c, q)):
        t = np.divide(over, under, out=np.zeros_like(q), where=under != 0).clip(0, 1)
        values[last - back] = p0 + t * (3 * c + t * (3 * b + t * a))
    boxes: Array = shapely.bounds(shapely.linestrings(values.reshape(-1, 2), indices=_owners(outlines).repeat(counts)))
    return boxes + np.outer([paint.width / 2 for paint in paints], (-1, -1, 1, 1))


def _subpaths(outlines: Sequence[Outline]) -> tuple[Array, Indices, Indices]:
    """All outlines flattened: the points, the subpath of each point, and the outline of each subpath."""
    joined = Outline.join(outlines)
    points, source = _flatten(joined)
    starts = commands(joined.ops)[0] == ord("M")
    return points, (starts.cumsum() - 1)[source], _owners(outlines)[starts]


def centrelines(outlines: Sequence[Outline]) -> NDArray[Any]:
    """What each outline's stroke follows: a MultiLineString with a line for each M."""
    if not outlines:
        return np.empty(0, dtype=object)
    points, subpath, owner = _subpaths(outlines)
    return np.asarray(shapely.multilinestrings(np.asarray(shapely.linestrings(points, indices=subpath)), indices=owner))


def regions(outlines: Sequence[Outline]) -> NDArray[Any]:
    """What each outline fills by the nonzero rule. Rings that keep apart, the usual case, are made in one call."""
    found = np.full(len(outlines), None, dtype=object)
    if not outlines:
        return found
    points, subpath, owner = _subpaths(outlines)
    if np.bincount(subpath).min() >= 3:
        rings = np.asarray(shapely.polygons(shapely.linearrings(points, indices=subpath)))
        found[:] = shapely.multipolygons(rings, indices=owner)
    for at in np.flatnonzero(~shapely.is_valid(found)).tolist():
        found[at] = _nonzero_region(outlines[at])
    return found


def plainly_encloses(outline: Outline, box: Box, margin: float = 0) -> bool:
    """Whether the box is inside by this margin. It is quick, but says no to all that it cannot tell at a glance."""
    return outline._core is not None and outline._core.contains(box.grown(margin + _ROUNDING_PX))


def _subpath_corners(outline: Outline) -> tuple[Array, Array]:
    """The top left and the bottom right of a box round each subpath."""
    letters, counts = commands(outline.ops)
    firsts = (counts.cumsum() - 1)[letters == ord("M")]
    return np.minimum.reduceat(outline.xy, firsts), np.maximum.reduceat(outline.xy, firsts)


def may_touch(outline: Outline, paint: Paint, box: Box) -> bool:
    """Whether the box meets that of any subpath. If not, it meets none of the path's ink, which need not be built."""
    (low, high), window = _subpath_corners(outline), box.grown(paint.width / 2 + _ROUNDING_PX)
    return bool(((low <= window[2:]) & (high >= window[:2])).all(axis=1).any())


def near(outline: Outline, windows: Array) -> Outline:
    """Within the windows, given as rows, this fills as `outline` does. It lacks the subpaths that miss them all."""
    if outline.ops.count("M") <= _FEW_SUBPATHS:
        return outline
    (letters, counts), (low, high) = commands(outline.ops), _subpath_corners(outline)
    x0, y0, x1, y1 = np.ascontiguousarray(windows.T)
    overlaps = (low[:, :1] <= x1) & (low[:, 1:] <= y1) & (x0 <= high[:, :1]) & (y0 <= high[:, 1:])
    meets = np.asarray(overlaps.any(axis=1))
    meets[0] = True  # An outline cannot be empty.
    kept = meets[(letters == ord("M")).cumsum() - 1]
    return Outline(letters[kept].tobytes().decode(), outline.xy[kept.repeat(counts)])


def _nonzero_region(outline: Outline) -> BaseGeometry:
    rings = [np.concatenate([xy, xy[:1]]) for xy in map(shapely.get_coordinates, centrelines([outline])[0].geoms)]
    noded = shapely.union_all([shapely.LineString(ring) for ring in rings])
    faces = shapely.get_parts(shapely.polygonize([noded]))
    (x0, y0), (x1, y1) = (np.concatenate([ring[cut] for ring in rings]).T for cut in (np.s_[:-1], np.s_[1:]))
    wound = []
    for x, y in shapely.get_coordinates(shapely.point_on_surface(faces)):
        side = (x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)
        wound.append(((y0 <= y) & (y < y1) & (side > 0)).sum() != ((y1 <= y) & (y < y0) & (side < 0)).sum())
    return shapely.union_all(faces[wound]) if any(wound) else shapely.Polygon()


def ink(outline: Outline, paint: Paint) -> BaseGeometry:
    """All that a path covers, stroke included."""
    covered = [regions([outline])[0]] if paint.fill else []
    if paint.stroke:
        covered.append(shapely.buffer(centrelines([outline])[0], paint.width / 2))
    return shapely.union_all(covered)
