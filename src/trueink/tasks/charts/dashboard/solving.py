"""The steps that several tasks take: reading a measure, ranking by it and filtering by it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from trueink.authoring import Step, require
from trueink.tasks.charts.dashboard.content import KINDS, Band, Board, counted_colors


def label(measure: str, name: str) -> str:
    """The place of a category's name, in the panel of a measure."""
    return f"name-{KINDS[measure]}-{name}"


def band_of(board: Board) -> list[int]:
    """The bounds of the heat map's cells that are counted."""
    scale = board.panel("heat").scale
    steps = counted_colors(scale.intervals)
    return [round(scale.values[bound]) for bound in (steps.start, steps.stop)]


def descending(values: Mapping[str, int]) -> list[str]:
    return sorted(values, key=lambda name: -values[name])


def at_rank(values: Mapping[str, int], rank: int) -> str:
    leaders = descending(values)[: rank + 1]
    require(len(leaders) >= rank and all(values[a] != values[b] for a, b in pairwise(leaders)), "two ranks tie")
    return leaders[rank - 1]


def passing(values: Mapping[str, int], least: int) -> list[str]:
    return [name for name, value in values.items() if value >= least]


def read_out(board: Board, measure: str, band: Band, names: Sequence[str] = ()) -> Step:
    """The sentence that reads a measure, for some categories or all."""
    values, letter = board.measured(measure, band), board.letter(KINDS[measure])
    fives = dict(board.panel("boxes").rows)
    items = [
        Step(
            "spread" if measure == "iqr" else "item", name=name, value=value, lower=fives[name][1], upper=fives[name][3]
        )
        for name, value in values.items()
        if name in (names or values)
    ]
    return Step(f"read_{measure}", letter=letter, panel=f"panel-{letter}", band=band, items=items)
