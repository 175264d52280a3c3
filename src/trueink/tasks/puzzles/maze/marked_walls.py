"""Which marked wall must go, to join the start to the goal.

Each marked wall leads from the region of the start or the goal into a pocket that lies against the other. All are alike
until the last step, which opens the far end of the answer's pocket.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from trueink.kit.graphs import Routes
from trueink.protocol.vocabulary import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, only, require
from trueink.tasks.puzzles.maze.carving import with_pockets
from trueink.tasks.puzzles.maze.content import MarkedWall, Maze, identity, waypoints, with_a_wall_moved
from trueink.tasks.puzzles.maze.grids import Grid
from trueink.tasks.puzzles.maze.scene import SCENE, Params


class Level(NamedTuple):
    """A pocket's marked wall is at least `depth` steps from where the pocket opens, or would."""

    letters: str
    depth: int


LEVELS = (Level("ABC", 1), Level("ABCD", 2), Level("ABCDE", 4), Level("ABCDE", 7), Level("ABCDEF", 10))
_POCKETS_SHARE = 0.3
# In corridors' widths. Any nearer, and a letter could stand beside two marked walls.
_WALLS_APART = 2.05


def _ends_and_pockets(rng: Rng, grid: Grid, count: int) -> tuple[list[int], list[int]]:
    """A start and a goal that lie far apart, and cells that are spread along the border between their halves."""
    start = rng.choice([cell for cell in grid.cells if math.hypot(*grid.centres[cell]) > grid.width / 3])
    goal = rng.choice([cell for cell in grid.cells if grid.apart(start, cell) > grid.width * 0.7])
    pockets: list[int] = []
    for cell in rng.shuffled(grid.cells):
        between = abs(grid.apart(start, cell) - grid.apart(goal, cell)) < max(1.5, grid.width / 8)
        if between and all(grid.apart(cell, other) > 0.7 * grid.width / count for other in pockets):
            pockets.append(cell)
    require(len(pockets) >= count, "there is no room for the pockets")
    return [start, goal], pockets[:count]


def _walls_between(maze: Maze, pocket: Iterable[int], region: Routes[int, int]) -> list[tuple[int, int]]:
    """Each wall between a pocket and a region, with the pocket's cell beside it. None is beside the start or goal."""
    neighbours = maze.grid.neighbours
    return [(side, cell) for cell in pocket for other, side in neighbours[cell].items() if region.distance.get(other)]


def propose(rng: Rng, params: Params, answer: str) -> tuple[Maze, Operands]:
    grid, level = params.grid, LEVELS[params.level - 1]
    ends, roots = _ends_and_pockets(rng, grid, len(level.letters))
    maze = with_pockets(rng, grid, ends, roots, _POCKETS_SHARE)
    regions = [maze.routes_from(end) for end in ends]
    marked: dict[str, MarkedWall] = {}
    openings = {}
    for letter, root in zip(rng.shuffled(level.letters), roots, strict=True):
        regions.reverse()  # So half of the walls face the start, and to search from one end is not enough.
        pocket = maze.routes_from(root).distance
        facing, behind = (rng.shuffled(_walls_between(maze, pocket, region)) for region in regions)
        for side, cell in facing if behind else ():
            if all(math.dist(*grid.middles[[side, other.side]]) > _WALLS_APART for other in marked.values()):
                steps = maze.routes_from(cell).distance
                if far := [wall for wall, inside in behind if steps[inside] >= level.depth]:
                    marked[letter], openings[letter] = MarkedWall(side, rng.choice(grid.sides[side])), far[0]
                    break
        require(letter in marked, "a pocket does not lie between the start's region and the goal's")
    start, goal = rng.shuffled(ends)
    return replace(maze.without(openings[answer]), start=start, goal=goal, marked=marked), {}


def _beside(maze: Maze, end: int | None) -> set[str]:
    """The marked walls that one can walk up to from a cell."""
    reached = maze.routes_from(end)
    return {letter for letter, wall in maze.marked.items() if any(c in reached for c in maze.grid.sides[wall.side])}


def _route_through(maze: Maze, letter: str) -> list[int]:
    assert maze.goal is not None
    return maze.without(maze.marked[letter].side).routes_from(maze.start).to(maze.goal)


def wall_to_remove(maze: Maze) -> Solution:
    require(maze.goal not in maze.routes_from(maze.start).distance, "the goal can be reached already")
    by_start, by_goal = _beside(maze, maze.start), _beside(maze, maze.goal)
    answer = only(by_start & by_goal, "wall between the start's region and the goal's")
    route = _route_through(maze, answer)
    steps = [
        Step("walls_beside", end="S", cell=f"cell-{maze.start}", letters=sorted(by_start)),
        Step("walls_beside", end="G", cell=f"cell-{maze.goal}", letters=sorted(by_goal)),
        Step("joins", wall=f"wall-{answer}", via=waypoints(route)),
    ]
    options = {letter: f"wall-{letter}" for letter in sorted(maze.marked)}
    return Solution(
        answer, (f"end-{answer}-0", f"end-{answer}-1"), steps, {"route_steps": len(route) - 1}, options=options
    )


def _reroute(maze: Maze, rng: Rng) -> Iterator[Maze]:
    route = _route_through(maze, str(wall_to_remove(maze).answer))
    for way in rng.shuffled((route, route[::-1])):
        yield from with_a_wall_moved(maze, way, rng)


def _distances(maze: Maze) -> dict[str, list[float]]:
    """From each marked wall to the start and to the goal, in straight lines."""
    ends = [maze.grid.centres[cell] for cell in (maze.start, maze.goal) if cell is not None]
    return {
        letter: [math.dist(maze.grid.middles[wall.side], end) for end in ends]
        for letter, wall in sorted(maze.marked.items())
    }


def _features(maze: Maze) -> dict[str, list[float]]:
    return {
        letter: [*maze.grid.middles[maze.marked[letter].side], *distances, sum(distances)]
        for letter, distances in _distances(maze).items()
    }


def _not_boxed_in(maze: Maze) -> set[str]:
    """The walls from which one can walk on for a few steps, on both sides."""
    return {
        letter
        for letter, wall in maze.marked.items()
        if all(max(maze.routes_from(cell).distance.values()) > 4 for cell in maze.grid.sides[wall.side])
    }


WALL_TO_REMOVE_LABEL = Task(
    SCENE,
    "Which marked wall must be removed to join the start to the goal?",
    wall_to_remove,
    answer=Letter(levels=[level.letters for level in LEVELS]),
    annotation="segment",
    propose=propose,
    edits=_reroute,
    identity=identity,
    features=_features,
    shortcuts=(
        Shortcut(
            "the wall most nearly between start and goal",
            lambda maze: least({letter: sum(both) for letter, both in _distances(maze).items()}),
            blind=True,
        ),
        Shortcut("search from the start only", lambda maze: _beside(maze, maze.start)),
        Shortcut("search from the goal only", lambda maze: _beside(maze, maze.goal)),
        Shortcut("a wall that is not boxed in within 4 steps", _not_boxed_in),
    ),
)
