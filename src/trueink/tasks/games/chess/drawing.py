"""Draws one chess board, or two side by side, with their coordinates, marks and pieces."""

from collections.abc import Callable
from typing import NamedTuple

from trueink.authoring import LARGE, WIDE, Look, Rng
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.games.boards import Grid, coordinates, grain
from trueink.tasks.games.chess.pieces import SETS
from trueink.tasks.games.chess.position import VIEWS, Diagram, Diagrams
from trueink.tasks.games.chess.rules import EMPTY, NAMES
from trueink.tasks.games.chess.surroundings import in_a_book, in_a_window, on_a_table

CAPTIONS = ("Before", "After")
_BORDER, _INK, _IVORY, _EBONY = 36, "#15130f", "#fdfaf1", "#28262a"
# How far a letter may hang below the middle of the border, and stay clear of its inlay and its edge.
_ROOM_FOR_TAILS = 14.5
_SQUARE = Outline.rect(Box(-0.5, -0.5, 0.5, 0.5))
_HATCHING = Outline.line(
    [[(-0.5, step / 7 - 0.5), (step / 7 - 0.5, -0.5)] for step in range(1, 8)]
    + [[(step / 7 - 0.5, 0.5), (0.5, step / 7 - 0.5)] for step in range(1, 7)]
)


class Board(NamedTuple):
    """A painted board, and the colour that its coordinates need."""

    elements: list[Element]
    ink: str


def _wooden(grid: Grid, dark: list[int], look: Look, id: str) -> Board:
    rng = look.stream("wood")
    pale, deep, frame = rng.choice((("#f1dab0", "#b98654", "#56341c"), ("#ecd6b4", "#b27b5c", "#43261c")))
    streaks = grain(grid.area, pale, rng).outline
    elements = [
        path(Outline.rect(grid.area.grown(_BORDER), 6), frame, mix(frame, pale, 0.3), 2),
        path(Outline.rect(grid.area.grown(3)), mix(frame, pale, 0.55)),
        path(Outline.rect(grid.area), pale, id=id),
        path(grid.stamped(_SQUARE, dark), deep),
        path(streaks, frame, opacity=0.06),
    ]
    return Board(elements, "#f7e9cf")


def _printed(grid: Grid, dark: list[int], look: Look, id: str) -> Board:
    elements = [
        path(Outline.rect(grid.area.grown(_BORDER)), "#ffffff", "#c9c9c9"),
        path(Outline.rect(grid.area), "#ffffff", id=id),
        path(grid.stamped(_SQUARE, dark), "#e9e9e9"),
        path(grid.stamped(_HATCHING, dark), None, "#8a8a8a", 1.1),
        path(Outline.rect(grid.area.grown(1)), None, _INK, 3),
    ]
    return Board(elements, _INK)


def _on_screen(grid: Grid, dark: list[int], look: Look, id: str) -> Board:
    pale, deep = look.stream("screen").choice((("#eef0d8", "#7fa068"), ("#e3e9ee", "#86a3ba"), ("#efeaf5", "#a08fc4")))
    elements = [
        path(Outline.rect(grid.area.grown(_BORDER), 16), look.theme.panel, look.theme.line, 1.5),
        path(Outline.rect(grid.area), pale, id=id),
        path(grid.stamped(_SQUARE, dark), deep),
    ]
    return Board(elements, look.theme.ink)


class Style(NamedTuple):
    board: Callable[[Grid, list[int], Look, str], Board]
    page: Callable[[Box, Element, Look], Picture]


STYLES = {
    "wood": Style(_wooden, on_a_table),
    "book": Style(_printed, in_a_book),
    "client": Style(_on_screen, in_a_window),
}


def _to_one_side(rng: Rng) -> Grid:
    """Its size and place vary, so that no annotation fits many samples."""
    width, inset = 8 * rng.randint(72, 88), _BORDER + rng.randint(16, 64)
    x = rng.choice((inset, LARGE.width - inset - width))
    y = round((LARGE.height - width) / 2) + rng.randint(-44, 44)
    return Grid(Box(x, y, x + width, y + width), 8, 8)


def draw(diagrams: Diagrams, look: Look) -> Picture:
    if len(diagrams) == 1:
        grid = _to_one_side(look.stream("site"))
        return STYLES[look.choices["style"]].page(grid.area.grown(_BORDER), _diagram(diagrams[0], grid, look, 0), look)
    elements = []
    for number, (diagram, caption) in enumerate(zip(diagrams, CAPTIONS, strict=True)):
        room = Box(672 * number + 44, 78, 672 * number + 628, 632)
        grid = Grid.within(room, 8, 8, 69, look.stream("site"))
        at = grid.area.centre[0], grid.area.y0 - _BORDER - 22
        elements += [
            _diagram(diagram, grid, look, number),
            look.text(caption, at, 18, "caption", id=f"caption-{number}"),
        ]
    return look.page(WIDE, elements)


def _diagram(diagram: Diagram, grid: Grid, look: Look, number: int) -> Element:
    view = VIEWS[diagram.side]
    dark = [cell for cell, square in enumerate(view) if sum(divmod(square, 8)) % 2]
    elements, ink = STYLES[look.choices["style"]].board(grid, dark, look, f"board-{number}")
    all_round = look.stream("coordinates").chance(0.5)
    tail = look.text("g", (0, 0), 100, "coordinate").box.y1 / 100
    largest = min(17, _ROOM_FOR_TAILS / tail)
    elements += coordinates(
        look, grid, *diagram.edges(), ink, 18, all_round=all_round, tag=str(number), largest=largest
    )
    for cell, square in enumerate(view):
        if square in diagram.marked:
            frame = Outline.rect(grid.box(cell).grown(-3))
            elements.append(path(frame, "#ffe27a", "#cf1717", 5, id=f"mark-{number}-{NAMES[square]}"))
    for cell, square in enumerate(view):
        if diagram.board[square] != EMPTY:
            parts = _piece(diagram.board[square], grid.centre(cell), grid.pitch, look)
            elements.append(group(parts, id=f"piece-{number}-{NAMES[square]}"))
    return group(elements, id=f"diagram-{number}")


def _piece(piece: str, at: Point, pitch: float, look: Look) -> list[Element]:
    """Its body is the last path but one."""
    shapes, scale, on_discs = SETS[look.choices["pieces"]]
    body, lines = (outline.placed(at, scale * pitch / 100) for outline in shapes[piece.lower()])
    fill, engraving = (_IVORY, _INK) if piece.isupper() else (_EBONY, "#d9d4c7")
    width = scale * pitch * 0.028
    parts = [path(body, fill, _INK, width), path(lines, None, engraving, width * 0.85)]
    if not on_discs:
        return parts
    return [path(Outline.ellipse(at, pitch * 0.425), "#e6d9ba", _INK, 1.5), *parts]
