"""Symmetrical specimens, their marks, and their reader. Each is drawn head up, in a circle of radius 100."""

import math
from functools import cache

import numpy as np
import shapely

from trueink.authoring import Mark, Misread, Rng, Spot
from trueink.picture import Box, Element, Gradient, Outline, Point, geometry, mix, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.illustrations.altered_familiar.content import FOLDS, Polar, Specimen, images
from trueink.tasks.illustrations.altered_familiar.shapes import DARK, curve, discs, middles, with_mirror_image

SPOT, APART = 4.8, 14
# Where a mark is its own mirror image, and so makes the number odd: on the trunk, the seam, or the tip of each arm.
ON_THE_AXIS = {
    "butterfly": [(12, 0), (12, 180), (32, 180)],
    "ladybird": [(46, 0), (22, 0), (12, 180), (36, 180), (62, 180)],
    "starfish": [(90, 0)],
}
_LEGS = with_mirror_image(
    Outline.line([[(56, -30), (73, -42), (76, -58)], [(70, 8), (87, 6), (96, 17)], [(56, 48), (74, 54), (74, 66)]])
)
_COLORS = {
    "butterfly": ("#f29a38", "#6db8ea", "#f2cd4e"),
    "ladybird": ("#e8503c", "#f08a34", "#ee6248"),
    "starfish": ("#c4472f", "#a8437a", "#b8561f"),
    "snowflake": ("#3a76b8", "#2f7f9e", "#5566b8"),
    "flower": ("#f4a9c0", "#f6cf62", "#c9b0ee"),
}


def _around(outline: Outline, kind: str) -> Outline:
    return Outline.join(outline.placed(turn=turn) for turn in range(0, 360, 360 // FOLDS[kind]))


@cache
def body_of(kind: str) -> Outline:
    if kind == "butterfly":
        wing = curve(
            (2, -20),
            (24, -66),
            (62, -76),
            (80, -58),
            (98, -38),
            (86, -6),
            (62, 4),
            (88, 22),
            (80, 58),
            (54, 74),
            (28, 88),
            (8, 56),
            (2, 30),
        )
        return with_mirror_image(wing)
    if kind == "ladybird":
        return Outline.ellipse((0, 10), 74, 80)
    if kind == "snowflake":
        return _around(Outline.line([(0, 0), (0, -98)]), kind)
    if kind == "flower":
        return _around(curve((0, 0), (-30, -58), (-44, -92), (0, -99), (44, -92), (30, -58), (0, 0)), kind)
    arm = Outline(
        "MCC", np.array([(-27, -37), (-18, -52), (-14, -99), (0, -99), (14, -99), (18, -52), (27, -37)], float)
    )
    return Outline.loop(*(arm.placed(turn=turn) for turn in range(0, 360, 72)))


def point_of(mark: Polar) -> Point:
    return polar((0, 0), mark[0], mark[1] - 90)


@cache
def room_for_marks(kind: str) -> list[Polar]:
    """Where a mark may be, in half of one repeat: well inside the body, and clear of its own images."""
    if kind == "snowflake":  # The middles of twigs, which all point outwards alike and so never cross.
        return [
            (radius, angle)
            for radius in range(34, 88, 2)
            for angle in range(3, 16)
            if 5.5 < point_of((radius, angle))[0] < min(11, radius / 5.5)
        ]
    inside = geometry.regions([body_of(kind)])[0].buffer(-SPOT - 2.5)
    marks = [(radius, angle) for radius in range(24, 96, 2) for angle in range(180 // FOLDS[kind] + 1)]
    if FOLDS[kind] == 1:
        marks = [mark for mark in marks[::5] if point_of(mark)[0] > 16 and point_of(mark)[1] > -52]
    marks = [mark for mark in marks if shapely.contains_xy(inside, *point_of(mark))]
    return [m for m in marks if all(math.dist(point_of(m), point_of(o)) >= APART for o in images(kind, m) - {m})]


def _twig(mark: Polar) -> Outline:
    arm = round(mark[1] / 60) * 60
    x, y = point_of((mark[0], mark[1] - arm))
    return Outline.line([(0, y + 0.7 * abs(x)), (2 * x, y - 0.7 * abs(x))]).placed(turn=arm)


def _details(kind: str, color: str) -> list[tuple[Outline, str | None, str | None]]:
    """What is painted between the body and its marks: outlines, each with its fill or its stroke."""
    feelers = with_mirror_image(Outline("MC", np.array([(2, 0), (4, -12), (10, -20), (18, -24)], float)))
    if kind == "butterfly":
        trunk, head = Outline.ellipse((0, 10), 9, 44), Outline.ellipse((0, -38), 8)
        return [(trunk, "#f6e7c4", DARK), (head, DARK, None), (feelers.placed((0, -44)), None, DARK)]
    if kind == "ladybird":
        head = curve((-36, -60), (-30, -94), (30, -94), (36, -60))
        seam = Outline.line([(0, -60), (0, 89)]) + feelers.placed((0, -82), 0.6)
        return [(head, DARK, None), (seam, None, DARK), (discs([(-13, -72), (13, -72)], 4), "#ffffff", None)]
    if kind == "snowflake":
        return [(Outline.polygon([polar((0, 0), 17, turn) for turn in range(30, 390, 60)]), "#e8f4fc", color)]
    if kind == "flower":
        return [(Outline.ellipse((0, 0), 19), "#e39a2c", mix("#e39a2c", DARK, 0.5))]
    return [(Outline.ellipse((0, 0), 11), mix(color, DARK, 0.25), None)]


def draw_specimen(rng: Rng, box: Box, specimen: Specimen, id: str) -> list[Element]:
    kind, scale = specimen.kind, min(box.width, box.height) / 202
    slack = box.width / 2 - 101 * scale
    centre, turn = (box.centre[0] + rng.uniform(-slack, slack), box.centre[1]), rng.uniform(0, 360)
    color, body = rng.choice(_COLORS[kind]), body_of(kind).placed(centre, scale, turn)
    if kind == "snowflake":
        twigs = Outline.join(map(_twig, sorted(specimen.marks))).placed(centre, scale, turn)
        parts = [path(body, None, color, 5 * scale, id=f"body-{id}")]
        marks = path(twigs, None, color, 3.6 * scale, id=f"marks-{id}")
    else:
        lit = Gradient.of((*centre, 100 * scale), mix(color, "#ffffff", 0.1 if kind == "starfish" else 0.4), color)
        spots = discs(map(point_of, sorted(specimen.marks)), SPOT).placed(centre, scale, turn)
        parts = [
            *([path(_LEGS.placed(centre, scale, turn), None, DARK, 3.5 * scale)] if kind == "ladybird" else []),
            path(body.placed((2, 4)), DARK, opacity=0.16),
            path(body, lit, mix(color, DARK, 0.75), (3.5 if kind == "butterfly" else 1.5) * scale, id=f"body-{id}"),
        ]
        marks = path(spots, "#fff3d6" if kind == "starfish" else DARK, id=f"marks-{id}")
    details = [path(o.placed(centre, scale, turn), fill, line, 2 * scale) for o, fill, line in _details(kind, color)]
    return [*parts, *details, marks]


def _pose(body: Mark) -> tuple[str, Point, float, float]:
    """The kind whose body this is, and its centre, scale and turn."""
    drawn = body.outline
    for kind in FOLDS:
        known = body_of(kind)
        if known.ops == drawn.ops:
            far = int(np.hypot(*(known.xy - known.xy[0]).T).argmax())
            ours, theirs = (outline.xy[[0, far]].tolist() for outline in (known, drawn))
            scale, turn = math.dist(*theirs) / math.dist(*ours), bearing(*theirs) - bearing(*ours)
            shifts = drawn.xy - known.placed(scale=scale, turn=turn).xy
            if np.ptp(shifts, axis=0).max() < 0.5:
                return kind, tuple(shifts.mean(axis=0).tolist()), scale, turn
    raise Misread(f"{body} is no known specimen")


def read_specimen(exhibit: Mark, letter: str) -> tuple[Specimen, dict[str, Spot]]:
    """The specimen, and where its symmetry calls for a mark that it lacks."""
    body = exhibit.one("body")
    kind, centre, scale, turn = _pose(body)
    spots = middles(exhibit.one("marks").outline)
    marks = [(round(math.dist(centre, at) / scale), round(bearing(centre, at) - turn + 90) % 360) for at in spots]
    specimen = Specimen(kind, frozenset(marks))
    gaps = [polar(centre, radius * scale, angle + turn - 90) for radius, angle in sorted(specimen.gaps)]
    return specimen, {f"gap-{letter}-{n}": body.at(gap, 20 * scale) for n, gap in enumerate(gaps)}
