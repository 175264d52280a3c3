"""Which marked wall must go, to join the start to the goal.

Each marked wall leads from the region of the start or the goal into a pocket that lies against the other. All are alike
until the last step, which opens the answer's pocket onwards, and some others back to where they came from.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trueink.authoring import Letter, Operands, Rng, Solution, Step, Task, only, require
from trueink.authoring.graphs import Routes
from trueink.tasks.puzzles.maze.carving import with_pockets
from trueink.tasks.puzzles.maze.content import MarkedWall, Maze, identity, waypoints, with_a_wall_moved
from trueink.tasks.puzzles.maze.grids import Grid
from trueink.tasks.puzzles.maze.scene import SCENE, Params
from trueink.tasks.puzzles.maze.wall_shortcuts import SHORTCUTS, features


class Level(NamedTuple):
    """A pocket's marked wall is at least `depth` steps from where the pocket opens, or would."""

    letters: str
    depth: int


LEVELS = (Level("ABC", 1), Level("ABCD", 2), Level("ABCDE", 4), Level("ABCDE", 7), Level("ABCDEF", 10))
_POCKETS_SHARE = 0.3
# In corridors' widths. Any nearer, and a letter could stand beside two marked walls.
_WALLS_APART = 2.05
# In corridors' widths. Some rings have cells so short that a letter would touch both of their walls.
_NARROWEST_TAGGED_CELL = 0.9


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


class Pocket(NamedTuple):
    """Two more of its walls could open: `onwards` to the other region, or `back` to the one that its marked wall faces.

    With `back` open, it takes `loop` steps to walk round the marked wall.
    """

    marked: MarkedWall
    onwards: int
    back: int
    loop: int


def _pocket(
    rng: Rng, maze: Maze, root: int, regions: Sequence[Routes[int, int]], depth: int, others: Collection[Pocket]
) -> Pocket:
    """Its marked wall faces the first of the regions."""
    grid, cells = maze.grid, maze.routes_from(root).distance
    facing, behind = (rng.shuffled(_walls_between(maze, cells, region)) for region in regions)
    found: list[Pocket] = []
    for side, cell in facing if behind and len(facing) > 1 else ():
        roomy = [each for each in grid.sides[side] if grid.breadths[each] > _NARROWEST_TAGGED_CELL]
        if roomy and all(math.dist(*grid.middles[[side, other.marked.side]]) > _WALLS_APART for other in others):
            steps = maze.routes_from(cell).distance
            if far := [wall for wall, inside in behind if steps[inside] >= depth]:
                outside = maze.routes_from(grid.across(side, cell)).distance
                loop, back = max((steps[at] + 1 + outside[grid.across(wall, at)], wall) for wall, at in facing)
                found.append(Pocket(MarkedWall(side, rng.choice(roomy)), far[0], back, loop))
                if loop > 3 * depth:
                    break
    require(found, "a pocket does not lie between the start's region and the goal's")
    return max(found, key=lambda pocket: pocket.loop)


def propose(rng: Rng, params: Params, answer: str) -> tuple[Maze, Operands]:
    grid, level = params.grid, LEVELS[params.level - 1]
    ends, roots = _ends_and_pockets(rng, grid, len(level.letters))
    maze = with_pockets(rng, grid, ends, roots, _POCKETS_SHARE)
    regions, letters = [maze.routes_from(end) for end in ends], rng.shuffled(level.letters)
    pockets: dict[str, Pocket] = {}
    for letter, root in zip(letters, roots, strict=True):
        regions.reverse()  # So half of the walls face the start, and to search from one end is not enough.
        pockets[letter] = _pocket(rng, maze, root, regions, level.depth, pockets.values())
    # Were all false pockets sealed, the wall with room on both sides would be right. Were none, it would be the wall
    # that the start reaches on one side only. So for each region one stays sealed: that with the shortest loop.
    sides = [[letter for letter in letters[first::2] if letter != answer] for first in (0, 1)]
    looped = [letter for side in sides for letter in sorted(side, key=lambda each: pockets[each].loop)[1:]]
    maze = maze.without(pockets[answer].onwards, *(pockets[letter].back for letter in looped))
    start, goal = rng.shuffled(ends)
    return replace(maze, start=start, goal=goal, marked={letter: each.marked for letter, each in pockets.items()}), {}


def _route_through(maze: Maze, letter: str) -> list[int]:
    assert maze.goal is not None
    return maze.without(maze.marked[letter].side).routes_from(maze.start).to(maze.goal)


def wall_to_remove(maze: Maze) -> Solution:
    require(maze.goal not in maze.routes_from(maze.start).distance, "the goal can be reached already")
    by_start, by_goal = maze.marked_beside(maze.start), maze.marked_beside(maze.goal)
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


WALL_TO_REMOVE_LABEL = Task(
    SCENE,
    "Which marked wall must be removed to join the start to the goal?",
    wall_to_remove,
    answer=Letter(levels=[level.letters for level in LEVELS]),
    annotation="segment",
    propose=propose,
    edits=_reroute,
    identity=identity,
    features=features,
    shortcuts=SHORTCUTS,
)
