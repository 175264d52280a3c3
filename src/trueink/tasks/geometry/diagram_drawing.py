"""A diagram as ink, laid out as its sheet says."""

from collections.abc import Iterator, Mapping
from typing import Any

from trueink.authoring import Look
from trueink.picture import Box, Element, Outline, Picture, contrast, mix, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.geometry.diagram import ON, Sheet, drawn
from trueink.tasks.geometry.drafting import DENSE, SQUARE_SIDE
from trueink.tasks.geometry.drawing import arrows
from trueink.tasks.geometry.plane import distance_to_segment
from trueink.tasks.geometry.styles import Style, style_of

# The family of each kind of text.
FAMILIES = {"name": "name", "length": "length", "angle": "label", "area": "area"}


def draw(sheet: Sheet, look: Look) -> Picture:
    diagram = sheet.diagram
    style = style_of(diagram.canvas, look)
    width = min(style.width, 2) if sheet.size == DENSE.size else style.width
    elements = [*style.furniture, *_sectors(sheet, style)]
    if diagram.shaded:
        elements.append(path(Outline.polygon(diagram.shaded), _tint(style), id="shading"))
    for n, (centre, radius) in enumerate(diagram.circles):
        elements.append(path(Outline.ellipse(centre, radius), stroke=style.line, width=width, id=f"circle-{n}"))
    for n, ends in enumerate(diagram.lines):
        elements.append(path(Outline.line(ends), stroke=style.line, width=width, id=f"line-{n}"))
    elements += [path(outline, stroke=style.mark, width=max(2, width * 0.85), id=id) for id, outline in _marks(sheet)]
    for n, dot in enumerate(diagram.dots):
        elements.append(path(Outline.ellipse(dot, max(style.dot, 4.4)), style.line, id=f"dot-{n}"))
    return look.page(diagram.canvas, [*elements, *_texts(sheet, style, look)])


def _tint(style: Style) -> str:
    """The strongest on which the text still reads."""
    tints = [mix(style.ground, style.mark, strength) for strength in (0.34, 0.3, 0.26, 0.22, 0.18)]
    return next((tint for tint in tints if contrast(tint, style.name) >= 5.4), tints[-1])


def _arcs(sheet: Sheet) -> Iterator[Outline]:
    for angle in sorted(sheet.diagram.angles):
        start = bearing(angle[1], angle[0])
        yield Outline.arc(angle[1], sheet.radii[angle], start, start + drawn(angle))


def _sectors(sheet: Sheet, style: Style) -> Iterator[Element]:
    """A dense diagram has them in every style, as there they show which lines an arc ends on."""
    if style.shading or sheet.size == DENSE.size:
        for n, (angle, arc) in enumerate(zip(sorted(sheet.diagram.angles), _arcs(sheet), strict=True)):
            sector = Outline.loop(arc, Outline.line([angle[1]]))
            yield path(sector, mix(style.ground, style.mark, 0.25), id=f"sector-{n}")


def _marks(sheet: Sheet) -> Iterator[tuple[str, Outline]]:
    yield from ((f"arc-{n}", arc) for n, arc in enumerate(_arcs(sheet)))
    for n, (first, vertex, second) in enumerate(sheet.diagram.right_angles):
        start, end = (polar(vertex, SQUARE_SIDE, bearing(vertex, arm)) for arm in (first, second))
        yield f"square-{n}", Outline.line([start, polar(start, SQUARE_SIDE, bearing(vertex, second)), end])
    for count, pair in enumerate(sheet.diagram.parallels, 1):
        for n, line in enumerate(pair):
            yield f"arrows-{count}-{n}", arrows(sheet.spots["arrows", line], bearing(*pair[0]), count)


def _texts(sheet: Sheet, style: Style, look: Look) -> Iterator[Element]:
    diagram = sheet.diagram
    kinds: dict[str, Mapping[Any, str]] = {
        "name": diagram.names,
        "length": diagram.lengths,
        "angle": diagram.angles,
        "area": diagram.areas,
    }
    for kind, written in kinds.items():
        for n, (key, words) in enumerate(sorted(written.items())):
            # The colour of values is too faint on shading.
            is_value = kind in ("length", "angle") and not diagram.shaded
            at, colour = sheet.spots[kind, key], style.value if is_value else style.name
            text = look.text(words, at, sheet.size, FAMILIES[kind], colour, id=f"{FAMILIES[kind]}-{n}")
            if kind == "length" and distance_to_segment(at, *key) < ON:
                plate = Box.around(at, look.font.width(words, sheet.size) + 6, sheet.size + 9)
                yield path(Outline.rect(plate, 4), style.ground, id=f"break-{n}")
            yield text
