"""Draws an everyday shape in a named colour, and certifies both."""

import re
from functools import cache

import numpy as np
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from trueink.kit.themes import NAMED_COLORS, Theme
from trueink.picture import Box, Element, Gradient, Outline, Paint, Point, geometry, group, mix, path
from trueink.picture.element import certify
from trueink.picture.outline import Array
from trueink.tasks.icons.shapes import DRAWINGS

FILLS = ("flat", "graded", "glossy", "two_tone")
_EDGE_PX = 2.3
_OPS = {"moveTo": "M", "lineTo": "L", "curveTo": "C", "closePath": "Z", "endPath": ""}


def icon(
    shape: str, color: str, at: Point, size: float, fill: str, theme: Theme, id: str, tilt: int = 0, **facts: object
) -> Element:
    """An icon whose box is centred on `at` and `size` long on its longer side, once it is turned clockwise by `tilt`.

    Its first path has the outline.
    """
    base = NAMED_COLORS[color]
    deep, light = mix(base, "#000000", 0.62), mix(base, "#ffffff", 0.86)
    edge = mix(base, "#ffffff", 0.68) if theme.dark else deep
    inks: dict[str, tuple[str | Gradient | None, str | None, float]] = {
        "body": (_treatment(fill, base, at, size / 2), edge, _EDGE_PX),
        "pale": (mix(base, "#ffffff", 0.42), edge, _EDGE_PX),
        "wire": (None, edge, _EDGE_PX),
        "dark": (deep, None, 0),
        "line": (None, deep, 1.7),
        "shine": (light, None, 0),
        "gleam": (None, mix(base, "#ffffff", 0.7), 2.8),
    }
    drawing, extent = _layers(shape, tilt)
    # Edges that fall mid-pixel at 4× keep the faintest fringe of ink within a pixel of the box, at 1× too.
    centre, sides = np.round(np.multiply(at, 4)) / 4, np.floor(2 * extent * (size - _EDGE_PX) + 2 * _EDGE_PX) / 2 + 0.25
    scale = (sides - _EDGE_PX) / extent
    layers = [path(Outline(outline.ops, outline.xy * scale + centre), *inks[ink]) for ink, outline in drawing]
    return certify(group(layers, id=id, fill=fill, **facts), shape=shape, color=color)


def _treatment(fill: str, base: str, at: Point, reach: float) -> str | Gradient:
    """Every treatment stays close to the named colour: darker, yellow turns olive; lighter, red turns pink."""
    (x, y), lit, shaded = at, mix(base, "#ffffff", 0.22), mix(base, "#000000", 0.08)
    if fill == "graded":
        return Gradient.of((x, y - reach, x, y + reach), lit, base, shaded)
    if fill == "glossy":
        return Gradient.of((x - reach / 4, y - reach / 3, reach), mix(base, "#ffffff", 0.34), base)
    if fill == "two_tone":
        return Gradient.of((x - 0.4, y - 0.3, x + 0.4, y + 0.3), mix(base, "#ffffff", 0.16), base)
    return base


@cache
def _layers(shape: str, tilt: int = 0) -> tuple[list[tuple[str, Outline]], Array]:
    """Each layer's ink and outline, with the drawing centred on the origin and 1 long; and its width and height."""
    _, *parts = re.split(r"(\w+):", DRAWINGS[shape])
    outlines = [Outline.join(map(_figure, layer.split(";"))) for layer in parts[1::2]]
    if tilt:
        outlines = [outline.placed(turn=tilt) for outline in outlines]
    box = Box(*geometry.bounds([Outline.join(outlines)], [Paint()])[0])
    scale = 1 / max(box.width, box.height)
    shift = -box.centre[0] * scale, -box.centre[1] * scale
    layers = [(ink, outline.placed(shift, scale)) for ink, outline in zip(parts[::2], outlines, strict=True)]
    return layers, np.array([box.width, box.height]) * scale


def _figure(code: str) -> Outline:
    code = code.strip()
    if code.endswith("~"):
        half = _figure(code[:-1])
        return half + half.placed((100, 0), (-1, 1))
    if "*" in code:
        code, times = code.split("*")
        spoke = _figure(code).placed((-50, -50))
        return Outline.join(spoke.placed((50, 50), 1, 360 * turn / int(times)) for turn in range(int(times)))
    if code[0] in "OR":
        a, b, *rest = map(float, code[1:].split())
        return Outline.ellipse((a, b), *rest) if code[0] == "O" else Outline.rect(Box(a, b, *rest[:2]), rest[2])
    pen = RecordingPen()
    parse_path(code, pen)
    points = [point for _, step in pen.value for point in step]
    return Outline("".join(_OPS[name] for name, _ in pen.value), np.array(points, dtype=float))
