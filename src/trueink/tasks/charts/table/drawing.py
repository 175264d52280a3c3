"""Sets the text of the tables over their rules."""

from collections.abc import Iterator
from dataclasses import dataclass

from trueink.authoring import Look
from trueink.picture import Element, Picture, Point, mix
from trueink.tasks.charts.table.content import Page, Table, Target, cell_at, header_at, label_at, note_at, section_at
from trueink.tasks.charts.table.layout import INDENT, PADDING, TITLE_LINES, Grid, lay_out
from trueink.tasks.charts.table.rules import rules
from trueink.tasks.charts.table.styles import paper_of
from trueink.tasks.charts.table.surroundings import surroundings

_SMALLEST_SIZE = 10
_MARKER_GAP_PX = 3


def draw(page: Page, look: Look) -> Picture:
    canvas, grids = lay_out(page, look)
    elements = list(surroundings(look, canvas, grids))
    for index, (table, grid) in enumerate(zip(page, grids, strict=True)):
        setter = _Setter(table, grid, look, index)
        elements += [*rules(table, grid, look, index), *setter.heading(), *setter.headers()]
        elements += [*setter.sections(), *setter.rows(), *setter.notes()]
    return look.page(canvas, elements, paper_of(look))


@dataclass(frozen=True)
class _Setter:
    """Sets one table, which is number `index` on its page."""

    table: Table
    grid: Grid
    look: Look
    index: int

    @property
    def _style(self) -> str:
        return str(self.look.choices["style"])

    @property
    def _emphasis(self) -> str:
        return self.look.theme.accent if self._style == "report" else self.look.theme.ink

    def _start(self, edge: int, line: int, indent: float = 0) -> Point:
        return self.grid.edges[edge] + (PADDING + indent) * self.grid.size, self.grid.middle(line)

    def heading(self) -> Iterator[Element]:
        look, size, title = self.look, self.grid.size, self.table.title
        if self._style == "journal":
            title = f"Table {look.stream('number').randint(1, 8) + self.index}. {title}"
        title_size = size * {"report": 1.4, "journal": 1.05, "spreadsheet": 1}[self._style]
        x, y = self._start(0, 0)
        at = x, y - 0.3 * size * (self._style == "report")
        yield look.text(title, at, title_size, "title", self._emphasis, align="left", id=f"title-{self.index}")
        quiet, words = mix(look.theme.ink, paper_of(look), 0.2), f"Figures in {self.table.unit}"
        yield look.text(words, self._start(0, 1), size, "unit", quiet, align="left", id=f"unit-{self.index}")

    def headers(self) -> Iterator[Element]:
        table, grid, lowest = self.table, self.grid, self.table.tiers - 1
        for tier in range(lowest):
            for columns in table.spans(tier):
                at = grid.across(columns, TITLE_LINES + tier).centre[0], grid.middle(TITLE_LINES + tier)
                words, id = table.columns[columns[0]][tier], header_at(tier, columns[0], self.index)
                yield self.look.text(words, at, grid.size, "header", self._emphasis, id=id)
        line = TITLE_LINES + lowest
        at = self._start(1, line)
        yield self.look.text(table.noun, at, grid.size, "header", self._emphasis, align="left", id=f"stub-{self.index}")
        for column, headers in enumerate(table.columns):
            at, id = (grid.digits_end(column), grid.middle(line)), header_at(lowest, column, self.index)
            yield self.look.text(headers[-1], at, grid.size, "header", self._emphasis, align="right", id=id)
            yield from self._marker((None, column), at[0], line)

    def sections(self) -> Iterator[Element]:
        """Each has a line of its own, or stands beside its first row, or in the middle of a merged cell."""
        grid = self.grid
        for name, rows in self.table.sections.items():
            x, y = self._start(0, grid.lines[rows[0]] - (not grid.merges_sections))
            if grid.merges_sections and self._style == "spreadsheet":
                y = (y + grid.middle(grid.lines[rows[-1]])) / 2
            id = section_at(rows[0], self.index)
            yield self.look.text(name, (x, y), grid.size, "section", self._emphasis, align="left", id=id)

    def rows(self) -> Iterator[Element]:
        grid, look = self.grid, self.look
        indent = INDENT if self.table.sections and not grid.merges_sections else 0
        # A closing bracket hangs outside the digits, so that they stay in line.
        overhang = look.font.width("8)", grid.size) - look.font.width("8", grid.size)
        for number, (row, line) in enumerate(zip(self.table.rows, grid.lines, strict=True)):
            x, y = self._start(1, line, indent)
            yield look.text(row.label, (x, y), grid.size, "label", align="left", id=label_at(number, self.index))
            yield from self._marker((number, None), x + look.font.width(row.label, grid.size), line)
            for column, cell in enumerate(row.cells):
                words, id = self._printed(cell), cell_at(number, column, self.index)
                end = grid.digits_end(column) + overhang * words.endswith(")")
                yield look.text(words, (end, y), grid.size, "cell", align="right", id=id)
                yield from self._marker((number, column), end, line)

    def _printed(self, cell: int | str) -> str:
        if isinstance(cell, str):
            return cell
        if cell >= 0:
            return f"{cell:,}"
        return f"({-cell:,})" if self.look.choices["negatives"] == "brackets" else f"\N{MINUS SIGN}{-cell:,}"

    def _marker(self, target: Target, after: float, line: int) -> Iterator[Element]:
        """The target's footnote letter, if it has one, raised as far as the rule above allows."""
        if letter := self.table.markers.get(target):
            grid, font = self.grid, self.look.font
            size = max(_SMALLEST_SIZE, 0.8 * grid.size)
            ascent = -font.glyph(letter)[0].hull_box.y0 / font.cap_height
            y = max(grid.middle(line) - 0.4 * grid.size, grid.y(line) + _MARKER_GAP_PX + (ascent - 0.5) * size)
            id = "-".join(map(str, ("marker", self.index, *("X" if each is None else each for each in target))))
            at = after + _MARKER_GAP_PX, y
            yield self.look.text(letter, at, size, "marker", self._emphasis, align="left", id=id)

    def notes(self) -> Iterator[Element]:
        size = max(min(self.grid.size, 11), 0.88 * self.grid.size)
        for number, note in enumerate(self.table.notes):
            x, y = self._start(0, self.grid.lines[-1] + 1 + number)
            words, id = note.words(self.table.unit), note_at(number, self.index)
            yield self.look.text(words, (x, y + 3), size, "note", align="left", id=id)
