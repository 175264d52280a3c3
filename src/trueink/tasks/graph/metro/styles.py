"""The three looks: the ground under the map, its title band, and the manner of its bends and markers."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trueink.authoring import Look, Rng
from trueink.kit.palettes import palette
from trueink.kit.themes import Theme, load_theme
from trueink.picture import Box, Element, Outline, contrast, mix, path
from trueink.tasks.graph.metro.labels import FOOTER_PX, HEADER_PX

_COLORS = 5


class Paints(NamedTuple):
    """A bend is rounded from `bend` before its corner. Over 11, it would graze a marker in the next lane.

    With `has_colored_rings`, a plain stop's ring is its line's.
    """

    behind: list[Element]
    ground: str
    ink: str
    band: str
    colors: list[str]
    bend: float
    has_colored_rings: bool = False


def _colors(rng: Rng, theme: Theme, ground: str) -> list[str]:
    """The colours of a palette, but for the faintest."""
    colors = palette(rng.choice(("clear", "vivid", "press")), theme)
    return rng.shuffled(sorted(colors, key=lambda color: -contrast(color, ground))[:_COLORS])


def _river(rng: Rng, canvas: Box, fill: str) -> Element:
    """It runs from side to side, level or at 45 degrees."""
    xs, ys = [8.0], [canvas.height * rng.uniform(0.4, 0.6)]
    for share in (0.15, 0.4, 0.68):
        drop = rng.uniform(50, 110) * (1 if ys[-1] < canvas.height / 2 else -1)
        start = canvas.width * (share + rng.uniform(0, 0.08))
        xs, ys = [*xs, start, start + abs(drop)], [*ys, ys[-1], ys[-1] + drop]
    bank = np.column_stack([[*xs, canvas.width - 8], [*ys, ys[-1]]])
    depth = np.array([0, rng.uniform(28, 42)])
    return path(Outline.polygon(np.concatenate([bank, (bank + depth)[::-1]])), fill)


def _diagram(canvas: Box, look: Look) -> Paints:
    """Fare zones and a river, in the theme's colours."""
    rng, theme = look.stream("diagram"), look.theme
    zones = [
        path(Outline.rect(canvas.grown(-canvas.height * share), 60), mix(theme.panel, theme.ink, shade))
        for share, shade in ((0.16, 0.04), (0.33, 0))
    ]
    behind = [path(Outline.rect(canvas.grown(-8)), theme.panel), *zones]
    behind.append(_river(rng, canvas, mix(theme.panel, "#3f9be0", 0.14)))
    return Paints(behind, theme.panel, theme.ink, theme.accent, _colors(rng, theme, theme.panel), 8)


def _display(canvas: Box, look: Look) -> Paints:
    rng = look.stream("display")
    ground = rng.choice(("#0e1420", "#15131c", "#0d1a1c"))
    screen = path(Outline.rect(canvas.grown(-4), 14), ground, "#4a505a", 8)
    band = mix(ground, "#ffffff", 0.14)
    return Paints([screen], ground, "#f4f6fa", band, _colors(rng, load_theme("slate"), ground), 11, True)


def _city_plan(canvas: Box, look: Look) -> Paints:
    """Blocks of streets, with parks and a river."""
    rng, ground = look.stream("city plan"), "#fbf9f3"
    xs = np.cumsum([0, *(rng.uniform(45, 110) for _ in range(25))]).clip(8, canvas.width - 8)
    ys = np.cumsum([0, *(rng.uniform(40, 90) for _ in range(23))]).clip(HEADER_PX, canvas.height - FOOTER_PX)
    blocks = [
        Box(x0 + 3, y0 + 3, x1 - 3, y1 - 3).corners
        for x0, x1 in pairwise(xs.round())
        for y0, y1 in pairwise(ys.round())
        if min(x1 - x0, y1 - y0) > 12
    ]
    blocks = rng.shuffled(blocks)
    behind = [
        path(Outline.rect(canvas.grown(-8)), ground),
        path(Outline.polygon(blocks[8:]), "#f2eee4"),
        path(Outline.polygon(blocks[:8]), "#e0eed6"),
        _river(rng, canvas, "#dcedf8"),
    ]
    band = rng.choice(("#27476e", "#7a2e2a", "#2f5d46"))
    return Paints(behind, ground, "#23262b", band, _colors(rng, load_theme("paper"), ground), 3)


STYLES = {"diagram": _diagram, "display": _display, "city_plan": _city_plan}
