"""Trips on which changing lines has a cost: the one with the fewest changes, and the quickest."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, permutations
from typing import NamedTuple

import numpy as np

from trueink.authoring import Integer, Items, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import fewest_steps, is_only_best, least_cost
from trueink.tasks.graph.metro.content import Metro, Network, edits, listed, places, shown, told
from trueink.tasks.graph.metro.mistakes import (
    changing_at_crossings,
    route_by_eye,
    stopping_everywhere,
    straight_distance,
)
from trueink.tasks.graph.metro.sampling import FIRST_HARD_LEVEL, Params, any_metro, metros_of_few_changes
from trueink.tasks.graph.metro.scene import SCENE
from trueink.tasks.graph.metro.tables import DEAR, Counts, Table, best_trips, stops_apart, worst_first

# In the quickest trip, the minutes of a stop and of a change; and by level, the fewest lines that it rides.
STOP_MINUTES, CHANGE_MINUTES = 2, 3
_FEWEST_RIDES = (2, 2, 3, 4, 5)
# A change that costs this share of a stop only breaks ties.
_SLIGHT = 1 / 64
# By level, how many of four mistakes must go wrong on the quickest trip. On a large map the fewest stops is the
# least likely to, so there it must, but for a share of the trips.
_LEAST_MISLED, _FIRST_LARGE_LEVEL, _SHORTEST_TRIPS_KEPT = (0, 0, 3, 3, 3), 4, 0.1
# By level, the shortest route makes about so many changes or more, however few are needed. Five lines leave no room
# for needless ones, so where changes are counted, level 3 has the map of level 4.
_CHANGES_IF_SHORTEST, _MAP_LEVELS = (0, 0, 4, 5, 6), (1, 2, 4, 4, 5)
# How often the shortest route may also be one with the fewest changes.
_PLAIN_TRIPS_KEPT = 0.6

# A station, and the line that one is on there. Before boarding and after alighting, that is "".
_State = tuple[str, str]


class Ride(NamedTuple):
    line: str
    stops: list[str]


class _Trips:
    """The best trips from one station. A stop costs 1, and boarding a line costs `boarding`."""

    def __init__(self, network: Network, start: str, boarding: float) -> None:
        self._network, self._boarding = network, boarding
        self._routes = least_cost((start, ""), self._leads_to, self._cost)

    def _leads_to(self, state: _State) -> list[_State]:
        name, line = state
        if not line:
            return [(name, each) for each in self._network.serving[name]]
        return [(name, ""), *((there, line) for there, by in self._network.next_stops[name].items() if line in by)]

    def _cost(self, here: _State, there: _State) -> float:
        """Half of it is paid on boarding and half on alighting, so that no step is free."""
        return 1 if here[1] == there[1] else self._boarding / 2

    def rides(self, end: str) -> list[Ride]:
        states = self._routes.to((end, "")) if (end, "") in self._routes else []
        return [Ride(line, [name for name, _ in run]) for line, run in groupby(states, lambda state: state[1]) if line]

    def is_only(self, end: str) -> bool:
        return (end, "") in self._routes and is_only_best(self._routes, (end, ""), self._leads_to, self._cost)


def _only_trip(network: Network, start: str, end: str, boarding: float) -> list[Ride]:
    network.require_stations(start, end)
    trips = _Trips(network, start, boarding)
    require(trips.is_only(end), "not exactly one best trip")
    rides = trips.rides(end)
    require(len(rides) > 1, "the trip has no change")
    return rides


def _changes(rides: Sequence[Ride]) -> list[str]:
    return places(ride.stops[0] for ride in rides[1:])


def _only_trips(rng: Rng, network: Network, boarding: float, wanted: Table, slips: Table) -> Iterator[Operands]:
    """Wanted trips that are the only best ones."""
    for start, end in worst_first(rng, network, wanted, slips):
        if _Trips(network, start, boarding).is_only(end):
            yield {"start": start, "end": end}


def _lines_by_changes(network: Network, start: str) -> dict[str, int]:
    """For each line, the fewest changes that reach it."""

    def meets(line: str) -> list[str]:
        stops = network.lines[line].stops if line else [start]
        return [other for name in stops for other in network.serving[name]]

    return {line: rides - 1 for line, rides in fewest_steps("", meets).distance.items() if line}


def _fewest_changes(network: Network, start: str, end: str) -> int:
    changes = _lines_by_changes(network, start)
    return min(changes[line] for line in network.serving[end])


def _trips_with_changes(rng: Rng, level: int, network: Network, count: int, if_shortest: int) -> Iterator[Operands]:
    changes = best_trips(network, 1, DEAR).rides - 1
    wanted = changes == count
    alike = np.zeros_like(changes)
    if level < FIRST_HARD_LEVEL:
        # Some other trip has another answer, or else the map alone would give it.
        wanted &= any(_only_trips(rng, network, DEAR, (changes > 0) & ~wanted, alike))
    elif wanted.any():
        wanted &= best_trips(network, 1, 0).rides - 1 >= if_shortest
        if wanted.any():
            # What a careless reader would count is drawn apart from the answer, so that it tells little.
            wanted &= best_trips(stopping_everywhere(network), 1, DEAR).rides - 1 == rng.randrange(3)
    return _only_trips(rng, network, DEAR, wanted, alike)


def propose_changes(rng: Rng, params: Params, count: int) -> tuple[Metro, Operands]:
    needless = 0 if rng.chance(_PLAIN_TRIPS_KEPT) else 1
    if_shortest = max(count + needless, _CHANGES_IF_SHORTEST[params.level - 1] - rng.randrange(2))
    for metro in metros_of_few_changes(rng, _MAP_LEVELS[params.level - 1]):
        for trip in _trips_with_changes(rng, params.level, shown(metro), count, if_shortest):
            return metro, trip
    raise Reject("no trip needs that many changes")


def count_changes(network: Network, start: str, end: str) -> Solution:
    rides, changes = _only_trip(network, start, end, DEAR), _lines_by_changes(network, start)
    steps = [
        Step("first_reached" if count else "boarded", count=count, start=start, lines=sorted(lines, key=int))
        for count, lines in groupby(changes, changes.__getitem__)
        if count < len(rides)
    ]
    steps += [Step("served", end=end, line=rides[-1].line), *told(rides), Step("changes", count=len(rides) - 1)]
    return Solution(len(rides) - 1, _changes(rides), steps)


def _edits(metro: Metro, rng: Rng, start: str, end: str) -> Iterator[Metro]:
    """On a small map, both ends of the trip may have to move."""
    yield from edits(metro, rng)
    for one, other in rng.shuffled(permutations(sorted(metro.stations.keys() - {start, end}), 2)):
        yield metro.swapping(start, one).swapping(end, other)


def _lines_ridden(network: Network, start: str, end: str, boarding: float) -> tuple[str, ...]:
    return tuple(ride.line for ride in _Trips(network, start, boarding).rides(end))


def _looking_shortest(network: Network, start: str, end: str) -> tuple[str, ...]:
    return tuple(line for line, _ in network.rides_along(route_by_eye(network, start, end)))


def _changes_in(mistaken: Callable[[Network], Network]) -> Callable[[Network, str, str], int]:
    return lambda network, start, end: _fewest_changes(mistaken(network), start, end)


FEWEST_TRANSFERS_COUNT = Task(
    SCENE,
    "What is the fewest number of changes of line from one station to another?",
    count_changes,
    answer=Integer(levels=[range(1, 3), range(1, 4), range(1, 5), range(2, 6), range(3, 8)]),
    annotation="point_sequence",
    propose=propose_changes,
    edits=_edits,
    shortcuts=(
        Shortcut("straight-line distance", straight_distance),
        Shortcut("each crossing as an interchange", _changes_in(changing_at_crossings)),
        Shortcut("every line stops everywhere", _changes_in(stopping_everywhere)),
        Shortcut(
            "the changes on the route with the fewest stops",
            lambda network, start, end: len(_lines_ridden(network, start, end, _SLIGHT)) - 1,
        ),
        Shortcut(
            "the changes on the route that looks shortest",
            lambda network, start, end: len(_looking_shortest(network, start, end)) - 1,
        ),
        Shortcut("the number of interchanges", lambda network: sum(len(by) > 1 for by in network.serving.values())),
    ),
)


def _mistakes_misled(network: Network, quickest: Counts) -> Table:
    """Of the fewest changes, the fewest stops, the route that looks shortest, and every line stopping everywhere."""
    wrong = (
        best_trips(network, 1, DEAR).rides != quickest.rides,
        best_trips(network, 1, 0).rides != quickest.rides,
        stops_apart(network, on_the_page=True) != quickest.stops,
        best_trips(stopping_everywhere(network), STOP_MINUTES, CHANGE_MINUTES).rides != quickest.rides,
    )
    return np.asarray(np.sum(wrong, axis=0))


def propose_quickest(rng: Rng, params: Params, _: float) -> tuple[Metro, Operands]:
    metro = any_metro(rng, params)
    network, level = shown(metro), params.level - 1
    quickest = best_trips(network, STOP_MINUTES, CHANGE_MINUTES)
    misled = _mistakes_misled(network, quickest) * (params.level >= FIRST_HARD_LEVEL)
    wanted = (quickest.rides >= _FEWEST_RIDES[level]) & (misled >= _LEAST_MISLED[level])
    if params.level >= _FIRST_LARGE_LEVEL and not rng.chance(_SHORTEST_TRIPS_KEPT):
        wanted &= best_trips(network, 1, 0).rides != quickest.rides
    for trip in _only_trips(rng, network, CHANGE_MINUTES / STOP_MINUTES, wanted, misled):
        return metro, {**trip, "stop": STOP_MINUTES, "change": CHANGE_MINUTES}
    raise Reject("no quickest trip is hard enough")


def quickest_lines(network: Network, start: str, end: str, stop: int, change: int) -> Solution:
    rides = _only_trip(network, start, end, change / stop)
    stops, changes = sum(len(ride.stops) - 1 for ride in rides), len(rides) - 1
    minutes = stops * stop + changes * change
    steps = [Step("time", start=listed([start])[0], end=end), *told(rides)]
    steps.append(Step("minutes", stops=stops, stop=stop, changes=changes, change=change, minutes=minutes))
    among = math.perm(len(network.lines), min(len(rides), len(network.lines)))
    return Solution(tuple(ride.line for ride in rides), _changes(rides), steps, {"minutes": minutes}, among=among)


def _quickest_in(mistaken: Callable[[Network], Network]) -> Callable[[Network, str, str], tuple[str, ...]]:
    return lambda network, start, end: _lines_ridden(mistaken(network), start, end, CHANGE_MINUTES / STOP_MINUTES)


ROUTE_LINES = Task(
    SCENE,
    "Which lines does the quickest trip ride, and in what order?",
    quickest_lines,
    answer=Items(shown_as=("2", "1", "3")),
    annotation="point_sequence",
    propose=propose_quickest,
    shortcuts=(
        Shortcut("the fewest changes", lambda network, start, end: _lines_ridden(network, start, end, DEAR)),
        Shortcut("each crossing as an interchange", _quickest_in(changing_at_crossings)),
        Shortcut("the fewest stops", lambda network, start, end: _lines_ridden(network, start, end, _SLIGHT)),
        Shortcut("the route that looks shortest", _looking_shortest),
        Shortcut("every line stops everywhere", _quickest_in(stopping_everywhere)),
        Shortcut(
            "the lines at its ends", lambda network, start, end: (network.serving[start][0], network.serving[end][0])
        ),
    ),
)
