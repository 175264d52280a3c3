"""What lies along the one route from the start to the goal: its turns, and the coins on it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Integer, Items, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.puzzles.maze.carving import Digging
from trueink.tasks.puzzles.maze.content import Maze, identity, places, waypoints, with_a_wall_moved
from trueink.tasks.puzzles.maze.grids import Grid
from trueink.tasks.puzzles.maze.scene import SCENE, Params


class Level(NamedTuple):
    """The `turns` of a route whose turns are counted. A route with coins has these `steps`, and about half of them."""

    turns: range
    steps: range
    coins: int


LEVELS = (
    Level(range(1, 6), range(7, 13), 4),
    Level(range(4, 10), range(14, 23), 6),
    Level(range(9, 17), range(28, 41), 9),
    Level(range(16, 27), range(48, 65), 12),
    Level(range(28, 43), range(80, 101), 15),
)
# None is S or G, none looks like a digit, and each fits a small coin.
COIN_LETTERS = "ABCDEFHKLNPRTUV"
_PLAIN_ORDERS_KEPT = 0.4


def _from_a_start(rng: Rng, grid: Grid) -> Maze:
    """A maze with one route between any two cells. It is dug from elsewhere, so that the start's forks are real."""
    root, start = rng.sample(grid.cells, 2)
    return replace(Digging(rng, grid, [root]).finished(), start=start)


def _route(maze: Maze) -> list[int]:
    routes = maze.routes_from(maze.start)
    passages = len(maze.grid.sides) - len(maze.walls)
    require(len(routes.distance) == len(maze.grid.cells) == passages + 1, "there is not exactly one route")
    assert maze.goal is not None
    return routes.to(maze.goal)


def _reroute(maze: Maze, rng: Rng) -> Iterator[Maze]:
    return with_a_wall_moved(maze, _route(maze), rng)


def _turns(grid: Grid, route: Sequence[int]) -> list[int]:
    headings = [grid.heading(*step) for step in pairwise(route)]
    return [cell for cell, (came, went) in zip(route[1:], pairwise(headings), strict=False) if came != went]


def propose_turns(rng: Rng, params: Params, turns: int) -> tuple[Maze, Operands]:
    grid, maze = params.grid, _from_a_start(rng, params.grid)
    routes = maze.routes_from(maze.start)
    # Each cell's route has the turns of the route to the cell before it, and perhaps one more.
    turns_to: dict[int, int] = {}
    for cell, before in routes.came_from.items():
        earlier = routes.came_from.get(before)
        turns_to[cell] = 0 if earlier is None else turns_to[before] + len(_turns(grid, (earlier, before, cell)))
    goals = [cell for cell, count in turns_to.items() if count == turns and routes.distance[cell] > 3]
    require(goals, "no route has that many turns")
    return replace(maze, goal=rng.choice(goals)), {"turn": params.shape}


def count_turns(maze: Maze) -> Solution:
    grid, route = maze.grid, _route(maze)
    if grid.shape == "ring":
        crossings = [grid.bands[cell] - grid.bands[before] for before, cell in pairwise(route)]
        # To go in and straight out again could be called no turn, one or two.
        require(all(came * went >= 0 for came, went in pairwise(crossings)), "the route doubles back within a cell")
    turns = places(_turns(grid, route))
    require(turns, "the route is straight")
    start, goal = places((route[0], route[-1]))
    steps = [Step("turns", start=start, goal=goal, turns=turns, count=len(turns))]
    return Solution(len(turns), turns, steps, {"route_steps": len(route) - 1})


def _straight_distance(maze: Maze) -> int:
    route = _route(maze)
    return round(maze.grid.apart(route[0], route[-1]))


def _turns_at_forks(maze: Maze) -> int:
    return sum(len(maze.leads_to(cell)) > 2 for cell in _turns(maze.grid, _route(maze)))


def _turns_in_first_half(maze: Maze) -> int:
    route = _route(maze)
    return len(_turns(maze.grid, route[: len(route) // 2 + 1]))


PATH_TURN_COUNT = Task(
    SCENE,
    "How many turns does the route from the start to the goal make?",
    count_turns,
    answer=Integer(levels=[level.turns for level in LEVELS]),
    annotation="point_sequence",
    propose=propose_turns,
    edits=_reroute,
    identity=identity,
    shortcuts=(
        Shortcut("the straight distance to the goal", _straight_distance),
        Shortcut("the route's length", lambda maze: (maze.shape, len(_route(maze)))),
        Shortcut("only the turns at forks", _turns_at_forks),
        Shortcut("twice the turns of the first half", lambda maze: 2 * _turns_in_first_half(maze)),
    ),
)


def _towards_the_goal(grid: Grid, route: Sequence[int], cells: Iterable[int]) -> list[int]:
    """The cells in the order that straight lines from the route's ends suggest."""
    return sorted(cells, key=lambda cell: grid.apart(route[0], cell) - grid.apart(cell, route[-1]))


def sample_coins(rng: Rng, params: Params) -> Maze:
    """Coins lie in corridors and never in dead ends. Those off the route mostly lie just over a wall from it."""
    grid, level, maze = params.grid, LEVELS[params.level - 1], _from_a_start(rng, params.grid)
    routes = maze.routes_from(maze.start)
    goals = [cell for cell, steps in routes.distance.items() if steps in level.steps]
    require(goals, "no route is long enough")
    route = routes.to(rng.choice(goals))
    beside = sorted({cell for on in route for cell in grid.neighbours[on]}.difference(route))
    decoys = [cell for cell in beside if len(maze.leads_to(cell)) > 1]
    on_route = max(2, level.coins // 2 + rng.randint(-1, 1))
    require(len(decoys) >= level.coins - on_route, "there is no room for the coins off the route")
    passed = sorted(rng.sample(route[1:-1], on_route), key=route.index)
    # Most routes head steadily for the goal. Were none of those kept, the plain order could be ruled out.
    is_plain = params.level >= 3 and passed == _towards_the_goal(grid, route, passed)
    require(not is_plain or rng.chance(_PLAIN_ORDERS_KEPT), "the coins lie in the order that they seem to")
    cells = passed + rng.sample(decoys, level.coins - on_route)
    letters = rng.shuffled(COIN_LETTERS[: level.coins])
    return replace(maze, goal=route[-1], items=dict(zip(letters, cells, strict=True)))


def _coins_in(maze: Maze, cells: Iterable[int]) -> tuple[str, ...]:
    letters = {cell: letter for letter, cell in maze.items.items()}
    return tuple(letters[cell] for cell in cells if cell in letters)


def coins_in_order(maze: Maze) -> Solution:
    route = _route(maze)
    passed = _coins_in(maze, route)
    require(passed, "the route has no coins")
    found = places(maze.items[letter] for letter in passed)
    start, goal = places((route[0], route[-1]))
    coins = [Step("coin", letter=letter, cell=cell) for letter, cell in zip(passed, found, strict=True)]
    steps = [Step("route", start=start, via=waypoints(route), goal=goal), Step("passes", coins=coins)]
    if missed := sorted(maze.items.keys() - set(passed)):
        steps.append(Step("misses", letters=missed))
    among = math.perm(len(maze.items), len(passed))
    return Solution(passed, found, steps, {"route_steps": len(route) - 1}, among=among)


def _by_straight_distance(maze: Maze) -> tuple[str, ...]:
    route = _route(maze)
    return _coins_in(maze, sorted(route, key=lambda cell: maze.grid.apart(route[0], cell)))


def _by_progress(maze: Maze) -> tuple[str, ...]:
    route = _route(maze)
    return _coins_in(maze, _towards_the_goal(maze.grid, route, route))


def _nearest_next(maze: Maze) -> tuple[str, ...]:
    route = _route(maze)
    walk, left = route[:1], [cell for cell in route if cell in maze.items.values()]
    while left:
        left.sort(key=lambda cell: maze.grid.apart(walk[-1], cell))
        walk.append(left.pop(0))
    return _coins_in(maze, walk)


def _least_out_of_the_way(maze: Maze) -> tuple[str, ...]:
    """As many coins as the answer has, of those that lie most nearly between the start and the goal."""
    route, apart = _route(maze), maze.grid.apart
    cells = sorted(maze.items.values(), key=lambda cell: apart(route[0], cell) + apart(cell, route[-1]))
    return _coins_in(maze, sorted(cells[: len(_coins_in(maze, route))], key=lambda cell: apart(route[0], cell)))


def _before_the_goal(maze: Maze) -> tuple[str, ...]:
    cells = list(maze.routes_from(maze.start).distance)
    return _coins_in(maze, cells[: cells.index(_route(maze)[-1])])


ITEMS_ON_PATH_ORDER = Task(
    SCENE,
    "Which coins lie on the route from the start to the goal, and in what order?",
    coins_in_order,
    answer=Items(),
    annotation="point_sequence",
    sample=sample_coins,
    edits=_reroute,
    identity=identity,
    shortcuts=(
        Shortcut("the right coins, by straight distance from the start", _by_straight_distance),
        Shortcut("the right coins, from the start's side to the goal's", _by_progress),
        Shortcut("the right coins, always the nearest next", _nearest_next),
        Shortcut("the coins that lie between start and goal", _least_out_of_the_way),
        Shortcut("every coin that is fewer steps away than the goal", _before_the_goal),
    ),
)
