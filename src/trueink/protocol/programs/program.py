"""A chain of steps over rows, and the ending that makes it a task's `solve`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from trueink.protocol.programs.conditions import Condition
from trueink.protocol.programs.rows import Row, Run
from trueink.protocol.programs.steps import Compare, Pick, RowStep, SumBy, Where
from trueink.protocol.shortcuts import Shortcut
from trueink.protocol.solution import Solution
from trueink.wording.slots import as_sum


@dataclass(frozen=True)
class Rows:
    """`source` lists the rows of what is seen, and `noun` is what one is called. Each method gives a longer chain.

    Wherever a step takes a value, it takes an `Arg` too.
    """

    source: Callable[[Any], Sequence[Row]]
    noun: str
    steps: tuple[RowStep, ...] = ()
    mistakes: tuple[tuple[str, str], ...] = ()

    def _then(self, step: RowStep) -> "Rows":
        return replace(self, steps=(*self.steps, step))

    def mistaking(self, field: str, other: str) -> "Rows":
        """Adds the weakened form that reads `other` in place of `field`, such as a segment's top for its length."""
        return replace(self, mistakes=(*self.mistakes, (field, other)))

    def where(self, condition: Condition) -> "Rows":
        return self._then(Where(condition))

    def sum_by(self, key: str, field: str) -> "Rows":
        """A row for each value of `key`, with the `total` of its members' `field`."""
        return self._then(SumBy(key, field))

    def compare(self, key: str, field: str, left: Condition, right: Condition) -> "Rows":
        """A row for each value of `key`, with the `difference` of its `left` member less its `right` one."""
        return self._then(Compare(key, field, left, right))

    def pick(self, field: str, end: Any = "largest", rank: Any = 1, margin: Any = 0) -> "Rows":
        """The row at this rank from the `largest` or the `smallest` end. It must be `margin` from all others."""
        return self._then(Pick(field, end, rank, margin))

    def drop(self, field: str, end: Any = "largest", rank: Any = 1, margin: Any = 0) -> "Rows":
        """All rows but the one that `pick` would give."""
        return self._then(Pick(field, end, rank, margin, drops=True))

    def count(self) -> "Program":
        return Program(self, _count)

    def mean(self, field: str, digits: int = 1) -> "Program":
        return Program(self, partial(_mean, field, digits))

    def value(self, field: str) -> "Program":
        """A number of the one row that is left."""
        return Program(self, partial(_value, field))

    def label(self, field: str) -> "Program":
        """A name of the one row that is left. The rows that it was chosen from are the options."""
        return Program(self, partial(_label, field))

    def run(self, seen: Any, run: Run) -> Sequence[Row]:
        rows = self.source(seen)
        for step in self.steps:
            rows = step.apply(rows, run)
        return rows

    def weakened(self) -> Iterator[tuple[str, "Rows"]]:
        for index, step in enumerate(self.steps):
            for name, weak in step.weakened():
                steps = (*self.steps[:index], *([weak] if weak else []), *self.steps[index + 1 :])
                yield f"step {index + 1}: {name}", replace(self, steps=steps)
        for field, other in self.mistakes:
            yield (
                f"read the {other} for the {field}",
                replace(self, source=partial(_misread, self.source, field, other)),
            )


def _misread(source: Callable[[Any], Sequence[Row]], field: str, other: str, seen: Any) -> list[Row]:
    return [replace(row, fields={**row.fields, field: row.fields[other]}) for row in source(seen)]


# From the rows that are left to the answer, or to a set of tied guesses; and the answers that were open.
Ending = Callable[[Sequence[Row], Run], tuple[Any, dict[Any, str]]]


def _count(rows: Sequence[Row], run: Run) -> tuple[Any, dict[Any, str]]:
    run.say("count", count=len(rows))
    return len(rows), {}


def _mean(field: str, digits: int, rows: Sequence[Row], run: Run) -> tuple[Any, dict[Any, str]]:
    run.require(rows, "nothing is left to average")
    run.read(rows, field)
    values = [row.fields[field] for row in rows]
    mean = round(sum(values) / max(1, len(values)), digits)
    run.say("mean", terms=as_sum(values), count=len(values), value=mean)
    return mean, {}


def _value(field: str, rows: Sequence[Row], run: Run) -> tuple[Any, dict[Any, str]]:
    run.read(rows, field)
    return _of_the_one(field, rows, run), {}


def _label(field: str, rows: Sequence[Row], run: Run) -> tuple[Any, dict[Any, str]]:
    return _of_the_one(field, rows, run), {row.fields[field]: row.places[0] for row in run.rivals}


def _of_the_one(field: str, rows: Sequence[Row], run: Run) -> Any:
    run.require(len(rows) == 1, f"not exactly one {run.noun} is left")
    return rows[0].fields[field] if len(rows) == 1 else {row.fields[field] for row in rows}


@dataclass(frozen=True, eq=False)
class Program:
    """A task's `solve`. Its witnesses are a list of all the places of the rows that are left."""

    rows: Rows
    ending: Ending
    witnesses: Callable[[list[str]], Any] = list

    def marking_one(self, index: int = 0) -> "Program":
        """For an annotation that is one mark."""
        return replace(self, witnesses=lambda places: places[index])

    def marking(self, *roles: str) -> "Program":
        """For an annotation that is a map: a role for each place, in order."""
        return replace(self, witnesses=lambda places: dict(zip(roles, places, strict=True)))

    def __call__(self, seen: Any, **operands: Any) -> Solution:
        run = Run(operands, self.rows.noun)
        rows = self.rows.run(seen, run)
        answer, options = self.ending(rows, run)
        return Solution(answer, self.witnesses([p for row in rows for p in row.places]), run.steps, options=options)

    def weakened(self) -> list[Shortcut]:
        return [Shortcut(name, partial(self._guess, rows)) for name, rows in self.rows.weakened()]

    def _guess(self, rows: Rows, seen: Any, **operands: Any) -> Any:
        run = Run(operands, rows.noun, strict=False)
        return self.ending(rows.run(seen, run), run)[0]
