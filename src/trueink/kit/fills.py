"""How a series fills a box: a colour, with hatching as a second cue. And how a reader matches fills to a legend."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from trueink.errors import Misread
from trueink.kit.palettes import ink_on
from trueink.picture import Box, Element, Mark, Outline, Point, group, mix, path
from trueink.picture.paint import channels

# By name, the slopes of a hatching's strokes, with y down. A dot is a stroke with next to no length.
HATCHINGS = {"plain": set(), "rising": {-1}, "falling": {1}, "crossed": {-1, 1}, "dotted": {0}}
_SPACING, _STROKE, _DOT = 9, 1.2, 2.6
# Two colours that are nearer than this in RGB pass for one.
_ALIKE = 40


class Fill(NamedTuple):
    color: str
    hatching: str = "plain"


def filled(box: Box, fill: Fill, edge: str, id: str = "") -> Element:
    """The box with a thin `edge`. Hatching is fixed to the page, so it stays put when the box grows."""
    strokes = [ends for slope in sorted(HATCHINGS[fill.hatching]) for ends in _strokes(box, slope)]
    if not strokes:
        return path(Outline.rect(box), fill.color, edge, id=id)
    color, width = mix(fill.color, ink_on(fill.color), 0.7), _DOT if fill.hatching == "dotted" else _STROKE
    hatching = path(Outline.line(strokes), stroke=color, width=width)
    return group([path(Outline.rect(box), fill.color, edge), hatching], id=id)


def _multiples(low: float, high: float, spacing: int) -> range:
    return range(math.ceil(low / spacing) * spacing, math.floor(high) + 1, spacing)


def _strokes(box: Box, slope: int) -> list[tuple[Point, Point]]:
    x0, y0, x1, y1 = box.grown(-(_STROKE if slope else _DOT) / 2)
    if not slope:
        return [((x, y), (x + 0.05, y)) for x in _multiples(x0, x1, 7) for y in _multiples(y0, y1, 7)]
    # Each stroke is the part of the line y = slope * x + offset that lies in the box.
    offsets = [y - slope * x for x in (x0, x1) for y in (y0, y1)]
    strokes = []
    for offset in _multiples(min(offsets), max(offsets), _SPACING):
        enters, leaves = sorted(slope * (y - offset) for y in (y0, y1))
        left, right = max(x0, enters), min(x1, leaves)
        if right - left > 1:
            strokes.append(((left, slope * left + offset), (right, slope * right + offset)))
    return strokes


def read_fill(mark: Mark) -> Fill:
    base, *over = mark.paths
    slopes = set()
    for hatching in over:
        points = hatching.outline.xy.tolist()
        slopes |= {round((y1 - y0) / (x1 - x0)) for (x0, y0), (x1, y1) in zip(points[::2], points[1::2], strict=True)}
    names = [name for name, known in HATCHINGS.items() if known == slopes]
    if not names or not isinstance(base.paint.fill, str) or base.paint.fill_opacity < 1:
        raise Misread(f"{mark} has no fill that a legend could show")
    return Fill(base.paint.fill, names[0])


class FillKey:
    """Tells which series a mark belongs to, from the swatches of a legend. No two of them may look alike."""

    def __init__(self, swatches: Mapping[str, Mark]) -> None:
        fills = {name: read_fill(swatch) for name, swatch in swatches.items()}
        for (name, fill), (other, rival) in combinations(fills.items(), 2):
            if fill.hatching == rival.hatching and math.dist(channels(fill.color), channels(rival.color)) < _ALIKE:
                raise Misread(f"{name!r} and {other!r} look alike in the legend")
        self._names = {fill: name for name, fill in fills.items()}

    def series_of(self, mark: Mark) -> str:
        if (fill := read_fill(mark)) not in self._names:
            raise Misread(f"{mark} matches nothing in the legend")
        return self._names[fill]
