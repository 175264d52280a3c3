"""Strategies that learn from counts. Each guess learns from earlier samples only.

Unlike folds, this leaves a strategy with no edge exactly at chance. Each function gives a credit for each sample.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from trueink.checks.audit.observe import Observation
from trueink.protocol.shortcuts import most

Credits = list[float]


def by_trait(seen: Sequence[Observation], traits: Sequence[Mapping[Any, Hashable]]) -> Credits:
    """Picks the option whose trait has been right most often, of the times that it was on offer."""
    offered: Counter[Hashable] = Counter()
    right: Counter[Hashable] = Counter()
    credits = []
    for sample, trait_of in zip(seen, traits, strict=True):
        rates = {option: (right[t] + sample.chance) / (offered[t] + 1) for option, t in trait_of.items()}
        credits.append(sample.credit(frozenset(most(rates))))
        offered.update(trait_of.values())
        right[trait_of.get(sample.answer)] += 1
    return credits


def by_table(seen: Sequence[Observation], clues: Sequence[Hashable]) -> Credits:
    """Gives the answer that has most often followed the clue; for a new clue, a guess at random."""
    table: defaultdict[Hashable, _Tally] = defaultdict(_Tally)
    credits = []
    for sample, clue in zip(seen, clues, strict=True):
        credits.append(sample.credit(table[clue].commonest))
        table[clue].add(sample.answer)
    return credits


def by_offset(seen: Sequence[Observation], clues: Sequence[Any]) -> Credits:
    """Adds to a clue that is a number whatever has most often made it right."""
    offsets = _Tally()
    credits = []
    for sample, clue in zip(seen, clues, strict=True):
        if isinstance(clue, int | float) and isinstance(sample.answer, int | float):
            credits.append(sample.credit(clue + (offsets.commonest or 0)))
            offsets.add(round(sample.answer - clue, 6))
        else:
            credits.append(sample.chance)
    return credits


def corrected(seen: Sequence[Observation], guesses: Sequence[Any]) -> tuple[Credits, str]:
    """The best that can be made of these guesses, and how."""
    ways = {
        "": [sample.credit(guess) for sample, guess in zip(seen, guesses, strict=True)],
        "with a learned table": by_table(seen, guesses),
        "with a learned offset": by_offset(seen, guesses),
    }
    if all(sample.options for sample in seen):
        guessed = [guess if isinstance(guess, frozenset) else {guess} for guess in guesses]
        traits = [{option: option in each for option in s.options} for s, each in zip(seen, guessed, strict=True)]
        ways["followed or avoided, as learned"] = by_trait(seen, traits)
    how = max(ways, key=lambda way: sum(ways[way]))
    return ways[how], how


class _Tally:
    """Counts that keep their commonest value at hand."""

    def __init__(self) -> None:
        self._counts: Counter[Any] = Counter()
        self.commonest: Any = None

    def add(self, value: Hashable) -> None:
        self._counts[value] += 1
        if self._counts[value] > self._counts[self.commonest]:
            self.commonest = value
