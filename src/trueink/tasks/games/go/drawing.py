"""Draws a Go position: the board in one of its styles, the stones, and the mark."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from trueink.authoring import SQUARE, Look
from trueink.picture import Box, Element, Gradient, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import polar
from trueink.tasks.games.boards import Grid, coordinates, grain
from trueink.tasks.games.go.position import BLACK, EMPTY, Position

FULL_SIZE = 19
_COLUMNS = "ABCDEFGHJKLMNOPQRST"
_STAR_LINES = {7: (3,), 9: (2, 6), 13: (3, 6, 9), 15: (3, 7, 11), 19: (3, 9, 15)}
_INK, _RED = "#1a1613", "#b3150f"


class Style(NamedTuple):
    """`slab` is what lies under the lines, and `stone` the fill, edge and edge's width of a black or white stone."""

    slab: Callable[[Box, Look], list[Element]]
    stone: Callable[[bool, Point, float], tuple[str | Gradient, str | None, float]]
    rim_width: float
    has_shadows: bool


def _wooden_slab(box: Box, look: Look) -> list[Element]:
    rng = look.stream("wood")
    wood = rng.choice(("#e3b566", "#dcae6b", "#e8c27d", "#d9a657"))
    side = path(Outline.rect(Box(box.x0, box.y1 - 8, box.x1, box.y1 + 7), 4), mix(wood, "#3d2008", 0.5))
    return [side, path(Outline.rect(box, 3), wood, id="board"), grain(box, wood, rng)]


def _polished_stone(is_black: bool, at: Point, radius: float) -> tuple[str | Gradient, str | None, float]:
    light = (at[0] - radius * 0.35, at[1] - radius * 0.4, radius * 1.35)
    if is_black:
        return Gradient.of(light, "#4c4e54", "#1c1d21", "#08080a"), "#08080a", 0.8
    return Gradient.of(light, "#ffffff", "#f4f3ee", "#c9c7bf"), "#332c22", 0.8


def _page(box: Box, look: Look) -> list[Element]:
    paper = look.stream("paper").choice(("#ffffff", "#fbf8ef", "#f6f6f2"))
    return [path(Outline.rect(box), paper, mix(paper, _INK, 0.25), 1, id="board")]


def _printed_stone(is_black: bool, at: Point, radius: float) -> tuple[str | Gradient, str | None, float]:
    return (_INK, None, 0) if is_black else ("#ffffff", _INK, 1.8)


def _screen(box: Box, look: Look) -> list[Element]:
    fill = look.stream("screen").choice(("#a9c9b4", "#a8c0d8", "#d8c39a", "#c3bcd6"))
    return [path(Outline.rect(box.grown(5), 19), look.theme.line), path(Outline.rect(box, 14), fill, id="board")]


def _flat_stone(is_black: bool, at: Point, radius: float) -> tuple[str | Gradient, str | None, float]:
    return ("#20242c", None, 0) if is_black else ("#fbfcfd", "#2a303a", 1.1)


STYLES = {
    "wood": Style(_wooden_slab, _polished_stone, 2, has_shadows=True),
    "book": Style(_page, _printed_stone, 3, has_shadows=False),
    "client": Style(_screen, _flat_stone, 1.2, has_shadows=True),
}


def draw(position: Position, look: Look) -> Picture:
    style, size = STYLES[look.choices["style"]], position.size
    border = 32 if look.choices["coordinates"] else 14
    grid = Grid.within(SQUARE.grown(-border - 14), size, size, 84, look.stream("site"))
    elements = [*style.slab(grid.area.grown(border), look), *_lines(position, grid, style)]
    if look.choices["coordinates"]:
        full, left, top = _whole_board(position)
        numbers = [str(full - top - row) for row in range(size)]
        elements += coordinates(look, grid, _COLUMNS[left : left + size], numbers, _INK, 15, all_round=False)
    return look.page(SQUARE, [*elements, *_stones(position, grid, style), *_mark(position, grid, look)])


def _whole_board(position: Position) -> tuple[int, int, int]:
    """Its number of lines, and how many of them are hidden on the left and at the top."""
    hidden, sides = FULL_SIZE - position.size, position.open_sides
    return FULL_SIZE if sides else position.size, hidden * ("left" in sides), hidden * ("top" in sides)


def _lines(position: Position, grid: Grid, style: Style) -> Iterator[Element]:
    """On an open side the lines run on past the last point."""
    size, inner = position.size, grid.area.grown(-grid.pitch / 2)
    sides = ("left", "top", "right", "bottom")
    x0, y0, x1, y1 = ((grid.area if side in position.open_sides else inner)[n] for n, side in enumerate(sides))
    across = [((x0, y), (x1, y)) for y in (grid.centre(row * size)[1] for row in range(size))]
    down = [((x, y0), (x, y1)) for x in (grid.centre(column)[0] for column in range(size))]
    yield path(Outline.line(across + down), None, _INK, 1.2, id="lines")
    edges = zip(sides, (down[0], across[0], down[-1], across[-1]), strict=True)
    rim = [line for side, line in edges if side not in position.open_sides]
    yield path(Outline.line(rim), None, _INK, style.rim_width)
    full, left, top = _whole_board(position)
    stars = [(x - left, y - top) for x in _STAR_LINES[full] for y in _STAR_LINES[full]]
    shown = [y * size + x for x, y in stars if 0 <= x < size and 0 <= y < size]
    if bare := [point for point in shown if position.points[point] == EMPTY]:
        yield path(grid.stamped(Outline.ellipse((0, 0), 0.075), bare), _INK)


def _stones(position: Position, grid: Grid, style: Style) -> Iterator[Element]:
    radius = grid.pitch * 0.47
    stones = [point for point, what in enumerate(position.points) if what != EMPTY]
    if style.has_shadows:
        yield path(grid.stamped(Outline.ellipse((0.035, 0.055), 0.47), stones), "#000000", opacity=0.22)
    for point in stones:
        at = grid.centre(point)
        fill, edge, width = style.stone(position.points[point] == BLACK, at, radius)
        yield path(Outline.ellipse(at, radius - width / 2), fill, edge, width, id=f"stone-{point}")


def _mark(position: Position, grid: Grid, look: Look) -> Iterator[Element]:
    if position.marked is None:
        return
    at, what = grid.centre(position.marked), position.points[position.marked]
    if what == EMPTY:
        plate = path(Outline.rect(Box.around(at, grid.pitch * 0.7, grid.pitch * 0.7), 4), _RED)
        yield group([plate, look.text("X", at, grid.pitch * 0.38, "move", "#ffffff")], id="move")
    else:
        corners = [polar(at, grid.pitch * 0.34, angle) for angle in (-90, 30, 150)]
        yield path(Outline.polygon(corners), "#ff8572" if what == BLACK else _RED, id="triangle")
