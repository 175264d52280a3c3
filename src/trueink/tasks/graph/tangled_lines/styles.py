"""The three looks: what lies behind the strands, how they are painted, and what they end in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from trueink.authoring import Look
from trueink.kit import cards
from trueink.kit.curves import Cubic, as_rows, outline_of, point_at, unit, velocity_at, xy
from trueink.kit.palettes import standing_out
from trueink.picture import Box, Element, Outline, mix, path


class Site(NamedTuple):
    """`rails` lie under the two rows of ends. `ports` has each end, and the direction in which its cable leaves."""

    canvas: Box
    rails: Sequence[Box]
    ports: Sequence[tuple[complex, complex]]
    side: float


class Paints(NamedTuple):
    """A strand is `width` wide, and `gap` clear of one that passes under it. `casing` shows in the gap, if any."""

    behind: list[Element]
    color: str
    width: float
    gap: float
    casing: str | None
    finish: Callable[[Sequence[Sequence[Cubic]]], list[Element]]
    tag: str
    corner: float | None = None


def _worksheet(site: Site, look: Look) -> Paints:
    rng, theme = look.stream("worksheet"), look.theme
    sheet = cards.panel(look, site.canvas.grown(-12), radius=rng.choice((0, 18)))
    width = min(4.5, site.side * rng.uniform(0.085, 0.105))
    color = rng.choice((theme.ink, theme.accent))
    return Paints([sheet], color, width, min(4.5, site.side * 0.1), None, lambda _: [], "#ffffff")


def _fittings(site: Site, start: float, end: float, width: float) -> Outline:
    """A block on each cable, between these distances from its end."""
    corners = np.array([complex(start, -width / 2), complex(end, -width / 2), complex(end, width / 2)])
    corners = np.append(corners, complex(start, width / 2))
    return Outline.polygon(as_rows([port + heading * corners for port, heading in site.ports]))


def _rails(site: Site, fill: str, edge: str, radius: float) -> list[Element]:
    """Each is screwed down at both ends."""
    drawn = []
    for rail in site.rails:
        inset = rail.grown(-9)
        screws = Outline.join(Outline.ellipse(corner, 3) for corner in inset.corners)
        drawn += [path(Outline.rect(rail, radius), fill, edge, 2), path(screws, edge)]
    return drawn


def _patch_cords(site: Site, look: Look) -> Paints:
    rng, theme = look.stream("patch cords"), look.theme
    color = standing_out(rng.choice(("#2b7fe0", "#e2572b", "#1fa05a", "#d9a514", "#9a5fd6")), theme.panel)
    width = min(9, site.side * 0.155)
    behind = [cards.panel(look, site.canvas.grown(-8), radius=6), *_rails(site, "#59616e", "#23272e", 5)]

    def finish(arcs: Sequence[Sequence[Cubic]]) -> list[Element]:
        shine = path(outline_of(arcs), None, mix(color, "#ffffff", 0.45), width * 0.28)
        if not site.ports:
            return [shine]
        boots = path(_fittings(site, 20, 42, width + 5), mix(color, "#000000", 0.25), "#14171c", 1.5)
        return [shine, boots, path(_fittings(site, 10, 30, 20), "#c9ced6", "#14171c", 1.5)]

    return Paints(behind, color, width, max(1.7, width * 0.26), "#0d1014", finish, "#f5f6f8", 4)


def _twists(arcs: Sequence[Sequence[Cubic]], width: float) -> Outline:
    """Slanting strokes across a rope, about two widths apart."""
    curves = np.array([curve for arc in arcs for curve in arc]).T
    counts = np.maximum(1, (abs(np.diff(curves, axis=0)).sum(axis=0) / (2 * width)).astype(int))
    owner = np.arange(len(counts)).repeat(counts)
    along = (np.arange(len(owner)) - (counts.cumsum() - counts)[owner] + 0.5) / counts[owner]
    middle = point_at(curves[:, owner], along)
    slant = unit(velocity_at(curves[:, owner], along)) * width * complex(0.42, 0.4)
    return Outline.line(as_rows(np.stack([middle - slant, middle + slant], axis=1)))


def _ropes(site: Site, look: Look) -> Paints:
    rng = look.stream("ropes")
    cloth = rng.choice(("#24473c", "#27405e", "#57302d", "#3b3f46"))
    color, width = rng.choice(("#e6c78f", "#f0e6d0", "#f0b869")), min(10, site.side * 0.17)
    board = path(Outline.rect(site.canvas.grown(-9), 10), cloth, "#8a6238", 8)

    def finish(arcs: Sequence[Sequence[Cubic]]) -> list[Element]:
        twists = path(_twists(arcs, width), None, mix(color, "#4a2f12", 0.5), max(1, width * 0.16))
        rings = [Outline.ellipse(xy(port), 19) for port, _ in site.ports]
        return [twists, *([path(Outline.join(rings), None, color, 7)] if rings else [])]

    behind = [board, *_rails(site, "#7c5530", "#3f2a15", 3)]
    return Paints(behind, color, width, max(1.8, width * 0.26), mix(cloth, "#000000", 0.7), finish, "#fffaf0")


STYLES = {"worksheet": _worksheet, "patch_cords": _patch_cords, "ropes": _ropes}
