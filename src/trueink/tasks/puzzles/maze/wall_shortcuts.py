"""Cheap ways to pick a marked wall, which must not work."""

import math

from trueink.authoring import Shortcut, least, most
from trueink.tasks.puzzles.maze.content import Maze


def _distances(maze: Maze) -> dict[str, list[float]]:
    """From each marked wall to the start and to the goal, in straight lines."""
    ends = [maze.grid.centres[cell] for cell in (maze.start, maze.goal) if cell is not None]
    return {
        letter: [math.dist(maze.grid.middles[wall.side], end) for end in ends]
        for letter, wall in sorted(maze.marked.items())
    }


def _both_sides(maze: Maze, steps: int) -> dict[str, list[dict[int, int]]]:
    """What lies within some steps of each marked wall, on either side."""
    return {
        letter: [maze.within(steps, cell) for cell in maze.grid.sides[wall.side]]
        for letter, wall in maze.marked.items()
    }


def _most_room(maze: Maze) -> set[str]:
    return most({letter: min(map(len, sides)) for letter, sides in _both_sides(maze, 12).items()})


def _not_boxed_in(maze: Maze, steps: int) -> set[str]:
    """The walls from which one can walk on for more than these steps, on both sides."""
    around = _both_sides(maze, steps + 1)
    return {letter for letter, sides in around.items() if all(max(side.values()) > steps for side in sides)}


def _neither_boxed_in_nor_walked_round(maze: Maze) -> set[str]:
    sides = {letter: maze.grid.sides[maze.marked[letter].side] for letter in _not_boxed_in(maze, 12)}
    return {letter for letter, (one, other) in sides.items() if other not in maze.within(12, one)}


def _reached_on_one_side(maze: Maze) -> set[str]:
    reached = maze.routes_from(maze.start)
    return {
        letter for letter, wall in maze.marked.items() if sum(c in reached for c in maze.grid.sides[wall.side]) == 1
    }


def features(maze: Maze) -> dict[str, list[float]]:
    return {
        letter: [*maze.grid.middles[maze.marked[letter].side], *distances, sum(distances)]
        for letter, distances in _distances(maze).items()
    }


SHORTCUTS = (
    Shortcut(
        "the wall most nearly between start and goal",
        lambda maze: least({letter: sum(both) for letter, both in _distances(maze).items()}),
        blind=True,
    ),
    Shortcut("search from the start only", lambda maze: maze.marked_beside(maze.start)),
    Shortcut("search from the goal only", lambda maze: maze.marked_beside(maze.goal)),
    Shortcut("a wall that the start reaches on one side only", _reached_on_one_side),
    Shortcut("a wall that is not boxed in within 4 steps", lambda maze: _not_boxed_in(maze, 4)),
    Shortcut("a wall that is neither boxed in nor walked round within 12 steps", _neither_boxed_in_nor_walked_round),
    Shortcut("the wall with most room on its tighter side, within 12 steps", _most_room),
)
