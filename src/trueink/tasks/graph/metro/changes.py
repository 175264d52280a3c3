"""Trips on which changing lines has a cost: the one with the fewest changes, and the quickest."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, permutations
from typing import NamedTuple

from trueink.kit.graphs import fewest_steps, is_only_best, least_cost
from trueink.protocol.vocabulary import Integer, Items, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.graph.metro.content import Metro, Network, edits, listed, places, shown, told
from trueink.tasks.graph.metro.mistakes import changing_at_crossings, stopping_everywhere, straight_distance
from trueink.tasks.graph.metro.sampling import FIRST_HARD_LEVEL, Params, any_metro, metro_of_few_changes
from trueink.tasks.graph.metro.scene import SCENE

# A change that costs this many stops is always avoided first.
_DEAR = 1000
# In the quickest trip, the minutes of a stop and of a change; and by level, the fewest lines that it rides.
STOP_MINUTES, CHANGE_MINUTES = 2, 3
_FEWEST_RIDES = (2, 2, 3, 4, 5)
_STARTS_TRIED = 12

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


def _trips_of(rng: Rng, network: Network, boarding: float, counts: range) -> Iterator[tuple[str, str, list[Ride]]]:
    """Trips that are the only best ones, and ride one of these numbers of lines."""
    for start in rng.shuffled(network.stations)[:_STARTS_TRIED]:
        trips = _Trips(network, start, boarding)
        for end in rng.shuffled(network.stations):
            if len(rides := trips.rides(end)) in counts and trips.is_only(end):
                yield start, end, rides


def _lines_by_changes(network: Network, start: str) -> dict[str, int]:
    """For each line, the fewest changes that reach it."""

    def meets(line: str) -> list[str]:
        stops = network.lines[line].stops if line else [start]
        return [other for name in stops for other in network.serving[name]]

    return {line: rides - 1 for line, rides in fewest_steps("", meets).distance.items() if line}


def _fewest_changes(network: Network, start: str, end: str) -> int:
    changes = _lines_by_changes(network, start)
    return min(changes[line] for line in network.serving[end])


def _ends_after(network: Network, start: str, count: int) -> list[str]:
    changes = _lines_by_changes(network, start)
    return [end for end, lines in network.serving.items() if min(map(changes.__getitem__, lines)) == count]


def propose_changes(rng: Rng, params: Params, count: int) -> tuple[Metro, Operands]:
    metro = metro_of_few_changes(rng, params)
    network = shown(metro)
    if params.level < FIRST_HARD_LEVEL:
        others = (rides for _, _, rides in _trips_of(rng, network, _DEAR, range(2, 6)) if len(rides) != count + 1)
        require(any(others), "the map alone gives the answer")
    # What a careless reader would count is drawn apart from the answer, so that it tells little.
    careless = stopping_everywhere(network) if params.level >= FIRST_HARD_LEVEL else None
    miscount = rng.randrange(3)
    for start in rng.shuffled(network.stations)[: 3 * _STARTS_TRIED]:
        ends = _ends_after(network, start, count)
        if careless and ends:
            ends = sorted(set(ends).intersection(_ends_after(careless, start, miscount)))
        if ends:
            trips = _Trips(network, start, _DEAR)
            if end := next(filter(trips.is_only, rng.shuffled(ends)), None):
                return metro, {"start": start, "end": end}
    raise Reject("no trip needs that many changes")


def count_changes(network: Network, start: str, end: str) -> Solution:
    rides, changes = _only_trip(network, start, end, _DEAR), _lines_by_changes(network, start)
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
        Shortcut("the number of interchanges", lambda network: sum(len(by) > 1 for by in network.serving.values())),
    ),
)


def _lines_ridden(network: Network, start: str, end: str, boarding: float) -> tuple[str, ...]:
    return tuple(ride.line for ride in _Trips(network, start, boarding).rides(end))


def propose_quickest(rng: Rng, params: Params, _: float) -> tuple[Metro, Operands]:
    """At the hard levels, the quickest trip is not one with the fewest changes."""
    metro = any_metro(rng, params)
    network, counts = shown(metro), range(_FEWEST_RIDES[params.level - 1], 9)
    for start, end, rides in _trips_of(rng, network, CHANGE_MINUTES / STOP_MINUTES, counts):
        if params.level < FIRST_HARD_LEVEL or _fewest_changes(network, start, end) < len(rides) - 1:
            return metro, {"start": start, "end": end, "stop": STOP_MINUTES, "change": CHANGE_MINUTES}
    raise Reject("no quickest trip rides enough lines")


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
        Shortcut("the fewest changes", lambda network, start, end: _lines_ridden(network, start, end, _DEAR)),
        Shortcut("each crossing as an interchange", _quickest_in(changing_at_crossings)),
        Shortcut(
            "the lines at its ends", lambda network, start, end: (network.serving[start][0], network.serving[end][0])
        ),
    ),
)
