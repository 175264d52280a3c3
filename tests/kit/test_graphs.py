from itertools import pairwise

import networkx as nx
import pytest

from trueink.kit.graphs import bridges, components, fewest_steps, is_only_best, least_cost


@pytest.mark.parametrize("seed", range(10))
def test_routes_agree_with_networkx(seed):
    graph = nx.gnp_random_graph(30, 0.08, seed, directed=True)

    def cost(one, other, _=None):
        return (7 * one + 3 * other) % 5

    for routes, weight in (
        (fewest_steps(0, graph.successors), lambda *_: 1),
        (least_cost(0, graph.successors, cost), cost),
    ):
        assert routes.distance == nx.single_source_dijkstra_path_length(graph, 0, weight=weight)
        assert list(routes.distance.values()) == sorted(routes.distance.values())
        for end, distance in routes.distance.items():
            route = routes.to(end)
            assert (route[0], route[-1]) == (0, end)
            assert nx.is_path(graph, route)
            assert sum(weight(*step) for step in pairwise(route)) == distance


@pytest.mark.parametrize("seed", range(10))
def test_components_agree_with_networkx_and_begin_with_their_earliest_node(seed):
    graph = nx.gnp_random_graph(30, 0.05, seed)
    parts = components(range(30), graph.neighbors)
    assert sorted(map(sorted, parts)) == sorted(map(sorted, nx.connected_components(graph)))
    assert [part[0] for part in parts] == sorted(map(min, parts))


def test_a_node_out_of_reach_has_no_route():
    routes = fewest_steps("a", {"a": "b", "b": "", "c": "a"}.get)
    assert "c" not in routes
    with pytest.raises(ValueError, match="No route leads to 'c'"):
        routes.to("c")


@pytest.mark.parametrize("seed", range(10))
def test_bridges_agree_with_networkx(seed):
    graph = nx.gnp_random_graph(30, 0.07, seed)
    assert sorted(map(sorted, bridges(graph, graph.neighbors))) == sorted(map(sorted, nx.bridges(graph)))


@pytest.mark.parametrize("seed", range(5))
def test_a_route_is_the_only_best_just_when_networkx_finds_no_other(seed):
    graph = nx.gnp_random_graph(30, 0.1, seed, directed=True)
    routes = fewest_steps(0, graph.successors)
    for end in routes.distance:
        best = list(nx.all_shortest_paths(graph, 0, end))
        assert is_only_best(routes, end, graph.successors, lambda *_: 1) == (len(best) == 1)
