"""A scene: plain content, how it is drawn, and how it is read back from the ink. It knows no question."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from trueink.kit.look import Look
from trueink.kit.rng import Rng
from trueink.picture import Ink, Mark, Picture, Spot
from trueink.protocol.params import TaskParams


@dataclass(frozen=True)
class Reading:
    """What a viewer sees, and where.

    `places` binds the names that solutions use to the ink. A name's first word, up to a hyphen, is its kind: a point
    is scored by its distance from the nearest other place of that kind.
    """

    seen: Any
    places: Mapping[str, Mark | Spot]


def _all_of_it(content: Any) -> Any:
    return content


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Content is frozen, plain data: dataclasses, tuples, sets, mappings, strings, numbers and fractions."""

    # Raise it with any change that alters a sample of every task.
    version: int
    params: type[TaskParams] = TaskParams
    # `sample(rng, params)` gives content. A scene whose tasks each bring their own needs none.
    sample: Callable[[Rng, Any], Any] | None = None
    # It may reject, and is then tried with the next look. It takes all chance from `look.stream`.
    draw: Callable[[Any, Look], Picture]
    # What it sees must equal what the content is meant to show, or the engine raises.
    read: Callable[[Ink], Reading]
    # Small changes of the content, smallest first. The first that changes the answer is the counterfactual twin.
    edits: Callable[[Any, Rng], Iterable[Any]]
    # The part of the content that a viewer is meant to see, and all that a question may use.
    shown: Callable[[Any], Any] = _all_of_it
    # By the name of a field, how far the numbers in it may be misread. Others must be exact.
    tolerances: Mapping[str, float] = field(default_factory=dict)
    # JSON values for the trace, of what no viewer can see.
    notes: Callable[[Any], Mapping[str, Any]] | None = None
    # The parameters of the look whose values the trace repeats beside those notes.
    noted_looks: Sequence[str] = ()
    # The families that may cover a place.
    overlaps: Sequence[str] = ()
    # The families that may touch or cover text, such as the line that strikes it out.
    own_lines: Sequence[str] = ()
    # By family, the contrast that marks must reach if read, in place of the usual 1.5. 1 is for mere geometry.
    contrast: Mapping[str, float] = field(default_factory=dict)
    # A dense scene may have capitals 10 px tall, in place of 13.
    dense: bool = False
