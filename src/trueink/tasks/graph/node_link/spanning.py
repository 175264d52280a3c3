"""The weight of the minimum spanning tree."""

import math
from collections.abc import Iterable

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.graph.node_link.content import Diagram, Edge, Graph, named, places
from trueink.tasks.graph.node_link.sampling import Params, connected, with_weights
from trueink.tasks.graph.node_link.scene import SCENE

_TRIES = 60


def _tree(graph: Graph, order: Iterable[Edge]) -> list[Edge]:
    """The edges that close no cycle with those taken before them."""
    part, taken = {node: {node} for node in graph.nodes}, []
    for one, other in order:
        if part[one] is not part[other]:
            taken.append((one, other))
            merged = part[one] | part[other]
            part |= dict.fromkeys(merged, merged)
    return taken


def _lightest_first(graph: Graph) -> list[Edge]:
    return sorted(graph.edges, key=graph.edges.__getitem__)


def _total(graph: Graph, edges: Iterable[Edge]) -> int:
    return sum(graph.edges[edge] for edge in edges)


def spanning_tree(graph: Graph) -> list[Edge]:
    return _tree(graph, _lightest_first(graph))


def _ignoring_cycles(graph: Graph) -> int:
    return _total(graph, _lightest_first(graph)[: len(graph.nodes) - 1])


def propose(rng: Rng, params: Params, band: range) -> tuple[Diagram, Operands]:
    diagram = connected(rng, params, weights=True)
    for _ in range(_TRIES):
        graph = with_weights(rng, diagram.graph, params.level)
        total = _total(graph, spanning_tree(graph))
        if total in band and (params.level < 3 or total != _ignoring_cycles(graph)):
            return diagram.showing(graph), {}
    raise Reject("no tree has such a weight")


def lightest_tree(graph: Graph) -> Solution:
    order, tree = _lightest_first(graph), spanning_tree(graph)
    tried = order[: order.index(tree[-1]) + 1]
    verdicts = [
        Step("take" if edge in tree else "skip", edge=name, weight=graph.edges[edge], ends=places(edge))
        for edge, name in zip(tried, named(tried), strict=True)
    ]
    terms, total = " + ".join(str(graph.edges[edge]) for edge in tree), _total(graph, tree)
    steps = [Step("kruskal"), *verdicts, Step("total", terms=terms, total=total)]
    return Solution(total, [places(edge) for edge in tree], steps)


def _shortest_on_the_screen(graph: Graph) -> int:
    return _total(
        graph, _tree(graph, sorted(graph.edges, key=lambda edge: math.dist(*map(graph.nodes.__getitem__, edge))))
    )


def _lightest_at_each_node(graph: Graph) -> int:
    return sum({min(others.values()) for others in graph.onward.values()})


MST_WEIGHT = Task(
    SCENE,
    "What is the total weight of the minimum spanning tree?",
    lightest_tree,
    answer=Integer(
        levels=[
            [range(low + band * width, low + (band + 1) * width) for band in range(3)]
            for low, width in ((26, 4), (48, 8), (135, 18), (350, 35), (680, 50))
        ]
    ),
    annotation="segment_set",
    propose=propose,
    shortcuts=(
        Shortcut("the lightest edges, ignoring cycles", _ignoring_cycles),
        Shortcut("the shortest edges on the screen", _shortest_on_the_screen),
        Shortcut("only each node's lightest edge", _lightest_at_each_node),
    ),
)
