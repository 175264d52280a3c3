"""Which solids are nearer to the camera."""

import math
from itertools import pairwise
from typing import Any

from trueink.protocol.vocabulary import Items, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.three_d.object_scene.content import HEIGHTS, Room, Tile, name
from trueink.tasks.three_d.object_scene.scene import SCENE, Params, blobs, letters
from trueink.tasks.three_d.object_scene.staging import Stage, any_kinds, empty_room, with_letters

# By level: the floor's size, the lettered solids, the others, and the least step in distance, in tiles.
_LEVELS = ((5, 3, 0, 1.2), (6, 4, 1, 0.8), (8, 6, 4, 0.5), (9, 9, 8, 0.36), (10, 12, 12, 0.3))
_LEAST_STEP = 0.3


def _distances(room: Room) -> dict[Tile, tuple[float, float]]:
    """Each tile's distance over the floor from the camera: straight to it, and along the way that the camera looks."""
    x, y, _ = room.camera().eye.tolist()
    yaw = math.radians(room.poses[0].yaw)
    offsets = {tile: (room.ground(tile)[0] - x, room.ground(tile)[1] - y) for tile in room.tiles}
    return {tile: (math.hypot(u, v), u * math.sin(yaw) + v * math.cos(yaw)) for tile, (u, v) in offsets.items()}


def _step(near: tuple[float, float], far: tuple[float, float]) -> float:
    return min(far[0] - near[0], far[1] - near[1])


def propose(rng: Rng, params: Params, aim: Any) -> tuple[Room, Operands]:
    size, count, others, step = _LEVELS[params.level - 1]
    room = empty_room(rng, size)
    stage, distances = Stage(room), _distances(room)
    kinds = any_kinds(rng, HEIGHTS[:2] if params.level == 1 else HEIGHTS)
    # A narrow band of distances, so that the stands' heights outweigh them in the picture.
    nearest = min(depth for _, depth in distances.values())
    start = nearest + rng.uniform(0, max(0, 1.25 * size - 1.9 * step * count))
    ahead = [tile for tile in sorted(distances, key=lambda tile: distances[tile][0]) if distances[tile][1] >= start]
    while len(stage.pieces) < count:
        require(bool(ahead), "the floor is too shallow")
        tile = ahead.pop(rng.randrange(min(3, len(ahead))))
        if stage.add(rng.choice(kinds)._replace(tile=tile)):
            ahead = [other for other in ahead if _step(distances[tile], distances[other]) >= step]
    stage.pieces = with_letters(rng, stage.pieces)
    stage.scatter(rng, room.tiles, others, kinds)
    return stage.room, {}


def solve(room: Room) -> Solution:
    distances = _distances(room)
    order = sorted(room.lettered, key=lambda piece: distances[piece.tile])
    steps = (_step(distances[near.tile], distances[far.tile]) for near, far in pairwise(order))
    require(min(steps) >= _LEAST_STEP, "two solids are about equally far")
    found = [
        Step(
            "on_stand" if p.lift else "on_floor",
            letter=p.letter,
            solid=name("solid", p.tile),
            foot=name("foot", p.tile),
        )
        for p in room.lettered
    ]
    return Solution(
        letters(order),
        [name("solid", piece.tile) for piece in order],
        [*found, Step("by_feet", letters=letters(order))],
        among=math.factorial(len(order)),
    )


def _lower_first(room: Room) -> tuple[str, ...]:
    seen = blobs(room)
    return letters(room.lettered, lambda piece: -seen[piece].centre[1])


def _larger_first(room: Room) -> tuple[str, ...]:
    seen = blobs(room)
    return letters(room.lettered, lambda piece: -seen[piece].radius)


CAMERA_DISTANCE_ORDER = Task(
    SCENE,
    "In what order do solids of several sizes, on stands of several heights, stand from the camera?",
    solve,
    answer=Items(),
    annotation="bbox_sequence",
    propose=propose,
    shortcuts=(
        Shortcut("lower in the picture is nearer", _lower_first),
        Shortcut("larger is nearer", _larger_first),
        Shortcut("by rows of tiles", lambda room: letters(room.lettered, lambda piece: piece.tile[::-1])),
    ),
)
