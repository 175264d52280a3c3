"""The fewest stops from one station to another, with all stations open or one closed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from trueink.kit.graphs import Routes, fewest_steps, is_only_best
from trueink.protocol.vocabulary import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.graph.metro.content import Metro, Network, listed, places, shown, told
from trueink.tasks.graph.metro.mistakes import changing_at_crossings, stopping_everywhere, straight_distance
from trueink.tasks.graph.metro.sampling import Params, any_metro, least_slip
from trueink.tasks.graph.metro.scene import SCENE

_STARTS_TRIED = 60
# By level, the fewest lines that the trip rides.
_FEWEST_RIDES = (1, 1, 2, 4, 6)


def _onward(network: Network, closed: str) -> Callable[[str], Iterable[str]]:
    return lambda name: () if name == closed else network.next_stops[name]


def _routes(network: Network, start: str, closed: str = "") -> Routes[str, int]:
    """A route may end at the closed station, but not go on from it."""
    return fewest_steps(start, _onward(network, closed))


def _is_only(network: Network, routes: Routes[str, int], end: str, closed: str) -> bool:
    return is_only_best(routes, end, _onward(network, closed), lambda one, other: 1)


def _rides(network: Network, route: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """The route in stretches, each as far as one line goes."""
    stretch, lines = [route[0]], set(network.lines)
    for here, there in pairwise(route):
        if lines.isdisjoint(network.next_stops[here][there]):
            yield min(lines), stretch
            stretch, lines = [here], set(network.lines)
        lines.intersection_update(network.next_stops[here][there])
        stretch.append(there)
    yield min(lines), stretch


def fewest_stops(network: Network, start: str, end: str, closed: str = "") -> Solution:
    network.require_stations(start, end, closed or end)
    routes = _routes(network, start, closed)
    require(end in routes and _is_only(network, routes, end, closed), "not exactly one shortest route")
    route = routes.to(end)
    steps = [Step("avoid", closed=listed([closed])[0])] if closed else []
    steps += [Step("spread", start=listed([start])[0], end=end), *told(_rides(network, route))]
    return Solution(len(route) - 1, places(route[1:]), [*steps, Step("stops", count=len(route) - 1)])


class _Search:
    """Looks on one map for trips of a length that only one route has, and none betters."""

    def __init__(self, rng: Rng, params: Params, length: int) -> None:
        self.metro = any_metro(rng, params)
        self.network = shown(self.metro)
        self.starts = rng.shuffled(self.network.stations)[:_STARTS_TRIED]
        self._rng, self._length, self._rides = rng, length, _FEWEST_RIDES[params.level - 1]
        self._slip = least_slip(rng, params)
        self._careless = stopping_everywhere(self.network) if self._slip else self.network

    def ends(self, start: str, closed: str = "") -> Iterator[str]:
        network, routes = self.network, _routes(self.network, start, closed)
        for end in self._rng.shuffled(name for name, stops in routes.distance.items() if stops == self._length):
            if (
                end != closed
                and len(list(_rides(network, routes.to(end)))) >= self._rides
                and _is_only(network, routes, end, closed)
                and abs(_routes(self._careless, start, closed).distance.get(end, 0) - self._length) >= self._slip
            ):
                yield end


def propose_trip(rng: Rng, params: Params, length: int) -> tuple[Metro, Operands]:
    search = _Search(rng, params, length)
    for start in search.starts:
        for end in search.ends(start):
            return search.metro, {"start": start, "end": end}
    raise Reject("no trip is that long")


def propose_detour(rng: Rng, params: Params, length: int) -> tuple[Metro, Operands]:
    """The closure always makes the trip longer."""
    search = _Search(rng, params, length)
    passed = [name for name, onward in search.network.next_stops.items() if len(onward) > 1]
    for start in search.starts:
        usual = _routes(search.network, start)
        for closed in rng.sample(passed, min(4, len(passed))):
            for end in search.ends(start, closed):
                if usual.distance[end] < length:
                    return search.metro, {"start": start, "end": end, "closed": closed}
    raise Reject("no detour is that long")


def _stops_in(mistaken: Callable[[Network], Network]) -> Callable[..., int | None]:
    return lambda network, start, end, closed="": _routes(mistaken(network), start, closed).distance.get(end)


_SHORTCUTS = (
    Shortcut("straight-line distance", straight_distance),
    Shortcut("each crossing as an interchange", _stops_in(changing_at_crossings)),
    Shortcut("every line stops everywhere", _stops_in(stopping_everywhere)),
)

SHORTEST_PATH_LENGTH = Task(
    SCENE,
    "What is the fewest number of stops from one station to another?",
    fewest_stops,
    answer=Integer(levels=[range(2, 6), range(3, 8), range(5, 11), range(7, 14), range(10, 17)]),
    annotation="point_sequence",
    propose=propose_trip,
    shortcuts=_SHORTCUTS,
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
