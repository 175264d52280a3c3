"""A figure, read back from its ink as a viewer would: each mark belongs to whatever it lies by."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from trueink.authoring import Ink, Mark, Misread, Reading
from trueink.picture import Point
from trueink.picture.outline import angle_between, bearing, polar
from trueink.tasks.geometry.figure import (
    MINUS,
    UNLETTERED,
    Angle,
    Figure,
    Fold,
    Label,
    Line,
    Mesh,
    Side,
    Size,
    in_order,
    sides_of,
)
from trueink.tasks.geometry.layout import dashed_sides
from trueink.tasks.geometry.plane import crossing, distance_to_segment, mirrored, share_along

T = TypeVar("T")
# Within this many pixels, one thing lies on another.
ON = 1.0
_LABEL = re.compile(r"(?:(?P<name>[^\d\s])(?: = |$))?(?:\(?(?P<size>[-+\dx ]+)\)?°)?")


def read(ink: Ink) -> Reading:
    dots = _named_dots(ink)
    points = {name: _where(dot) for name, dot in dots.items()}
    strokes = [(_points_under(stroke, points), stroke.outline.ops.count("M") > 1) for stroke in ink.all("line")]
    bare = Figure(ink.box, points, _lines([names for names, _ in strokes], points))
    mesh, dashed = bare.mesh, {side for names, is_dashed in strokes if is_dashed for side in sides_of(names)}
    labels = _labels(ink, mesh)
    badges = {_line_under(badge.centre, mesh): badge for badge in ink.all("badge")}
    folds = tuple(sorted(_fold(flap, mesh, dashed) for flap in ink.all("flap")))
    if dashed != {side for fold in folds for side in dashed_sides(mesh, fold.before)}:
        raise Misread("a dashed line belongs to no fold")
    figure = replace(
        bare,
        labels={angle: _parsed(label.text) for angle, label in labels.items()},
        right_angles=tuple(sorted(_right_angle(square, mesh) for square in ink.all("square"))),
        parallels=_by_count((_line_under(mark.outline.vertices[1], mesh), mark) for mark in ink.all("arrows")),
        equal_sides=_by_count((_side_under(mark.centre, mesh), mark) for mark in ink.all("ticks")),
        badges={line: badge.text for line, badge in badges.items()},
        paper="".join(_point_at(corner, points) for sheet in ink.all("paper") for corner in sheet.outline.vertices),
        folds=folds,
    )
    places = {f"point-{name}": dot for name, dot in dots.items()}
    places |= {f"label-{angle}": label for angle, label in labels.items()}
    places |= {f"badge-{badge.text}": badge for badge in badges.values()}
    return Reading(figure, places)


def _nearest(to: Point, things: Mapping[T, Point]) -> T:
    if not things:
        raise Misread(f"the mark at {to} has nothing to belong to")
    return min(things, key=lambda thing: math.dist(to, things[thing]))


def _point_at(at: Point, points: Mapping[str, Point]) -> str:
    name = _nearest(at, points)
    if math.dist(at, points[name]) > ON:
        raise Misread(f"no point lies at {at}")
    return name


def _named_dots(ink: Ink) -> dict[str, Mark]:
    centres, names = {dot: dot.centre for dot in ink.all("point")}, ink.all("name")
    dots = {name.text: _nearest(name.centre, centres) for name in names}
    others = sorted((dot for dot in centres if dot not in dots.values()), key=_where)
    if len(names) != len(set(dots.values())) or len(others) > len(UNLETTERED):
        raise Misread("the points and their names do not pair off")
    return dots | dict(zip(UNLETTERED, others, strict=False))


def _where(dot: Mark) -> Point:
    return round(dot.centre[0], 2), round(dot.centre[1], 2)


def _points_under(stroke: Mark, points: Mapping[str, Point]) -> str:
    start, *bends, end = stroke.outline.vertices
    if any(distance_to_segment(bend, start, end) > ON for bend in bends):
        raise Misread(f"{stroke} is not straight")
    ends = _point_at(start, points) + _point_at(end, points)
    return _in_line([name for name, at in points.items() if distance_to_segment(at, start, end) <= ON], ends, points)


def _in_line(names: Iterable[str], pair: str, points: Mapping[str, Point]) -> Line:
    along = {name: share_along(points[name], points[pair[0]], points[pair[1]]) for name in names}
    return in_order("".join(sorted(along, key=along.__getitem__)))


def _lines(strokes: list[str], points: Mapping[str, Point]) -> tuple[Line, ...]:
    """Strokes that meet, and run straight on, are one line."""

    def ends(line: Line) -> tuple[Point, Point]:
        return points[line[0]], points[line[-1]]

    lines: list[Line] = []
    for line in strokes:
        for other in [other for other in lines if not set(other).isdisjoint(line)]:
            if not 1 < angle_between(bearing(*ends(line)), bearing(*ends(other))) < 179:
                lines.remove(other)
                line = _in_line(line + other, line, points)
        lines.append(line)
    for line, other in combinations(lines, 2):
        if set(line).isdisjoint(other) and crossing(*ends(line), *ends(other)):
            raise Misread(f"the lines {line} and {other} cross where there is no point")
    return tuple(sorted(lines))


def _side_under(at: Point, mesh: Mesh) -> Side:
    for line in mesh.lines:
        if distance_to_segment(at, mesh.points[line[0]], mesh.points[line[-1]]) <= ON:
            return min(sides_of(line), key=lambda side: distance_to_segment(at, *map(mesh.points.__getitem__, side)))
    raise Misread(f"the mark at {at} lies on no line")


def _line_under(at: Point, mesh: Mesh) -> Line:
    return mesh.line[_side_under(at, mesh)]


def _by_count(marked: Iterable[tuple[str, Mark]]) -> tuple[tuple[str, ...], ...]:
    """The parts that have one stroke, then those that have two, and so on."""
    groups = defaultdict(list)
    for part, mark in marked:
        groups[mark.outline.ops.count("M")].append(part)
    return tuple(tuple(sorted(groups[count])) for count in sorted(groups))


def _angle_spanned(start: Point, through: Point, end: Point, mesh: Mesh) -> Angle:
    """The angle whose arms a mark runs between, as far from the vertex on one as on the other."""
    first, second = _line_under(start, mesh), _line_under(end, mesh)
    shared = set(first) & set(second)
    if len(shared) != 1:
        raise Misread(f"the mark at {through} does not span two lines that meet")
    vertex = shared.pop()
    at, arms = mesh.points[vertex], {arm: mesh.heading[vertex + arm] for arm in mesh.arms[vertex]}
    one, other = (min(arms, key=lambda arm: angle_between(arms[arm], bearing(at, tip))) for tip in (start, end))
    angle = mesh.angle(one, vertex, other)
    if abs(math.dist(at, start) - math.dist(at, end)) > ON or not _lies_in(through, angle, mesh):
        raise Misread(f"the mark at {through} does not go round the inside of an angle")
    return angle


def _lies_in(at: Point, angle: Angle, mesh: Mesh) -> bool:
    return (bearing(mesh.points[angle[1]], at) - mesh.heading[angle[1] + angle[0]]) % 360 < mesh.drawn(angle)


def _right_angle(square: Mark, mesh: Mesh) -> Angle:
    start, corner, end = square.outline.vertices
    return _angle_spanned(start, corner, end, mesh)


def _labels(ink: Ink, mesh: Mesh) -> dict[Angle, Mark]:
    """A label names the angle of the nearest arc, and must stand inside that angle."""
    middles = {}
    for arc in ink.all("arc"):
        start, control, *_, end = ((x, y) for x, y in arc.outline.xy.tolist())
        angle = _angle_spanned(start, control, end, mesh)
        vertex = mesh.points[angle[1]]
        bisector = mesh.heading[angle[1] + angle[0]] + mesh.drawn(angle) / 2
        middles[angle] = polar(vertex, math.dist(vertex, start), bisector)
    written = ink.all("label")
    labels = {_nearest(label.centre, middles): label for label in written}
    if not len(written) == len(labels) == len(middles):
        raise Misread("the arcs and their labels do not pair off")
    for angle, label in labels.items():
        vertex, others = mesh.points[angle[1]], [line for line in mesh.lines if angle[1] not in line]
        cut_off = any(crossing(vertex, label.centre, mesh.points[line[0]], mesh.points[line[-1]]) for line in others)
        if cut_off or not _lies_in(label.centre, angle, mesh):
            raise Misread(f"the label {label.text!r} stands outside the angle of its arc")
    return labels


def _parsed(words: str) -> Label:
    if not (found := _LABEL.fullmatch(words.replace(MINUS, "-"))):
        raise Misread(f"{words!r} is no label of an angle")
    terms = re.findall(r"([-+]?)(\d*)(x?)", (found["size"] or "").replace(" ", ""))
    degrees = sum(int(sign + digits) for sign, digits, x in terms if digits and not x)
    times_x = sum(int(sign + (digits or "1")) for sign, digits, x in terms if x)
    return Label(Size(degrees, times_x) if found["size"] else None, found["name"] or "")


def _fold(flap: Mark, mesh: Mesh, dashed: set[Side]) -> Fold:
    """The crease is the side of the flap across which its mirror image is drawn in dashes."""
    corners = "".join(_point_at(corner, mesh.points) for corner in flap.outline.vertices)
    for first in range(len(corners)):
        turned = corners[first:] + corners[:first]
        images = [mirrored(mesh.points[name], mesh.points[turned[0]], mesh.points[turned[1]]) for name in turned]
        before = "".join(_nearest(image, mesh.points) for image in images)
        in_place = all(math.dist(image, mesh.points[name]) <= ON for image, name in zip(images, before, strict=True))
        if (
            in_place
            and set(sides_of(before[1:] + before[0])) <= mesh.line.keys()
            and dashed_sides(mesh, before) <= dashed
        ):
            return Fold(turned, before)
    raise Misread(f"{flap} is the mirror image of no dashed outline")
