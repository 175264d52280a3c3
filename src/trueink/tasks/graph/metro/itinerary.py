"""Where a trip ends that is given as rides: each a line, a terminus to head for, and a number of stops."""

import math
from collections.abc import Mapping
from itertools import permutations
from typing import Any, NamedTuple

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, require
from trueink.tasks.graph.metro.content import Network, listed
from trueink.tasks.graph.metro.mistakes import stopping_everywhere
from trueink.tasks.graph.metro.sampling import FIRST_HARD_LEVEL, Params
from trueink.tasks.graph.metro.scene import SCENE

# By level, the number of rides, and the fewest stops of each.
_RIDES, _FEWEST_STOPS = (1, 1, 2, 3, 4), (2, 3, 2, 3, 4)
# Left to chance, most last rides would begin at the earliest station that they can.
_EARLIEST_CHANGES_KEPT = 0.25
# A trip is plain if it ends at the same station for one who counts every station passed.
_PLAIN_TRIPS_KEPT = 1 / 7


class _Ride(NamedTuple):
    line: str
    towards: str
    stops: int


def _ahead(network: Network, here: str, line: str, towards: str) -> tuple[str, ...]:
    """The stops from here to the terminus; none if the line has no such way."""
    stops = network.lines[line].stops
    stops = stops[::-1] if stops[0] == towards else stops
    return stops[stops.index(here) + 1 :] if here in stops and stops[-1] == towards else ()


def _shared(network: Network, line: str, other: str) -> list[str]:
    return [name for name in network.lines[line].stops if other in network.serving[name]]


def _ask(rng: Rng, network: Network, params: Params) -> Operands:
    """The trip is planned backwards from its end. Two lines in a row share several stations, so no ride is idle."""
    here, rides = rng.choice(sorted(network.stations)), list[_Ride]()
    count, fewest = _RIDES[params.level - 1], _FEWEST_STOPS[params.level - 1]
    end, visited = here, {here}
    while len(rides) < count:
        choices = [
            (start, _Ride(line, towards, stops))
            for line in network.serving[here]
            if not network.lines[line].is_loop
            and (not rides or (line != rides[0].line and len(_shared(network, line, rides[0].line)) > 1))
            for towards, away in permutations((network.lines[line].stops[0], network.lines[line].stops[-1]))
            if towards != here or rides
            for stops, start in enumerate(_ahead(network, here, line, away), 1)
            if stops >= fewest and start not in visited and (len(rides) == count - 1 or len(network.serving[start]) > 1)
        ]
        require(choices, "no ride leads here")
        here, ride = rng.choice(choices)
        visited.add(here)
        rides.insert(0, ride)
    operands = {f"{key}{n}": value for n, ride in enumerate(rides, 1) for key, value in ride._asdict().items()}
    operands |= {"start": here, "rides": str(count)}
    require(count == 1 or len(_only_the_last_ride(network, **operands)) > 1, "the last ride gives the answer away")
    if count > 1 and _from_the_earliest_change(network, **operands) == end:
        require(rng.chance(_EARLIEST_CHANGES_KEPT), "the last ride begins as early as it can")
    if params.level >= FIRST_HARD_LEVEL and not rng.chance(_PLAIN_TRIPS_KEPT):
        require(_counting_stations_passed(network, **operands) != end, "no line runs past a station on the way")
    return operands


def _rides(operands: Mapping[str, Any]) -> list[_Ride]:
    return [_Ride(*(operands[f"{key}{n + 1}"] for key in _Ride._fields)) for n in range(int(operands["rides"]))]


def last_station(network: Network, start: str, **operands: Any) -> Solution:
    here, steps = start, []
    for line, towards, stops in _rides(operands):
        passed = _ahead(network, here, line, towards)[:stops]
        require(len(passed) == stops, "the line does not go that far")
        steps.append(Step("ride_towards", line=line, start=listed([here])[0], towards=towards, stops=listed(passed)))
        here = passed[-1]
    return Solution(here, f"station-{here}", steps, among=len(network.stations))


def _after(network: Network, here: str, ride: _Ride) -> str:
    """A ride that would overshoot ends at the terminus."""
    return (here, *_ahead(network, here, ride.line, ride.towards))[: ride.stops + 1][-1]


def _last_change(network: Network, start: str, rides: list[_Ride]) -> str:
    for ride in rides[:-1]:
        start = _after(network, start, ride)
    return start


def _only_the_last_ride(network: Network, start: str, **operands: Any) -> set[str]:
    *before, last = _rides(operands)
    starts = _shared(network, before[-1].line, last.line) if before else network.lines[last.line].stops
    return {ahead[last.stops - 1] for name in starts if len(ahead := _ahead(network, name, *last[:2])) >= last.stops}


def _from_the_earliest_change(network: Network, start: str, **operands: Any) -> str:
    last = _rides(operands)[-1]
    ends = sorted(_only_the_last_ride(network, start, **operands))
    return max(ends, key=lambda name: len(_ahead(network, name, last.line, last.towards)))


def _from_the_farthest_change(network: Network, start: str, **operands: Any) -> str:
    """Of the changes that leave room for the last ride, the one farthest from the start."""
    *before, last = _rides(operands)
    at, changes = network.stations, _shared(network, before[-1].line, last.line) if before else [start]
    roomy = [name for name in changes if len(_ahead(network, name, last.line, last.towards)) >= last.stops]
    return _after(network, max(roomy, key=lambda name: math.dist(at[start], at[name])), last)


def _counting_stations_passed(network: Network, start: str, **operands: Any) -> str:
    everywhere = stopping_everywhere(network)
    for ride in _rides(operands):
        start = _after(everywhere, start, ride)
    return start


def _by_straight_distance(network: Network, start: str, **operands: Any) -> str:
    """The station of the last line whose distance from the change suits the number of stops."""
    rides, at = _rides(operands), network.stations
    change, line = _last_change(network, start, rides), network.lines[rides[-1].line]
    far = rides[-1].stops * min(math.dist(at[one], at[other]) for one, other in line.hops)
    return min(line.stops, key=lambda name: abs(math.dist(at[change], at[name]) - far))


STATION_AFTER_STOPS_LABEL = Task(
    SCENE,
    "At which station does a trip end that is given line by line, in numbers of stops?",
    last_station,
    answer=Text(shown_as="Station name"),
    annotation="point",
    ask=_ask,
    shortcuts=(
        Shortcut("only the last ride, from any change", _only_the_last_ride),
        Shortcut("only the last ride, from the earliest change", _from_the_earliest_change),
        Shortcut("only the last ride, from the farthest change", _from_the_farthest_change),
        Shortcut("every line stops everywhere", _counting_stations_passed),
        Shortcut("straight-line distance", _by_straight_distance),
    ),
)
