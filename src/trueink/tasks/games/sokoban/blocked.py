"""Which move of a list is the first that cannot be made."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.games.sokoban.building import walk
from trueink.tasks.games.sokoban.move_lists import (
    LEVELS,
    mistakes,
    operands_of,
    require_every_rule,
    require_few_harmless_slips,
    room_for,
    slips,
    told,
    with_any_goals,
)
from trueink.tasks.games.sokoban.room import DIRECTIONS, Move, Room
from trueink.tasks.games.sokoban.scene import SCENE, Params

_WALKS_A_ROOM, _BY_A_BOX = 4, 0.6


def _first_blocked(room: Room, moves: Sequence[str]) -> int | None:
    return next((number for number, move in enumerate(room.replay(moves), 1) if move.is_blocked), None)


def _around_a_short_list(rng: Rng, params: Params, number: int) -> tuple[Room, Operands]:
    """A short list would betray the answer, so it comes first. It keeps to two directions, and so to new ground."""
    moves = rng.choices((rng.choice(("up", "down")), rng.choice(("left", "right"))), k=LEVELS[0].moves)
    while True:
        with suppress(Reject):
            room = room_for(rng, params)
            if _first_blocked(room, moves) == number:
                return with_any_goals(room, rng), operands_of(room, room.replay(moves))


def propose_blocked(rng: Rng, params: Params, number: int) -> tuple[Room, Operands]:
    """The blocked move is never the last one again, which the list alone would give away."""

    is_by_a_box = params.level >= 3 and rng.chance(_BY_A_BOX)

    def ends_it(before: Sequence[Move], move: Move) -> bool:
        is_again = bool(before) and before[-1].direction == move.direction
        return move.is_blocked and not is_again and not (is_by_a_box and move.box is None)

    def allows(before: list[Move], move: Move) -> bool:
        if len(before) + 1 == number:
            return ends_it(before, move)
        if len(before) + 2 == number and not move.is_blocked:
            return any(ends_it([move], room.move(move.end, move.boxes, direction)) for direction in DIRECTIONS)
        return not move.is_blocked

    if params.level == 1:
        return _around_a_short_list(rng, params, number)
    room = with_any_goals(room_for(rng, params), rng)
    for _ in range(_WALKS_A_ROOM):
        with suppress(Reject):
            operands = operands_of(room, walk(rng, room, LEVELS[params.level - 1].moves, allows))
            if params.level >= 3:
                require_every_rule(room, operands["moves"], _first_blocked)
                require_few_harmless_slips(room, operands["moves"], _first_blocked, rng)
            return room, operands
    raise Reject("no walk is blocked at that move")


def first_blocked_move(room: Room, moves: Sequence[str]) -> Solution:
    number = _first_blocked(room, moves)
    if number is None:
        raise Reject("no move is blocked")
    played = room.replay(moves[:number])
    return Solution(number, f"cell-{played[-1].start}", [*told(room, played), Step("first", number=number)])


def _first_wall_by_adding_up(room: Room, moves: Sequence[str]) -> int | None:
    return _first_blocked(room.without_ice().without_boxes(), moves)


def _last_turn(moves: Sequence[str]) -> int:
    """The last move that is followed by its opposite."""
    turns = [DIRECTIONS.index(one) - DIRECTIONS.index(other) for one, other in pairwise(moves)]
    return max((number for number, turn in enumerate(turns, 1) if abs(turn) == 2), default=0)


FIRST_BLOCKED_MOVE_VALUE = Task(
    SCENE,
    "Which of a list of moves is the first that cannot be made?",
    first_blocked_move,
    answer=Integer(levels=[level.first_blocked for level in LEVELS]),
    annotation="point",
    propose=propose_blocked,
    shortcuts=(
        Shortcut("adding up the moves until they meet a wall", _first_wall_by_adding_up),
        Shortcut("the last move that is taken back", lambda room, moves: _last_turn(moves)),
        *mistakes(_first_blocked),
        *slips(_first_blocked),
    ),
    features=lambda room, moves: [DIRECTIONS.index(move) for move in moves],
)
