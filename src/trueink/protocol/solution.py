"""What `solve` returns. It is plain data, and speaks of the picture only by the names of its places."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from trueink.errors import require

T = TypeVar("T")
Answer = str | int | float | tuple[str, ...]


class Step:
    """A sentence of the worked solution: the key of its wording under `steps`, and the values of its slots.

    A value may be another step, or a list of them, for a phrase that has wording of its own.
    """

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = key, values


@dataclass(frozen=True)
class Solution:
    """An answer, and the names of the places that witness it.

    The witnesses are grouped as the annotation is: one, a list, or a mapping of roles; a segment is a pair.
    """

    answer: Answer
    witnesses: Any
    steps: Sequence[Step] = ()
    # JSON values for the trace, and for the slots of the worked solution. `entities` adds some to single places.
    findings: Mapping[str, Any] = field(default_factory=dict)
    entities: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The answers that the picture leaves open, in an order that ignores the cue; best as a mapping to their places.
    options: Sequence[Answer] | Mapping[Any, str] = ()
    # These replace the answer type's own, where they depend on the content.
    among: int | None = None
    tolerance: float | None = None
    unit: str | None = None


def only(items: Iterable[T], what: str) -> T:
    """The one item. With none or several, the question is ambiguous."""
    found = list(items)
    require(len(found) == 1, f"not exactly one {what}")
    return found[0]
