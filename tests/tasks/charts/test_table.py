"""Tables: wrong drawings are refused, and pandas agrees with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pandas as pd
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.drawing import look_of
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.kit.themes import FONT_SET_1
from trueink.picture import load_font
from trueink.tasks.charts.table import TASKS
from trueink.tasks.charts.table.layout import lay_out
from trueink.tasks.charts.table.scene import notes
from trueink.tasks.charts.table.styles import STYLES


def moved(picture, shifts):
    """The picture with each of these ids moved so far across and down."""

    def move(element):
        return replace(element, outline=element.outline.placed(shifts[element.id])) if element.id in shifts else element

    return altered(picture, move)


def swapped(picture, first, second):
    """Two texts that are set to the right change places. Each keeps its id and its words."""
    one, other = picture[first].box, picture[second].box
    across, down = other.x1 - one.x1, other.y0 - one.y0
    return moved(picture, {first: (across, down), second: (-across, -down)})


def cells_swapped(draw, page, look):
    return swapped(draw(page, look), "cell-0-0-0", "cell-0-0-2")


def headers_swapped(draw, page, look):
    picture = draw(page, look)
    across = picture["header-0-0-2"].centre[0] - picture["header-0-0-0"].centre[0]
    return moved(picture, {"header-0-0-0": (across, 0), "header-0-0-2": (-across, 0)})


def a_span_left_out(draw, page, look):
    return altered(draw(page, look), lambda element: None if element.id == "span-0-0-2" else element)


def a_span_over_too_few_columns(draw, page, look):
    (table,) = page
    first, second, third, fourth = table.columns
    return draw((replace(table, columns=(first, (third[0], second[1]), third, fourth)),), look)


def a_section_begun_a_row_late(draw, page, look):
    (table,) = page
    rows = list(table.rows)
    first = list(table.sections.values())[1][0]
    rows[first] = rows[first]._replace(section=rows[0].section)
    return draw((replace(table, rows=tuple(rows)),), look)


def a_sign_lost(draw, page, look):
    (table,) = page
    row, column = next((r, c) for r, each in table.items.items() for c, cell in enumerate(each.cells) if cell < 0)
    return draw((table.added(row, column, -2 * table.rows[row].figure(column)),), look)


def markers_left_out(draw, page, look):
    return altered(draw(page, look), lambda element: None if element.id.startswith("marker") else element)


def footnotes_turned_round(draw, page, look):
    (table,) = page
    other = {"includes": "excludes", "excludes": "includes"}
    return draw((replace(table, notes=tuple(note._replace(kind=other[note.kind]) for note in table.notes)),), look)


def rates_swapped(draw, page, look):
    return swapped(draw(page, look), "label-1-0", "label-1-1")


@pytest.mark.parametrize(
    ("name", "level", "fault", "reason"),
    [
        ("nested_header_cell_value", 2, cells_swapped, r"rows\[0\].cells|is on another element"),
        ("nested_header_cell_value", 1, headers_swapped, "columns"),
        ("nested_header_cell_value", 1, a_span_left_out, "how far the header"),
        ("nested_header_cell_value", 1, a_span_over_too_few_columns, r"columns\[1\]"),
        ("wrong_subtotal_label", 1, a_section_begun_a_row_late, "section should be"),
        ("column_rank_label", 3, a_sign_lost, "should be -"),
        ("footnote_adjusted_value", 1, markers_left_out, "markers"),
        ("footnote_adjusted_value", 1, footnotes_turned_round, "kind should be"),
        ("two_table_join_value", 1, rates_swapped, "label should be"),
    ],
)
def test_a_wrong_drawing_is_refused_in_every_style(monkeypatch, name, level, fault, reason):
    with_drawing(monkeypatch, f"table/{name}", fault)
    for seed, style in enumerate(STYLES):
        with pytest.raises(GenerationError, match=f"does not show its content.*({reason})"):
            trueink.generate(f"table/{name}", seed, level, {"style": style, "font": "roboto"})


def frame_of(table):
    index = pd.MultiIndex.from_tuples([(row["section"], row["label"]) for row in table["rows"]])
    return pd.DataFrame([row["cells"] for row in table["rows"]], index, [" > ".join(each) for each in table["columns"]])


def headed(frame, name):
    return frame.loc[:, [name in (each, each.split(" > ")[-1]) for each in frame.columns]]


def at_rank(figures, rank, end):
    (key,) = figures.index[figures.rank(ascending=end == "smallest") == rank]
    return key


def corrected(table):
    frame, by_letter = frame_of(table), {note["letter"]: note for note in table["notes"]}
    factors, amounts = frame * 0 + 1, frame * 0
    for marker in table["markers"]:
        note = by_letter[marker["letter"]]
        where = tuple(slice(None) if marker[side] is None else marker[side] for side in ("row", "column"))
        if note["kind"] == "unit":
            factors.iloc[where] = note["amount"]
        else:
            amounts.iloc[where] = note["amount"] * {"includes": -1, "excludes": 1, "remark": 0}[note["kind"]]
    return frame * factors + amounts


def by_pandas(name, tables, query_id, asked):
    """The answer, and the row and column of each cell of the first table that is marked."""
    whole = frame_of(tables[0])
    frame = whole[whole.index.get_level_values(1) != "Subtotal"]

    def named(frame, names):
        return frame[frame.index.isin(names, level=0) | frame.index.isin(names, level=1)]

    match name:
        case "nested_header_cell_value":
            row, column = "row" in asked and named(frame, [asked["row"]]).index[0], asked.get("start")
            for turn, move in enumerate(asked.get("moves", ())):
                row, column = (
                    (row, at_rank(frame.loc[row], **move)) if turn % 2 else (at_rank(frame[column], **move), column)
                )
            return frame.loc[row, asked["column"]], [(row, asked["column"])]
        case "filtered_column_mean":
            if "tested" in asked:
                frame = frame[frame[asked["tested"]] > asked["threshold"]]
            if "first" in asked:
                frame = frame[frame[asked["first"]] > frame[asked["second"]]]
            return pytest.approx(frame[asked["column"]].mean(), abs=0.0499), product(frame.index, [asked["column"]])
        case "column_rank_label":
            scores = headed(frame, asked["first"]).sum(axis=1) - headed(frame, asked.get("second")).sum(axis=1)
            return at_rank(scores, asked["rank"], query_id)[1], []
        case "footnote_adjusted_value":
            block = headed(named(corrected(tables[0]), asked["rows"]), asked["column"])
            return block.sum().sum(), product(block.index, block.columns)
        case "wrong_subtotal_label":
            wrong = whole.xs("Subtotal", level=1).ne(frame.groupby(level=0, sort=False).sum()).stack()
            ((section, column),) = wrong.index[wrong]
            return section, [((section, "Subtotal"), column)]
        case "two_table_join_value":
            code, quantity, rate = (f"{asked['year']} > {asked[each]}" for each in ("key", "quantity", "rate"))
            used = named(frame, [asked["rows"]]) if "rows" in asked else frame
            joined = used.join(frame_of(tables[1]).droplevel(0)[rate], on=code, validate="1:1")
            return (joined[quantity] * joined[rate]).sum(), product(used.index, [code])


def first_puzzle(name, seed, level):
    request = checked_request(f"table/{name}", seed, level, {})
    return request, next(puzzles(request, Counter()))


def flat(witnesses):
    if isinstance(witnesses, str):
        return [witnesses]
    return [name for each in (witnesses.values() if isinstance(witnesses, dict) else witnesses) for name in flat(each)]


@pytest.mark.parametrize("name", TASKS)
def test_pandas_gives_the_same_answer_and_cells(name):
    for seed, level in product(range(3), range(1, 6)):
        _, puzzle = first_puzzle(name, seed, level)
        tables = notes(puzzle.content)["tables"]
        answer, cells = by_pandas(name, tables, puzzle.params.query_id, puzzle.operands)
        assert puzzle.solution.answer == answer
        frame = frame_of(tables[0])
        rows, columns = list(frame.index), list(frame.columns)
        marked = [place for place in flat(puzzle.solution.witnesses) if place.startswith("cell-0")]
        assert marked == [f"cell-0-{rows.index(row)}-{columns.index(column)}" for row, column in cells]


@pytest.mark.parametrize("name", ["wrong_subtotal_label", "footnote_adjusted_value", "two_table_join_value"])
def test_the_largest_tables_fit_in_every_font_and_style(name):
    for seed in range(8):
        request, puzzle = first_puzzle(name, seed, 5)
        for font, style in product(FONT_SET_1, STYLES):
            look = replace(look_of(request, puzzle.params), font=load_font(font), choices={"style": style})
            assert lay_out(puzzle.content, look)[1][0].size >= 10, (seed, font, style)


@pytest.mark.parametrize("name", TASKS)
def test_a_twin_changes_one_figure_or_two_and_moves_nothing(name):
    twin = trueink.generate(f"table/{name}", 1, 2, twin="counterfactual").record()
    changed = twin["trace"]["render_map"]["changed_ids"]
    assert 1 <= len(changed) <= 2
    assert all(id.startswith(("cell", "marker")) for id in changed)
