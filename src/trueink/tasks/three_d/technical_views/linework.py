"""Draws a view's strokes, and reads them back. Dashes keep in step with the grid, so every corner is inked."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from trueink.authoring import Mark, Misread
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.picture.outline import Array
from trueink.tasks.three_d.technical_views.parts import Stroke, View
from trueink.tasks.three_d.technical_views.styles import Pens

# The pieces of one square's length of each kind of line.
_SOLID = ((0.0, 1.0),)
_DASHED = ((0.0, 0.14), (0.36, 0.64), (0.86, 1.0))
_CHAIN = ((-0.3, 0.3), (0.47, 0.53), (0.7, 1.3))
_HATCH = np.array([((0, 0), (1, 1)), ((0.5, 0), (1, 0.5)), ((0, 0.5), (0.5, 1))])
_SLACK = 0.02


class Frame(NamedTuple):
    """Where a view is: its lower left corner and the side of a square in pixels, and its size in squares."""

    corner: Point
    unit: float
    width: int
    height: int

    @property
    def box(self) -> Box:
        x, y = self.corner
        return Box(x, y - self.height * self.unit, x + self.width * self.unit, y)

    def pixels(self, points: ArrayLike) -> Array:
        return np.asarray(np.multiply(points, (self.unit, -self.unit)) + self.corner)

    def pixel(self, u: float, v: float) -> Point:
        return self.corner[0] + u * self.unit, self.corner[1] - v * self.unit

    def squares(self, pixels: ArrayLike) -> Array:
        return np.asarray(np.subtract(pixels, self.corner) / (self.unit, -self.unit))


def grid(frame: Frame, pens: Pens, key: str) -> Element:
    lines = [((u, 0), (u, frame.height)) for u in range(frame.width + 1)]
    lines += [((0, v), (frame.width, v)) for v in range(frame.height + 1)]
    return path(Outline.line(frame.pixels(lines)), stroke=pens.grid, id=f"grid-{key}")


def drawn_view(view: View, frame: Frame, pens: Pens, key: str) -> list[Element]:
    weight = min(1.0, 0.35 + frame.unit / 45)
    solid, dashed, elements = sorted(view.solid), sorted(view.dashed), []
    hatched = np.array([(u, v) for kind, u, v in solid if kind == "hatch"])
    if len(hatched):
        tiles = Outline.polygon(frame.pixels(hatched[:, None] + Box(0, 0, 1, 1).corners))
        hatching = Outline.line(frame.pixels((hatched[:, None, None] + _HATCH).reshape(-1, 2, 2)))
        elements.append(path(tiles, pens.note, opacity=0.16))
        elements.append(path(hatching, stroke=mix(pens.note, pens.paper, 0.25), width=0.9, id=f"hatching-{key}"))
    rings = Outline.join(Outline.ellipse(frame.pixel(*at), radius * frame.unit) for at, radius in _circles(solid))
    crosses = [] if len(hatched) else [arm for circle in _circles(solid + dashed) for arm in _cross(*circle)]
    layers = (
        ("crosses", Outline.line(frame.pixels(crosses)) if crosses else Outline.join(()), pens.centre, 1.0),
        ("centres", _lines(frame, solid, _CHAIN, "axis-"), pens.centre, 1.0),
        ("hidden", _lines(frame, dashed, _DASHED) + _dashed_rings(frame, dashed), pens.hidden, 1.8 * weight),
        ("visible", _lines(frame, solid, _SOLID), pens.edge, pens.width * weight),
    )
    for layer, outline, color, width in layers:
        if outline.ops:
            elements.append(path(outline, stroke=color, width=width, id=f"{layer}-{key}"))
    if rings.ops:
        fill = pens.paper if len(hatched) else None
        elements.append(path(rings, fill, pens.edge, pens.width * weight, id=f"circles-{key}"))
    return elements


def _circles(strokes: Iterable[Stroke]) -> list[tuple[Point, float]]:
    radii = [(int(kind[-1]) / 2, u, v) for kind, u, v in strokes if kind.startswith("circle")]
    return [((u + radius, v + radius), radius) for radius, u, v in radii]


def _cross(centre: Point, radius: float) -> list[tuple[Point, Point]]:
    (u, v), reach = centre, radius + 0.18
    return [((u - reach, v), (u + reach, v)), ((u, v - reach), (u, v + reach))]


def _lines(frame: Frame, strokes: list[Stroke], pieces: Iterable[Point], prefix: str = "") -> Outline:
    inset = 0.5 if prefix else 0
    ends = []
    for a, b in pieces:
        ends += [((u + a, v + inset), (u + b, v + inset)) for kind, u, v in strokes if kind == f"{prefix}across"]
        ends += [((u + inset, v + a), (u + inset, v + b)) for kind, u, v in strokes if kind == f"{prefix}up"]
    return Outline.line(frame.pixels(list(dict.fromkeys(ends)))) if ends else Outline.join(())


def _dashed_rings(frame: Frame, strokes: list[Stroke]) -> Outline:
    arcs = []
    for centre, radius in _circles(strokes):
        step = 360 / (4 + 8 * radius)
        for start in np.arange(step / 4, 360, step).tolist():
            arcs.append(Outline.arc(frame.pixel(*centre), radius * frame.unit, start, start + step / 2))
    return Outline.join(arcs)


def read_view(mark: Mark, frame: Frame) -> View:
    """Each piece of line is told by its length and its place on the grid, whatever its layer."""
    solid, dashed = set[Stroke](), set[Stroke]()
    for layer in (
        each for family in ("visible", "hidden", "centres", "circles", "hatching") for each in mark.all(family)
    ):
        points = iter(frame.squares(layer.outline.xy).tolist())
        for ops in layer.outline.ops.split("M")[1:]:
            piece = [next(points) for _ in range(1 + ops.count("L") + 3 * ops.count("C"))]
            if ops == "L":
                _read_line(piece[0], piece[1], solid, dashed)
            elif ops.endswith("Z"):
                solid.add(_circle(np.add(piece[0], piece[6]) / 2, math.dist(piece[0], piece[6]) / 2))
            else:
                dashed.add(_circle_of_arc(piece))
    return View(frozenset(solid), frozenset(dashed - solid))


def _read_line(start: list[float], end: list[float], solid: set[Stroke], dashed: set[Stroke]) -> None:
    across, up = abs(end[0] - start[0]), abs(end[1] - start[1])
    u, v = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    length, kind = max(across, up), "across" if across > up else "up"
    if min(across, up) > 0.9:
        solid.add(("hatch", whole(u - 0.5), whole(v - 0.5)))
    elif length < 0.1:  # the dot of a centre line
        solid.add((f"axis-{kind}", whole(u - 0.5), whole(v - 0.5)))
    elif length > 0.9 or 0.2 < length < 0.4:
        corner = (whole(u - 0.5), whole(v)) if kind == "across" else (whole(u), whole(v - 0.5))
        (solid if length > 0.9 else dashed).add((kind, *corner))


def _circle(centre: Array, radius: float, slack: float = _SLACK) -> Stroke:
    return f"circle-{whole(2 * radius, slack)}", whole(centre[0] - radius, slack), whole(centre[1] - radius, slack)


def _circle_of_arc(piece: list[list[float]]) -> Stroke:
    """Its centre is where the normals at its two ends meet."""
    start, first, second, end = np.array(piece)
    tangents = np.array([first - start, end - second])
    centre = np.linalg.solve(tangents, [tangents[0] @ start, tangents[1] @ end])
    return _circle(centre, math.dist(centre, start), 0.25)


def whole(squares: float, slack: float = _SLACK) -> int:
    if abs(squares - round(squares)) > slack:
        raise Misread("a line is off the grid")
    return round(squares)
