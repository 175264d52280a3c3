"""Answer types. Each owns its strata, its format example, its tolerance and its chance.

The engine draws a stratum first, and searches for a puzzle whose answer falls in it. So rejection cannot skew the
answers. A type with no strata is spread evenly over the `options` of its solutions, if they give any.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from trueink.kit.rng import Rng
from trueink.protocol.params import LEVELS, Between
from trueink.protocol.solution import Answer, Solution


@dataclass(frozen=True)
class AnswerType:
    """`strata` are single answers or bands of them (a `range` or a `Between`). `levels` gives them level by level.

    `among` is how many answers are equally likely, for a type that has neither strata nor options. `param` names a
    parameter that pins the answer, which must then be reachable at every level. For a count from 0, `below` names a
    parameter that it stays under unless it is pinned.
    """

    strata: Sequence[Any] = ()
    _: KW_ONLY
    levels: Sequence[Sequence[Any]] | None = None
    among: int | None = None
    param: str | None = None
    below: str | None = None

    @property
    def kind(self) -> str:
        """The record's `answer_gt.type`."""
        raise NotImplementedError

    def example(self, rng: Rng, level: int) -> Any:
        """An answer that shows the format, and owes nothing to the true one."""
        raise NotImplementedError

    def at(self, level: int) -> Sequence[Any]:
        return self.levels[level - 1] if self.levels else self.strata

    @property
    def every_stratum(self) -> list[Any]:
        """Those of `strata`, which a pin may name even where no level draws them, and those of every level."""
        return list(dict.fromkeys([*self.strata, *(stratum for level in LEVELS for stratum in self.at(level))]))

    def aim(self, rng: Rng, level: int) -> Any:
        """A stratum or, for a type that has none, how far along the options the answer shall be, from 0 up to 1."""
        return rng.choice(self.at(level)) if self.at(level) else rng.random()

    def hits(self, aim: Any, solution: Solution, level: int) -> bool:
        if self.at(level):
            return in_stratum(solution.answer, aim)
        options = list(solution.options)
        return not options or options[int(aim * len(options))] == solution.answer

    def differ(self, first: Solution, second: Solution) -> bool:
        """Whether no reply could be right for both."""
        return first.answer != second.answer

    def chance(self, solution: Solution, level: int) -> float:
        """What an even guess among the answers that this level draws would score."""
        in_strata = sum(self._size(stratum, solution) for stratum in self.at(level))
        answers = solution.among or in_strata or len(solution.options) or self.among
        if not answers:
            raise ValueError("An answer needs strata, `among`, or a solution with options, to have a chance.")
        return round(min(1.0, 1 / answers), 6)

    def _size(self, stratum: Any, solution: Solution) -> float:
        return len(stratum) if isinstance(stratum, range) else 1

    def contract(self, solution: Solution, level: int) -> dict[str, Any]:
        """Its part of the record's `reward_contract`."""
        return {"choices": None, "chance": self.chance(solution, level)}


def in_stratum(answer: Answer, stratum: Any) -> bool:
    return answer in stratum if isinstance(stratum, range | Between) else bool(answer == stratum)


@dataclass(frozen=True, kw_only=True)
class Letter(AnswerType):
    """One of some capital letters: `Letter("ABCD")`. With `as_string` the record calls its type `string`."""

    as_string: bool = False

    @property
    def kind(self) -> str:
        return "string" if self.as_string else "option_letter"

    def example(self, rng: Rng, level: int) -> str:
        return str(rng.choice(self.at(level)))

    def contract(self, solution: Solution, level: int) -> dict[str, Any]:
        choices = self.every_stratum if self.param else list(self.at(level))
        return {**super().contract(solution, level), "choices": choices}


@dataclass(frozen=True, kw_only=True)
class Integer(AnswerType):
    """A whole number: `Integer(range(7))` for a count, or `Integer([range(10, 50), range(50, 90)])` in bands."""

    unit: str | None = None

    @property
    def kind(self) -> str:
        return "integer"

    def example(self, rng: Rng, level: int) -> int:
        return rng.randint(1, 3)  # A small count keeps the example's list of marks short.

    def contract(self, solution: Solution, level: int) -> dict[str, Any]:
        unit = solution.unit or self.unit
        return super().contract(solution, level) | ({"unit": unit} if unit else {})


@dataclass(frozen=True, kw_only=True)
class Number(AnswerType):
    """A number that is right within an absolute `tolerance`. Its strata are bands: `Between(0, 5)`."""

    tolerance: float = 0.0
    unit: str | None = None

    @property
    def kind(self) -> str:
        return "number"

    def example(self, rng: Rng, level: int) -> float:
        return rng.randrange(11, 99, 2) / 10

    def tolerance_of(self, solution: Solution) -> float:
        return self.tolerance if solution.tolerance is None else solution.tolerance

    def differ(self, first: Solution, second: Solution) -> bool:
        gap = abs(float(first.answer) - float(second.answer))  # type: ignore[arg-type]
        return gap > self.tolerance_of(first) + self.tolerance_of(second)

    def _size(self, stratum: Any, solution: Solution) -> float:
        return (stratum.high - stratum.low) / (2 * self.tolerance_of(solution)) if isinstance(stratum, Between) else 1

    def contract(self, solution: Solution, level: int) -> dict[str, Any]:
        own = {"tolerance": self.tolerance_of(solution), "unit": solution.unit or self.unit}
        return super().contract(solution, level) | own


@dataclass(frozen=True, kw_only=True)
class Text(AnswerType):
    """Free text, such as a label in the picture. The prompt's example shows `shown_as`."""

    shown_as: str = "Some label"

    @property
    def kind(self) -> str:
        return "string"

    def example(self, rng: Rng, level: int) -> str:
        return self.shown_as


@dataclass(frozen=True, kw_only=True)
class Items(AnswerType):
    """A list, which `solve` gives as a tuple of strings. The prompt's example shows `shown_as`."""

    ordered: bool = True
    shown_as: tuple[str, ...] = ("X", "Y", "Z")

    @property
    def kind(self) -> str:
        return "list"

    def example(self, rng: Rng, level: int) -> list[str]:
        return list(self.shown_as)

    def differ(self, first: Solution, second: Solution) -> bool:
        one, other = (list(each.answer) if self.ordered else sorted(each.answer) for each in (first, second))  # type: ignore[arg-type]
        return one != other

    def contract(self, solution: Solution, level: int) -> dict[str, Any]:
        return super().contract(solution, level) | {"ordered": self.ordered}
