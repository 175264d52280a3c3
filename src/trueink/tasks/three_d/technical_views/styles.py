"""The kinds of sheet, with their borders and title blocks."""

from typing import NamedTuple

from trueink.authoring import LARGE, Look
from trueink.picture import Box, Element, Outline, mix, path

STYLES = ("drafting", "blueprint", "cad")
_NAMES = ("Valve block", "Manifold", "Die block", "Jig body", "Clamp base", "Guide block", "Fixture", "Tool holder")
_MATERIALS = ("Mild steel", "Aluminium", "Brass", "Cast iron", "Tool steel", "Bronze")
_BORDER = LARGE.grown(-22)
_TITLE_HEIGHT = 44


class Pens(NamedTuple):
    """The colours of a sheet's layers, the width of its visible edges, and the ends of its dimension lines."""

    paper: str
    edge: str
    hidden: str
    centre: str
    note: str
    width: float
    ends: str

    @property
    def grid(self) -> str:
        return mix(self.paper, self.edge, 0.17)


def pens_of(look: Look) -> Pens:
    theme = look.theme
    if look.choices["style"] == "blueprint":
        return Pens("#10305c" if theme.dark else "#1a4a8c", "#ffffff", "#ffffff", "#8fc4f5", "#d5e9ff", 2.6, "open")
    if look.choices["style"] == "cad":
        layers = ("#ffd75e", "#f58a8a", "#7fe0c3") if theme.dark else ("#1747b8", "#d9584a", "#0b6b4f")
        return Pens(theme.panel, theme.ink, *layers, 2.4, "tick")
    return Pens(theme.card, theme.ink, theme.ink, mix(theme.accent, theme.card, 0.25), theme.accent, 3.0, "filled")


def stationery(look: Look, pens: Pens, note: str) -> list[Element]:
    """The paper, its border, and a title block that ends with the note."""
    style, rng = look.choices["style"], look.stream("title")
    elements = [path(Outline.rect(LARGE.grown(-8), 10 if style == "cad" else 0), pens.paper, look.theme.line)]
    strip = _BORDER._replace(y0=_BORDER.y1 - _TITLE_HEIGHT)
    if style == "cad":
        elements.append(path(Outline.rect(strip, 6), mix(pens.paper, pens.edge, 0.07)))
    else:
        elements.append(path(Outline.rect(_BORDER) + _margin(style), stroke=pens.edge, width=1.6))
    name = f"{rng.choice(_NAMES)} {rng.randrange(100, 990)}"
    cells = [name, rng.choice(_MATERIALS), "Third angle", note]
    cells = [words if style == "cad" else words.upper().replace(" MM", " mm") for words in cells]
    right, boxes = strip.x1, []
    for words in reversed(cells):
        box = Box(right - look.font.width(words, 13) - 36, strip.y0, right, strip.y1)
        elements.append(look.text(words, box.centre, 13, "title", pens.edge))
        boxes.append(box)
        right = box.x0
    if style != "cad":
        elements.append(path(Outline.join(map(Outline.rect, boxes)), stroke=pens.edge, width=1.3))
    return elements


def _margin(style: str) -> Outline:
    """A second frame, or the ticks that part a sheet's zones."""
    if style == "blueprint":
        return Outline.rect(_BORDER.grown(6))
    xs, ys = [LARGE.width * n / 8 for n in range(1, 8)], [LARGE.height * n / 6 for n in range(1, 6)]
    ticks = [((x, y), (x, y + 10)) for x in xs for y in (_BORDER.y0 - 10, _BORDER.y1)]
    return Outline.line(ticks + [((x, y), (x + 10, y)) for y in ys for x in (_BORDER.x0 - 10, _BORDER.x1)])
