"""The solids and the robot, and the functions that draw them."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import shapely

from trueink.picture import Box, Element, Gradient, Outline, Point, certify, group, mix, path
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import GLOW, TURNS, Light, Model, Thing, Vector
from trueink.tasks.three_d.object_scene.content import Robot, Room
from trueink.tasks.three_d.solids import Solid, box, disc, lathe, rect

PAINTS = {"red": "#e8463c", "blue": "#3d86f2", "yellow": "#f9d02a", "white": "#f4f5f7"}
ROBOT_PAINTS = {"green": "#3fc06a", "purple": "#a765e0"}
EDGE = "#151827"
FOOT_RADIUS, ROBOT_HEIGHT = 0.17, 1.12
# For a solid of size 1: its (height, radius) pairs, and its sides. A sphere has only its middle and radius.
# Each looks the same after a quarter turn, so none tells where a camera stands.
SHAPES = {
    "cube": (((0, 0.57), (0.8, 0.57)), 4),
    "pyramid": (((0, 0.68), (1.05, 0.002)), 4),
    "prism": (((0, 0.51), (0.72, 0.51)), 8),
    "gem": (((0, 0.27), (0.26, 0.53), (0.6, 0.53), (0.86, 0.27)), 8),
    "cylinder": (((0, 0.47), (0.74, 0.47)), 28),
    "cone": (((0, 0.52), (1.1, 0.002)), 28),
    "sphere": (((0.52, 0.52),), 0),
}
# Its tip comes first.
_ARROW = np.array([(5, 0), (0, 4.4), (0, 1.7), (-4.6, 1.7), (-4.6, -1.7), (0, -1.7), (0, -4.4)]) / 20
_RING = np.array(disc((0, 0), 1, 20))
_SPHERE = 0.52


@cache
def _solid(shape: str) -> Solid:
    profile, sides = SHAPES[shape]
    return lathe("body", *profile, sides=sides)


def _ball(camera: Camera, base: Array, size: float) -> Box:
    middle = np.add(base, (0, 0, _SPHERE * size))
    across = 2 * _SPHERE * size * camera.focal / float((middle - camera.eye) @ camera.axes[2])
    return Box.around(tuple(camera.project(middle).tolist()), across, across)


def body_box(camera: Camera, shape: str, base: Array, size: float) -> Box:
    """The bounds of a solid's picture, less its edge, found without drawing it."""
    if shape == "sphere":
        return _ball(camera, base, size)
    return Outline("", camera.project(_solid(shape).corners * size + base)).hull_box


def body(camera: Camera, sun: Vector, shape: str, color: str, base: Array, size: float) -> Element:
    """A solid whose underside has its middle at `base`. A reader may believe its shape and colour."""
    paint, light = PAINTS[color], Light(sun)
    lit, dim = mix(paint, "#ffffff", 0.45), light.on(paint, 3)
    if shape == "sphere":
        ball = _ball(camera, base, size)
        glint = ball.x0 + 0.34 * ball.width, ball.y0 + 0.3 * ball.width, 0.75 * ball.width
        parts = [path(Outline.ellipse(ball.centre, ball.width / 2), Gradient.of(glint, lit, paint, dim), EDGE, 1.5)]
        return certify(group(parts), shape=shape, color=color)
    solid = _solid(shape)
    xy = camera.project(solid.corners * size + base)
    facing = np.flatnonzero(solid.planes[:, :3] @ (camera.eye - base) / size + solid.planes[:, 3] > 0).tolist()
    rim, top = Outline.polygon(_hull(xy)), len(solid.faces) - 1
    if shape in ("cylinder", "cone"):
        x0, y0, x1, _ = rim.hull_box
        parts = [path(rim, Gradient.of((x0, y0, x1, y0), paint, lit, paint, light.on(paint, 2), dim), EDGE, 1.5)]
        facing = [top] if shape == "cylinder" and top in facing else []
    else:
        parts = [path(rim, paint, EDGE, 1.8)]
    for face in facing:
        shade = min(3, max(0, round(2.6 - 3.5 * float(solid.planes[face, :3] @ sun))))
        tone = mix(paint, "#ffffff", 0.22) if face == top else light.on(paint, shade)
        parts.append(path(Outline.polygon(xy[list(solid.faces[face])]), tone, mix(dim, EDGE, 0.55), 0.8))
    return certify(group(parts), shape=shape, color=color)


def _hull(xy: Array) -> Array:
    return shapely.get_coordinates(shapely.convex_hull(shapely.linestrings(xy)))[:-1]


def shadow(shape: str, at: Point, size: float, sun: Vector) -> Array:
    """What a solid on the floor casts on it."""
    slant = np.array(sun[:2]) / -sun[2] * 0.7
    if shape == "sphere":
        return np.asarray((_RING + slant) * _SPHERE * size + at)
    corners = _solid(shape).corners * size
    return np.asarray(_hull(corners[:, :2] + corners[:, 2:] * slant) + at)


def patch(camera: Camera, at: Point, radius: float) -> Outline:
    """A disc on the floor."""
    return Outline.polygon(camera.project(_RING * radius + at))


@cache
def _robot_model(scale: float) -> Model:
    eyes: Sequence[Sequence[Point]] = [disc((side, 0.95), 0.055, 8) for side in (-0.12, 0.12)]
    head = box((-0.29, 0.29), (-0.29, 0.29), (0.76, ROBOT_HEIGHT), "body")
    head = head.painted("+x", EDGE, rect((-0.24, 0.24), (0.81, 1.07), 0.04)).painted("+x", GLOW, *eyes)
    head = head.painted("+x", GLOW, rect((-0.09, 0.09), (0.835, 0.86))).painted(
        "+y -y", "#e9edf3", disc((0, 0.94), 0.08)
    )
    trunk = box((-0.16, 0.16), (-0.22, 0.22), (0.27, 0.7), "body")
    solids = [head, trunk.painted("+x", "#f4f5f7", rect((-0.13, 0.13), (0.38, 0.6), 0.03))]
    solids.append(box((-0.08, 0.08), (-0.08, 0.08), (0.7, 0.76), "#4a5165"))
    for side in (-1, 1):
        solids += [
            box((-0.12, 0.27), (0.04 * side, 0.21 * side), (0, 0.09), "#3a4054"),
            box((-0.07, 0.07), (0.06 * side, 0.19 * side), (0.09, 0.27), "#8d96a8"),
            box((-0.08, 0.36), (0.22 * side, 0.33 * side), (0.52, 0.64), "#8d96a8"),
            box((0.36, 0.47), (0.2 * side, 0.35 * side), (0.5, 0.66), "body"),
        ]
    return Model(*solids, scale=scale)


@cache
def _camera_model(scale: float) -> Model:
    case = box((-0.3, 0.28), (-0.25, 0.25), (0.7, ROBOT_HEIGHT), "body")
    reels = [disc((along, 0.91), 0.11) for along in (-0.15, 0.12)]
    hood = box((0.44, 0.56), (-0.21, 0.21), (0.71, 1.11), "#3a4054")
    return Model(
        lathe("#565d72", (0, 0.3), (0.07, 0.28), sides=12),
        box((-0.04, 0.04), (-0.04, 0.04), (0.07, 0.7), "#4a5165"),
        case.painted("+y -y", "#e9edf3", *reels).painted("-x", GLOW, rect((-0.17, 0.17), (0.79, 1.03), 0.03)),
        box((0.28, 0.44), (-0.12, 0.12), (0.79, 1.03), "#8d96a8"),
        hood.painted("+x", GLOW, disc((0, 0.91), 0.16)).painted("+x", EDGE, disc((0, 0.91), 0.08)),
        scale=scale,
    )


def robot_thing(room: Room, robot: Robot) -> Thing:
    model = (_camera_model if robot.shape == "camera" else _robot_model)(room.robot_scale)
    palette = {"body": ROBOT_PAINTS[robot.color], GLOW: "#b8fbff"}
    return Thing("robot", model, room.ground(robot.tile), robot.turn, palette)


def drawn_robot(camera: Camera, sun: Vector, room: Room, robot: Robot, id: str) -> Element:
    """A robot with an arrow on its head. A reader may believe its shape and colour."""
    thing = robot_thing(room, robot)
    tips = np.column_stack([_ARROW, np.full(len(_ARROW), ROBOT_HEIGHT)]) * room.robot_scale
    tips = tips @ TURNS[robot.turn].T + (*thing.at, 0)
    arrow = path(Outline.polygon(camera.project(tips)), "#ffffff", EDGE, 1.3, id=id.replace("robot", "arrow"))
    parts = [*thing.drawn(camera, Light(sun), room.canvas), arrow]
    return certify(group(parts, id=id), shape=robot.shape, color=robot.color)
