"""Lays out titled panels of one frame each, of which one has labels."""

from typing import NamedTuple

from trueink.authoring import LARGE, SQUARE, TALL, WIDE, Look, Rng
from trueink.kit import cards
from trueink.picture import Box, Element, Picture, Point, group
from trueink.tasks.puzzles.sheet_transform.boards import Board
from trueink.tasks.puzzles.sheet_transform.content import COARSENESS, FINE_SIZE, Holed, Overlay, Punched
from trueink.tasks.puzzles.sheet_transform.folds import Folds, scaled

PUNCH, FOLDED, OPENED, STACK = "Punch", "Folded", "Opened", "Stack"
_GAP = 12
# A sheet with more cells a side than this is drawn as large as its panel allows.
_MOST_ROOMY_CELLS = 9
_STRIP_HEIGHT, _COARSE_PITCH, _FINE_PITCH = 296, 18, 20


class _Layout(NamedTuple):
    """A panel and a board for each step, with the labelled grid last."""

    canvas: Box
    slots: list[Box]
    boards: list[Board]


def _alike(count: int, size: int, look: Look, rng: Rng) -> _Layout:
    canvas, columns, rows = {3: (WIDE, 3, 1), 4: (SQUARE, 2, 2)}.get(count, rng.choice([(LARGE, 3, 2), (TALL, 2, 3)]))
    if dense := size > _MOST_ROOMY_CELLS:
        canvas, columns, rows = LARGE, 3, 2
    slots = cards.slots(canvas.grown(-_GAP), columns, rows, _GAP)[:count]
    if rows == 1:
        shift = rng.randint(-70, 70)
        slots = [Box.around((slot.centre[0], slot.centre[1] + shift), slot.width, 480) for slot in slots]
    if rng.chance(0.35):  # The labelled grid comes first, so that its cells are not always in one place.
        slots = [*slots[1:], slots[0]]
    if dense:
        pitch, offset = int(slots[0].width - 46) // size, (10.5, 20.5)
    else:
        pitch = min(rng.randint(280, 330), int(slots[0].width - 62), int(slots[0].height - 84)) // size
        offset = 6.5, 26.5
    return _Layout(canvas, slots, [_board(look, n, size, slot, pitch, offset) for n, slot in enumerate(slots, 1)])


def _with_a_strip(count: int, look: Look, rng: Rng) -> _Layout:
    """The folds of a fine sheet stand small in a strip, above or below two large panels."""
    area = LARGE.grown(-_GAP)
    if rng.chance(0.6):
        strip, rest = area._replace(y1=area.y0 + _STRIP_HEIGHT), area._replace(y0=area.y0 + _STRIP_HEIGHT + _GAP)
    else:
        strip, rest = area._replace(y0=area.y1 - _STRIP_HEIGHT), area._replace(y1=area.y1 - _STRIP_HEIGHT - _GAP)
    small, large = cards.slots(strip, count - 2, 1, _GAP), rng.shuffled(cards.slots(rest, 2, 1, _GAP))
    coarse = FINE_SIZE // COARSENESS
    boards = [_board(look, n, coarse, slot, _COARSE_PITCH, (0.5, 4.5)) for n, slot in enumerate(small, 1)]
    boards += [_board(look, n, FINE_SIZE, slot, _FINE_PITCH, (8.5, 28.5)) for n, slot in enumerate(large, count - 1)]
    return _Layout(LARGE, small + large, boards)


def _fold(board: Board, folds: Folds, size: int) -> list[Element]:
    """The last of these folds, which are measured on a sheet of `size` cells a side."""
    *before, fold = scaled(folds, board.size / size)
    drawn = board.paper(tuple(before)) + board.crease(tuple(before), fold)
    if board.size < size:
        x, y = board.at(board.size / 2, board.size)
        drawn.append(board.look.text(f"1 square = {COARSENESS} × {COARSENESS} cells", (x, y + 18), 13, "label"))
    return drawn


def draw(content: Punched | Holed | Overlay, look: Look) -> Picture:
    count = len(content.films) + 1 if isinstance(content, Overlay) else len(content.folds) + 2
    rng = look.stream("layout")
    layout = _with_a_strip(count, look, rng) if content.size == FINE_SIZE else _alike(count, content.size, look, rng)
    canvas, slots, (*boards, blank) = layout
    if not isinstance(content, Overlay):
        folds = content.folds
        shown = [(f"Fold {n}", _fold(board, folds[:n], content.size)) for n, board in enumerate(boards[:-1], 1)]
        title, punches = (PUNCH, content.punches) if isinstance(content, Punched) else (FOLDED, {})
        shown.append((title, boards[-1].paper(folds) + boards[-1].holes(punches)))
    else:
        films = zip(boards, content.films, strict=True)
        shown = [(film.move, [board.frame(), *board.inked(film.inked), board.grid()]) for board, film in films]
    holes = blank.holes(content.holes) if isinstance(content, Holed) else []
    title = STACK if isinstance(content, Overlay) else OPENED
    shown.append((title, [blank.frame(), blank.grid(), *blank.labels(), *holes]))
    return look.page(canvas, [_panel(look, n + 1, slots[n], *each) for n, each in enumerate(shown)])


def _board(look: Look, number: int, size: int, slot: Box, pitch: int, offset: Point) -> Board:
    """`offset` is from the middle of the slot."""
    x0, y0, _, _ = Box.around(slot.centre, size * pitch, size * pitch)
    return Board(look, str(number), size, (round(x0) + offset[0], round(y0) + offset[1]), pitch)


def _panel(look: Look, number: int, slot: Box, title: str, content: list[Element]) -> Element:
    words = look.text(title, (slot.centre[0], slot.y0 + 26), 16, "panel_header", id=f"title-{number}")
    return group([cards.panel(look, slot), words, *content], id=f"panel-{number}")
