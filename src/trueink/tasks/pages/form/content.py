"""The three kinds of paperwork, and their small edits. Money is in cents."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from trueink.kit.rng import Rng
from trueink.resources import TEMPLATES
from trueink.tasks.pages.braids import Route

T = TypeVar("T")
QUANTITIES = range(2, 20)


@cache
def vocabulary() -> Any:
    return json.loads((TEMPLATES / "words" / "forms.json").read_bytes())


def swapped_in(items: tuple[T, ...], changes: dict[int, T]) -> tuple[T, ...]:
    return tuple(changes.get(index, item) for index, item in enumerate(items))


class Note(NamedTuple):
    """A corrected quantity: in the margin, level with the line numbered `slot`, or else beside the struck one."""

    quantity: int
    slot: int | None = None
    route: Route = ()


class Line(NamedTuple):
    """`mark` is a tick, a cross or nothing. An order's lines have no `amount`."""

    item: str
    printed: int
    price: int
    discount: int = 0
    amount: int | None = None
    note: Note | None = None
    mark: str = ""

    @property
    def quantity(self) -> int:
        return self.note.quantity if self.note else self.printed

    def cost(self, quantity: int) -> int:
        return quantity * self.price * (100 - self.discount) // 100


@dataclass(frozen=True)
class Bill:
    """An invoice, perhaps beside its order. Amounts that are `handwritten` were worked out after the corrections."""

    seller: str
    lines: tuple[Line, ...]
    order: tuple[Line, ...] = ()
    handwritten: bool = False

    @property
    def in_margin(self) -> bool:
        return any(line.note and line.note.slot is not None for line in self.lines)

    def with_quantity(self, index: int, quantity: int) -> "Bill":
        line = self.lines[index]
        if line.note:
            line = line._replace(note=line.note._replace(quantity=quantity))
        else:
            line = line._replace(printed=quantity, amount=line.amount if self.handwritten else line.cost(quantity))
        return replace(self, lines=swapped_in(self.lines, {index: line}))

    def edits(self, rng: Rng) -> Iterator["Bill"]:
        for index, line in rng.shuffled(enumerate(self.lines)):
            yield self.with_quantity(index, another(rng, line.printed, line.quantity))


def another(rng: Rng, *taken: int) -> int:
    return rng.choice([quantity for quantity in QUANTITIES if quantity not in taken])


class Field(NamedTuple):
    """`same_as` numbers the field that its arrow points at. A field with an arrow has no `entry`.

    Each row of the form has two tracks for the arrows' routes. With `struck_last`, its entry is written
    before the struck one.
    """

    section: str
    caption: str
    starred: bool = False
    struck: str = ""
    entry: str = ""
    same_as: int | None = None
    route: Route = ()
    struck_last: bool = False

    @property
    def writing(self) -> list[str]:
        """What is written in its box, from left to right."""
        return [words for words in (self.struck, self.entry)[:: -1 if self.struck_last else 1] if words]


@dataclass(frozen=True)
class Form:
    title: str
    fields: tuple[Field, ...]

    @property
    def has_arrows(self) -> bool:
        return any(field.same_as is not None for field in self.fields)

    def trail(self, start: int) -> list[int]:
        """The fields that the arrows lead through, from this one to the last."""
        onward = self.fields[start].same_as
        return [start] if onward is None else [start, *self.trail(onward)]

    def edits(self, rng: Rng) -> Iterator["Form"]:
        """A star comes or goes, or two entries of one kind change places."""
        for index, field in rng.shuffled(enumerate(self.fields)):
            yield replace(self, fields=swapped_in(self.fields, {index: field._replace(starred=not field.starred)}))
        kinds = form_topic(self.title)["captions"]
        for (first, one), (second, other) in rng.shuffled(combinations(enumerate(self.fields), 2)):
            if one.entry and other.entry and kinds[one.caption] == kinds[other.caption]:
                changes = {first: one._replace(entry=other.entry), second: other._replace(entry=one.entry)}
                yield replace(self, fields=swapped_in(self.fields, changes))


def form_topic(title: str) -> Any:
    return (vocabulary()["mixed_forms"] | vocabulary()["uniform_forms"])[title]


class Check(NamedTuple):
    """A row of boxes. Each of its `marks` is a tick, a cross, a scribble or nothing."""

    section: str
    caption: str
    starred: bool
    marks: tuple[str, ...]


@dataclass(frozen=True)
class Checklist:
    title: str
    options: tuple[str, ...]
    rows: tuple[Check, ...]

    def edits(self, rng: Rng) -> Iterator["Checklist"]:
        """A tick changes places with another mark of its row."""
        for index, row in rng.shuffled(enumerate(self.rows)):
            for (first, one), (second, other) in combinations(enumerate(row.marks), 2):
                if (one == "tick") != (other == "tick"):
                    moved = row._replace(marks=swapped_in(row.marks, {first: other, second: one}))
                    yield replace(self, rows=swapped_in(self.rows, {index: moved}))


Paperwork = Bill | Form | Checklist


def shown(paperwork: Paperwork) -> Paperwork:
    """Of an arrow, only its ends matter."""
    if isinstance(paperwork, Bill):
        lines = [line._replace(note=Note(*line.note[:2])) if line.note else line for line in paperwork.lines]
        return replace(paperwork, lines=tuple(lines))
    if isinstance(paperwork, Form):
        return replace(paperwork, fields=tuple(field._replace(route=()) for field in paperwork.fields))
    return paperwork
