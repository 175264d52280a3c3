"""The task in which one subtotal is not the sum of its section."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from trueink.authoring import Rng, Shortcut, Solution, Step, Task, Text, most, only, require
from trueink.tasks.charts.table.content import Page, Table, cell_at, fits, section_at
from trueink.tasks.charts.table.sampling import SHAPES, Shape, table_of
from trueink.tasks.charts.table.scene import SCENE, Params
from trueink.tasks.charts.table.solving import unsigned
from trueink.wording.slots import as_sum

_SHAPES = SHAPES | {1: Shape((1, 2), 3, 6, 20), 2: Shape((2, 2), 3, 9, 35)}
# From level 3 the last digit is right, so the whole sum must be worked out.
_ERRORS = {1: range(5, 10), 2: range(2, 10), 3: (10, 20, 30), 4: (10, 20), 5: (10, 20)}


def propose(rng: Rng, params: Params, aim: float) -> tuple[Page, dict[str, str]]:
    """A sound table, in which the subtotal that is aimed at then goes wrong."""
    table = table_of(rng, _SHAPES[params.level]._replace(subtotals=True))
    rows = list(table.subtotals.values())
    row, column = rows[int(aim * len(rows))], rng.randrange(len(table.columns))
    error = rng.choice((-1, 1)) * rng.choice(_ERRORS[params.level])
    require(_can_err(table, row, column, error), "the wrong subtotal would stand out")
    return (table.added(row, column, error),), {}


def _can_err(table: Table, row: int, column: int, error: int) -> bool:
    right = table.rows[row].figure(column)
    return fits(right + error) and right * (right + error) > 0


def _terms(table: Table) -> dict[tuple[str, int], list[int]]:
    """By section and column, the figures that a subtotal should add up."""
    members = {name: [table.rows[row] for row in rows[:-1]] for name, rows in table.sections.items()}
    columns = range(len(table.columns))
    return {(name, at): [row.figure(at) for row in rows] for name, rows in members.items() for at in columns}


def _errors(table: Table) -> dict[tuple[str, int], int]:
    """By section and column, how far each wrong subtotal is out."""
    rows = table.subtotals
    gaps = {(name, at): table.rows[rows[name]].figure(at) - sum(terms) for (name, at), terms in _terms(table).items()}
    return {key: gap for key, gap in gaps.items() if gap}


def solve(page: Page) -> Solution:
    """The worked solution checks section after section, until it meets the error."""
    (table,) = page
    wrong = section, column = only(_errors(table), "wrong subtotal")
    options = {name: section_at(rows[0]) for name, rows in table.sections.items()}
    row, names, steps = table.subtotals[section], table.column_names, []
    for (name, at), terms in _terms(table).items():
        if at == 0:
            steps.append(Step("check_section", name=name, place=options[name]))
        working = {"name": names[at], "terms": as_sum(terms), "value": sum(terms)}
        if (name, at) == wrong:
            steps.append(Step("sum_differs", cell=cell_at(row, at), printed=table.rows[row].figure(at), **working))
            break
        steps.append(Step("sum_agrees", **working))
    return Solution(section, cell_at(row, column), steps, options=options)


def move_the_error(page: Page, rng: Rng) -> Iterator[Page]:
    """The wrong subtotal is put right, and another goes wrong by as much."""
    (table,) = page
    (((section, column), error),) = _errors(table).items()
    sound = table.added(table.subtotals[section], column, -error)
    for row, other in rng.shuffled(product(table.subtotals.values(), range(len(table.columns)))):
        if _can_err(sound, row, other, error):
            yield (sound.added(row, other, error),)


def _suspects(page: Page, suspected: set[str]) -> set[str]:
    return suspected or set(page[0].sections)


def _checking_one_column(column: int, page: Page) -> set[str]:
    return _suspects(page, {name for name, at in _errors(page[0]) if at == column % len(page[0].columns)})


def _checking_first_headers(page: Page) -> set[str]:
    """Of the columns that share a lowest header, only the first is added up."""
    (table,) = page
    return _suspects(page, {name for name, at in _errors(table) if table.columns_named(table.columns[at][-1])[0] == at})


def _by_last_digits(page: Page) -> set[str]:
    return _suspects(page, {name for (name, _), error in _errors(page[0]).items() if error % 10})


def _ignoring_signs(page: Page) -> set[str]:
    return _suspects(page, {name for name, _ in _errors(unsigned(page[0]))})


def _with_the_largest_subtotal(page: Page) -> set[str]:
    (table,) = page
    return most({name: max(map(int, table.rows[row].cells)) for name, row in table.subtotals.items()})


WRONG_SUBTOTAL_LABEL = Task(
    SCENE,
    "Which section has a subtotal that is not the sum of its rows?",
    solve,
    propose=propose,
    edits=move_the_error,
    answer=Text(),
    annotation="bbox",
    shortcuts=[
        Shortcut("check only the first column", partial(_checking_one_column, 0)),
        Shortcut("check only the last column", partial(_checking_one_column, -1)),
        Shortcut("take the first header of that name", _checking_first_headers),
        Shortcut("check only the last digits", _by_last_digits),
        Shortcut("read negatives as positive", _ignoring_signs),
        Shortcut("suspect the largest subtotal", _with_the_largest_subtotal, blind=True),
    ],
)
