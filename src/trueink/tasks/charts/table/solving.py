"""What the tasks share: finding a column, ranking, and the ways in which a table is misread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from trueink.authoring import Shortcut, Solution, Step, require
from trueink.protocol.task import call
from trueink.tasks.charts.table.content import Page, Table, header_at

Solve = Callable[..., Solution]


def found(table: Table, name: str, steps: list[Step], index: int = 0) -> list[int]:
    """The columns of this name. It adds a step for each, which follows its headers down."""
    columns = table.columns_named(name)
    for column in columns:
        headers = table.columns[column]
        firsts = [
            [each[: tier + 1] for each in table.columns].index(headers[: tier + 1]) for tier in range(table.tiers)
        ]
        places = [header_at(tier, first, index) for tier, first in enumerate(firsts)]
        steps.append(Step("column", name=table.column_names[column], places=places))
    return columns


def ranked(scores: Mapping[int, int], names: Sequence[str], end: str, rank: int, steps: list[Step]) -> int:
    """The key at this rank from the `largest` or `smallest` end. It adds a step that lists the leaders by name."""
    leaders = sorted(scores, key=scores.__getitem__, reverse=end == "largest")[: rank + 1]
    require(len({scores[key] for key in leaders}) == len(leaders), "two ranks tie")
    order = [Step("ranked", name=names[key], value=scores[key]) for key in leaders]
    steps.append(Step("order", field="value", end=end, rows=order))
    return leaders[rank - 1]


def _taking(table: Table, source: Sequence[int]) -> Table:
    """The table as seen by one who reads each column in the one that `source` gives."""
    rows = tuple(row._replace(cells=tuple(row.cells[column] for column in source)) for row in table.rows)
    return replace(table, rows=rows)


def first_of_its_name(table: Table) -> Table:
    leaves = [column[-1] for column in table.columns]
    return _taking(table, [leaves.index(leaf) for leaf in leaves])


def last_of_its_name(table: Table) -> Table:
    return _taking(table, [table.columns_named(column[-1])[-1] for column in table.columns])


def without_the_top_tier(table: Table) -> Table:
    lower = [column[1:] for column in table.columns]
    return _taking(table, [lower.index(headers) for headers in lower])


def unsigned(table: Table) -> Table:
    rows = [row._replace(cells=tuple(abs(c) if isinstance(c, int) else c for c in row.cells)) for row in table.rows]
    return replace(table, rows=tuple(rows))


def slipped(table: Table) -> Table:
    """Each label takes the cells of the next row."""
    below = (*table.rows[1:], table.rows[0])
    return replace(
        table, rows=tuple(row._replace(cells=other.cells) for row, other in zip(table.rows, below, strict=True))
    )


def misreading(name: str, solve: Solve, misread: Callable[[Table], Table], index: int = 0) -> Shortcut:
    """The shortcut that solves rightly what it has read wrongly."""

    def guess(page: Page, query_id: str, **operands: Any) -> Any:
        seen = (*page[:index], misread(page[index]), *page[index + 1 :])
        return call(solve, seen, query_id=query_id, operands=operands).answer

    return Shortcut(name, guess)


def misreadings(solve: Solve) -> list[Shortcut]:
    return [
        misreading("take the first header of that name", solve, first_of_its_name),
        misreading("take the last header of that name", solve, last_of_its_name),
        misreading("ignore the top tier of headers", solve, without_the_top_tier),
        misreading("read negatives as positive", solve, unsigned),
        misreading("slip to the next row", solve, slipped),
    ]
