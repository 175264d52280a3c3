"""Which solids are nearer to a camera that stands in the room.

It is not the picture's own camera: from that one, on a level floor, the lowest foot is always the nearest.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.tasks.three_d.object_scene.content import Room, Tile, name
from trueink.tasks.three_d.object_scene.scene import SCENE, Params, blobs, letters, tile_behind
from trueink.tasks.three_d.object_scene.staging import (
    LIFTS,
    Blob,
    Stage,
    empty_room,
    kinds_for,
    with_a_robot,
    with_letters,
)

# By level: the floor's size, the lettered solids, the others, and the least step in distance, in tiles.
_LEVELS = ((6, 3, 0, 1.0), (7, 4, 1, 0.7), (8, 7, 3, 0.3), (12, 20, 6, 0.2), (22, 70, 10, 0.2))
_LEAST_STEP = 0.2
# A hall needs this many tiles from the camera to the farthest corner for each lettered solid.
_REACH_A_SOLID = 0.36


def _distance(room: Room, tile: Tile) -> float:
    return math.dist(room.robots[0].tile, tile)


def propose(rng: Rng, params: Params, aim: Any) -> tuple[Room, Operands]:
    size, count, others, step = _LEVELS[params.level - 1]
    room = with_a_robot(rng, empty_room(rng, size), "purple", "camera")
    reach = max(_distance(room, (x, y)) for x in (0, size - 1) for y in (0, size - 1))
    require(not room.is_hall or reach >= _REACH_A_SOLID * count, "the camera is too near the middle")
    stage, kinds = Stage(room), kinds_for(rng, room, LIFTS[params.level - 1])
    stage.spread(rng, room.tiles, count, kinds, lambda tile: _distance(room, tile), step, "distances")
    stage.pieces = with_letters(rng, stage.pieces)
    if params.level >= 3:
        answer, rough = solve(stage.room).answer, (_by_steps, _by_the_longer_leg, _by_feet_in_pixels, _no_stands)
        all_fail = all(guess(stage.room) != answer for guess in rough)
        require(all_fail or rng.chance(0.04), "a rough measure gives the order")
    stage.scatter(rng, room.tiles, others, kinds)
    return stage.room, {}


def _legs(room: Room, tile: Tile) -> list[int]:
    """The tiles between it and the camera along each way of the floor, the fewer first."""
    return sorted(map(abs, room.robots[0].offset(tile)))


def solve(room: Room) -> Solution:
    order = sorted(room.lettered, key=lambda piece: _distance(room, piece.tile))
    distances = [_distance(room, piece.tile) for piece in order]
    require(all(far - near >= _LEAST_STEP for near, far in pairwise(distances)), "two solids are about equally far")
    origin = room.robots[0].tile
    steps = [Step("camera_stands", camera=name("robot", origin), foot=name("foot", origin))]
    for piece in room.lettered:
        short, long = _legs(room, piece.tile)
        lengths = {"long": long, "short": short, "distance": round(_distance(room, piece.tile), 1)}
        steps.append(Step("lies_off", letter=piece.letter, foot=name("foot", piece.tile), **lengths))
    return Solution(
        letters(order),
        [name("solid", piece.tile) for piece in order],
        [*steps, Step("by_distances", letters=letters(order))],
        among=math.factorial(len(order)),
    )


def _in_the_picture(room: Room, measure: Callable[[Blob, Point], float]) -> tuple[str, ...]:
    """In order of some measure of a solid's picture and the camera's foot."""
    seen, (x, y) = blobs(room), room.camera().project(room.ground(room.robots[0].tile)).tolist()
    return letters(room.lettered, lambda piece: measure(seen[piece], (x, y)))


def _by_feet_in_pixels(room: Room) -> tuple[str, ...]:
    return _in_the_picture(room, lambda blob, origin: math.dist(blob.foot, origin))


def _by_steps(room: Room) -> tuple[str, ...]:
    return letters(room.lettered, lambda piece: sum(_legs(room, piece.tile)))


def _by_the_longer_leg(room: Room) -> tuple[str, ...]:
    return letters(room.lettered, lambda piece: _legs(room, piece.tile)[::-1])


def _by_depth(room: Room) -> tuple[str, ...]:
    return letters(room.lettered, lambda piece: abs(room.robots[0].offset(piece.tile)[0]))


def _no_stands(room: Room) -> tuple[str, ...]:
    return letters(room.lettered, lambda piece: _distance(room, tile_behind(room, piece)))


CAMERA_DISTANCE_ORDER = Task(
    SCENE,
    "In what order of distance do solids stand from a camera in the room?",
    solve,
    answer=Items(),
    annotation="bbox_sequence",
    propose=propose,
    shortcuts=(
        Shortcut("lower in the picture is nearer", lambda room: _in_the_picture(room, lambda b, _: -b.centre[1])),
        Shortcut("the lowest foot is the nearest", lambda room: _in_the_picture(room, lambda b, _: -b.foot[1])),
        Shortcut("larger is nearer", lambda room: _in_the_picture(room, lambda b, _: -b.radius)),
        Shortcut("by rows of tiles", lambda room: letters(room.lettered, lambda piece: piece.tile[::-1])),
        Shortcut("nearest in pixels, by the feet", _by_feet_in_pixels),
        Shortcut("nearest by steps along the tiles", _by_steps),
        Shortcut("by square rings of tiles", _by_the_longer_leg),
        Shortcut("by depth along the camera's view", _by_depth),
        Shortcut("the stands ignored", _no_stands),
    ),
)
