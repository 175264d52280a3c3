"""Wrong drawings of a flowchart are refused, and networkx, pandas and Python itself agree with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, product

import networkx as nx
import pandas as pd
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.tasks.pages.process_flow.content import with_an_arrow_moved, with_branches_swapped
from trueink.tasks.pages.process_flow.loops import MINUS


def cases(task):
    for seed, level in product(range(4), range(1, 6)):
        puzzle = next(puzzles(checked_request(f"process_flow/{task}", seed, level, {}), Counter()))
        graph = nx.DiGraph()
        for index, node in enumerate(puzzle.content.nodes):
            graph.add_node(index, **node._asdict())
            graph.add_edges_from((index, to, {"yes": at == 0}) for at, to in enumerate(node.exits))
        yield puzzle, graph, dict(graph.nodes(data="label"))


def find(labels, label):
    [node] = (node for node in labels if labels[node] == label)
    return node


def after(graph, node, yes):
    return next(to for to, arrow in graph[node].items() if len(graph[node]) == 1 or arrow["yes"] == yes)


def test_a_case_reaches_one_end_though_the_chart_reaches_them_all():
    for puzzle, graph, labels in cases("condition_path_endpoint_label"):
        start, ends = find(labels, "Start"), {node for node in graph if not graph[node]}
        taken = nx.DiGraph(
            (n, after(graph, n, labels[n][:-1] in puzzle.operands["holding"])) for n in graph.nodes - ends
        )
        assert nx.descendants(taken, start) & ends == {find(labels, puzzle.solution.answer)}
        assert len(nx.descendants(graph, start)) == len(graph) - 1
        assert ends <= set(taken)
        *_, third, _, longest = sorted(len(nx.ancestors(taken, end)) for end in ends)
        assert puzzle.params.level < 3 or 2 * third >= longest


def test_a_chase_ends_where_it_should_and_meets_no_box_twice():
    for puzzle, graph, labels in cases("pointer_chase_label"):
        walk, yes = [find(labels, puzzle.operands["start"])], puzzle.operands["first"] == "Yes"
        for _ in range(puzzle.operands["moves"]):
            walk.append(after(graph, walk[-1], yes))
            yes ^= labels[walk[-2]].endswith("?")
        assert labels[walk[-1]] == puzzle.solution.answer
        assert nx.is_simple_path(graph, walk)
        assert nx.is_strongly_connected(graph)


def test_python_prints_the_same_value():
    for puzzle, graph, labels in cases("loop_output_value"):
        node, values = after(graph, find(labels, "Start"), True), {}
        while graph[node]:
            code = labels[node].replace(MINUS, "-").replace("odd", "% 2 == 1").replace("even", "% 2 == 0")
            exec(f"yes = {code[:-1]}" if code.endswith("?") else code, values)
            node = after(graph, node, values.get("yes"))
        assert values["x"] == puzzle.solution.answer


def test_handoffs_agree_with_pandas():
    for puzzle, graph, _ in cases("lane_filtered_handoff_count"):
        lanes = {node: puzzle.content.lanes[lane] for node, lane in graph.nodes(data="lane")}
        pairs = pd.DataFrame(list(graph.edges)).map(lanes.get)
        chosen = pairs[0].isin(puzzle.operands["senders"]) & pairs[1].isin(puzzle.operands["receivers"])
        assert chosen.sum() == puzzle.solution.answer


def test_unavoidable_steps_are_the_dominators_of_the_end():
    for puzzle, graph, labels in cases("unavoidable_step_count"):
        start, node, steps = find(labels, "Start"), find(labels, "End"), set()
        dominator = nx.immediate_dominators(graph, start)
        while (node := dominator[node]) != start:
            steps |= {f"node-{node}"} if graph.nodes[node]["kind"] == "step" else set()
        assert (set(puzzle.solution.witnesses), puzzle.solution.answer) == (steps, len(steps))


def _edited(edits):
    return lambda draw, chart, look: draw(next(edits(chart, Rng(0))), look)


def _changed(prefix, change):
    def wrong(draw, chart, look):
        picture = draw(chart, look)
        first = next(id for id in picture.by_id if id.startswith(prefix))
        return altered(picture, lambda each: change(each) if each.id == first else each)

    return wrong


def _moved(arrow):
    return replace(arrow, children=tuple(replace(p, outline=p.outline.placed((5, 5))) for p in arrow.children))


FAULTS = {
    "Yes for No": _edited(with_branches_swapped),
    "an arrow to the wrong box": _edited(with_an_arrow_moved),
    "lanes under the wrong names": lambda draw, chart, look: draw(replace(chart, lanes=chart.lanes[::-1]), look),
    "a missing arrow": _changed("arrow", lambda arrow: None),
    "an arrow that misses its boxes": _changed("arrow", _moved),
    "an exit with no word": _changed("branch", lambda word: None),
}


@pytest.mark.parametrize(("fault", "style"), list(zip(FAULTS, cycle(("editor", "journal", "newspaper")))))
def test_a_wrong_drawing_is_refused(monkeypatch, fault, style):
    with_drawing(monkeypatch, "process_flow/unavoidable_step_count", FAULTS[fault])
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("process_flow/unavoidable_step_count", 0, 2, {"style": style})


def test_swayed_arrows_that_run_together_are_refused(monkeypatch):
    def doubled(draw, chart, look):
        picture = draw(chart, look)
        first, second = (picture[f"arrow-{source}-{target}"] for source, target in chart.arrows[:2])
        assert set(first.children[0].outline.ops) == {"M", "C"}
        parts = zip(second.children, first.children, strict=True)
        beside = tuple(replace(own, outline=other.outline.placed((3, 3))) for own, other in parts)
        return altered(picture, lambda each: replace(each, children=beside) if each.id == second.id else each)

    with_drawing(monkeypatch, "process_flow/loop_output_value", doubled)
    with pytest.raises(trueink.GenerationError, match="two connectors run together"):
        trueink.generate("process_flow/loop_output_value", 0, 5)
