"""How the floor, the solid and the lamps are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from trueink.authoring import Look
from trueink.kit import cards
from trueink.picture import Box, Element, Gradient, Outline, Point, certify, group, mix, path
from trueink.picture.outline import Array, polar
from trueink.tasks.physics.shadow_cause.optics import COS_PITCH, SIN_PITCH, Solid, hull, seen

_SKETCH_SCALE = 0.5
_WHITE, _BLACK = "#ffffff", "#000000"


def floor(look: Look, area: Box) -> list[Element]:
    """The floor, with its pattern, and the skirting board of the wall behind."""
    color, ink, rng = look.theme.floor, look.theme.shadow, look.stream("floor")
    pattern, turn = look.choices["floor_pattern"], look.choices["floor_turn_deg"]
    skirting = Outline.rect(Box(-2, area.y0 - 17, area.x1 + 2, area.y0 - 0.5))
    bare = [
        path(Outline.rect(area), color, id="floor"),
        path(skirting, mix(color, _WHITE, 0.2 if look.theme.dark else 0.75), mix(color, ink, 0.4)),
    ]
    if pattern == "plain":
        return bare
    step = rng.choice((84, 100, 116)) * (0.6 if pattern == "planks" else 1)
    marks = np.arange(-760 + rng.uniform(0, step), 760, step)
    lines = [[(-800, y), (800, y)] for y in marks]
    if pattern == "planks":
        joints = [(x + row % 3 * 130, y) for row, y in enumerate(marks) for x in range(-800, 800, 390)]
        lines += [[(x, y), (x, y + step)] for x, y in joints]
    else:
        lines += [[(x, -800), (x, 800)] for x in marks]

    def on_floor(outline: Outline, make: Callable[[Array], Any], sides: int) -> Outline:
        xy = outline.placed(turn=turn).placed(area.centre, (1, SIN_PITCH)).xy.reshape(-1, sides, 2)
        clipped = shapely.clip_by_rect(make(xy), *area)
        return Outline.of_geometry(clipped)

    if pattern == "checker":
        dark = [Box(x, y, x + step, y + step).corners for i, x in enumerate(marks) for y in marks[i % 2 :: 2]]
        return [
            *bare,
            path(
                on_floor(Outline.polygon(dark), shapely.polygons, 4),
                mix(color, _WHITE, 0.07 if look.theme.dark else 0.3),
            ),
        ]
    return [*bare, path(on_floor(Outline.line(lines), shapely.linestrings, 2), None, mix(color, ink, 0.14), 1.5)]


def partitions(look: Look, bays: Sequence[Box]) -> Element:
    """A line between each bay and the next."""
    area = Box.enclosing(bays)
    lines = [[(x, area.y0), (x, area.y1)] for x in sorted({bay.x0 for bay in bays})[1:]]
    lines += [[(area.x0, y), (area.x1, y)] for y in sorted({bay.y0 for bay in bays})[1:]]
    return path(Outline.line(lines), None, mix(look.theme.floor, _WHITE, 0.3 if look.theme.dark else 0.85), 5)


def solid(body: Solid, color: str, id: str = "object") -> Element:
    """Shaded alike to left and right, so that it says nothing about the light."""
    (x, y), radius = body.at, body.radius
    light, dark, edge = mix(color, _WHITE, 0.45), mix(color, _BLACK, 0.22), mix(color, _BLACK, 0.62)
    base, top = seen(body.base, body.at), seen(body.top, body.at)
    faces: Sequence[tuple[Outline, str | Gradient]]
    if body.shape == "sphere":
        centre = (x, y - radius * COS_PITCH)
        faces = [
            (
                Outline.ellipse(centre, radius),
                Gradient.of((x, centre[1] - radius / 3, 1.25 * radius), mix(color, _WHITE, 0.6), light, color, dark),
            )
        ]
    elif body.shape == "cone":
        faces = [(Outline.of_geometry(hull(np.concatenate([base, top]))), dark)]
    elif body.shape == "cylinder":
        across = Gradient.of((x - radius, y, x + radius, y), dark, color, light, color, dark)
        faces = [(Outline.of_geometry(hull(np.concatenate([base, top]))), across)]
    else:
        upper, down = (
            np.broadcast_to(top, (4, 2)),
            Gradient.of((x, top[:, 1].min(), x, base[:, 1].max()), light, color, dark),
        )
        far_to_near = sorted(range(4), key=lambda side: base[side, 1] + base[side - 1, 1])
        faces = [(Outline.polygon([base[i - 1], base[i], upper[i], upper[i - 1]]), down) for i in far_to_near]
    width = max(1, 1.6 * body.size)
    parts = [path(outline, fill, edge, width) for outline, fill in faces]
    if body.shape == "cone":
        # No gradient converges on an apex, so the highlight is built of ever narrower glazes.
        front = seen(body.base * 0.97, body.at)
        wedges = [
            np.concatenate([np.add(top, (0, 2 * body.size)), front[24 - half : 25 + half]]) for half in range(17, 0, -1)
        ]
        parts += [path(Outline.polygon(wedge), light, opacity=0.1) for wedge in wedges]
    if len(top) > 1:
        parts.append(path(Outline.polygon(top), light, edge, width))
    return certify(group(parts, id=id), shape=body.shape)


def shadow_sketch(look: Look, body: Solid, lamp_base: Point, centre: Point, letter: str) -> list[Element]:
    """The body's shadow at a reduced size, centred on `centre`, with a dot where the body stands."""
    outline = Outline.of_geometry(body.shadow(lamp_base)).placed((-body.at[0], -body.at[1])).placed(scale=_SKETCH_SCALE)
    x, y = outline.hull_box.centre
    foot, theme = (centre[0] - x, centre[1] - y), look.theme
    shade = path(outline.placed(foot), mix(theme.card, theme.ink, 0.22), theme.ink, 2, id=f"outline-{letter}")
    return [
        certify(shade, shape=body.shape),
        path(Outline.ellipse(foot, 6), theme.accent, theme.card, id=f"foot-{letter}"),
    ]


def lamp(look: Look, name: str, at: Point, *, lit: bool | None) -> Element:
    """A lamp with its base `at`. With `lit` None it does not show whether it is on, and bears its name, if a letter."""
    (x, y), theme, model = at, look.theme, look.choices["lamp_model"]
    metal = mix(theme.shadow, theme.floor, 0.14)
    shine = mix(metal, theme.floor, 0.4)
    glass = {None: "#eef0ea", True: "#ffd83d", False: "#b4bac2"}[lit]
    bulb = (x, y - 120)

    def part(*points: Point, fill: str = metal) -> Element:
        """A shape that is the same to left and right, from its right half."""
        whole = [*points, *((-across, down) for across, down in reversed(points))]
        return path(Outline.polygon(whole).placed(bulb), fill, metal, 1.6)

    discs = [
        path(Outline.ellipse((x, y + drop), 22, 22 * SIN_PITCH - 2), fill, metal)
        for drop, fill in ((2.5, metal), (-2.5, shine))
    ]
    pole = group([part((2.5, 14), (2.5, 98), (5, 102), (6, 118), (3, 120))], id=f"lamp-{name}-pole")
    core = glass if lit is False else _WHITE
    glow = Gradient.of((*bulb, 20), core, glass, glass)
    if model == "globe":
        head = [part((9, 15), (9, 21), (3, 27)), path(Outline.ellipse(bulb, 19), glow, metal, 2)]
    elif model == "lantern":
        head = [part((17, -12), (11, 18), fill=glass), path(Outline.ellipse((x, y - 118), 5.5, 8), core, metal)]
        head += [part((12, 17), (12, 21), (3, 27)), part((2, -28), (3, -24), (21, -13), (21, -10))]
    else:
        pear = Outline.loop(Outline.arc((x, y - 123), 17, 135, 405), Outline.line([(x + 7, y - 101), (x - 7, y - 101)]))
        coil = Outline.line([(-3, 18), (-6, -3), (-2, 1), (2, -3), (6, 1), (3, 18)]).placed(bulb)
        head = [path(pear, glow, metal, 2), path(coil, None, "#a8772a", 1.3), part((8, 18), (8, 28), (3, 33))]
    if lit:
        rays = Outline.line([[polar(bulb, 29, turn), polar(bulb, 40, turn)] for turn in range(150, 391, 40)])
        head.append(path(rays, None, "#ffd83d" if theme.dark else "#b85c00", 4, id=f"lamp-{name}-rays"))
    if name.isalpha():
        head += [
            path(Outline.ellipse((x, y - 58), 19), theme.card, metal, 1.5),
            cards.badge(look, name, (x, y - 58), 17),
        ]
    facts = {"label": name} if lit is None else {"lit": str(lit).lower()}
    return group([group(discs, id=f"lamp-{name}-base"), pole, *head], id=f"lamp-{name}", **facts)


def shrunk(element: Element, about: Point, size: float) -> Element:
    """A lamp, or a part of one, at a smaller size. No line gets thinner than a pixel."""
    if element.children:
        return replace(element, children=tuple(shrunk(child, about, size) for child in element.children))
    paint, origin = element.paint, (about[0] * (1 - size), about[1] * (1 - size))
    fill = paint.fill
    if isinstance(fill, Gradient):
        x, y, radius = (size * each for each in fill.where)
        fill = Gradient.of((origin[0] + x, origin[1] + y, radius), *(color for _, color, _ in fill.stops))
    return path(element.outline.placed(origin, size), fill, paint.stroke, max(1, paint.width * size), id=element.id)
