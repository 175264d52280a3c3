"""The task that takes codes from one table to the rates in another."""

from dataclasses import replace
from itertools import permutations, product
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.protocol.solution import Answer
from trueink.tasks.charts.figures import figures
from trueink.tasks.charts.table.content import Page, Row, Table, cell_at, column_name
from trueink.tasks.charts.table.sampling import labelled, vocabulary, years
from trueink.tasks.charts.table.scene import SCENE, Params
from trueink.tasks.charts.table.solving import first_of_its_name, found, last_of_its_name, misreading, slipped
from trueink.wording.slots import as_sum


class Level(NamedTuple):
    """`quantity` and `rate` are typical figures. A table has at least as many codes as a section has rows."""

    years: int
    sections: int
    rows: int
    codes: int
    quantity: int
    rate: int
    scope: str


_LEVELS = {
    1: Level(1, 0, 4, 4, 8, 30, "row"),
    2: Level(2, 0, 6, 6, 14, 30, "row"),
    3: Level(3, 3, 9, 7, 25, 30, "section"),
    4: Level(4, 2, 14, 12, 60, 45, "section"),
    5: Level(5, 0, 17, 18, 240, 130, "all"),
}


def sample(rng: Rng, params: Params) -> Page:
    level, topic = _LEVELS[params.level], rng.choice(vocabulary()["joins"])
    periods, codes = years(rng, level.years), _codes(rng, level.codes)
    sizes = figures(rng, "set", level.rows, level.years)
    rows = labelled(rng, topic, level.sections, [()] * level.rows)
    # No code comes twice in a section's column, so no rate is looked up twice.
    unused = {(row.section, year): rng.shuffled(codes) for row in rows for year in range(level.years)}
    filled = []
    for row, row_sizes in zip(rows, sizes, strict=True):
        pairs = [(unused[row.section, at].pop(), _figure(level.quantity, row_sizes[at])) for at in range(level.years)]
        filled.append(row._replace(cells=tuple(cell for pair in pairs for cell in pair)))
    columns = tuple(product(periods, (topic["key"], topic["quantity"])))
    quantity = topic["quantity"] if topic["quantity"] == topic["per"] else topic["quantity"].lower()
    usage = Table(topic["title"], quantity, topic["noun"], columns, tuple(filled))

    prices = figures(rng, "set", level.codes, 2 * level.years)
    priced = [
        Row("", code, tuple(_figure(level.rate, s) for s in each)) for code, each in zip(codes, prices, strict=True)
    ]
    unit, columns = f"{topic['unit']} per {topic['per']}", tuple(product(periods, topic["rates"]))
    return usage, Table(topic["rate_title"], unit, topic["key"], columns, tuple(priced))


def _figure(typical: int, size: float) -> int:
    return max(2, min(round(typical * size), 990))


def _codes(rng: Rng, count: int) -> list[str]:
    """Codes that share their letters and digits, so that only the whole of one tells it from the rest."""
    letters, digits = rng.sample("CFHKMNPRTV", 2), rng.sample("23456789", 4)
    return sorted(rng.sample([letter + a + b for letter in letters for a, b in permutations(digits, 2)], count))


def ask(rng: Rng, page: Page, params: Params) -> Operands:
    usage, rates = page
    scope, row = _LEVELS[params.level].scope, rng.choice(usage.rows)
    year, rate = rng.choice(rates.columns)
    key, quantity = usage.columns[0][-1], usage.columns[1][-1]
    named = {"row": {"rows": row.label}, "section": {"rows": row.section}, "all": {}}[scope]
    return {
        "scope": scope,
        **named,
        "year": year,
        "key": key,
        "quantity": quantity,
        "rate": rate,
        "unit": rates.unit.split()[0],
    }


def solve(page: Page, year: str, key: str, quantity: str, rate: str, unit: str, rows: str = "") -> Solution:
    usage, rates = page
    steps: list[Step] = []
    (codes,), (quantities,) = (found(usage, column_name((year, leaf)), steps) for leaf in (key, quantity))
    (prices,) = found(rates, column_name((year, rate)), steps, 1)
    costs: list[int] = []
    witnesses: list[str] = []
    for number in usage.rows_named(rows) if rows else usage.items:
        row = usage.rows[number]
        (match,) = rates.rows_named(str(row.cells[codes]))
        amount, price = row.figure(quantities), rates.rows[match].figure(prices)
        places = {"code_at": cell_at(number, codes), "price_at": cell_at(match, prices, 1)}
        costs.append(amount * price)
        witnesses += places.values()
        steps.append(
            Step("cost", name=row.label, code=row.cells[codes], amount=amount, price=price, value=costs[-1], **places)
        )
    if len(costs) > 1:
        steps.append(Step("total", terms=as_sum(costs), value=sum(costs)))
    return Solution(sum(costs), witnesses, steps, unit=unit)


def _by_position(usage: Table, rates: Table) -> Table:
    rows = []
    for number, row in enumerate(usage.rows):
        code = rates.rows[number % len(rates.rows)].label
        rows.append(row._replace(cells=tuple(code if isinstance(cell, str) else cell for cell in row.cells)))
    return replace(usage, rows=tuple(rows))


def _pairing_rows_in_order(page: Page, year: str, key: str, quantity: str, rate: str, rows: str = "") -> Answer:
    return solve((_by_position(*page), page[1]), year, key, quantity, rate, "", rows).answer


TWO_TABLE_JOIN_VALUE = Task(
    SCENE,
    "What do the quantities of one table cost, at the rates that their codes have in another?",
    solve,
    sample=sample,
    ask=ask,
    answer=Integer(among=40),
    annotation="bbox_sequence",
    shortcuts=[
        misreading("take the first header of that name, for the codes", solve, first_of_its_name),
        misreading("take the first header of that name, for the rates", solve, first_of_its_name, 1),
        misreading("take the last header of that name, for the rates", solve, last_of_its_name, 1),
        misreading("slip to the next rate", solve, slipped, 1),
        Shortcut("pair the rows in order, whatever their codes", _pairing_rows_in_order),
    ],
)
