"""A chain of steps over rows, and the ending that makes it a task's `solve`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from trueink.errors import UsageError
from trueink.protocol.programs import endings
from trueink.protocol.programs.conditions import Condition
from trueink.protocol.programs.rows import Row, Run
from trueink.protocol.programs.steps import Pick, RowStep, Subtract, SumBy, Take, Where
from trueink.protocol.shortcuts import Shortcut
from trueink.protocol.solution import Solution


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

    def subtract_by(self, key: str, field: str, first: Condition, second: Condition) -> "Rows":
        """A row for each value of `key`, with the `difference` of its `first` member less its `second`."""
        return self._then(Subtract(key, field, first, second))

    def pick(
        self, field: str, end: Any = "largest", rank: Any = 1, margin: Any = 0, *, ties_above: bool = False
    ) -> "Rows":
        """The row at this rank from the `largest` or `smallest` end. Ranks must be `margin` apart down to the next.

        With `ties_above` only its own neighbours must be, and the prompt must say that equal values each take a rank.
        """
        return self._then(Pick(field, end, rank, margin, ties_above=ties_above))

    def drop(self, field: str, end: Any = "largest", rank: Any = 1, margin: Any = 0) -> "Rows":
        """All rows but the one that `pick` would give."""
        return self._then(Pick(field, end, rank, margin, drops=True))

    def take(self, key: str) -> "Rows":
        """The `key` of the one row that is left becomes the operand of that name, and all the rows come back."""
        return self._then(Take(key, self.noun))

    def count(self) -> "Program":
        return Program(self, endings.count)

    def mean(self, field: str, digits: int = 1) -> "Program":
        return Program(self, partial(endings.mean, field, digits))

    def value(self, field: str) -> "Program":
        """A number of the one row that is left. Those of the rows that it was chosen from are the options."""
        return Program(self, partial(endings.value, field))

    def label(self, field: str, *, written: bool = False) -> "Program":
        """A name of the one row that is left. The rows that it was chosen from are the options.

        An option lies at its row's first place or, if it is `written`, at the place that has its own name.
        """
        return Program(self, partial(endings.label, field, written))

    def run(self, seen: Any, run: Run) -> Sequence[Row]:
        rows = run.source = self.source(seen)
        for step in self.steps:
            try:
                rows = step.apply(rows, run)
            except KeyError as error:
                raise _no_field(error, rows) from error
        return rows

    def weakened(self) -> Iterator[tuple[str, "Rows"]]:
        for index, step in enumerate(self.steps):
            for name, weak in step.weakened():
                steps = (*self.steps[:index], *([weak] if weak else []), *self.steps[index + 1 :])
                yield f"step {index + 1}: {name}", replace(self, steps=steps)
        for field, other in self.mistakes:
            misread = partial(_misread, self.source, field, other)
            yield f"read the {other} for the {field}".replace("_", " "), replace(self, source=misread)


def _no_field(error: KeyError, rows: Sequence[Row]) -> UsageError:
    fields = {field: None for row in rows for field in row.fields}
    return UsageError(f"A program reads the field {error}, which a row lacks. The rows have {list(fields)}.")


def _misread(source: Callable[[Any], Sequence[Row]], field: str, other: str, seen: Any) -> list[Row]:
    return [replace(row, fields={**row.fields, field: row.fields[other]}) for row in source(seen)]


def _all_places(rows: Sequence[Row]) -> list[str]:
    return [place for row in rows for place in row.places]


@dataclass(frozen=True, eq=False)
class Program:
    """A task's `solve`. Unless a `marking` says otherwise, its witnesses are all the places of the rows that are left.

    An operand named `unit` is the unit of its answer.
    """

    rows: Rows
    ending: endings.Ending
    witnesses: Callable[[Sequence[Row]], Any] = _all_places

    def marking_one(self) -> "Program":
        """For an annotation that is one mark: the first place of the one row that is left."""
        return replace(self, witnesses=lambda rows: rows[0].places[0])

    def marking_firsts(self) -> "Program":
        """Only the first place of each row, such as the first of each pair that was subtracted."""
        return replace(self, witnesses=lambda rows: [row.places[0] for row in rows])

    def marking(self, *roles: str) -> "Program":
        """For an annotation that is a map: a role for each place, in order."""
        return replace(self, witnesses=lambda rows: dict(zip(roles, _all_places(rows), strict=True)))

    def __call__(self, seen: Any, **operands: Any) -> Solution:
        run = Run(operands, self.rows.noun)
        rows = self.rows.run(seen, run)
        try:
            answer, options = self.ending(rows, run)
        except KeyError as error:
            raise _no_field(error, rows) from error
        return Solution(answer, self.witnesses(rows), run.steps, options=options, unit=operands.get("unit"))

    def weakened(self) -> list[Shortcut]:
        return [Shortcut(name, partial(self._guess, rows)) for name, rows in self.rows.weakened()]

    def _guess(self, rows: Rows, seen: Any, **operands: Any) -> Any:
        run = Run(operands, rows.noun, strict=False)
        return self.ending(rows.run(seen, run), run).answer


@dataclass(frozen=True, eq=False)
class Cases:
    """A task's `solve` with a program for each value of an operand. A weakened form guesses only in its own case."""

    operand: str
    programs: Mapping[str, Program]

    def __call__(self, seen: Any, **operands: Any) -> Solution:
        return self.programs[operands[self.operand]](seen, **operands)

    def weakened(self) -> list[Shortcut]:
        return [
            Shortcut(f"{case}, {form.name}", partial(self._guess, case, form))
            for case, program in self.programs.items()
            for form in program.weakened()
        ]

    def _guess(self, case: str, form: Shortcut, seen: Any, **operands: Any) -> Any:
        return form.guess(seen, **operands) if operands[self.operand] == case else None
