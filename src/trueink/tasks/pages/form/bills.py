"""What the tasks on invoices share: goods, corrections, and the ways in which corrections are misread."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from trueink.authoring import Rng, Shortcut, Step
from trueink.protocol.task import call
from trueink.tasks.pages.braids import braid
from trueink.tasks.pages.form.content import QUANTITIES, Bill, Line, Note, another, vocabulary


def goods(rng: Rng, count: int, discounts: Sequence[int] = (0,)) -> tuple[str, list[Line]]:
    """A seller, and lines whose names are alike. Prices are whole tens of cents, so that discounts are exact."""
    seller, ranges = rng.choice(list(vocabulary()["trades"].items()))
    lines = []
    for name, typical, *variants in rng.sample(ranges, min(len(ranges), count // 2 + 1)):
        base = typical * rng.uniform(8, 12)
        for step, variant in enumerate(variants):
            price = 10 * round(base * (1 + 0.3 * step))
            lines.append(Line(f"{name} {variant}", rng.choice(QUANTITIES), price, rng.choice(discounts)))
    return seller, rng.sample(lines, count)


def corrected(rng: Rng, lines: Sequence[Line], notes: int, stages: int) -> tuple[Line, ...]:
    """Some rows print a wrong quantity, which the amount follows. With no `stages`, no note needs an arrow."""
    noted = list(lines)
    for route in rng.sample(braid(rng, len(lines), stages), notes):
        line = lines[route[0]]
        note = Note(line.printed, route[-1], route) if stages else Note(line.printed)
        noted[route[0]] = line._replace(printed=another(rng, line.printed), note=note)
    return tuple(line._replace(amount=line.cost(line.printed)) for line in noted)


def pen_rule(bill: Bill) -> str:
    if bill.in_margin:
        return "in_margin"
    return "corrected" if any(line.note for line in bill.lines) else "as_printed"


def quantity_step(bill: Bill, row: int) -> Step:
    line = bill.lines[row]
    how = "printed" if not line.note else "noted" if bill.in_margin else "rewritten_quantity"
    return Step(how, item=line.item, quantity=line.quantity, place=f"billed-{row}")


def relined(bill: Bill, change: Callable[[Line], Line]) -> Bill:
    return replace(bill, lines=tuple(map(change, bill.lines)))


def _uncorrected(bill: Bill) -> Bill:
    return relined(bill, lambda line: line._replace(note=None))


def _with_notes(bill: Bill, choose: Callable[[int, list[Note]], Note]) -> Bill:
    notes = sorted((line.note for line in bill.lines if line.note), key=lambda note: note.slot or 0)
    lines = [line._replace(note=choose(row, notes)) if line.note else line for row, line in enumerate(bill.lines)]
    return replace(bill, lines=tuple(lines))


def _nearest_notes(bill: Bill) -> Bill:
    return _with_notes(bill, lambda row, notes: min(notes, key=lambda note: abs((note.slot or 0) - row)))


def _notes_in_order(bill: Bill) -> Bill:
    return _with_notes(bill, lambda row, notes: notes[sum(line.note is not None for line in bill.lines[:row])])


def misreading(name: str, answer: Callable[..., Any], misread: Callable[[Bill], Bill]) -> Shortcut:
    """The shortcut that works rightly on what it has read wrongly."""
    return Shortcut(
        name, lambda bill, query_id, **asked: call(answer, misread(bill), query_id=query_id, operands=asked)
    )


def with_arrows(shortcut: Shortcut) -> Shortcut:
    """The shortcut, which has no guess unless corrections stand in the margin."""

    def guess(bill: Bill, query_id: str, **asked: Any) -> Any:
        return call(shortcut.guess, bill, query_id=query_id, operands=asked) if bill.in_margin else None

    return replace(shortcut, guess=guess)


def misreadings(answer: Callable[..., Any]) -> list[Shortcut]:
    return [
        misreading("ignore the corrections", answer, _uncorrected),
        with_arrows(misreading("take the nearest note", answer, _nearest_notes)),
        with_arrows(misreading("take the notes in order", answer, _notes_in_order)),
    ]
