"""A plan as ink: shading, thin lines along the stations, outlines, and dimension lines stacked round the shape."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from trueink.authoring import Look, require
from trueink.kit.arrows import arrowhead
from trueink.kit.labels import reach
from trueink.picture import Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.geometry.composite_shape.dimensioning import SPACINGS, bounds, tiers
from trueink.tasks.geometry.composite_shape.plan import ACROSS, AXES, Plan, Semicircle, Span, turned
from trueink.tasks.geometry.drawing import ticks
from trueink.tasks.geometry.styles import Style, style_of

OVERSHOOT, HATCH_PITCH, AROUND_A_NUMBER = 6, 13, 3.4
# More outlines than this are the pieces of a halved rectangle, which never nest.
_MOST_NESTED = 60
# By style: how strong the shading is, whether it is hatched too, and how a dimension line ends.
FINISHES = {
    "textbook": (0.42, False, "solid"),
    "exam": (0.27, False, "solid"),
    "blackboard": (0.24, True, "open"),
    "exercise_book": (0.3, True, "slash"),
}


def draw(plan: Plan, look: Look) -> Picture:
    style = style_of(plan.canvas, look)
    strength, is_hatched, ending = FINISHES[look.choices["style"]]
    elements = list(style.furniture)
    if not (region := shaded_region(plan)).is_empty:
        elements.append(
            path(_tilted(Outline.of_geometry(region), plan), mix(style.ground, style.mark, strength), id="shading")
        )
        if is_hatched:
            colour = mix(style.ground, style.mark, strength + 0.13)
            elements.append(path(_tilted(_hatching(region), plan), stroke=colour, width=1.4, id="hatching"))
    offsets = _offsets(plan)
    extensions = _extensions(plan, offsets) if offsets else []
    for axis, reaches in enumerate(extensions):
        lines = Outline.line([[_at(axis, station, end) for end in ends] for station, ends in reaches.items()])
        colour = mix(style.ground, style.mark, 0.75)
        elements.append(path(_tilted(lines, plan), stroke=colour, width=1.1, id=f"extensions-{axis}"))
    outlines = [*(Outline.polygon(part.corners) for part in plan.parts), *map(_arc, plan.semicircles)]
    width = max(style.width, 3.2 if region.is_empty else 2.4)
    elements += [
        path(_tilted(each, plan), stroke=style.line, width=width, id=f"outline-{n}") for n, each in enumerate(outlines)
    ]
    elements += _ticks(plan, style)
    for span, offset in offsets.items():
        crossed = [at for at, (start, end) in extensions[span.axis].items() if start - 14 < offset < end + 14]
        elements += _dimension(span, offset, crossed, str(plan.lengths.get(span, "x")), ending, plan, style, look)
    return look.page(plan.canvas, elements)


def _at(axis: int, along: float, offset: float) -> Point:
    return (along, offset) if axis == ACROSS else (offset, along)


def _tilted(outline: Outline, plan: Plan) -> Outline:
    return outline.placed(turned((0, 0), plan.canvas, plan.tilt), turn=plan.tilt)


def _arc(semicircle: Semicircle) -> Outline:
    (left, y), (right, _), way, _ = semicircle
    return Outline.arc(((left + right) / 2, y), (right - left) / 2, 180, 180 - 180 * way)


def shaded_region(plan: Plan) -> BaseGeometry:
    """Each outline overrules the larger ones round it."""
    insides: list[tuple[BaseGeometry, bool]] = [(shapely.Polygon(part.corners), part.shaded) for part in plan.parts]
    for (left, y), (right, _), way, shaded in plan.semicircles:
        disc = shapely.Point((left + right) / 2, y).buffer((right - left) / 2, quad_segs=24)
        half = shapely.clip_by_rect(disc, left - 1, min(y, y + way * right), right + 1, max(y, y + way * right))
        insides.append((half, shaded))
    if len(insides) > _MOST_NESTED:
        return shapely.union_all([inside for inside, shaded in insides if shaded])
    region: BaseGeometry = shapely.Polygon()
    for inside, shaded in sorted(insides, key=lambda each: -each[0].area):
        region = region.union(inside) if shaded else region.difference(inside)
    return region


def _hatching(region: BaseGeometry) -> Outline:
    x0, y0, x1, y1 = region.bounds
    sums = range(int(x0 + y0), int(x1 + y1), HATCH_PITCH)
    lines = shapely.MultiLineString([[(total + 0.3 - y, y) for y in (y0, y1)] for total in sums])
    return Outline.of_geometry(lines.intersection(region))


def _offsets(plan: Plan) -> dict[Span, float]:
    """The y of each level dimension line, and the x of each upright one."""
    frame, found = bounds(plan), {}
    for span, tier in tiers(plan.dimensions).items():
        other = 1 - span.axis
        edge = frame[other] - 6 if tier < 0 else frame[other + 2] + 6
        found[span] = round(edge) + tier * SPACINGS[plan.canvas].pitches[other] + 0.5
    return found


def _extensions(plan: Plan, offsets: dict[Span, float]) -> list[dict[int, tuple[float, float]]]:
    """On each axis, how far each station's thin line runs: through all its corners, and just past its dimensions."""
    found = []
    for axis in AXES:
        passed: dict[int, list[float]] = {station: [] for station in plan.stations[axis]}
        for corner in plan.corners:
            passed[corner[axis]].append(corner[1 - axis])
        for span, offset in offsets.items():
            for station in span[1:] if span.axis == axis else ():
                passed[station] += [offset - OVERSHOOT, offset + OVERSHOOT]
        found.append({station: (min(each), max(each)) for station, each in passed.items()})
    return found


def _ticks(plan: Plan, style: Style) -> Iterator[Element]:
    """They stand between two stations, where no thin line could pass for one more."""
    for count, pair in enumerate(plan.equal_sides, 1):
        for index, side in enumerate(pair):
            axis, low, high = Span.of(side)
            middles = [(a + b) / 2 for a, b in pairwise(plan.stations[axis]) if low <= a < high]
            outline = ticks(_at(axis, middles[len(middles) // 2], side[0][1 - axis]), 90 * axis, count)
            yield path(_tilted(outline, plan), stroke=style.line, width=2.2, id=f"ticks-{count}-{index}")


def _dimension(
    span: Span, offset: float, crossed: Sequence[int], words: str, ending: str, plan: Plan, style: Style, look: Look
) -> list[Element]:
    """The number stands in a break of its line, as near the middle as the lines that cross it allow."""
    (axis, low, high), size = span, SPACINGS[plan.canvas].size
    head, middle = size * 0.54, (low + high) / 2
    half = reach((look.font.width(words, size), size), 90 * axis + plan.tilt) + AROUND_A_NUMBER
    stops = [low + head - 0.5, *(station for station in crossed if low < station < high), high - head + 0.5]
    free = [min(max(middle, a + half), b - half) for a, b in pairwise(stops) if b - a >= 2 * half]
    require(free, "a number finds no room on its dimension line")
    centre = min(free, key=lambda along: abs(along - middle))
    line = Outline.line(
        [[_at(axis, along, offset) for along in ends] for ends in ((low, centre - half), (centre + half, high))]
    )
    tips = [(_at(axis, low, offset), 90 * axis + 180), (_at(axis, high, offset), 90 * axis)]
    if ending == "slash":
        ends = Outline.line([[(x - 4, y + 4), (x + 4, y - 4)] for (x, y), _ in tips])
    else:
        ends = Outline.join(arrowhead(tip, heading, head, closed=ending == "solid") for tip, heading in tips)
    line, ends, at = _tilted(line, plan), _tilted(ends, plan), turned(_at(axis, centre, offset), plan.canvas, plan.tilt)
    heads = path(ends, style.mark) if ending == "solid" else path(ends, stroke=style.mark, width=1.7)
    return [
        group([path(line, stroke=style.mark, width=1.3), heads], id=f"dimension-{axis}-{low}-{high}"),
        look.text(words, at, size, "number", style.value, id=span.number),
    ]
