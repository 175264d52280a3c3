"""A task: a question about a scene."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from inspect import Parameter, signature
from typing import Annotated, Any, TypeVar

from pydantic import create_model

from trueink.caching import cached_property
from trueink.errors import unknown
from trueink.frames import ANNOTATION_TYPES
from trueink.kit.rng import Rng
from trueink.protocol.answers import AnswerType, Letter
from trueink.protocol.params import Axis, TaskParams, queries
from trueink.protocol.scene import Scene
from trueink.protocol.shortcuts import Shortcut, Weakens
from trueink.protocol.solution import Solution

T = TypeVar("T")
Operands = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Task:
    """`solve(seen, ...)` gets what a viewer sees, and by name whichever operands it takes, `query_id` among them.

    It rejects a question that is ambiguous or unfair. `features`, `identity` and shortcuts are called in the same way.
    """

    scene: Scene
    # One sentence, for the catalogue.
    question: str
    solve: Callable[..., Solution]
    _: KW_ONLY
    answer: AnswerType
    annotation: str
    # `ask(rng, seen, params)` gives the operands: the JSON values that the prompt states.
    ask: Callable[[Rng, Any, Any], Operands] | None = None
    queries: Sequence[str] = ("single",)
    # These replace the scene's own. `edits(content, rng, ...)` may take operands too.
    params: type[TaskParams] | None = None
    sample: Callable[[Rng, Any], Any] | None = None
    edits: Callable[..., Iterable[Any]] | None = None
    # `propose(rng, params, aim)` gives content and operands, where `sample` and `ask` would be too slow, or leak.
    propose: Callable[[Rng, Any, Any], tuple[Any, Operands]] | None = None
    # Plain data that is equal for the same puzzle, whatever the options' order or a symmetry that the task ignores.
    identity: Callable[..., Any] | None = None
    # A program has its own. Any other `solve` needs one for each step left out and each likely mistake.
    shortcuts: Sequence[Shortcut] = ()
    # Numbers that withhold the cue, for the audit to learn from: a row for each option, or one row for the picture.
    features: Callable[..., Mapping[Any, Sequence[float]] | Sequence[float]] | None = None
    # Raise it with any change that alters one of its samples.
    version: int = 1
    # How a sequence is scored: by its best alignment, or place by place.
    sequence_match: str = "aligned"

    def __post_init__(self) -> None:
        if self.annotation not in ANNOTATION_TYPES:
            raise unknown("annotation type", self.annotation, ANNOTATION_TYPES)
        if not (self.propose or self.sample or self.scene.sample):
            raise ValueError(f"The task {self.question!r} needs `sample` or `propose`, as its scene has no `sample`.")

    @cached_property
    def all_params(self) -> type[TaskParams]:
        """Its parameters, with those for the query and the answer."""
        fields: dict[str, Any] = {}
        if tuple(self.queries) != ("single",):
            fields["query_id"] = Annotated[str, queries(*self.queries)], ...
        if (answer := self.answer).param:
            lettered = isinstance(answer, Letter)
            doc = "The letter that is the answer." if lettered else "The number that is the answer."
            allowed: Sequence[Any] = sorted(answer.every_stratum)
            if not lettered and allowed == list(run := range(allowed[0], allowed[-1] + 1)):
                allowed = run
            levels = answer.levels and [tuple(strata) for strata in answer.levels]
            axis = Axis(doc, allowed, levels=levels, below=answer.below)
            fields[answer.param] = Annotated[str if lettered else int, axis], ...
        base = self.params or self.scene.params
        return create_model("Params", __base__=base, **fields) if fields else base

    @cached_property
    def all_shortcuts(self) -> list[Shortcut]:
        return [*(self.solve.weakened() if isinstance(self.solve, Weakens) else ()), *self.shortcuts]


@cache
def _names_taken(function: Callable[..., Any]) -> frozenset[str] | None:
    parameters = signature(function).parameters
    takes_all = any(parameter.kind is Parameter.VAR_KEYWORD for parameter in parameters.values())
    return None if takes_all else frozenset(parameters)


def call(function: Callable[..., T], *arguments: Any, query_id: str, operands: Operands) -> T:
    """The function's result, given by name those operands that it takes."""
    offered, names = {"query_id": query_id, **operands}, _names_taken(function)
    return function(*arguments, **(offered if names is None else {k: v for k, v in offered.items() if k in names}))
