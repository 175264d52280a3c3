"""Reads each shape from the outlines of its cells, and each card's name from its letter or its place."""

from collections.abc import Sequence
from itertools import pairwise

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.tasks.puzzles.polyomino_assembly.content import Seen
from trueink.tasks.puzzles.polyominoes import Shape

PANEL_CELLS = ("cell", "shape-cell", "pieces-piece-cell")
CARD_CELLS = ("option-cell", "option-piece-cell")
# The dark line between the faces of two cells.
_SEAM_PX = 2
_SLACK_PX = 0.5


def read(ink: Ink) -> Reading:
    subject = sole([*ink.all("board"), *ink.all("shape"), *ink.all("pieces")], "subject of the panel")
    cards = sorted(ink.all("option"), key=lambda card: (card.box.y0, card.box.x0))
    keyed = {card.text or str(number): card for number, card in enumerate(cards)}
    panel_cells = _cells(ink, PANEL_CELLS)
    # Every shape is measured by one cell of the panel, so a piece at another scale does not read.
    side = panel_cells[0].box.width
    offers = {key: _shapes(_cells(card, CARD_CELLS), side) for key, card in keyed.items()}
    places = {subject.family: subject} | {f"option-{key}": card for key, card in keyed.items()}
    if subject.family == "board":
        places["hole"] = ink.one("hole")
    return Reading(Seen(_shapes(panel_cells, side), offers), places)


def _cells(within: Ink | Mark, families: Sequence[str]) -> list[Mark]:
    """From left to right."""
    cells = [cell for family in families for cell in within.all(family)]
    if len({cell.paint for cell in cells}) != 1:
        raise Misread("a figure has no cells, or cells of several colours")
    return cells


def _shapes(cells: Sequence[Mark], side: float) -> tuple[Shape, ...]:
    """An empty column parts one shape from the next."""
    groups = [[cells[0]]]
    for before, cell in pairwise(cells):
        if cell.box.x0 - before.box.x1 > side / 2:
            groups.append([])
        groups[-1].append(cell)
    return tuple(_shape(group, side) for group in groups)


def _shape(cells: Sequence[Mark], side: float) -> Shape:
    pitch, boxes = side + _SEAM_PX, [cell.box for cell in cells]
    left, top = min(box.x0 for box in boxes), min(box.y0 for box in boxes)
    found = []
    for box in boxes:
        row, column = round((box.y0 - top) / pitch), round((box.x0 - left) / pitch)
        x, y = left + column * pitch, top + row * pitch
        if max(abs(box.x0 - x), abs(box.y0 - y), abs(box.width - side), abs(box.height - side)) > _SLACK_PX:
            raise Misread("a cell is off its grid, or of another size")
        found.append((row, column))
    return tuple(sorted(found))
