"""Stands solids and robots on tiles so that each one, and the tile under it, can be seen in every view."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from trueink.authoring import Rng, require
from trueink.picture import Point
from trueink.tasks.three_d.object_scene.bodies import FOOT_RADIUS, PAINTS, SHAPES
from trueink.tasks.three_d.object_scene.content import (
    CODES,
    HALL_HEIGHTS,
    HEIGHTS,
    LETTERS,
    SIZES,
    Piece,
    Pose,
    Robot,
    Room,
    Tile,
    angles,
    frames,
)

# The heights of stands, by level.
LIFTS = (HEIGHTS[:1], HEIGHTS[:2], HEIGHTS[:3], HEIGHTS, HEIGHTS)
# These show round a label even on a hall's small tiles.
_STOUT_SHAPES = ("cube", "prism", "gem", "cylinder", "sphere")
# In a hall, a twin's solid moves by at most so many tiles each way.
_HALL_MOVE = 2
# A tile that has no room for one solid may have it for another.
_HALL_PASSES = 3
# A pole keeps this far from the middle of any other solid, where its letter is.
_POLE_GAP_PX = 18
_LABEL_REACH_PX = 15.5


class Blob(NamedTuple):
    """Roughly what something covers in a view: a disc, and under it a foot, which has a radius if it is a stand's."""

    centre: Point
    radius: float
    foot: Point
    foot_radius: float


class Stage:
    """A room that is being filled."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._matrices = [room.camera(view).matrix.tolist() for view in range(len(room.poses))]
        self._focals = [room.camera(view).focal for view in range(len(room.poses))]
        self._taken = {thing.tile: self.blobs(thing) for thing in room.robots}
        self._taken |= {piece.tile: self.blobs(piece) for piece in room.pieces}
        self.pieces = list(room.pieces)

    @property
    def room(self) -> Room:
        return self._room.with_pieces(self.pieces)

    def blobs(self, thing: Piece | Robot) -> list[Blob]:
        """One for each view."""
        x, y = self._room.ground(thing.tile)
        if isinstance(thing, Robot):
            height, radius, foot = 0.66 * self._room.robot_scale, 0.7 * self._room.robot_scale, 0.0
        else:
            height, radius, foot = thing.lift + 0.4 * thing.size, 0.58 * thing.size, FOOT_RADIUS * (thing.lift > 0)
        # Far off in a hall, the largest solids, which bear the labels, are hardly wider than those.
        least = _LABEL_REACH_PX if isinstance(thing, Piece) and self._room.is_hall and thing.size == SIZES[-1] else 0
        blobs = []
        for rows, focal in zip(self._matrices, self._focals, strict=True):
            u, v, w = [a * x + b * y + d for a, b, _, d in rows]
            depth = w + rows[2][2] * height
            centre = (u + rows[0][2] * height) / depth, (v + rows[1][2] * height) / depth
            blobs.append(Blob(centre, max(least, radius * focal / depth), (u / w, v / w), foot * focal / w))
        return blobs

    def fits(self, thing: Piece | Robot, instead_of: Tile | None = None) -> bool:
        if thing.tile in self._taken or not all(0 <= along < self._room.size for along in thing.tile):
            return False
        for view, (blob, frame) in enumerate(zip(self.blobs(thing), frames(self._room.canvas), strict=True)):
            if blob.centre[1] - 1.3 * blob.radius < frame.y0:
                return False
            x, radius = blob.centre[0], blob.radius
            for tile, blobs in self._taken.items():
                other = blobs[view]
                is_close = abs(x - other.centre[0]) <= 1.5 * (radius + other.radius)
                if is_close and tile != instead_of and not _apart(blob, other):
                    return False
        return True

    def add(self, piece: Piece) -> bool:
        """Whether there was room for it."""
        if fits := self.fits(piece):
            self._taken[piece.tile] = self.blobs(piece)
            self.pieces.append(piece)
        return fits

    def scatter(self, rng: Rng, tiles: Iterable[Tile], count: int, kinds: Sequence[Piece]) -> None:
        """Add `count` solids, each of one of these kinds, on any of these tiles."""
        goal, order = len(self.pieces) + count, rng.shuffled(tiles)
        for tile in order * 2:
            if len(self.pieces) < goal and tile not in self._taken:
                self.add(rng.choice(kinds)._replace(tile=tile))
        require(len(self.pieces) == goal, "the floor is too crowded")

    def spread(
        self,
        rng: Rng,
        tiles: Iterable[Tile],
        count: int,
        kinds: Sequence[Piece],
        measure: Callable[[Tile], float],
        gap: float,
        what: str,
    ) -> None:
        """Add `count` solids on tiles whose measures all lie at least `gap` apart."""
        taken: list[float] = []
        for tile in rng.shuffled(tiles) * (_HALL_PASSES if self._room.is_hall else 1):
            value = measure(tile)
            at = bisect(taken, value)
            is_free = all(abs(value - other) >= gap for other in taken[max(0, at - 1) : at + 1])
            if is_free and len(taken) < count and self.add(rng.choice(kinds)._replace(tile=tile)):
                taken.insert(at, value)
        require(len(taken) == count, f"too few {what} are free")


def _apart(one: Blob, other: Blob) -> bool:
    if math.dist(one.centre, other.centre) < 0.98 * (one.radius + other.radius):
        return False
    return _stand_is_clear(one, other) and _stand_is_clear(other, one)


def _stand_is_clear(stand: Blob, other: Blob) -> bool:
    return not stand.foot_radius or (
        math.dist(stand.foot, other.centre) > other.radius + stand.foot_radius
        and _from_pole(stand, other.centre) > max(_POLE_GAP_PX, 0.75 * other.radius)
        and _from_pole(stand, other.foot) > other.foot_radius + 3
    )


def _from_pole(stand: Blob, point: Point) -> float:
    (x0, y0), (x1, y1) = stand.foot, stand.centre
    share = min(1, max(0, (point[1] - y0) / (y1 - y0)))
    return math.dist(point, (x0 + share * (x1 - x0), y0 + share * (y1 - y0)))


def empty_room(rng: Rng, size: int) -> Room:
    yaws, pitches = angles(size)
    return Room(size, (Pose(rng.choice(yaws), rng.choice(pitches)),))


def with_a_robot(rng: Rng, room: Room, color: str = "green", shape: str = "robot") -> Room:
    """With one more robot, off the floor's edge and facing any way."""
    robot = Robot((rng.randrange(1, room.size - 1), rng.randrange(1, room.size - 1)), rng.randrange(4), color, shape)
    require(Stage(room).fits(robot), "one robot hides another")
    return replace(room, robots=(*room.robots, robot))


def any_kinds(rng: Rng, lifts: Sequence[float], count: int = 24) -> list[Piece]:
    """Solids that have yet to be given a tile."""
    shapes, colors = list(SHAPES), list(PAINTS)
    return [
        Piece((0, 0), rng.choice(shapes), rng.choice(colors), rng.choice(SIZES), rng.choice(lifts))
        for _ in range(count)
    ]


def kinds_for(rng: Rng, room: Room, lifts: Sequence[float], count: int = 24) -> list[Piece]:
    """Solids that can bear a label in this room. A hall has stands of its own heights."""
    if not room.is_hall:
        return any_kinds(rng, lifts, count)
    kinds = any_kinds(rng, HALL_HEIGHTS, count)
    return [kind._replace(shape=rng.choice(_STOUT_SHAPES), size=SIZES[-1]) for kind in kinds]


def labels(count: int) -> Sequence[str]:
    return (LETTERS if count <= len(LETTERS) else CODES)[:count]


def with_letters(rng: Rng, pieces: Sequence[Piece]) -> list[Piece]:
    pairs = zip(rng.shuffled(pieces), labels(len(pieces)), strict=True)
    return [piece._replace(letter=letter) for piece, letter in pairs]


def _within_reach(room: Room, tile: Tile) -> Iterable[Tile]:
    if not room.is_hall:
        return room.tiles
    across, along = (range(middle - _HALL_MOVE, middle + _HALL_MOVE + 1) for middle in tile)
    return product(across, along)


def moves(room: Room, rng: Rng) -> Iterator[Room]:
    """One solid stands on another tile: a near one first."""
    stage = Stage(room)
    trials = rng.shuffled((piece, tile) for piece in room.pieces for tile in _within_reach(room, piece.tile))
    for piece, tile in sorted(trials, key=lambda trial: math.dist(trial[0].tile, trial[1])):
        if stage.fits(moved := piece._replace(tile=tile), piece.tile):
            yield room.with_pieces(moved if each == piece else each for each in room.pieces)
