"""The degree of a node or, at higher levels, of the group of all nodes near it."""

import math
from collections.abc import Collection

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.graph.node_link.content import Diagram, Edge, Graph, named, places
from trueink.tasks.graph.node_link.sampling import Params, connected
from trueink.tasks.graph.node_link.scene import SCENE

# By level, how many edges the group reaches out from the node.
_REACH = (0, 1, 2, 2, 3)
# Where the group is a tree, degrees alone give the answer.
_TREES_KEPT = 0.5


def propose(rng: Rng, params: Params, count: int) -> tuple[Diagram, Operands]:
    diagram, reach = connected(rng, params), _REACH[params.level - 1]
    for node in rng.shuffled(diagram.graph.nodes):
        if len(_leaving(diagram.graph, _group(diagram.graph, node, reach))) == count:
            is_tree = reach and _degrees_added(diagram.graph, node, reach) == count
            if not is_tree or rng.chance(_TREES_KEPT):
                return diagram, {"node": node, "reach": reach, "group": ("alone", "near", "wide", "wider")[reach]}
    raise Reject("no group has that many edges")


def _group(graph: Graph, node: str, reach: int) -> list[str]:
    return [other for other, steps in graph.steps_from(node).distance.items() if steps <= reach]


def _leaving(graph: Graph, group: Collection[str]) -> list[Edge]:
    return [(inner, outer) for inner in group for outer in graph.leads_to(inner) if outer not in group]


def degree(graph: Graph, node: str, reach: int) -> Solution:
    graph.require_connected()
    group = _group(graph, node, reach)
    steps = [Step("joined", node=each, at=f"node-{each}", others=list(graph.leads_to(each))) for each in group]
    leaving = _leaving(graph, group)
    steps.append(Step("leaving" if reach else "degree", group=group, edges=named(leaving), count=len(leaving)))
    return Solution(len(leaving), [places(edge) for edge in leaving], steps)


def _group_by_screen_distance(graph: Graph, node: str, reach: int) -> int:
    nearest = sorted(graph.nodes, key=lambda other: math.dist(graph.nodes[node], graph.nodes[other]))
    return len(_leaving(graph, nearest[: max(2, len(_group(graph, node, reach)))]))


def _degrees_added(graph: Graph, node: str, reach: int) -> int:
    """This takes the group to be a tree."""
    group = _group(graph, node, reach)
    return sum(len(graph.onward[each]) for each in group) - 2 * (len(group) - 1)


NAMED_NODE_DEGREE_VALUE = Task(
    SCENE,
    "How many edges leave a named node, or the group of nodes near it?",
    degree,
    answer=Integer(levels=[range(1, 4), range(3, 7), range(4, 9), range(6, 11), range(7, 13)]),
    annotation="segment_set",
    propose=propose,
    shortcuts=(
        Shortcut("the node's own degree", lambda graph, node: len(graph.onward[node])),
        Shortcut("one step too few", lambda graph, node, reach: len(_leaving(graph, _group(graph, node, reach - 1)))),
        Shortcut("the size of the group", lambda graph, node, reach: len(_group(graph, node, max(1, reach)))),
        Shortcut(
            "the nodes just outside the group",
            lambda graph, node, reach: len({outer for _, outer in _leaving(graph, _group(graph, node, reach))}),
        ),
        Shortcut("a group by screen distance", _group_by_screen_distance),
        Shortcut("the group's degrees, as if it were a tree", _degrees_added),
    ),
)
