"""What a program works on, and what it keeps while it runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from trueink.errors import UsageError, require
from trueink.protocol.solution import Step


@dataclass(frozen=True)
class Row:
    """One thing in the picture. `name` is what the worked solution calls it, and `places` are its witnesses.

    `reading` is a sentence on how its number is read, where that takes more than a glance.
    """

    name: str
    places: tuple[str, ...]
    fields: Mapping[str, Any]
    reading: Step | None = None

    def __post_init__(self) -> None:
        if isinstance(self.places, str):
            raise UsageError(f"A row's places are a tuple of names. Write ({self.places!r},), with the comma.")


@dataclass(frozen=True)
class Arg:
    """The operand with this name, or the `query_id`."""

    name: str


@dataclass
class Run:
    """One run of a program. A weakened form is not `strict`: it guesses where the true one would reject."""

    operands: Mapping[str, Any]
    noun: str
    strict: bool = True
    steps: list[Step] = field(default_factory=list)
    # All the rows of what is seen.
    source: Sequence[Row] = ()
    # The rows that the latest selection chose from, which are the answers left open.
    rivals: Sequence[Row] = ()
    # The names of the rows whose numbers the worked solution has given.
    given: set[str] = field(default_factory=set)

    def value(self, given: Any) -> Any:
        if not isinstance(given, Arg):
            return given
        if given.name not in self.operands:
            raise UsageError(f"A program takes the operand {given.name!r}, but is given only {list(self.operands)}.")
        return self.operands[given.name]

    def require(self, condition: object, reason: str) -> None:
        require(condition or not self.strict, reason)

    def say(self, key: str, **values: Any) -> None:
        self.steps.append(Step(key, noun=self.noun, **values))

    def read(self, rows: Sequence[Row], field: str) -> list[Any]:
        """The rows' numbers. The worked solution gives each the first time that it is used."""
        for row in rows:
            if row.name not in self.given:
                self.given.add(row.name)
                plain = Step("read", name=row.name, places=row.places, value=row.fields[field])
                self.steps.append(row.reading or plain)
        return [row.fields[field] for row in rows]
