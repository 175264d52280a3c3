"""Which exit can be reached, and which is nearest.

The start and each exit get a region of their own, with a way planned from the first into each of the others. All
exits are alike until the last step, which opens the answer's way. So no exit's place or surroundings give it away.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, NamedTuple

from trueink.authoring import (
    Axis,
    Letter,
    Operands,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    angle_between,
    bearing,
    least,
    only,
    require,
)
from trueink.authoring.graphs import least_cost
from trueink.tasks.puzzles.maze.carving import with_pockets
from trueink.tasks.puzzles.maze.content import Maze, identity, waypoints, with_a_wall_moved
from trueink.tasks.puzzles.maze.exit_shortcuts import SHORTCUTS, features, steps_ignoring_doors
from trueink.tasks.puzzles.maze.grids import Grid
from trueink.tasks.puzzles.maze.scene import SCENE, Params


class Level(NamedTuple):
    """The one way out is about `steps` long, and false ones are cut at least `depth` steps from either end.

    Where every exit can be reached, none is fewer than `nearest` steps away.
    """

    letters: str
    steps: int
    depth: int
    nearest: int


LEVELS = (
    Level("ABC", 8, 2, 4),
    Level("ABCD", 14, 3, 7),
    Level("ABCD", 28, 8, 14),
    Level("ABCDE", 46, 11, 23),
    Level("ABCDE", 80, 15, 33),
)
# The nearest exit wins by this many steps, or by a tenth of its route if that is more.
LEAST_LEAD = 3
# The share of the grid that the exits' regions take, where one exit can be reached and where all can.
_SHARE_WITH_ONE_WAY_OUT, _SHARE_WITH_WAYS_OUT = 0.55, 0.45


class ExitParams(Params):
    doors: Annotated[
        bool, Axis("Whether there are one-way doors.", (False, True), levels=(False, False, *[(False, True)] * 3))
    ]

    @property
    def stated(self) -> Operands:
        return {"doors": "one_way" if self.doors else "none"}


class Way(NamedTuple):
    """A wall between the start's region and an exit's, and the steps to that exit if it were open.

    `depth` of those steps lie beyond the wall.
    """

    side: int
    near_cell: int
    far_cell: int
    steps: int
    depth: int


def _exit_sides(rng: Rng, grid: Grid, count: int) -> list[int]:
    """Sides that are spread round the rim, in random order."""
    first = rng.uniform(0, 360)
    aims = [first + 360 * (number + rng.uniform(-0.2, 0.2)) / count for number in range(count)]
    bearings = {side: bearing((0, 0), grid.centres[grid.sides[side][0]]) for side in rng.shuffled(grid.rim)}
    return rng.shuffled(min(bearings, key=lambda side: angle_between(bearings[side], aim)) for aim in aims)


def _sealed(rng: Rng, params: Params, depth: int, share: float, *, arms: bool) -> tuple[Maze, dict[str, list[Way]]]:
    """A maze in which no exit can be reached yet, and the ways to each that lie far from both ends."""
    grid, letters = params.grid, LEVELS[params.level - 1].letters
    start = rng.choice([cell for cell in grid.cells if math.hypot(*grid.centres[cell]) < grid.width / 6])
    exits = dict(zip(letters, _exit_sides(rng, grid, len(letters)), strict=True))
    maze = with_pockets(rng, grid, [start], [grid.sides[side][0] for side in exits.values()], share, arms=arms)
    maze = replace(maze.without(*exits.values()), start=start, exits=exits)
    from_start, ways = maze.routes_from(start).distance, {}
    for letter, exit_cell in maze.exit_cells().items():
        ways[letter] = [
            Way(side, near_cell, far_cell, from_start[near_cell] + 1 + to_exit, to_exit)
            for far_cell, to_exit in maze.routes_from(exit_cell).distance.items()
            for near_cell, side in grid.neighbours[far_cell].items()
            if min(to_exit, from_start.get(near_cell, -1)) >= depth
        ]
        require(ways[letter], "an exit's region is small, or far from the start's")
    return maze, ways


def _closest(rng: Rng, ways: Iterable[Way], steps: int) -> Way:
    shuffled = rng.shuffled(ways)
    require(shuffled, "an exit has no route of the right length")
    return min(shuffled, key=lambda way: abs(way.steps - steps))


def _deepest(rng: Rng, ways: Iterable[Way], steps: int) -> Way:
    """Of the ways of about this length, the farthest from its exit: an open one near by would show as more room."""
    fitting = rng.shuffled(way for way in ways if 0.7 * steps <= way.steps <= 1.3 * steps)
    require(fitting, "an exit has no route of the right length")
    return max(fitting, key=lambda way: way.depth)


def _with_doors(rng: Rng, maze: Maze, ways: Mapping[str, Sequence[Way]], kept: Sequence[Way]) -> Maze:
    """Most exits get a way that a door bars, and each a door that lets one pass. The `kept` ways get none.

    No door depends on the answer, so the arrows alone say nothing.
    """
    hung: dict[int, int] = {}
    taken = {maze.start}

    def hang(behind: int, ahead: int) -> None:
        hung[maze.grid.neighbours[behind][ahead]] = ahead
        taken.update((behind, ahead))

    for letter in rng.sample(sorted(ways), len(ways) - 1):
        spare = [way for way in ways[letter] if way not in kept and taken.isdisjoint((way.near_cell, way.far_cell))]
        require(spare, "an exit has no way to spare for a door")
        tempting = min(spare, key=lambda way: way.steps)
        hang(tempting.far_cell, tempting.near_cell)
    for letter, exit_cell in maze.exit_cells().items():
        way = next(way for way in kept if way in ways[letter])
        onwards = maze.routes_from(way.far_cell).to(exit_cell)
        if free := [step for step in pairwise(onwards) if taken.isdisjoint(step)]:
            hang(*rng.choice(free))
    return replace(maze.without(*hung), doors=hung)


def propose_one_way_out(rng: Rng, params: ExitParams, answer: str) -> tuple[Maze, Operands]:
    level = LEVELS[params.level - 1]
    maze, ways = _sealed(rng, params, level.depth, _SHARE_WITH_ONE_WAY_OUT, arms=False)
    chosen = {letter: _deepest(rng, found, level.steps) for letter, found in ways.items()}
    if params.doors:
        maze = _with_doors(rng, maze, ways, [*chosen.values()])
    return maze.without(chosen[answer].side), params.stated


def _lead(steps: int) -> int:
    return max(LEAST_LEAD, steps // 10)


def propose_ways_out(rng: Rng, params: ExitParams, answer: str) -> tuple[Maze, Operands]:
    """Every exit has a short way and a long one. All the long ones are opened, and the answer's short one."""
    level = LEVELS[params.level - 1]
    maze, ways = _sealed(rng, params, max(2, level.depth // 3), _SHARE_WITH_WAYS_OUT, arms=True)
    longest = min(max(way.steps for way in found) for found in ways.values())
    limit = min(level.steps, longest - _lead(longest))
    short = {letter: _closest(rng, (w for w in ways[letter] if w.steps <= limit), limit) for letter in ways}
    require(min(way.steps for way in short.values()) >= level.nearest, "a route is short")
    beyond = limit + _lead(limit)
    long = {letter: _closest(rng, (w for w in ways[letter] if w.steps >= beyond), beyond) for letter in ways}
    if params.doors:
        maze = _with_doors(rng, maze, ways, [*short.values(), *long.values()])
    return maze.without(short[answer].side, *(way.side for way in long.values())), params.stated


def _gaps(maze: Maze) -> dict[str, str]:
    return {letter: f"gap-{letter}" for letter in sorted(maze.exits)}


def _walk(key: str, letter: str, route: Sequence[int]) -> Step:
    start, gap = f"cell-{route[0]}", f"gap-{letter}"
    return Step(key, letter=letter, start=start, via=waypoints(route), gap=gap, length=len(route) - 1)


def reachable_exit(maze: Maze) -> Solution:
    answer, route = only(maze.routes_out().items(), "exit that can be reached")
    reached, both_ways = maze.routes_from(maze.start), replace(maze, doors={}).routes_from(maze.start)
    steps = [_walk("way_out", answer, route)]
    for letter, cell in maze.exit_cells().items():
        if cell not in both_ways:
            size = next(len(region) for region in maze.regions() if cell in region)
            steps.append(Step("walled_off", letter=letter, gap=f"gap-{letter}", cells=size))
        elif letter != answer:
            tried = both_ways.to(cell)
            door = next(side for side, on in zip(maze.sides_along(tried), tried[1:], strict=True) if on not in reached)
            steps.append(Step("wrong_way", letter=letter, door=f"doorway-{door}"))
    return Solution(answer, f"gap-{answer}", steps, {"route_steps": len(route) - 1}, options=_gaps(maze))


def nearest_exit(maze: Maze) -> Solution:
    routes = maze.routes_out()
    require(len(routes) == len(maze.exits), "an exit cannot be reached")
    lengths = {letter: len(route) - 1 for letter, route in routes.items()}
    answer, runner_up, *_ = sorted(lengths, key=lengths.__getitem__)
    require(lengths[runner_up] - lengths[answer] >= _lead(lengths[answer]), "two exits are nearly as near")
    # The cells of a ring differ in length, and one who measures the walk must agree with one who counts its steps.
    walked = least_cost(routes[answer][0], maze.leads_to, maze.grid.apart).distance
    by_length = least({letter: walked[cell] for letter, cell in maze.exit_cells().items()})
    require(by_length == {answer}, "the walk of fewest steps is not the shortest")
    steps = [
        *(_walk("walk", letter, route) for letter, route in routes.items()),
        Step("fewest", length=lengths[answer]),
    ]
    return Solution(answer, f"gap-{answer}", steps, {"steps_to_exits": lengths}, options=_gaps(maze))


def _reroute(maze: Maze, rng: Rng) -> Iterator[Maze]:
    [route] = maze.routes_out().values()
    return with_a_wall_moved(maze, route, rng)


def _with_a_short_cut(maze: Maze, rng: Rng) -> Iterator[Maze]:
    """A wall is removed, so that an exit takes a clear lead."""
    from_start, both_ways = maze.routes_from(maze.start).distance, replace(maze, doors={})
    best = min(from_start[cell] for cell in maze.exit_cells().values())
    for exit_cell in rng.shuffled(maze.exit_cells().values()):
        for cell, to_exit in rng.shuffled(both_ways.routes_from(exit_cell).distance.items()):
            for other, side in maze.grid.neighbours[cell].items():
                if side in maze.walls and from_start.get(other, best) + 1 + to_exit <= best - LEAST_LEAD:
                    yield maze.without(side)


def _with_another_lead(maze: Maze, rng: Rng) -> Iterator[Maze]:
    """Where no short cut is enough, the shortest route is walled off as well."""
    yield from _with_a_short_cut(maze, rng)
    for side in rng.shuffled(maze.sides_along(min(maze.routes_out().values(), key=len))):
        cut = replace(maze, walls=maze.walls | {side})
        if side not in maze.doors and len(cut.routes_out()) == len(maze.exits):
            yield from _with_a_short_cut(cut, rng)


_LETTERS = Letter(levels=[level.letters for level in LEVELS])

EXIT_REACHABILITY_LABEL = Task(
    SCENE,
    "Which exit can be reached from the start?",
    reachable_exit,
    answer=_LETTERS,
    annotation="point",
    params=ExitParams,
    propose=propose_one_way_out,
    edits=_reroute,
    identity=identity,
    features=features,
    shortcuts=(*SHORTCUTS, Shortcut("pass doors both ways", lambda maze: set(steps_ignoring_doors(maze)))),
)

NEAREST_EXIT_LABEL = Task(
    SCENE,
    "Which exit is the fewest steps from the start?",
    nearest_exit,
    answer=_LETTERS,
    annotation="point",
    params=ExitParams,
    propose=propose_ways_out,
    edits=_with_another_lead,
    identity=identity,
    features=features,
    shortcuts=(*SHORTCUTS, Shortcut("pass doors both ways", lambda maze: least(steps_ignoring_doors(maze)))),
)
