"""Finds room for stations' names: clear of all lines, and plainly nearer to their own marker than to any other."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from trueink.picture import Box, Point
from trueink.tasks.graph.metro.content import Label, Level, Track

_CELL_PX, _GAP_PX, _RIVAL_PX = 2, 4.5, 13
HEADER_PX, FOOTER_PX = 56, 50
# Where a name may lie from its marker, the best first.
_SIDES = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, 1), (1, 1), (-1, -1))
_ALIGNS: dict[int, Literal["left", "centre", "right"]] = {1: "left", 0: "centre", -1: "right"}
# How wide letters are in most of the fonts, in capital heights. A wider font is set a little smaller.
_WIDTHS = dict.fromkeys("Iijlft", 0.5) | dict.fromkeys("mwMW", 1.3)


def gap_between(box: Box, point: Point) -> float:
    x, y = point
    return math.hypot(max(box.x0 - x, 0, x - box.x1), max(box.y0 - y, 0, y - box.y1))


def _keeps_clear(box: Box, points: Iterable[Point], gap: float) -> bool:
    left, top, right, bottom = box.grown(gap)
    return all(gap_between(box, (x, y)) > gap for x, y in points if left <= x <= right and top <= y <= bottom)


def _under_marker(spots: Sequence[Point]) -> list[Box]:
    return [Box.around(((x0 + x1) / 2, (y0 + y1) / 2), 1, 1) for x0, y0 in spots for x1, y1 in spots]


class Lettering:
    """A raster of what is taken. It is far quicker than `kit.labels.Room` with hundreds of lines."""

    def __init__(self, level: Level, tracks: Iterable[Track]) -> None:
        self._level = level
        rows, columns = int(level.canvas.height) // _CELL_PX, int(level.canvas.width) // _CELL_PX
        self._taken = np.zeros((rows, columns), dtype=bool)
        self._bounds = Box(16, HEADER_PX + 4, level.canvas.width - 16, level.canvas.height - FOOTER_PX - 4)
        for points, is_loop in tracks:
            corners = np.array(points + points[:is_loop]) / _CELL_PX
            along = np.linspace(0, 1, level.pitch)[:, None, None]
            cells = (corners[:-1] + along * np.diff(corners, axis=0)).astype(np.intp)
            self._taken[cells[..., 1], cells[..., 0]] = True

    def _window(self, box: Box, margin: float) -> tuple[slice, slice]:
        x0, y0, x1, y1 = box
        rows = slice(int((y0 - margin) / _CELL_PX), int((y1 + margin) / _CELL_PX) + 1)
        return rows, slice(int((x0 - margin) / _CELL_PX), int((x1 + margin) / _CELL_PX) + 1)

    def place(self, name: str, spots: Sequence[Point], rivals: Sequence[Point]) -> Label | None:
        """Takes room beside a marker over `spots`, if there is any. Other markers may come to cover the `rivals`."""
        level = self._level
        width = level.size * sum(_WIDTHS.get(letter, 1.0 if letter.isupper() else 0.86) for letter in name)
        height = 1.3 * level.size
        for across, down in _SIDES:
            x, y = max(spots, key=lambda spot: across * spot[0] + down * spot[1])
            reach = level.radius + (2 if across and down else _GAP_PX)
            box = Box.around((x + across * (reach + width / 2), y + down * (reach + height / 2)), width, height)
            if (
                self._bounds.contains(box)
                and not self._taken[self._window(box, level.width / 2 + 2.5)].any()
                and _keeps_clear(box, rivals, level.radius + _RIVAL_PX)
                and not any(map(box.grown(level.radius + 1.5).overlaps, _under_marker(spots)))
            ):
                self._taken[self._window(box, 0)] = True
                return Label(box, _ALIGNS[across])
        return None
