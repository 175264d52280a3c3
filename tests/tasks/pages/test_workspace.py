"""Application windows: wrong drawings are refused, and pandas or networkx agrees with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import product

import networkx as nx
import pandas as pd
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.tasks.pages.workspace import TASKS
from trueink.tasks.pages.workspace.content import CHECKBOX, SWITCH


def moved(id, across, down=0):
    def move(element):
        return replace(element, outline=element.outline.placed((across, down))) if element.id == id else element

    return lambda draw, screen, look: altered(draw(screen, look), move)


def drawn_as(change):
    return lambda draw, screen, look: draw((change(screen[0]),), look)


def flipping(control):
    return drawn_as(lambda window: window.with_rows({(0, 0): window.row(0, 0).flipped(control(window))}))


def with_cables_crossed(window):
    first, second, *rest = window.cables
    return replace(window, cables=((*first[:-1], second[-1]), (*second[:-1], first[-1]), *rest))


def with_another_scale(window):
    return replace(window, panes=(window.panes[0]._replace(top=200), window.panes[1]))


@pytest.mark.parametrize(
    ("name", "level", "fault", "reason"),
    [
        ("control_state_condition_count", 1, flipping(lambda window: CHECKBOX), "active should be"),
        ("control_state_condition_count", 1, flipping(lambda window: SWITCH), "active should be"),
        ("row_action_target", 1, flipping(lambda window: window.panes[0].icons[0]), "active should be"),
        ("row_action_target", 5, drawn_as(with_cables_crossed), r"cables\[0\]"),
        ("row_action_target", 4, drawn_as(with_cables_crossed), "run together"),
        ("slider_value", 1, moved("handle-0-0-0", 5), "between notches"),
        ("slider_value", 1, drawn_as(with_another_scale), "top should be"),
        ("control_label", 1, drawn_as(lambda window: replace(window, lettered=window.lettered[::-1])), "lettered"),
        ("tree_path_label", 1, moved("node-1", 20), "depth should be"),
        ("changed_control_label", 1, lambda draw, screen, look: draw(screen[:1] * 2, look), "should be"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, name, level, fault, reason):
    with_drawing(monkeypatch, f"workspace/{name}", fault)
    with pytest.raises(GenerationError, match=f"does not show its content.*{reason}"):
        trueink.generate(f"workspace/{name}", 1, level, {"font": "roboto"})


def frame_of(window):
    """A line for each row. With cables, the columns that end in `_far` describe the row at the other end."""
    ends = {(0, left): (1, right) for left, right in window.cables}
    ends |= {far: near for near, far in ends.items()}
    rows = pd.DataFrame(
        {"at": (number, index), "far": ends.get((number, index)), "pane": pane.title, "row": row.name}
        | {control: control in row.active for control in (CHECKBOX, SWITCH, *sorted(pane.icons))}
        | {"value": row.notch / 10 * pane.top}
        for number, pane in enumerate(window.panes)
        for index, row in enumerate(pane.rows)
    )
    return rows.merge(rows, left_on="far", right_on="at", suffixes=("", "_far")) if ends else rows


def meeting(rows, asked, end=""):
    for key, column in ((CHECKBOX, CHECKBOX), (SWITCH, SWITCH), ("button", asked.get("icon"))):
        if key in asked:
            rows = rows[rows[column + end] == (asked[key] in ("ticked", "on", "lit"))]
    for key, column in (("pane", "pane"), ("name", "row")):
        if key in asked:
            rows = rows[rows[column] == asked[key]]
    return rows


def compared(screen):
    before, after = (frame_of(each).drop(columns=["at", "far"]).set_index(["pane", "row"]) for each in screen)
    return before.ne(after)


def by_second_route(name, screen, asked):
    window, rows = screen[0], frame_of(screen[0])
    far = "_far" if window.cables else ""
    match name:
        case "control_label":
            places = set(meeting(rows, asked, far)["at"])
            buttons = zip("ABCDEFGH", window.lettered, strict=False)
            (letter,) = (each for each, b in buttons if b[:2] in places and asked.get("action", b.icon) == b.icon)
            return letter
        case "row_action_target":
            (reached,) = meeting(rows, asked).row
            for _ in range(asked.get("hops", 0)):
                (reached,) = meeting(rows, {"pane": asked["pane"], "name": reached}).row_far
            return reached
        case "control_state_condition_count" if far:
            differing = meeting(rows.query("switch != switch_far"), {"pane": asked["pane"]})
            either = (meeting(differing, {key: asked[key], "icon": asked["icon"]}) for key in (CHECKBOX, "button"))
            return pd.concat(either)["at"].nunique()
        case "control_state_condition_count":
            return len(meeting(rows, asked))
        case "slider_value":
            return pytest.approx(meeting(rows, asked)["value" + far].sum())
        case "tree_path_label":
            graph, latest = nx.DiGraph(), {-1: "root"}
            for index, node in enumerate(window.tree):
                graph.add_edge(latest[node.depth - 1], index)
                latest[node.depth] = index
            (selected,) = (index for index, node in enumerate(window.tree) if node.selected)
            return "/".join(window.tree[index].name for index in nx.shortest_path(graph, "root", selected)[1:])
        case "changed_control_label":
            counts = compared(screen).sum(axis=1)
            (label,) = counts.index[counts == 1]
            return "/".join(label)


@pytest.mark.parametrize("name", TASKS)
def test_a_second_route_gives_the_same_answer(name):
    for seed, level in product(range(3), range(1, 6)):
        puzzle = next(puzzles(checked_request(f"workspace/{name}", seed, level, {}), Counter()))
        assert puzzle.solution.answer == by_second_route(name, puzzle.seen, puzzle.operands)


def test_overlooking_the_sliders_leaves_rows_that_pass_for_the_answer():
    puzzle = next(puzzles(checked_request("workspace/changed_control_label", 0, 3, {}), Counter()))
    changed = compared(puzzle.seen)
    assert changed.sum(axis=1).value_counts().to_dict() == {2: 8, 0: 5, 1: 1}
    assert (changed.drop(columns="value").sum(axis=1) == 1).sum() > 1
