"""Connected graphs, and arrows and weights for them."""

from dataclasses import replace
from typing import Annotated

from trueink.authoring import Axis, Rng, TaskParams
from trueink.tasks.graph.node_link.arcs import Arcs
from trueink.tasks.graph.node_link.content import Diagram, Edge, Graph
from trueink.tasks.graph.node_link.styles import STYLES
from trueink.tasks.graph.node_link.weaving import Weave
from trueink.tasks.graph.node_link.wiring import LAYOUTS, Wiring

_FIRST_WOVEN_LEVEL = 4
_HEAVIEST = (12, 20, 35, 60, 90)


class StyleParams(TaskParams):
    style: Annotated[str, Axis("What the graph is drawn as.", tuple(STYLES), look=True)]


class Params(StyleParams):
    layout: Annotated[str, Axis("How the nodes are arranged.", LAYOUTS)]


def new_wiring(rng: Rng, params: Params, *, arrows: bool = False, weights: bool = False) -> Wiring:
    if params.level < _FIRST_WOVEN_LEVEL:
        return Arcs(rng, params.level, params.layout, arrows=arrows, weights=weights)
    return Weave(rng, params.level, params.layout, weights=weights)


def connected(rng: Rng, params: Params, *, arrows: bool = False, weights: bool = False) -> Diagram:
    """A tree that branches little, so that routes are long, and then the level's other edges."""
    wiring = new_wiring(rng, params, arrows=arrows, weights=weights)
    reached, left = wiring.names[:1], wiring.names[1:]
    while left:
        _, new = wiring.join(reached[-2:], left) if len(left) > 3 else wiring.join(reached, left)
        reached.append(new)
        left.remove(new)
    wiring.fill_up(wiring.level.edges, [wiring.names])
    return wiring.diagram()


def with_arrows(rng: Rng, graph: Graph, contrary: float) -> Graph:
    """Arrows follow a depth-first walk, which leaves most nodes within reach. Then a share of them is reversed."""
    edges: dict[Edge, int] = {}
    visited = set()

    def walk(node: str) -> None:
        visited.add(node)
        for other in rng.shuffled(graph.leads_to(node)):
            if (other, node) not in edges:
                edges[node, other] = 0
                if other not in visited:
                    walk(other)

    walk(rng.choice(sorted(graph.nodes)))
    return Graph(graph.nodes, {edge[::-1] if rng.chance(contrary) else edge: 0 for edge in edges}, is_directed=True)


def with_weights(rng: Rng, graph: Graph, level: int) -> Graph:
    """No two weights are equal."""
    weights = rng.sample(range(1, _HEAVIEST[level - 1] + 1), len(graph.edges))
    return replace(graph, edges=dict(zip(graph.edges, weights, strict=True)))
