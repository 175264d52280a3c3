"""The tasks whose answer is an amount or a percentage."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import Annotated

from trueink.authoring import Axis, Integer, Number, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.protocol.programs import Arg, Cases, Has, Row, Rows
from trueink.protocol.programs.program import Program
from trueink.tasks.charts.part_whole.content import Breakdown, Whole
from trueink.tasks.charts.part_whole.rows import reading
from trueink.tasks.charts.part_whole.sampling import sample
from trueink.tasks.charts.part_whole.scene import FORM, SCENE, Params, about
from trueink.wording.slots import as_sum

_PERCENT = Number(tolerance=0.01, unit="%", among=20)


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2)


def _amount(wholes: Sequence[Whole], chosen: Sequence[str]) -> int:
    return sum(whole.amount(series) for whole in wholes for series in chosen)


def _added_up(chart: Breakdown, chosen: Sequence[str]) -> Solution:
    cells = [(index, series) for index in range(len(chart.wholes)) for series in chosen]
    amounts = [chart.wholes[index].amount(series) for index, series in cells]
    steps = [Step("find", chosen=chosen), *(reading(chart, *cell) for cell in cells)]
    steps += [Step("added", terms=as_sum(amounts), total=sum(amounts))] * (len(cells) > 1)
    return Solution(sum(amounts), [chart.part_id(*cell) for cell in cells], steps)


def _asking_for(rng: Rng, chart: Breakdown, count: int) -> Operands:
    chosen = sorted(rng.sample(chart.series, count), key=chart.series.index)
    return {**about(chart), "chosen": chosen, "scope": "one" if len(chart.wholes) == 1 else "all"}


def combine_shares(chart: Breakdown, chosen: Sequence[str]) -> Solution:
    added, totals = _added_up(chart, chosen), [whole.total for whole in chart.wholes]
    share = _percent(_amount(chart.wholes, chosen), chart.total)
    steps = [*added.steps, *[Step("everything", terms=as_sum(totals), total=chart.total)] * (len(totals) > 1)]
    steps.append(Step("percent", part=added.answer, total=chart.total, share=share))
    # One pie of 20 ticks leaves few likely answers.
    return replace(added, answer=share, steps=steps, among=5 if len(totals) == 1 else None)


def _share_in(wholes: Sequence[Whole], chosen: Sequence[str]) -> float:
    return _percent(_amount(wholes, chosen), sum(whole.total for whole in wholes))


COMBINED_SHARE_VALUE = Task(
    SCENE,
    "What percentage of everything do some series make up together?",
    combine_shares,
    ask=lambda rng, chart, params: _asking_for(rng, chart, 2),
    answer=_PERCENT,
    annotation="point_set",
    shortcuts=[
        Shortcut("the mean of the shares", lambda chart, chosen: fmean(_share_in([w], chosen) for w in chart.wholes)),
        Shortcut("forget the last series", lambda chart, chosen: _share_in(chart.wholes, chosen[:-1])),
        Shortcut("forget the last whole", lambda chart, chosen: _share_in(chart.wholes[:-1] or chart.wholes, chosen)),
        Shortcut("the first whole alone", lambda chart, chosen: _share_in(chart.wholes[:1], chosen)),
    ],
)


class PieParams(Params):
    form: Annotated[str, Axis("Only pies have captions, from which totals can be missing.", ("pies",))]


def propose_missing_totals(rng: Rng, params: Params, aim: float) -> tuple[Breakdown, Operands]:
    """Each caption gives the amount of a series that is not asked for."""
    chart = sample(rng, params)
    asked = _asking_for(rng, chart, 2 if params.level == 5 else 1)
    others = [series for series in chart.series if series not in asked["chosen"]]
    return replace(chart, wholes=tuple(whole._replace(given=rng.choice(others)) for whole in chart.wholes)), asked


def find_missing_amount(chart: Breakdown, chosen: Sequence[str]) -> Solution:
    added, scales = _added_up(chart, chosen), []
    for index, whole in enumerate(chart.wholes):
        said = {"ticks": whole.ticks_of(whole.given), "amount": whole.amount(whole.given), "worth": whole.worth}
        scales.append(
            Step("scale", series=whole.given, whole=whole.name, part=chart.part_id(index, whole.given), **said)
        )
    return replace(added, steps=[*scales, *added.steps], unit=chart.unit)


def _on_one_scale(chart: Breakdown, chosen: Sequence[str]) -> int:
    return _amount([whole._replace(worth=chart.wholes[0].worth) for whole in chart.wholes], chosen)


def _captions_as_totals(chart: Breakdown, chosen: Sequence[str]) -> int:
    return round(sum(whole.amount(whole.given) * _amount([whole], chosen) / whole.total for whole in chart.wholes))


MISSING_AMOUNT_VALUE = Task(
    SCENE,
    "What is the amount of a series, where each pie gives only that of another?",
    find_missing_amount,
    params=PieParams,
    propose=propose_missing_totals,
    answer=Integer(among=40),
    annotation="point_set",
    shortcuts=[
        Shortcut("add up the captions", lambda chart: sum(whole.amount(whole.given) for whole in chart.wholes)),
        Shortcut("take each caption for its total", _captions_as_totals),
        Shortcut("take the first pie's scale for all", _on_one_scale),
        Shortcut("forget the last pie", lambda chart, chosen: _amount(chart.wholes[:-1], chosen)),
    ],
)


class NestedParams(Params):
    form: Annotated[str, Axis(FORM, ("rings", "treemap"), levels=[*[("rings", "rings", "treemap")] * 4, "rings"])]


@lru_cache(maxsize=1)
def _nested(chart: Breakdown) -> list[Row]:
    """The share that is asked for is the one that the form does not show directly."""
    rows, total = [], chart.total
    for index, whole in enumerate(chart.wholes):
        size, of = whole.total, total if chart.form == "treemap" else whole.total
        for series, ticks in whole.parts:
            amount = ticks * whole.worth
            fields = {"whole": whole.name, "series": series, "share": _percent(amount, of), "amount": amount}
            fields["share_at_the_other_level"] = _percent(amount, size + total - of)
            said = Step("nested", read=reading(chart, index, series), part=amount, total=of, share=fields["share"])
            rows.append(Row(f"{series} in {whole.name}", (f"name-{index}", chart.part_id(index, series)), fields, said))
    return rows


def _one_share(rows: Rows) -> Program:
    return rows.where(Has("series") & Has("whole")).value("share")


_NESTED = Rows(_nested, "part").mistaking("share", "share_at_the_other_level")
_GUIDED = _NESTED.where(Has("series", Arg("guide"))).pick("share", "largest", Arg("rank")).take("whole")
_GUIDE_RANKS = {4: (2, 3), 5: (4, 5, 6)}


def ask_for_a_part(rng: Rng, chart: Breakdown, params: Params) -> Operands:
    """From level 4 its whole is not named, but found by the rank of another series' share."""
    series, guide = rng.sample(chart.series, 2)
    asked = {**about(chart), "series": series, "base": "everything" if chart.form == "treemap" else "its whole"}
    if params.level < 4:
        return {**asked, "place": "named", "whole": rng.choice(chart.wholes).name}
    return {**asked, "place": "by rank", "guide": guide, "rank": rng.choice(_GUIDE_RANKS[params.level])}


NESTED_SHARE_VALUE = Task(
    SCENE,
    "What percentage of its own sector is an outer arc, or of the whole treemap one tile?",
    Cases("place", {"named": _one_share(_NESTED), "by rank": _one_share(_GUIDED)}),
    params=NestedParams,
    ask=ask_for_a_part,
    answer=_PERCENT,
    annotation="point_sequence",
)
