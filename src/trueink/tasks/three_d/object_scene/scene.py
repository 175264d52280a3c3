"""The room as a scene, and what its tasks share."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from trueink.authoring import Axis, Scene, Step, TaskParams
from trueink.tasks.three_d.object_scene.content import Piece, Robot, Room, Tile, name, shown
from trueink.tasks.three_d.object_scene.drawing import draw
from trueink.tasks.three_d.object_scene.reading import read
from trueink.tasks.three_d.object_scene.settings import SETTINGS
from trueink.tasks.three_d.object_scene.staging import Blob, Stage, moves


class Params(TaskParams):
    setting: Annotated[str, Axis("The room that the floor lies in.", tuple(SETTINGS), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=moves,
    shown=shown,
    # Staging keeps these overlaps slight.
    overlaps=("solid", "pole", "robot", "floater"),
    contrast={"view": 1, "floor": 1, "foot": 1, "robot": 1, "pole": 1},
    dense=True,
)


def blobs(room: Room, view: int = 0) -> dict[Piece, Blob]:
    """Where each solid is in a picture, for the shortcuts that go by pixels."""
    stage = Stage(room.with_pieces(()))
    return {piece: stage.blobs(piece)[view] for piece in room.pieces}


def tile_behind(room: Room, piece: Piece) -> Tile:
    """The tile that a solid would seem to rest on, if its stand were overlooked."""
    *eye, height = room.camera().eye.tolist()
    stretch = piece.lift / (height - piece.lift)
    x, y = (
        n + round(stretch * (at - origin))
        for n, at, origin in zip(piece.tile, room.ground(piece.tile), eye, strict=True)
    )
    return x, y


def letters(pieces: Iterable[Piece], key: Callable[[Piece], Any] | None = None) -> tuple[str, ...]:
    return tuple(piece.letter for piece in (sorted(pieces, key=key) if key else pieces))


def whereabouts(robot: Robot, tile: Tile) -> Step:
    """Where a tile lies for a robot, in words."""
    ahead, left = robot.offset(tile)
    along = Step("ahead" if ahead > 0 else "behind" if ahead else "level", tiles=abs(ahead))
    across = Step("left" if left > 0 else "right" if left else "in_line", tiles=abs(left))
    return Step("offset", along=along, across=across)


def facing(room: Room, robot: Robot, view: int = 0) -> Step:
    """Which way a robot faces in a picture."""
    # A camera looks between two ways of the tiles, so each of the four runs along a diagonal of the picture.
    quarter = (robot.turn + room.poses[view].yaw // 90) % 4
    way = Step(("up_right", "up_left", "down_left", "down_right")[quarter])
    return Step("faces", color=robot.color, robot=name("robot", robot.tile, view), way=way)
