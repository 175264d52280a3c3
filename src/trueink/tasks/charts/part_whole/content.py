"""Wholes that are cut into the same series, as plain data, and their least changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import Rng

# The fewest ticks that a part may have.
LEAST = 2


class Part(NamedTuple):
    series: str
    ticks: int


class Whole(NamedTuple):
    """One pie, one sector of the rings or one column of the treemap. Each of its ticks, or rows, is `worth` so much.

    The parts run clockwise, or downwards. A pie's caption gives its total, or else the amount of the series `given`.
    """

    name: str
    worth: int
    parts: tuple[Part, ...]
    given: str = ""

    @property
    def ticks(self) -> int:
        return sum(part.ticks for part in self.parts)

    @property
    def total(self) -> int:
        return self.worth * self.ticks

    def ticks_of(self, series: str) -> int:
        return next(part.ticks for part in self.parts if part.series == series)

    def amount(self, series: str) -> int:
        return self.worth * self.ticks_of(series)


@dataclass(frozen=True)
class Breakdown:
    """`form` is pies, rings or treemap. A treemap's `cell` is worth so much. A pie begins with the first series."""

    title: str
    unit: str
    form: str
    series: tuple[str, ...]
    wholes: tuple[Whole, ...]
    cell: int = 0

    @property
    def total(self) -> int:
        return sum(whole.total for whole in self.wholes)

    def part_id(self, whole: int, series: str) -> str:
        return f"part-{whole}-{self.series.index(series)}"


def shown(chart: Breakdown) -> Breakdown:
    """No question needs the title."""
    return replace(chart, title="")


def edits(chart: Breakdown, rng: Rng) -> Iterator[Breakdown]:
    """In one whole, a part gains what another loses. Neighbours come first, as then only one boundary moves."""
    pairs = list(combinations(range(len(chart.series)), 2))
    for neighbours in (True, False):
        chosen = [pair for pair in pairs if (pair[1] - pair[0] == 1) == neighbours]
        moves = rng.shuffled((n, pair, sign) for n in range(len(chart.wholes)) for pair in chosen for sign in (1, -1))
        for distance in (1, 2, 3, 4, 6, 9):
            for index, (one, other), sign in moves:
                whole, gains = chart.wholes[index], {one: sign * distance, other: -sign * distance}
                parts = tuple(Part(name, ticks + gains.get(at, 0)) for at, (name, ticks) in enumerate(whole.parts))
                if min(part.ticks for part in parts) >= LEAST:
                    edited = whole._replace(parts=parts)
                    yield replace(chart, wholes=(*chart.wholes[:index], edited, *chart.wholes[index + 1 :]))
