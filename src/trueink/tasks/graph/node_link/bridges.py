"""The edges that lie on no cycle."""

import math
from collections import Counter

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import bridges, components
from trueink.tasks.graph.node_link.content import Diagram, Graph, named, places, undirected
from trueink.tasks.graph.node_link.sampling import Params, new_wiring
from trueink.tasks.graph.node_link.scene import SCENE

# By level, how many edges there are beyond one for each node. It is the same whatever the answer.
_SPARE_EDGES = (0, 1, 3, 6, 10)


def _sizes(rng: Rng, nodes: int, groups: int, spare: int) -> list[int]:
    """Groups of one node or of three or more, with room for the spare edges."""
    cycles = rng.randint(min(groups, 1 + spare // 2), min(groups, spare + 1, (nodes - groups) // 2))
    grown = Counter(rng.choices(range(cycles), k=nodes - groups - 2 * cycles))
    require(grown.total() >= spare + 1 - cycles, "the groups have no room for the spare edges")
    return [3 + grown[cycle] for cycle in range(cycles)] + [1] * (groups - cycles)


def propose(rng: Rng, params: Params, count: int) -> tuple[Diagram, Operands]:
    """Groups of nodes are closed into cycles wherever they lie, and are then linked into a tree by the bridges."""
    wiring, spare = new_wiring(rng, params), _SPARE_EDGES[params.level - 1]
    left, groups = list(wiring.names), list[list[str]]()
    for size in rng.shuffled(_sizes(rng, len(left), count + 1, spare)):
        group = [left.pop()]
        while len(group) < size:
            group.append(wiring.join(group[-1:], left)[1])
            left.remove(group[-1])
        if size > 1:
            wiring.join(group[-1:], group[:1])
        groups.append(group)
    # A lone node is mostly led on from, as a dead end shows its bridge at a glance.
    for index in range(1, len(groups)):
        goes_on = len(groups[index - 1]) == 1 and rng.chance(0.8)
        wiring.join(
            groups[index - 1] if goes_on else [node for group in groups[:index] for node in group], groups[index]
        )
    wiring.fill_up(len(wiring.names) + spare, [group for group in groups if len(group) > 3])
    return wiring.diagram(), {}


def count_bridges(graph: Graph) -> Solution:
    graph.require_connected()
    found = sorted(undirected(*edge) for edge in bridges(graph.nodes, graph.leads_to))
    blocks = components(
        sorted(graph.nodes),
        lambda node: [other for other in graph.leads_to(node) if undirected(node, other) not in found],
    )
    steps = [Step("edges", edges=named(sorted(graph.edges)))]
    steps += [Step("block", nodes=sorted(block)) for block in blocks if len(block) > 1]
    links = [Step("link", edge=name, ends=places(edge)) for name, edge in zip(named(found), found, strict=True)]
    return Solution(
        len(found), [places(edge) for edge in found], [*steps, Step("bridges", edges=links, count=len(found))]
    )


def _nodes_of_degree(graph: Graph, degree: int) -> int:
    return sum(len(others) == degree for others in graph.onward.values())


def _edges_in_no_triangle(graph: Graph) -> int:
    return sum(graph.onward[one].keys().isdisjoint(graph.onward[other]) for one, other in graph.edges)


def _long_edges(graph: Graph) -> int:
    return sum(math.dist(graph.nodes[one], graph.nodes[other]) > 500 for one, other in graph.edges)


BRIDGE_COUNT = Task(
    SCENE,
    "How many edges would split the graph if they were removed?",
    count_bridges,
    answer=Integer(levels=[range(1, 4), range(1, 5), range(1, 6), range(1, 7), range(1, 9)]),
    annotation="segment_set",
    propose=propose,
    shortcuts=(
        Shortcut("only dead ends", lambda graph: _nodes_of_degree(graph, 1)),
        Shortcut("degrees only", lambda graph: (_nodes_of_degree(graph, 1), _nodes_of_degree(graph, 2))),
        Shortcut("edges in no triangle", _edges_in_no_triangle),
        Shortcut("long edges", _long_edges),
    ),
)
