"""Bends routed connectors into gentle waves, so that none can be followed by the height or the place of its track.

All connectors bend alike. So two that keep apart still do, and two that cross at a right angle still cross steeply.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from trueink.errors import Misread
from trueink.kit.rng import Rng
from trueink.picture import Box, Element, Mark, Outline, Point
from trueink.picture.outline import Array

# The longest piece of a curve, and the longest rounded corner.
_PIECE_PX, _CORNER_PX = 22, 9
# Two pieces of different connectors that come this near must cross at this many degrees at least.
_APART_PX, _STEEP = 5, 35
_STEEPEST_SLOPE, _HALF_WAVES_PX = 0.5, (68, 108)


class Wave(NamedTuple):
    """It passes level through each of `shifts`, at its place in `knots`."""

    knots: Sequence[float] = (0,)
    shifts: Sequence[float] = (0,)

    def __call__(self, at: ArrayLike) -> Array:
        numbers = np.arange(len(self.knots))
        share, whole = np.modf(np.interp(np.asarray(at, dtype=float), self.knots, numbers))
        return np.asarray(np.interp(whole + (1 - np.cos(np.pi * share)) / 2, numbers, self.shifts))


def uneven_wave(rng: Rng, start: float, end: float, reach: float) -> Wave:
    """It swings to either side by turns, never farther than `reach`."""
    knots, shifts = [start], [rng.choice((-reach, reach))]
    while knots[-1] < end:
        length = rng.uniform(*_HALF_WAVES_PX)
        swing = _STEEPEST_SLOPE * length * 2 / np.pi
        knots.append(knots[-1] + length)
        shifts.append(max(-reach, min(reach, shifts[-1] - np.sign(shifts[-1]) * swing)))
    return Wave(knots, shifts)


class Sway(NamedTuple):
    """`across` shifts a point to the right by its height, and `down` lowers it by its place across the page."""

    across: Wave = Wave()
    down: Wave = Wave()

    def __call__(self, points: ArrayLike) -> Array:
        xy = np.asarray(points, dtype=float)
        return np.asarray(xy + np.stack([self.across(xy[..., 1]), self.down(xy[..., 0])], axis=-1))

    def moved(self, point: Point) -> Point:
        x, y = self(point).tolist()
        return x, y

    def source_of(self, box: Box) -> Box:
        """A box round all that `across` shifts into this one."""
        shifts = self.across(np.linspace(box.y0, box.y1, 5)).tolist()
        return box._replace(x0=box.x0 - max(shifts), x1=box.x1 - min(shifts))

    def bent(self, connector: Element) -> Element:
        """Its line bends. Its head, which must lie where the line runs level, only moves."""
        line, *heads = connector.children
        outlines = (
            _curved(line.outline, self),
            *(head.outline.placed(self._shift(head.outline.xy[1])) for head in heads),
        )
        parts = zip(connector.children, outlines, strict=True)
        return replace(connector, children=tuple(replace(part, outline=outline.rounded()) for part, outline in parts))

    def _shift(self, point: Array) -> Point:
        across, down = (self(point) - point).tolist()
        return across, down


def _curved(line: Outline, move: Sway) -> Outline:
    """The line in short cubic pieces, each of which keeps to the moved line at its ends and in its directions there."""
    points, pieces, at = line.xy.tolist(), [], 0
    for op in line.ops[1:]:
        if op == "C":
            pieces.append(points[at : at + 4])
        else:
            (x0, y0), (x1, y1) = points[at : at + 2]
            thirds = 3 * int((abs(x1 - x0) + abs(y1 - y0)) / _PIECE_PX + 1)
            along = [[x0 + (x1 - x0) * n / thirds, y0 + (y1 - y0) * n / thirds] for n in range(thirds + 1)]
            pieces += [along[first : last + 1] for first, last in pairwise(range(0, thirds + 1, 3))]
        at += 3 if op == "C" else 1
    cubics = np.array(pieces)
    ends, controls = cubics[:, (0, 3)], cubics[:, (1, 2)]
    moved = move(ends)
    cubics[:, (0, 3)], cubics[:, (1, 2)] = moved, moved + 100 * (move(ends + (controls - ends) / 100) - moved)
    return Outline("M" + "C" * len(cubics), np.concatenate([cubics[0, :1], cubics[:, 1:].reshape(-1, 2)]))


def check_curves_apart(connectors: Sequence[Mark]) -> None:
    """Refuses two bent connectors that run together, or cross at a shallow angle."""
    lines = [mark.paths[0].outline for mark in connectors]
    vertices = [line.xy[::3] for line in lines if "L" not in line.ops]
    if not vertices:
        return
    chords = np.concatenate([np.stack([each[:-1], each[1:]], axis=1) for each in vertices])
    owners = np.repeat(np.arange(len(vertices)), [len(each) - 1 for each in vertices])
    runs = (chords[:, 1] - chords[:, 0]) @ (1, 1j)
    chords, owners, runs = (each[abs(runs) > _CORNER_PX] for each in (chords, owners, runs))
    shapes = np.asarray(shapely.linestrings(chords))
    one, other = shapely.STRtree(shapes).query(shapes, "dwithin", _APART_PX)
    is_shallow = abs(np.sin(np.angle(runs[one] / runs[other]))) < np.sin(np.radians(_STEEP))
    if (is_shallow & (owners[one] != owners[other])).any():
        raise Misread("two connectors run together")
