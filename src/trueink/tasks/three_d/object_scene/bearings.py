"""The solids in front of a robot, as it sees them from its left to its right."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.three_d.object_scene.content import Piece, Robot, Room, Tile, name
from trueink.tasks.three_d.object_scene.scene import SCENE, Params, blobs, facing, letters, tile_behind, whereabouts
from trueink.tasks.three_d.object_scene.staging import LIFTS, Stage, empty_room, kinds_for, with_a_robot, with_letters

# By level: the floor's size, the solids in front and behind, and the least angle between two, in degrees.
_LEVELS = ((5, 3, 0, 35), (6, 4, 1, 22), (8, 6, 2, 13), (12, 16, 6, 5), (20, 62, 6, 1.5))
_LEAST_ANGLE, _LEAST_HALL_ANGLE = 7, 1.5
# With more of a hall behind the robot, its own line of tiles included, too few directions would be free.
_HALL_ROWS_BEHIND = 6


def _bearing(robot: Robot, tile: Tile) -> float:
    """In degrees to the right of straight ahead."""
    ahead, left = robot.offset(tile)
    return math.degrees(math.atan2(-left, ahead))


def propose(rng: Rng, params: Params, aim: Any) -> tuple[Room, Operands]:
    size, count, behind, angle = _LEVELS[params.level - 1]
    room = with_a_robot(rng, empty_room(rng, size))
    robot, stage, kinds = room.robots[0], Stage(room), kinds_for(rng, room, LIFTS[params.level - 1])
    in_front = [tile for tile in room.tiles if robot.offset(tile)[0] > 0]
    rows = size - _HALL_ROWS_BEHIND if room.is_hall else size // 2
    require(len(in_front) >= size * rows, "the robot faces a wall")
    stage.spread(rng, in_front, count, kinds, lambda tile: _bearing(robot, tile), angle, "directions")
    stage.scatter(rng, (tile for tile in room.tiles if robot.offset(tile)[0] < 0), behind, kinds)
    room = room.with_pieces(with_letters(rng, stage.pieces))
    if params.level >= 3:
        rough = _by_side_alone(room), _no_stands(room)
        require(solve(room).answer not in rough or rng.chance(0.04), "a rough reading gives the order")
    return room, {}


def _in_front(room: Room) -> list[Piece]:
    return [piece for piece in room.lettered if room.robots[0].offset(piece.tile)[0] > 0]


def solve(room: Room) -> Solution:
    robot = room.robots[0]
    require(all(robot.offset(piece.tile)[0] for piece in room.pieces), "a solid is level with the robot")
    order = sorted(_in_front(room), key=lambda piece: _bearing(robot, piece.tile))
    bearings = [_bearing(robot, piece.tile) for piece in order]
    least = _LEAST_HALL_ANGLE if room.is_hall else _LEAST_ANGLE
    require(all(b - a >= least for a, b in pairwise(bearings)), "two solids lie in about one direction")
    steps = [facing(room, robot)]
    if behind := [piece.letter for piece in room.lettered if piece not in order]:
        steps.append(Step("at_its_back", letters=behind))
    for piece in _in_front(room):
        where, degrees = whereabouts(robot, piece.tile), round(_bearing(robot, piece.tile))
        steps.append(Step("bears", letter=piece.letter, foot=name("foot", piece.tile), where=where, degrees=degrees))
    return Solution(
        letters(order),
        [name("solid", piece.tile) for piece in order],
        [*steps, Step("by_bearings")],
        among=math.perm(len(room.pieces), len(order)),
    )


def _across_the_picture(sign: int) -> Callable[[Room], tuple[str, ...]]:
    def guess(room: Room) -> tuple[str, ...]:
        seen = blobs(room)
        return letters(_in_front(room), lambda piece: sign * seen[piece].centre[0])

    return guess


def _by_side_alone(room: Room) -> tuple[str, ...]:
    return letters(_in_front(room), lambda piece: -room.robots[0].offset(piece.tile)[1])


def _no_stands(room: Room) -> tuple[str, ...]:
    return letters(_in_front(room), lambda piece: _bearing(room.robots[0], tile_behind(room, piece)))


OBSERVER_VIEW_ORDER = Task(
    SCENE,
    "In what order does a robot see the solids in front of it, from its own left to its right?",
    solve,
    answer=Items(),
    annotation="bbox_sequence",
    propose=propose,
    shortcuts=(
        Shortcut("the picture's left as the robot's", _across_the_picture(1)),
        Shortcut("the picture's right as the robot's left", _across_the_picture(-1)),
        Shortcut("by how far to the side, not by direction", _by_side_alone),
        Shortcut("the stands ignored", _no_stands),
    ),
)
