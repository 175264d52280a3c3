"""Reads a map as a viewer does: ticks tell each line's downhill side, and heights are counted on from a label."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.axes import read_value_axis
from trueink.picture import Point
from trueink.picture.outline import bearing, polar
from trueink.tasks.charts.contour_map.content import ContourMap, Marker
from trueink.tasks.charts.contour_map.terrain import Contour, Terrain, Vertices


def read(ink: Ink) -> Reading:
    frame, marks = ink.one("frame").outline.hull_box, ink.all("contour")
    if not (note := re.fullmatch(r"Contour interval (\d+) (\w+)", ink.one("interval").text)):
        raise Misread("the map states no interval")
    lines = _facing_downhill([_line(mark) for mark in marks], ink.all("ticks"))
    order = sorted(range(len(lines)), key=lines.__getitem__)
    lines, marks = [lines[index] for index in order], [marks[index] for index in order]
    unnumbered = Terrain(frame, int(note[1]), note[2], tuple(lines))
    labels = {line: _at(ink.all("label"), middle, 4, "label in a gap") for line, middle in unnumbered.labels.items()}
    if len(labels) != len(ink.all("label")):
        raise Misread("a label is on no line")
    terrain = _numbered(unnumbered, {line: int(label.text) for line, label in labels.items()})

    places: dict[str, Mark | Spot] = {f"label-{line}": label for line, label in labels.items()}
    places |= {f"summit-{line}": marks[line].at(middle) for line, middle in terrain.summits.items()}
    markers = []
    for dot in ink.all("dot"):
        letter, start = _at(ink.all("letter"), dot.centre, 24, "letter at a dot").text, _rounded(dot.centre)
        paths = [path for path in ink.all("path") if path.outline.vertices[0] == start]
        markers.append(Marker(letter, tuple(paths[0].outline.vertices) if paths else (start,)))
        places[f"dot-{letter}"] = dot
        if paths:
            places |= _along(terrain, letter, sole(paths, "path from a dot"))
        elif (nearest := terrain.nearest(start))[1] > 0.5:
            raise Misread(f"the dot {letter} is on no line")
        else:  # These let a worked solution follow the line of the last dot, which is for maps that have one.
            contour, mark = terrain.contours[nearest[0]], marks[nearest[0]]
            stops = np.linspace(0, len(contour.points) - 1, 7).astype(int).tolist()
            places |= {f"stop-{number}": mark.at(contour.vertex(index)) for number, index in enumerate(stops)}
    return Reading(ContourMap(terrain, tuple(sorted(markers)), _profile(ink)), places)


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def _at(marks: Sequence[Mark], point: Point, reach: float, what: str) -> Mark:
    return sole((mark for mark in marks if math.dist(mark.centre, point) <= reach), what)


def _line(mark: Mark) -> Contour:
    """With no height yet, and running either way."""
    outline = mark.outline
    if outline.ops.count("M") > 2:
        raise Misread(f"{mark} is broken more than once")
    resumes = outline.ops.rindex("M")
    return Contour.through(outline.xy, 0, resumes - 1 if resumes else None)


def _facing_downhill(lines: Sequence[Contour], ticks: Sequence[Mark]) -> list[Contour]:
    """Each line turned so that its ticks are on its left. One that has none must be closed, and is a hill's."""
    feet = {foot: tip for mark in ticks for foot, tip in mark.outline.xy.view(complex).reshape(-1, 2).tolist()}
    turned = []
    for contour in lines:
        points = contour.points.view(complex).ravel().tolist()
        ticked = [index for index in range(1, len(points) - 1) if points[index] in feet]
        on_left = {((feet[points[n]] - points[n]) / (points[n + 1] - points[n - 1])).imag < 0 for n in ticked}
        if len(on_left) > 1 or not (on_left or contour.closed):
            raise Misread(f"the line from {contour.vertex(0)} has no one downhill side")
        turned.append(contour if (on_left.pop() if on_left else contour.is_hill) else contour.reversed())
    return turned


def _numbered(terrain: Terrain, printed: dict[int, int]) -> Terrain:
    """A line is one interval higher for each other line that it lies uphill of. Every label must agree."""
    inside = terrain.frame.grown(-0.5)  # A line may graze the frame, and a point on the frame is within no side.
    x, y = np.clip([contour.vertex(len(contour.points) // 2) for contour in terrain.contours], inside[:2], inside[2:]).T
    rings = Vertices.of([contour.ring(terrain.frame) for contour in terrain.contours])
    sides = np.asarray(shapely.polygons(shapely.linearrings(rings.x, rings.y, indices=rings.line)))
    shapely.prepare(sides)
    uphill_of = shapely.contains_xy(sides[:, None], x, y) != [[contour.is_hollow] for contour in terrain.contours]
    np.fill_diagonal(uphill_of, False)
    rises = (uphill_of.sum(axis=0) * terrain.interval).tolist()
    if len(bases := {height - rises[line] for line, height in printed.items()}) != 1:
        raise Misread("the labels, the ticks and the interval disagree")
    base = bases.pop()
    contours = (contour.at_height(base + rise) for contour, rise in zip(terrain.contours, rises, strict=True))
    return replace(terrain, contours=tuple(contours))


def _along(terrain: Terrain, letter: str, path: Mark) -> dict[str, Spot]:
    legs = pairwise(path.outline.vertices)
    points = [polar(leg[0], along, bearing(*leg)) for leg in legs for along, _, _ in terrain.crossings(*leg)]
    return {f"end-{letter}": path.vertex(-1)} | {f"crossing-{letter}-{n}": path.at(at) for n, at in enumerate(points)}


def _profile(ink: Ink) -> tuple[int, ...]:
    if not (stations := ink.all("station")):
        return ()
    scale = read_value_axis(ink, "rise_axis", ink.one("gridlines")).scale
    return tuple(round(scale.invert(station.centre[1])) for station in stations)
