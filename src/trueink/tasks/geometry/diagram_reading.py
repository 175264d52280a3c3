"""A diagram, read back from its ink as a viewer would: each mark belongs to whatever it lies by."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import shapely

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.picture import Point
from trueink.picture.outline import bearing, polar
from trueink.tasks.geometry.diagram import (
    ON,
    Angle,
    Circle,
    Diagram,
    Segment,
    Triangle,
    drawn,
    place,
    segment,
    snapped,
)
from trueink.tasks.geometry.plane import between, distance_to_segment

T = TypeVar("T")
# Pixels. A reply may point no farther than this from a dot.
REACH = 14


def read(ink: Ink) -> Reading:
    dots = {snapped(mark.centre): mark for mark in ink.all("dot")}
    lines = {_segment(mark): mark for mark in ink.all("line")}
    circles = tuple(sorted(map(_circle, ink.all("circle"))))
    bare = Diagram(ink.box, tuple(sorted(dots)), tuple(sorted(lines)), circles)
    stretches = [segment(*pair) for on_it in bare.mesh.on_line.values() for pair in pairwise(on_it)]
    corners = [snapped(vertex) for mark in ink.all("shading") for vertex in mark.outline.vertices]
    diagram = replace(
        bare,
        names=_paired(ink.all("name"), dots, math.dist),
        lengths=_paired(ink.all("length"), stretches, lambda at, ends: distance_to_segment(at, *ends)),
        angles=_angles(ink, bare),
        areas={_triangle_round(mark.centre, bare): mark.text for mark in ink.all("area")},
        right_angles=tuple(sorted(_spanned(mark.outline.vertices, bare) for mark in ink.all("square"))),
        parallels=_parallels(ink, bare),
        shaded=tuple(sorted(tuple(sorted(corners[at : at + 3])) for at in range(0, len(corners), 3))),
    )
    places: dict[str, Mark | Spot] = {
        place(at): lines[line].at(at, REACH) for (line, _), at in bare.mesh.touches.items()
    }
    return Reading(diagram, places | {place(at): mark.at(at, REACH) for at, mark in dots.items()})


def _segment(mark: Mark) -> Segment:
    if mark.outline.ops != "ML":
        raise Misread(f"{mark} is not straight")
    return segment(*map(snapped, mark.outline.vertices))


def _circle(mark: Mark) -> Circle:
    box = mark.outline.hull_box
    if abs(box.width - box.height) > ON:
        raise Misread(f"{mark} is not round")
    return Circle(snapped(box.centre), round(box.width / 2, 1))


def _paired(texts: list[Mark], things: Collection[T], distance: Callable[[Point, T], float]) -> dict[T, str]:
    """Each text belongs to the nearest thing, and no thing has two."""
    if texts and not things:
        raise Misread(f"{texts[0]} has nothing to belong to")
    found = {min((distance(text.centre, thing), thing) for thing in things)[1]: text.text for text in texts}
    if len(found) != len(texts):
        raise Misread("two texts belong to one part")
    return found


def _spanned(vertices: list[Point], bare: Diagram) -> Angle:
    """The angle whose arms a mark runs between, as far from the vertex on one as on the other."""
    start, through, *_, end = vertices
    found = [
        dot
        for dot, lines in bare.mesh.lines_at.items()
        if abs(math.dist(dot, start) - math.dist(dot, end)) < ON
        and all(any(distance_to_segment(tip, *line) < ON for line in lines) for tip in (start, end))
        and math.dist(dot, through) > math.dist(dot, start) - ON
    ]
    if not found:
        raise Misread(f"the mark at {through} does not span two lines that meet at a dot")
    angle = bare.mesh.angle(start, min(found, key=lambda dot: math.dist(dot, start)), end)
    if drawn((*angle[:2], through)) > drawn(angle):
        raise Misread(f"the mark at {through} does not go round the inside of an angle")
    return angle


def _angles(ink: Ink, bare: Diagram) -> dict[Angle, str]:
    """A label names the angle whose arc or vertex is nearest."""
    middles = {}
    for arc in ink.all("arc"):
        points = [(x, y) for x, y in arc.outline.xy.tolist()]
        angle = _spanned(points, bare)
        middles[angle] = polar(angle[1], math.dist(angle[1], points[0]), bearing(angle[1], angle[0]) + drawn(angle) / 2)
    found = _paired(ink.all("label"), middles, lambda at, it: min(math.dist(at, middles[it]), math.dist(at, it[1])))
    if len(found) != len(middles):
        raise Misread("an arc has no label")
    return found


def _parallels(ink: Ink, bare: Diagram) -> tuple[tuple[Segment, ...], ...]:
    by_count: dict[int, list[Segment]] = defaultdict(list)
    for mark in ink.all("arrows"):
        one_barb, tip, other_barb, *_ = mark.outline.vertices
        spine = tip, between(one_barb, other_barb)
        by_count[mark.outline.ops.count("M")] += [
            line for line in bare.lines if all(distance_to_segment(at, *line) < ON for at in spine)
        ]
    return tuple(tuple(sorted(by_count[count])) for count in sorted(by_count))


def _triangle_round(at: Point, bare: Diagram) -> Triangle:
    """The smallest that the lines make."""
    shapes = {corners: shapely.Polygon(corners) for corners in bare.mesh.triangles}
    around = {corners: shape.area for corners, shape in shapes.items() if shape.contains(shapely.Point(at))}
    if not around:
        raise Misread(f"the area at {at} stands in no triangle")
    return min(around, key=around.__getitem__)
