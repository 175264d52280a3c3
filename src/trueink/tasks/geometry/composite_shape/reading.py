"""A plan, read back from its ink. A dimension measures between the thin lines that its two ends touch."""

import math
from collections import defaultdict
from dataclasses import replace

import shapely
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.picture import Point
from trueink.picture.outline import bearing, polar
from trueink.tasks.geometry.composite_shape.drawing import shaded_region
from trueink.tasks.geometry.composite_shape.plan import (
    ACROSS,
    DOWN,
    Corner,
    Part,
    Plan,
    Semicircle,
    Side,
    Span,
    crossings,
    place,
    turned,
)
from trueink.tasks.geometry.plane import between, distance_to_segment

# Pixels: how near one thing is when it lies on another, and how far inside an outline its shading is looked at.
ON, JUST_INSIDE = 1.0, 4
# A corner is sharp, so a reply may point no farther from it than this. On a tilted page corners lie closer.
REACH, CROWDED_REACH = 16, 11


def read(ink: Ink) -> Reading:
    outlines = ink.all("outline")
    page = Plan(ink.box, _tilt(ink.all("extensions"), outlines))
    shading = rotate(shapely.union_all([mark.geometry for mark in ink.all("shading")]), -page.tilt, ink.box.centre)
    parts = {_part(_upright(mark, page), shading): mark for mark in outlines if "C" not in mark.outline.ops}
    semicircles = {_semicircle(_upright(mark, page), shading): mark for mark in outlines if "C" in mark.outline.ops}
    bare = Plan(ink.box, page.tilt, tuple(sorted(parts)), tuple(sorted(semicircles)))
    if shading.symmetric_difference(shaded_region(bare)).area > 0.02 * shading.length:
        raise Misread("the shading does not follow the outlines")
    numbers = _numbers(ink, bare)
    plan = replace(
        bare,
        lengths={span: int(number.text) for span, number in numbers.items() if number.text != "x"},
        asked=next((span for span, number in numbers.items() if number.text == "x"), None),
        equal_sides=_equal_sides(ink, bare),
    )
    places: dict[str, Mark | Spot] = {span.number: number for span, number in numbers.items()}
    places |= {f"part-{index}": parts[part] for index, part in enumerate(plan.parts)}
    spots: list[tuple[str, Point, Mark]] = [
        *(("corner", corner, mark) for part, mark in parts.items() for corner in part.corners),
        *(("corner", end, mark) for each, mark in semicircles.items() for end in (each.left, each.right)),
        *(("apex", each.apex, mark) for each, mark in semicircles.items()),
        *(("crossing", at, parts[part]) for at, part in crossings(parts).items()),
    ]
    reach = CROWDED_REACH if plan.tilt else REACH
    places |= {place(at, kind): mark.at(turned(at, plan.canvas, plan.tilt), reach) for kind, at, mark in spots}
    return Reading(plan, places)


def _tilt(extensions: list[Mark], outlines: list[Mark]) -> int:
    """That of the thin lines or, if there are none, of the rectangle that the outlines fill."""
    if not (lines := [line for mark in extensions for line in _in_pairs(mark.outline.vertices)]):
        corners = shapely.multipoints([vertex for mark in outlines for vertex in mark.outline.vertices])
        lines = _in_pairs([(x, y) for x, y in shapely.get_coordinates(shapely.oriented_envelope(corners))[:4]])
    return round(bearing(*max(lines, key=lambda line: math.dist(*line))) + 45) % 90 - 45


def _in_pairs(ends: list[Point]) -> list[tuple[Point, Point]]:
    return [(start, end) for start, end in zip(ends[::2], ends[1::2], strict=True) if start != end]


def _upright(mark: Mark, page: Plan) -> list[Point]:
    return [turned(vertex, page.canvas, -page.tilt) for vertex in mark.outline.vertices]


def _corner(at: Point) -> Corner:
    return round(at[0]), round(at[1])


def _part(vertices: list[Point], shading: BaseGeometry) -> Part:
    part = Part.of([_corner(vertex) for vertex in vertices], shaded=False)
    start, end = part.sides[0]
    inside = polar(between(start, end), JUST_INSIDE, bearing(start, end) + 90)
    return part._replace(shaded=bool(shapely.contains_xy(shading, *inside)))


def _semicircle(vertices: list[Point], shading: BaseGeometry) -> Semicircle:
    left, *bends, right = sorted(vertices)
    (x, y), radius = between(left, right), (right[0] - left[0]) / 2
    if any(abs(math.dist((x, y), at) - radius) > ON for at in bends) or abs(left[1] - right[1]) > ON:
        raise Misread("an arc is no semicircle on a level diameter")
    way = 1 if bends[0][1] > y else -1
    shaded = bool(shapely.contains_xy(shading, x, y + way * (radius - JUST_INSIDE)))
    return Semicircle(_corner(left), _corner(right), way, shaded)


def _numbers(ink: Ink, bare: Plan) -> dict[Span, Mark]:
    thin = [line for mark in ink.all("extensions") for line in _in_pairs(_upright(mark, bare))]
    written, found = ink.all("number"), {}
    for dimension in ink.all("dimension"):
        start, *_, end = _upright(dimension, bare)
        axis = DOWN if abs(start[0] - end[0]) < ON else ACROSS
        span = Span(axis, *sorted((round(start[axis]), round(end[axis]))))
        for tip in (start, end):
            corners = [corner for corner in bare.corners if abs(corner[axis] - tip[axis]) < ON]
            lines = [line for line in thin if abs(line[0][axis] - tip[axis]) < ON]
            if not corners or not any(all(_lies_on(at, *line) for at in (tip, *corners)) for line in lines):
                raise Misread(f"no thin line leads from {dimension} to the corners that it measures")
        first, *_, last = dimension.outline.vertices
        found[span] = sole((each for each in written if _stands_in(each, first, last)), f"number on {dimension}")
    if len(found) != len(written):
        raise Misread("the numbers and the dimension lines do not pair off")
    return found


def _lies_on(at: Point, start: Point, end: Point) -> bool:
    return distance_to_segment(at, start, end) <= ON


def _stands_in(number: Mark, start: Point, end: Point) -> bool:
    return distance_to_segment(number.centre, start, end) < number.box.height / 2


def _equal_sides(ink: Ink, bare: Plan) -> tuple[tuple[Side, ...], ...]:
    by_count = defaultdict(list)
    for mark in ink.all("ticks"):
        at = turned(mark.centre, bare.canvas, -bare.tilt)
        sides = [side for part in bare.parts for side in part.sides if _lies_on(at, *side)]
        if len(sides) != 1:
            raise Misread(f"{mark} does not lie on one side")
        by_count[mark.outline.ops.count("M")].append((min(sides[0]), max(sides[0])))
    return tuple(tuple(sorted(by_count[count])) for count in sorted(by_count))
