"""Draws a pile from the bottom up, or a tangle of outlines."""

import numpy as np

from trueink.authoring import Look
from trueink.kit.cards import badge, panel
from trueink.kit.palettes import standing_out
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.tasks.icons.overlap_grid.content import Pile, Tangle
from trueink.tasks.icons.overlap_grid.pieces import CANVAS, STICK_WIDTH, Card, Shape, Stick

STYLES = ("ink", "wood", "candy")
_BRIGHT = ("#f58f84", "#7fc0f5", "#f7d154", "#8fd694", "#cfa6f2", "#f9b36b", "#7fe0d8", "#f5a8d0")
_WOODS = ("#e6bf83", "#dfae74", "#ecd09c")
_DARK_EDGE = "#231a14"


def draw(content: Pile | Tangle, look: Look) -> Picture:
    table = [] if look.choices["style"] == "ink" else [panel(look, CANVAS.grown(-10), radius=18)]
    if not isinstance(content, Pile):
        return look.page(CANVAS, [*table, *(_shape(look, shape, index) for index, shape in enumerate(content))])
    pieces = content.pieces
    family, parts_of = ("stick", _stick) if isinstance(pieces[0], Stick) else ("card", _card)
    order = sorted(range(len(pieces)), key=content.heights.__getitem__)
    covers, pile = content.covers, []
    for index in order:
        parts = parts_of(look, pieces[index], *_colors(look, index, len(pieces)))
        pile.append(group(parts, id=f"{family}-{index}", under=" ".join(map(str, covers[index]))))
    tags = [badge(look, letter, pieces[index][:2], id=f"tag-{letter}") for letter, index in content.letters.items()]
    return look.page(CANVAS, [*table, *pile, *tags])


def _colors(look: Look, index: int, count: int) -> tuple[str, str]:
    """A fill and an edge. In a small pile each piece has a colour of its own, and in a large one all are alike."""
    rng, style = look.stream("colors"), look.choices["style"]
    if count <= len(_BRIGHT):
        return rng.shuffled(_BRIGHT)[index], _DARK_EDGE
    if style == "ink":
        return look.theme.card, look.theme.ink
    return rng.choice(_WOODS if style == "wood" else _BRIGHT), _DARK_EDGE


def _stick(look: Look, stick: Stick, fill: str, edge: str) -> list[Element]:
    ends = np.reshape(stick, (2, 2))
    line = Outline.line(ends)
    parts = [path(line, None, edge, STICK_WIDTH), path(line, None, fill, STICK_WIDTH - 4.4)]
    if look.choices["style"] == "wood":
        parts.append(path(line, None, mix(fill, "#ffffff", 0.5), 2.4))
    if look.choices["style"] == "candy":
        step = (ends[1] - ends[0]) / stick.length * 9
        tips = Outline.line([(ends[0], ends[0] + step), (ends[1], ends[1] - step)])
        parts.append(path(tips, None, "#ffffff", STICK_WIDTH - 4.4))
    return parts


def _card(look: Look, card: Card, fill: str, edge: str) -> list[Element]:
    style, at = look.choices["style"], (card.x, card.y)
    box = Box.around((0, 0), card.length, card.width)
    parts = [path(Outline.rect(box, 7 if style == "candy" else 2).placed(at, 1, card.turn), fill, edge, 2.4)]
    if style == "candy":
        border = Outline.rect(box.grown(-4.5), 4).placed(at, 1, card.turn)
        parts.append(path(border, None, mix(fill, "#ffffff", 0.7), 3))
    diamond = Outline.polygon([(8, 0), (0, 6), (-8, 0), (0, -6)]).placed(at, 1, card.turn)
    parts.append(path(Outline.ellipse(at, 4.5) if style == "ink" else diamond, edge))
    return parts


def _shape(look: Look, shape: Shape, index: int) -> Element:
    style, theme = look.choices["style"], look.theme
    outline = Outline.polygon(shape.corners) if shape.corners else Outline.ellipse((shape.x, shape.y), shape.radius)
    if style == "ink":
        return group([path(outline, None, theme.ink, 2.2)], id=f"outline-{index}")
    if style == "candy":
        return group([path(outline, None, theme.accent, 3.6)], id=f"outline-{index}")
    wire = standing_out("#a8692a", theme.panel, 4.5)
    return group([path(outline, None, wire, 5), path(outline, None, "#f3d9a8", 1.4)], id=f"outline-{index}")
