"""Draws a room: its shell, and what stands or floats in it, in each view; and its plan."""

import math
from itertools import pairwise

import numpy as np

from trueink.authoring import Look
from trueink.kit import cards
from trueink.kit.arrows import arrowhead
from trueink.kit.palettes import ink_on
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import GLOW, TURNS, Light, Model, Thing, Vector
from trueink.tasks.three_d.object_scene import bodies
from trueink.tasks.three_d.object_scene.bodies import EDGE, FOOT_RADIUS, PAINTS, ROBOT_PAINTS
from trueink.tasks.three_d.object_scene.content import (
    BORDER,
    FLOATER_SIZES_PX,
    HEADINGS,
    SLAB,
    WALL,
    Piece,
    Plan,
    Robot,
    Room,
    Tile,
    frames,
    is_dark,
    name,
    turned,
)
from trueink.tasks.three_d.object_scene.settings import SETTINGS, bays, wall_model
from trueink.tasks.three_d.solids import box, rect

_SHADOW = "#141a33"
_PLAN = Box(916, 140, 1320, 544)
_BADGE_PX, _HALL_CAPITALS_PX = 11.5, 11


def draw(room: Room, look: Look) -> Picture:
    elements: list[Element] = []
    for view in range(len(room.poses)):
        camera = room.camera(view)
        # The light comes over the camera's left shoulder.
        bearing = math.radians(camera.yaw - 130)
        sun = (round(0.6 * math.sin(bearing), 3), round(0.6 * math.cos(bearing), 3), 0.8)
        parts = [*_shell(room, view, look, sun), *_things(room, view, look, sun), *_floaters(room, look, sun)]
        elements.append(group(parts, id=f"view-{view + 1}"))
    if len(room.poses) == 2:
        for view, frame in enumerate(frames(room.canvas)):
            elements.append(look.text(f"View {view + 1}", (frame.x0 + 8, frame.y1 - 22), 17, "title", align="left"))
        elements.append(path(Outline.line([(20, 560), (876, 560)]), stroke=look.theme.line, width=1.5))
    return look.page(room.canvas, [*elements, *(_plan(room, room.plan, look) if room.plan else ())])


def _shell(room: Room, view: int, look: Look, sun: Vector) -> list[Element]:
    """The floor, and the two far walls with what stands along them."""
    camera, style, theme = room.camera(view), look.choices["setting"], look.theme
    setting, half = SETTINGS[style], room.size / 2
    light = Light(sun, "#5b56a8", 0.13) if theme.dark else Light(sun, theme.page, 0.05)
    reach, palette = half + BORDER, {GLOW: "#ffe9a8" if theme.dark else "#e8f6ff"}
    outer = (-reach - WALL, reach + WALL)
    slab = Model(box(outer, outer, (-SLAB, 0), setting.base).painted("+z", setting.border, rect(outer, outer)))
    walls, props, shades = [], [], []
    far = [turn for turn in range(4) if camera.eye[:2] @ HEADINGS[turn] > 0]
    # Each wall runs on behind the next, to close the corner.
    for turn in sorted(far, key=lambda turn: (turn - 1) % 4 in far):
        spin = TURNS[turn][:2, :2].T
        walls.append(Thing("wall", wall_model(style, reach), tuple((-reach, 0) @ spin), turn, palette))
        shades.append(camera.project(rect((-reach, 0.3 - reach), (-reach, reach)) @ spin))
        gaps = [(before[1] + after[0]) / 2 for before, after in pairwise(bays(reach))]
        for index, along in enumerate(gaps):
            props.append(Thing("prop", setting.props[index % 2](), tuple((0.28 - reach, along) @ spin), turn))
    props.sort(key=lambda prop: -math.dist(prop.at, camera.eye[:2]))
    corners = np.array(rect((-0.5, 0.5), (-0.5, 0.5)))
    darker = np.array([room.ground(tile) for tile in room.tiles if is_dark(tile)])
    cuts = np.arange(1, room.size) - half
    joints = [ends for cut in cuts for ends in (((cut, -half), (cut, half)), ((-half, cut), (half, cut)))]
    grout = light.on(setting.grout)
    # A question may ask about a hall's dark tiles, so they are darker than a room's.
    dark = mix(setting.tiles[1], setting.grout, 0.42) if room.is_hall else setting.tiles[1]
    dark_id = f"shading-{view + 1}" if room.is_hall else ""
    floor = Outline.polygon(camera.project(corners * room.size))
    return [
        *Thing("slab", slab, (0, 0)).drawn(camera, light, room.canvas),
        path(floor, light.on(setting.tiles[0]), grout, 2.5, id=f"floor-{view + 1}"),
        path(Outline.polygon(camera.project(darker[:, None] + corners)), light.on(dark), id=dark_id),
        path(Outline.line(camera.project(joints)), stroke=grout, width=1.2, id=f"joints-{view + 1}"),
        path(Outline.polygon(shades), _SHADOW, opacity=0.13),
        *(part for thing in (*walls, *props) for part in thing.drawn(camera, light, room.canvas)),
    ]


def _things(room: Room, view: int, look: Look, sun: Vector) -> list[Element]:
    """The solids and the robots, from back to front, above their shadows."""
    camera = room.camera(view)
    things: list[Piece | Robot] = [*room.pieces, *room.robots]
    things.sort(key=lambda thing: -math.dist(room.ground(thing.tile), camera.eye[:2]))
    casts = [bodies.shadow(p.shape, room.ground(p.tile), p.size, sun) for p in room.pieces if not p.lift]
    shadows = Outline.join(Outline.polygon(camera.project(cast)) for cast in casts)
    feet, standing = [path(shadows, _SHADOW, opacity=0.25)] if casts else [], []
    for thing in things:
        at, foot = room.ground(thing.tile), name("foot", thing.tile, view)
        if isinstance(thing, Robot):
            feet.append(path(bodies.patch(camera, at, 0.38), _SHADOW, opacity=0.3, id=foot))
            standing.append(bodies.drawn_robot(camera, sun, room, thing, name("robot", thing.tile, view)))
            continue
        if thing.lift:
            feet.append(path(bodies.patch(camera, at, FOOT_RADIUS), "#565d72", EDGE, 1.5, id=foot))
            pole = Outline.line(camera.project([(*at, 0), (*at, thing.lift)]))
            standing.append(path(pole, stroke="#2a2f42", width=3.4, id=name("pole", thing.tile, view)))
        else:
            feet.append(path(bodies.patch(camera, at, 0.36 * thing.size), _SHADOW, opacity=0.2, id=foot))
        parts = [bodies.body(camera, sun, thing.shape, thing.color, np.array((*at, thing.lift)), thing.size)]
        if label := (thing.letter if view == len(room.poses) - 1 else thing.number):
            x, y = camera.project((*at, thing.lift + (0.5 if thing.shape == "sphere" else 0.3) * thing.size)).tolist()
            parts += _badge(room, look, label, (x, y))
        standing.append(group(parts, id=name("solid", thing.tile, view)))
    return [*feet, *standing]


def _badge(room: Room, look: Look, label: str, at: Point) -> list[Element]:
    if room.is_hall:  # A small plate leaves more of a small solid in sight.
        text = look.text(label, at, _HALL_CAPITALS_PX, "candidate_label", "#ffffff")
        return [path(Outline.rect(text.box.grown(3.2), 5), EDGE), text]
    text = look.text(label, at, 13, "candidate_label", "#ffffff")
    radius = max(_BADGE_PX, 1 + max(math.dist(at, corner) for corner in text.box.corners))
    return [path(Outline.ellipse(at, radius), EDGE), text]


def _floaters(room: Room, look: Look, sun: Vector) -> list[Element]:
    """Each is clear of the one behind it, and as much smaller as keeps its size in the picture."""
    camera, drawn = room.camera(), []
    depth = 0.62 * camera.distance
    for floater in reversed(room.floaters):
        size = FLOATER_SIZES_PX[floater.shape] * room.floater_scale * depth / camera.focal
        base = _along_ray(camera, floater.at, depth) - (0, 0, (0.52 if floater.shape == "sphere" else 0.4) * size)
        parts = [bodies.body(camera, sun, floater.shape, floater.color, base, size)]
        drawn.append(group([*parts, *_badge(room, look, floater.letter, floater.at)], id=f"floater-{floater.letter}"))
        depth -= 1.45 * size
    return drawn


def _along_ray(camera: Camera, pixel: Tile, depth: float) -> Array:
    across, down = np.subtract(pixel, camera.centre) / camera.focal
    return np.asarray(camera.eye + depth * ((across, down, 1) @ camera.axes))


def _plan(room: Room, plan: Plan, look: Look) -> list[Element]:
    step, robot = _PLAN.width / room.size, room.robots[0]

    def middle(tile: Tile) -> Point:
        x, y = turned(tile, plan.turn, room.size)
        return _PLAN.x0 + (x + 0.5) * step, _PLAN.y1 - (y + 0.5) * step

    cuts = [n * step for n in range(1, room.size)]
    lines = [((_PLAN.x0 + cut, _PLAN.y0), (_PLAN.x0 + cut, _PLAN.y1)) for cut in cuts]
    lines += [((_PLAN.x0, _PLAN.y0 + cut), (_PLAN.x1, _PLAN.y0 + cut)) for cut in cuts]
    heading = -90 * (robot.turn + plan.turn)
    tip = np.add(middle(robot.tile), 0.3 * step * np.array(HEADINGS[(robot.turn + plan.turn) % 4]) * (1, -1))
    elements = [
        cards.panel(look, _PLAN.grown(14)._replace(y0=_PLAN.y0 - 52)),
        look.text("Floor plan", (_PLAN.centre[0], _PLAN.y0 - 26), 16, "title"),
        path(Outline.rect(_PLAN), "#f7f6f1", EDGE, 2.5, id="plan"),
        path(Outline.line(lines), stroke=mix(EDGE, "#f7f6f1", 0.55), id="plan-lines"),
        path(
            Outline.rect(Box.around(middle(robot.tile), 0.82 * step, 0.82 * step), 5), ROBOT_PAINTS[robot.color], EDGE
        ),
        path(arrowhead(tuple(tip), heading, 0.6 * step, spread=0.36), "#ffffff", EDGE, 1.3, id="plan-robot"),
    ]
    for symbol in plan.symbols:
        at, paint = middle(symbol.tile), PAINTS[symbol.color]
        disc = path(Outline.ellipse(at, min(24, 0.39 * step)), paint, EDGE, 1.5)
        label = look.text(symbol.letter, at, 15, "candidate_label", ink_on(paint))
        elements.append(group([disc, label], id=f"symbol-{symbol.letter}"))
    return elements
