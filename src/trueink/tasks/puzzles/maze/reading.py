"""Reads a maze from its ink. A wall is a line that runs the length of a side between two cells."""

import math
from collections.abc import Sequence

import numpy as np

from trueink.authoring import Array, Ink, Mark, Misread, Outline, Point, Reading, Spot, angle_between, sole
from trueink.authoring.graphs import read_arrowhead
from trueink.tasks.puzzles.maze.content import MarkedWall, Maze
from trueink.tasks.puzzles.maze.grids import SIZES, Grid, grid_of, nearest

_SLACK_PX = 0.5


class _Floor:
    """A grid, laid over the floor that was drawn."""

    def __init__(self, mark: Mark, grid: Grid) -> None:
        self.mark, self.grid, self.unit = mark, grid, mark.box.width / grid.width
        self.centres, self.middles, self.ends = (
            np.multiply(points, self.unit) + mark.centre for points in (grid.centres, grid.middles, grid.ends)
        )

    def sides_under(self, lines: Array) -> list[int] | None:
        """The side that each line runs along, from end to end; or None if some line follows no side."""
        sides = nearest(lines.mean(axis=1), self.ends.mean(axis=1))
        forwards, backwards = (np.abs(self.ends[sides] - way).max(axis=(1, 2)) for way in (lines, lines[:, ::-1]))
        return sides if (np.minimum(forwards, backwards) < _SLACK_PX).all() else None

    def cell_under(self, mark: Mark) -> int:
        [cell] = nearest(np.array([mark.centre]), self.centres)
        if math.dist(mark.centre, self.centres[cell]) > self.unit / 4:
            raise Misread(f"{mark} is not in the middle of a cell")
        return cell

    def side_near(self, point: Point, among: Sequence[int]) -> int:
        return among[nearest(np.array([point]), self.middles[among])[0]]

    def spot(self, point: Array) -> Spot:
        x, y = point.tolist()
        return self.mark.at((x, y))


def read(ink: Ink) -> Reading:
    floor, walls = _floor_and_walls(ink.one("floor"), [*ink.all("wall"), *ink.all("marked")])
    grid = floor.grid
    ends = {token.text: floor.cell_under(token) for token in ink.all("terminus")}
    gaps = sorted(set(grid.rim).difference(walls))
    if len(gaps) != len(ink.all("exit")):
        raise Misread("the gaps in the outer wall are not those of the lettered exits")
    exits = {label.text: floor.side_near(label.centre, gaps) for label in ink.all("exit")}
    doors = dict(_door(floor, arrow) for arrow in ink.all("door"))
    items = {token.text: floor.cell_under(token) for token in ink.all("item")}
    marked = dict(_marked_wall(floor, line, ink.all("tag")) for line in ink.all("marked"))
    maze = Maze(grid.shape, grid.size, frozenset(walls), ends.get("S"), ends.get("G"), exits, doors, items, marked)

    places = {f"cell-{cell}": floor.mark.at((x, y)) for cell, (x, y) in enumerate(floor.centres.tolist())}
    places |= {f"gap-{letter}": floor.spot(floor.middles[side]) for letter, side in exits.items()}
    places |= {f"doorway-{side}": floor.spot(floor.middles[side]) for side in doors}
    for letter, (side, _) in marked.items():
        places[f"wall-{letter}"] = floor.spot(floor.middles[side])
        places |= {f"end-{letter}-{number}": floor.spot(end) for number, end in enumerate(floor.ends[side])}
    return Reading(maze, places)


def _floor_and_walls(mark: Mark, walls: Sequence[Mark]) -> tuple[_Floor, list[int]]:
    """The floor's outline gives the shape. Only one size of grid has a side under every wall."""
    outline = mark.outline
    shape = "ring" if "C" in outline.ops else "square" if len(outline.vertices) == 4 else "hexagonal"
    lines = _lines(walls)
    grids = (grid_of(shape, size) for size in SIZES[shape])
    for floor in (_Floor(mark, grid) for grid in grids if len(grid.sides) >= len(lines)):
        if sides := floor.sides_under(lines):
            return floor, sides
    raise Misread("the walls do not all run between cells")


def _lines(marks: Sequence[Mark]) -> Array:
    """The two ends of every line in these paths."""
    return Outline.join(mark.outline for mark in marks).ends


def _door(floor: _Floor, arrow: Mark) -> tuple[int, int]:
    """The side that an arrow stands in, and the cell that it points into."""
    grid, (_, heading) = floor.grid, read_arrowhead(arrow.outline)
    side = floor.side_near(arrow.centre, grid.inner)
    for behind, ahead in (grid.sides[side], grid.sides[side][::-1]):
        if angle_between(grid.facing(side, behind), heading) < 10:
            return side, ahead
    raise Misread(f"{arrow} does not point through a doorway")


def _marked_wall(floor: _Floor, line: Mark, tags: Sequence[Mark]) -> tuple[str, MarkedWall]:
    """A marked wall has the letter that stands beside it."""
    side = floor.side_near(line.centre, floor.grid.inner)
    tag = sole((tag for tag in tags if floor.cell_under(tag) in floor.grid.sides[side]), f"letter beside {line}")
    return tag.text, MarkedWall(side, floor.cell_under(tag))
