"""Searches over any graph: cells, stations, or the states of a game.

A graph is given as a function from a node to those that it leads to, so it may be directed, and need never be built.
Ties go to whichever that function gives first, so it must not give a set of strings.
"""

import heapq
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)
Cost = TypeVar("Cost", int, float)


@dataclass(frozen=True)
class Routes(Generic[Node, Cost]):
    """A best route from one node to each that it reaches. `distance` lists those, the nearest first."""

    distance: Mapping[Node, Cost]
    came_from: Mapping[Node, Node]

    def __contains__(self, node: Node) -> bool:
        return node in self.distance

    def to(self, end: Node) -> list[Node]:
        """The nodes of the route, with both of its ends."""
        if end not in self:
            raise ValueError(f"No route leads to {end!r}.")
        route = [end]
        while route[-1] in self.came_from:
            route.append(self.came_from[route[-1]])
        return route[::-1]


def fewest_steps(start: Node, leads_to: Callable[[Node], Iterable[Node]]) -> Routes[Node, int]:
    distance, came_from, queue = {start: 0}, {}, [start]
    for node in queue:
        for neighbour in leads_to(node):
            if neighbour not in distance:
                distance[neighbour], came_from[neighbour] = distance[node] + 1, node
                queue.append(neighbour)
    return Routes(distance, came_from)


def least_cost(
    start: Node, leads_to: Callable[[Node], Iterable[Node]], cost: Callable[[Node, Node], float]
) -> Routes[Node, float]:
    """`cost` is that of one step, and is never negative."""
    distance: dict[Node, float] = {}
    came_from: dict[Node, Node] = {}
    arrival = count()  # It breaks ties, as nodes need have no order.
    heap = [(0.0, next(arrival), start, start)]
    while heap:
        so_far, _, node, previous = heapq.heappop(heap)
        if node in distance:
            continue
        distance[node] = so_far
        if node != start:
            came_from[node] = previous
        for neighbour in leads_to(node):
            if neighbour not in distance:
                heapq.heappush(heap, (so_far + cost(node, neighbour), next(arrival), neighbour, node))
    return Routes(distance, came_from)


def components(nodes: Iterable[Node], leads_to: Callable[[Node], Iterable[Node]]) -> list[list[Node]]:
    """The connected parts of an undirected graph. Each begins with its earliest member in `nodes`."""
    parts: list[list[Node]] = []
    found: set[Node] = set()
    for node in nodes:
        if node not in found:
            parts.append(list(fewest_steps(node, leads_to).distance))
            found.update(parts[-1])
    return parts


def bridges(nodes: Iterable[Node], leads_to: Callable[[Node], Iterable[Node]]) -> list[tuple[Node, Node]]:
    """The edges of a simple undirected graph that lie on no cycle. It recurses, so suits a few hundred nodes."""
    depth: dict[Node, int] = {}
    found = []

    def highest_reached(node: Node, parent: Node) -> int:
        highest = depth[node] = depth.get(parent, -1) + 1
        for neighbour in leads_to(node):
            if neighbour not in depth:
                reached = highest_reached(neighbour, node)
                highest = min(highest, reached)
                if reached > depth[node]:
                    found.append((node, neighbour))
            elif neighbour != parent:
                highest = min(highest, depth[neighbour])
        return highest

    for root in nodes:
        if root not in depth:
            highest_reached(root, root)
    return found


def is_only_best(
    routes: Routes[Node, Cost],
    end: Node,
    leads_to: Callable[[Node], Iterable[Node]],
    cost: Callable[[Node, Node], Cost],
) -> bool:
    """Whether no other route to `end` is as good. Costs must be above 0, and add up exactly."""
    distance, on_route = routes.distance, set(routes.to(end))
    return not any(
        distance[node] + cost(node, ahead) == distance[ahead] and routes.came_from[ahead] != node
        for node in distance
        for ahead in leads_to(node)
        if ahead in on_route
    )
