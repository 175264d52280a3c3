"""Roads, their markings, kerbs and paving, cut to the part of the ground that is in view."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import shapely

from trueink.picture import Element, Outline, group, mix, path
from trueink.picture.outline import Array
from trueink.tasks.three_d.models import TURNS, Light
from trueink.tasks.three_d.solids import disc, rect, spans
from trueink.tasks.three_d.street.content import Street
from trueink.tasks.three_d.street.districts import District
from trueink.tasks.three_d.street.plan import FRONTAGE, KERB, VIEW, floor

_FAR = 200
_CORNER_RADIUS, _KERB_HEIGHT, _SLAB = 1.6, 0.17, 1.13
_WHITE = "#f3f1ea"


@cache
def _blocks(arms: tuple[int, ...], setback: float) -> Array:
    """The land that is at least `setback` from the middle of every road."""
    roads = [shapely.Polygon(rect((-setback, _FAR), (-setback, setback)) @ TURNS[arm, :2, :2].T) for arm in arms]
    land = shapely.box(-_FAR, -_FAR, _FAR, _FAR).difference(shapely.union_all(roads))
    radius = max(0.3, _CORNER_RADIUS + KERB - setback)
    return np.asarray(shapely.get_parts(land.buffer(-radius).buffer(radius)))


def _clipped(lines: Array, corners: Array) -> Array:
    """The parts of straight lines, (n, 2, 2), that are inside a clockwise convex polygon."""
    inward = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (1, -1)
    start, end = (lines @ inward.T - (corners * inward).sum(axis=1)).transpose(1, 0, 2)
    crossing = start / np.where(start == end, 1, start - end)
    enter, leave = np.where(start < 0, crossing, 0).max(axis=1), np.where(end < 0, crossing, 1).min(axis=1)
    cut = lines[:, :1] + np.column_stack([enter, leave])[..., None] * (lines[:, 1:] - lines[:, :1])
    return np.asarray(cut[(enter < leave) & ~((start < 0) & (end < 0)).any(axis=1)])


def _along(start: float, end: float, offsets: Iterable[float]) -> list[list[tuple[float, float]]]:
    return [[(start, left), (end, left)] for left in offsets]


def _joints(start: float, side: int) -> list[list[tuple[float, float]]]:
    """The lines between the slabs of one pavement."""
    across = [[(x, side * (KERB + 0.25)), (x, side * FRONTAGE)] for x in np.arange(start, 34, _SLAB)]
    return across + _along(start, 60, [side * (FRONTAGE - _SLAB * row) for row in (1, 2)])


@cache
def _lines(arms: tuple[int, ...]) -> dict[str, Array]:
    """The middle lines of every kind of marking."""
    on_an_arm = {
        "zebra": _along(KERB + 0.9, KERB + 3.1, np.linspace(-3, 3, 7)),
        "stop on the right": [[(KERB + 3.9, -0.085), (KERB + 3.9, KERB - 0.3)]],
        "stop on the left": [[(KERB + 3.9, 0.3 - KERB), (KERB + 3.9, 0.085)]],
        "dashes": [[(a, 0), (b, 0)] for a, b in spans((KERB + 3.9, 100), 26, 1.6)],
        "joints": _joints(FRONTAGE - 2 * _SLAB, 1) + _joints(FRONTAGE - 2 * _SLAB, -1),
    }
    lines = {name: np.concatenate([own @ TURNS[arm, :2, :2].T for arm in arms]) for name, own in on_an_arm.items()}
    closed = [[(x, KERB + 0.25), (x, FRONTAGE)] for x in np.linspace(-3.9, 3.9, 7)]
    closed += _along(2 * _SLAB - FRONTAGE, FRONTAGE - 2 * _SLAB, [FRONTAGE - _SLAB, FRONTAGE - 2 * _SLAB])
    across_gaps = [closed @ TURNS[arm - 1, :2, :2].T for arm in range(4) if arm not in arms]
    lines["joints"] = np.concatenate([lines["joints"], *across_gaps])
    ends = rect((0.6 - KERB, KERB - 0.6), (0.6 - KERB, KERB - 0.6))
    lines["box"] = np.array([(ends[a], ends[b]) for a, b in ((0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3))])
    lots = shapely.union_all(_blocks(arms, FRONTAGE + 0.2)).intersection(shapely.box(-45, -45, 45, FRONTAGE + 1))
    rows = _along(-45, 45, [side * (1.3 + 2.6 * step) for side in (-1, 1) for step in range(14)])
    for name, whole in (("mowing", rows), ("bands", [*rows[1::2], *np.flip(rows[1::2], axis=2)])):
        cut = shapely.get_parts(shapely.intersection(shapely.linestrings(whole), lots))
        lines[name] = shapely.get_coordinates(cut).reshape(-1, 2, 2)
    return lines


def ground(street: Street, district: District, light: Light) -> list[Element]:
    camera, arms = street.camera, street.arms
    corners = floor(camera, 20)
    view, lines = shapely.Polygon(corners), _lines(arms)

    def land(setback: float, z: float = 0) -> Outline:
        parts = shapely.intersection(_blocks(arms, setback), view)
        rings = [shapely.get_coordinates(part)[:-1] for part in parts if not part.is_empty]
        return Outline.join(Outline.polygon(camera.project(np.insert(ring, 2, z, axis=1))) for ring in rings)

    def strips(name: str, width: float) -> Outline:
        ends = _clipped(lines[name], corners)
        side = (ends[:, 1] - ends[:, 0])[:, None, ::-1] * (-1, 1)
        side *= width / 2 / np.linalg.norm(side, axis=2, keepdims=True)
        return Outline.polygon(camera.project(np.concatenate([ends - side, ends[:, ::-1] + side], axis=1)))

    def cover(radius: float) -> Outline:
        return Outline.polygon(camera.project(disc((0, 0), radius, 32)))

    kerb = mix(district.pavement, "#ffffff", 0.55)
    road = [
        (
            strips("zebra", 0.52) + strips("stop on the left" if street.keeps_left else "stop on the right", 0.35),
            _WHITE,
        ),
        (strips("dashes", 0.17), district.centre_line),
        *([(strips("box", 0.13), "#e9c24a")] if district.box_junction else []),
        (cover(0.62), mix(district.asphalt, "#000000", 0.5)),
        (cover(0.5), mix(district.asphalt, "#ffffff", 0.38)),
        (cover(0.36), mix(district.asphalt, "#000000", 0.3)),
        (land(KERB, -_KERB_HEIGHT), mix(district.pavement, "#30343f", 0.4)),
    ]
    blocks = [
        (land(KERB + 0.25), district.pavement),
        (strips("joints", 0.045), mix(district.pavement, "#30343f", 0.16)),
        (land(FRONTAGE), kerb),
        (land(FRONTAGE + 0.2), district.lot),
        (strips("mowing", 1.3), mix(district.lot, "#ffffff", 0.09))
        if district.gardens
        else (strips("bands", 0.5), mix(district.lot, "#30343f", 0.09)),
    ]

    def painted(layers: list[tuple[Outline, str]]) -> list[Element]:
        return [path(outline, light.on(color)) for outline, color in layers if outline.ops]

    asphalt = light.on(district.asphalt)
    return [
        path(Outline.rect(VIEW), asphalt, id="ground"),
        path(Outline.polygon(camera.project(rect((-KERB, KERB), (-KERB, KERB)))), asphalt, id="junction"),
        group([*painted(road), path(land(KERB), light.on(kerb), id="kerb"), *painted(blocks)], id="paving"),
    ]
