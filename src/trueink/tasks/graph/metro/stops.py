"""The fewest stops from one station to another, with all stations open or one closed."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import Routes, fewest_steps, is_only_best
from trueink.tasks.graph.metro.content import Metro, Network, listed, places, shown, told
from trueink.tasks.graph.metro.mistakes import (
    changing_at_crossings,
    route_by_eye,
    stopping_everywhere,
    straight_distance,
)
from trueink.tasks.graph.metro.sampling import FIRST_HARD_LEVEL, Params, any_metro
from trueink.tasks.graph.metro.scene import SCENE
from trueink.tasks.graph.metro.tables import DEAR, Table, best_trips, slip, stops_apart, worst_first

_CLOSURES_TRIED = 16
# By level, how far the mistakes must slip in all.
_LEAST_SLIPS, _LEAST_SLIPS_ON_A_DETOUR = (0, 0, 3, 3, 4), (0, 0, 2, 2, 3)
# By level, the fewest lines that the trip rides.
_FEWEST_RIDES = (1, 1, 2, 4, 6)


def _onward(network: Network, closed: str) -> Callable[[str], Iterable[str]]:
    return lambda name: () if name == closed else network.next_stops[name]


def _routes(network: Network, start: str, closed: str = "") -> Routes[str, int]:
    """A route may end at the closed station, but not go on from it."""
    return fewest_steps(start, _onward(network, closed))


def _is_only(network: Network, routes: Routes[str, int], end: str, closed: str) -> bool:
    return is_only_best(routes, end, _onward(network, closed), lambda one, other: 1)


def fewest_stops(network: Network, start: str, end: str, closed: str = "") -> Solution:
    network.require_stations(start, end, closed or end)
    routes = _routes(network, start, closed)
    require(end in routes and _is_only(network, routes, end, closed), "not exactly one shortest route")
    route = routes.to(end)
    steps = [Step("avoid", closed=listed([closed])[0])] if closed else []
    steps += [Step("spread", start=listed([start])[0], end=end), *told(network.rides_along(route))]
    return Solution(len(route) - 1, places(route[1:]), [*steps, Step("stops", count=len(route) - 1)])


def _sound_trips(
    rng: Rng, params: Params, network: Network, wanted: Table, slips: Table, closed: str = ""
) -> Iterator[Operands]:
    """Those that only one route makes so short, and that ride enough lines."""
    for start, end in worst_first(rng, network, wanted, slips):
        routes = _routes(network, start, closed)
        rides = list(network.rides_along(routes.to(end)))
        if len(rides) >= _FEWEST_RIDES[params.level - 1] and _is_only(network, routes, end, closed):
            yield {"start": start, "end": end}


def _slips(network: Network, careless: Network, length: int, closed: str = "") -> Table:
    """For one who takes the route that looks shortest, and one who takes every line to stop everywhere."""
    by_eye = stops_apart(network, closed, on_the_page=True)
    return np.asarray(slip(by_eye, length) + slip(stops_apart(careless, closed), length))


def propose_trip(rng: Rng, params: Params, length: int) -> tuple[Metro, Operands]:
    metro = any_metro(rng, params)
    network, level = shown(metro), params.level - 1
    stops, rides = best_trips(network, 1, 0)
    slips = _slips(network, stopping_everywhere(network), length) + slip(best_trips(network, 1, DEAR).stops, length, 1)
    wanted = (stops == length) & (rides >= _FEWEST_RIDES[level]) & (slips >= _LEAST_SLIPS[level])
    for trip in _sound_trips(rng, params, network, wanted, slips * (params.level >= FIRST_HARD_LEVEL)):
        return metro, trip
    raise Reject("no trip of that length is hard enough")


def propose_detour(rng: Rng, params: Params, length: int) -> tuple[Metro, Operands]:
    """The closure always makes the trip longer."""
    metro = any_metro(rng, params)
    network = shown(metro)
    usual, careless = stops_apart(network), stopping_everywhere(network)
    passed = [name for name, onward in network.next_stops.items() if len(onward) > 1]
    for closed in rng.shuffled(passed)[:_CLOSURES_TRIED]:
        wanted = (stops_apart(network, closed) == length) & (usual < length)
        if wanted.any():
            slips = _slips(network, careless, length, closed) * (params.level >= FIRST_HARD_LEVEL)
            wanted &= slips >= _LEAST_SLIPS_ON_A_DETOUR[params.level - 1]
            for trip in _sound_trips(rng, params, network, wanted, slips, closed):
                return metro, {**trip, "closed": closed}
    raise Reject("no detour of that length is hard enough")


def _looking_shortest(network: Network, start: str, end: str, closed: str = "") -> int:
    return len(route_by_eye(network, start, end, closed)) - 1


def _with_fewest_changes(network: Network, start: str, end: str) -> int:
    row, column = map(list(network.serving).index, (start, end))
    return int(best_trips(network, 1, DEAR).stops[row, column])


def _stops_in(mistaken: Callable[[Network], Network]) -> Callable[..., int | None]:
    return lambda network, start, end, closed="": _routes(mistaken(network), start, closed).distance.get(end)


_SHORTCUTS = (
    Shortcut("straight-line distance", straight_distance),
    Shortcut("each crossing as an interchange", _stops_in(changing_at_crossings)),
    Shortcut("every line stops everywhere", _stops_in(stopping_everywhere)),
    Shortcut("the route that looks shortest", _looking_shortest),
)

SHORTEST_PATH_LENGTH = Task(
    SCENE,
    "What is the fewest number of stops from one station to another?",
    fewest_stops,
    answer=Integer(levels=[range(2, 6), range(3, 8), range(5, 11), range(7, 14), range(10, 17)]),
    annotation="point_sequence",
    propose=propose_trip,
    shortcuts=(*_SHORTCUTS, Shortcut("the trip with the fewest changes", _with_fewest_changes)),
)

CLOSURE_DETOUR_LENGTH = Task(
    SCENE,
    "What is the fewest number of stops between two stations, when a third is closed?",
    fewest_stops,
    answer=Integer(levels=[range(3, 6), range(4, 8), range(6, 12), range(8, 15), range(11, 18)]),
    annotation="point_sequence",
    propose=propose_detour,
    shortcuts=(
        *_SHORTCUTS,
        Shortcut("without the closure", lambda network, start, end: _routes(network, start).distance[end]),
    ),
)
