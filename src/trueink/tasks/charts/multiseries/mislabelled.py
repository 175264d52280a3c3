"""The task in which every bar bears a number, and one of them is wrong."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Annotated

from trueink.protocol.programs import Differs
from trueink.protocol.vocabulary import Axis, Rng, Task, Text, require
from trueink.tasks.charts.multiseries.content import Chart, added
from trueink.tasks.charts.multiseries.rows import BARS
from trueink.tasks.charts.multiseries.sampling import sample
from trueink.tasks.charts.multiseries.scene import LAYOUT, SCENE, Params

# By level, how many steps of the axis the number is out by.
_ERRORS = {1: 3, 2: 2, 3: 1.5, 4: 1, 5: 1}


class StackParams(Params):
    """Bars side by side are too narrow to bear numbers."""

    layout: Annotated[
        str, Axis(LAYOUT, ("stacked", "diverging"), levels=["stacked"] * 2 + [("stacked", "diverging")] * 3)
    ]


def sample_mislabelled(rng: Rng, params: Params) -> Chart:
    """Either the bar or its number departs from the sampled figures, so neither alone is apt to look out of place."""
    chart = sample(rng, params)
    bar, error = rng.choice(chart.bars), rng.choice((-1, 1)) * int(_ERRORS[params.level] * chart.ticks.step)
    altered = added(chart.values, bar.category, {bar.series: error})
    require(replace(chart, values=altered).is_readable, "the wrong value does not fit")
    values, printed = rng.shuffled([chart.values, altered])
    return replace(chart, values=values, printed=printed)


def move_the_error(chart: Chart, rng: Rng) -> Iterator[Chart]:
    """The wrong number is put right, and another goes wrong by as much. No bar moves."""
    assert chart.printed
    error = max(abs(chart.printed[bar.category][bar.series] - bar.value) for bar in chart.bars)
    for bar, change in rng.shuffled(product(chart.bars, (error, -error))):
        if bar.value + change >= chart.ticks.step:
            yield replace(chart, printed=added(chart.values, bar.category, {bar.series: change}))


MISLABELLED_BAR_LABEL = Task(
    SCENE,
    "Which category has the bar whose printed number does not match its length?",
    BARS.where(Differs("value", "printed_number")).label("category", written=True).marking_one(),
    params=StackParams,
    sample=sample_mislabelled,
    edits=move_the_error,
    answer=Text(),
    annotation="bbox",
)
