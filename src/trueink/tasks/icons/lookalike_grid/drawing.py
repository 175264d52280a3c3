"""Lays the figures out, and draws each at a turn of its own."""

import math
from collections.abc import Sequence

from trueink.authoring import LARGE, SMALL, SQUARE, Box, Element, Look, Outline, Picture, Point, group, path
from trueink.kit.cards import panel, slots
from trueink.kit.palettes import standing_out
from trueink.picture.outline import polar
from trueink.tasks.icons.lookalike_grid.content import Sheet

STYLES = ("creatures", "wheels", "snowflakes")
SHADOW_TITLE = "Shadow"
_GRIDS = ((SMALL, 4, 3), (LARGE, 5, 4), (LARGE, 7, 5), (SQUARE, 7, 7), (LARGE, 9, 7))
_MOST_ROOMY_COLUMNS = 7
_COLORS = ("#2d75e6", "#d9480f", "#0c8f7a", "#963aca", "#d02c71", "#3f9a2f")
_BLACK, _PALE = "#16161a", "#f2f0ea"
_TIPS = {
    "d": Outline.ellipse((0, 0), 0.95),
    "t": Outline.polygon([polar((0, 0), 1.25, 120 * corner) for corner in range(3)]),
    "q": Outline.polygon([polar((0, 0), 1.2, 45 + 90 * corner) for corner in range(4)]),
    "s": Outline.polygon([polar((0, 0), 0.56 if corner % 2 else 1.3, 36 * corner) for corner in range(10)]),
}


def draw(sheet: Sheet, look: Look) -> Picture:
    """The figures take random places in the smallest tray that holds them. A reference takes the first, or four."""
    theme, count = look.theme, len(sheet.figures)
    canvas, columns, rows = next(grid for grid in _GRIDS if grid[1] * grid[2] >= count + bool(sheet.reference))
    is_tight = columns > _MOST_ROOMY_COLUMNS
    cells = slots(canvas.grown(-8), columns, rows, 2 if is_tight or columns == rows else 6)
    radius = min(0.44 * cells[0].width, (cells[0].height - (36 if sheet.reference and not is_tight else 14)) / 2)
    color = standing_out(look.stream("color").choice(_COLORS), theme.card, 4)
    inks = (color, color if look.choices["style"] == "snowflakes" else theme.ink)
    elements = []
    if sheet.reference:
        # In a tight tray, one place has no room for the title too.
        places, scale = ((columns + 1, columns, 1, 0), 1.8) if is_tight else ((0,), 1)
        elements = _reference(look, sheet, Box.enclosing(map(cells.pop, places)), scale * radius, inks)
    corner = 14 if look.choices["style"] == "creatures" else 3
    used = sorted(look.stream("cells").sample(range(len(cells)), count))
    if sockets := [Outline.rect(box.grown(-1), corner) for cell, box in enumerate(cells) if cell not in used]:
        elements.append(path(Outline.join(sockets), theme.card, theme.line, opacity=0.3, stroke_opacity=0.35))
    for (number, ring), box in zip(sheet.numbered.items(), (cells[cell] for cell in used), strict=True):
        x, y = box.centre
        elements += [
            panel(look, box, theme.card, corner),
            look.text(number, (box.x0 + 6, box.y0 + 13), 13, "label", align="left", id=f"number-{number}"),
            _figure(look, ring, (x + 3, y + 3), radius, inks, f"figure-{number}"),
        ]
    return look.page(canvas, elements)


def _reference(look: Look, sheet: Sheet, box: Box, radius: float, inks: tuple[str, str]) -> list[Element]:
    theme, (x, y) = look.theme, box.centre
    ground, ink, title = (_PALE, _BLACK, SHADOW_TITLE) if sheet.shadow else (theme.card, theme.ink, "Reference")
    return [
        path(Outline.rect(box.grown(-1), 8), ground, theme.accent, 4),
        look.text(title, (x, box.y0 + 16), 13, "label", ink, id="title"),
        _figure(look, sheet.reference, (x, y + 11), radius, (_BLACK, _BLACK) if sheet.shadow else inks, "reference"),
    ]


def _figure(look: Look, ring: str, at: Point, radius: float, inks: tuple[str, str], id: str) -> Element:
    (color, edge), style = inks, look.choices["style"]
    tip_size = radius * min(0.2, 1.6 / len(ring))
    reach, turn = radius - 1.3 * tip_size, look.stream("turn", id).uniform(0, 360)
    bearings = [turn + 360 * arm / len(ring) for arm in range(len(ring))]
    key = id.partition("-")[2] or "R"
    arms = Outline.line([(at, polar(at, reach, bearing)) for bearing in bearings])
    parts = [path(arms, None, edge, 3.5 if style == "creatures" else 2.2, id=f"arms-{key}")]
    for layer, (test, fill) in enumerate(((str.isupper, color), (str.islower, look.theme.card))):
        tips = [
            _TIPS[tip.lower()].placed(polar(at, reach, bearing), tip_size, bearing)
            for tip, bearing in zip(ring, bearings, strict=True)
            if test(tip)
        ]
        if tips:
            parts.append(path(Outline.join(tips), fill, edge, 1.8, id=f"tips-{key}-{layer}"))
    parts += _body(look, at, reach, bearings, inks, f"body-{key}")
    return group(parts, id=id)


def _body(
    look: Look, at: Point, reach: float, bearings: Sequence[float], inks: tuple[str, str], id: str
) -> list[Element]:
    """It is the same from every arm and in a mirror, so it tells nothing of the turn."""
    (color, edge), style = inks, look.choices["style"]
    if style == "creatures":
        body = path(Outline.ellipse(at, 0.48 * reach), color, edge, 1.8, id=id)
        eye = [path(Outline.ellipse(at, 0.25 * reach), "#ffffff"), path(Outline.ellipse(at, 0.12 * reach), _BLACK)]
        return [body] if color == _BLACK else [body, *eye]
    if style == "wheels":
        rim = path(Outline.ellipse(at, 0.58 * reach), None, edge, 3.5)
        return [rim, path(Outline.ellipse(at, 0.2 * reach), color, edge, 1.8, id=id)]
    between = 180 / len(bearings)
    corners = [polar(at, reach * far, each + aside) for each in bearings for far, aside in ((0.4, 0), (0.22, between))]
    spread, length = min(50, 2 * between), reach * min(0.2, 0.6 * math.sin(math.radians(between)))
    forks = [(polar(at, 0.5 * reach, bearing), bearing) for bearing in bearings]
    barbs = [(polar(fork, length, way - spread), fork, polar(fork, length, way + spread)) for fork, way in forks]
    return [path(Outline.line(barbs), None, edge, 1.8), path(Outline.polygon(corners), color, edge, 1.8, id=id)]
