"""How many solids stand on a robot's own left or right."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.three_d.object_scene.content import HALL_HEIGHTS, Piece, Robot, Room, Tile, is_dark, name
from trueink.tasks.three_d.object_scene.scene import SCENE, Params, blobs, facing, tile_behind
from trueink.tasks.three_d.object_scene.staging import LIFTS, Stage, any_kinds, empty_room, with_a_robot

# By level: the floor's size, the solids, and the answers.
_SIZES, _SOLIDS = (5, 6, 8, 13, 22), (6, 9, 17, 45, 165)
_ANSWERS = (range(1, 6), range(1, 8), range(2, 10), range(10, 24), range(40, 58))
# By level from 3: the least share of the floor that both robots allow.
_SHARES = {3: 0.25, 4: 0.3, 5: 0.55}
# Which part of a robot's offset tells a side, and with what sign.
_SIDES = {"ahead": (0, 1), "behind": (0, -1), "left": (1, 1), "right": (1, -1)}
_NO_SIDE, _ANY_TILE, _DARK_TILE = "none", "any", "dark"


def _is_on(side: str, robot: Robot, tile: Tile) -> bool:
    part, sign = _SIDES[side]
    return robot.offset(tile)[part] * sign > 0


def _counts(room: Room, tile: Tile, side: str, other_side: str) -> bool:
    return all(_is_on(each, robot, tile) for each, robot in zip((side, other_side), room.robots, strict=False))


def _has_shade(tile: Tile, tiles: str) -> bool:
    return tiles == _ANY_TILE or is_dark(tile)


def _half(room: Room, side: str, robot: Robot) -> NDArray[np.bool_]:
    """Whether each tile is on that side, which hangs on its column alone or on its row alone."""
    along = range(room.size)
    xs = [_is_on(side, robot, (x, robot.tile[1])) for x in along]
    ys = [_is_on(side, robot, (robot.tile[0], y)) for y in along]
    return np.logical_or.outer(xs, ys)


def propose(rng: Rng, params: Params, aim: int) -> tuple[Room, Operands]:
    level = params.level
    room = with_a_robot(rng, empty_room(rng, _SIZES[level - 1]))
    side, other_side = rng.choice(("left", "right")), _NO_SIDE
    if level >= 3:
        room, other_side = with_a_robot(rng, room, "purple"), rng.choice(list(_SIDES))
        # Each robot must rule out a good part of the floor that the other allows.
        first, second = _half(room, side, room.robots[0]), _half(room, other_side, room.robots[1])
        both, fewer = np.sum(first & second), min(first.sum(), second.sum())
        require(both >= _SHARES[level] * room.size**2 and fewer >= both + 1.5 * room.size, "a robot is idle")
    tiles = _DARK_TILE if level == 5 else _ANY_TILE
    inside = [tile for tile in room.tiles if _counts(room, tile, side, other_side) and _has_shade(tile, tiles)]
    stage, kinds = Stage(room), any_kinds(rng, HALL_HEIGHTS[:3] if room.is_hall else LIFTS[level - 1])
    stage.scatter(rng, inside, aim, kinds)
    outside = sorted(set(room.tiles).difference(inside))
    if level == 1:
        outside = [tile for tile in outside if room.robots[0].offset(tile)[1]]
    stage.scatter(rng, outside, _SOLIDS[level - 1] - aim, kinds)
    return stage.room, {"side": side, "other_side": other_side, "tiles": tiles}


def solve(room: Room, side: str, other_side: str, tiles: str) -> Solution:
    steps, kept = list[Step](), list(room.pieces)
    for each, robot in zip((side, other_side), room.robots, strict=False):
        kept = [piece for piece in kept if _is_on(each, robot, piece.tile)]
        found = {"side": Step(f"side_{each}"), "feet": [name("foot", piece.tile) for piece in kept], "count": len(kept)}
        steps += [facing(room, robot), Step("of_those" if steps else "on_side", **found)]
    if tiles == _DARK_TILE:
        kept = [piece for piece in kept if is_dark(piece.tile)]
        steps.append(Step("on_dark", feet=[name("foot", piece.tile) for piece in kept], count=len(kept)))
    return Solution(len(kept), [name("solid", piece.tile) for piece in kept], steps)


def _count_where(room: Room, tiles: str, holds: Callable[[Piece], bool]) -> int:
    return sum(holds(piece) for piece in room.pieces if _has_shade(piece.tile, tiles))


def _by_the_picture(room: Room, side: str, other_side: str, tiles: str) -> int:
    """As if each robot looked straight into the picture."""
    seen, stage = blobs(room), Stage(room)

    def seems_on(each: str, robot: Robot, piece: Piece) -> bool:
        (x, y), (u, v), (part, sign) = stage.blobs(robot)[0].foot, seen[piece].foot, _SIDES[each]
        return (y - v, x - u)[part] * sign > 0

    asked = list(zip((side, other_side), room.robots, strict=False))
    return _count_where(room, tiles, lambda piece: all(seems_on(each, robot, piece) for each, robot in asked))


def _turned_round(room: Room, side: str, other_side: str, tiles: str) -> int:
    mirrored = {"left": "right", "right": "left"}
    sides = mirrored[side], mirrored.get(other_side, other_side)
    return _count_where(room, tiles, lambda piece: _counts(room, piece.tile, *sides))


def _first_robot(room: Room, side: str, tiles: str) -> int:
    return _count_where(room, tiles, lambda piece: _is_on(side, room.robots[0], piece.tile))


def _last_robot(room: Room, other_side: str, tiles: str) -> int | None:
    if other_side == _NO_SIDE:
        return None
    return _count_where(room, tiles, lambda piece: _is_on(other_side, room.robots[-1], piece.tile))


def _no_stands(room: Room, side: str, other_side: str, tiles: str) -> int:
    """Each solid taken to stand on the tile that is seen behind it."""
    behind = [tile_behind(room, piece) for piece in room.pieces]
    return sum(_counts(room, tile, side, other_side) and _has_shade(tile, tiles) for tile in behind)


def _any_shade(room: Room, side: str, other_side: str, tiles: str) -> int | None:
    if tiles == _ANY_TILE:
        return None
    return _count_where(room, _ANY_TILE, lambda piece: _counts(room, piece.tile, side, other_side))


def _area(room: Room, side: str, other_side: str) -> list[float]:
    return [sum(_counts(room, tile, side, other_side) for tile in room.tiles), len(room.pieces)]


OBSERVER_SIDE_COUNT = Task(
    SCENE,
    "How many solids stand on one robot's own left or right, and on a given side of another?",
    solve,
    answer=Integer(levels=_ANSWERS),
    annotation="bbox_set",
    propose=propose,
    shortcuts=(
        Shortcut("the picture's sides as the robots'", _by_the_picture),
        Shortcut("left and right swapped", _turned_round),
        Shortcut("the green robot alone", _first_robot),
        Shortcut("the purple robot alone", _last_robot),
        Shortcut("the stands ignored", _no_stands),
        Shortcut("the tiles' shade ignored", _any_shade),
    ),
    features=_area,
)
