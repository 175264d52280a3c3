"""What the boards share: a grid of cells, its place on the page, its coordinates and its wood.

Cells are numbered in reading order, from 0.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from trueink.authoring import Ink, Look, Mark, Misread, Rng, Spot
from trueink.picture import Box, Element, Outline, Point, mix, path

Offset = tuple[int, int]  # across, down
STRAIGHT: tuple[Offset, ...] = ((0, -1), (-1, 0), (1, 0), (0, 1))
DIAGONAL: tuple[Offset, ...] = ((-1, -1), (1, -1), (-1, 1), (1, 1))


@cache
def neighbours(columns: int, rows: int, offsets: tuple[Offset, ...] = STRAIGHT) -> tuple[tuple[int, ...], ...]:
    """For each cell, those at these offsets that are on the board."""
    return tuple(
        tuple((y + dy) * columns + x + dx for dx, dy in offsets if 0 <= x + dx < columns and 0 <= y + dy < rows)
        for y in range(rows)
        for x in range(columns)
    )


def cell_names(cells: Iterable[int]) -> list[str]:
    """The names of the places that `Grid.spots` binds."""
    return [f"cell-{cell}" for cell in cells]


@dataclass(frozen=True)
class Grid:
    """Square cells that fill `area`."""

    area: Box
    columns: int
    rows: int

    @classmethod
    def within(cls, room: Box, columns: int, rows: int, widest: float, rng: Rng) -> "Grid":
        """A small board varies in size and place. A large one takes all the room."""
        pitch = int(min(room.width / columns, room.height / rows, widest * rng.uniform(0.85, 1)))
        x = round(room.x0 + (room.width - pitch * columns) * rng.uniform(0.1, 0.9))
        y = round(room.y0 + (room.height - pitch * rows) * rng.uniform(0.1, 0.9))
        return cls(Box(x, y, x + pitch * columns, y + pitch * rows), columns, rows)

    @property
    def pitch(self) -> float:
        return self.area.width / self.columns

    @property
    def cells(self) -> range:
        return range(self.columns * self.rows)

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.columns)
        return self.area.x0 + (column + 0.5) * self.pitch, self.area.y0 + (row + 0.5) * self.pitch

    def box(self, cell: int) -> Box:
        return Box.around(self.centre(cell), self.pitch, self.pitch)

    def stamped(self, shape: Outline, cells: Iterable[int]) -> Outline:
        """One outline with a copy of the shape on each cell. The shape is about the origin, and a cell is 1 wide."""
        centres = np.array([self.centre(cell) for cell in cells]).reshape(-1, 1, 2)
        return Outline(shape.ops * len(centres), (shape.xy * self.pitch + centres).reshape(-1, 2))

    def cell_at(self, point: Point) -> int:
        column, row = (math.floor((point[axis] - self.area[axis]) / self.pitch) for axis in (0, 1))
        cell = row * self.columns + column
        if cell not in self.cells or math.dist(point, self.centre(cell)) > self.pitch / 5:
            raise Misread(f"what is at {point[0]:.0f}, {point[1]:.0f} is not in the middle of a cell")
        return cell

    def by_cell(self, marks: Sequence[Mark]) -> dict[int, Mark]:
        found = {self.cell_at(mark.centre): mark for mark in marks}
        if len(found) < len(marks):
            raise Misread("two things share a cell")
        return found

    def spots(self, board: Mark) -> dict[str, Spot]:
        """The middle of every cell, as a point of the board."""
        return {name: board.at(self.centre(cell)) for cell, name in enumerate(cell_names(self.cells))}


def coordinates(
    look: Look,
    grid: Grid,
    across: Sequence[str],
    down: Sequence[str],
    ink: str,
    gap: float,
    *,
    all_round: bool,
    tag: str = "",
    largest: float = 17,
) -> list[Element]:
    """The names of the columns below the board, and of the rows on its left; or on all four sides.

    A digit as `tag` keeps the ids of two boards apart.
    """
    frame, labels = grid.area.grown(gap), []
    size = min(largest, max(13, grid.pitch * 0.22))
    for side in range(1 + all_round):
        for column, name in enumerate(across):
            at = grid.centre(column)[0], (frame.y1, frame.y0)[side]
            labels.append(look.text(name, at, size, "coordinate", ink, id=f"column-{tag}{side}-{round(at[0])}"))
        for row, name in enumerate(down):
            at = (frame.x0, frame.x1)[side], grid.centre(row * grid.columns)[1]
            labels.append(look.text(name, at, size, "coordinate", ink, id=f"row-{tag}{side}-{round(at[1])}"))
    return labels


def read_coordinates(ink: Ink | Mark, grid: Grid) -> tuple[list[str], list[str]]:
    """The names of the columns from the left, and of the rows from the top. Both are empty if there are none."""
    found = []
    for axis, family, count in ((0, "column", grid.columns), (1, "row", grid.rows)):
        labels = {
            (math.floor((mark.centre[axis] - grid.area[axis]) / grid.pitch), mark.text) for mark in ink.all(family)
        }
        if labels and [line for line, _ in sorted(labels)] != list(range(count)):
            raise Misread(f"each {family} should have one name")
        found.append([name for _, name in sorted(labels)])
    return found[0], found[1]


def grain(box: Box, color: str, rng: Rng) -> Element:
    """Faint streaks that run down a plank of this colour."""
    streaks = []
    for x in np.arange(box.x0 + 9, box.x1 - 14, 13).tolist():
        left, width = x + rng.randint(-4, 4), rng.choice((1, 1, 2, 4))
        streaks.append(Box(left, box.y0 + 2, left + width, box.y1 - 2).corners)
    return path(Outline.polygon(streaks), mix(color, "#5a3210", 0.07))
