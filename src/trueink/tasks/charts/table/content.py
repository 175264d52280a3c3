"""Tables as plain data, the names of their places, and their smallest changes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from trueink.authoring import Rng

SUBTOTAL = "Subtotal"
# Columns are as wide as these need, whatever they hold, so that a changed figure moves nothing else.
LEAST_FIGURE, MOST_FIGURE = -999, 9999
NOTE_TEXTS = {
    "unit": "Stated in units of {amount} {unit}.",
    "includes": "Includes {amount} {unit} counted twice.",
    "excludes": "Excludes {amount} {unit} reported late.",
    "remark": "Provisional figure.",
}

# A column's headers, from the top down.
Column = tuple[str, ...]
# A row and a column. None stands for all: `(3, None)` is a row's label, and `(None, 3)` a column's lowest header.
Target = tuple[int | None, int | None]


class Row(NamedTuple):
    """`section` is empty in a table that has none. A cell holds a figure, or a code that keys another table."""

    section: str
    label: str
    cells: tuple[int | str, ...]

    def figure(self, column: int) -> int:
        return int(self.cells[column])


class Note(NamedTuple):
    letter: str
    kind: str
    amount: int

    def words(self, unit: str) -> str:
        return f"{self.letter}. {NOTE_TEXTS[self.kind].format(amount=self.amount, unit=unit)}"


@dataclass(frozen=True)
class Table:
    """`noun` heads the rows' labels. `markers` has the letter of the footnote that each target bears."""

    title: str
    unit: str
    noun: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    notes: tuple[Note, ...] = ()
    markers: Mapping[Target, str] = field(default_factory=dict)

    @property
    def tiers(self) -> int:
        return len(self.columns[0])

    @property
    def items(self) -> dict[int, Row]:
        """By its number, each row that is not a subtotal."""
        return {number: row for number, row in enumerate(self.rows) if row.label != SUBTOTAL}

    @property
    def subtotals(self) -> dict[str, int]:
        """By section, the number of its subtotal's row."""
        return {row.section: number for number, row in enumerate(self.rows) if row.label == SUBTOTAL}

    @property
    def sections(self) -> dict[str, range]:
        """By name, the numbers of a section's rows, with its subtotal."""
        return {name: run for name, run in _runs([row.section for row in self.rows]) if name}

    @property
    def column_names(self) -> list[str]:
        return [column_name(column) for column in self.columns]

    def spans(self, tier: int) -> list[range]:
        """The columns under each header of a tier."""
        return [run for _, run in _runs([column_name(column[: tier + 1]) for column in self.columns])]

    def columns_named(self, name: str) -> list[int]:
        """The one column with this whole name, or all that have it as their lowest header."""
        return [number for number, column in enumerate(self.columns) if name in (column[-1], column_name(column))]

    def rows_named(self, name: str) -> list[int]:
        """The one row with this label, or all of this section but its subtotal."""
        return [number for number, row in self.items.items() if name in (row.label, row.section)]

    def added(self, row: int, column: int, change: int) -> "Table":
        """The table with one figure changed, and no other."""
        cells = list(self.rows[row].cells)
        cells[column] = self.rows[row].figure(column) + change
        rows = (*self.rows[:row], self.rows[row]._replace(cells=tuple(cells)), *self.rows[row + 1 :])
        return replace(self, rows=rows)


Page = tuple[Table, ...]


def _runs(names: list[str]) -> Iterator[tuple[str, range]]:
    for name, members in groupby(range(len(names)), names.__getitem__):
        numbers = list(members)
        yield name, range(numbers[0], numbers[-1] + 1)


def column_name(column: Column) -> str:
    return " > ".join(column)


def cell_at(row: int, column: int, table: int = 0) -> str:
    return f"cell-{table}-{row}-{column}"


def label_at(row: int, table: int = 0) -> str:
    return f"label-{table}-{row}"


def section_at(first_row: int, table: int = 0) -> str:
    return f"section-{table}-{first_row}"


def header_at(tier: int, first_column: int, table: int = 0) -> str:
    return f"header-{table}-{tier}-{first_column}"


def note_at(number: int, table: int = 0) -> str:
    return f"note-{table}-{number}"


def fits(figure: int) -> bool:
    return LEAST_FIGURE <= figure <= MOST_FIGURE


def shown(page: Page) -> Page:
    return tuple(replace(table, title="") for table in page)


def edits(page: Page, rng: Rng) -> Iterator[Page]:
    """One figure of the first table takes a value near another of its column, and its subtotal follows."""
    table, *others = page
    items, subtotals = table.items, table.subtotals
    cells = [(row, column) for row in items for column, cell in enumerate(items[row].cells) if isinstance(cell, int)]
    rivals = list(items.values())
    for _ in range(8):
        for row, column in rng.shuffled(cells):
            change = rng.choice(rivals).figure(column) + rng.choice((-2, -1, 1, 2)) - items[row].figure(column)
            changed = [row, subtotals[items[row].section]] if subtotals else [row]
            if all(fits(table.rows[each].figure(column) + change) for each in changed):
                edited = table
                for each in changed:
                    edited = edited.added(each, column, change)
                yield (edited, *others)
