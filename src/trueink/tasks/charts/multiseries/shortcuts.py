"""Cheap ways to an answer that come from the look of a chart. The programs bring those that leave out a step."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median, multimode

from trueink.authoring import Shortcut, least, most
from trueink.tasks.charts.multiseries.content import Chart


def _column(chart: Chart, series: str) -> list[int]:
    return [row[chart.series.index(series)] for row in chart.values]


def _by_category(chart: Chart, numbers: Iterable[float]) -> dict[str, float]:
    return dict(zip(chart.categories, numbers, strict=True))


def _at_rank(chart: Chart, numbers: Iterable[float], rank: int, query_id: str = "largest") -> set[str]:
    scores = _by_category(chart, numbers)
    wanted = sorted(scores.values(), reverse=query_id != "smallest")[rank - 1]
    return {category for category, score in scores.items() if score == wanted}


def _by_the_last_end(chart: Chart, parts: Sequence[str], rank: int, query_id: str) -> set[str]:
    ends = [abs(bar.end) for bar in chart.bars if chart.series[bar.series] == parts[-1]]
    return _at_rank(chart, ends, rank, query_id)


def _by_the_gap_between_ends(chart: Chart, first: str, second: str, rank: int) -> set[str] | None:
    """Between bars side by side that is the question itself."""
    ones, others = ([bar.end for bar in chart.bars if chart.series[bar.series] == name] for name in (first, second))
    return _at_rank(chart, map(int.__sub__, ones, others), rank) if chart.floating else None


def _leads(chart: Chart, first: str, second: str) -> list[int]:
    return [one - other for one, other in zip(_column(chart, first), _column(chart, second), strict=True)]


def _plain_wins(chart: Chart, first: str, second: str) -> int:
    """Leads of over half a step show at a glance, and half of the rest are guessed to be wins."""
    leads, plain = _leads(chart, first, second), chart.ticks.step / 2
    return sum(lead > plain for lead in leads) + sum(abs(lead) <= plain for lead in leads) // 2


def _wins_in_half(chart: Chart, first: str, second: str) -> int:
    return sum(lead > 0 for lead in _leads(chart, first, second)[: len(chart.categories) // 2])


def _usual_gap(chart: Chart, series: str) -> float:
    assert chart.line
    return sorted(chart.line.values)[len(chart.categories) // 2] - median(_column(chart, series))


def _from_those_kept(guess: Callable[[list[int]], float]) -> Callable[..., float]:
    """A guess at their mean, from the amounts that are left, in order of size."""

    def guessed(chart: Chart, query_id: str, series: str = "", parts: Sequence[str] = ()) -> float:
        amounts = sorted(map(sum, zip(*(_column(chart, name) for name in parts or [series]), strict=True)))
        return round(guess(amounts[:-1] if query_id == "largest" else amounts[1:]), 1)

    return guessed


def _oddest(chart: Chart, table: Sequence[Sequence[int]] | None) -> set[str]:
    """The category with the number that is furthest from the mean of its series."""
    assert table
    means = [fmean(column) for column in zip(*table, strict=True)]
    return most(_by_category(chart, (max(abs(n - mean) for n, mean in zip(row, means, strict=True)) for row in table)))


def _sum_against_the_stack(chart: Chart) -> set[str]:
    """The stack whose length is least usual beside the sum of its numbers."""
    assert chart.printed
    gaps = [sum(values) - sum(numbers) for values, numbers in zip(chart.values, chart.printed, strict=True)]
    return most(_by_category(chart, (abs(gap - median(gaps)) for gap in gaps)))


_STANDING_OUT = (
    Shortcut("the longest stack", lambda chart: most(_by_category(chart, map(sum, chart.values)))),
    Shortcut("the shortest stack", lambda chart: least(_by_category(chart, map(sum, chart.values)))),
    Shortcut("the longest bar", lambda chart: most(_by_category(chart, map(max, chart.values)))),
    Shortcut("the shortest bar", lambda chart: least(_by_category(chart, map(min, chart.values)))),
)
FOR_A_TOTAL = (*_STANDING_OUT, Shortcut("rank the outer ends of the last part", _by_the_last_end))
FOR_A_CHANGE = (
    *_STANDING_OUT,
    Shortcut("rank the whole stacks", lambda chart, rank: _at_rank(chart, map(sum, chart.values), rank)),
    Shortcut("rank the gaps between two ends", _by_the_gap_between_ends),
)
FOR_WINS = (
    Shortcut("count plain wins, and half of the close ones", _plain_wins),
    Shortcut("count in half of the categories", _wins_in_half),
    Shortcut("the usual lead", lambda chart, first, second: round(fmean(_leads(chart, first, second)) / chart.grain)),
)
FOR_A_BAR = (
    Shortcut("the series' commonest value", lambda chart, series: set(multimode(_column(chart, series)))),
    Shortcut("the series' extremes", lambda chart, series: {end(_column(chart, series)) for end in (min, max)}),
    Shortcut("the chart's commonest value", lambda chart: set(multimode(bar.value for bar in chart.bars))),
)
FOR_THE_LINE = (Shortcut("the usual gap between the line and the series", _usual_gap),)
FOR_A_MEAN = (
    Shortcut("the median", _from_those_kept(median)),
    Shortcut("halfway between the extremes that are left", _from_those_kept(lambda kept: (kept[0] + kept[-1]) / 2)),
    Shortcut("the mean of all bars", lambda chart: round(fmean(bar.value for bar in chart.bars), 1)),
)
FOR_A_WRONG_NUMBER = (
    *_STANDING_OUT,
    Shortcut("the oddest printed number", lambda chart: _oddest(chart, chart.printed)),
    Shortcut("the oddest length", lambda chart: _oddest(chart, chart.values)),
    Shortcut("add up each stack's numbers", _sum_against_the_stack),
)
