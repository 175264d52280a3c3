"""Reads a room from its ink: each camera from the floor, and then the tile that each thing stands on."""

import math
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.arrows import read_arrowhead
from trueink.picture import Box, Point
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera, to_ground
from trueink.tasks.three_d.object_scene.bodies import PAINTS, ROBOT_HEIGHT, body_box, robot_thing
from trueink.tasks.three_d.object_scene.content import (
    HALL_HEIGHTS,
    HEADINGS,
    HEIGHTS,
    SIZES,
    Floater,
    Piece,
    Plan,
    Pose,
    Robot,
    Room,
    Symbol,
    Tile,
    angles,
    camera_of,
    frames,
    is_dark,
    name,
    touching,
    turned,
)
from trueink.tasks.three_d.solids import rect

Places = dict[str, Mark | Spot]
_SLACK_PX, _SLACK_TILES = 1.2, 0.05
# Of two floating solids that overlap, the front one hides at least this much of the other.
_PLAIN_OVERLAP_PX2 = 220


def read(ink: Ink) -> Reading:
    places: Places = {}
    views = sorted(ink.all("view"), key=lambda view: view.centre[1])
    if len(views) != len(frames(ink.box)):
        raise Misread("a view is missing")
    first, *others = [_view(views[at], frame, at == 0) for at, frame in enumerate(frames(ink.box))]
    room = first.room
    first.bind(places, 0, 0)
    for second in others:
        turn = _turn_between(second.room.robots[0], room)
        second.bind(places, 1, -turn)
        room = _merged(room, second.room, turn)
    if ink.all("plan"):
        room = replace(room, plan=_plan(ink, room, places))
    return Reading(_with_floaters(room, ink.all("floater"), places), places)


class _View:
    """One picture of the room, taken as if its camera looked roughly north."""

    def __init__(self, room: Room, camera: Camera, view: Mark) -> None:
        self._camera, self._floor = camera, room
        self._feet = {self._tile(foot): foot for foot in view.all("foot")}
        self._pixels = {tile: camera.project(room.ground(tile)).tolist() for tile in self._feet}
        self._marks: dict[Tile, Mark] = {}
        lifts = dict(map(self._stand, view.all("pole")))
        pieces = [self._piece(mark, lifts) for mark in view.all("solid")]
        robots = sorted((self._robot(mark) for mark in view.all("robot")), key=lambda robot: robot.color)
        if self._marks.keys() != self._feet.keys():
            raise Misread("a stand or a shadow has nothing on it")
        self.room = replace(room, robots=tuple(robots)).with_pieces(pieces)

    def bind(self, places: Places, view: int, turn: int) -> None:
        for tile, mark in self._marks.items():
            true = turned(tile, turn, self.room.size)
            places[name(mark.family, true, view)] = mark
            places[name("foot", true, view)] = self._feet[tile].at(tuple(self._pixels[tile]))

    def _tile(self, foot: Mark) -> Tile:
        middle = to_ground(self._camera.homography, foot.outline.xy).mean(axis=0)
        return _whole(*(middle + (self._floor.size - 1) / 2).tolist())

    def _stand(self, pole: Mark) -> tuple[Tile, float]:
        bottom, top = pole.outline.vertices
        tile = min(self._pixels, key=lambda tile: math.dist(self._pixels[tile], bottom))
        heights = HALL_HEIGHTS if self._floor.is_hall else HEIGHTS
        ends = self._camera.project([(*self._floor.ground(tile), height) for height in heights]).tolist()
        lifts = [height for height, end in zip(heights, ends, strict=True) if math.dist(end, top) < _SLACK_PX]
        if len(lifts) != 1 or math.dist(ends[0], bottom) > _SLACK_PX:
            raise Misread(f"{pole} does not stand upright on a foot")
        return tile, lifts[0]

    def _under(self, mark: Mark) -> list[Tile]:
        """The tiles with a foot that could be its own, the likeliest first."""
        x, y = mark.centre
        near = [tile for tile, (u, v) in self._pixels.items() if abs(u - x) < 1.5 * mark.box.width and v > y - 20]
        return sorted(near, key=lambda tile: abs(self._pixels[tile][0] - x))

    def _piece(self, mark: Mark, lifts: dict[Tile, float]) -> Piece:
        """The solid on the foot where one of its shape would fill just its box."""
        shape, rim = mark.fact("shape"), mark.paths[0].box.grown(-mark.paint.width / 2)
        for tile in self._under(mark):
            base = np.array((*self._floor.ground(tile), lifts.get(tile, 0.0)))
            for size in SIZES:
                if _same(body_box(self._camera, shape, base, size), rim):
                    self._marks[tile] = mark
                    labels = ("", mark.text) if mark.text.isdigit() else (mark.text, "")
                    return Piece(tile, shape, mark.fact("color"), size, lifts.get(tile, 0.0), *labels)
        raise Misread(f"{mark} stands on no tile")

    def _robot(self, mark: Mark) -> Robot:
        # A level arrow keeps its direction when it is taken down to the ground.
        head = self._camera.matrix[:, :3].copy()
        head[:, 2] = self._camera.matrix @ (0, 0, ROBOT_HEIGHT * self._floor.robot_scale, 1)
        corners = to_ground(head, mark.one("arrow").outline.xy)
        turn = int(np.argmax(HEADINGS @ (corners[0] - corners.mean(axis=0))))
        for tile in self._under(mark):
            robot = Robot(tile, turn, mark.fact("color"), mark.fact("shape"))
            if _same(robot_thing(self._floor, robot).box(self._camera), mark.box):
                self._marks[tile] = mark
                return robot
        raise Misread(f"{mark} stands on no tile, or does not face the way of its arrow")


def _same(one: Box, other: Box) -> bool:
    return all(abs(ours - theirs) < _SLACK_PX for ours, theirs in zip(one, other, strict=True))


def _whole(x: float, y: float) -> Tile:
    if max(abs(x - round(x)), abs(y - round(y))) > _SLACK_TILES:
        raise Misread("something is off the middle of its tile")
    return round(x), round(y)


def _poses(size: int) -> list[Pose]:
    return [Pose(*pair) for pair in product(*angles(size))]


@cache
def _floors(size: int, frame: Box) -> Array:
    """The floor's corners from each pose, from left to right."""
    square = rect((-size / 2, size / 2), (-size / 2, size / 2))
    return np.array([sorted(camera_of(size, pose, frame).project(square).tolist()) for pose in _poses(size)])


def _view(view: Mark, frame: Box, is_first: bool) -> _View:
    joints = view.one("joints").outline
    size = joints.ops.count("M") // 2 + 1
    misfits = np.abs(_floors(size, frame) - sorted(view.one("floor").outline.vertices)).max(axis=(1, 2))
    if misfits.min() > _SLACK_PX:
        raise Misread("the floor is no square in perspective")
    pose = _poses(size)[int(misfits.argmin())]
    camera = camera_of(size, pose, frame)
    for end in (to_ground(camera.homography, joints.xy) + size / 2).tolist():
        _whole(*end)
    room = Room(size, (pose,))
    # A second view may be a quarter turn away, where the dark tiles of an even floor are the others.
    if is_first and room.is_hall and _shaded(view, camera, size) != [tile for tile in room.tiles if is_dark(tile)]:
        raise Misread("the wrong tiles are dark")
    return _View(room, camera, view)


def _shaded(view: Mark, camera: Camera, size: int) -> list[Tile]:
    middles = to_ground(camera.homography, view.one("shading").outline.xy).reshape(-1, 4, 2).mean(axis=1)
    return sorted(_whole(*middle) for middle in (middles + (size - 1) / 2).tolist())


def _turn_between(seen: Robot, room: Room) -> int:
    """How far the floor has been turned, to make the room's robot stand and face as it is seen to."""
    robot = room.robots[0]
    turn = (seen.turn - robot.turn) % 4
    if turned(robot.tile, turn, room.size) != seen.tile:
        raise Misread("the robot is not in the same place in both pictures")
    return turn


def _merged(first: Room, second: Room, turn: int) -> Room:
    again = sorted(piece._replace(tile=turned(piece.tile, -turn, first.size)) for piece in second.pieces)
    if [piece[:5] for piece in again] != [piece[:5] for piece in first.pieces]:
        raise Misread("the two views show different solids")
    pose = second.poses[0]
    pieces = (ours._replace(letter=theirs.letter) for ours, theirs in zip(first.pieces, again, strict=True))
    return replace(first, poses=(*first.poses, pose._replace(yaw=pose.yaw + 90 * turn))).with_pieces(pieces)


def _plan(ink: Ink, room: Room, places: Places) -> Plan:
    sheet = ink.one("plan").outline.hull_box
    step = sheet.width / (ink.one("plan-lines").outline.ops.count("M") // 2 + 1)

    def tile(point: Point) -> Tile:
        return _whole((point[0] - sheet.x0) / step - 0.5, (sheet.y1 - point[1]) / step - 0.5)

    arrow = ink.one("plan-robot")
    heading = round(-read_arrowhead(arrow.outline)[1] / 90) % 4
    turn = _turn_between(Robot(tile(arrow.centre), heading), room)
    marks = sorted(ink.all("symbol"), key=lambda mark: mark.text)
    places |= {f"symbol-{mark.text}": mark for mark in marks} | {"plan-robot": arrow}
    colors: dict[object, str] = {paint: color for color, paint in PAINTS.items()}
    symbols = (Symbol(turned(tile(m.centre), -turn, room.size), colors.get(m.paint.fill, ""), m.text) for m in marks)
    return Plan(turn, tuple(symbols))


def _with_floaters(room: Room, found: list[Mark], places: Places) -> Room:
    marks = {}
    for mark in found:
        badge = mark.paths[-2]  # the disc under its letter
        at = round(badge.centre[0]), round(badge.centre[1])
        marks[Floater(mark.text, at, mark.fact("shape"), mark.fact("color"))] = places[f"floater-{mark.text}"] = mark
    rims = {floater: mark.paths[0].geometry for floater, mark in marks.items()}
    covers = set()
    for pair in touching(marks, room.floater_scale):
        front, back = pair if marks[pair[0]].lies_over(marks[pair[1]]) else pair[::-1]
        if rims[front].intersection(rims[back]).area < _PLAIN_OVERLAP_PX2:
            raise Misread(f"{front.letter} and {back.letter} hardly overlap")
        covers.add((front.letter, back.letter))
    return replace(room, floaters=tuple(sorted(marks)), covers=frozenset(covers))
