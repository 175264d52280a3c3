"""A bar chart as plain data, and its least changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from trueink.authoring import Rng, cached_property
from trueink.authoring.charts import Ticks
from trueink.tasks.charts.multiseries.weeks import WEEKS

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
    """`ticks` are the major gridlines, and `grain` is the gap between all gridlines. Each value is a multiple of it.

    `printed` has the numbers written on the bars, if any, with 0 for a bar that bears none.
    """

    title: str
    measure: str
    unit: str
    layout: str
    categories: tuple[str, ...]
    series: tuple[str, ...]
    values: Table
    ticks: Ticks
    grain: int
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
    def is_long(self) -> bool:
        return self.categories == WEEKS

    @property
    def floating(self) -> list[str]:
        """The series whose bars do not start from zero."""
        return [self.series[series] for _, stack in stacks(self.layout, len(self.series)) for series in stack[1:]]

    @property
    def is_readable(self) -> bool:
        """Whether each bar shows at least one step of the axis, and ends short of its limits and clear of the line."""
        low, high, step = self.ticks
        if self.line and not all(map(self.is_clear, range(len(self.values)), self.line.on_axis(self.ticks))):
            return False
        return min(map(min, self.values)) >= step + max(0, low) and all(low < bar.end < high for bar in self.bars)

    def is_clear(self, category: int, height: float) -> bool:
        """Whether a marker at this height on the bars' axis leaves the ends of the category's bars in view."""
        count = len(self.series)
        bars = self.bars[category * count : (category + 1) * count]
        return all(abs(bar.end - height) > self.ticks.step / 4 for bar in bars)

    def some_apart(self, rng: Rng, count: int) -> list[str]:
        """Series of which no two touch, so that no single length gives the sum of two."""
        starts = sorted(rng.sample(range(len(self.series) - count + 1), count))
        return [self.series[start + index] for index, start in enumerate(starts)]

    @property
    def gridlines(self) -> Ticks:
        """The major and the minor ones together."""
        return self.ticks._replace(step=self.grain)

    @property
    def parts(self) -> int:
        """How many parts the minor gridlines cut a step into."""
        return round(self.ticks.step / self.grain)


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
        pairs = [range(series, series + 2) for series in range(len(chart.series) - 1)]
        yield from _moves(chart, rng, pairs)
        yield from _moves(chart, rng, pairs, together=True)


def _moves(chart: Chart, rng: Rng, ends: list[range], *, together: bool = False) -> Iterator[Chart]:
    """The shortest come first. Each of `ends` has the series that grows, and then any that shrinks, or grows too."""
    moves = rng.shuffled(product(range(len(chart.categories)), ends, (1, -1)))
    for distance in range(chart.grain, 9 * chart.grain, chart.grain):
        for category, neighbours, sign in moves:
            changes = dict(zip(neighbours, (sign * distance, (sign if together else -sign) * distance), strict=False))
            edited = replace(chart, values=added(chart.values, category, changes))
            if edited.is_readable:
                yield edited
