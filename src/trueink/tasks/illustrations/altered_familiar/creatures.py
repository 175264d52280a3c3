"""Creatures with any number of limbs. Each is drawn in a circle of radius 1, head up, and then put in its box."""

import math
from collections.abc import Callable

import numpy as np

from trueink.authoring import Rng
from trueink.picture import Box, Element, Gradient, Outline, group, mix, path
from trueink.picture.outline import polar
from trueink.tasks.illustrations.altered_familiar.shapes import DARK, curve, discs, tapered, with_mirror_image

Put = Callable[[Outline], Outline]


def _stage(rng: Rng, box: Box, ground: str, litter: str) -> tuple[Put, list[Element]]:
    """Where the creature goes, and the ground under it, strewn with pebbles or bubbles."""
    radius = 0.47 * min(box.width, box.height)
    slack = box.width / 2 - radius - 10
    centre, turn = (box.centre[0] + rng.uniform(-slack, slack), box.centre[1]), rng.uniform(-40, 40)
    inner = box.grown(-14)
    spots = [(rng.uniform(inner.x0, inner.x1), rng.uniform(inner.y0, inner.y1)) for _ in range(40)]
    clear = [at for at in (*spots, inner.corners[0]) if math.dist(at, centre) > radius]
    strewn = [Outline.ellipse((0, 0), 1, 0.8).placed(at, rng.uniform(3, 10)) for at in clear]
    light = Gradient.of((*centre, 1.7 * radius), mix(ground, "#ffffff", 0.6), ground)
    scenery = [path(Outline.rect(box, 4), light), path(Outline.join(strewn), litter, opacity=0.35)]
    return lambda outline: outline.placed(centre, radius, turn), scenery


def _glossy(outline: Outline, color: str) -> Element:
    box = outline.hull_box
    lit = (box.x0 + 0.38 * box.width, box.y0 + 0.35 * box.height, 0.7 * max(box.width, box.height))
    return path(outline, Gradient.of(lit, mix(color, "#ffffff", 0.4), color, mix(color, DARK, 0.4)), DARK, 1.5)


def _eyes(put: Put, x: float, y: float, size: float) -> list[Element]:
    whites, pupils = discs([(-x, y), (x, y)], size), discs([(-x, y + 0.15 * size), (x, y + 0.15 * size)], 0.5 * size)
    return [path(put(whites), "#ffffff", DARK, 1), path(put(pupils), DARK)]


def _legs(rng: Rng, put: Put, count: int, root: float, color: str, id: str) -> list[Element]:
    """Jointed legs, shared between the sides as evenly as may be."""
    legs, first = list[Element](), rng.choice((1, -1))
    for side, share in ((first, (count + 1) // 2), (-first, count // 2)):
        spread = min(52, 21 * share - 14)
        for angle in np.linspace(-spread, spread, share).tolist():
            bend = angle * 0.3 + rng.uniform(-2, 2)
            joints = [
                (root, angle),
                (0.5, angle - 0.4 * bend - 5),
                (0.76, angle + 0.4 * bend),
                (0.96, angle + bend + 4),
            ]
            leg = tapered([polar((0, 0), *joint) for joint in joints], (0.024, 0.03, 0.019, 0.007))
            legs.append(path(put(leg.placed(scale=(side, 1))), color, DARK, 1.2, id=f"{id}-{len(legs)}"))
    return legs


def spider(rng: Rng, box: Box, count: int, id: str) -> list[Element]:
    put, scenery = _stage(rng, box, "#e9d9b4", "#a88a58")
    color = rng.choice(("#6b4630", "#4a4458", "#7a3d2c"))
    chevrons = Outline.line([[(-0.08, y + 0.05), (0, y), (0.08, y + 0.05)] for y in (0.28, 0.38, 0.48)])
    body = [
        _glossy(put(Outline.ellipse((0, 0.42), 0.2, 0.29)), color),
        path(put(chevrons), None, "#f2cf8a", 3),
        _glossy(put(Outline.ellipse((0, 0), 0.22)), color),
        *_eyes(put, 0.065, -0.1, 0.048),
    ]
    return [*scenery, *_legs(rng, put, count, 0.2, color, id), group(body, id=f"over-{id}")]


def beetle(rng: Rng, box: Box, count: int, id: str) -> list[Element]:
    put, scenery = _stage(rng, box, "#cfe3a8", "#6f9f4e")
    shell = rng.choice(("#2f8a6a", "#3468a8", "#a8542a"))
    wing = curve((0, -0.16), (0.1, -0.16), (0.2, -0.2), (0.28, -0.14), (0.42, 0.2), (0.26, 0.6), (0, 0.62))
    ridges = Outline.join(
        Outline("MC", np.array([(x, -0.08), (x + 0.04, 0.1), (x + 0.02, 0.3), (0.6 * x, 0.48)])) for x in (0.1, 0.2)
    )
    body = [
        _glossy(put(Outline.ellipse((0, -0.47), 0.14, 0.13)), "#3a3038"),
        _glossy(put(Outline.ellipse((0, -0.26), 0.24, 0.16)), mix(shell, DARK, 0.35)),
        _glossy(put(with_mirror_image(wing)), shell),
        path(put(with_mirror_image(ridges)), None, mix(shell, DARK, 0.4), 1.5),
        *_eyes(put, 0.07, -0.51, 0.036),
    ]
    return [*scenery, *_legs(rng, put, count, 0.25, "#4a3a34", id), group(body, id=f"over-{id}")]


def _half_root(count: int, curl: float) -> float:
    """Half an arm's width where it begins. The more the arms curl, the thinner they are."""
    return min(0.11 if curl > 20 else 0.24, 0.22 * math.tan(math.pi / count))


def _arms(rng: Rng, put: Put, count: int, curl: float, color: str, id: str) -> list[Element]:
    """Arms all round, from a ring of radius 0.25."""
    along, arms = np.linspace(0, 1, 16), []
    root = _half_root(count, curl)
    for number in range(count):
        sway = rng.uniform(0.6, 1) * curl * np.sin(along * 6.5) * along
        angles, reach = 360 * number / count + sway * 6 / count, rng.uniform(0.65, 0.72)
        spine = [polar((0, 0), 0.25 + reach * t, angle) for t, angle in zip(along, angles, strict=True)]
        dots = Outline.join(Outline.ellipse(spine[n], 0.028 * (1.1 - along[n])) for n in range(2, 14, 2))
        limb = path(put(tapered(spine, 0.016 + (root - 0.016) * (1 - along) ** 0.9)), color, mix(color, DARK, 0.7), 1.6)
        arms.append(group([limb, path(put(dots), mix(color, "#ffffff", 0.7))], id=f"{id}-{number}"))
    return arms


def starfish(rng: Rng, box: Box, count: int, id: str) -> list[Element]:
    put, scenery = _stage(rng, box, "#f0dcae", "#c09a5c")
    color = rng.choice(("#e8743b", "#dd5a4c", "#e89a38"))
    root, headings = _half_root(count, 8), [360 * n / count for n in range(count)]
    corners = [polar(polar((0, 0), 0.258, way), 0.97 * root, way + side) for way in headings for side in (-90, 90)]
    bumps = discs([(0, 0), *(polar((0, 0), 0.15, way) for way in headings)], 0.03)
    body = [path(put(Outline.polygon(corners)), color), path(put(bumps), mix(color, "#ffffff", 0.7))]
    return [*scenery, *_arms(rng, put, count, 8, color, id), group(body, id=f"over-{id}")]


def octopus(rng: Rng, box: Box, count: int, id: str) -> list[Element]:
    put, scenery = _stage(rng, box, "#a9dbe4", "#ffffff")
    color = rng.choice(("#c9588c", "#d9674c", "#8f66c0"))
    body = [
        _glossy(put(Outline.ellipse((0, -0.02), 0.31, 0.34)), color),
        path(put(discs([(-0.1, -0.2), (0.04, -0.25), (0.14, -0.16)], 0.028)), mix(color, "#ffffff", 0.55)),
        *_eyes(put, 0.12, 0.07, 0.065),
        path(put(Outline.arc((0, 0.15), 0.07, 30, 150)), None, DARK, 2),
    ]
    return [*scenery, *_arms(rng, put, count, 26, color, id), group(body, id=f"over-{id}")]
