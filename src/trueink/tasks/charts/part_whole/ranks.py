"""The tasks that rank amounts, which shares alone would rank otherwise."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

from trueink.authoring import Operands, Reject, Rng, Shortcut, Step, Task, Text, require
from trueink.protocol.programs import Arg, Has, Row, Rows
from trueink.tasks.charts.part_whole.content import Breakdown, Whole
from trueink.tasks.charts.part_whole.rows import parts, reading
from trueink.tasks.charts.part_whole.sampling import LEVELS, sample
from trueink.tasks.charts.part_whole.scene import SCENE, Params, about

# By level: how far apart the series' totals are, as a share; how many wholes are summed; how many follow in time.
_LEADS = {1: 0.3, 2: 0.15, 3: 0.04, 4: 0.02, 5: 0.008}
_SUMMED = {1: 1, 2: 2, 3: 4, 4: 6, 5: 9}
_PERIODS = {1: 3, 2: 4, 3: 6, 4: 9, 5: 12}
_SERIES_RANKS = {1: (1,), 2: (1, 2), 3: (2, 3), 4: (3, 4), 5: (3, 4)}
_CHANGE_RANKS = {1: (1,), 2: (1,), 3: (2, 3), 4: (2, 3, 4), 5: (4, 5, 6)}


def _at_rank(numbers: Sequence[float], rank: int) -> int:
    return sorted(range(len(numbers)), key=lambda index: -numbers[index])[rank - 1]


def _must_mislead(rng: Rng, params: Params, chance: float = 0.6) -> bool:
    """From level 3, most questions that a cheaper measure would answer are turned down."""
    return params.level >= 3 and rng.chance(chance)


_BY_TOTAL = (
    Rows(parts, "part")
    .mistaking("amount", "share")
    .mistaking("amount", "turn")
    .sum_by("series", "amount")
    .pick("total", "largest", Arg("rank"))
    .label("series", written=True)
)


def propose_close_totals(rng: Rng, params: Params, aim: float) -> tuple[Breakdown, Operands]:
    count, rank = LEVELS[params.level].series, rng.choice(_SERIES_RANKS[params.level])
    ranks, answer = rng.shuffled(each for each in range(1, count + 1) if each != rank), int(aim * count)
    ranks.insert(answer, rank)
    chart = sample(
        rng, params, _SUMMED[params.level], totals=[math.exp(-_LEADS[params.level] * each) for each in ranks]
    )
    amounts = [sum(whole.amount(series) for whole in chart.wholes) for series in chart.series]
    require(_at_rank(amounts, rank) == answer, "rounding has changed the ranks")
    shares = [sum(whole.ticks_of(series) / whole.ticks for whole in chart.wholes) for series in chart.series]
    require(_at_rank(shares, rank) != answer or not _must_mislead(rng, params), "the shares rank as the amounts do")
    return chart, {**about(chart), "scope": "one" if len(chart.wholes) == 1 else "all", "rank": rank}


def _in_the_largest_whole(chart: Breakdown, rank: int) -> str:
    return sorted(max(chart.wholes, key=lambda whole: whole.total).parts, key=lambda part: -part.ticks)[rank - 1].series


SLICE_RANK_LABEL = Task(
    SCENE,
    "Which series has the largest amount in all, or the next in rank?",
    _BY_TOTAL,
    propose=propose_close_totals,
    answer=Text(),
    annotation="point_set",
    shortcuts=[
        Shortcut("the legend's order", lambda chart, rank: chart.series[rank - 1], blind=True),
        Shortcut("rank the parts of the largest whole", _in_the_largest_whole),
    ],
)


def _share_change(before: Whole, after: Whole, series: str) -> float:
    return after.ticks_of(series) / after.ticks - before.ticks_of(series) / before.ticks


def _ratio(before: Whole, after: Whole, series: str) -> float:
    return after.amount(series) / before.amount(series)


@lru_cache(maxsize=1)  # Each shortcut asks for the same rows.
def _changes(chart: Breakdown) -> list[Row]:
    rows = []
    for index, (before, after) in enumerate(pairwise(chart.wholes)):
        for series in chart.series:
            fields = {
                "series": series,
                "period": after.name,
                "change": after.amount(series) - before.amount(series),
                "share_change": _share_change(before, after, series),
                "ratio": _ratio(before, after, series),
                "later_amount": after.amount(series),
                "change_of_the_whole": after.total - before.total,
            }
            first, then = (reading(chart, at, series) for at in (index, index + 1))
            said = Step("changed", read=then, change=fields["change"], since=before.name)
            places = chart.part_id(index, series), chart.part_id(index + 1, series)
            rows.append(Row(after.name, places, fields, said if index else Step("both", first=first, then=said)))
    return rows


_MISTAKEN_FOR_A_CHANGE = ("share_change", "ratio", "later_amount", "change_of_the_whole")
_BY_CHANGE = (
    Rows(_changes, "part", mistakes=tuple(("change", field) for field in _MISTAKEN_FOR_A_CHANGE))
    .where(Has("series"))
    .pick("change", "largest", Arg("rank"))
    .label("period", written=True)
    .marking("before", "after")
)


def propose_a_change(rng: Rng, params: Params, aim: float) -> tuple[Breakdown, Operands]:
    chart = sample(rng, params, _PERIODS[params.level], in_time=True)
    steps = list(pairwise(chart.wholes))
    # Ratios mostly rank as differences do, so far more of their hits must go.
    misleading = [
        measure for measure, chance in ((_share_change, 0.6), (_ratio, 0.85)) if _must_mislead(rng, params, chance)
    ]
    for series, rank in rng.shuffled(product(chart.series, _CHANGE_RANKS[params.level])):
        answer = _at_rank([after.amount(series) - before.amount(series) for before, after in steps], rank)
        cheaply = (_at_rank([measure(*step, series) for step in steps], rank) for measure in misleading)
        if answer == int(aim * len(steps)) and answer not in cheaply:
            return chart, {**about(chart), "series": series, "rank": rank}
    raise Reject("no series has its change at that rank there")


SHARE_CHANGE_LABEL = Task(
    SCENE,
    "In which period did a series' amount rise most since the one before, or next most?",
    _BY_CHANGE,
    propose=propose_a_change,
    answer=Text(),
    annotation="point_map",
    version=2,
)
