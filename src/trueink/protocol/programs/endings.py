"""The last step of a program, from the rows that are left to the answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from trueink.protocol.programs.rows import Row, Run
from trueink.protocol.solution import Step
from trueink.wording.slots import as_sum


class Outcome(NamedTuple):
    """A weakened form may give a set of tied answers, or None. `options` are the answers that were open."""

    answer: Any
    options: Sequence[Any] | Mapping[Any, str] = ()


Ending = Callable[[Sequence[Row], Run], Outcome]


def count(rows: Sequence[Row], run: Run) -> Outcome:
    run.say("count", rows=[Step("row", name=row.name, places=row.places) for row in rows], count=len(rows))
    return Outcome(len(rows))


def mean(field: str, digits: int, rows: Sequence[Row], run: Run) -> Outcome:
    run.require(rows, "nothing is left to average")
    if not rows:
        return Outcome(None)
    values = run.read(rows, field)
    exact = sum(values) / len(values)
    run.require(abs(exact * 10**digits % 1 - 0.5) > 1e-6, "the mean could be rounded either way")
    rounded = round(exact, digits)
    key = "mean" if rounded == exact else "rounded_mean"
    run.say(key, terms=as_sum(values), total=sum(values), count=len(values), value=rounded)
    return Outcome(rounded)


def value(field: str, rows: Sequence[Row], run: Run) -> Outcome:
    answer = _of_the_one(field, rows, run)
    run.read(rows, field)
    return Outcome(answer, sorted({row.fields[field] for row in run.rivals}) if len(run.rivals) > 1 else ())


def label(field: str, written: bool, rows: Sequence[Row], run: Run) -> Outcome:
    options = {row.fields[field]: row.fields[field] if written else row.places[0] for row in run.rivals}
    return Outcome(_of_the_one(field, rows, run), options)


def _of_the_one(field: str, rows: Sequence[Row], run: Run) -> Any:
    run.require(len(rows) == 1, f"not exactly one {run.noun} is left")
    return rows[0].fields[field] if len(rows) == 1 else {row.fields[field] for row in rows} or None
