"""The tasks that compare the categories with each other."""

from trueink.authoring import Above, Arg, Integer, Operands, Rng, Task, Text
from trueink.tasks.charts.multiseries.content import Chart
from trueink.tasks.charts.multiseries.rows import BARS, differences, totals
from trueink.tasks.charts.multiseries.sampling import LEVELS, sample, sample_longer
from trueink.tasks.charts.multiseries.scene import SCENE, Params
from trueink.tasks.charts.multiseries.shortcuts import FOR_A_CHANGE, FOR_A_TOTAL, FOR_WINS

# By level: how many series are added up, and how far apart the series are when their wins are counted.
_ADDED = {1: 2, 2: 2, 3: 2, 4: 2, 5: 3}
_SPREADS = {1: 1, 2: 1, 3: 1, 4: 0.5, 5: 0.25}

DIFFERENCES = differences(BARS)


def ask_for_parts(rng: Rng, chart: Chart, params: Params) -> Operands:
    """Beyond level 1 they are never all the series, so the tallest stack is not the answer."""
    count = _ADDED[params.level]
    parts = (
        chart.some_apart(rng, count)
        if params.level >= 3
        else sorted(rng.sample(chart.series, count), key=chart.series.index)
    )
    return {"parts": parts, "rank": rng.choice(LEVELS[params.level].ranks)}


CATEGORY_TOTAL_EXTREMUM_LABEL = Task(
    SCENE,
    "Which category has the largest or smallest total of some series, or the next in rank?",
    totals(BARS).pick("total", Arg("query_id"), Arg("rank"), ties_above=True).label("category", written=True),
    queries=("largest", "smallest"),
    ask=ask_for_parts,
    answer=Text(),
    annotation="bbox_set",
    shortcuts=FOR_A_TOTAL,
)


def ask_for_a_pair(rng: Rng, chart: Chart, params: Params) -> Operands:
    first, second = rng.sample(chart.some_apart(rng, 2) if params.level >= 4 else chart.series, 2)
    return {"first": first, "second": second}


def ask_for_a_pair_and_a_rank(rng: Rng, chart: Chart, params: Params) -> Operands:
    return {**ask_for_a_pair(rng, chart, params), "rank": rng.choice(LEVELS[params.level].ranks)}


def sample_uneven(rng: Rng, params: Params) -> Chart:
    """Among few categories the tallest bar would mostly have the widest lead, unless they differ much in size."""
    return sample(rng, params, spread=0.6, unevenness=6) if params.level < 3 else sample(rng, params)


RANKED_CHANGE_EXTREMUM_LABEL = Task(
    SCENE,
    "In which category is one series less another the largest, or the next in rank?",
    DIFFERENCES.pick("difference", "largest", Arg("rank"), ties_above=True)
    .label("category", written=True)
    .marking("first", "second"),
    sample=sample_uneven,
    ask=ask_for_a_pair_and_a_rank,
    answer=Text(),
    annotation="bbox_map",
    shortcuts=FOR_A_CHANGE,
)

PAIRWISE_WIN_COUNT = Task(
    SCENE,
    "In how many categories is one series greater than another?",
    DIFFERENCES.where(Above("difference", 0)).count().marking_firsts(),
    sample=lambda rng, params: sample_longer(rng, params, spread=_SPREADS[params.level]),
    ask=ask_for_a_pair,
    # Level 5 aims at no count: those of a long run spread widely as it is, and grouped bars could reach few of them.
    answer=Integer(levels=[range(5), range(6), range(7), range(3, 11), ()], among=40),
    annotation="bbox_set",
    shortcuts=FOR_WINS,
)
