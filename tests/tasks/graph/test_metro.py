"""Wrong and unclear drawings of a map are refused, and every answer agrees with networkx."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.tasks.graph.metro import TASKS
from trueink.tasks.graph.metro.content import edits


def _changed(family, change):
    def wrong(draw, metro, look):
        return altered(draw(metro, look), lambda each: change(each) if each.id.startswith(family) else each)

    return wrong


def _moved(element, by):
    if element.children:
        return replace(element, children=tuple(_moved(child, by) for child in element.children))
    return replace(element, outline=element.outline.placed(by))


def _with_names_swapped(draw, metro, look):
    stations = metro.stations
    one, other = next(pair for pair in combinations(stations, 2) if len(pair[0]) == len(pair[1]))
    swapped = {one: stations[one]._replace(label=stations[other].label)}
    swapped[other] = stations[other]._replace(label=stations[one].label)
    return draw(replace(metro, stations={**stations, **swapped}), look)


def _with_lines_renumbered(draw, metro, look):
    new = {"1": "2", "2": "1", "3": "3"}
    stations = {
        name: station._replace(stops={new[line]: at for line, at in station.stops.items()})
        for name, station in metro.stations.items()
    }
    return draw(replace(metro, tracks={new[line]: t for line, t in metro.tracks.items()}, stations=stations), look)


def _with_a_marker_off_its_line(draw, metro, look):
    name = next(name for name, station in metro.stations.items() if len(station.stops) == 1)
    box, [(x, y)] = metro.stations[name].label.box, metro.spots(name)
    away = complex(x, y) - complex(*box.centre)
    away *= 11 / abs(away)
    return _changed(f"station-{name}", lambda marker: _moved(marker, (away.real, away.imag)))(draw, metro, look)


FAULTS = {
    "a station missing": (lambda draw, metro, look: draw(next(edits(metro, Rng(0))), look), "should be"),
    "two names swapped": (_with_names_swapped, "should be"),
    "two lines in each other's colour": (_with_lines_renumbered, "content.lines"),
    "a line missing": (_changed("line-2", lambda _: None), "line painted as Line 2"),
    "a marker with no name": (_changed("name-", lambda name: None if name.id < "name-M" else name), "pair off"),
    "a marker half off its line": (_with_a_marker_off_its_line, "grazes|ends at no station"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    wrong, reason = FAULTS[fault]
    with_drawing(monkeypatch, "metro/shortest_path_length", wrong)
    for seed, style in enumerate(("diagram", "display", "city_plan")):
        with pytest.raises(trueink.GenerationError, match=f"does not show its content.*({reason})"):
            trueink.generate("metro/shortest_path_length", seed, 1, {"style": style})


def _platforms(metro, stop=1, change=0):
    """A node for each line at each station, from the content's tracks and not from what is seen."""
    graph = nx.Graph()
    for line, track in metro.tracks.items():
        stops = [(name, line) for _, name in metro.stops_of(line)]
        (nx.add_cycle if track.is_loop else nx.add_path)(graph, stops, weight=stop)
    for name, station in metro.stations.items():
        graph.add_edges_from(combinations([(name, line) for line in station.stops], 2), weight=change)
    return graph


def _best(graph, start, end):
    sources = {node for node in graph if node[0] == start}
    return min(nx.multi_source_dijkstra(graph, sources, node) for node in graph if node[0] == end)


def _fewest_stops(metro, start, end, closed=""):
    graph = _platforms(metro)
    return _best(graph.subgraph(node for node in graph if node[0] != closed), start, end)[0]


def _quickest_lines(metro, start, end, stop, change):
    lines = [line for _, line in _best(_platforms(metro, stop, change), start, end)[1]]
    return tuple(line for before, line in zip(["", *lines], lines, strict=False) if line != before)


def _last_station(metro, start, rides, **ride):
    graph = _platforms(metro)
    for n in range(1, int(rides) + 1):
        line = ride[f"line{n}"]
        track = graph.subgraph(node for node in graph if node[1] == line)
        assert track.degree[ride[f"towards{n}"], line] == 1
        start, _ = nx.shortest_path(track, (start, line), (ride[f"towards{n}"], line))[ride[f"stops{n}"]]
    return start


SECOND_ROUTES = {
    "shortest_path_length": _fewest_stops,
    "closure_detour_length": _fewest_stops,
    "fewest_transfers_count": lambda metro, start, end: _best(_platforms(metro, 0, 1), start, end)[0],
    "route_lines": _quickest_lines,
    "station_after_stops_label": _last_station,
    "station_membership_count": lambda metro: sum(len(station.stops) == 2 for station in metro.stations.values()),
}


@pytest.mark.parametrize("task", TASKS)
def test_the_answer_agrees_with_networkx(task):
    for seed, level in enumerate((1, 2, 3, 3, 4, 5)):
        puzzle = next(puzzles(checked_request(f"metro/{task}", seed, level, {}), Counter()))
        assert SECOND_ROUTES[task](puzzle.content, **puzzle.operands) == puzzle.solution.answer
