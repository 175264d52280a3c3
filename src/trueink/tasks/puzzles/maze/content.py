"""A maze as plain data, the walks that it allows, and its smallest changes."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from trueink.authoring import Rng, cached_property
from trueink.authoring.graphs import Routes, components, fewest_steps
from trueink.tasks.puzzles.maze.grids import Grid, grid_of

# The most cells that a worked solution gives to show where a route runs.
_WAYPOINTS = 12


class MarkedWall(NamedTuple):
    """A wall that a letter points at, from one of the two cells beside it."""

    side: int
    letter_cell: int


@dataclass(frozen=True)
class Maze:
    """`walls` are sides of the grid, those of its rim included. An exit is a gap in the rim, under its letter.

    `doors` maps an open side to the only cell that may be entered through it. `items` gives each letter's cell.
    """

    shape: str
    size: int
    walls: frozenset[int]
    start: int | None = None
    goal: int | None = None
    exits: Mapping[str, int] = field(default_factory=dict)
    doors: Mapping[int, int] = field(default_factory=dict)
    items: Mapping[str, int] = field(default_factory=dict)
    marked: Mapping[str, MarkedWall] = field(default_factory=dict)

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.shape, self.size)

    def leads_to(self, cell: int) -> list[int]:
        """The cells that are one step on from this one."""
        beside = self.grid.neighbours[cell].items()
        return [other for other, side in beside if side not in self.walls and self.doors.get(side, other) == other]

    def routes_from(self, cell: int | None) -> Routes[int, int]:
        assert cell is not None, "a task asks only for the start or goal that its mazes have"
        return fewest_steps(cell, self.leads_to)

    def regions(self) -> list[list[int]]:
        """The parts that walls seal off from each other. Each begins with its cell of the lowest number."""
        return components(self.grid.cells, replace(self, doors={}).leads_to)

    def exit_cells(self) -> dict[str, int]:
        """The cell just inside each exit, in the order of their letters."""
        return {letter: self.grid.sides[side][0] for letter, side in sorted(self.exits.items())}

    def routes_out(self) -> dict[str, list[int]]:
        """A shortest route from the start to each exit that can be reached."""
        routes = self.routes_from(self.start)
        return {letter: routes.to(cell) for letter, cell in self.exit_cells().items() if cell in routes}

    def marked_beside(self, cell: int | None) -> set[str]:
        """The marked walls that one can walk up to from a cell."""
        reached = self.routes_from(cell)
        return {letter for letter, wall in self.marked.items() if any(c in reached for c in self.grid.sides[wall.side])}

    def within(self, steps: int, cell: int) -> dict[int, int]:
        """The cells that are at most so many steps from one, with the steps to each."""
        return {other: taken for other, taken in self.routes_from(cell).distance.items() if taken <= steps}

    def sides_along(self, route: Sequence[int]) -> list[int]:
        return [self.grid.neighbours[cell][next_cell] for cell, next_cell in pairwise(route)]

    def without(self, *walls: int) -> "Maze":
        return replace(self, walls=self.walls.difference(walls))


def places(cells: Iterable[int]) -> list[str]:
    return [f"cell-{cell}" for cell in cells]


def waypoints(route: Sequence[int]) -> list[str]:
    """Evenly spaced places between a route's ends."""
    stride = math.ceil(len(route) / _WAYPOINTS)
    return places(route[stride:-1:stride] or route[-1:])


def identity(maze: Maze) -> Any:
    """The same for a maze that is turned, mirrored or lettered otherwise."""
    ends = [cell for cell in (maze.start, maze.goal) if cell is not None]
    # The ends rule out most symmetries, which spares sorting the walls for each.
    first = min([cells[cell] for cell in ends] for cells, _ in maze.grid.symmetries)
    layout = min(
        (
            sorted(sides[wall] for wall in maze.walls),
            sorted((sides[side], cells[cell]) for side, cell in maze.doors.items()),
            sorted(cells[cell] for cell in maze.items.values()),
            sorted(sides[wall.side] for wall in maze.marked.values()),
        )
        for cells, sides in maze.grid.symmetries
        if [cells[cell] for cell in ends] == first
    )
    return maze.shape, first, layout


def _plain_walls(maze: Maze) -> list[int]:
    """Those that an edit may take away."""
    marked = {wall.side for wall in maze.marked.values()}
    return [side for side in maze.grid.inner if side in maze.walls and side not in marked]


def with_a_wall_removed(maze: Maze, rng: Rng) -> Iterator[Maze]:
    return map(maze.without, rng.shuffled(_plain_walls(maze)))


def with_a_wall_moved(maze: Maze, route: Sequence[int], rng: Rng) -> Iterator[Maze]:
    """A wall from near by is moved across the route, and opens another way on. Those far from both ends come first."""
    grid, sides, quarter = maze.grid, maze.sides_along(route), len(route) // 4
    middles, movable = grid.middles.tolist(), _plain_walls(maze)
    midway = set(sides[quarter : len(sides) - quarter])
    for blocked in sorted(rng.shuffled(sides), key=lambda side: side not in midway):
        if blocked in maze.doors or blocked in maze.walls:
            continue
        cut = replace(maze, walls=maze.walls | {blocked})
        reached = cut.routes_from(route[0])
        in_the_way = [wall for wall in movable if sum(cell in reached for cell in grid.sides[wall]) == 1]
        distances = {wall: math.dist(middles[wall], middles[blocked]) for wall in in_the_way}
        yield from map(cut.without, sorted(distances, key=distances.__getitem__))
