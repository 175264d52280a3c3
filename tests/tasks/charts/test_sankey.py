"""Wrong drawings of a Sankey diagram are refused, and pandas and networkx agree with every answer."""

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
from trueink.picture import Outline
from trueink.tasks.charts.sankey.content import with_a_route_changed, with_targets_swapped
from trueink.tasks.charts.sankey.drawing import STYLES


def cases(task):
    for seed, level in product(range(3), range(1, 6)):
        puzzle = next(puzzles(checked_request(f"sankey/{task}", seed, level, {}), Counter()))
        rows = [(*ribbon, width * puzzle.seen.step) for ribbon, width in puzzle.seen.widths.items()]
        yield pd.DataFrame(rows, columns=["source", "target", "flow"]), puzzle.operands, puzzle.solution.answer


def out_of_balance(flows):
    surplus = (flows.groupby("target").flow.sum() - flows.groupby("source").flow.sum()).dropna()
    return list(surplus[surplus != 0].index)


def test_the_total_among_nodes_and_that_flow_is_conserved():
    for flows, asked, answer in cases("flow_among_nodes_total_value"):
        assert flows.flow[flows.source.isin(asked["nodes"]) & flows.target.isin(asked["nodes"])].sum() == answer
        assert out_of_balance(flows) == []


def test_a_bottleneck_is_the_most_that_can_flow_along_a_route():
    for flows, asked, answer in cases("path_bottleneck_value"):
        graph = nx.from_pandas_edgelist(flows, edge_attr="flow", create_using=nx.DiGraph)
        routes = [route.split(" to ") for route in asked["routes"].split("; ")]
        assert sum(nx.maximum_flow_value(graph.subgraph(r), r[0], r[-1], capacity="flow") for r in routes) == answer


def test_the_widest_ribbons_lead_to_the_answer_and_never_merge():
    for flows, asked, answer in cases("widest_ribbon_targets"):
        widest = flows[flows.flow == flows.groupby("source").flow.transform("max")]
        graph = nx.from_pandas_edgelist(widest, create_using=nx.DiGraph)
        assert widest.source.is_unique
        assert widest.target.is_unique
        assert tuple(next(nx.dfs_postorder_nodes(graph, start)) for start in asked["starts"]) == answer


def test_just_the_answer_is_out_of_balance():
    for flows, _, answer in cases("unbalanced_node_label"):
        assert out_of_balance(flows) == [answer]


def _edited(edits):
    return lambda draw, sankey, look: draw(next(edits(sankey, Rng(0))), look)


def _changed(change):
    def wrong(draw, sankey, look):
        picture = draw(sankey, look)
        first = next(id for id in picture.by_id if id.startswith("ribbon"))
        return altered(picture, lambda each: change(each) if each.id == first else each)

    return wrong


def _pinched(ribbon):
    xy = ribbon.outline.xy.copy()
    xy[len(xy) // 4] = (xy[len(xy) // 4] + xy[-1 - len(xy) // 4]) / 2
    return replace(ribbon, outline=Outline(ribbon.outline.ops, xy))


FAULTS = {
    "ribbons to the wrong nodes": _edited(with_targets_swapped),
    "ribbons of the wrong width": _edited(with_a_route_changed),
    "a key with the wrong amounts": lambda draw, sankey, look: draw(replace(sankey, step=2 * sankey.step), look),
    "a missing ribbon": _changed(lambda ribbon: None),
    "a ribbon that narrows": _changed(_pinched),
    "a ribbon that misses its bars": _changed(lambda ribbon: replace(ribbon, outline=ribbon.outline.placed((3, 0)))),
}


@pytest.mark.parametrize(("fault", "style"), list(zip(FAULTS, cycle(STYLES))))
def test_a_wrong_drawing_is_refused(monkeypatch, fault, style):
    with_drawing(monkeypatch, "sankey/widest_ribbon_targets", FAULTS[fault])
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("sankey/widest_ribbon_targets", 0, 3, {"style": style})
