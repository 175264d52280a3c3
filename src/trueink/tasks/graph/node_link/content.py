"""A graph, the curves that its edges follow, and its smallest changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import Rng, require
from trueink.caching import cached_property
from trueink.kit.graphs import Routes, fewest_steps
from trueink.picture import Box, Point

# From its tail to its head or, in an undirected graph, in the order of the alphabet.
Edge = tuple[str, str]


def undirected(one: str, other: str) -> Edge:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class Graph:
    """`edges` gives each edge's weight, which is 0 if it has none."""

    nodes: Mapping[str, Point]
    edges: Mapping[Edge, int]
    is_directed: bool = False

    @cached_property
    def onward(self) -> Mapping[str, Mapping[str, int]]:
        """From each node, the nodes that one edge leads to, and its weight."""
        onward: dict[str, dict[str, int]] = {node: {} for node in sorted(self.nodes)}
        for (tail, head), weight in sorted(self.edges.items()):
            onward[tail][head] = weight
            if not self.is_directed:
                onward[head][tail] = weight
        return onward

    def leads_to(self, node: str) -> Iterable[str]:
        return self.onward[node]

    def weight(self, tail: str, head: str) -> int:
        return self.onward[tail][head]

    def steps_from(self, start: str) -> Routes[str, int]:
        return fewest_steps(start, self.leads_to)

    def require_connected(self) -> None:
        require(len(self.steps_from(min(self.nodes)).distance) == len(self.nodes), "the graph is in pieces")

    def ignoring_arrows(self) -> "Graph":
        return replace(self, is_directed=False)

    def without(self, edge: Edge) -> "Graph":
        return replace(self, edges={each: weight for each, weight in self.edges.items() if each != edge})

    def reversing(self, one: str, other: str) -> "Graph":
        turned = ((one, other), (other, one))
        return replace(self, edges={edge[::-1] if edge in turned else edge: w for edge, w in self.edges.items()})


class Course(NamedTuple):
    """Cubic curves from the edge's earlier node in the alphabet to the other, and the place for its weight."""

    controls: tuple[Point, ...]
    label_at: Point | None = None


@dataclass(frozen=True)
class Diagram:
    graph: Graph
    courses: Mapping[Edge, Course]
    canvas: Box
    radius: float

    def showing(self, graph: Graph) -> "Diagram":
        return replace(self, graph=graph)


def edits(diagram: Diagram, rng: Rng) -> Iterator[Diagram]:
    yield from _with_an_edge_changed(diagram, rng)
    for one, other in rng.shuffled(combinations(sorted(diagram.graph.nodes), 2)):
        yield _relettered(diagram, {**{node: node for node in diagram.graph.nodes}, one: other, other: one})


def _relettered(diagram: Diagram, new: Mapping[str, str]) -> Diagram:
    graph = diagram.graph
    edges = {
        (new[tail], new[head]) if graph.is_directed else undirected(new[tail], new[head]): weight
        for (tail, head), weight in graph.edges.items()
    }
    courses = {
        undirected(new[one], new[other]): Course(controls if new[one] < new[other] else controls[::-1], label_at)
        for (one, other), (controls, label_at) in diagram.courses.items()
    }
    nodes = dict(sorted((new[node], at) for node, at in graph.nodes.items()))
    return replace(diagram, graph=Graph(nodes, edges, graph.is_directed), courses=courses)


def _with_an_edge_changed(diagram: Diagram, rng: Rng) -> Iterator[Diagram]:
    """An edge gets another weight if it has one, is reversed if it has an arrow, and otherwise goes."""
    graph = diagram.graph
    for (tail, head), weight in rng.shuffled(sorted(graph.edges.items())):
        if weight:
            free = set(range(1, 100)).difference(graph.edges.values())
            changed = min(free, key=lambda other: (abs(other - weight), other))
            yield diagram.showing(replace(graph, edges={**graph.edges, (tail, head): changed}))
        else:
            yield diagram.showing(graph.reversing(tail, head) if graph.is_directed else graph.without((tail, head)))


def places(nodes: Iterable[str]) -> list[str]:
    return [f"node-{node}" for node in nodes]


def named(edges: Iterable[Edge]) -> list[str]:
    return [f"{tail}-{head}" for tail, head in edges]
