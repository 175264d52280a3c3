"""Conditions on rows. They combine with `&`, `|` and `^`, and `~` turns `Has` round."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, ClassVar

from trueink.protocol.programs.rows import Arg, Row, Run
from trueink.protocol.solution import Step

_JOINS: dict[str, Callable[[bool, bool], bool]] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}

Weakened = Iterator[tuple[str, "Condition"]]


class Condition:
    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        raise NotImplementedError

    def words(self, run: Run) -> Step:
        raise NotImplementedError

    def weakened(self) -> Weakened:
        """Its likely mistakes, by name."""
        return iter(())

    def select(self, rows: Sequence[Row], run: Run) -> list[Row]:
        return list(compress(rows, self.holds(rows, run)))

    def __and__(self, other: "Condition") -> "Joined":
        return Joined("and", self, other)

    def __or__(self, other: "Condition") -> "Joined":
        return Joined("or", self, other)

    def __xor__(self, other: "Condition") -> "Joined":
        return Joined("xor", self, other)


@dataclass(frozen=True)
class Has(Condition):
    """The field equals `value`, which is by default the operand of the same name."""

    field: str
    value: Any = None
    negated: bool = False
    takes_the_next: bool = False

    def __invert__(self) -> "Has":
        return replace(self, negated=not self.negated)

    def _wanted(self, run: Run) -> Any:
        return run.value(Arg(self.field) if self.value is None else self.value)

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        values, wanted = [row.fields[self.field] for row in rows], self._wanted(run)
        if self.takes_the_next:
            known = list(dict.fromkeys([*values, wanted]))
            wanted = known[(known.index(wanted) + 1) % len(known)]
        return [(value == wanted) != self.negated for value in values]

    def words(self, run: Run) -> Step:
        return Step("is_not" if self.negated else "is", field=self.field, value=self._wanted(run))

    def weakened(self) -> Weakened:
        yield f"take another {self.field}", replace(self, takes_the_next=True)


@dataclass(frozen=True)
class Among(Condition):
    """The field is one of `values`."""

    field: str
    values: Any
    forgets_the_last: bool = False

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        wanted = run.value(self.values)[: -1 if self.forgets_the_last else None]
        return [row.fields[self.field] in wanted for row in rows]

    def words(self, run: Run) -> Step:
        return Step("among", field=self.field, values=run.value(self.values))

    def weakened(self) -> Weakened:
        yield f"forget the last {self.field}", replace(self, forgets_the_last=True)


@dataclass(frozen=True)
class Above(Condition):
    """The field is above `threshold`. A question with any row nearer to it than `margin` is rejected.

    The opposite side is no weakened form: it takes the same work, and a table turns it round.
    """

    field: str
    threshold: Any
    margin: Any = 0
    sign: ClassVar[int] = 1

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        gaps = [self.sign * (value - run.value(self.threshold)) for value in run.read(rows, self.field)]
        run.require(all(abs(gap) >= run.value(self.margin) for gap in gaps), f"a {self.field} is near the threshold")
        return [gap > 0 for gap in gaps]

    def words(self, run: Run) -> Step:
        return Step("above" if self.sign > 0 else "below", field=self.field, value=run.value(self.threshold))


class Below(Above):
    """The field is below `threshold`."""

    sign = -1


@dataclass(frozen=True)
class Differs(Condition):
    """Two numbers of a row disagree. The worked solution reads only the rows in which they do."""

    field: str
    other: str

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        differ = [row.fields[self.field] != row.fields[self.other] for row in rows]
        for row in compress(rows, differ):
            run.read([row], self.field)
            run.say("disagrees", other=self.other, value=row.fields[self.other], places=row.places)
        return differ

    def words(self, run: Run) -> Step:
        return Step("differs", field=self.field, other=self.other)

    def weakened(self) -> Weakened:
        for field in (self.field, self.other):
            yield f"suspect the largest {field}", _Extreme(field, max)
            yield f"suspect the smallest {field}", _Extreme(field, min)


@dataclass(frozen=True)
class _Extreme(Condition):
    field: str
    end: Callable[[list[Any]], Any]

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        values = [row.fields[self.field] for row in rows]
        extreme = self.end(values) if values else None
        return [value == extreme for value in values]


@dataclass(frozen=True)
class Joined(Condition):
    join: str
    first: Condition
    second: Condition

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        return list(map(_JOINS[self.join], self.first.holds(rows, run), self.second.holds(rows, run)))

    def words(self, run: Run) -> Step:
        return Step(self.join, first=self.first.words(run), second=self.second.words(run))

    def weakened(self) -> Weakened:
        yield f"only the first half of the {self.join}", self.first
        yield f"only the second half of the {self.join}", self.second
        for name, weak in self.first.weakened():
            yield f"{name} in the first half", replace(self, first=weak)
        for name, weak in self.second.weakened():
            yield f"{name} in the second half", replace(self, second=weak)
