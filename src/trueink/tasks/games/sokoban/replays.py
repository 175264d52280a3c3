"""What a list of moves leads to: where the player ends, and which boxes stand on goals."""

from collections.abc import Sequence
from dataclasses import replace

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, Text, require
from trueink.tasks.games.boards import cell_names, neighbours
from trueink.tasks.games.sokoban.building import walk
from trueink.tasks.games.sokoban.move_lists import (
    LEVELS,
    goal_sites,
    mistakes,
    operands_of,
    require_every_rule,
    require_few_harmless_slips,
    room_for,
    slips,
    told,
    with_any_goals,
)
from trueink.tasks.games.sokoban.room import DIRECTIONS, FLOOR, ICE, WALL, Room
from trueink.tasks.games.sokoban.scene import SCENE, Params


def _last_cell(room: Room, moves: Sequence[str]) -> str:
    return room.name(room.replay(moves)[-1].end)


def propose_walk(rng: Rng, params: Params, aim: float) -> tuple[Room, Operands]:
    room = with_any_goals(room_for(rng, params, labelled=True), rng)
    operands = operands_of(room, walk(rng, room, LEVELS[params.level - 1].moves))
    if params.level >= 3:
        require_every_rule(room, operands["moves"], _last_cell)
        require_few_harmless_slips(room, operands["moves"], _last_cell, rng)
    return room, operands


def final_position(room: Room, moves: Sequence[str]) -> Solution:
    played = room.replay(moves)
    stops, name = cell_names(move.end for move in played if not move.is_blocked), room.name(played[-1].end)
    require(stops, "the player never moves")
    steps = [*told(room, played), Step("named", column=name[0], row=name[1:])]
    return Solution(name, stops, steps, among=len(room.cells_of(FLOOR, ICE)))


def _added_up(room: Room, moves: Sequence[str]) -> str:
    row, column = divmod(room.player, room.columns)
    row = min(max(row + moves.count("down") - moves.count("up"), 1), room.rows - 2)
    column = min(max(column + moves.count("right") - moves.count("left"), 1), room.columns - 2)
    return room.name(row * room.columns + column)


FINAL_POSITION_LABEL = Task(
    SCENE,
    "On which cell does the player stand after a list of moves?",
    final_position,
    answer=Text(shown_as="Z9"),
    annotation="point_sequence",
    propose=propose_walk,
    shortcuts=(
        Shortcut("adding up the moves", _added_up),
        Shortcut("only the last half of the moves", lambda room, moves: _last_cell(room, moves[len(moves) // 2 :])),
        Shortcut("only the first half of the moves", lambda room, moves: _last_cell(room, moves[: len(moves) // 2])),
        *mistakes(_last_cell),
        *slips(_last_cell),
    ),
    features=lambda room, moves: [*divmod(room.player, room.columns), *map(moves.count, DIRECTIONS)],
)


def _on_goals(room: Room, moves: Sequence[str]) -> int:
    return len(room.replay(moves)[-1].boxes & room.goals)


# The other mistakes do away with the boxes that are counted.
_GOAL_MISTAKES = mistakes(_on_goals)[:2] + slips(_on_goals)
_HARMLESS_MISTAKE_KEPT = 0.5


def propose_goals(rng: Rng, params: Params, count: int) -> tuple[Room, Operands]:
    """The goals come last. Those that end empty lie where a box has been, or next to where one ends."""
    room = room_for(rng, params)
    played = walk(rng, room, LEVELS[params.level - 1].moves)
    last, beside = played[-1].boxes, neighbours(room.columns, room.rows)
    require(len(last - room.boxes) >= params.level + params.level // 3, "too few boxes move")
    passed = {move.box for move in played if move.box is not None}
    near = {cell for box in last for cell in beside[box] if room.tiles[cell] != WALL}
    filled, empty = goal_sites(room, sorted(last)), goal_sites(room, sorted((passed | near) - last))
    empty.sort(key=lambda cell: rng.random() - 0.4 * (cell in passed))
    require(len(filled) >= count, "too few boxes end where a goal may lie")
    goals = rng.sample(filled, count)
    room = replace(room, goals=frozenset(goals + empty[: len(last) - count]))
    require(len(room.goals) == len(last), "there is no room for the goals")
    operands = operands_of(room, played)
    guesses = [len(room.boxes & room.goals), *(each.guess(room, operands["moves"]) for each in _GOAL_MISTAKES)]
    is_kept = params.level < 3 or rng.chance(_HARMLESS_MISTAKE_KEPT ** guesses.count(count))
    require(is_kept, "a mistake would give the same count")
    return room, operands


def boxes_on_goals(room: Room, moves: Sequence[str]) -> Solution:
    played = room.replay(moves)
    filled = cell_names(sorted(played[-1].boxes & room.goals))
    kept = room.boxes.difference(move.box for move in played if move.box_end is not None) & room.goals
    steps = [*told(room, played), Step("filled", cells=filled, count=len(filled)) if filled else Step("none_filled")]
    return Solution(len(filled), filled, steps, {"never_moved": len(kept)})


BOXES_ON_GOAL_AFTER_MOVES_COUNT = Task(
    SCENE,
    "How many boxes stand on goals after a list of moves?",
    boxes_on_goals,
    answer=Integer(levels=[level.on_goals for level in LEVELS]),
    annotation="point_set",
    propose=propose_goals,
    shortcuts=(
        Shortcut("the boxes that start on goals", lambda room: len(room.boxes & room.goals)),
        Shortcut("only the first half of the moves", lambda room, moves: _on_goals(room, moves[: len(moves) // 2])),
        *_GOAL_MISTAKES,
    ),
    features=lambda room: [len(room.boxes & room.goals), room.tiles.count(ICE), room.tiles.count(WALL)],
)
