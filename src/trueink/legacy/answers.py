"""The axis that is the answer."""

from dataclasses import dataclass
from typing import Annotated

from trueink.protocol import params


@dataclass(frozen=True, eq=False)
class Axis(params.Axis):
    is_answer: bool = False


FourLetters = Annotated[str, Axis("The letter of the right option.", tuple("ABCD"), is_answer=True)]
SixLetters = Annotated[str, Axis("The letter of the right option.", tuple("ABCDEF"), is_answer=True)]


def counts(most: int) -> Axis:
    """The answer of a counting task, spread evenly from zero to `most`."""
    return Axis("The count that is the answer.", range(most + 1), is_answer=True)
