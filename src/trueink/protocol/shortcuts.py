"""The cheap ways to an answer that must not work. A task names them, and the audit sets their ceilings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, runtime_checkable

T = TypeVar("T")


@dataclass(frozen=True)
class Shortcut:
    """`guess` is called as `solve` is. It returns an answer, a set of tied ones, or None where it has no guess.

    The audit also learns a table from what it returns to the true answer. So it may return a mere clue, such as a
    tuple of two counts. A `blind` shortcut ignores the cue altogether; any other leaves out a step or makes a
    mistake. `queries` limits it to some query ids.

    One that `recalls` returns the part of a puzzle that would be worth learning by heart. The audit counts how often
    that part came earlier, under the ceiling for memory.
    """

    name: str
    guess: Callable[..., Any]
    blind: bool = False
    queries: Sequence[str] | None = None
    recalls: bool = False


@runtime_checkable
class Weakens(Protocol):
    """A `solve` that knows its own weakened forms, as a program does."""

    def weakened(self) -> Sequence[Shortcut]: ...


def least(scores: Mapping[T, float]) -> set[T]:
    """The keys that tie for the lowest score."""
    lowest = min(scores.values(), default=0)
    return {key for key, score in scores.items() if score <= lowest + 1e-9}


def most(scores: Mapping[T, float]) -> set[T]:
    """The keys that tie for the highest score."""
    return least({key: -score for key, score in scores.items()})
