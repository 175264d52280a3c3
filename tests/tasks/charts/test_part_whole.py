"""Pies, rings and treemaps: wrong drawings are refused, areas are true, and pandas agrees with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pandas as pd
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.kit.rng import Rng
from trueink.picture import Outline, geometry
from trueink.picture.reader import read_svg
from trueink.tasks.charts.dials import apportioned
from trueink.tasks.charts.part_whole import TASKS
from trueink.tasks.charts.part_whole.content import edits
from trueink.tasks.charts.part_whole.scene import notes

COMBINED, FORMS = "part_whole/combined_share_value", ("pies", "rings", "treemap")


def a_boundary_moved(draw, chart, look):
    return draw(next(edits(chart, Rng(0))), look)


def colours_swapped_in_the_legend(draw, chart, look):
    picture = draw(chart, look)
    other = {"legend-swatch-1": "legend-swatch-2", "legend-swatch-2": "legend-swatch-1"}
    return altered(picture, lambda e: replace(e, paint=picture[other[e.id]].paint) if e.id in other else e)


def scale_doubled(draw, chart, look):
    wholes = tuple(whole._replace(worth=2 * whole.worth) for whole in chart.wholes)
    return draw(replace(chart, wholes=wholes, cell=2 * chart.cell), look)


def a_part_missing(draw, chart, look):
    return altered(draw(chart, look), lambda element: None if element.id == "part-1-1" else element)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("fault", [a_boundary_moved, colours_swapped_in_the_legend, scale_doubled, a_part_missing])
def test_a_wrong_drawing_is_refused(monkeypatch, fault, form):
    with_drawing(monkeypatch, COMBINED, fault)
    with pytest.raises(GenerationError, match="does not show its content"):
        trueink.generate(COMBINED, 0, 2, {"form": form})


def test_slices_that_end_between_ticks_are_refused(monkeypatch):
    def turned_rim(element):
        if element.id != "rim-0":
            return element
        centre = element.outline.xy[::2].mean(axis=0)
        return replace(element, outline=Outline(element.outline.ops, element.outline.xy - centre).placed(centre, 1, 6))

    with_drawing(monkeypatch, COMBINED, lambda draw, chart, look: altered(draw(chart, look), turned_rim))
    with pytest.raises(GenerationError, match="not evenly spaced"):
        trueink.generate(COMBINED, 0, 1)


@pytest.mark.parametrize(("form", "hole"), [("pies", True), ("pies", False), ("rings", False), ("treemap", False)])
def test_areas_are_in_proportion_to_amounts(form, hole):
    sample = trueink.generate(COMBINED, 1, 5, {"form": form, "hole": hole})
    picture = read_svg(sample.svg)
    amounts = pd.DataFrame(sample.record()["trace"]["execution_trace"]["chart"]["amounts"])
    outlines = [[picture[f"part-{whole}-{series}"].outline for series in amounts] for whole in amounts.index]
    scales = pd.DataFrame([[region.area for region in geometry.regions(row)] for row in outlines]) / amounts
    spread = scales.max(axis=1) / scales.min(axis=1) if form == "pies" else scales.stack() / scales.min(axis=None)
    assert spread.max() < 1.01


def by_pandas(name, chart, asked):
    """The answer, and the whole and series of each part that is marked."""
    table = pd.DataFrame(chart["amounts"], index=chart["wholes"], columns=chart["series"])

    def ranked(numbers):
        (label,) = numbers.index[numbers.rank(ascending=False) == asked["rank"]]
        return label

    match name:
        case "slice_rank_label":
            return ranked(table.sum()), product(table.index, [ranked(table.sum())])
        case "missing_amount_value":
            return table[asked["chosen"]].sum().sum(), product(table.index, asked["chosen"])
        case "combined_share_value":
            share = 100 * table[asked["chosen"]].sum().sum() / table.sum().sum()
            return pytest.approx(share, abs=0.0051), product(table.index, asked["chosen"])
        case "nested_share_value":
            shares = 100 * table.div(table.sum(axis=1) if asked["base"] == "its whole" else table.sum().sum(), axis=0)
            whole = asked.get("whole") or ranked(shares[asked["guide"]])
            return pytest.approx(shares.loc[whole, asked["series"]], abs=0.0051), [(whole, asked["series"])]
        case "share_change_label":
            period = ranked(table[asked["series"]].diff())
            return period, product([table.index[table.index.get_loc(period) - 1], period], [asked["series"]])


@pytest.mark.parametrize("name", TASKS)
def test_pandas_gives_the_same_answer_and_parts(name):
    for level, seed in product(range(1, 6), range(2)):
        found = next(puzzles(checked_request(f"part_whole/{name}", seed, level, {}), Counter()))
        chart, marked = notes(found.content)["chart"], found.solution.witnesses
        answer, cells = by_pandas(name, chart, found.operands)
        assert found.solution.answer == answer
        parts = [f"part-{chart['wholes'].index(whole)}-{chart['series'].index(series)}" for whole, series in cells]
        assert [id for id in (marked.values() if isinstance(marked, dict) else marked) if id[:4] == "part"] == parts


def test_ratios_mostly_rank_the_changes_otherwise():
    hits = 0
    for seed in range(24):
        found = next(puzzles(checked_request("part_whole/share_change_label", seed, 3, {}), Counter()))
        amounts = pd.Series({whole.name: whole.amount(found.operands["series"]) for whole in found.content.wholes})
        hits += amounts.pct_change().rank(ascending=False)[found.solution.answer] == found.operands["rank"]
    assert hits < 12


def test_apportioning_keeps_the_total_and_the_least():
    assert apportioned([1, 1, 2], 20, 2) == [5, 5, 10]
    assert apportioned([0.01, 1, 3], 10, 2) == [2, 2, 6]
