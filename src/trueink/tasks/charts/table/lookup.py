"""The task that asks for one cell, whose row is named or must be found."""

from collections.abc import Sequence
from typing import Any

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.charts.table.content import Page, cell_at, header_at, label_at
from trueink.tasks.charts.table.scene import SCENE, Params
from trueink.tasks.charts.table.solving import found, misreadings, ranked

_ENDS = ("largest", "smallest")
# By level, the route to the row, its number of moves, and the ranks that they may go to.
_ROUTES = {3: ("ranked", 1, (2, 3)), 4: ("walk", 3, (1, 2, 3)), 5: ("long_walk", 5, (3, 4, 5, 6))}


def ask(rng: Rng, page: Page, params: Params) -> Operands:
    (table,) = page
    column, start = rng.sample(table.column_names, 2)
    if params.level not in _ROUTES:
        return {"route": "named", "row": rng.choice(list(table.items.values())).label, "column": column}
    route, count, ranks = _ROUTES[params.level]
    moves = [{"rank": rng.choice(ranks), "end": rng.choice(_ENDS)} for _ in range(count)]
    return {"route": route, "start": start, "column": column, "moves": moves}


def solve(page: Page, column: str, row: str = "", start: str = "", moves: Sequence[Operands] = ()) -> Solution:
    (table,) = page
    steps: list[Step] = []
    if row:
        (reached,) = table.rows_named(row)
        steps.append(Step("named_row", name=row, label=label_at(reached)))
    else:
        reached = _walk(page, start, moves, steps)
    (under,) = found(table, column, steps)
    answer, cell = table.rows[reached].figure(under), cell_at(reached, under)
    steps.append(Step("crossing", cell=cell, value=answer))
    witnesses = {"row": label_at(reached), "header": header_at(table.tiers - 1, under), "cell": cell}
    return Solution(answer, witnesses, steps, among=len(table.items) * len(table.columns))


def _walk(page: Page, start: str, moves: Sequence[Operands], steps: list[Step]) -> int:
    """The row that is reached by moving along a column, then along a row, and so on by turns."""
    (table,) = page
    items, labels, names = table.items, [row.label for row in table.rows], table.column_names
    (column,), row = found(table, start, steps), -1
    visited = set()
    for number, move in enumerate(moves):
        if number % 2:
            figures = {each: items[row].figure(each) for each in range(len(names))}
            column = ranked(figures, names, move["end"], move["rank"], steps)
            steps.append(Step("to_column", name=names[column], cell=cell_at(row, column), **move))
        else:
            figures = {each: item.figure(column) for each, item in items.items()}
            row = ranked(figures, labels, move["end"], move["rank"], steps)
            steps.append(Step("to_row", name=labels[row], cell=cell_at(row, column), **move))
        visited.add((number % 2, column if number % 2 else row))
    require(len(visited) == len(moves), "the walk comes back to a row or a column")
    return row


def _by_extremes(page: Page, column: str, start: str = "", moves: Sequence[Operands] = ()) -> Any:
    return solve(page, column, start=start, moves=[{**move, "rank": 1} for move in moves]).answer if moves else None


def _stopping_early(page: Page, column: str, start: str = "", moves: Sequence[Operands] = ()) -> Any:
    return solve(page, column, start=start, moves=moves[:-2]).answer if moves[:-2] else None


NESTED_HEADER_CELL_VALUE = Task(
    SCENE,
    "What figure stands under a nested header, in a row that is named or reached by ranks?",
    solve,
    ask=ask,
    answer=Integer(among=24),
    annotation="bbox_map",
    shortcuts=[
        *misreadings(solve),
        Shortcut("go to the extreme at every move", _by_extremes),
        Shortcut("leave out the last two moves", _stopping_early),
    ],
)
