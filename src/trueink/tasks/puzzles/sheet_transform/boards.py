"""One squared frame, and what can be drawn in it: folded paper, a crease, holes, ink and labels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from trueink.authoring import Look
from trueink.kit.arrows import arrowhead
from trueink.kit.dashes import dashed
from trueink.picture import Box, Element, Outline, Point, group, mix, path
from trueink.picture.outline import bearing
from trueink.tasks.puzzles.sheet_transform.content import COLUMNS
from trueink.tasks.puzzles.sheet_transform.folds import ROUND, Cell, Fold, Folds, Holes, layers, part

STYLES = ("origami", "exam", "tracing")
_LINE_PX = 2


class Board(NamedTuple):
    look: Look
    name: str
    size: int
    corner: Point
    pitch: float

    @property
    def style(self) -> str:
        return str(self.look.choices["style"])

    def at(self, x: float, y: float) -> Point:
        return self.corner[0] + x * self.pitch, self.corner[1] + y * self.pitch

    def placed(self, outline: Outline) -> Outline:
        return outline.placed(self.corner, self.pitch)

    def grid(self) -> Element:
        theme, ends = self.look.theme, np.array([[(n, 0), (n, self.size)] for n in range(self.size + 1)])
        lines = self.placed(Outline.line([*ends, *ends[..., ::-1]]))
        return path(lines, stroke=mix(theme.line, theme.panel, 0.1), width=0.8, id=f"grid-{self.name}")

    def paper(self, folds: Folds) -> list[Element]:
        """The paper as these folds leave it, under the grid. Tracing paper shows its lower layers."""
        theme = self.look.theme
        front, back = self.look.stream("paper").sample(theme.tints, 2)
        if self.style == "exam":
            front = back = mix(theme.panel, theme.ink, 0.13)
        sheets = []
        for corners, face_up in layers(self.size, folds):
            fill, opacity = (front, 0.6) if self.style == "tracing" else (front if face_up else back, 1)
            sheets.append(path(self.placed(Outline.polygon(corners)), fill, theme.ink, _LINE_PX, opacity=opacity))
        return [group(sheets, id=f"paper-{self.name}"), self.grid()]

    def crease(self, folds: Folds, fold: Fold) -> list[Element]:
        """A dashed line across the frame, and an arrow that carries the flap over it."""
        theme, width = self.look.theme, _LINE_PX * 1.6
        edge = [corner for corner in part(layers(self.size, ())[0].corners, fold, 1) if not fold.beyond(corner)]
        line = dashed([self.at(*edge[0]), self.at(*edge[-1])], "dashed", width * 0.7)
        cut = [c for layer in layers(self.size, folds) for c in part(layer.corners, fold, 1) if not fold.beyond(c)]
        x, y = np.mean([min(cut), max(cut)], axis=0).tolist()
        reach = 0.75 / math.hypot(fold.a, fold.b)
        tail, neck, tip = (self.at(x + n * reach * fold.a, y + n * reach * fold.b) for n in (1, -0.6, -1.2))
        head = arrowhead(tip, bearing(tail, tip), self.pitch * 0.5, spread=0.55)
        return [
            path(line, stroke=theme.accent, width=width, id=f"crease-{self.name}"),
            path(Outline.line([tail, neck]), stroke=theme.ink, width=_LINE_PX * 1.3),
            path(head, theme.ink, id=f"head-{self.name}"),
        ]

    def holes(self, holes: Holes) -> list[Element]:
        drawn = []
        for (x, y), way in sorted(holes.items()):
            if way == ROUND:
                outline = Outline.ellipse(self.at(x + 0.5, y + 0.5), self.pitch * 0.28)
            else:
                tip = self.at(x + 0.5 + 0.38 * way[0], y + 0.5 + 0.38 * way[1])
                outline = arrowhead(tip, bearing(ROUND, way), self.pitch * 0.72, spread=0.32)
            drawn.append(path(outline, self.look.theme.ink, id=f"hole-{self.name}-{x}-{y}"))
        return drawn

    def inked(self, cells: Iterable[Cell]) -> list[Element]:
        theme = self.look.theme
        square = Box(0, 0, 1, 1)
        patches = {"origami": Outline.rect(square.grown(-0.08), 0.15), "tracing": Outline.ellipse(square.centre, 0.42)}
        patch, fill = patches.get(self.style, Outline.rect(square)), theme.ink if self.style == "exam" else theme.accent
        return [
            path(patch.placed(self.at(x, y), self.pitch), fill, id=f"patch-{self.name}-{x}-{y}")
            for x, y in sorted(cells)
        ]

    def frame(self) -> Element:
        outline = self.placed(Outline.rect(Box(0, 0, self.size, self.size)))
        return path(outline, self.look.theme.card, self.look.theme.ink, _LINE_PX, id=f"frame-{self.name}")

    def labels(self) -> list[Element]:
        drawn = []
        for n in range(self.size):
            x, y = self.at(n + 0.5, n + 0.5)
            drawn.append(self.look.text(COLUMNS[n], (x, self.corner[1] - 16), 14, "label", id=f"column-{n}"))
            drawn.append(self.look.text(str(n + 1), (self.corner[0] - 14, y), 14, "label", id=f"row-{n}"))
        return drawn
