"""What can be reached along the arrows once one or two of them are reversed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import combinations

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.graph.node_link.content import Diagram, Edge, Graph, places, undirected
from trueink.tasks.graph.node_link.sampling import Params, connected, with_arrows
from trueink.tasks.graph.node_link.scene import SCENE

_TRIES = 120
# By level, how many arrows are reversed. With only one, either erasing it or making it two-way is always right.
_REVERSED = (1, 1, 2, 2, 2)


def _count(graph: Graph, start: str) -> int:
    return len(graph.steps_from(start).distance) - 1


def _named(operands: dict[str, str]) -> list[Edge]:
    return [(operands[f"one{n + 1}"], operands[f"other{n + 1}"]) for n in range(int(operands["arrows"]))]


def _reversing(graph: Graph, edges: Iterable[Edge]) -> Graph:
    for edge in edges:
        graph = graph.reversing(*edge)
    return graph


def _erasing(graph: Graph, edges: Iterable[Edge]) -> Graph:
    for edge in edges:
        graph = graph.without(edge).without(edge[::-1])
    return graph


def _two_way(graph: Graph, edges: Iterable[Edge]) -> Graph:
    return replace(graph, edges={**graph.edges, **{way: 0 for edge in edges for way in (edge, edge[::-1])}})


def _edit_to_undo(rng: Rng, after: Graph, start: str, count: int, arrows: int) -> tuple[Edge, ...]:
    """Arrows that each make a difference, if there are any. Erasing two, or making them two-way, goes wrong."""
    telling = [edge for edge in rng.shuffled(after.edges) if _count(after.reversing(*edge), start) != count]
    for edges in rng.shuffled(combinations(telling, arrows)):
        mistakes = (_reversing, _erasing, _two_way) if arrows > 1 else ()
        if all(_count(mistake(after, edges), start) != count for mistake in mistakes):
            return edges
    return ()


def propose(rng: Rng, params: Params, count: int) -> tuple[Diagram, Operands]:
    """The graph after the edit comes first."""
    diagram = connected(rng, params, arrows=True)
    for _ in range(_TRIES):
        after = with_arrows(rng, diagram.graph, 0.15)
        for start in rng.sample(sorted(after.nodes), 4):
            if _count(after, start) == count and (
                edges := _edit_to_undo(rng, after, start, count, _REVERSED[params.level - 1])
            ):
                operands = {"start": start, "arrows": str(len(edges))}
                for n, edge in enumerate(edges, 1):
                    operands[f"one{n}"], operands[f"other{n}"] = undirected(*edge)
                return diagram.showing(_reversing(after, edges)), operands
    raise Reject("no node reaches that many")


def reachable(graph: Graph, start: str, **operands: str) -> Solution:
    edges = _named(operands)
    after = _reversing(graph, edges)
    routes = after.steps_from(start)
    turned = [edge if edge in after.edges else edge[::-1] for edge in edges]
    reached = list(routes.distance)[1:]
    found = [Step("reached", node=node, at=f"node-{node}", before=routes.came_from[node]) for node in reached]
    steps = [Step("reversed", tail=tail, head=head) for tail, head in turned]
    return Solution(
        len(reached), places(reached), [*steps, Step("reaches", start=start, nodes=found, count=len(reached))]
    )


def _counted_after(edit: Callable[[Graph, list[Edge]], Graph]) -> Callable[..., int]:
    return lambda graph, start, **operands: _count(edit(graph, _named(operands)), start)


def _within_two_steps(graph: Graph, start: str, **operands: str) -> int:
    return sum(0 < steps <= 2 for steps in _reversing(graph, _named(operands)).steps_from(start).distance.values())


def _against_the_arrows(graph: Graph, edges: list[Edge]) -> Graph:
    return replace(graph, edges={edge[::-1]: 0 for edge in _reversing(graph, edges).edges})


REACHABLE_COUNT_AFTER_EDGE_EDIT = Task(
    SCENE,
    "How many nodes can be reached along the arrows once named arrows are reversed?",
    reachable,
    answer=Integer(levels=[range(1, 5), range(2, 8), range(4, 13), range(9, 19), range(14, 24)]),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("without the edit", _count),
        Shortcut("ignoring arrowheads", lambda graph, start: _count(graph.ignoring_arrows(), start)),
        Shortcut("only two steps", _within_two_steps),
        Shortcut("against the arrows", _counted_after(_against_the_arrows)),
        Shortcut("erasing the arrows", _counted_after(_erasing)),
        Shortcut("making the arrows two-way", _counted_after(_two_way)),
        Shortcut("only the first arrow", _counted_after(lambda graph, edges: _reversing(graph, edges[:1]))),
        Shortcut("only the last arrow", _counted_after(lambda graph, edges: _reversing(graph, edges[-1:]))),
        Shortcut("every node that an arrow points to", lambda graph: len({head for _, head in graph.edges})),
    ),
)
