"""The tasks that work out an invoice's lines."""

from math import comb
from typing import NamedTuple

from trueink.authoring import Items, Number, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.pages.form.bills import (
    corrected,
    goods,
    misreading,
    misreadings,
    pen_rule,
    quantity_step,
    relined,
    with_arrows,
)
from trueink.tasks.pages.form.content import Bill, Line, another
from trueink.tasks.pages.form.scene import SCENE, Params


class Level(NamedTuple):
    lines: int
    notes: int
    stages: int
    discounts: tuple[int, ...]
    ticked: int
    wrong: tuple[int, ...]


_DISCOUNTS = (0, 0, 10, 20)
_LEVELS = {
    1: Level(4, 0, 0, (0,), 0, (1,)),
    2: Level(7, 3, 0, (0,), 0, (1,)),
    3: Level(12, 6, 0, _DISCOUNTS, 5, (2, 3)),
    4: Level(17, 12, 7, _DISCOUNTS, 10, (2, 3, 4)),
    5: Level(24, 22, 13, _DISCOUNTS, 16, (3, 4, 5, 6)),
}


def _invoice(rng: Rng, level: Level) -> Bill:
    seller, lines = goods(rng, level.lines, level.discounts)
    return Bill(seller, corrected(rng, lines, level.notes, level.stages))


def _plain(cents: int) -> str:
    return f"{cents / 100:.2f}"


def _working(line: Line) -> Step:
    values = {"quantity": line.quantity, "price": _plain(line.price), "cost": _plain(line.cost(line.quantity))}
    return Step("discounted" if line.discount else "undiscounted", discount=line.discount, **values)


def _undiscounted(bill: Bill) -> Bill:
    return relined(bill, lambda line: line._replace(discount=0))


def sample_checked(rng: Rng, params: Params) -> Bill:
    level = _LEVELS[params.level]
    bill = _invoice(rng, level)
    marks = iter(rng.shuffled(["tick"] * level.ticked + ["cross"] * (level.lines - level.ticked)))
    return relined(bill, lambda line: line._replace(mark=next(marks))) if level.ticked else bill


def ask(rng: Rng, bill: Bill, params: Params) -> Operands:
    if bill.lines[0].mark:
        return {"pen": pen_rule(bill), "scope": "ticked"}
    line = rng.choice([line for line in bill.lines if line.note] or bill.lines)
    return {"pen": pen_rule(bill), "scope": "line", "item": line.item}


def _costed(bill: Bill, item: str) -> list[int]:
    return [row for row, line in enumerate(bill.lines) if (line.item == item if item else line.mark == "tick")]


def solve_total(bill: Bill, item: str = "") -> Solution:
    rows = _costed(bill, item)
    steps = [step for row in rows for step in (quantity_step(bill, row), _working(bill.lines[row]))]
    costs = [bill.lines[row].cost(bill.lines[row].quantity) for row in rows]
    if not item:
        steps.append(Step("total", terms=" + ".join(map(_plain, costs)), total=_plain(sum(costs))))
    return Solution(sum(costs) / 100, [f"billed-{row}" for row in rows], steps)


def _total(bill: Bill, item: str = "") -> float:
    return sum(bill.lines[row].cost(bill.lines[row].quantity) for row in _costed(bill, item)) / 100


LINE_TOTAL_VALUE = Task(
    SCENE,
    "What do an invoice's ticked lines come to, after discounts and the corrections in its margin?",
    solve_total,
    sample=sample_checked,
    ask=ask,
    answer=Number(tolerance=0.004, among=200),
    annotation="bbox_set",
    shortcuts=[
        *misreadings(_total),
        misreading("ignore the discounts", _total, _undiscounted),
        misreading("ignore the ticks", _total, lambda bill: relined(bill, lambda line: line._replace(mark="tick"))),
        Shortcut("take the largest amount", lambda bill: max(line.amount for line in bill.lines) / 100),
    ],
)


def sample_miscounted(rng: Rng, params: Params) -> Bill:
    """A wrong amount is right for some other quantity, so that only the true quantity shows it up."""
    level = _LEVELS[params.level]
    bill = _invoice(rng, level)
    wrong, lines = rng.sample(bill.lines, rng.choice(level.wrong)), []
    noted = {line.quantity for line in bill.lines if line.note}
    for line in bill.lines:
        quantity = line.quantity
        if line in wrong:
            in_margin = sorted(noted - {line.quantity, line.printed})
            quantity = rng.choice(in_margin) if in_margin else another(rng, line.quantity, line.printed)
        lines.append(line._replace(amount=line.cost(quantity)))
    return Bill(bill.seller, tuple(lines), handwritten=True)


def _wrong_items(bill: Bill) -> tuple[str, ...]:
    return tuple(line.item for line in bill.lines if line.amount != line.cost(line.quantity))


def solve_wrong(bill: Bill) -> Solution:
    wrong, steps, witnesses = _wrong_items(bill), [], []
    require(wrong, "no line is wrong")
    for row, line in enumerate(bill.lines):
        verdict = Step(
            "differs_from" if line.item in wrong else "agrees", amount=_plain(line.amount or 0), place=f"amount-{row}"
        )
        steps += [quantity_step(bill, row), _working(line), verdict]
        witnesses += [f"amount-{row}"] * (line.item in wrong)
    return Solution(wrong, witnesses, steps, among=comb(len(bill.lines), len(wrong)))


def _fitting_no_note(bill: Bill) -> tuple[str, ...]:
    """A corrected line passes if any note in the margin gives its amount."""
    noted = {line.quantity for line in bill.lines if line.note}
    return tuple(
        line.item
        for line in bill.lines
        if all(line.cost(quantity) != line.amount for quantity in (noted if line.note else [line.printed]))
    )


WRONG_LINE_LIST = Task(
    SCENE,
    "Which lines of a corrected invoice have the wrong amount?",
    solve_wrong,
    sample=sample_miscounted,
    ask=lambda rng, bill, params: {"pen": pen_rule(bill)},
    answer=Items(ordered=False, shown_as=("First item", "Second item")),
    annotation="bbox_set",
    shortcuts=[
        *misreadings(_wrong_items),
        misreading("ignore the discounts", _wrong_items, _undiscounted),
        with_arrows(Shortcut("accept any note that fits the amount", _fitting_no_note)),
        Shortcut("suspect the largest amount", lambda bill: (max(bill.lines, key=lambda line: line.amount).item,)),
    ],
)
