"""A breakdown as rows, and the sentence that reads one part."""

from functools import lru_cache

from trueink.authoring import Step
from trueink.protocol.programs import Row
from trueink.tasks.charts.part_whole.content import Breakdown


def reading(chart: Breakdown, index: int, series: str) -> Step:
    whole = chart.wholes[index]
    ticks, place = whole.ticks_of(series), chart.part_id(index, series)
    said = {"series": series, "whole": whole.name, "part": place, "ticks": ticks, "amount": ticks * whole.worth}
    if chart.form == "treemap":
        return Step("tile", width=whole.worth // chart.cell, worth=chart.cell, **said)
    return Step("slice", worth=whole.worth, **said)


@lru_cache(maxsize=1)  # Each shortcut asks for the same rows.
def parts(chart: Breakdown) -> list[Row]:
    """By whole, and then in the legend's order."""
    rows = []
    for index, whole in enumerate(chart.wholes):
        size = whole.ticks
        for turn, (series, ticks) in sorted(
            enumerate(whole.parts), key=lambda each: chart.series.index(each[1].series)
        ):
            fields = {"series": series, "amount": ticks * whole.worth, "share": ticks / size, "turn": -turn}
            place = chart.part_id(index, series)
            rows.append(Row(f"{series} in {whole.name}", (place,), fields, reading(chart, index, series)))
    return rows
