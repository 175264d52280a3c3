"""The three looks, and what charts and calendars share of them."""

from collections.abc import Iterator
from typing import NamedTuple

from trueink.authoring import Look
from trueink.kit.palettes import palette, palettes
from trueink.picture import Box, Element, Outline, contrast, mix, path

TITLE, STRONG_RULE = 50, 0.34


class Style(NamedTuple):
    """`radius` rounds bars and the bends of arrows, and `jump` is the radius of a hop at a crossing."""

    radius: int
    jump: int
    striped: bool


STYLES = {"report": Style(0, 0, striped=False), "app": Style(4, 0, striped=True), "sheet": Style(0, 3, striped=False)}


def style_of(look: Look) -> Style:
    return STYLES[look.choices["style"]]


def shade(look: Look, share: float) -> str:
    return mix(look.theme.card, look.theme.ink, share)


def colors(look: Look) -> list[str]:
    return palette(look.stream("palette").choice([name for name in palettes() if name != "greys"]), look.theme)


def edge_of(look: Look, color: str) -> str:
    """The colour, moved towards the ink until it stands out from the page and from the strongest line of a grid."""
    shades = (mix(color, look.theme.ink, step / 10) for step in range(10))
    behind = look.theme.card, shade(look, STRONG_RULE)
    return next((each for each in shades if min(contrast(each, other) for other in behind) >= 3.1), look.theme.ink)


def heading(look: Look, canvas: Box, title: str, headers: Box) -> Iterator[Element]:
    """The title, and what lies behind the headers of the columns."""
    theme, style = look.theme, look.choices["style"]
    if style == "app":
        yield path(Outline.rect(canvas._replace(y1=TITLE - 6)), theme.page)
        yield path(Outline.rect(Box(14, 10, 38, 34), 6), theme.accent)
        bars = [[(20 + 2 * n, 16 + 6 * n), (28 + 2 * n, 16 + 6 * n)] for n in range(3)]
        yield path(Outline.line(bars), stroke=theme.on_accent, width=2.5)
    elif style == "sheet":
        yield path(Outline.rect(headers), mix(theme.card, theme.accent, 0.16))
    else:
        rules = [Box(headers.x0, y - 1, headers.x1, y).corners for y in (headers.y0, headers.y1)]
        yield path(Outline.polygon(rules), theme.ink)
    x, size = (48, 15) if style == "app" else (headers.x0, 17)
    yield look.text(title, (x, 22), size, "title", theme.accent if style == "sheet" else "", align="left", id="title")


def rules(area: Box, xs: list[float], ys: list[float]) -> Outline:
    """Thin lines as filled strips, down the area at `xs` and across it at `ys`."""
    strips = [Box(x - 0.5, area.y0, x + 0.5, area.y1) for x in xs] + [
        Box(area.x0, y - 0.5, area.x1, y + 0.5) for y in ys
    ]
    return Outline.polygon([strip.corners for strip in strips])
