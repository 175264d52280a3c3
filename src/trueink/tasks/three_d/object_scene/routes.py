"""A robot goes on and on to the nearest solid, by distances on the floor that perspective distorts."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.tasks.three_d.object_scene.content import Piece, Room, name
from trueink.tasks.three_d.object_scene.scene import SCENE, Params, blobs, letters
from trueink.tasks.three_d.object_scene.staging import LIFTS, Stage, empty_room, kinds_for, with_a_robot, with_letters

# By level: the floor's size, the solids, the hops, and how many times as far the runner-up is, at least.
_LEVELS = ((6, 4, 2, 1.5), (7, 6, 3, 1.3), (8, 10, 4, 1.11), (12, 20, 12, 1.11), (20, 76, 70, 1.11))
_LEAST_RATIO = 1.11


def propose(rng: Rng, params: Params, aim: Any) -> tuple[Room, Operands]:
    size, count, hops, ratio = _LEVELS[params.level - 1]
    room = with_a_robot(rng, empty_room(rng, size))
    stage = Stage(room)
    stage.scatter(rng, room.tiles, count + hops // 2 + 1, kinds_for(rng, room, LIFTS[params.level - 1]))
    here, left, route = room.robots[0].tile, stage.pieces, []
    for _ in range(hops):
        require(bool(left), "too many solids tie")
        nearest, *rest = sorted(left, key=lambda piece: math.dist(piece.tile, here))
        left = [piece for piece in rest if math.dist(piece.tile, here) >= ratio * math.dist(nearest.tile, here)]
        here = nearest.tile
        route.append(nearest)
    require(hops + len(left) >= count, "too many solids tie")
    room = room.with_pieces(with_letters(rng, [*route, *left[: count - hops]]))
    if params.level >= 3:
        rough = _by_feet_in_pixels(room, hops), _by_steps(room, hops)
        require(solve(room, hops).answer not in rough or rng.chance(0.15), "a rough measure gives the route")
    return room, {"hops": hops}


def solve(room: Room, hops: int) -> Solution:
    robot = room.robots[0]
    here, left, route = robot.tile, room.lettered, []
    steps = [Step("starts", robot=name("robot", here), foot=name("foot", here))]
    for _ in range(hops):
        left.sort(key=lambda piece: math.dist(piece.tile, here))
        nearest, rival = (math.dist(piece.tile, here) for piece in left[:2])
        require(rival >= _LEAST_RATIO * nearest, "two solids are about equally near")
        piece = left.pop(0)
        short, long = sorted(abs(a - b) for a, b in zip(piece.tile, here, strict=True))
        lengths = {"long": long, "short": short, "nearest": round(nearest, 1), "further": round(rival, 1)}
        steps.append(Step("hop", letter=piece.letter, foot=name("foot", piece.tile), rival=left[0].letter, **lengths))
        here = piece.tile
        route.append(piece)
    witnesses = [name("solid", piece.tile) for piece in route]
    return Solution(letters(route), witnesses, steps, among=math.perm(len(room.pieces), hops))


def _route(
    start: Point, points: Mapping[Piece, Point], hops: int, distance: Callable[[Point, Point], float] = math.dist
) -> tuple[str, ...]:
    left, route = dict(points), []
    for _ in range(hops):
        route.append(min(left, key=lambda piece: distance(left[piece], start)))
        start = left.pop(route[-1])
    return letters(route)


def _start_pixel(room: Room) -> Point:
    x, y = room.camera().project(room.ground(room.robots[0].tile)).tolist()
    return x, y


def _by_feet_in_pixels(room: Room, hops: int) -> tuple[str, ...]:
    return _route(_start_pixel(room), {piece: blob.foot for piece, blob in blobs(room).items()}, hops)


def _by_solids_in_pixels(room: Room, hops: int) -> tuple[str, ...]:
    return _route(_start_pixel(room), {piece: blob.centre for piece, blob in blobs(room).items()}, hops)


def _by_steps(room: Room, hops: int) -> tuple[str, ...]:
    tiles = {piece: piece.tile for piece in room.lettered}
    return _route(room.robots[0].tile, tiles, hops, lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]))


def _all_from_the_start(room: Room, hops: int) -> tuple[str, ...]:
    return letters(room.lettered, lambda piece: math.dist(piece.tile, room.robots[0].tile))[:hops]


NEAREST_ROUTE_ORDER = Task(
    SCENE,
    "Which solids does a robot visit if it always goes on to the nearest?",
    solve,
    answer=Items(),
    annotation="bbox_sequence",
    propose=propose,
    shortcuts=(
        Shortcut("nearest in pixels", _by_solids_in_pixels),
        Shortcut("nearest in pixels, by the feet", _by_feet_in_pixels),
        Shortcut("nearest by steps along the tiles", _by_steps),
        Shortcut("every distance from the start", _all_from_the_start),
    ),
)
