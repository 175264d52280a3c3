"""The tasks that go down whole columns: a filtered mean, and a rank."""

from dataclasses import replace
from typing import Any

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task, Text, require
from trueink.protocol.task import call
from trueink.tasks.charts.table.content import Page, Row, cell_at, label_at
from trueink.tasks.charts.table.sampling import SHAPES, subtotalled, table_of
from trueink.tasks.charts.table.scene import SCENE, Params
from trueink.tasks.charts.table.solving import found, misreadings, ranked
from trueink.wording.slots import as_sum

_FILTERS = {1: "threshold", 2: "threshold", 3: "threshold", 4: "comparison", 5: "both"}
# By level, what the rows are ranked by, and the ranks asked for.
_RANKINGS = {
    1: ("figure", (1,)),
    2: ("figure", (2, 3)),
    3: ("difference", (2, 3)),
    4: ("sum", (3, 4, 5)),
    5: ("difference_of_sums", (5, 6, 7, 8)),
}


def ask_for_a_mean(rng: Rng, page: Page, params: Params) -> Operands:
    (table,) = page
    rule, (column, tested, first, second) = _FILTERS[params.level], rng.sample(table.column_names, 4)
    operands: dict[str, str | int] = {"filter": rule, "column": column, "unit": table.unit}
    if rule != "threshold":
        operands |= {"first": first, "second": second}
    if rule != "comparison":
        (number,) = table.columns_named(tested)
        figures = sorted(row.figure(number) for row in table.items.values())
        near = figures[int(len(figures) * (rng.uniform(0.1, 0.4) if rule == "both" else rng.uniform(0.3, 0.7)))]
        threshold = 5 * round(near / 5)
        require(threshold not in figures, "a figure equals the threshold")
        operands |= {"tested": tested, "threshold": threshold}
    return operands


def filtered_mean(
    page: Page, column: str, unit: str, tested: str = "", threshold: int = 0, first: str = "", second: str = ""
) -> Solution:
    (table,) = page
    kept = table.items
    steps: list[Step] = []
    if tested:
        (number,) = found(table, tested, steps)
        kept = {at: row for at, row in kept.items() if row.figure(number) > threshold}
        passing = [Step("ranked", name=row.label, value=row.figure(number)) for row in kept.values()]
        steps.append(Step("over_threshold", rows=passing, threshold=threshold))
    if first:
        (one,), (other,) = found(table, first, steps), found(table, second, steps)
        before, kept = len(kept), {at: row for at, row in kept.items() if row.figure(one) > row.figure(other)}
        require(len(kept) < before, "the comparison leaves no row out")
        pairs = [Step("pair", name=row.label, one=row.figure(one), other=row.figure(other)) for row in kept.values()]
        steps.append(Step("compared_further" if tested else "compared", rows=pairs))
    require(max(2, len(table.items) // 3) <= len(kept) < len(table.items), "too few rows pass, or all do")

    (under,) = found(table, column, steps)
    figures, cells = [row.figure(under) for row in kept.values()], [cell_at(row, under) for row in kept]
    steps += [
        Step("read", name=row.label, places=[cell], value=figure)
        for row, cell, figure in zip(kept.values(), cells, figures, strict=True)
    ]
    total, count = sum(figures), len(figures)
    require(2 * (10 * total % count) != count, "the mean could be rounded either way")
    mean, key = round(total / count, 1), "rounded_mean" if 10 * total % count else "mean"
    steps.append(Step(key, terms=as_sum(figures), total=total, count=count, value=mean))
    return Solution(mean, cells, steps, unit=unit)


def _mean_of_all(page: Page, column: str) -> float:
    (table,) = page
    (under,) = table.columns_named(column)
    return round(sum(row.figure(under) for row in table.items.values()) / len(table.items), 1)


def _mean_by_the_threshold(page: Page, column: str, tested: str = "", threshold: int = 0, first: str = "") -> Any:
    return filtered_mean(page, column, "", tested, threshold).answer if tested and first else None


def _mean_by_the_comparison(page: Page, column: str, tested: str = "", first: str = "", second: str = "") -> Any:
    return filtered_mean(page, column, "", first=first, second=second).answer if tested and first else None


FILTERED_COLUMN_MEAN = Task(
    SCENE,
    "What is the mean of a column, over the rows that pass a test in other columns?",
    filtered_mean,
    ask=ask_for_a_mean,
    answer=Number(tolerance=0.05, among=80),
    annotation="bbox_set",
    shortcuts=[
        *misreadings(filtered_mean),
        Shortcut("drop the filter", _mean_of_all),
        Shortcut("of two tests, only the threshold", _mean_by_the_threshold),
        Shortcut("of two tests, only the comparison", _mean_by_the_comparison),
    ],
)


def ask_for_a_rank(rng: Rng, page: Page, params: Params) -> Operands:
    (table,) = page
    measure, ranks = _RANKINGS[params.level]
    names = sorted({column[-1] for column in table.columns}) if "sum" in measure else table.column_names
    first, second = rng.sample(names, 2)
    operands = {"measure": measure, "rank": rng.choice(ranks), "first": first}
    return operands | ({"second": second} if "difference" in measure else {})


def ranked_row(page: Page, query_id: str, rank: int, first: str, second: str = "") -> Solution:
    (table,) = page
    items = table.items
    steps: list[Step] = []
    added, taken = found(table, first, steps), found(table, second, steps)

    def terms(row: Row) -> list[int]:
        return [row.figure(column) for column in added] + [-row.figure(column) for column in taken]

    scores = {number: sum(terms(row)) for number, row in items.items()}
    if len(added) + len(taken) > 1:
        steps += [
            Step("worked", name=row.label, terms=as_sum(terms(row)), value=scores[at]) for at, row in items.items()
        ]
    chosen = ranked(scores, [row.label for row in table.rows], query_id, rank, steps)
    steps.append(Step("pick", rank=rank, end=query_id, name=items[chosen].label, places=[label_at(chosen)]))
    options = {row.label: label_at(number) for number, row in items.items()}
    return Solution(items[chosen].label, label_at(chosen), steps, options=options)


def propose_a_rank(rng: Rng, params: Params, aim: float) -> tuple[Page, Operands]:
    """All rows' figures come from one distribution, so those that answer can trade places with the row aimed at."""
    shape = SHAPES[params.level]
    table = table_of(rng, shape._replace(subtotals=False))
    operands, rows = ask_for_a_rank(rng, (table,), params), list(table.rows)
    label = call(ranked_row, (table,), query_id=params.query_id, operands=operands).answer
    (source,), target = table.rows_named(str(label)), int(aim * len(rows))
    for one, other in ((source, target), (target, source)):
        rows[one] = rows[one]._replace(cells=table.rows[other].cells)
    return (replace(table, rows=subtotalled(rows) if shape.subtotals else tuple(rows)),), operands


def _rank_without_subtracting(page: Page, query_id: str, rank: int, first: str, second: str = "") -> Any:
    return ranked_row(page, query_id, rank, first).answer if second else None


def _first_in_rank(page: Page, query_id: str, first: str, second: str = "") -> Any:
    return ranked_row(page, query_id, 1, first, second).answer


COLUMN_RANK_LABEL = Task(
    SCENE,
    "Which row comes at a given rank by a column, or by sums and differences of columns?",
    ranked_row,
    queries=("largest", "smallest"),
    ask=ask_for_a_rank,
    propose=propose_a_rank,
    answer=Text(),
    annotation="bbox",
    shortcuts=[
        *misreadings(ranked_row),
        Shortcut("take the first in rank", _first_in_rank),
        Shortcut("subtract nothing", _rank_without_subtracting),
    ],
)
