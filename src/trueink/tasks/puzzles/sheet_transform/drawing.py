"""Lays out titled panels of one frame each, of which one has labels."""

from trueink.authoring import LARGE, SQUARE, TALL, WIDE, Look
from trueink.kit import cards
from trueink.picture import Box, Element, Picture, group
from trueink.tasks.puzzles.sheet_transform.boards import Board
from trueink.tasks.puzzles.sheet_transform.content import Holed, Overlay, Punched

PUNCH, FOLDED, OPENED, STACK = "Punch", "Folded", "Opened", "Stack"


def draw(content: Punched | Holed | Overlay, look: Look) -> Picture:
    count = len(content.films) + 1 if isinstance(content, Overlay) else len(content.folds) + 2
    rng = look.stream("layout")
    canvas, columns, rows = {3: (WIDE, 3, 1), 4: (SQUARE, 2, 2)}.get(count, rng.choice([(LARGE, 3, 2), (TALL, 2, 3)]))
    slots = cards.slots(canvas.grown(-12), columns, rows, 12)[:count]
    if rows == 1:
        shift = rng.randint(-70, 70)
        slots = [Box.around((slot.centre[0], slot.centre[1] + shift), slot.width, 480) for slot in slots]
    if rng.chance(0.35):  # The labelled grid comes first, so that its cells are not always in one place.
        slots = [*slots[1:], slots[0]]
    pitch = min(rng.randint(280, 330), int(slots[0].width - 62), int(slots[0].height - 84)) // content.size
    *boards, blank = [_board(look, str(n), content.size, slot, pitch) for n, slot in enumerate(slots, 1)]
    if not isinstance(content, Overlay):
        folds = content.folds
        shown = [
            (f"Fold {n + 1}", boards[n].paper(folds[:n]) + boards[n].crease(folds[:n], fold))
            for n, fold in enumerate(folds)
        ]
        title, punches = (PUNCH, content.punches) if isinstance(content, Punched) else (FOLDED, {})
        shown.append((title, boards[-1].paper(folds) + boards[-1].holes(punches)))
    else:
        films = zip(boards, content.films, strict=True)
        shown = [(film.move, [board.frame(), *board.inked(film.inked), board.grid()]) for board, film in films]
    holes = blank.holes(content.holes) if isinstance(content, Holed) else []
    title = STACK if isinstance(content, Overlay) else OPENED
    shown.append((title, [blank.frame(), blank.grid(), *blank.labels(), *holes]))
    return look.page(canvas, [_panel(look, n + 1, slots[n], *each) for n, each in enumerate(shown)])


def _board(look: Look, name: str, size: int, slot: Box, pitch: int) -> Board:
    x0, y0, _, _ = Box.around(slot.centre, size * pitch, size * pitch)
    return Board(look, name, size, (round(x0) + 6.5, round(y0) + 26.5), pitch)


def _panel(look: Look, number: int, slot: Box, title: str, content: list[Element]) -> Element:
    words = look.text(title, (slot.centre[0], slot.y0 + 26), 16, "panel_header", id=f"title-{number}")
    return group([cards.panel(look, slot), words, *content], id=f"panel-{number}")
