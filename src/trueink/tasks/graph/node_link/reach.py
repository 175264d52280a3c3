"""What can be reached along the arrows once one of them is reversed."""

from trueink.protocol.vocabulary import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.graph.node_link.content import Diagram, Graph, places, undirected
from trueink.tasks.graph.node_link.sampling import Params, connected, with_arrows
from trueink.tasks.graph.node_link.scene import SCENE

_TRIES = 120


def _count(graph: Graph, start: str) -> int:
    return len(graph.steps_from(start).distance) - 1


def propose(rng: Rng, params: Params, count: int) -> tuple[Diagram, Operands]:
    """The graph after the edit comes first. Then an arrow is chosen whose reversal makes a difference."""
    diagram = connected(rng, params, arrows=True)
    for _ in range(_TRIES):
        after = with_arrows(rng, diagram.graph, 0.15)
        for start in rng.sample(sorted(after.nodes), 4):
            if _count(after, start) == count:
                for edge in rng.shuffled(after.edges):
                    if _count(before := after.reversing(*edge), start) != count:
                        one, other = undirected(*edge)
                        return diagram.showing(before), {"start": start, "one": one, "other": other}
    raise Reject("no node reaches that many")


def reachable(graph: Graph, start: str, one: str, other: str) -> Solution:
    routes = graph.reversing(one, other).steps_from(start)
    tail, head = (other, one) if (one, other) in graph.edges else (one, other)
    reached = list(routes.distance)[1:]
    found = [Step("reached", node=node, at=f"node-{node}", before=routes.came_from[node]) for node in reached]
    steps = [Step("reversed", tail=tail, head=head), Step("reaches", start=start, nodes=found, count=len(reached))]
    return Solution(len(reached), places(reached), steps)


def _within_two_steps(graph: Graph, start: str, one: str, other: str) -> int:
    return sum(0 < steps <= 2 for steps in graph.reversing(one, other).steps_from(start).distance.values())


def _against_the_arrows(graph: Graph, start: str, one: str, other: str) -> int:
    turned = Graph(graph.nodes, {edge[::-1]: 0 for edge in graph.reversing(one, other).edges}, is_directed=True)
    return _count(turned, start)


REACHABLE_COUNT_AFTER_EDGE_EDIT = Task(
    SCENE,
    "How many nodes can be reached along the arrows once one arrow is reversed?",
    reachable,
    answer=Integer(levels=[range(1, 5), range(2, 8), range(4, 13), range(7, 17), range(12, 23)]),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("without the edit", _count),
        Shortcut("ignoring arrowheads", lambda graph, start: _count(graph.ignoring_arrows(), start)),
        Shortcut("only two steps", _within_two_steps),
        Shortcut("against the arrows", _against_the_arrows),
        Shortcut("every node that an arrow points to", lambda graph: len({head for _, head in graph.edges})),
    ),
)
