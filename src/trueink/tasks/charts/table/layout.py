"""Where the lines and columns of the tables lie, on the smallest canvas that gives them large enough text."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, SQUARE, TALL, Look
from trueink.picture import Box, Font
from trueink.tasks.charts.table.content import Page, Table
from trueink.tasks.charts.table.styles import style_of

_COMFORTABLE_SIZE, _LARGEST_SIZE = 13, 16
# Between one line's descenders and the next one's ascenders, there is room for a rule and its clearance.
_RULE_ROOM_PX = 6.6
# The rest are in capital heights.
_MOST_PITCH = 2.9
PADDING, INDENT = 0.5, 0.8
# To the right of a column's digits there is room for a closing bracket, and for a footnote's letter.
_BRACKET, _MARKER = 0.9, 1.3
_WIDEST_COLUMN = 12
TITLE_LINES = 2


class Widths(NamedTuple):
    """In capital heights. `section` is 0 where sections have lines of their own."""

    section: float
    label: float
    column: float


@dataclass(frozen=True)
class Grid:
    """One table's lines, counted from its title. `edges` are those of the sections, the labels and each column."""

    top: float
    pitch: float
    size: float
    edges: list[float]
    # The line of each row.
    lines: list[int]
    gutter: float
    # How far above the middle of a line its capitals are centred, to leave room for descenders.
    lift: float

    @property
    def merges_sections(self) -> bool:
        return self.edges[1] > self.edges[0]

    def y(self, line: int) -> float:
        """The top of a line, in the middle of a pixel so that a rule along it is crisp."""
        return round(self.top + line * self.pitch) + 0.5

    def middle(self, line: int) -> float:
        return (self.y(line) + self.y(line + 1)) / 2 - self.lift

    def band(self, first_line: int, last_line: int) -> Box:
        return Box(self.edges[0], self.y(first_line), self.edges[-1], self.y(last_line + 1))

    def across(self, columns: range, line: int) -> Box:
        return self.band(line, line)._replace(x0=self.edges[columns[0] + 2], x1=self.edges[columns[-1] + 3])

    def digits_end(self, column: int) -> float:
        return self.edges[column + 3] - self.gutter


def lay_out(page: Page, look: Look) -> tuple[Box, list[Grid]]:
    """Sections take a column of their own if the style likes that, and the text need not shrink for it."""
    choices = [True, False] if style_of(look).merges_sections else [False]
    plans = [(canvas, merged) for merged in choices for canvas in (SMALL, SQUARE, LARGE, TALL)]
    widths = {merged: [_widths(table, look.font, merged) for table in page] for merged in choices}
    ascent, descent = _extent(look.font)
    sizes = [_size(page, widths[merged], style_of(look).room(canvas), ascent + descent) for canvas, merged in plans]
    best = max(range(len(plans)), key=lambda plan: min(sizes[plan], _COMFORTABLE_SIZE))
    (canvas, merged), size = plans[best], sizes[best]

    room = style_of(look).room(canvas)
    lines = _page_lines(page, merged)
    pitch = min(room.height / lines, _MOST_PITCH * size)
    top = room.y0 + style_of(look).sinks * (room.height - lines * pitch)
    lift, grids = size * (1 - ascent + descent) / 2, []
    for table, width in zip(page, widths[merged], strict=True):
        edges = _edges(table, width, size, room)
        grids.append(Grid(top, pitch, size, edges, _row_lines(table, merged), _gutter(table) * size, lift))
        top += (_line_count(table, merged) + 1) * pitch
    return canvas, grids


@cache
def _extent(font: Font) -> tuple[float, float]:
    """How far the font's ink reaches above and below its baseline, in capital heights."""
    box = Box.enclosing(font.glyph(character)[0].hull_box for character in "(),Qbdfghijklpqy")
    return -box.y0 / font.cap_height, box.y1 / font.cap_height


def _gutter(table: Table) -> float:
    return _BRACKET + _MARKER * bool(table.notes)


def _widths(table: Table, font: Font, merged: bool) -> Widths:
    def widest(words: list[str]) -> float:
        return max((font.width(each, 1) for each in words), default=0)

    label = widest([table.noun, *(row.label for row in table.rows)]) + 2 * PADDING + _MARKER * bool(table.notes)
    section = widest(list(table.sections)) + 3 * PADDING if merged and table.sections else 0
    column = widest(["8,888" if table.subtotals else "\N{MINUS SIGN}888", *(each[-1] for each in table.columns)])
    indent = INDENT if table.sections and not merged else 0
    return Widths(section, label + indent, column + PADDING + _gutter(table))


def _row_lines(table: Table, merged: bool) -> list[int]:
    starts = [] if merged else [rows[0] for rows in table.sections.values()]
    first = TITLE_LINES + table.tiers
    return [first + row + sum(start <= row for start in starts) for row in range(len(table.rows))]


def _line_count(table: Table, merged: bool) -> int:
    return _row_lines(table, merged)[-1] + 1 + len(table.notes)


def _page_lines(page: Page, merged: bool) -> int:
    return sum(_line_count(table, merged) + 1 for table in page) - 1


def _size(page: Page, widths: list[Widths], room: Box, line_height: float) -> float:
    across = max(w.section + w.label + w.column * len(t.columns) for t, w in zip(page, widths, strict=True))
    pitch = room.height / _page_lines(page, merged=bool(widths[0].section))
    return math.floor(4 * min(room.width / across, (pitch - _RULE_ROOM_PX) / line_height, _LARGEST_SIZE)) / 4


def _edges(table: Table, widths: Widths, size: float, room: Box) -> list[float]:
    """Spare room widens the columns as far as looks natural, and the labels take the rest."""
    count, section = len(table.columns), widths.section * size
    column = min((room.width - section - widths.label * size) / count, _WIDEST_COLUMN * size)
    steps = [section, room.width - section - count * column, *[column] * count]
    return [math.floor(edge + 1e-6) + 0.5 for edge in accumulate(steps, initial=room.x0)]
