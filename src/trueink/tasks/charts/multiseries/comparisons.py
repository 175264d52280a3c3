"""The tasks that compare the categories with each other."""

from trueink.protocol.programs import Above, Among, Arg, Has
from trueink.protocol.vocabulary import Integer, Operands, Rng, Task, Text, require
from trueink.tasks.charts.multiseries.content import Chart
from trueink.tasks.charts.multiseries.rows import BARS
from trueink.tasks.charts.multiseries.scene import SCENE, Params

# By level: the ranks that are asked for, and how many series are added up.
_RANKS = {1: (1,), 2: (1, 2), 3: (2, 3), 4: (2, 3), 5: (3,)}
_ADDED = {1: 2, 2: 2, 3: 2, 4: 3, 5: 4}

DIFFERENCES = BARS.subtract_by("category", "value", Has("series", Arg("first")), Has("series", Arg("second")))


def ask_for_parts(rng: Rng, chart: Chart, params: Params) -> Operands:
    """Beyond level 1 they are never all the series, so the tallest stack is not the answer."""
    parts = sorted(rng.sample(chart.series, _ADDED[params.level]), key=chart.series.index)
    require(not chart.floating or set(parts) & set(chart.floating), "the parts' ends would give their values")
    return {"parts": parts, "rank": rng.choice(_RANKS[params.level])}


CATEGORY_TOTAL_EXTREMUM_LABEL = Task(
    SCENE,
    "Which category has the largest or smallest total of some series, or the next in rank?",
    BARS.where(Among("series", Arg("parts")))
    .sum_by("category", "value")
    .pick("total", Arg("query_id"), Arg("rank"))
    .label("category", written=True),
    queries=("largest", "smallest"),
    ask=ask_for_parts,
    answer=Text(),
    annotation="bbox_set",
)


def ask_for_a_pair(rng: Rng, chart: Chart, params: Params) -> Operands:
    first, second = rng.sample(chart.series, 2)
    return {"first": first, "second": second}


def ask_for_a_pair_and_a_rank(rng: Rng, chart: Chart, params: Params) -> Operands:
    return {**ask_for_a_pair(rng, chart, params), "rank": rng.choice(_RANKS[params.level])}


RANKED_CHANGE_EXTREMUM_LABEL = Task(
    SCENE,
    "In which category is one series less another the largest, or the next in rank?",
    DIFFERENCES.pick("difference", "largest", Arg("rank")).label("category", written=True).marking("first", "second"),
    ask=ask_for_a_pair_and_a_rank,
    answer=Text(),
    annotation="bbox_map",
)

PAIRWISE_WIN_COUNT = Task(
    SCENE,
    "In how many categories is one series greater than another?",
    DIFFERENCES.where(Above("difference", 0)).count().marking_firsts(),
    ask=ask_for_a_pair,
    answer=Integer(levels=[range(5), range(6), range(7), range(1, 9), range(2, 11)]),
    annotation="bbox_set",
)
