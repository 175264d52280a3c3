"""Draws the panel and the cards, with every cell at one size."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from trueink.authoring import LARGE, Look
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.puzzles.polyomino_assembly.content import Assembly, Figure, Span, extent, missing
from trueink.tasks.puzzles.polyomino_assembly.layout import HEADER, layout
from trueink.tasks.puzzles.polyominoes import Cell, normalized

_HUES = ("#4f93e0", "#2fb0a0", "#eda63a", "#ec7660", "#a283e2", "#74b552")
_WOODS = ("#c28a4e", "#e2b673")


class _Leaning(NamedTuple):
    """A figure, and the degrees by which it is turned clockwise."""

    figure: Figure
    degrees: float = 0

    @property
    def bounds(self) -> Box:
        """In cells, from the first corner of its frame."""
        if not self.degrees:
            return Box(0, 0, *self.figure.frame[::-1])
        squares = [Box(column, row, column + 1, row + 1).corners for row, column in self.figure.cells]
        return Outline.polygon(squares).placed(turn=self.degrees).hull_box


def _extent(figures: Sequence[_Leaning]) -> Span:
    return extent([(each.bounds.height, each.bounds.width) for each in figures])


class _Painter(NamedTuple):
    """How one picture draws its cells, each `pitch` pixels wide."""

    look: Look
    variant: str
    pitch: int

    def stamped(self, unit: Outline, corners: Sequence[Point]) -> Outline:
        """One outline that repeats `unit`, which is measured in cells, at every corner."""
        return Outline(unit.ops * len(corners), (unit.xy * self.pitch + np.array(corners)[:, None]).reshape(-1, 2))

    def corners(self, cells: Sequence[Cell], origin: Point) -> list[Point]:
        return [(origin[0] + column * self.pitch, origin[1] + row * self.pitch) for row, column in cells]

    def figure(self, cells: Mapping[str, Cell], origin: Point, hue: str, degrees: float = 0) -> Element:
        """The cells, by id, on one dark slab that shows as their outline and as the lines between them."""
        theme, corners = self.look.theme, self.corners(list(cells.values()), (0, 0))

        def laid(unit: Outline) -> Outline:
            return self.stamped(unit, corners).placed(origin, turn=degrees)

        slab = laid(Outline.rect(Box(0, 0, 1, 1).grown(2 / self.pitch)))
        fill = mix(hue, "#ffffff", 0.3) if self.variant == "print" else hue
        radius = min(6, round(self.pitch / 4)) if self.variant == "tiles" else 0
        face = Outline.rect(Box(1, 1, self.pitch - 1, self.pitch - 1), radius).placed(turn=degrees)
        shadow = [] if self.variant == "print" else [path(slab.placed((3, 3)), theme.shadow, opacity=0.22)]
        places = Outline.line(corners).placed(origin, turn=degrees).xy.tolist()
        faces = [path(face.placed(place), fill, id=id) for id, place in zip(cells, places, strict=True)]
        relief = [path(laid(unit), mix(hue, tone, share)) for unit, tone, share in self.relief()]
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

    def origin(self, room: Box, rows: float, columns: float) -> Point:
        # Whole pixels keep every edge crisp.
        x0, y0, _, _ = Box.around(room.centre, columns * self.pitch, rows * self.pitch)
        return round(x0), round(y0)

    def pieces(self, name: str, figures: Sequence[_Leaning], room: Box, hue: str) -> list[Element]:
        """One figure, or a pair with a plus sign between them, in the middle of `room`."""
        drawn, left = [], self.origin(room, *_extent(figures))[0]
        for index, leaning in enumerate(figures):
            prefix, bounds = f"{name}-piece-{index}" if len(figures) > 1 else name, leaning.bounds
            cells = {f"{prefix}-cell-{number}": cell for number, cell in enumerate(leaning.figure.cells)}
            top = self.origin(room, bounds.height, bounds.width)[1]
            origin = left - bounds.x0 * self.pitch, top - bounds.y0 * self.pitch
            drawn.append(self.figure(cells, origin, hue, leaning.degrees))
            if index:
                at = left - self.pitch // 2, round(room.centre[1])
                plus = Outline.polygon([Box.around(at, 16, 4).corners, Box.around(at, 4, 16).corners])
                drawn.append(path(plus, self.look.theme.line))
            left += (bounds.width + 1) * self.pitch
        return drawn

    def board(self, board: Figure, room: Box, hue: str) -> list[Element]:
        """The board. Through its hole shows the bare panel, with dashes where cells would meet."""
        theme, filled, origin = self.look.theme, normalized(board.cells), self.origin(room, *board.frame)
        empty = self.corners(missing(filled), origin)
        dashes = np.array([Box.around((x, 0), 0.15, 2 / self.pitch).corners for x in (0.22, 0.5, 0.78)])
        return [
            path(self.stamped(Outline.rect(Box(0, 0, 1, 1)), empty), theme.panel, id="hole"),
            path(self.stamped(Outline.polygon([*dashes, *dashes[..., ::-1]]), empty), theme.line),
            self.figure({f"cell-{row}-{column}": (row, column) for row, column in filled}, origin, hue),
        ]


def draw(assembly: Assembly, look: Look) -> Picture:
    """Cards are lettered, unless their keys are numbers."""
    subject, given, offers = assembly.subject, assembly.given, assembly.offers
    header = HEADER if "A" in offers else 0
    rng, upright = look.stream("lean"), [_Leaning(figure) for figure in given]
    on_cards = {
        key: [_Leaning(Figure.of(shape), rng.choice((-1, 1)) * rng.uniform(0.4, 1) * assembly.lean) for shape in shapes]
        for key, shapes in offers.items()
    }
    rows, columns = zip(*map(_extent, on_cards.values()), strict=True)
    extents = _extent(upright), (max(rows), max(columns))
    pitch, panel, boxes = layout(look.stream("layout"), look.choices["card_arrangement"], *extents, len(offers), header)
    painter, theme = _Painter(look, look.choices["scene_variant"], pitch), look.theme
    hue, card_hue = look.stream("hues").sample(_WOODS if painter.variant == "wood" else _HUES, 2)

    room = panel._replace(y0=panel.y0 + HEADER)
    figures = painter.board(given[0], room, hue) if subject == "board" else painter.pieces(subject, upright, room, hue)
    corner = panel.x0 + 20, panel.y0 + 27
    title = look.text(subject.capitalize(), corner, 16, "panel_header", theme.accent, align="left")
    elements = [cards.panel(look, panel, radius=14), title, group(figures, id=subject)]
    for (key, leaning), box in zip(on_cards.items(), boxes, strict=True):
        room = box._replace(y0=box.y0 + header)
        content = painter.pieces(f"option-{key}", leaning, room, card_hue)
        if header:
            elements.append(cards.option_card(look, key, box, content))
        else:
            elements.append(group([cards.panel(look, box, theme.card, 10), *content], id=f"option-{key}"))
    return look.page(LARGE, elements)
