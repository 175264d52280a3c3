"""The three grids that a maze is cut from. Cells and their sides are known by number.

A grid is centred on the origin, and its corridors are 1 wide. Cells are numbered in reading order or, in a ring maze,
from the outermost ring inwards and clockwise from the top.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from trueink.authoring import Array, Box, Outline, Point, bearing, cached_property, polar

# By level: the cells along a side, the rings of hexagons around the middle one, or the rings around the middle cell.
SIZES = {"square": (6, 8, 12, 16, 20), "hexagonal": (3, 4, 6, 8, 10), "ring": (3, 4, 6, 8, 11)}
_ROTATIONS = {"square": 4, "hexagonal": 6, "ring": 8}
_ORIGIN = (0.0, 0.0)


class Cell(NamedTuple):
    """`band` is its row or ring. Its corners run clockwise."""

    band: int
    centre: Point
    corners: Sequence[Point]


def _squares(size: int) -> Iterator[Cell]:
    for row in range(size):
        for column in range(size):
            centre = column - (size - 1) / 2, row - (size - 1) / 2
            yield Cell(row, centre, Box.around(centre, 1, 1).corners)


def _hexagons(size: int) -> Iterator[Cell]:
    for row in range(-size, size + 1):
        count = 2 * size + 1 - abs(row)
        for column in range(count):
            centre = column - (count - 1) / 2, row * math.sqrt(3) / 2
            yield Cell(row + size, centre, [polar(centre, 1 / math.sqrt(3), 30 + 60 * turn) for turn in range(6)])


def _rings(size: int) -> Iterator[Cell]:
    def cells_in(ring: int) -> int:
        """Twice as many wherever the radius has doubled, so that cells stay nearly square."""
        return 4 << min(ring, size).bit_length()

    def corner(radius: int, cells_round: float, ring: int) -> Point:
        return polar(_ORIGIN, radius, 360 * cells_round / cells_in(ring) - 90)

    for ring in range(size, 0, -1):
        split = cells_in(ring + 1) // cells_in(ring)
        for place in range(cells_in(ring)):
            outer = [corner(ring + 1, place + part / split, ring) for part in range(split + 1)]
            inner = [corner(ring, place + 1, ring), corner(ring, place, ring)]
            yield Cell(ring, polar(_ORIGIN, ring + 0.5, 360 * (place + 0.5) / cells_in(ring) - 90), outer + inner)
    yield Cell(0, _ORIGIN, [corner(1, place, 1) for place in range(cells_in(1))])


class Grid:
    """`sides[n]` has the two cells that side n parts, or only one if it is on the rim. `ends[n]` has its ends.

    `neighbours[cell]` maps each cell beside it to the side between them.
    """

    def __init__(self, shape: str, size: int) -> None:
        self.shape, self.size = shape, size
        cells = list({"square": _squares, "hexagonal": _hexagons, "ring": _rings}[shape](size))
        self.cells = range(len(cells))
        self.centres = [cell.centre for cell in cells]
        self.bands = [cell.band for cell in cells]

        beside: dict[frozenset[Point], list[int]] = {}
        ends = []
        for number, cell in enumerate(cells):
            for pair in zip(cell.corners, [*cell.corners[1:], cell.corners[0]], strict=True):
                key = frozenset((round(x, 4), round(y, 4)) for x, y in pair)
                if key not in beside:
                    ends.append(pair)
                beside.setdefault(key, []).append(number)
        self.sides = [tuple(parted) for parted in beside.values()]
        self.ends: Array = np.array(ends)
        self.rim = [side for side, parted in enumerate(self.sides) if len(parted) == 1]
        self.rim_cells = frozenset(self.sides[side][0] for side in self.rim)
        self.inner = [side for side, parted in enumerate(self.sides) if len(parted) == 2]
        self.neighbours: list[dict[int, int]] = [{} for _ in cells]
        for side in self.inner:
            one, other = self.sides[side]
            self.neighbours[one][other] = self.neighbours[other][one] = side

    def heading(self, cell: int, next_cell: int) -> Hashable:
        """Equal for two steps that go the same way. In a ring maze, that is inwards, outwards or round."""
        if self.shape == "ring":
            return self.bands[next_cell] - self.bands[cell]
        return round(bearing(self.centres[cell], self.centres[next_cell])) % 360

    def apart(self, cell: int, other: int) -> float:
        """The distance between two cells in a straight line."""
        return math.dist(self.centres[cell], self.centres[other])

    def across(self, side: int, cell: int) -> int:
        """The cell on the other side of an inner side."""
        return sum(self.sides[side]) - cell

    def facing(self, side: int, cell: int) -> float:
        """The bearing at which one crosses a side to leave a cell."""
        start, end = self.ends[side].tolist()
        return bearing(start, end) + (-90 if cell == self.sides[side][0] else 90)

    @cached_property
    def width(self) -> float:
        return 2 * float(self.ends[..., 0].max())

    @cached_property
    def _curved(self) -> list[bool]:
        radii = np.linalg.norm(self.ends, axis=2)
        return [self.shape == "ring" and math.isclose(first, second) for first, second in radii.tolist()]

    @cached_property
    def _controls(self) -> Array:
        """Every side as the four points of a cubic curve."""
        controls = np.linspace(self.ends[:, 0], self.ends[:, 1], 4, axis=1)
        for side in np.flatnonzero(self._curved).tolist():
            start, end = self.ends[side].tolist()
            first = bearing(_ORIGIN, start)
            sweep = round((bearing(_ORIGIN, end) - first + 180) % 360 - 180, 6)
            controls[side] = Outline.arc(_ORIGIN, math.hypot(*start), first, first + sweep).xy
        return controls

    def along(self, share: float) -> Array:
        """For every side, the point this share of the way along it."""
        rest = 1 - share
        weights = np.array([rest**3, 3 * rest**2 * share, 3 * rest * share**2, share**3])
        return np.asarray(weights @ self._controls)

    @cached_property
    def middles(self) -> Array:
        return self.along(0.5)

    @cached_property
    def breadths(self) -> list[float]:
        """For each cell, twice the distance from its centre to the nearest middle of a side."""
        return [
            2 * min(math.dist(centre, self.middles[side]) for side in beside.values())
            for centre, beside in zip(self.centres, self.neighbours, strict=True)
        ]

    def lines(self, sides: Sequence[int]) -> Outline:
        """A line or an arc for each of these sides."""
        curved = [self._curved[side] for side in sides]
        kept = np.ones((len(sides), 4), dtype=bool)
        kept[:, 1] = kept[:, 2] = curved
        return Outline("".join(["MC" if bent else "ML" for bent in curved]), self._controls[list(sides)][kept])

    @cached_property
    def floor(self) -> Outline:
        if self.shape == "ring":
            return Outline.ellipse(_ORIGIN, self.width / 2)
        if self.shape == "square":
            return Outline.rect(Box.around(_ORIGIN, self.width, self.width))
        return Outline.polygon(sorted(self.ends[self.rim, 0].tolist(), key=lambda corner: bearing(_ORIGIN, corner)))

    @cached_property
    def symmetries(self) -> list[tuple[list[int], list[int]]]:
        """For each rotation and reflection of the grid, where it takes each cell and each side."""
        centres, found = np.array(self.centres), []
        for flip in (1, -1):
            for turn in range(_ROTATIONS[self.shape]):
                cos, sin = polar(_ORIGIN, 1, 360 * turn / _ROTATIONS[self.shape])
                moved = np.array([(flip * cos, flip * sin), (-sin, cos)])
                found.append((nearest(centres @ moved, centres), nearest(self.middles @ moved, self.middles)))
        return found


def nearest(points: Array, among: Array) -> list[int]:
    """For each point, the index of the nearest of `among`."""
    found: list[int] = ((among**2).sum(axis=1) - 2 * np.inner(points, among)).argmin(axis=1).tolist()
    return found


@cache
def grid_of(shape: str, size: int) -> Grid:
    return Grid(shape, size)
