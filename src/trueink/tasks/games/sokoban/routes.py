"""The fewest moves that bring the player to rest on the goal, over ice and round boxes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.kit.graphs import Routes, fewest_steps
from trueink.tasks.games.boards import cell_names
from trueink.tasks.games.sokoban.building import SIZES, build
from trueink.tasks.games.sokoban.room import DIRECTIONS, FLOOR, ICE, Room
from trueink.tasks.games.sokoban.scene import SCENE, Params


class Level(NamedTuple):
    moves: range
    boxes: int
    ice: float


LEVELS = (
    Level(range(2, 7), 3, 0),
    Level(range(3, 8), 4, 0.6),
    Level(range(6, 13), 7, 0.85),
    Level(range(13, 22), 22, 0.95),
    Level(range(28, 41), 190, 0.97),
)
_STARTS_A_ROOM, _EASY_ROUTES_KEPT = 8, 0.35


def _stops(room: Room) -> Callable[[int], list[int]]:
    """From a cell to those where one move ends. No box is pushed."""
    offsets, boxes = [room.offset(direction) for direction in DIRECTIONS], room.boxes
    return cache(lambda cell: [room.slide(cell + by, by, boxes) for by in offsets if room.is_free(cell + by, boxes)])


def _search(start: int, stops: Callable[[int], list[int]]) -> tuple[Routes[int, int], Counter[int]]:
    """A shortest route to each cell, and how many there are."""
    routes, ways = fewest_steps(start, stops), Counter([start])
    for cell, moves in routes.distance.items():
        for stop in stops(cell):
            if routes.distance[stop] == moves + 1:
                ways[stop] += ways[cell]
    return routes, ways


def propose(rng: Rng, params: Params, moves: int) -> tuple[Room, Operands]:
    level = LEVELS[params.level - 1]
    room = build(rng, SIZES[params.level - 1], level.boxes, walls=0.14, ice=level.ice)
    stops = _stops(room)
    for start in rng.shuffled(cell for cell in room.cells_of(FLOOR) if cell not in room.boxes)[:_STARTS_A_ROOM]:
        routes, ways = _search(start, stops)
        if goals := [cell for cell, distance in routes.distance.items() if distance == moves and ways[cell] == 1]:
            posed = replace(room, player=start, goals=frozenset([rng.choice(goals)]))
            if params.level < 3 or rng.chance(_EASY_ROUTES_KEPT) or _nearest_first(posed) != moves:
                return posed, {"sliding": "ice" if ICE in room.tiles else "none"}
    raise Reject("no cell lies that many moves away by one shortest route")


def fewest_moves(room: Room) -> Solution:
    goal = only(room.goals, "goal")
    routes, ways = _search(room.player, _stops(room))
    require(ways[goal] == 1 and goal != room.player, "there is not exactly one shortest route")
    route, moves = routes.to(goal), routes.distance[goal]
    steps = [Step("spread", cell=f"cell-{room.player}", goal=f"cell-{goal}")]
    for number in range(1, moves):
        reached = sorted(cell for cell, distance in routes.distance.items() if distance == number)
        steps.append(Step("reached", number=number, cells=cell_names(reached)))
    legs = [Step("leg", direction=_direction(room, start, end), end=f"cell-{end}") for start, end in pairwise(route)]
    return Solution(moves, cell_names(route[1:]), [*steps, Step("route", number=moves, legs=legs)])


def _direction(room: Room, start: int, end: int) -> str:
    if start // room.columns == end // room.columns:
        return "right" if end > start else "left"
    return "down" if end > start else "up"


def _distance(room: Room) -> int | None:
    return fewest_steps(room.player, _stops(room)).distance.get(min(room.goals))


def _apart(room: Room, cell: int) -> int:
    (row, column), (goal_row, goal_column) = divmod(cell, room.columns), divmod(min(room.goals), room.columns)
    return abs(row - goal_row) + abs(column - goal_column)


def _greedily(room: Room) -> int | None:
    """Always the new stop that is nearest to the goal."""
    route, stops = [room.player], _stops(room)
    while route[-1] not in room.goals:
        if not (new := [stop for stop in stops(route[-1]) if stop not in route]):
            return None
        route.append(min(new, key=lambda stop: _apart(room, stop)))
    return len(route) - 1


def _nearest_first(room: Room) -> int | None:
    """The first route that is found by going on from whichever known stop is nearest to the goal."""
    moves, untried, stops = {room.player: 0}, [room.player], _stops(room)
    while untried:
        cell = min(untried, key=lambda stop: _apart(room, stop))
        if cell in room.goals:
            return moves[cell]
        new = [stop for stop in stops(cell) if stop not in moves]
        moves |= dict.fromkeys(new, moves[cell] + 1)
        untried.remove(cell)
        untried += new
    return None


FEWEST_MOVES_VALUE = Task(
    SCENE,
    "In how few moves can the player come to rest on the goal?",
    fewest_moves,
    answer=Integer(levels=[level.moves for level in LEVELS]),
    annotation="point_sequence",
    propose=propose,
    shortcuts=(
        Shortcut("counting cells across and down", lambda room: _apart(room, room.player)),
        Shortcut("ignoring the ice", lambda room: _distance(room.without_ice())),
        Shortcut("ignoring the boxes", lambda room: _distance(room.without_boxes())),
        Shortcut("always the stop nearest the goal", _greedily),
        Shortcut("the first route found, heading for the goal", _nearest_first),
    ),
    features=lambda room: [_apart(room, room.player), room.tiles.count(ICE), room.tiles.count(FLOOR)],
)
