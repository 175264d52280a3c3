"""A bar chart as plain data, and its least changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from trueink.caching import cached_property
from trueink.kit.rng import Rng
from trueink.kit.scales import Ticks

# By category, and then by series.
Table = tuple[tuple[int, ...], ...]


class Line(NamedTuple):
    """A series that is drawn as a line, against an axis of its own."""

    name: str
    values: tuple[float, ...]
    ticks: Ticks

    def on_axis(self, other: Ticks) -> list[float]:
        """What its markers would read on another axis with the same gridlines."""
        return [other.low + (value - self.ticks.low) * other.step / self.ticks.step for value in self.values]


class Bar(NamedTuple):
    """`category` and `series` are indices. It runs outwards from `start` to `end`, both negative left of zero."""

    category: int
    series: int
    start: int
    end: int

    @property
    def value(self) -> int:
        return abs(self.end - self.start)

    @property
    def id(self) -> str:
        return f"bar-{self.category}-{self.series}"


@dataclass(frozen=True)
class Chart:
    """Each value is a whole number of half steps of `ticks`. `printed` has the numbers written on the bars, if any."""

    title: str
    measure: str
    unit: str
    layout: str
    categories: tuple[str, ...]
    series: tuple[str, ...]
    values: Table
    ticks: Ticks
    line: Line | None = None
    printed: Table | None = None

    @cached_property
    def bars(self) -> list[Bar]:
        bars = []
        for category, values in enumerate(self.values):
            for sign, stack in stacks(self.layout, len(self.series)):
                start = 0
                for series in stack:
                    end = start + sign * values[series]
                    bars.append(Bar(category, series, start, end))
                    start = end
        return sorted(bars)

    @property
    def floating(self) -> list[str]:
        """The series whose bars do not start from zero."""
        return [self.series[series] for _, stack in stacks(self.layout, len(self.series)) for series in stack[1:]]

    @property
    def is_readable(self) -> bool:
        """Whether each bar ends within the axis, and shows at least one step of it."""
        low, high, step = self.ticks
        shortest = step + max(0, low)
        return min(map(min, self.values)) >= shortest and all(low <= bar.end <= high for bar in self.bars)

    @property
    def grain(self) -> int:
        """A step if all bars end on gridlines, and otherwise half of one."""
        step = int(self.ticks.step)
        return step // 2 if any(value % step for values in self.values for value in values) else step


def stacks(layout: str, count: int) -> list[tuple[int, range]]:
    """The stacks of one category: which way each grows, and its series from zero outwards."""
    if layout == "grouped":
        return [(1, range(series, series + 1)) for series in range(count)]
    against = count // 2 if layout == "diverging" else 0
    return [(sign, stack) for sign, stack in [(-1, range(against)[::-1]), (1, range(against, count))] if stack]


def added(table: Table, category: int, changes: dict[int, int]) -> Table:
    """The table with an amount added to some series of one category."""
    row = tuple(value + changes.get(series, 0) for series, value in enumerate(table[category]))
    return (*table[:category], row, *table[category + 1 :])


def edits(chart: Chart, rng: Rng) -> Iterator[Chart]:
    """One end of one bar moves. The next in its stack gives up what it gains or, failing all those, shifts along."""
    all_stacks = [stack for _, stack in stacks(chart.layout, len(chart.series))]
    yield from _moves(chart, rng, [stack[at : at + 2] for stack in all_stacks for at in range(len(stack))])
    yield from _moves(chart, rng, [stack[at : at + 1] for stack in all_stacks for at in range(len(stack) - 1)])
    if chart.layout == "grouped":  # A wide lead may take two bars to close.
        yield from _moves(chart, rng, [range(series, series + 2) for series in range(len(chart.series) - 1)])


def _moves(chart: Chart, rng: Rng, ends: list[range]) -> Iterator[Chart]:
    """The shortest come first. Each of `ends` has the series that grows, and then any that shrinks."""
    moves = rng.shuffled(product(range(len(chart.categories)), ends, (1, -1)))
    for distance in range(chart.grain, 9 * chart.grain, chart.grain):
        for category, neighbours, sign in moves:
            changes = dict(zip(neighbours, (sign * distance, -sign * distance), strict=False))
            edited = replace(chart, values=added(chart.values, category, changes))
            if edited.is_readable:
                yield edited
