"""Where the ticks stand that show each line's downhill side."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from trueink.authoring import require
from trueink.picture import Point
from trueink.picture.outline import Array
from trueink.tasks.charts.contour_map.terrain import Terrain, depths

# Between the ticks of a hollow, and between those of a line that runs off the map.
_HOLLOW_PITCH, _OPEN_PITCH = 34, 200
_FRAME_ROOM = 3

Indices = NDArray[np.intp]


class Room(NamedTuple):
    """In pixels: a tick's length, and its tip's distance from lines, paths and the middles of letters and labels."""

    length: float
    line: float
    path: float
    badge: float
    label: float


# A line that is left with under two ticks, as a small hollow that a path crosses may be, makes do with less room.
_AMPLE, _TIGHT = Room(6.5, 4, 11, 19.5, 34), Room(5, 3, 5, 15, 30)
# Each stretch takes the free vertex that is nearest to its middle. Most need not look far.
_NEAR, _FAR = [-1, 1, -2, 2], sorted(range(-20, 21), key=abs)


def ticks_of(terrain: Terrain, marked: shapely.MultiLineString, badges: Sequence[Point]) -> list[Array]:
    """For each line, the foot and the tip of each of its ticks. A hill's ring has none."""
    x, y, owner, _ = terrain.vertices
    lines, z = shapely.multilinestrings(np.asarray(shapely.linestrings(x, y, indices=owner))), x + 1j * y
    shapely.prepare(lines)
    shapely.prepare(marked)
    words = np.array([complex(*word) for word in (*badges, *terrain.labels.values())])
    tips = np.zeros((len(x), 2))

    def fitting(feet: Indices, room: Room) -> Indices:
        """Those of these vertices that have room for a tick, whose tips it notes."""
        # Rounding makes a very short step point anywhere.
        feet = feet[np.minimum(abs(z[feet] - z[feet - 1]), abs(z[feet + 1] - z[feet])) >= 1]
        ahead = z[feet + 1] - z[feet - 1]
        ends = (z[feet] - 1j * room.length * ahead / abs(ahead))[:, None]
        tips[feet] = ends.view(float)
        free = (abs(ends - words) >= [room.badge] * len(badges) + [room.label] * len(terrain.labels)).all(axis=1)
        feet = feet[free & (depths(tips[feet], terrain.frame) >= _FRAME_ROOM)]
        points = shapely.points(tips[feet])
        crowded = shapely.dwithin(lines, points, room.line) | shapely.dwithin(marked, points, room.path)
        return np.asarray(feet[~crowded])

    firsts, lasts = _stretches(terrain)
    middles, feet, line = (firsts + lasts) // 2, np.full(len(firsts), -1), owner[firsts]
    for shifts, room in (([0], _AMPLE), (_NEAR, _AMPLE), (_FAR, _AMPLE), (_FAR, _TIGHT)):
        lacking = (feet < 0) & ((room == _AMPLE) | (np.bincount(line, feet >= 0)[line] < 2))
        tried = np.asarray(middles[:, None] + shifts, dtype=np.intp)
        fits = lacking[:, None] & (firsts[:, None] < tried) & (tried < lasts[:, None])
        if not fits.any():
            continue
        fits[fits] = np.isin(tried[fits], fitting(tried[fits], room), kind="table")
        found = fits.any(axis=1)
        feet[found] = tried[found, fits[found].argmax(axis=1)]
    feet = feet[feet >= 0]
    require(set(owner[feet].tolist()) == set(line.tolist()), "a line has no room for a tick")
    ends = np.stack([np.column_stack([x[feet], y[feet]]), tips[feet]], axis=1)
    return np.split(ends, owner[feet].searchsorted(range(1, len(terrain.contours))))


def _stretches(terrain: Terrain) -> tuple[Indices, Indices]:
    """The first and the last vertex of each stretch of line that should have one tick."""
    x, y, owner, joined = terrain.vertices
    reached = np.concatenate([[0], np.where(joined, np.hypot(np.diff(x), np.diff(y)), 1).cumsum()])
    starts = owner.searchsorted(range(len(terrain.contours) + 1))
    bounds = []
    for contour, start, end in zip(
        terrain.contours, reached[starts[:-1]].tolist(), reached[starts[1:] - 1].tolist(), strict=True
    ):
        if not contour.is_hill:
            length = end - start
            count = max(4, round(length / _HOLLOW_PITCH)) if contour.closed else math.ceil(length / _OPEN_PITCH)
            bounds += [(start + length * n / count, start + length * (n + 1) / count) for n in range(count)]
    firsts, lasts = reached.searchsorted(np.array(bounds).T - 1e-6)
    return firsts, lasts
