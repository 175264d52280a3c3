"""Reads each shape from the outlines of its cells, and each card's name from its letter or its place."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.tasks.puzzles.polyomino_assembly.content import Seen
from trueink.tasks.puzzles.polyominoes import Shape, normalized

PANEL_CELLS = ("cell", "shape-cell", "pieces-piece-cell")
CARD_CELLS = ("option-cell", "option-piece-cell")
# The dark line between the faces of two cells.
_SEAM_PX = 2
_SLACK_PX = 0.5
_LEAST_LEAN = math.radians(1)


class _Figure(NamedTuple):
    shape: Shape
    leans: bool


def read(ink: Ink) -> Reading:
    subject = sole([*ink.all("board"), *ink.all("shape"), *ink.all("pieces")], "subject of the panel")
    cards = sorted(ink.all("option"), key=lambda card: (card.box.y0, card.box.x0))
    keyed = {card.text or str(number): card for number, card in enumerate(cards)}
    panel_cells = _cells(ink, PANEL_CELLS)
    # Every shape is measured by one cell of the panel, so a piece at another scale does not read.
    side = panel_cells[0].box.width
    on_cards = {key: _figures(_cells(card, CARD_CELLS), side) for key, card in keyed.items()}
    offers = {key: tuple(figure.shape for figure in figures) for key, figures in on_cards.items()}
    leaning = any(figure.leans for figures in on_cards.values() for figure in figures)
    places = {subject.family: subject} | {f"option-{key}": card for key, card in keyed.items()}
    if subject.family == "board":
        places["hole"] = ink.one("hole")
    return Reading(Seen(tuple(figure.shape for figure in _figures(panel_cells, side)), offers, leaning), places)


def _cells(within: Ink | Mark, families: Sequence[str]) -> list[Mark]:
    """From left to right."""
    cells = [cell for family in families for cell in within.all(family)]
    if len({cell.paint for cell in cells}) != 1:
        raise Misread("a figure has no cells, or cells of several colours")
    return cells


def _figures(cells: Sequence[Mark], side: float) -> list[_Figure]:
    """An empty column parts one shape from the next."""
    groups = [[cells[0]]]
    for before, cell in pairwise(cells):
        if cell.box.x0 - before.box.x1 > side / 2:
            groups.append([])
        groups[-1].append(cell)
    return [_figure(group, side) for group in groups]


def _figure(cells: Sequence[Mark], side: float) -> _Figure:
    """The steps between cells that share a side give the lean of the grid, up to 45 degrees either way."""
    pitch, boxes = side + _SEAM_PX, np.array([cell.box for cell in cells])
    centres = (boxes[:, :2] + boxes[:, 2:]) @ (0.5, 0.5j)
    steps = (centres[:, None] - centres).ravel()
    # A fourth power is the same for all four directions of a grid.
    lean = np.angle(np.sum(steps[abs(abs(steps) - pitch) < _SLACK_PX] ** 4)) / 4
    on_grid = (centres - centres[0]) * np.exp(-1j * lean) / pitch
    nearest, sizes = np.round(on_grid), boxes[:, 2:] - boxes[:, :2]
    widest = side * (math.cos(lean) + abs(math.sin(lean)))
    if max(pitch * abs(on_grid - nearest).max(), side - sizes.min(), sizes.max() - widest) > _SLACK_PX:
        raise Misread("a cell is off its grid, or of another size")
    shape = normalized((int(cell.imag), int(cell.real)) for cell in nearest.tolist())
    return _Figure(shape, bool(abs(lean) > _LEAST_LEAN))
