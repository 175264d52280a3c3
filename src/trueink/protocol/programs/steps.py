"""The steps that take rows to rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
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
        kept = list(compress(rows, self.condition.holds(rows, run)))
        run.rivals = rows
        run.say("where", condition=self.condition.words(run), rows=[row.mention for row in kept])
        return kept

    def weakened(self) -> Weakened:
        yield "drop the filter", None
        yield from ((name, Where(weak)) for name, weak in self.condition.weakened())


def _groups(rows: Sequence[Row], key: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.fields[key], []).append(row)
    return groups


def _merged(key: str, members: Sequence[Row], **fields: Any) -> Row:
    label = members[0].fields[key]
    return Row(str(label), tuple(place for row in members for place in row.places), {key: label, **fields})


@dataclass(frozen=True)
class SumBy(RowStep):
    key: str
    field: str
    combine: Callable[[list[Any]], Any] = sum

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        summed, sums = [], []
        for members in _groups(rows, self.key).values():
            terms = [row.fields[self.field] for row in members]
            summed.append(_merged(self.key, members, total=self.combine(terms)))
            sums.append(Step("row_sum", name=summed[-1].mention, terms=as_sum(terms), value=sum(terms)))
        run.noun, run.values_given = self.key, True
        run.say("sum_by", rows=sums)
        return summed

    def weakened(self) -> Weakened:
        yield "take the largest part for the sum", replace(self, combine=max)
        yield "take the first part for the sum", replace(self, combine=lambda terms: terms[0])
        yield "take the last part for the sum", replace(self, combine=lambda terms: terms[-1])


@dataclass(frozen=True)
class Compare(RowStep):
    key: str
    field: str
    left: Condition
    right: Condition
    weights: tuple[int, int] = (1, -1)

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        lefts, rights = (_groups(list(compress(rows, c.holds(rows, run))), self.key) for c in (self.left, self.right))
        pairs = [(lefts[label][0], rights[label][0]) for label in lefts if label in rights]
        run.read([row for pair in pairs for row in pair], self.field)
        compared, differences = [], []
        for pair in pairs:
            left, right = (row.fields[self.field] for row in pair)
            difference = self.weights[0] * left + self.weights[1] * right
            compared.append(_merged(self.key, pair, difference=difference))
            differences.append(Step("row_difference", name=compared[-1].name, left=left, right=right, value=difference))
        run.noun = self.key
        run.say("compare", rows=differences)
        return compared

    def weakened(self) -> Weakened:
        yield "read only the first of each pair", replace(self, weights=(1, 0))
        yield "read only the second of each pair", replace(self, weights=(0, -1))
        yield from ((f"{name} for the first", replace(self, left=weak)) for name, weak in self.left.weakened())
        yield from ((f"{name} for the second", replace(self, right=weak)) for name, weak in self.right.weakened())


@dataclass(frozen=True)
class Pick(RowStep):
    """The row at a rank or, with `drops`, all the others."""

    field: str
    end: Any
    rank: Any
    margin: Any
    drops: bool = False
    slip: int = 0

    def apply(self, rows: Sequence[Row], run: Run) -> Sequence[Row]:
        end, index = run.value(self.end), run.value(self.rank) - 1 + self.slip
        order = sorted(rows, key=lambda row: row.fields[self.field], reverse={"largest": True, "smallest": False}[end])
        run.require(index < len(order), "there are too few to rank")
        if not order:
            return []
        chosen = order[index % len(order)]
        gaps = [abs(row.fields[self.field] - chosen.fields[self.field]) for row in order if row is not chosen]
        run.require(all(gap > 0 and gap >= run.value(self.margin) for gap in gaps), "two ranks are too close")
        run.rivals = rows
        run.read(rows, self.field)
        listed = [Step("row_value", name=row.name, value=row.fields[self.field]) for row in order]
        run.say("order", field=self.field, end=end, rows=listed)
        run.say("drop" if self.drops else "pick", row=chosen.mention)
        return [row for row in rows if row is not chosen] if self.drops else [chosen]

    def weakened(self) -> Weakened:
        yield "skip the ranking", None
        yield "take the runner-up", replace(self, slip=1)
        yield "rank from the wrong end", replace(self, slip=-1)
