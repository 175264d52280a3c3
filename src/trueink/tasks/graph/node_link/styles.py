"""The three looks: the sheet, and how nodes, edges, arrowheads and weights are painted."""

from typing import NamedTuple

from trueink.authoring import Look
from trueink.kit import cards
from trueink.kit.palettes import standing_out
from trueink.picture import Box, Element, Outline, mix, path


class Paints(NamedTuple):
    """A node is a disc or, with `is_tile`, a rounded square. A weight's plate has an edge only if `pill` is given."""

    behind: list[Element]
    ground: str
    ink: str
    line: str
    width: float
    node_fill: str
    node_edge: str
    is_tile: bool = False
    has_open_heads: bool = False
    pill: str | None = None


def _textbook(canvas: Box, look: Look) -> Paints:
    rng, theme = look.stream("textbook"), look.theme
    sheet = cards.panel(look, canvas.grown(-12), radius=0)
    fill = rng.choice([theme.card, *theme.tints])
    return Paints([sheet], theme.panel, theme.ink, theme.ink, rng.uniform(1.8, 2.3), fill, theme.ink)


def _console(canvas: Box, look: Look) -> Paints:
    """A window with a title bar."""
    rng, theme = look.stream("console"), look.theme
    bar = Box(1, 1, canvas.width - 1, 23)
    buttons = Outline.join(Outline.ellipse((18 + 18 * index, 12), 5) for index in range(3))
    window = [
        cards.panel(look, canvas.grown(-1), theme.card, 0),
        *look.textured(canvas.grown(-2), theme.card),
        path(Outline.rect(bar), mix(theme.card, theme.ink, 0.16)),
        path(buttons, theme.line),
    ]
    line = standing_out(mix(theme.line, theme.accent, 0.4), theme.card, 4.5)
    edge = mix(theme.accent, theme.ink, 0.4)
    return Paints(window, theme.card, theme.ink, line, rng.uniform(2.4, 2.9), theme.accent, edge, True, pill=line)


def _chalkboard(canvas: Box, look: Look) -> Paints:
    rng = look.stream("chalkboard")
    slate = rng.choice(("#23423a", "#262b30", "#1f3550"))
    board = path(Outline.rect(canvas.grown(-7), 4), slate, rng.choice(("#a9794a", "#b9bec4")), 14)
    chalk, ring = rng.sample(("#ffe58a", "#ffc2d1", "#a9e2ff"), 2)
    return Paints([board], slate, chalk, "#eef1ec", rng.uniform(2.2, 2.6), slate, ring, has_open_heads=True)


STYLES = {"textbook": _textbook, "console": _console, "chalkboard": _chalkboard}
