"""What a task module declares, and what its `build` and `solve` return."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from trueink.errors import require
from trueink.kit.rng import Rng
from trueink.legacy.style import Style
from trueink.picture import Element, Picture
from trueink.protocol.params import TaskParams
from trueink.records import annotation

T = TypeVar("T")
Answer = str | int


@dataclass(frozen=True)
class Question:
    """A picture, and the `operands` that the prompt states, which `solve` receives by name.

    `candidates` are the ids that, like the witnesses, must be in full view; only the ids in `overlaps` may
    cover them. `contrast` gives ids whose outline, or else fill, must reach a ratio against what lies behind.
    `notes` go to the execution trace: they are for what the builder knows and no viewer can see.
    """

    picture: Picture
    operands: Mapping[str, Any] = field(default_factory=dict)
    candidates: Sequence[str] = ()
    overlaps: Sequence[str] = ()
    contrast: Mapping[str, float] = field(default_factory=dict)
    notes: Mapping[str, Any] = field(default_factory=dict)


class Solution:
    """An answer, the elements or anchors that witness it, and the solver's `findings`, as JSON values.

    The witnesses are grouped as the annotation is: one, a list, or a mapping of roles; a segment is a pair.
    `entities` adds findings to single entities of the trace, by id.
    """

    def __init__(
        self,
        answer: Answer,
        witnesses: Any,
        *,
        entities: Mapping[str, Mapping[str, Any]] | None = None,
        **findings: Any,
    ) -> None:
        self.answer, self.witnesses = answer, witnesses
        self.entities, self.findings = entities or {}, findings


@dataclass(frozen=True)
class Task:
    """A task module's `TASK`. Raise `version` with any change that alters one of its samples."""

    params: type[TaskParams]
    build: Callable[[Rng, Any, Style], Question]
    solve: Callable[..., Solution]
    answer: Literal["option_letter", "string", "integer"]
    annotation: str
    version: int = 1


def only(items: Iterable[T], what: str) -> T:
    """The one item. With none or several, the picture is ambiguous."""
    found = list(items)
    require(len(found) == 1, f"not exactly one {what}")
    return found[0]


def Anchor(element: Element, name: str = "centre", rivals: Sequence[Element] = ()) -> annotation.Anchor:
    return annotation.Anchor(element, name, [rival.centre for rival in rivals if rival is not element])
