"""Draws the patch cables between two panes: as a braid, or as a loom that runs up and down the gap."""

from collections.abc import Iterator, Sequence

import numpy as np

from trueink.authoring import Look
from trueink.picture import Box, Element, Outline, path
from trueink.tasks.pages.braids import Route, strand
from trueink.tasks.pages.looms import loom


def draw_cables(look: Look, cables: Sequence[Route], gap: Box, ys: Sequence[float]) -> Iterator[Element]:
    """The sockets lie on the sides of `gap`, at the heights `ys`. Cables that have only their ends make a loom."""
    lines, width = (_loom(look, cables, gap, ys), 1.7) if len(cables[0]) == 2 else (_braid(cables, gap, ys), 2)
    for row, line in enumerate(lines):
        yield path(line, stroke=look.theme.accent, width=width, id=f"cable-{row}")
    for x in gap[::2]:
        yield path(Outline.join(Outline.ellipse((x, y), 4) for y in ys), look.theme.accent)


def _braid(cables: Sequence[Route], gap: Box, ys: Sequence[float]) -> Iterator[Outline]:
    xs = np.linspace(gap.x0 + 8, gap.x1 - 8, len(cables[0])).tolist()
    for route in cables:
        woven = ((x, ys[at]) for x, at in zip(xs, route, strict=True))
        yield strand([(gap.x0, ys[route[0]]), *woven, (gap.x1, ys[route[-1]])])


def _loom(look: Look, cables: Sequence[Route], gap: Box, ys: Sequence[float]) -> list[Outline]:
    ends = [((gap.x0, ys[start]), (gap.x1, ys[end])) for start, end in cables]
    return loom(look.stream("loom"), ends, ys[1] - ys[0])
