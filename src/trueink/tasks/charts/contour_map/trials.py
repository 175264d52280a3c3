"""Thousands of straight paths that a map might bear, as arrays, and the placing of a few of them."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from trueink.authoring import Reject, Rng
from trueink.kit.placement import uniforms
from trueink.picture import Point
from trueink.picture.outline import Array
from trueink.tasks.charts.contour_map import legs
from trueink.tasks.charts.contour_map.terrain import Crossing, Terrain, depths

Leg = tuple[Point, Point]
Points = NDArray[np.complex128]
Whole = NDArray[np.intp]
Mask = NDArray[np.bool_]
# Parallel cuts lie further apart than a label's gap is long, so that no segment of a line meets two.
_HEADINGS, _CUT_PITCH = 8, 62
# A path starts and ends in a gap between lines of at least this many pixels.
_LEAST_GAP = 14


class Trials(NamedTuple):
    """A row for each path: its start and its direction, and a column for each of the next crossings on its way.

    Those that lie beyond the map are infinitely far along.
    """

    start: Points
    direction: Points
    along: Array
    line: Whole
    rise: Whole

    def where(self, kept: Mask) -> "Trials":
        return Trials(self.start[kept], self.direction[kept], self.along[kept], self.line[kept], self.rise[kept])

    def rises_without_ticks(self, terrain: Terrain) -> Whole:
        flips = np.array([-1 if line in terrain.hollows else 1 for line in range(len(terrain.contours))])
        return np.asarray(self.rise * flips[self.line])


def trials_on(rng: Rng, terrain: Terrain, columns: int) -> Trials:
    """Paths that start midway between two lines. They lie on parallel cuts across the map, in several directions."""
    x, y, owner, joined = terrain.vertices
    found = []
    for turn in range(_HEADINGS):
        direction, shift = cmath.rect(1, math.tau * (turn + rng.random()) / _HEADINGS), rng.random()
        side = y * (direction.real / _CUT_PITCH) - x * (direction.imag / _CUT_PITCH) + shift
        band = np.floor(side)
        before = np.flatnonzero((band[:-1] != band[1:]) & joined)
        after = before + 1
        cut, one, other = np.maximum(band[before], band[after]), *(x[n] + 1j * y[n] for n in (before, after))
        at = one + (other - one) * (cut - side[before]) / (side[after] - side[before])
        # Measured so, the crossings of all cuts fall in one row, with those of different cuts far apart.
        along = (at / direction).real + 1e4 * (cut + 100 * turn)
        rise = np.where(side[before] > side[after], 1, -1)
        found.append((at, np.full(len(at), direction), along, owner[before], rise))
    order = np.concatenate([each[2] for each in found]).argsort(kind="stable")
    at, directions, along, line, rise = (np.concatenate(each)[order] for each in zip(*found, strict=True))
    gaps = np.diff(along)[:-columns]
    rows = np.flatnonzero((gaps > _LEAST_GAP) & (gaps < 2000))
    ahead, lines, rises = (sliding_window_view(each, columns)[rows + 1] for each in (along, line, rise))
    ahead -= (along[rows] + gaps[rows] / 2)[:, None]
    return Trials((at[rows] + at[rows + 1]) / 2, directions[rows], np.where(ahead < 2000, ahead, np.inf), lines, rises)


def _distances(points: Points | complex, starts: Points | complex, ends: Points | complex) -> Array:
    """From points to legs."""
    along = np.asarray((points - starts) / (ends - starts))
    return np.asarray(abs((along - along.real.clip(0, 1)) * (ends - starts)))


class Placing:
    """Trials of these `lengths`, from which paths that leave no doubt are `placed` one at a time.

    `free` rules out, all at once, most of those that would fail the exact checks.
    """

    def __init__(self, rng: Rng, terrain: Terrain, trials: Trials, lengths: Array) -> None:
        self.terrain, self.trials, self.lengths, self.placed = terrain, trials, lengths, list[Leg]()
        self.order = uniforms(rng, len(lengths)).argsort(kind="stable")
        self.stops = trials.start[:, None] + (trials.direction * lengths)[:, None] * np.linspace(0, 1, 6)
        starts, ends = self.stops[:, 0].copy(), self.stops[:, -1].copy()
        self.free: Mask = abs(trials.along - lengths[:, None]).min(axis=1) >= _LEAST_GAP / 2
        for points, room in ((starts, 24), (ends, 16)):
            self.free &= depths(points.view(float).reshape(-1, 2), terrain.frame) > room
        for label in terrain.labels.values():
            self.free &= _distances(complex(*label), starts, ends) > legs.LABEL_ROOM

    def place(self, wishes: Iterable[Mask]) -> int:
        """Places a trial that meets the first of these wishes that can be met, and gives its row."""
        for wish in wishes:
            for row in self.order[(wish & self.free)[self.order]].tolist():
                self.free[row] = False
                if leg := self._leg(row):
                    self.placed.append(leg)
                    self._free_before = self.free.copy()
                    apart = _distances(self.stops[self.free], *(complex(*end) for end in leg)) > legs.PATH_ROOM
                    self.free[self.free] = apart.all(axis=1)
                    return int(row)
        raise Reject("too few paths are plain")

    def take_back(self) -> None:
        """Undoes the last placing, but does not try that trial again."""
        self.placed.pop()
        self.free = self._free_before

    def _leg(self, row: int) -> Leg | None:
        start, end = ((round(z.real, 1), round(z.imag, 1)) for z in self.stops[row, [0, -1]].tolist())
        ahead = map(Crossing, *(each[row].tolist() for each in self.trials[2:]))
        crossings = [crossing for crossing in ahead if crossing.along < self.lengths[row]]
        fair = (
            legs.can_start(self.terrain, start, [other[0] for other in self.placed])
            and legs.is_plain(self.terrain, start, end, crossings)
            and legs.has_room(self.terrain, (start, end), self.placed)
        )
        return (start, end) if fair else None
