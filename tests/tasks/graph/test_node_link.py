"""Wrong and unclear drawings of a graph are refused, and every answer agrees with networkx."""

from collections import Counter
from dataclasses import replace

import networkx as nx
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import Misread
from trueink.kit.rng import Rng
from trueink.picture import Box, Ink, Outline, Picture, path
from trueink.tasks.graph.node_link import TASKS
from trueink.tasks.graph.node_link.cards import CARDS_SCENE, REFERENCE
from trueink.tasks.graph.node_link.content import edits
from trueink.tasks.graph.node_link.reading import read_edges


def _edited(draw, diagram, look):
    return draw(next(edits(diagram, Rng(0))), look)


def _first_changed(family, change):
    def wrong(draw, content, look):
        picture = draw(content, look)
        first = next(id for id in picture.by_id if id.startswith(family))
        return altered(picture, lambda each: change(each, picture) if each.id == first else each)

    return wrong


def _cut_short(edge, picture):
    start, end = edge.outline.xy[[0, -1]]
    return replace(edge, outline=Outline.line([start, (start + end) / 2]))


def _through_another_node(edge, picture):
    other = next(node for node in picture.find("node") if node.id[-1] not in edge.id)
    return replace(edge, outline=Outline.line([edge.outline.xy[0], other.centre, edge.outline.xy[-1]]))


FAULTS = {
    "an edge missing": ("bridge_count", _edited, "edges"),
    "an arrow reversed": ("reachable_count_after_edge_edit", _edited, "edges"),
    "another weight": ("mst_weight", _edited, "edges"),
    "an arrowhead missing": ("reachable_count_after_edge_edit", _first_changed("head", lambda *_: None), "arrowhead"),
    "a weight missing": ("weighted_route_value", _first_changed("weight", lambda *_: None), "reads as 0"),
    "an edge cut short": ("shortest_path_length", _first_changed("edge", _cut_short), "ends at no node"),
    "an edge under a node": ("named_node_degree_value", _first_changed("edge", _through_another_node), "grazes"),
    "another reference": (
        "same_structure_label",
        lambda draw, cards, look: draw(next(CARDS_SCENE.edits(cards, Rng(0))), look),
        REFERENCE,
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong, reason = FAULTS[fault]
    with_drawing(monkeypatch, f"node_link/{task}", wrong)
    for seed, style in enumerate(("textbook", "console", "chalkboard")):
        with pytest.raises(trueink.GenerationError, match=f"does not show its content.*({reason})"):
            trueink.generate(f"node_link/{task}", seed, 1, {"style": style})


def test_a_crossing_is_refused_just_when_it_is_flat():
    def cross(height):
        corners = dict(zip("ABCD", Box(50, 50, 650, 50 + height).corners, strict=True))
        nodes = [path(Outline.ellipse(at, 15), "#000000", id=f"node-{name}") for name, at in corners.items()]
        edges = [path(Outline.line([corners[a], corners[b]]), None, "#000000", id=f"edge-{a}") for a, b in ("AC", "BD")]
        ink = Ink(Picture(700, 700, (*edges, *nodes)))
        return read_edges(dict(zip("ADBC", ink.all("node"), strict=True)), ink.all("edge"))[0]

    assert sorted(cross(200)) == [("A", "C"), ("B", "D")]
    with pytest.raises(Misread, match="too flat"):
        cross(120)


def _as_networkx(seen):
    if isinstance(seen, dict):
        return {title: nx.Graph(dict(enumerate(shape))) for title, shape in seen.items()}
    graph = nx.DiGraph() if seen.is_directed else nx.Graph()
    graph.add_weighted_edges_from((*edge, weight) for edge, weight in seen.edges.items())
    return graph


def _reached_after_reversing(graph, start, arrows, **ends):
    for number in range(1, int(arrows) + 1):
        one, other = ends[f"one{number}"], ends[f"other{number}"]
        edge = (one, other) if graph.has_edge(one, other) else (other, one)
        graph.remove_edge(*edge)
        graph.add_edge(*edge[::-1])
    return len(nx.descendants(graph, start))


def _isomorphic_option(cards):
    [letter] = [key for key in cards if key != REFERENCE and nx.is_isomorphic(cards[key], cards[REFERENCE])]
    return letter


SECOND_ROUTES = {
    "named_node_degree_value": lambda g, node, reach, group: nx.cut_size(g, nx.ego_graph(g, node, reach)),
    "shortest_path_length": lambda g, start, end, way: nx.shortest_path_length(g, start, end),
    "weighted_route_value": lambda g, start, end: nx.bellman_ford_path_length(g, start, end),
    "reachable_count_after_edge_edit": _reached_after_reversing,
    "bridge_count": lambda g: len(list(nx.bridges(g))),
    "mst_weight": lambda g: nx.minimum_spanning_tree(g, algorithm="prim").size("weight"),
    "same_structure_label": _isomorphic_option,
}


@pytest.mark.parametrize("task", TASKS)
def test_the_answer_agrees_with_networkx(task):
    for seed, level in enumerate((1, 1, 2, 2, 3, 3, 4, 5)):
        puzzle = next(puzzles(checked_request(f"node_link/{task}", seed, level, {}), Counter()))
        assert SECOND_ROUTES[task](_as_networkx(puzzle.seen), **puzzle.operands) == puzzle.solution.answer


def test_a_woven_edge_runs_from_its_earlier_node_whichever_it_was_laid_from():
    diagram = next(puzzles(checked_request("node_link/bridge_count", 0, 4, {}), Counter())).content
    for (one, other), course in diagram.courses.items():
        assert (course.controls[0], course.controls[-1]) == (diagram.graph.nodes[one], diagram.graph.nodes[other])


def test_weights_in_a_wide_font_fit_between_the_edges_of_level_5():
    sample = trueink.generate("node_link/mst_weight", 3504276860662805, 5, {"style": "console", "font": "karla"})
    assert sample.svg.count('id="weight-') == 40
