"""Dashboards: wrong drawings are refused, cells have their key's pixels, and pandas agrees with every answer."""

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
from trueink.picture.reader import read_svg
from trueink.tasks.charts.dashboard import TASKS
from trueink.tasks.charts.dashboard.content import KINDS
from trueink.tasks.charts.dashboard.scene import notes

HOPS = "dashboard/source_rank_target_value"


def two_swapped_in(kind):
    return lambda draw, board, look: draw(board.with_panels(board.panel(kind).swapped(*board.names[:2])), look)


def colour_bar_upside_down(draw, board, look):
    picture = draw(board, look)
    steps = picture.find("key")
    paints = {step.id: other.paint for step, other in zip(steps, reversed(steps), strict=True)}
    return altered(picture, lambda each: replace(each, paint=paints[each.id]) if each.id in paints else each)


def a_median_off_its_gridline(draw, board, look):
    def moved(element):
        return replace(element, outline=element.outline.placed((4, 0))) if element.id == "median-1" else element

    return altered(draw(board, look), moved)


def panels_misplaced(draw, board, look):
    return draw(replace(board, panels=board.panels[::-1]), look)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        *((two_swapped_in(kind), "rows") for kind in ("pie", "bars", "boxes", "heat")),
        (colour_bar_upside_down, "rows"),
        (a_median_off_its_gridline, "between gridlines"),
        (panels_misplaced, "kind"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, fault, reason):
    with_drawing(monkeypatch, HOPS, fault)
    with pytest.raises(GenerationError, match=f"does not show its content.*{reason}"):
        trueink.generate(HOPS, 0, 1)


def test_the_cells_that_are_counted_have_the_pixels_of_their_steps_of_the_colour_bar():
    sample = trueink.generate("dashboard/colorbar_threshold_cell_count", 0, 5)
    record, image, picture = sample.record(), sample.image().convert("RGB"), read_svg(sample.svg)

    def pixel(element):
        return image.getpixel(tuple(map(int, element.centre)))

    steps = [pixel(step) for step in picture.find("key")]
    assert len(set(steps)) == 7
    assert {pixel(picture[id]) for id in record["witness_ids"]} == set(steps[3:5])


def by_pandas(name, board, asked):
    panels = {kind: pd.DataFrame(rows).T for kind, rows in notes(board)["panels"].items()}
    heat, boxes = panels["heat"], panels["boxes"]
    table = pd.DataFrame({"share": panels["pie"][0], "bar": panels["bars"][0], "median": boxes.median(axis=1)})
    table["iqr"] = boxes.quantile(0.75, axis=1) - boxes.quantile(0.25, axis=1)
    table["hot"] = heat.isin(range(*asked.get("band", (0, 0)))).sum(axis=1)
    assert table["share"].sum() == 100
    kept = table
    for slot in ("first", "second", "third"):
        if asked.get(slot, "none") != "none":
            kept = kept[kept[asked[slot]] >= asked[f"{slot}_least"]]

    def ranked(numbers):
        (category,) = numbers.index[numbers.rank(ascending=False) == asked["rank"]]
        return category

    match name:
        case "source_rank_target_value":
            category = ranked(table[asked["source"]])
            if asked["via"] != "none":
                order = table[asked["via"]].sort_values().index
                category = order[order.get_loc(category) + 1]
            return table.loc[category, asked["target"]]
        case "category_panel_condition_count":
            return len(kept)
        case "share_times_total_value":
            category = asked.get("name") or ranked(table[asked["found_by"]])
            return pytest.approx((table["share"] / 100 * table["bar"].sum())[category], abs=0.499)
        case "iqr_extremum_label":
            return ranked(kept["iqr"])
        case "colorbar_threshold_cell_count":
            return heat.loc[kept.index].stack().between(*asked["band"], inclusive="left").sum()
        case "inconsistent_panel_label":
            ranks = table.drop(columns="iqr").rank()
            assert len(ranks.T.drop_duplicates()) == (2 if asked["odd"] == "alone" else 4)
            likeness = ranks.corr(method="kendall").sum().round(6)
            (odd,) = likeness.index[likeness == likeness.min()]
            return board.letter({"share": "pie", "bar": "bars", "median": "boxes", "hot": "heat"}[odd])


@pytest.mark.parametrize("name", TASKS)
def test_pandas_gives_the_same_answer(name):
    for level, seed in product(range(1, 6), range(2)):
        found = next(puzzles(checked_request(f"dashboard/{name}", seed, level, {}), Counter()))
        assert found.solution.answer == by_pandas(name, found.content, found.operands)


@pytest.mark.parametrize("level", [3, 5])
def test_the_least_alike_of_three_panels_is_often_not_the_odd_one(level):
    right = []
    for seed in range(15):
        found = next(puzzles(checked_request("dashboard/inconsistent_panel_label", seed, level, {}), Counter()))
        board = found.content
        values = {board.letter(KINDS[measure]): board.measured(measure) for measure in ("share", "bar", "median")}
        likeness = pd.DataFrame(values).corr(method="kendall").sum().round(6)
        guess = likeness.idxmin() if likeness.nunique() > 1 else board.letter("heat")
        right.append(guess == found.solution.answer)
    assert sum(right) < 10
