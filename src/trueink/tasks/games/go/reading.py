"""Reads a Go position from its ink: the lines give the points, and a stone's paint gives its colour."""

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.picture import Box, Gradient
from trueink.picture.paint import luminance
from trueink.tasks.games.boards import Grid
from trueink.tasks.games.go.position import BLACK, EMPTY, WHITE, Position


def read(ink: Ink) -> Reading:
    grid, open_sides = _grid(ink.one("lines"))
    stones = grid.by_cell(ink.all("stone"))
    points = "".join(_colour(stones[point]) if point in stones else EMPTY for point in grid.cells)
    marked = None
    if marks := [*ink.all("triangle"), *ink.all("move")]:
        mark = sole(marks, "mark")
        marked = grid.cell_at(mark.centre)
        if (mark.family == "triangle") != (marked in stones):
            raise Misread("a triangle belongs on a stone, and an X on an empty point")
    return Reading(Position(grid.columns, points, marked, open_sides), grid.spots(ink.one("board")))


def _grid(lines: Mark) -> tuple[Grid, frozenset[str]]:
    """The grid with a point in the middle of each cell, and the sides on which the lines run on."""
    starts, ends = lines.outline.xy[::2], lines.outline.xy[1::2]
    xs, ys = (np.unique(starts[starts[:, axis] == ends[:, axis], axis]) for axis in (0, 1))
    gaps = np.concatenate([np.diff(xs), np.diff(ys)])
    if len(xs) != len(ys) or np.ptp(gaps) > 0.1:
        raise Misread("the lines do not make an even, square grid")
    inner, pitch = Box(*map(float, (xs[0], ys[0], xs[-1], ys[-1]))), float(gaps.mean())
    sides = zip(("left", "top", "right", "bottom"), inner, lines.outline.hull_box, strict=True)
    open_sides = frozenset(side for side, last, end in sides if abs(last - end) > pitch / 4)
    return Grid(inner.grown(pitch / 2), len(xs), len(ys)), open_sides


def _colour(stone: Mark) -> str:
    fill = stone.paint.fill
    shades = [color for _, color, _ in fill.stops] if isinstance(fill, Gradient) else [fill] if fill else []
    lights = [luminance(shade) for shade in shades]
    if max(lights, default=1) < 0.1:
        return BLACK
    if min(lights, default=0) > 0.5:
        return WHITE
    raise Misread(f"{stone} is neither black nor white")
