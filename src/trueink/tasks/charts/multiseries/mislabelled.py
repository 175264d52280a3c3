"""The task in which bars bear numbers, and one of them is wrong."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import product
from typing import Annotated

from trueink.authoring import Axis, Differs, Rng, Task, Text, require
from trueink.tasks.charts.multiseries.content import Chart, Table, added
from trueink.tasks.charts.multiseries.rows import NUMBERED
from trueink.tasks.charts.multiseries.sampling import LEVELS, sample
from trueink.tasks.charts.multiseries.scene import LAYOUT, SCENE, Params
from trueink.tasks.charts.multiseries.shortcuts import FOR_A_WRONG_NUMBER

# By level, how many gridlines the number is out by.
_ERRORS = {1: 2, 2: 3, 3: 3, 4: 2, 5: 1}
# These keep the numbers of a dense chart to two digits, and its bars wide enough for them.
_SHORT_GRAINS, _MOST_CATEGORIES = (1, 2), 18


class StackParams(Params):
    """Bars side by side are too narrow to bear numbers."""

    layout: Annotated[
        str, Axis(LAYOUT, ("stacked", "diverging"), levels=["stacked"] * 2 + [("stacked", "diverging")] * 3)
    ]


def sample_mislabelled(rng: Rng, params: Params) -> Chart:
    """Either the bar or its number departs from the sampled figures, so neither alone is apt to look out of place.

    From level 3 only every other series bears numbers. Otherwise a stack's sum and its end would find the error.
    """
    level = LEVELS[params.level]
    categories = tuple(min(count, _MOST_CATEGORIES) for count in level.categories)
    chart = sample(rng, params, categories=categories, grains=level.grains and _SHORT_GRAINS)
    numbered = range(rng.randrange(2), level.series, 2) if params.level >= 3 else range(level.series)
    error = rng.choice((-1, 1)) * _ERRORS[params.level] * chart.grain
    altered = added(chart.values, rng.randrange(len(chart.categories)), {rng.choice(numbered): error})
    require(replace(chart, values=altered).is_readable, "the wrong value does not fit")
    # A stack has more room to shrink than to grow, so without this the shortest would often be the one.
    totals = sorted(map(sum, chart.values))
    require(min(map(sum, altered)) >= totals[0] - chart.grain, "the altered stack stands out")
    values, printed = rng.shuffled([chart.values, altered])
    return replace(chart, values=values, printed=_only(numbered, printed))


def _only(numbered: Container[int], table: Table) -> Table:
    return tuple(tuple(value if series in numbered else 0 for series, value in enumerate(row)) for row in table)


def move_the_error(chart: Chart, rng: Rng) -> Iterator[Chart]:
    """The wrong number is put right, and another goes wrong by as much. No bar moves."""
    assert chart.printed
    numbered = [series for series, number in enumerate(chart.printed[0]) if number]
    bars = [bar for bar in chart.bars if bar.series in numbered]
    error = max(abs(chart.printed[bar.category][bar.series] - bar.value) for bar in bars)
    for bar, change in rng.shuffled(product(bars, (error, -error))):
        if bar.value + change >= chart.ticks.step:
            yield replace(chart, printed=_only(numbered, added(chart.values, bar.category, {bar.series: change})))


MISLABELLED_BAR_LABEL = Task(
    SCENE,
    "Which category has the bar whose printed number does not match its length?",
    NUMBERED.where(Differs("value", "printed_number")).label("category", written=True).marking_one(),
    params=StackParams,
    sample=sample_mislabelled,
    edits=move_the_error,
    answer=Text(),
    annotation="bbox",
    shortcuts=FOR_A_WRONG_NUMBER,
)
