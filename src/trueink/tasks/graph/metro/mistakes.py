"""The network as a careless reader would take it, for the tasks' shortcuts."""

import math
from collections import defaultdict

import numpy as np
import shapely

from trueink.kit.graphs import least_cost
from trueink.tasks.graph.metro.content import Line, Network

# A station this near to the straight line between two stops is one that the line runs past.
_PAST_PX = 22


def straight_distance(network: Network, start: str, end: str) -> int:
    """In hundreds of pixels."""
    return round(math.dist(network.stations[start], network.stations[end]) / 100)


def route_by_eye(network: Network, start: str, end: str, closed: str = "") -> list[str]:
    """The route that is shortest on the page."""
    at, onward = network.stations, {**network.next_stops, closed: {}}
    return least_cost(start, onward.__getitem__, lambda one, other: math.dist(at[one], at[other])).to(end)


def _with_more_stops(network: Network, added: dict[tuple[str, tuple[str, str]], list[str]]) -> dict[str, Line]:
    lines = {}
    for number, line in network.lines.items():
        stops = [stop for hop in line.hops for stop in (hop[0], *added.get((number, hop), ()))]
        lines[number] = Line(tuple(stops) + line.stops[-1:] * (not line.is_loop), line.is_loop)
    return lines


def _chords(network: Network) -> tuple[list[tuple[str, tuple[str, str]]], shapely.STRtree]:
    """Each hop of each line, and the straight lines between their stations."""
    hops = [(number, hop) for number, line in network.lines.items() for hop in line.hops]
    ends = [[network.stations[name] for name in hop] for _, hop in hops]
    return hops, shapely.STRtree(np.asarray(shapely.linestrings(ends)))


def changing_at_crossings(network: Network) -> Network:
    """Wherever two hops cross, both lines stop at a new station."""
    (hops, tree), added, stations = _chords(network), defaultdict(list), dict(network.stations)
    for one, other in tree.query(tree.geometries, "crosses").T.tolist():
        if hops[one][0] != hops[other][0]:
            name = f"{min(one, other)} x {max(one, other)}"
            stations.setdefault(name, network.stations[hops[one][1][0]])
            added[hops[one]].append(name)
    return Network(_with_more_stops(network, added), stations)


def stopping_everywhere(network: Network) -> Network:
    """No line runs past a station."""
    (hops, tree), added, names = _chords(network), defaultdict(list), list(network.stations)
    near = tree.query(shapely.points(list(network.stations.values())), "dwithin", _PAST_PX)
    for station, hop in near.T.tolist():
        if hops[hop][0] not in network.serving[names[station]]:
            added[hops[hop]].append(names[station])
    for (_, (start, _)), passed in added.items():
        passed.sort(key=lambda name: math.dist(network.stations[start], network.stations[name]))
    return Network(_with_more_stops(network, added), network.stations)
