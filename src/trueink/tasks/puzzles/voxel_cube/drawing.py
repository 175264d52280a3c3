"""Draws stacks on their boards, and the cards."""

from collections.abc import Mapping, Sequence
from itertools import product

from trueink.authoring import LARGE, SQUARE, WIDE, Look, Rng
from trueink.kit import cards, reference_layout
from trueink.kit.cube_drawing import EDGE, PLAIN, View, cube_colour, draw_faces, shaded
from trueink.kit.cubes import Cell, open_faces
from trueink.kit.reference_layout import AREA, GAP, room_in, titled_panel
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.tasks.puzzles.voxel_cube.content import Display, SideView
from trueink.tasks.puzzles.voxel_cube.stacks import Heights, cubes, squares

YAWS, PITCHES = (21, 30), (29, 36)
_RIM, _THICKNESS, _ARROW_ROOM, _LONGEST_EDGE = 0.22, 0.14, 1.5, 125
# Cubes with a shorter edge are drawn nearly as large as their room allows.
_PLAIN_EDGE = 40
_MOST_COLUMNS_ON_A_SQUARE = 12
# Across the arrow, and back from its tip.
_ARROW = ((0, 0), (0.42, 0.5), (0.16, 0.5), (0.16, 1.1), (-0.16, 1.1), (-0.16, 0.5), (-0.42, 0.5))


def _random_view(rng: Rng) -> View:
    return View(rng.uniform(*YAWS), rng.uniform(*PITCHES))


def _frame(display: Display) -> list[tuple[float, float, float]]:
    """Points that enclose any stack of the display's size, with its board and arrow."""
    rows, columns = len(display.heights), len(display.heights[0])
    floor = product((-_RIM, rows + _RIM), (-_RIM, columns + _RIM), (-_THICKNESS,))
    tip = {"left": -_ARROW_ROOM, "right": columns + _ARROW_ROOM, "": 0}[display.arrow]
    return [*floor, (0, 0, display.tallest), (0, columns, display.tallest), (rows, tip, 0), (rows - 1, tip, 0)]


def _board(heights: Heights, view: View, look: Look) -> list[Element]:
    front, right, theme = len(heights) + _RIM, len(heights[0]) + _RIM, look.theme
    rim = [(-_RIM, -_RIM), (front, -_RIM), (front, right), (-_RIM, right)]
    top = Outline.polygon([view.project((x, y, 0)) for x, y in rim])
    skirt = [view.project((x, y, z)) for z, edge in ((0, rim[1:]), (-_THICKNESS, rim[:0:-1])) for x, y in edge]
    grid = [[view.project((x + a, y + b, 0)) for a, b in Box(0, 0, 1, 1).corners] for x, y in squares(heights)]
    fill = {"print": mix(theme.panel, theme.ink, 0.42), "wood": "#5f7f68", "plastic": "#6d7484"}[look.choices["style"]]
    return [
        path(Outline.polygon(skirt), mix(fill, "#000000", 0.3), theme.ink, 1.2),
        path(top, fill, theme.ink, 1.2),
        path(Outline.polygon(grid), None, mix(fill, "#ffffff", 0.55), 1.2),
    ]


def _stack(heights: Heights, tints: Mapping[Cell, str], view: View, look: Look, name: str) -> Element:
    faces = {face: tints.get(face[0], PLAIN) for face in open_faces(cubes(heights))}
    return group([*_board(heights, view, look), *draw_faces(faces, view, look, name)], id=f"stack-{name}")


def _arrow(display: Display, view: View, look: Look) -> Element:
    tip, away = (-_RIM - 0.15, -1) if display.arrow == "left" else (len(display.heights[0]) + _RIM + 0.15, 1)
    points = [view.project((len(display.heights) - 0.5 + across, tip + away * back, 0)) for across, back in _ARROW]
    return path(Outline.polygon(points), look.theme.accent, id="arrow")


def _side_view(view: SideView, room: Box, side: int, look: Look, letter: str) -> list[Element]:
    left, _, _, bottom = map(round, Box.around(room.centre, len(view) * side, max(map(len, view)) * side))
    fills = {tint: shaded(cube_colour(look, tint), 2) for tint in set().union(*view)}
    square = Outline.rect(Box(0, -side, side, 0))
    return [
        path(square.placed((left + x * side, bottom - z * side)), fills[tint], EDGE, 2, id=f"square-{letter}-{x}-{z}")
        for x, column in enumerate(view)
        for z, tint in enumerate(column)
    ]


def _with_cards(display: Display, look: Look, rng: Rng) -> list[Element]:
    view, frame = _random_view(rng), _frame(display)
    if display.views:
        panel, boxes = reference_layout.beside(rng, len(display.views), rng.uniform(0.52, 0.58))
    else:
        panel, boxes = reference_layout.alike(rng, len(display.pieces))
    edge = min(_LONGEST_EDGE, view.longest_edge(frame, room_in(boxes[0] if display.pieces else panel)))
    placed = view.placed(frame, room_in(panel), edge)
    arrow = [_arrow(display, placed, look)] if display.arrow else []
    stack = _stack(display.heights, display.tints, placed, look, "1")
    drawn = [titled_panel(look, "Stack", panel, [stack, *arrow], "panel", stressed=True)]
    for letter, box in zip(display.views or display.pieces, boxes, strict=True):
        if display.views:
            side = int(min(52, (box.width - 88) / len(display.heights), (box.height - 24) / display.tallest))
            content = _side_view(display.views[letter], box, side, look, letter)
        else:
            content = [_stack(display.pieces[letter], {}, view.placed(frame, room_in(box), edge), look, letter)]
        drawn.append(cards.option_card(look, letter, box, content))
    return drawn


def _in_rooms(display: Display, rooms: Sequence[Box], look: Look, rng: Rng) -> list[Element]:
    """Each stack is seen from a place of its own, and all have one size."""
    views, frame = [_random_view(rng) for _ in rooms], _frame(display)
    longest = min(_LONGEST_EDGE, *(view.longest_edge(frame, rooms[0]) for view in views))
    edge = max(longest * rng.uniform(0.8, 1), min(longest * 0.98, _PLAIN_EDGE))
    return [
        _stack(heights, display.tints, view.placed(frame, room, edge, rng), look, str(number))
        for number, (heights, view, room) in enumerate(zip(display.stacks, views, rooms, strict=True), 1)
    ]


def draw(display: Display, look: Look) -> Picture:
    rng = look.stream("layout")
    if display.views or display.pieces:
        return look.page(LARGE, _with_cards(display, look, rng))
    if len(display.stacks) == 1:
        canvas = SQUARE if len(display.heights[0]) <= _MOST_COLUMNS_ON_A_SQUARE else LARGE
        box = canvas.grown(-AREA.x0)
        return look.page(canvas, [cards.panel(look, box), *_in_rooms(display, [box.grown(-20)], look, rng)])
    boxes = cards.slots(WIDE.grown(-AREA.x0), 2, 1, GAP)
    before, after = _in_rooms(display, [room_in(box) for box in boxes], look, rng)
    panels = (
        titled_panel(look, "Before", boxes[0], [before], "before"),
        titled_panel(look, "After", boxes[1], [after], "after"),
    )
    return look.page(WIDE, panels)
