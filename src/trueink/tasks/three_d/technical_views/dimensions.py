"""Draws dimensions below and to the left of a view, and reads them back."""

import math
from collections.abc import Sequence

from trueink.authoring import Look, Mark, Misread
from trueink.kit.arrows import arrowhead
from trueink.picture import Element, Outline, Point, group, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.three_d.technical_views.content import UNKNOWN, Dimension
from trueink.tasks.three_d.technical_views.linework import Frame, whole
from trueink.tasks.three_d.technical_views.parts import AXES, View
from trueink.tasks.three_d.technical_views.styles import Pens

TIER_PX = 31
_GAP_PX, _OVERSHOOT_PX = 5, 5


def tiers(dimensions: Sequence[Dimension]) -> dict[Dimension, int]:
    """How far out each stands, from 1. Short ones are nearest to their view."""
    found: dict[Dimension, int] = {}
    for new in sorted(dimensions, key=lambda each: each.end - each.start):
        taken = {t for old, t in found.items() if old[:2] == new[:2] and old.start < new.end and new.start < old.end}
        found[new] = min(set(range(1, len(taken) + 2)) - taken)
    return found


def drawn_dimensions(
    dimensions: Sequence[Dimension], view: View, frame: Frame, look: Look, pens: Pens
) -> list[Element]:
    """Those of one view."""
    elements = []
    for dimension, tier in tiers(dimensions).items():
        level, out = dimension.axis == AXES[dimension.view][0], (tier * TIER_PX + 4) / frame.unit

        def at(along: float, inward: float, level: bool = level) -> Point:
            return frame.pixel(along, inward) if level else frame.pixel(inward, along)

        stations = dimension.start, dimension.end
        start, end = (at(station, -out) for station in stations)
        extensions = [
            (at(n, _edge_begins(view, n, level) - _GAP_PX / frame.unit), at(n, -out - _OVERSHOOT_PX / frame.unit))
            for n in stations
        ]
        halfway = sum(stations) / 2
        if any(halfway in (other.start, other.end) for other in dimensions if other.axis == dimension.axis):
            halfway += 0.5  # clear of that one's extension line
        x, y = at(halfway, -out)
        color = pens.edge if dimension.label == UNKNOWN else pens.note
        parts = [
            path(Outline.line([start, end]), stroke=color, width=2.2 if dimension.label == UNKNOWN else 1.2),
            path(Outline.line(extensions), stroke=pens.note),
            _ends(start, end, pens.ends, color),
        ]
        # A lone digit stays upright, as a 6 on its side could be a 9.
        spot, turn = ((x, y - 13.5), 0) if level else ((x - 13.5, y), -90 if len(dimension.label) > 1 else 0)
        size = max(11, min(13, (frame.unit - 7) / look.font.width("88", 1)))
        parts.append(look.text(dimension.label, spot, size + 2 * (color == pens.edge), "dimension", color, turn=turn))
        elements.append(group(parts, id=dimension.name))
    return elements


def _edge_begins(view: View, station: int, level: bool) -> int:
    """How far into the view the first edge along that line of the grid begins."""
    strokes = view.solid | view.dashed
    if level:
        return min(v for kind, u, v in strokes if kind == "up" and u == station)
    return min(u for kind, u, v in strokes if kind == "across" and v == station)


def _ends(start: Point, end: Point, kind: str, color: str) -> Element:
    if kind == "tick":
        ticks = [(polar(tip, 5, 135), polar(tip, 5, -45)) for tip in (start, end)]
        return path(Outline.line(ticks), stroke=color, width=2)
    pairs = (start, end), (end, start)
    heads = Outline.join(arrowhead(b, bearing(a, b), 10, closed=kind == "filled", spread=0.27) for a, b in pairs)
    return path(heads, color) if kind == "filled" else path(heads, stroke=color, width=1.2)


def is_level(mark: Mark) -> bool:
    (x0, y0), (x1, y1) = mark.outline.vertices
    return abs(x1 - x0) > abs(y1 - y0)


def read_dimension(mark: Mark, name: str, frame: Frame) -> Dimension:
    line, extensions = mark.paths[:2]
    along = 0 if is_level(mark) else 1
    for tip, (_, outer) in zip(line.outline.xy, extensions.outline.xy.reshape(2, 2, 2), strict=True):
        if abs(tip[along] - outer[along]) > 0.5 or math.dist(tip, outer) > 2 * _OVERSHOOT_PX:
            raise Misread(f"{mark} does not end on its extension lines")
    start, end = sorted(map(whole, frame.squares(line.outline.xy)[:, along].tolist()))
    return Dimension(name, AXES[name][along], start, end, mark.text)
