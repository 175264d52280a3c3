"""Paperwork: wrong drawings are refused, arrows are fair to follow, and pandas or networkx agrees with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import networkx as nx
import pandas as pd
import pytest
import shapely
from support.faults import altered, with_drawing

import trueink
from trueink.engine.drawing import look_of
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.picture import geometry
from trueink.tasks.pages.form import TASKS
from trueink.tasks.pages.form.scene import draw


def without(family):
    return lambda draw, content, look: altered(draw(content, look), lambda e: None if e.id.startswith(family) else e)


def edited(draw, content, look):
    """The least change that the scene itself knows."""
    return draw(next(content.edits(look.stream("fault"))), look)


def notes_swapped(draw, bill, look):
    picture = draw(bill, look)
    one, other = next((a, b) for a, b in combinations(picture.find("note"), 2) if a.facts != b.facts)
    down = other.centre[1] - one.centre[1]
    shifts = {one.id: down, other.id: -down}
    return altered(picture, lambda e: replace(e, outline=e.outline.placed((0, shifts[e.id]))) if e.id in shifts else e)


def corrections_on_the_right(draw, form, look):
    return draw(replace(form, fields=tuple(field._replace(struck_last=False) for field in form.fields)), look)


def an_arrow_turned_round(draw, form, look):
    fields = list(form.fields)
    start = next(index for index in range(len(fields)) if len(form.trail(index)) == 2)
    end, route = fields[start].same_as, fields[start].route
    fields[start] = fields[start]._replace(same_as=None, route=())
    fields[end] = fields[end]._replace(same_as=start, route=route[::-1])
    return draw(replace(form, fields=tuple(fields)), look)


@pytest.mark.parametrize(
    ("name", "level", "fault", "reason"),
    [
        ("line_total_value", 4, notes_swapped, "note.quantity should be"),
        ("line_total_value", 4, without("arrow"), "needs one correction"),
        ("line_total_value", 3, without("check"), "mark should be"),
        ("wrong_line_list", 2, without("strike"), "needs one correction"),
        ("two_document_mismatch_label", 1, edited, "printed should be"),
        ("field_text", 4, an_arrow_turned_round, "same_as should be"),
        ("field_text", 3, without("strike"), "struck should be"),
        ("field_text", 3, corrections_on_the_right, "struck_last should be"),
        ("empty_required_count", 1, edited, "starred should be"),
        ("ticked_option_label", 1, edited, r"marks\[\d\] should be"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, name, level, fault, reason):
    with_drawing(monkeypatch, f"form/{name}", fault)
    with pytest.raises(GenerationError, match=f"does not show its content.*{reason}"):
        trueink.generate(f"form/{name}", 1, level, {"font": "roboto"})


def first_puzzle(name, seed, level):
    request = checked_request(f"form/{name}", seed, level, {})
    return request, next(puzzles(request, Counter()))


@pytest.mark.parametrize(("name", "level"), list(product(["field_text", "two_document_mismatch_label"], [4, 5])))
def test_arrows_come_near_each_other_only_to_cross(name, level):
    request, puzzle = first_puzzle(name, 2, level)
    arrows = draw(puzzle.content, look_of(request, puzzle.params)).find("arrow")
    lines = geometry.centrelines([arrow.children[0].outline for arrow in arrows])
    crossings = 0
    for one, other in combinations(lines, 2):
        if one.distance(other) < 6:
            for stretch in shapely.get_parts(shapely.line_merge(one.intersection(other.buffer(6)))):
                assert stretch.distance(other) < 0.01
                assert stretch.length < 22, "a crossing is too shallow"
                crossings += 1
    assert crossings > len(arrows) / 2


def test_the_entry_that_answers_stands_on_either_side_of_a_struck_one():
    sides = set()
    for seed in range(8):
        _, puzzle = first_puzzle("field_text", seed, 3)
        (field,) = (field for field in puzzle.seen.fields if field.entry == puzzle.solution.answer)
        assert field.struck
        sides.add(field.writing.index(field.entry))
    assert sides == {0, 1}


def costed(bill):
    frame = pd.DataFrame(bill.lines)
    frame["quantity"] = frame.note.str[0].fillna(frame.printed) if frame.note.any() else frame.printed
    return frame.assign(cost=frame.quantity * frame.price * (1 - frame.discount / 100))


def resolved(form):
    """Each field with the one entry that is in its group of joined boxes."""
    graph = nx.empty_graph(len(form.fields))
    graph.add_edges_from((n, field.same_as) for n, field in enumerate(form.fields) if field.same_as is not None)
    groups = {n: "".join(form.fields[m].entry for m in each) for each in nx.connected_components(graph) for n in each}
    return pd.DataFrame(form.fields).assign(value=pd.Series(groups)).set_index(["section", "caption"])


def by_second_route(name, seen, asked):
    match name:
        case "line_total_value":
            lines = costed(seen)
            return pytest.approx(lines[(lines.item == asked.get("item")) | (lines.mark == "tick")].cost.sum() / 100)
        case "wrong_line_list":
            return tuple(costed(seen).query("abs(cost - amount) > 0.001").item)
        case "two_document_mismatch_label":
            gaps = costed(seen).groupby("item").quantity.sum() - pd.DataFrame(seen.order).set_index("item").printed
            (item,) = gaps.index[gaps != 0]
            return item
        case "field_text":
            return resolved(seen).value[asked["section"], asked["caption"]]
        case "empty_required_count":
            return len(resolved(seen).query("starred and value == ''"))
        case "ticked_option_label":
            rows = pd.DataFrame(seen.rows)
            wanted = rows.starred | ((rows.section == asked.get("section")) & (rows.caption == asked.get("caption")))
            ticks = pd.DataFrame(rows.marks[wanted].tolist(), columns=seen.options).eq("tick").sum()
            (option,) = ticks.index[ticks == ticks.max()]
            return option


@pytest.mark.parametrize("name", TASKS)
def test_a_second_route_gives_the_same_answer(name):
    for seed, level in product(range(3), range(1, 6)):
        _, puzzle = first_puzzle(name, seed, level)
        assert puzzle.solution.answer == by_second_route(name, puzzle.seen, puzzle.operands)


def test_every_long_chain_ends_in_a_corrected_entry():
    for seed, level in product(range(3), (4, 5)):
        fields = first_puzzle("field_text", seed, level)[1].seen.fields
        arrows = nx.DiGraph((index, field.same_as) for index, field in enumerate(fields) if field.same_as is not None)
        ends = [fields[end] for end in arrows if not arrows.out_degree(end) and len(nx.ancestors(arrows, end)) > 1]
        assert [bool(field.struck and field.entry) for field in ends] == [True] * 3
