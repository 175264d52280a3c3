"""The route with the fewest edges, and the one with the least weight."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import is_only_best, least_cost
from trueink.tasks.graph.node_link.content import Diagram, Graph, places
from trueink.tasks.graph.node_link.sampling import Params, connected, with_arrows, with_weights
from trueink.tasks.graph.node_link.scene import SCENE
from trueink.tasks.graph.node_link.spanning import spanning_tree

_FIRST_HARD_LEVEL = 3
# By level, the fewest edges on a cheapest route.
_LEAST_HOPS = (2, 3, 4, 6, 8)
# By level, the fewest nodes that lie nearer to the start than the end does.
_LEAST_SEARCHED = (1, 1, 4, 11, 18)
_TRIES, _DIRECT_ROUTES_KEPT, _GREEDY_ROUTES_KEPT = 40, 0.06, 0.1


def _one_each(tail: str, head: str) -> int:
    return 1


def _is_plain(rng: Rng, graph: Graph, start: str, end: str, length: int) -> bool:
    """Whether the arrows make no difference or, mostly, whether heading for the end finds the route."""
    is_direct = len(_heading_for_the_end(graph, start, end)) - 1 == length and not rng.chance(_DIRECT_ROUTES_KEPT)
    return is_direct or graph.ignoring_arrows().steps_from(start).distance[end] == length


def propose_steps(rng: Rng, params: Params, length: int) -> tuple[Diagram, Operands]:
    has_arrows = params.level >= _FIRST_HARD_LEVEL
    diagram = connected(rng, params, arrows=has_arrows)
    for _ in range(_TRIES):
        graph = with_arrows(rng, diagram.graph, 0.08) if has_arrows else diagram.graph
        start = rng.choice(sorted(graph.nodes))
        routes = graph.steps_from(start)
        if sum(steps < length for steps in routes.distance.values()) < _LEAST_SEARCHED[params.level - 1]:
            continue
        for end in rng.shuffled(node for node, steps in routes.distance.items() if steps == length):
            if has_arrows and _is_plain(rng, graph, start, end, length):
                continue
            if is_only_best(routes, end, graph.leads_to, _one_each):
                return diagram.showing(graph), {"start": start, "end": end, "way": "one_way" if has_arrows else "both"}
    raise Reject("no route is that long")


def shortest_path(graph: Graph, start: str, end: str) -> Solution:
    routes = graph.steps_from(start)
    require(end in routes and is_only_best(routes, end, graph.leads_to, _one_each), "not exactly one shortest route")
    route = routes.to(end)
    steps = [
        Step("ring", count=count, nodes=[node for node, far in routes.distance.items() if far == count])
        for count in range(1, len(route))
    ]
    steps = [Step("spread", start=start, at=f"node-{start}"), *steps, _traced(route)]
    return Solution(len(route) - 1, places(route[1:]), steps)


def _traced(route: Sequence[str]) -> Step:
    return Step("route", nodes=[Step("node", node=node, at=f"node-{node}") for node in route])


def _screen_distance(graph: Graph, start: str, end: str) -> int:
    return round(math.dist(graph.nodes[start], graph.nodes[end]) / 100)


def _greedy_walk(graph: Graph, start: str, end: str, dislike: Callable[[str, str], float]) -> list[str]:
    """It takes the step to a new node that it dislikes least, and backs out of dead ends."""
    walk, visited = [start], {start}
    while walk and walk[-1] != end:
        if ahead := [node for node in graph.leads_to(walk[-1]) if node not in visited]:
            walk.append(min(ahead, key=lambda node: dislike(walk[-1], node)))
            visited.add(walk[-1])
        else:
            walk.pop()
    return walk


def _heading_for_the_end(graph: Graph, start: str, end: str) -> list[str]:
    return _greedy_walk(graph, start, end, lambda _, node: math.dist(graph.nodes[node], graph.nodes[end]))


SHORTEST_PATH_LENGTH = Task(
    SCENE,
    "How many edges has the shortest route from one node to another?",
    shortest_path,
    answer=Integer(levels=[range(1, 4), range(2, 5), range(3, 8), range(5, 11), range(7, 13)]),
    annotation="point_sequence",
    propose=propose_steps,
    shortcuts=(
        Shortcut("screen distance", _screen_distance),
        Shortcut(
            "ignoring arrowheads", lambda graph, start, end: graph.ignoring_arrows().steps_from(start).distance[end]
        ),
        Shortcut("the way back", lambda graph, start, end: graph.steps_from(end).distance.get(start)),
        Shortcut("always towards the end", lambda graph, start, end: len(_heading_for_the_end(graph, start, end)) - 1),
    ),
)


def _cost(graph: Graph, route: Sequence[str]) -> int:
    return sum(graph.weight(*step) for step in pairwise(route))


def _by_the_lightest_edges(graph: Graph, start: str, end: str) -> int:
    """The cheaper of two walks, one from each end, that take the lightest edge until they see their goal."""

    def walked(first: str, last: str) -> int:
        return _cost(graph, _greedy_walk(graph, first, last, lambda at, to: 0 if to == last else graph.weight(at, to)))

    return min(walked(start, end), walked(end, start))


def _along_the_spanning_tree(graph: Graph, start: str, end: str) -> int:
    tree = Graph(graph.nodes, dict.fromkeys(spanning_tree(graph), 0))
    return _cost(graph, tree.steps_from(start).to(end))


def _needs_a_search(rng: Rng, graph: Graph, route: Sequence[str]) -> bool:
    """Whether some route has fewer edges and, mostly, whether keeping to light edges goes wrong."""
    start, end = route[0], route[-1]
    return len(route) - 1 > graph.steps_from(start).distance[end] and (
        rng.chance(_GREEDY_ROUTES_KEPT)
        or all(
            way(graph, start, end) > _cost(graph, route) for way in (_by_the_lightest_edges, _along_the_spanning_tree)
        )
    )


def propose_costs(rng: Rng, params: Params, band: range) -> tuple[Diagram, Operands]:
    diagram = connected(rng, params, weights=True)
    for _ in range(2 * _TRIES):
        graph, start = with_weights(rng, diagram.graph, params.level), rng.choice(sorted(diagram.graph.nodes))
        routes = least_cost(start, graph.leads_to, graph.weight)
        for end in rng.shuffled(node for node, cost in routes.distance.items() if int(cost) in band):
            route = routes.to(end)
            if len(route) > _LEAST_HOPS[params.level - 1] and (
                params.level < _FIRST_HARD_LEVEL or _needs_a_search(rng, graph, route)
            ):
                return diagram.showing(graph), {"start": start, "end": end}
    raise Reject("no cheapest route is long enough")


def cheapest_route(graph: Graph, start: str, end: str) -> Solution:
    routes = least_cost(start, graph.leads_to, graph.weight)
    require(is_only_best(routes, end, graph.leads_to, graph.weight), "two routes are cheapest")
    route, settled = routes.to(end), list(routes.distance)
    costs = [
        Step("cost", node=node, cost=int(routes.distance[node]), before=routes.came_from[node])
        for node in settled[1 : settled.index(end) + 1]
    ]
    terms = " + ".join(str(graph.weight(*step)) for step in pairwise(route))
    total = _cost(graph, route)
    steps = [Step("settle", start=start, costs=costs), _traced(route), Step("total", terms=terms, total=total)]
    return Solution(total, places(route), steps)


def _shortest_on_the_screen(graph: Graph, start: str, end: str) -> int:
    routes = least_cost(start, graph.leads_to, lambda one, other: math.dist(graph.nodes[one], graph.nodes[other]))
    return _cost(graph, routes.to(end))


WEIGHTED_ROUTE_VALUE = Task(
    SCENE,
    "What is the least total weight of a route from one node to another?",
    cheapest_route,
    answer=Integer(
        levels=[
            [range(low + band * width, low + (band + 1) * width) for band in range(3)]
            for low, width in ((6, 4), (15, 6), (35, 10), (75, 18), (125, 30))
        ]
    ),
    annotation="point_sequence",
    propose=propose_costs,
    shortcuts=(
        Shortcut(
            "the route with fewest edges", lambda graph, start, end: _cost(graph, graph.steps_from(start).to(end))
        ),
        Shortcut("always the lightest edge, from either end", _by_the_lightest_edges),
        Shortcut("along the minimum spanning tree", _along_the_spanning_tree),
        Shortcut("the shortest route on the screen", _shortest_on_the_screen),
        Shortcut(
            "always towards the end", lambda graph, start, end: _cost(graph, _heading_for_the_end(graph, start, end))
        ),
    ),
)
