"""Cheap ways to pick an exit, which must not work."""

from dataclasses import replace

from trueink.authoring import Shortcut, least, most
from trueink.tasks.puzzles.maze.content import Maze


def _distances(maze: Maze, steps: int = 0) -> dict[str, float]:
    """How near one comes to each exit, in a straight line, within some steps of the start."""
    near = [cell for cell, taken in maze.routes_from(maze.start).distance.items() if taken <= steps]
    return {letter: min(maze.grid.apart(cell, end) for cell in near) for letter, end in maze.exit_cells().items()}


def _room_inside(maze: Maze, steps: int) -> dict[str, int]:
    """How many cells lie within some steps of each exit."""
    both_ways = replace(maze, doors={})
    return {letter: len(both_ways.within(steps, cell)) for letter, cell in maze.exit_cells().items()}


def _closest_to_the_start(maze: Maze) -> set[str]:
    """The exits from which 12 steps come nearest to the start, in a straight line."""
    both_ways, start = replace(maze, doors={}), maze.start
    assert start is not None
    return least(
        {
            letter: min(maze.grid.apart(cell, start) for cell in both_ways.within(12, end))
            for letter, end in maze.exit_cells().items()
        }
    )


def steps_ignoring_doors(maze: Maze) -> dict[str, int]:
    """The steps to each exit if doors opened both ways. With no doors, that is no shortcut."""
    return {letter: len(route) for letter, route in replace(maze, doors={}).routes_out().items() if maze.doors}


def _pointed_at(maze: Maze) -> set[str]:
    """The exits with the fewest arrows near them that lead away."""
    apart, exits = maze.grid.apart, maze.exit_cells()
    against = dict.fromkeys(exits if maze.doors else (), 0)
    for side, ahead in maze.doors.items():
        behind = maze.grid.across(side, ahead)
        for letter in least({letter: apart(ahead, cell) for letter, cell in exits.items()}):
            against[letter] += apart(ahead, exits[letter]) > apart(behind, exits[letter])
    return least(against)


def features(maze: Maze) -> dict[str, list[float]]:
    distances, room = _distances(maze), _room_inside(maze, 2)
    return {
        letter: [*maze.grid.centres[cell], distances[letter], room[letter]]
        for letter, cell in maze.exit_cells().items()
    }


SHORTCUTS = (
    Shortcut("the closest exit in a straight line", lambda maze: least(_distances(maze)), blind=True),
    Shortcut("an exit that is not sealed within 3 steps", lambda maze: most(_room_inside(maze, 3))),
    Shortcut("the exit with most room within 12 steps", lambda maze: most(_room_inside(maze, 12))),
    Shortcut("the exit that the first 12 steps come closest to", lambda maze: least(_distances(maze, 12))),
    Shortcut("the exit from which 12 steps come closest to the start", _closest_to_the_start),
    Shortcut("the exit that the arrows near it point to", _pointed_at),
)
