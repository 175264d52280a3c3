"""A room as plain data, and the cameras that look at it. Lengths are in tiles."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from trueink.authoring import LARGE, TALL, WIDE
from trueink.picture import Box, Point
from trueink.tasks.three_d.camera import Camera

Tile = tuple[int, int]
SIZES, HEIGHTS = (0.56, 0.66, 0.76), (0.0, 0.6, 1.0, 1.4)
# From as high up as a hall is seen, a solid would hide the foot of a lower stand.
HALL_HEIGHTS = (0.0, 1.0, 1.4, 2.0, 2.6)
LETTERS = "ABCDEFGHJKLMNPRSTUVWXY"
# For more solids than there are letters.
CODES = tuple(letter + digit for letter in "ACEFHKMNPRTUVX" for digit in "23456789")
# By quarter turns counterclockwise.
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_YAWS, _PITCHES = (-40, -35, -30, -25, -20, 20, 25, 30, 35, 40), (33, 36, 39, 42)
# A floor of this many tiles a side, or more, is a hall. It is seen from higher and farther, to keep its tiles large.
HALL = 12
_HALL_YAWS, _HALL_PITCHES = (-16, -12, 12, 16), (46, 50)
BORDER, WALL, WALL_HEIGHT, SLAB = 0.55, 0.16, 1.6, 0.3
# The solids that are stout enough to overlap neighbours on every side, with the size at which each looks as large.
FLOATER_SIZES_PX = {"sphere": 94, "cylinder": 96, "prism": 96, "gem": 98}
# Floating solids whose middles are nearer than this overlap plainly.
TOUCHING_PX = 92
_HALL_FLOATER_SCALE, _HALL_ROBOT_SCALE = 0.86, 1.3
_DISTANCE_IN_FLOORS, _HALL_DISTANCE_IN_FLOORS = 2.1, 2.8


class Pose(NamedTuple):
    yaw: int
    pitch: int


class Piece(NamedTuple):
    """A solid over the middle of a tile, on a stand if it has `lift`.

    Its number shows in the first view, and its letter in the last.
    """

    tile: Tile
    shape: str
    color: str
    size: float
    lift: float = 0.0
    letter: str = ""
    number: str = ""


class Robot(NamedTuple):
    """What looks along the tiles. Its `shape` is that of a `robot`, or of a `camera` on a stand."""

    tile: Tile
    turn: int
    color: str = "green"
    shape: str = "robot"

    def offset(self, tile: Tile) -> Tile:
        """How many tiles ahead of it a tile lies, and how many to its left."""
        (east, north), x, y = HEADINGS[self.turn], tile[0] - self.tile[0], tile[1] - self.tile[1]
        return x * east + y * north, y * east - x * north


class Floater(NamedTuple):
    """A solid in the air. Its middle is `at` a pixel."""

    letter: str
    at: Tile
    shape: str
    color: str


class Symbol(NamedTuple):
    tile: Tile
    color: str
    letter: str


class Plan(NamedTuple):
    """The floor from above, after `turn` quarter turns counterclockwise. Its symbols run by letter."""

    turn: int
    symbols: tuple[Symbol, ...]


@dataclass(frozen=True)
class Room:
    """Pieces are in the order of their tiles. Floaters run from front to back, which a viewer sees only as `covers`."""

    size: int
    poses: tuple[Pose, ...]
    pieces: tuple[Piece, ...] = ()
    robots: tuple[Robot, ...] = ()
    plan: Plan | None = None
    floaters: tuple[Floater, ...] = ()
    covers: frozenset[tuple[str, str]] = frozenset()

    @property
    def tiles(self) -> list[Tile]:
        return [(x, y) for x in range(self.size) for y in range(self.size)]

    @property
    def is_hall(self) -> bool:
        return self.size >= HALL

    @property
    def floater_scale(self) -> float:
        return _HALL_FLOATER_SCALE if self.is_hall else 1

    @property
    def robot_scale(self) -> float:
        """A hall's robots are larger than its tiles would make them, so that their arrows stay plain."""
        return _HALL_ROBOT_SCALE if self.is_hall else 1

    @property
    def lettered(self) -> list[Piece]:
        return sorted((piece for piece in self.pieces if piece.letter), key=lambda piece: piece.letter)

    @property
    def canvas(self) -> Box:
        return WIDE if self.plan else TALL if len(self.poses) == 2 else LARGE

    def camera(self, view: int = 0) -> Camera:
        return camera_of(self.size, self.poses[view], frames(self.canvas)[view])

    def ground(self, tile: Tile) -> Point:
        """The middle of a tile. That of the floor is the origin."""
        return tile[0] - (self.size - 1) / 2, tile[1] - (self.size - 1) / 2

    def with_pieces(self, pieces: Iterable[Piece]) -> "Room":
        return replace(self, pieces=tuple(sorted(pieces)))


def shown(room: Room) -> Room:
    if not room.floaters:
        return room
    covers = {(front.letter, back.letter) for front, back in touching(room.floaters, room.floater_scale)}
    return replace(room, floaters=tuple(sorted(room.floaters)), covers=frozenset(covers))


def touching(floaters: Iterable[Floater], scale: float) -> list[tuple[Floater, Floater]]:
    reach = TOUCHING_PX * scale
    return [(one, other) for one, other in combinations(floaters, 2) if math.dist(one.at, other.at) < reach]


def angles(size: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The yaws and the pitches that a floor may be seen from."""
    return (_HALL_YAWS, _HALL_PITCHES) if size >= HALL else (_YAWS, _PITCHES)


def is_dark(tile: Tile) -> bool:
    return sum(tile) % 2 == 1


def name(kind: str, tile: Tile, view: int = 0) -> str:
    """That of a `solid`, a `robot` or the `foot` of either."""
    return f"{kind}-{view + 1}-{tile[0]}-{tile[1]}"


def turned(tile: Tile, turn: int, size: int) -> Tile:
    """Where a tile goes when the floor turns counterclockwise about its middle."""
    x, y = tile
    for _ in range(turn % 4):
        x, y = size - 1 - y, x
    return x, y


def frames(canvas: Box) -> tuple[Box, ...]:
    """The part of the canvas that each view fills."""
    if canvas == TALL:
        return Box(12, 10, 884, 552), Box(12, 568, 884, 1110)
    return (Box(12, 12, 896, 660),) if canvas == WIDE else (canvas.grown(-16),)


@cache
def camera_of(size: int, pose: Pose, frame: Box) -> Camera:
    """The camera whose picture of the room just fills the frame."""
    floors = _HALL_DISTANCE_IN_FLOORS if size >= HALL else _DISTANCE_IN_FLOORS
    camera = Camera((0, 0), floors * size + 2, pose.yaw, pose.pitch, 1, (0, 0))
    reach = size / 2 + BORDER + WALL
    xy = camera.project(list(product((-reach, reach), (-reach, reach), (-SLAB, WALL_HEIGHT + 0.1))))
    low, high = xy.min(axis=0), xy.max(axis=0)
    focal = float(np.min((frame.width, frame.height) / (high - low)))
    x, y = (frame.centre - focal * (low + high) / 2).tolist()
    return replace(camera, focal=focal, centre=(x, y))
