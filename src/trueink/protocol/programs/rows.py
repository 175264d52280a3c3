"""What a program works on, and what it keeps while it runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from trueink.errors import require
from trueink.protocol.solution import Step


@dataclass(frozen=True)
class Row:
    """One thing in the picture. `name` is what the worked solution calls it, and `places` are its witnesses."""

    name: str
    places: tuple[str, ...]
    fields: Mapping[str, Any]

    @property
    def mention(self) -> Step:
        return Step("row", name=self.name, places=self.places)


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
    # The rows that the latest selection chose from, which are the answers left open.
    rivals: Sequence[Row] = ()
    # Whether the rows' values have been given yet, as read from the picture or as worked out.
    values_given: bool = False

    def value(self, given: Any) -> Any:
        return self.operands[given.name] if isinstance(given, Arg) else given

    def require(self, condition: object, reason: str) -> None:
        require(condition or not self.strict, reason)

    def say(self, key: str, **values: Any) -> None:
        self.steps.append(Step(key, noun=self.noun, **values))

    def read(self, rows: Sequence[Row], name: str) -> None:
        """Gives the rows' values in the worked solution, unless an earlier step has."""
        if not self.values_given:
            self.say(
                "read", rows=[Step("row_reading", name=r.name, places=r.places, value=r.fields[name]) for r in rows]
            )
        self.values_given = True
