"""Furnishings that carry no meaning. Each stands on, or hangs around, the point that it is given."""

import numpy as np

from trueink.authoring import Rng
from trueink.picture import Box, Element, Gradient, Outline, Point, mix, path

BRASS, DARK = "#c99a45", "#33261f"
LEAF = Outline("MCCZ", np.array([(0, 0), (0.3, -0.27), (0.7, -0.2), (1, 0), (0.7, 0.2), (0.3, 0.27), (0, 0)]))


def boxes(each: list[Box]) -> Outline:
    return Outline.polygon([box.corners for box in each])


def _shape(points: list[Point], at: Point, scale: float = 1) -> Outline:
    return Outline.polygon(points).placed(at, scale)


def plant(rng: Rng, at: Point, tall: float) -> list[Element]:
    clay, top = rng.choice(("#c4693f", "#d9c7a8", "#5b7f95")), (at[0], at[1] - 0.28 * tall)
    parts = []
    for green, reach, count in (("#2f6b45", 0.72, 7), ("#4c9455", 0.56, 6), ("#7dba68", 0.38, 5)):
        turns = [turn + rng.uniform(-7, 7) for turn in np.linspace(-138, -42, count)]
        leaves = [LEAF.placed(top, (reach * tall * rng.uniform(0.8, 1), 0.36 * tall), turn) for turn in turns]
        parts.append(path(Outline.join(leaves), green))
    return [
        *parts,
        path(_shape([(-0.11, 0), (0.11, 0), (0.15, -0.27), (-0.15, -0.27)], at, tall), clay),
        path(_shape([(0.04, 0), (0.11, 0), (0.15, -0.27), (0.06, -0.27)], at, tall), mix(clay, DARK, 0.2)),
        path(Outline.rect(Box.around(top, 0.35 * tall, 0.07 * tall), 2), mix(clay, "#ffffff", 0.18)),
    ]


def lamp(rng: Rng, at: Point, tall: float) -> list[Element]:
    x, y = at
    wide = min(46, 0.42 * tall)
    bulb, shade = (x, y - tall + 0.6 * wide), rng.choice(("#f7dc9a", "#f4c98a", "#f8e8c0"))
    glow = Gradient.of((*bulb, 2.4 * wide), ("#ffe2a0", 0.55), ("#ffe2a0", 0))
    return [
        path(Outline.ellipse(bulb, 2.4 * wide), glow),
        path(Outline.line([at, bulb]), None, BRASS, 4),
        path(_shape([(-0.6, 0.05), (0.6, 0.05), (0.2, -0.2), (-0.2, -0.2)], at, wide), mix(BRASS, DARK, 0.3)),
        path(_shape([(-1, 0.6), (1, 0.6), (0.55, -0.6), (-0.55, -0.6)], bulb, wide), shade, BRASS, 1.5),
        path(_shape([(0.5, 0.6), (1, 0.6), (0.55, -0.6), (0.28, -0.6)], bulb, wide), BRASS, opacity=0.3),
    ]


def globe(rng: Rng, at: Point, tall: float) -> list[Element]:
    centre, radius = (at[0], at[1] - 0.6 * tall), 0.33 * tall
    lands = [
        Outline.ellipse((0, 0), 0.42, 0.24).placed((centre[0] + x * radius, centre[1] + y * radius), radius, turn)
        for x, y, turn in ((-0.35, -0.35, rng.uniform(-50, 0)), (-0.2, 0.25, 70), (0.45, 0.05, rng.uniform(40, 110)))
    ]
    return [
        path(
            _shape([(-0.22, 0), (0.22, 0), (0.04, -0.1), (0.03, -0.22), (-0.03, -0.22), (-0.04, -0.1)], at, tall), BRASS
        ),
        path(Outline.ellipse(centre, radius), "#5fa3c4"),
        path(Outline.join(lands), "#d8cf8e"),
        path(Outline.arc(centre, 1.18 * radius, -65, 115), None, BRASS, 3),
    ]


def clock(rng: Rng, at: Point, tall: float) -> list[Element]:
    centre = (at[0], at[1] - 0.55 * tall)
    hands = [Outline.line([(0, 0), (reach * tall, 0)]).placed(centre, 1, rng.uniform(0, 360)) for reach in (0.15, 0.23)]
    return [
        path(
            _shape([(-0.8, 0), (0.8, 0), (0.74, -0.16), (0.36, -0.4), (-0.36, -0.4), (-0.74, -0.16)], at, tall),
            "#5d3720",
        ),
        path(Outline.ellipse(centre, 0.42 * tall), "#7d4b2a"),
        path(Outline.ellipse(centre, 0.3 * tall), "#fbf3df", BRASS, 2.5),
        path(Outline.join(hands), None, DARK, 2),
    ]


def cat(rng: Rng, at: Point, tall: float) -> list[Element]:
    """It lies asleep."""
    fur = rng.choice(("#dd9248", "#8d8a90", "#e8dcc8"))
    back = Outline("MCZ", np.array([(-0.6, 0), (-0.7, -0.95), (0.95, -0.95), (0.85, 0)]))
    ears = Outline.polygon(
        [[(-0.85, -0.35), (-0.84, -0.72), (-0.6, -0.5)], [(-0.54, -0.5), (-0.3, -0.72), (-0.29, -0.35)]]
    )
    tail = Outline("MC", np.array([(0.8, -0.14), (0.8, -0.02), (0.3, -0.06), (0, -0.1)]))
    eyes = Outline.join(Outline.arc((x, -0.32), 0.07, 20, 160) for x in (-0.7, -0.45))
    return [
        path(back.placed(at, tall), mix(fur, DARK, 0.12)),
        path((ears + Outline.ellipse((-0.57, -0.27), 0.32, 0.27)).placed(at, tall), fur),
        path(tail.placed(at, tall), None, mix(fur, DARK, 0.32), 0.15 * tall),
        path(eyes.placed(at, tall), None, DARK, 1.4),
    ]


def view(rng: Rng, box: Box, *, night: bool) -> list[Element]:
    """Hills under a sun or a moon."""
    sky, far, near = (
        (("#1d2a57", "#59619a"), "#2c4560", "#203748") if night else (("#8fc6ea", "#fbeccb"), "#93bd8a", "#5f9c68")
    )
    sun = (box.x0 + box.width * rng.uniform(0.25, 0.75), box.y0 + 0.25 * box.height)
    parts = [
        path(Outline.rect(box), Gradient.of((0, box.y0, 0, box.y1), *sky)),
        path(Outline.ellipse(sun, 0.12 * min(box.width, box.height)), "#fff3c4"),
    ]
    for color, level in ((far, 0.62), (near, 0.8)):
        crest = [(x, level + rng.uniform(-0.16, 0.12)) for x in (0, 0.33, 0.67, 1)]
        hill = Outline("MCLLZ", np.array([*crest, (1, 1), (0, 1)]))
        parts.append(path(hill.placed(box[:2], (box.width, box.height)), color))
    return parts


def painting(rng: Rng, box: Box) -> list[Element]:
    return [
        path(Outline.rect(box).placed((3, 4)), DARK, opacity=0.25),
        path(Outline.rect(box), "#f6eedc", BRASS, 6),
        *view(rng, box.grown(-10), night=False),
    ]


def window(rng: Rng, box: Box, cloth: str, *, night: bool) -> list[Element]:
    x, y = box.centre
    bars = Outline.rect(box) + Outline.line([[(x, box.y0), (x, box.y1)], [(box.x0, y), (box.x1, y)]])
    drape = Outline("MLCLLZ", np.array([(0, 0), (46, 0), (44, 0.3), (30, 0.55), (14, 0.66), (24, 1), (0, 1)]))
    drapes = [
        drape.placed((edge - 14 * side, box.y0 - 14), (side, box.height + 36))
        for edge, side in ((box.x0, 1), (box.x1, -1))
    ]
    return [
        *view(rng, box, night=night),
        path(bars, None, "#f3e9d6", 7),
        path(Outline.rect(Box(box.x0 - 10, box.y1, box.x1 + 10, box.y1 + 11), 2), "#dccdb2"),
        path(Outline.join(drapes), cloth, mix(cloth, DARK, 0.3), 1.5),
        path(Outline.line([(box.x0 - 20, box.y0 - 14), (box.x1 + 20, box.y0 - 14)]), None, BRASS, 5),
    ]
