"""Measures creases, holes and ink against each frame's grid, and checks that the paper lies as its folds leave it."""

import math
from collections.abc import Sequence

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.arrows import read_arrowhead
from trueink.picture import Point
from trueink.picture.outline import polar
from trueink.tasks.puzzles.sheet_transform.content import Film, Holed, Overlay, Punched
from trueink.tasks.puzzles.sheet_transform.drawing import FOLDED, PUNCH
from trueink.tasks.puzzles.sheet_transform.folds import ROUND, Cell, Fold, Folds, Holes, layers

_SLACK_CELLS = 0.05


class _Grid:
    def __init__(self, within: Mark) -> None:
        self.within, lines = within, within.one("grid").outline
        self.size, self._box = lines.ops.count("M") // 2 - 1, lines.hull_box

    def measured(self, point: Point) -> Point:
        pitch = self._box.width / self.size
        return (point[0] - self._box.x0) / pitch, (point[1] - self._box.y0) / pitch

    def cell(self, mark: Mark) -> Cell:
        x, y = self.measured(mark.centre)
        if math.dist((x % 1, y % 1), (0.5, 0.5)) > _SLACK_CELLS:
            raise Misread(f"{mark} is not in the middle of a cell")
        return math.floor(x), math.floor(y)

    def holes(self) -> Holes:
        return {self.cell(hole): ROUND if "C" in hole.outline.ops else _way(hole) for hole in self.within.all("hole")}

    def fold(self) -> Fold:
        a, b = (-along for along in _way(self.within.one("head")))
        dashes = self.within.one("crease").outline.vertices
        levels = [a * x + b * y for x, y in map(self.measured, (dashes[0], dashes[-1]))]
        if any(abs(level - round(levels[0])) > _SLACK_CELLS for level in levels):
            raise Misread("a crease is off the grid, or askew to its arrow")
        return Fold(a, b, round(levels[0]))

    def check_paper(self, folds: Folds) -> None:
        seen = [self.measured(c) for layer in self.within.one("paper").paths for c in layer.outline.vertices]
        meant = [corner for layer in layers(self.size, folds) for corner in layer.corners]
        if len(seen) != len(meant) or max(map(math.dist, seen, meant)) > _SLACK_CELLS:
            raise Misread("the paper does not lie as the folds before leave it")


def _way(head: Mark) -> Cell:
    x, y = polar(ROUND, 1, read_arrowhead(head.outline)[1])
    return round(x), round(y)


def _folds(grids: Sequence[_Grid]) -> Folds:
    folds = tuple(grid.fold() for grid in grids)
    for index, grid in enumerate(grids):
        grid.check_paper(folds[:index])
    return folds


def read(ink: Ink) -> Reading:
    panels = sorted(ink.all("panel"), key=lambda panel: (bool(panel.all("row")), round(panel.box.y0), panel.box.x0))
    *grids, last = map(_Grid, panels)
    places: dict[str, Mark | Spot] = {f"panel-{number}": panel for number, panel in enumerate(panels, 1)}
    frame = panels[-1].one("frame")
    for column in ink.all("column"):
        for row in ink.all("row"):
            x, y = map(math.floor, last.measured((column.centre[0], row.centre[1])))
            box, share = frame.outline.hull_box, 1 / last.size
            centre = box.x0 + (x + 0.5) * share * box.width, box.y0 + (y + 0.5) * share * box.height
            places[f"cell-{column.text}{row.text}"] = frame.at(centre)
    titles = [panel.one("title").text for panel in panels[:-1]]
    if titles[-1] in (PUNCH, FOLDED):
        folds = _folds(grids[:-1])
        grids[-1].check_paper(folds)
        if titles[-1] == FOLDED:
            return Reading(Holed(last.size, folds, last.holes()), places)
        return Reading(Punched(last.size, folds, grids[-1].holes()), places)
    inked = [frozenset(map(grid.cell, grid.within.all("patch"))) for grid in grids]
    return Reading(Overlay(last.size, tuple(map(Film, inked, titles))), places)
