"""The steps that take rows to rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from trueink.protocol.programs.conditions import Condition
from trueink.protocol.programs.rows import Row, Run
from trueink.protocol.solution import Step
from trueink.wording.slots import as_sum

# What a weakened form does in a step's place. None leaves the step out.
Weakened = Iterator[tuple[str, "RowStep | None"]]


class RowStep:
    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        raise NotImplementedError

    def weakened(self) -> Weakened:
        raise NotImplementedError


@dataclass(frozen=True)
class Where(RowStep):
    condition: Condition

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        if run.strict:  # A weakened condition need have no words.
            run.say("where", condition=self.condition.words(run))
        run.rivals = rows
        return self.condition.select(rows, run)

    def weakened(self) -> Weakened:
        yield "drop the filter", None
        yield from ((name, Where(weak)) for name, weak in self.condition.weakened())


@dataclass
class _Sum:
    """Terms that are written out only if they are worded, as the search throws most solutions away."""

    terms: Sequence[float]

    def __str__(self) -> str:
        return as_sum(self.terms)


def _groups(rows: Sequence[Row], key: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.fields[key], []).append(row)
    return groups


def _merged(key: str, members: Sequence[Row], **fields: Any) -> Row:
    label = members[0].fields[key]
    return Row(str(label), tuple(place for row in members for place in row.places), {key: label, **fields})


def _go_on_with(merged: list[Row], key: str, run: Run) -> list[Row]:
    """From here on the rows are the groups, whose numbers have just been worked out."""
    run.noun, run.rivals, run.given = key, merged, {row.name for row in merged}
    return merged


@dataclass(frozen=True)
class SumBy(RowStep):
    key: str
    field: str
    combine: Callable[[list[Any]], Any] = sum

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        summed = []
        for label, members in _groups(rows, self.key).items():
            terms = run.read(members, self.field)
            total = self.combine(terms)
            run.say("sum", name=label, terms=_Sum(terms), value=total)
            summed.append(_merged(self.key, members, total=total))
        return _go_on_with(summed, self.key, run)

    def weakened(self) -> Weakened:
        yield "take the largest part for the sum", replace(self, combine=max)
        yield "take the first part for the sum", replace(self, combine=lambda terms: terms[0])
        yield "take the last part for the sum", replace(self, combine=lambda terms: terms[-1])


@dataclass(frozen=True)
class Subtract(RowStep):
    key: str
    field: str
    first: Condition
    second: Condition
    combine: Callable[[Any, Any], Any] = lambda first, second: first - second

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        run.say("subtract", first=self.first.words(run), second=self.second.words(run))
        firsts, seconds = (_groups(side.select(rows, run), self.key) for side in (self.first, self.second))
        subtracted = []
        for label in (label for label in firsts if label in seconds):
            run.require(len(firsts[label]) == len(seconds[label]) == 1, f"a {self.key} has more than one pair")
            pair = firsts[label][0], seconds[label][0]
            first, second = run.read(pair, self.field)
            difference = self.combine(first, second)
            run.say("difference", name=label, terms=_Sum([first, -second]), value=difference)
            subtracted.append(_merged(self.key, pair, difference=difference))
        return _go_on_with(subtracted, self.key, run)

    def weakened(self) -> Weakened:
        yield "read only the first of each pair", replace(self, combine=lambda first, second: first)
        yield "read only the second of each pair", replace(self, combine=lambda first, second: -second)
        yield from ((f"{name} for the first", replace(self, first=weak)) for name, weak in self.first.weakened())
        yield from ((f"{name} for the second", replace(self, second=weak)) for name, weak in self.second.weakened())


@dataclass(frozen=True)
class Pick(RowStep):
    """The row at a rank or, with `drops`, all the others."""

    field: str
    end: Any
    rank: Any
    margin: Any
    drops: bool = False
    slip: int = 0
    ties_above: bool = False

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        end, rank = run.value(self.end), run.value(self.rank)
        run.require(rank <= len(rows), "there are too few to rank")
        if not rows:
            return []
        order = sorted(rows, key=lambda row: row.fields[self.field], reverse={"largest": True, "smallest": False}[end])
        chosen = order[(rank - 1 + self.slip) % len(order)]
        # Unless the prompt settles it, a tie higher up leaves it unclear what counts as third.
        leaders = order[: rank + 1]
        apart = leaders[max(0, rank - 2) :] if self.ties_above else leaders
        gaps = [abs(one.fields[self.field] - other.fields[self.field]) for one, other in pairwise(apart)]
        run.require(all(gap > 0 and gap >= run.value(self.margin) for gap in gaps), "two ranks are too close")
        if self.ties_above and len(order) > 1:  # A twin needs a neighbour that can take the rank alone.
            values = [row.fields[self.field] for row in order]
            neighbours = values[max(0, rank - 2) : rank - 1] + values[rank : rank + 1]
            run.require(any(values.count(value) == 1 for value in neighbours), "each neighbour in rank is tied")

        run.rivals = rows
        run.read(rows, self.field)
        ranked = [Step("ranked", name=row.name, value=row.fields[self.field]) for row in leaders]
        run.say("order", field=self.field, end=end, rows=ranked)
        run.say("drop" if self.drops else "pick", rank=rank, end=end, name=chosen.name, places=chosen.places)
        return [row for row in rows if row is not chosen] if self.drops else [chosen]

    def weakened(self) -> Weakened:
        yield "skip the ranking", None
        yield "take the next in rank", replace(self, slip=1)
        yield "take the one before in rank", replace(self, slip=-1)


@dataclass(frozen=True)
class Take(RowStep):
    """Ends a search for an operand. `noun` is what the rows were called before it."""

    key: str
    noun: str

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        run.require(len(rows) == 1, f"not exactly one {self.key} is found")
        run.operands = {**run.operands, self.key: rows[0].fields[self.key] if rows else None}
        run.noun, run.rivals = self.noun, ()
        return run.source

    def weakened(self) -> Weakened:
        return iter(())
