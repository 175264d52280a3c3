"""Shapes made of square cells: a board with a hole, a shape or a pair of pieces, beside cards that offer pieces."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, Any, NamedTuple

import numpy as np

from trueink.kit import cards
from trueink.kit.polyominoes import Cell, Shape, size
from trueink.legacy.vocabulary import LARGE, Axis, Rng, Solution, Style, TaskParams, only
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path

VERSION = 1
_HUES = ("#4f93e0", "#2fb0a0", "#eda63a", "#ec7660", "#a283e2", "#74b552")
_WOODS = ("#c28a4e", "#e2b673")
# Whether the lanes of cards are upright, and the share of them that comes before the panel.
ARRANGEMENTS = {
    "below": (False, 0.0),
    "above": (False, 1.0),
    "above_and_below": (False, 0.5),
    "right": (True, 0.0),
    "left": (True, 1.0),
    "left_and_right": (True, 0.5),
}
_MARGIN, _LARGEST_CELL, _HEADER = 24, 62, 28


class PolyominoParams(TaskParams):
    scene_variant: Annotated[str, Axis("What the cells are made of.", ("print", "tiles", "blocks", "bricks", "wood"))]
    card_arrangement: Annotated[str, Axis("Where the cards stand.", tuple(ARRANGEMENTS))]
    own_pose: Annotated[
        bool, Axis("Whether the right pieces need no turn.", (False, True), levels=[(False, True), *[False] * 4])
    ]


class _Painter(NamedTuple):
    """How one picture draws its cells, each `pitch` pixels wide."""

    style: Style
    variant: str
    pitch: int

    def stamped(self, unit: Outline, corners: Sequence[Point]) -> Outline:
        """One outline that repeats `unit`, which is measured in cells, at every corner."""
        return Outline(unit.ops * len(corners), (unit.xy * self.pitch + np.array(corners)[:, None]).reshape(-1, 2))

    def corners(self, cells: Sequence[Cell], origin: Point) -> list[Point]:
        return [(origin[0] + column * self.pitch, origin[1] + row * self.pitch) for row, column in cells]

    def figure(self, cells: Mapping[str, Cell], origin: Point, hue: str) -> Element:
        """The cells, by id, on one dark slab that shows as their outline and as the lines between them."""
        theme, corners = self.style.theme, self.corners(list(cells.values()), origin)
        slab = self.stamped(Outline.rect(Box(0, 0, 1, 1).grown(2 / self.pitch)), corners)
        fill = mix(hue, "#ffffff", 0.3) if self.variant == "print" else hue
        face = Outline.rect(Box(1, 1, self.pitch - 1, self.pitch - 1), 6 if self.variant == "tiles" else 0)
        shadow = [] if self.variant == "print" else [path(slab.placed((3, 3)), theme.shadow, opacity=0.22)]
        faces = [path(face.placed(corner), fill, id=id) for id, corner in zip(cells, corners, strict=True)]
        relief = [path(self.stamped(unit, corners), mix(hue, tone, share)) for unit, tone, share in self.relief()]
        return group([*shadow, path(slab, mix(hue, "#000000", 0.58)), *faces, *relief])

    def relief(self) -> list[tuple[Outline, str, float]]:
        """The marks on each cell, and how far each moves the cell's colour toward white or black."""
        near, far = 1 / self.pitch, 1 - 1 / self.pitch
        rim = round(self.pitch * (0.14 if self.variant == "blocks" else 0.07)) / self.pitch
        lit = Outline.polygon([(near, far), (near, near), (far, near), (1 - rim, rim), (rim, rim), (rim, 1 - rim)])
        bevel = [(lit, "#ffffff", 0.38), (lit.placed((1, 1), -1), "#000000", 0.18)]
        if self.variant == "bricks":
            studs = (Outline.ellipse((at, at), 0.23) for at in (0.54, 0.49))
            return [*bevel, (next(studs), "#000000", 0.22), (next(studs), "#ffffff", 0.25)]
        if self.variant == "wood":
            streaks = [(0.1, 0.26, 0.7), (0.32, 0.44, 0.9), (0.12, 0.62, 0.55), (0.4, 0.78, 0.88)]
            grain = [[(x0, y), ((x0 + x1) / 2, y - 0.035), (x1, y), (x0 + 0.2, y + 0.015)] for x0, y, x1 in streaks]
            return [*bevel, (Outline.polygon(grain), "#000000", 0.11)]
        glaze = Outline.polygon([(0.12, 0.12), (0.62, 0.12), (0.12, 0.62)])
        return {"blocks": bevel, "tiles": [(glaze, "#ffffff", 0.2)], "print": []}[self.variant]

    def origin(self, room: Box, rows: int, columns: int) -> Point:
        # Whole pixels keep every edge crisp.
        x0, y0, _, _ = Box.around(room.centre, columns * self.pitch, rows * self.pitch)
        return round(x0), round(y0)

    def pieces(self, name: str, shapes: Sequence[Shape], room: Box, hue: str) -> list[Element]:
        """One shape, or a pair with a plus sign between them, in the middle of `room`."""
        drawn, left = [], self.origin(room, *_extent(shapes))[0]
        for index, shape in enumerate(shapes):
            prefix = f"{name}-piece-{index}" if len(shapes) > 1 else name
            cells = {f"{prefix}-cell-{number}": cell for number, cell in enumerate(shape)}
            drawn.append(self.figure(cells, (left, self.origin(room, *size(shape))[1]), hue))
            if index:
                at = left - self.pitch // 2, round(room.centre[1])
                plus = Outline.polygon([Box.around(at, 16, 4).corners, Box.around(at, 4, 16).corners])
                drawn.append(path(plus, self.style.theme.line))
            left += (size(shape)[1] + 1) * self.pitch
        return drawn

    def board(self, filled: Shape, room: Box, hue: str) -> list[Element]:
        """The board. Through its hole shows the bare panel, with dashes where cells would meet."""
        theme, (rows, columns) = self.style.theme, size(filled)
        origin = self.origin(room, rows, columns)
        empty = self.corners(missing(filled), origin)
        dashes = np.array([Box.around((x, 0), 0.15, 2 / self.pitch).corners for x in (0.22, 0.5, 0.78)])
        return [
            path(self.stamped(Outline.rect(Box(0, 0, 1, 1)), empty), theme.panel, id="hole"),
            path(self.stamped(Outline.polygon([*dashes, *dashes[..., ::-1]]), empty), theme.line),
            self.figure({f"cell-{row}-{column}": (row, column) for row, column in filled}, origin, hue),
        ]


def missing(board: Shape) -> list[Cell]:
    """The cells of a board's rectangle that it leaves empty."""
    rows, columns = size(board)
    return sorted(set(product(range(rows), range(columns))) - set(board))


def _extent(*lineups: Sequence[Shape]) -> tuple[int, int]:
    """The rows and columns that hold any one of these lineups of shapes, which stand a cell apart."""
    rows = max(size(shape)[0] for shapes in lineups for shape in shapes)
    return rows, max(sum(size(shape)[1] + 1 for shape in shapes) - 1 for shapes in lineups)


def _layout(
    rng: Rng, arrangement: str, given: tuple[int, int], offered: tuple[int, int], count: int, header: int
) -> tuple[int, Box, list[Box]]:
    """The cell size, the panel and the cards, for contents of these rows and columns.

    Cards stand in one or two lanes, with the panel as one more. Each array has a measure along a lane, then across.
    """
    upright, share = ARRANGEMENTS[arrangement]
    gap, padding = rng.randrange(12, 20), rng.randrange(36, 46)
    measures = [(LARGE.height, LARGE.width), given, (52 + _HEADER, 52), offered, (padding + header, padding)]
    page, panel_cells, panel_trim, card_cells, card_trim = np.array(measures)[:, :: 1 if upright else -1]
    room = page - 2 * _MARGIN

    def largest_cell(lanes: int) -> float:
        grid = np.array([count // lanes, lanes])
        spare = room - grid * (card_trim + gap) + (gap, -panel_trim[1])
        return float(min(*spare / (grid * card_cells + (0, panel_cells[1])), *(room - panel_trim) / panel_cells))

    lanes = 2 if share == 0.5 else max((1, 2), key=largest_cell)
    pitch, held = int(min(largest_cell(lanes), _LARGEST_CELL) * rng.uniform(0.93, 1)), count // lanes
    length, width = (card_cells * pitch + card_trim + gap).tolist()
    panel_length, panel_width = (panel_cells * pitch + panel_trim + gap).tolist()
    length = max(length, math.ceil(panel_length / held))
    # Cards take up some of the room that is left, so that their size varies and the page is well filled.
    spare = room + gap - (held * length, panel_width + lanes * width)
    slack = np.minimum(spare / (held, lanes + 1), (length * 0.7, 60)) * rng.uniform(0.5, 0.9)
    longer, wider = slack.astype(int).tolist()
    length, width, panel_width = length + longer, width + wider, panel_width + wider
    spare -= held * longer, (lanes + 1) * wider
    start, edge = (_MARGIN + round(value * rng.uniform(0.35, 0.65)) for value in spare.tolist())

    def box(along: int, across: int, long: int, wide: int) -> Box:
        x, y, w, h = (across, along, wide, long) if upright else (along, across, long, wide)
        return Box(x, y, x + w - gap, y + h - gap)

    before = round(share * lanes)
    edges = [edge + lane * width + (panel_width if lane >= before else 0) for lane in range(lanes)]
    boxes = [box(start + place * length, across, length, width) for across in edges for place in range(held)]
    panel = box(start, edge + before * width, held * length, panel_width)
    return pitch, panel, sorted(boxes, key=lambda card: (card.y0, card.x0))


def draw(
    style: Style,
    params: PolyominoParams,
    name: str,
    given: Sequence[Shape],
    offered: Mapping[str, Sequence[Shape]],
    rivals: Sequence[Sequence[Shape]] = (),
) -> Picture:
    """The `given` shapes in a panel called `name`, and a card for each offer: lettered, unless its key is a number.

    The panel has room for any of the `rivals` that it might have shown, so the layout says nothing of which it does.
    """
    header = _HEADER if "A" in offered else 0
    extents = _extent(given, *rivals), _extent(*offered.values())
    pitch, frame, boxes = _layout(style.rng, params.card_arrangement, *extents, len(offered), header)
    painter, theme = _Painter(style, params.scene_variant, pitch), style.theme
    hue, card_hue = style.rng.sample(_WOODS if params.scene_variant == "wood" else _HUES, 2)
    room = frame._replace(y0=frame.y0 + _HEADER)
    subject = painter.board(given[0], room, hue) if name == "board" else painter.pieces(name, given, room, hue)
    corner = frame.x0 + 20, frame.y0 + 27
    title = style.text(name.capitalize(), corner, 16, "panel_header", theme.accent, align="left")
    elements = [cards.panel(style, frame, radius=14), title, group(subject, id=name)]
    for (key, shapes), box in zip(offered.items(), boxes, strict=True):
        content = painter.pieces(f"option-{key}", shapes, box._replace(y0=box.y0 + header), card_hue)
        plain = group([cards.panel(style, box, theme.card, 10), *content], id=f"option-{key}")
        elements.append(cards.option_card(style, key, box, content) if header else plain)
    return style.page(LARGE, elements)


def shapes(element: Element) -> list[Shape]:
    """The shapes drawn in an element, read from where their cells lie."""
    found = []
    for figure in element.walk():
        if centres := [cell.centre for cell in figure.children if "cell-" in cell.id]:
            pitch = min(math.dist(centres[0], other) for other in centres[1:])
            left, top = map(min, zip(*centres, strict=True))
            found.append(tuple(sorted((round((y - top) / pitch), round((x - left) / pitch)) for x, y in centres)))
    return found


def offers(picture: Picture) -> dict[str, list[Shape]]:
    """The shapes on each card, by its letter or number."""
    return {card.id.removeprefix("option-"): shapes(card) for card in picture.find("option")}


def choice(picture: Picture, letters: Sequence[str], findings: Mapping[str, Any]) -> Solution:
    """The one option that works. The answer and the annotation both come from its card."""
    letter = only(letters, "option that works")
    card = picture[f"option-{letter}"]
    chosen: dict[str, Any] = {"answer_label": letter, "selected_option_id": card.id, "scalar_annotation_checked": True}
    return Solution(letter, card, **chosen, **findings)
