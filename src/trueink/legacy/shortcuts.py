"""How a scene declares, in its shortcuts.py, the cheap ways to an answer that must not work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from trueink.legacy.task import Answer
from trueink.picture import Element, Picture

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Case:
    """All that a strategy may see: the picture as read from the SVG text, and what the prompt states."""

    picture: Picture
    query_id: str
    operands: Mapping[str, Any]


@dataclass(frozen=True)
class Strategy:
    """`guess` returns tied answers, of which k earn 1/k each; none is a guess at random.

    `ceiling` is the most it may score at level 3, by default chance plus 4 points. A strategy is `blind` if it
    ignores the cue altogether: then under half of chance is a leak too. `queries` limits it to some query ids.
    """

    name: str
    guess: Callable[[Case], Iterable[Answer]]
    ceiling: float | None = None
    blind: bool = True
    queries: Sequence[str] | None = None


@dataclass(frozen=True)
class Shortcuts:
    """A task's entry in its scene's `SHORTCUTS`, which maps task names to these.

    `features` is what the learned probe gets, with the cue withheld: a row of numbers for each possible answer
    or, for a count, one row for the picture. `candidates` gives each answer's element, whose place is then a
    strategy. `lookups` name facts about the picture, such as its total of objects, from which the audit learns
    the commonest answer. `ceiling` holds the probe; the default is chance plus 4 points.
    """

    strategies: Sequence[Strategy]
    features: Callable[[Case], Mapping[str, Sequence[float]] | Sequence[float]]
    candidates: Callable[[Picture], Mapping[str, Element]] | None = None
    lookups: Mapping[str, Callable[[Case], object]] | None = None
    ceiling: float | None = None


def least(scores: Mapping[T, float]) -> list[T]:
    """The keys that tie for the lowest score."""
    lowest = min(scores.values())
    return [key for key, score in scores.items() if score <= lowest + 1e-9]


def extremes(
    name: str,
    scores: Callable[[Case], Mapping[str, float]],
    ceiling: float | None = None,
    *,
    blind: bool = True,
) -> list[Strategy]:
    """Two strategies: pick the candidate with the lowest score, and the one with the highest."""
    return [
        Strategy(f"lowest {name}", lambda case: least(scores(case)), ceiling, blind),
        Strategy(f"highest {name}", lambda case: least({k: -v for k, v in scores(case).items()}), ceiling, blind),
    ]
