"""A figure as ink."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby, pairwise

from trueink.authoring import Look, Reject
from trueink.kit.arrows import arrowhead
from trueink.picture import Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import polar
from trueink.tasks.geometry.figure import Angle, Figure, ends_of, in_order
from trueink.tasks.geometry.layout import (
    BADGE_RADIUS,
    SMALLEST_SIZE,
    Arc,
    Layout,
    Lettering,
    dashed_sides,
    largest_size,
)
from trueink.tasks.geometry.plane import between
from trueink.tasks.geometry.styles import Style, style_of

TICK_REACH, TICK_PITCH, ARROW_LENGTH, ARROW_PITCH = 8, 6.5, 11, 9
DASH_PITCH = 13
MANY_POINTS = 14


def draw(figure: Figure, look: Look) -> Picture:
    style = style_of(figure.canvas, look)
    size, layout, arcs = _laid_out(figure, look)
    elements = [
        *style.furniture,
        *_paper(figure, style),
        *_arcs(figure, arcs, style),
        *_lines(figure, style),
        *_line_marks(figure, layout, style),
    ]
    for line, at in layout.badges.items():
        letter = figure.badges[line]
        disc = path(Outline.ellipse(at, BADGE_RADIUS), style.mark)
        elements.append(group([disc, look.text(letter, at, 15, "badge", style.ground)], id=f"badge-{letter}"))
    for name, at in sorted(figure.points.items()):
        elements.append(path(Outline.ellipse(at, style.dot), style.line, id=_id("point", name)))
    for name, box in layout.names.items():
        elements.append(look.text(name, box.centre, size, "name", style.name, id=f"name-{name}"))
    for angle, arc in arcs.items():
        elements.append(
            look.text(str(figure.labels[angle]), arc.label, size, "label", style.value, id=_id("label", angle))
        )
    return look.page(figure.canvas, elements)


def _id(family: str, points: str) -> str:
    """A word of small letters alone would count as part of the family."""
    return f"{family}-{points}{'0' * points.islower()}"


def _laid_out(figure: Figure, look: Look) -> tuple[float, Layout, dict[Angle, Arc]]:
    """The lettering is made smaller until it fits."""
    sizes = (14, 15) if len(figure.points) > MANY_POINTS else (15, 16, 17)
    size = min(look.stream("lettering").choice(sizes), largest_size(look.font, map(str, figure.labels.values())))
    while size >= SMALLEST_SIZE:
        with suppress(Reject):
            layout = Layout(figure, Lettering(look.font, size))
            return size, layout, layout.arcs(figure.labels)
        size -= 1
    raise Reject("the labels find no room in this font")


def _paper(figure: Figure, style: Style) -> Iterator[Element]:
    def filled(corners: str, strength: float, id: str) -> Element:
        outline = Outline.polygon([figure.points[corner] for corner in corners])
        return path(outline, mix(style.ground, style.mark, strength), id=id)

    if figure.paper:
        yield filled(figure.paper, 0.05, "paper")
    for fold in figure.folds:
        yield filled(fold.flap, 0.17, f"flap-{fold.flap}")


def _arcs(figure: Figure, arcs: Mapping[Angle, Arc], style: Style) -> Iterator[Element]:
    for angle, arc in arcs.items():
        if style.shading:
            sector = Outline.loop(arc.outline, Outline.line([figure.points[angle[1]]]))
            yield path(
                sector, mix(style.ground, style.mark, style.shading + 0.1 * bool(figure.folds)), id=_id("sector", angle)
            )
        yield path(arc.outline, stroke=style.mark, width=style.width * 0.8, id=_id("arc", angle))


def _lines(figure: Figure, style: Style) -> Iterator[Element]:
    """A line is one stroke, unless a part of it is dashed."""
    dashed = {side for fold in figure.folds for side in dashed_sides(figure.mesh, fold.before)}
    for line in figure.lines:
        for is_dashed, run in groupby(pairwise(line), key=lambda pair: in_order("".join(pair)) in dashed):
            pairs = list(run)
            start, end = pairs[0][0], pairs[-1][1]
            ends = figure.points[start], figure.points[end]
            outline, width = (_dashes(*ends), style.width * 0.75) if is_dashed else (Outline.line(ends), style.width)
            yield path(outline, stroke=style.line, width=width, id=_id("line", start + end))


def _dashes(start: Point, end: Point) -> Outline:
    """They begin and end with a dash, so that both ends show."""
    parts = 2 * round(math.dist(start, end) / DASH_PITCH) + 1
    return Outline.line(
        [[between(start, end, (part + step) / parts) for step in (0, 1)] for part in range(0, parts, 2)]
    )


def _in_a_row(at: Point, heading: float, count: int, pitch: float) -> list[Point]:
    return [polar(at, (index - (count - 1) / 2) * pitch, heading) for index in range(count)]


def ticks(at: Point, heading: float, count: int) -> Outline:
    """So many short strokes across a line that has this heading."""
    centres = _in_a_row(at, heading, count, TICK_PITCH)
    return Outline.line([[polar(centre, TICK_REACH, heading + way) for way in (-90, 90)] for centre in centres])


def arrows(at: Point, heading: float, count: int) -> Outline:
    """So many arrowheads on a line that has this heading."""
    tips = _in_a_row(polar(at, ARROW_LENGTH / 2, heading), heading, count, ARROW_PITCH)
    return Outline.join(arrowhead(tip, heading, ARROW_LENGTH, closed=False, spread=0.62) for tip in tips)


def _line_marks(figure: Figure, layout: Layout, style: Style) -> Iterator[Element]:
    def stroked(outline: Outline, id: str) -> Element:
        return path(outline, stroke=style.mark, width=style.width * 0.9, id=id)

    headings = figure.mesh.heading
    for angle, corners in layout.squares.items():
        yield stroked(Outline.line(corners), f"square-{angle}")
    for count, sides in enumerate(figure.equal_sides, 1):
        for side in sides:
            yield stroked(ticks(layout.ticks[side], headings[side], count), _id("ticks", side))
    for count, lines in enumerate(figure.parallels, 1):
        heading = (headings[ends_of(lines[0])] + 95) % 180 - 95  # All point alike: to the right, or else up.
        for line in lines:
            yield stroked(arrows(layout.arrows[line], heading, count), _id("arrows", ends_of(line)))
