"""The task that checks an invoice against its order."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, most, only
from trueink.tasks.pages.form.bills import corrected, goods, misreadings, pen_rule, quantity_step, with_arrows
from trueink.tasks.pages.form.content import QUANTITIES, Bill, another
from trueink.tasks.pages.form.scene import SCENE, Params
from trueink.wording.slots import as_sum


class Level(NamedTuple):
    """Each item is billed in `parts` lines."""

    items: int
    parts: int
    notes: int
    stages: int


_LEVELS = {
    1: Level(4, 1, 0, 0),
    2: Level(7, 1, 2, 0),
    3: Level(6, 2, 6, 0),
    4: Level(8, 2, 15, 7),
    5: Level(10, 2, 20, 12),
}


def propose(rng: Rng, params: Params, aim: float) -> tuple[Bill, Operands]:
    """Every quantity is drawn alike. The order then agrees with all but one, for which it has another such draw."""
    level = _LEVELS[params.level]
    seller, items = goods(rng, level.items)
    parts = [[line._replace(printed=rng.choice(QUANTITIES)) for _ in range(level.parts)] for line in items]
    totals = [sum(line.printed for line in lines) for lines in parts]
    wrong = int(aim * level.items)
    totals[wrong] += another(rng, parts[wrong][0].printed) - parts[wrong][0].printed
    order = tuple(line._replace(printed=total) for line, total in zip(items, totals, strict=True))
    billed = [line for lines in parts for line in lines]
    billed = rng.shuffled(billed) if params.level > 1 else billed
    bill = Bill(seller, corrected(rng, billed, level.notes, level.stages), order)
    return bill, {"pen": pen_rule(bill)}


def _excess(bill: Bill) -> dict[str, int]:
    billed = Counter[str]()
    for line in bill.lines:
        billed[line.item] += line.quantity
    return {line.item: billed[line.item] - line.printed for line in bill.order}


def _mismatched(bill: Bill) -> set[str]:
    return {item for item, excess in _excess(bill).items() if excess}


def _rows(bill: Bill, item: str) -> list[int]:
    return [row for row, line in enumerate(bill.lines) if line.item == item]


def solve(bill: Bill) -> Solution:
    item, steps = only(_mismatched(bill), "mismatched item"), []
    options = {line.item: f"ordered-{index}" for index, line in enumerate(bill.order)}
    for line in bill.order:
        rows = _rows(bill, line.item)
        steps += [quantity_step(bill, row) for row in rows]
        billed = as_sum(bill.lines[row].quantity for row in rows)
        verdict = "not_as_ordered" if line.item == item else "as_ordered"
        steps.append(Step(verdict, billed=billed, ordered=line.printed, place=options[line.item]))
        if line.item == item:
            break
    witnesses = {"order": [options[item]], "invoice": [f"billed-{row}" for row in _rows(bill, item)]}
    return Solution(item, witnesses, steps, options=options)


def move_the_mismatch(bill: Bill, rng: Rng) -> Iterator[Bill]:
    """One quantity on the invoice is put right, and another goes wrong."""
    (item,) = _mismatched(bill)
    for row in _rows(bill, item):
        line = bill.lines[row]
        if (right := line.quantity - _excess(bill)[item]) > 0 and (right != line.printed or not line.note):
            yield from bill.with_quantity(row, right).edits(rng)


def _by_position(bill: Bill) -> set[str]:
    return {one.item for one, other in zip(bill.order, bill.lines, strict=False) if one.printed != other.quantity}


def _by_first_lines(bill: Bill) -> set[str]:
    return {line.item for line in bill.order if bill.lines[_rows(bill, line.item)[0]].quantity != line.printed}


def _fitting_no_notes(bill: Bill) -> set[str]:
    """Items that no choice of notes could bring to the ordered quantity."""
    noted, suspects = {line.quantity for line in bill.lines if line.note}, set()
    for ordered in bill.order:
        sums = {0}
        for line in (bill.lines[row] for row in _rows(bill, ordered.item)):
            sums = {total + each for total in sums for each in (noted if line.note else [line.printed])}
        if ordered.printed not in sums:
            suspects.add(ordered.item)
    return suspects


TWO_DOCUMENT_MISMATCH_LABEL = Task(
    SCENE,
    "For which item does a corrected invoice bill another quantity than was ordered?",
    solve,
    propose=propose,
    edits=move_the_mismatch,
    answer=Text(shown_as="Some item"),
    annotation="bbox_set_map",
    shortcuts=[
        *misreadings(_mismatched),
        Shortcut("pair the lines in order", _by_position),
        Shortcut("take only an item's first line", _by_first_lines),
        with_arrows(Shortcut("accept any notes that fit the order", _fitting_no_notes)),
        Shortcut("suspect the largest order", lambda bill: most({o.item: o.printed for o in bill.order}), blind=True),
    ],
)
