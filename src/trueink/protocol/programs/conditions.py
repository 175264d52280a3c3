"""Conditions on rows. They combine with `&`, `|` and `^`, and `~` turns `Has` round."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from trueink.protocol.programs.rows import Arg, Row, Run
from trueink.protocol.solution import Step

_JOINS: dict[str, Callable[[bool, bool], bool]] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class Condition:
    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        raise NotImplementedError

    def words(self, run: Run) -> Step:
        raise NotImplementedError

    def weakened(self) -> Iterator[tuple[str, "Condition"]]:
        """Its likely mistakes, by name."""
        raise NotImplementedError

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

    def weakened(self) -> Iterator[tuple[str, Condition]]:
        yield f"take another {self.field}", replace(self, takes_the_next=True)


@dataclass(frozen=True)
class Above(Condition):
    """The field is above `threshold`. A question with any row nearer to it than `margin` is rejected."""

    field: str
    threshold: Any
    margin: Any = 0
    sign: ClassVar[int] = 1

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        run.read(rows, self.field)
        gaps = [self.sign * (row.fields[self.field] - run.value(self.threshold)) for row in rows]
        run.require(all(abs(gap) >= run.value(self.margin) for gap in gaps), f"a {self.field} is near the threshold")
        return [gap > 0 for gap in gaps]

    def words(self, run: Run) -> Step:
        return Step("above" if self.sign > 0 else "below", field=self.field, value=run.value(self.threshold))

    def weakened(self) -> Iterator[tuple[str, Condition]]:
        # The opposite side is no shortcut: it takes the same work, and a table turns it round.
        return iter(())


class Below(Above):
    """The field is below `threshold`."""

    sign = -1


@dataclass(frozen=True)
class Joined(Condition):
    join: str
    first: Condition
    second: Condition

    def holds(self, rows: Sequence[Row], run: Run) -> list[bool]:
        return list(map(_JOINS[self.join], self.first.holds(rows, run), self.second.holds(rows, run)))

    def words(self, run: Run) -> Step:
        return Step(self.join, first=self.first.words(run), second=self.second.words(run))

    def weakened(self) -> Iterator[tuple[str, Condition]]:
        yield f"only the first half of the {self.join}", self.first
        yield f"only the second half of the {self.join}", self.second
        for name, weak in self.first.weakened():
            yield name, replace(self, first=weak)
        for name, weak in self.second.weakened():
            yield name, replace(self, second=weak)
