"""Cuts winding passages into a grid."""

from collections.abc import Container, Mapping, Sequence

import numpy as np

from trueink.authoring import Rng
from trueink.tasks.puzzles.maze.content import Maze
from trueink.tasks.puzzles.maze.grids import Grid, nearest

# The chance that a dig branches off before it is stuck.
_FORKS = 0.05


class Digging:
    """A region grows from each root, with one route between any two of its cells. Regions never join."""

    def __init__(self, rng: Rng, grid: Grid, roots: Sequence[int]) -> None:
        self._rng, self._grid = rng, grid
        self._walls, self._undug = set(range(len(grid.sides))), set(grid.cells).difference(roots)
        self._regions = {root: [root] for root in roots}

    def dig(self, plots: Mapping[int, Container[int]], most: int | None = None) -> None:
        """Each of these roots digs within its plot, `most` cells or all that it can. They take turns, and interlock."""
        trails = {root: self._regions[root][::-1] for root in plots}
        for _ in range(len(self._undug) if most is None else most):
            trails = {root: trail for root, trail in trails.items() if self._dig_a_cell(root, trail, plots[root])}
            if not trails:
                break

    def finished(self) -> Maze:
        """The maze, once every cell that is left has been dug."""
        self.dig(dict.fromkeys(self._regions, self._undug))
        return Maze(self._grid.shape, self._grid.size, frozenset(self._walls))

    def _dig_a_cell(self, root: int, trail: list[int], plot: Container[int]) -> bool:
        if self._rng.chance(_FORKS):
            trail.append(trail.pop(self._rng.randrange(len(trail))))
        while trail:
            beside = self._grid.neighbours[trail[-1]]
            if free := [cell for cell in beside if cell in self._undug and cell in plot]:
                cell = self._rng.choice(free)
                self._undug.remove(cell)
                self._walls.remove(beside[cell])
                self._regions[root].append(cell)
                trail.append(cell)
                return True
            trail.pop()
        return False


def with_pockets(
    rng: Rng, grid: Grid, roots: Sequence[int], pockets: Sequence[int], share: float, *, arms: bool = False
) -> Maze:
    """The pockets dig a share of the grid first. The regions of `roots` then wrap round them.

    With `arms`, a branch of its own leads to each pocket, so that all lie about as far from the roots.
    """
    digging = Digging(rng, grid, [*roots, *pockets])
    digging.dig(_nearest_cells(grid, pockets, roots), round(share * len(grid.cells) / len(pockets)) - 1)
    for plot in _nearest_cells(grid, pockets).values() if arms else ():
        digging.dig(dict.fromkeys(roots, plot))
    digging.dig(_nearest_cells(grid, roots))
    return digging.finished()


def _nearest_cells(grid: Grid, roots: Sequence[int], rivals: Sequence[int] = ()) -> dict[int, set[int]]:
    """Plots that keep one dig from trapping another: the cells that are nearer to a root than to any other or rival."""
    centres = np.array(grid.centres)
    owners = nearest(centres, centres[[*roots, *rivals]])
    plots: list[set[int]] = [set() for _ in (*roots, *rivals)]
    for cell, owner in enumerate(owners):
        plots[owner].add(cell)
    return dict(zip(roots, plots, strict=False))
