"""A map as plain data: terrain, with lettered points and paths on it. And its least changes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple

import numpy as np

from trueink.authoring import Rng
from trueink.caching import cached_property
from trueink.picture import Box, Point
from trueink.picture.outline import bearing, polar
from trueink.tasks.charts.contour_map.terrain import Crossing, Terrain

LETTERS = "ABCDEFGH"
# Around the frame, in every look. A profile adds its own height below.
MARGINS, PROFILE_HEIGHT = Box(56, 66, 32, 66), 224
_STEPS_PX = (0, 60, 120, 240)


class Marker(NamedTuple):
    """A lettered dot at the first point, and a path through any others."""

    letter: str
    points: tuple[Point, ...]

    @property
    def dot(self) -> str:
        return f"dot-{self.letter}"


@dataclass(frozen=True)
class ContourMap:
    """`profile` has the heights of the lines that one path crosses, above that of the first."""

    terrain: Terrain
    markers: tuple[Marker, ...]
    profile: tuple[int, ...] = ()

    def __hash__(self) -> int:
        return hash(self.markers)  # The terrain has thousands of points.

    @cached_property
    def walks(self) -> dict[str, list[Crossing]]:
        """By letter, the crossings of each path."""
        legs = {letter: pairwise(points) for letter, points in self.markers}
        return {letter: [each for leg in legs[letter] for each in self.terrain.crossings(*leg)] for letter in legs}


def frame_on(canvas: Box) -> Box:
    return Box(MARGINS.x0, MARGINS.y0, canvas.x1 - MARGINS.x1, canvas.y1 - MARGINS.y1)


def lettered(rng: Rng, paths: Sequence[tuple[Point, ...]], first: str = "") -> tuple[Marker, ...]:
    """The letters fall at random, but for one that is given for the `first`."""
    letters = [*first, *rng.shuffled(letter for letter in LETTERS[: len(paths)] if letter != first)]
    return tuple(sorted(map(Marker, letters, paths)))


def step(start: Point, length: float, heading: float) -> Point:
    x, y = polar(start, length, heading)
    return round(x, 1), round(y, 1)


def identity(chart: ContourMap, **operands: Any) -> Any:
    """A few points tell maps apart, and cost far less to hash than all of them."""
    return [contour.xy[:2] for contour in chart.terrain.contours[:8]], chart.markers, chart.profile, operands


def spots(chart: ContourMap) -> dict[str, list[float]]:
    """By letter, where a marker lies and which way it runs, with nothing of the ground under it."""
    (x, y), rows = chart.terrain.frame.centre, {}
    for letter, points in chart.markers:
        (x0, y0), (x1, y1) = points[0], points[-1]
        rows[letter] = [x0, y0, math.hypot((x0 + x1) / 2 - x, (y0 + y1) / 2 - y), abs(x1 - x0), abs(y1 - y0)]
    return rows


def _with(chart: ContourMap, changed: Iterable[Marker]) -> ContourMap:
    by_letter = {marker.letter: marker for marker in (*chart.markers, *changed)}
    return replace(chart, markers=tuple(by_letter.values()))


def moved_dots(chart: ContourMap, rng: Rng) -> Iterator[ContourMap]:
    """One dot steps to another line nearby or, failing that, to one farther off."""
    x, y, owner, _ = chart.terrain.vertices
    markers = rng.shuffled(chart.markers)
    for (least, most), (letter, (dot,)) in product(pairwise(_STEPS_PX), markers):
        distances = np.hypot(x - dot[0], y - dot[1])
        distances[(distances < least) | (distances >= most)] = np.inf
        for line in sorted(set(owner[np.isfinite(distances)].tolist()) - {chart.terrain.nearest(dot)[0]}):
            index = np.where(owner == line, distances, np.inf).argmin()
            moved = float(x[index]), float(y[index])
            if is_free(chart.terrain, moved, [other.points[0] for other in chart.markers if other.letter != letter]):
                yield _with(chart, [Marker(letter, (moved,))])


def is_free(terrain: Terrain, point: Point, others: Iterable[Point] = ()) -> bool:
    """Whether a dot and its letter have room here."""
    inside = terrain.frame.grown(-24).contains(Box(*point, *point))
    return inside and all(math.dist(point, other) > 56 for other in (*others, *terrain.labels.values()))


def moved_ends(chart: ContourMap, rng: Rng) -> Iterator[ContourMap]:
    """The only path stops a little sooner or later or, failing that, at one of its corners."""
    ((letter, (*before, corner, end)),) = chart.markers
    for distance in range(8, 160, 4):
        for length in rng.shuffled(math.dist(corner, end) + sign * distance for sign in (1, -1)):
            if length > 20:
                yield _with(chart, [Marker(letter, (*before, corner, step(corner, length, bearing(corner, end))))])
    for kept in range(len(before), 0, -1):
        yield _with(chart, [Marker(letter, (*before, corner)[: kept + 1])])


def turned_tops(chart: ContourMap, rng: Rng) -> Iterator[ContourMap]:
    for line in rng.shuffled(chart.terrain.innermost):
        yield replace(chart, terrain=chart.terrain.turned([line]))


def swapped_letters(chart: ContourMap, rng: Rng) -> Iterator[ContourMap]:
    for one, other in rng.shuffled(combinations(chart.markers, 2)):
        yield _with(chart, [Marker(one.letter, other.points), Marker(other.letter, one.points)])
