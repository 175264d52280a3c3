"""The same solids, found again in a view from another side."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.three_d.object_scene.content import SIZES, Piece, Pose, Room, angles, name
from trueink.tasks.three_d.object_scene.scene import SCENE, Params, blobs, facing, letters, whereabouts
from trueink.tasks.three_d.object_scene.staging import Stage, empty_room, kinds_for, with_a_robot, with_letters

# By level: the floor's size, the solids, their kinds, those that are asked for, and the degrees between the views.
_LEVELS = (
    (4, 4, 4, 2, range(40, 61)),
    (5, 6, 3, 2, range(60, 101)),
    (6, 11, 2, 5, range(90, 151)),
    (8, 19, 1, 10, range(110, 161)),
    (14, 62, 1, 58, range(110, 161)),
)


def propose(rng: Rng, params: Params, aim: Any) -> tuple[Room, Operands]:
    size, count, kinds, asked, apart = _LEVELS[params.level - 1]
    room = empty_room(rng, size)
    first = room.poses[0]
    first_yaws, pitches = angles(size)
    yaws = [yaw + 90 * turn for yaw in first_yaws for turn in range(4)]
    yaw = rng.choice([yaw for yaw in yaws if abs((yaw - first.yaw + 180) % 360 - 180) in apart])
    room = with_a_robot(rng, replace(room, poses=(first, Pose(yaw, rng.choice(pitches)))))
    stage, alike = Stage(room), kinds_for(rng, room, (0.0,), kinds)
    width = SIZES[2 if room.is_hall else 1]
    # Stands of several heights would tell the solids apart.
    stage.scatter(rng, room.tiles, count, [kind._replace(size=width, lift=0.0) for kind in alike])
    pieces = rng.shuffled(with_letters(rng, stage.pieces))
    numbered = [piece._replace(number=str(number)) for number, piece in enumerate(pieces[:asked], 1)]
    return room.with_pieces([*numbered, *pieces[asked:]]), {"asked": asked}


def _numbered(room: Room) -> list[Piece]:
    return sorted((piece for piece in room.pieces if piece.number), key=lambda piece: int(piece.number))


def solve(room: Room) -> Solution:
    robot, pieces = room.robots[0], _numbered(room)
    steps = [Step("in_view", view=view + 1, faces=facing(room, robot, view)) for view in (0, 1)]
    for piece in pieces:
        before, after = (name("solid", piece.tile, view) for view in (0, 1))
        where = whereabouts(robot, piece.tile)
        steps.append(Step("match", number=piece.number, before=before, where=where, letter=piece.letter, after=after))
    witnesses = [name("solid", piece.tile, 1) for piece in pieces]
    return Solution(letters(pieces), witnesses, steps, among=math.perm(len(room.pieces), len(pieces)))


def edits(room: Room, rng: Rng) -> Iterator[Room]:
    """A number is on another solid."""
    for old in rng.shuffled(_numbered(room)):
        for new in rng.shuffled(piece for piece in room.pieces if not piece.number):
            changed = {old: old._replace(number=""), new: new._replace(number=old.number)}
            yield room.with_pieces(changed.get(piece, piece) for piece in room.pieces)


def _likest(room: Room, unlikeness: Callable[[Piece, Piece], float]) -> tuple[str, ...]:
    """For each numbered solid, the least unlike among those of its shape and colour."""

    def match(piece: Piece) -> Piece:
        twins = [other for other in room.lettered if (other.shape, other.color) == (piece.shape, piece.color)]
        return min(twins, key=lambda other: unlikeness(piece, other))

    return letters(map(match, _numbered(room)))


def _by_place(sign: int) -> Callable[[Room], tuple[str, ...]]:
    def guess(room: Room) -> tuple[str, ...]:
        before, after = blobs(room, 0), blobs(room, 1)
        (x0, y0), (x1, y1) = room.camera(0).centre, room.camera(1).centre
        moved = {
            piece: (x1 + sign * (blob.foot[0] - x0), y1 + sign * (blob.foot[1] - y0)) for piece, blob in before.items()
        }
        return _likest(room, lambda piece, other: math.dist(moved[piece], after[other].foot))

    return guess


def _by_distance_from_the_robot(room: Room) -> tuple[str, ...]:
    robot = room.robots[0].tile
    return _likest(room, lambda piece, other: abs(math.dist(piece.tile, robot) - math.dist(other.tile, robot)) // 0.5)


def _by_exact_distance(room: Room) -> tuple[str, ...]:
    robot = room.robots[0].tile
    return _likest(room, lambda piece, other: abs(math.dist(piece.tile, robot) - math.dist(other.tile, robot)))


MULTIVIEW_MATCH_ORDER = Task(
    SCENE,
    "Which solids in a second view are the numbered ones of the first?",
    solve,
    answer=Items(),
    annotation="bbox_sequence",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("by shape and colour alone", lambda room: _likest(room, lambda piece, other: 0)),
        Shortcut("the same place in the picture", _by_place(1)),
        Shortcut("the opposite place in the picture", _by_place(-1)),
        Shortcut("as far from the robot", _by_distance_from_the_robot),
        Shortcut("exactly as far from the robot", _by_exact_distance),
    ),
)
