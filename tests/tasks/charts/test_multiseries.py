"""Bar charts: wrong drawings are refused, and pandas agrees with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pandas as pd
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine import drawing
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.picture import Outline, path
from trueink.picture.ink import family_of
from trueink.picture.paint import channels
from trueink.picture.reader import read_svg
from trueink.tasks.charts.multiseries import TASKS
from trueink.tasks.charts.styles import STYLES, paper_of

READOUT = "multiseries/segment_readout_value"
LAYOUTS, DIRECTIONS = ("grouped", "stacked", "diverging"), ("vertical", "horizontal")


def generate(name, seed, level, pins=None, **options):
    return trueink.generate(f"multiseries/{name}", seed, level, pins, **options)


def with_bars(picture, change, families=("bar",)):
    return altered(picture, lambda element: change(element) if family_of(element.id) in families else element)


def inverted_bars(draw, chart, look):
    """The bars are mirrored, so that they hang from the far side of the plot."""
    picture, along = draw(chart, look), int(look.choices["direction"] == "vertical")

    def mirrored(element):
        if element.children:
            return replace(element, children=tuple(map(mirrored, element.children)))
        xy = element.outline.xy.copy()
        xy[:, along] = 2 * picture["gridlines"].centre[along] - xy[:, along]
        return replace(element, outline=Outline(element.outline.ops, xy))

    return with_bars(picture, mirrored)


def inverted_values(draw, chart, look):
    """Long bars are drawn short, and short ones long."""
    flat = [value for row in chart.values for value in row]
    values = tuple(tuple(max(flat) + min(flat) - value for value in row) for row in chart.values)
    picture, wrong = draw(chart, look), draw(replace(chart, values=values), look)
    return with_bars(picture, lambda bar: wrong[bar.id])


def swapped_legend(draw, chart, look):
    first, second, *rest = chart.series
    return draw(replace(chart, series=(second, first, *rest)), look)


def repainted(element, fill, edge):
    return path(element.paths[0].outline, fill, edge, id=element.id)


def one_colour_for_two_series(draw, chart, look):
    picture = draw(chart, look)
    both = {picture[id].paths[0].paint.fill for id in ("bar-0-0", "bar-0-1")}

    def change(element):
        return repainted(element, "#777777", "#000000") if element.paths[0].paint.fill in both else element

    return with_bars(picture, change, ("bar", "legend-swatch"))


def bars_in_the_colour_of_the_page(draw, chart, look):
    return with_bars(draw(chart, look), lambda bar: repainted(bar, paper_of(look), paper_of(look)))


def a_series_in_the_colour_of_the_page(draw, chart, look):
    """Its swatch matches, so the chart reads back, and only its contrast betrays it."""
    picture = draw(chart, look)
    fill, paper = picture["bar-0-0"].paths[0].paint.fill, paper_of(look)

    def change(element):
        return repainted(element, paper, paper) if element.paths[0].paint.fill == fill else element

    return with_bars(picture, change, ("bar", "legend-swatch"))


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (inverted_bars, "does not show its content"),
        (inverted_values, "does not show its content|hidden|cropped|text"),
        (swapped_legend, "content.series"),
        (one_colour_for_two_series, "look alike"),
        (bars_in_the_colour_of_the_page, "matches nothing in the legend"),
        (a_series_in_the_colour_of_the_page, "bar is too faint|swatch is too faint|look alike"),
    ],
)
def test_a_wrong_drawing_is_refused_on_every_sample(monkeypatch, fault, reason):
    with_drawing(monkeypatch, READOUT, fault)
    # A faint mark is retried, and two tries show as much as two hundred.
    monkeypatch.setattr(drawing, "MAX_PUZZLES", 1)
    monkeypatch.setattr(drawing, "LOOKS_A_PUZZLE", 2)
    for seed, (layout, direction, style) in enumerate(product(LAYOUTS, DIRECTIONS, STYLES)):
        with pytest.raises(GenerationError, match=reason):
            trueink.generate(READOUT, seed, 1 + seed % 3, {"layout": layout, "direction": direction, "style": style})


def line_on_the_axis_of_the_bars(draw, chart, look):
    wrong = draw(replace(chart, line=chart.line._replace(ticks=chart.ticks)), look)
    return with_bars(draw(chart, look), lambda marker: wrong[marker.id], ("marker",))


def numbers_put_right(draw, chart, look):
    return draw(replace(chart, printed=chart.values), look)


@pytest.mark.parametrize(
    ("name", "fault"),
    [("cross_axis_difference_value", line_on_the_axis_of_the_bars), ("mislabelled_bar_label", numbers_put_right)],
)
def test_a_wrong_line_or_number_is_refused(monkeypatch, name, fault):
    with_drawing(monkeypatch, f"multiseries/{name}", fault)
    for seed in range(4):
        with pytest.raises(GenerationError, match=r"does not show its content|rejected"):
            generate(name, seed, 2)


def by_pandas(name, chart, query_id, asked):
    """The answer, and the category and series of each bar that is marked."""
    table = pd.DataFrame(chart["values"], index=chart["categories"], columns=chart["series"])

    def ranked(numbers):
        ranks = numbers.rank(ascending=query_id == "smallest")
        (category,) = ranks.index[ranks == asked.get("rank", 1)]
        assert numbers.eq(numbers[category]).sum() == 1
        return category

    parts = asked.get("parts") or [asked.get("guide") or asked.get("series")]
    if asked.get("place") == "by ties":
        ties = table.index[table[asked["first"]] == table[asked["second"]]]
        asked = {**asked, "category": ties[asked["rank"] - 1]}
    elif asked.get("place", "named") != "named":
        asked = {**asked, "category": ranked(table[parts].sum(axis=1))}
    match name:
        case "segment_readout_value":
            return table.loc[asked["category"], asked["series"]], [(asked["category"], asked["series"])]
        case "cross_axis_difference_value":
            gaps = pd.Series(chart["line"], index=table.index) - table[asked["series"]]
            return gaps[asked["category"]], [(asked["category"], asked["series"])]
        case "remaining_mean_after_removal":
            amounts = table[parts].sum(axis=1)
            rest = amounts.drop(ranked(amounts))
            return pytest.approx(rest.mean(), abs=0.0499), list(product(rest.index, parts))
        case "category_total_extremum_label":
            category = ranked(table[asked["parts"]].sum(axis=1))
            return category, list(product([category], asked["parts"]))
        case "ranked_change_extremum_label":
            category = ranked(table[asked["first"]] - table[asked["second"]])
            return category, [(category, asked["first"]), (category, asked["second"])]
        case "pairwise_win_count":
            wins = table.index[table[asked["first"]] > table[asked["second"]]]
            return len(wins), list(product(wins, [asked["first"]]))
        case "mislabelled_bar_label":
            wrong = (table - pd.DataFrame(chart["printed"], table.index, table.columns, float)).abs().gt(0).stack()
            (cell,) = wrong.index[wrong]
            return cell[0], [cell]


@pytest.mark.parametrize("name", TASKS)
def test_pandas_gives_the_same_answer_and_bars(name):
    for level, twin in [*product(range(1, 6), [None]), (3, "counterfactual")]:
        record = generate(name, level, level, twin=twin).record()
        chart, ids = record["trace"]["execution_trace"]["chart"], record["witness_ids"]
        answer, cells = by_pandas(name, chart, record["query_id"], record["trace"]["query_spec"]["operands"])
        assert record["answer_gt"]["value"] == answer
        ids = [ids] if isinstance(ids, str) else list(ids.values()) if isinstance(ids, dict) else ids
        bars = [f"bar-{chart['categories'].index(c)}-{chart['series'].index(s)}" for c, s in cells]
        assert [id for id in ids if id.startswith("bar")] == bars


@pytest.mark.parametrize(("layout", "direction", "legend"), list(product(LAYOUTS, DIRECTIONS, ["top", "right"])))
def test_the_densest_charts_can_be_read_exactly(layout, direction, legend):
    """Bars end on gridlines that are 5 px or more apart, are 7 px thick, and have their swatches' pixels."""
    pins = {"layout": layout, "direction": direction, "style": "dashboard", "legend": legend}
    sample = generate("segment_readout_value", 1, 5, pins)
    boxes, image = sample.record()["trace"]["render_map"]["item_bboxes_px"], sample.image().convert("RGB")
    along, chart = int(direction == "vertical"), sample.record()["trace"]["execution_trace"]["chart"]
    picture = read_svg(sample.svg)
    lines = sorted({point[along] for id in ("gridlines", "minor_gridlines") for point in picture[id].outline.vertices})
    assert lines[1] - lines[0] >= 5
    firsts = [picture[f"bar-{index}-0"].outline.hull_box for index in range(len(chart["categories"]))]
    assert all(other[1 - along] - one[3 - along] >= 2 for one, other in pairwise(firsts))  # No two stacks touch.
    colors = Counter()
    for bar in (picture[id] for id in boxes if id.startswith("bar")):
        box = bar.outline.hull_box
        assert set(box[along::2]) <= set(lines)
        assert min(box.width, box.height) >= 7
        colors[image.getpixel(tuple(map(int, box.centre)))] += 1
    assert colors == {
        channels(picture[f"legend-swatch-{index}"].paint.fill): len(chart["categories"]) for index in range(6)
    }


def contents(name, levels):
    for level, seed in product(levels, range(4)):
        yield next(puzzles(checked_request(f"multiseries/{name}", seed, level, {}), Counter())).content


def test_the_line_is_never_flat_and_keeps_off_the_ends_of_bars():
    for chart in contents("cross_axis_difference_value", range(1, 6)):
        heights = chart.line.on_axis(chart.ticks)
        assert all(one != other for one, other in pairwise(heights))
        assert all(abs(bar.end - heights[bar.category]) > chart.ticks.step / 4 for bar in chart.bars)


def test_the_line_of_a_long_run_stays_above_all_bars():
    for chart in contents("cross_axis_difference_value", [5]):
        assert chart.is_long
        assert min(chart.line.on_axis(chart.ticks)) >= max(bar.end for bar in chart.bars) + chart.ticks.step / 2


def test_a_long_run_with_unlabelled_weeks_out_of_order_is_refused(monkeypatch):
    def reversed_between_labels(draw, chart, look):
        return draw(replace(chart, values=(chart.values[0], *chart.values[9:0:-1], *chart.values[10:])), look)

    with_drawing(monkeypatch, READOUT, reversed_between_labels)
    with pytest.raises(GenerationError, match=r"content\.values"):
        trueink.generate(READOUT, 0, 5)


@pytest.mark.parametrize("level", [4, 5])
def test_wins_can_still_be_counted_among_the_few_categories_of_grouped_bars(level):
    for seed in range(4):
        request = checked_request("multiseries/pairwise_win_count", seed, level, {"layout": "grouped"})
        assert len(next(puzzles(request, Counter())).content.categories) <= 16


def test_no_two_numbered_segments_touch_and_no_bar_reaches_a_limit():
    for chart in contents("mislabelled_bar_label", (3, 4, 5)):
        assert not any(one and other for row in chart.printed for one, other in pairwise(row))
        assert all(chart.ticks.low < bar.end < chart.ticks.high for bar in chart.bars)


def test_a_twin_moves_one_edge():
    for seed, layout in enumerate(LAYOUTS):
        twin = generate("segment_readout_value", seed, 3, {"layout": layout}, twin="counterfactual").record()
        changed = twin["trace"]["render_map"]["changed_ids"]
        assert twin["witness_ids"] in changed
        assert len(changed) <= (1 if layout == "grouped" else 2)
