"""A map as it is drawn, the network that a viewer sees in it, and its smallest changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

from trueink.authoring import LARGE, SMALL, Rng, Step, require
from trueink.caching import cached_property
from trueink.picture import Box, Point


class Level(NamedTuple):
    """Lines run between the points of a grid, `pitch` apart, through about `length` of them.

    A line is `width` wide, and a name's capitals are `size` tall.
    """

    canvas: Box
    columns: int
    rows: int
    pitch: int
    lines: int
    length: int
    width: float
    size: float

    @property
    def radius(self) -> float:
        """That of a station's marker."""
        return self.width + 0.5

    @property
    def lane(self) -> float:
        """How far apart lines on one track are. A marker on one stays clear of the next."""
        return 1.5 * self.width + 3


LEVELS = (
    Level(SMALL, 6, 5, 112, 3, 5, 10, 14),
    Level(SMALL, 8, 6, 92, 4, 7, 9, 13),
    Level(LARGE, 11, 8, 96, 5, 12, 8, 13),
    Level(LARGE, 14, 10, 75, 7, 16, 7, 12),
    Level(LARGE, 17, 12, 63, 10, 23, 6, 11),
)


class Track(NamedTuple):
    """Where one line runs: a point for each point of the grid that it passes."""

    points: tuple[Point, ...]
    is_loop: bool


class Label(NamedTuple):
    box: Box
    align: Literal["left", "centre", "right"]


class Station(NamedTuple):
    """`stops` gives, for each line that stops here, which point of its track this is."""

    stops: Mapping[str, int]
    label: Label


@dataclass(frozen=True)
class Metro:
    level: int
    tracks: Mapping[str, Track]
    stations: Mapping[str, Station]

    def spots(self, name: str) -> list[Point]:
        """The points that a station's marker covers."""
        return [self.tracks[line].points[index] for line, index in self.stations[name].stops.items()]

    def swapping(self, one: str, other: str) -> "Metro":
        return replace(self, stations={**self.stations, one: self.stations[other], other: self.stations[one]})

    def stops_of(self, line: str) -> list[tuple[int, str]]:
        return sorted((station.stops[line], name) for name, station in self.stations.items() if line in station.stops)


class Line(NamedTuple):
    stops: tuple[str, ...]
    is_loop: bool

    @classmethod
    def through(cls, stops: Sequence[str], is_loop: bool) -> "Line":
        """Of the orders that list the same line, it takes the first in the alphabet."""
        starts = range(len(stops) if is_loop else 1)
        return cls(min((*way[at:], *way[:at]) for way in (stops, stops[::-1]) for at in starts), is_loop)

    @property
    def hops(self) -> list[tuple[str, str]]:
        return list(pairwise(self.stops + self.stops[: self.is_loop]))


@dataclass(frozen=True)
class Network:
    lines: Mapping[str, Line]
    stations: Mapping[str, Point]

    @cached_property
    def serving(self) -> Mapping[str, list[str]]:
        """The lines that stop at each station."""
        serving: dict[str, list[str]] = {name: [] for name in sorted(self.stations)}
        for number, line in sorted(self.lines.items()):
            for name in line.stops:
                serving[name].append(number)
        return serving

    @cached_property
    def next_stops(self) -> Mapping[str, Mapping[str, list[str]]]:
        """From each station, the stations one stop away, and the lines that go there."""
        onward: dict[str, dict[str, list[str]]] = {name: {} for name in sorted(self.stations)}
        for number, line in sorted(self.lines.items()):
            for one, other in line.hops:
                onward[one].setdefault(other, []).append(number)
                onward[other].setdefault(one, []).append(number)
        return onward

    def rides_along(self, route: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        """The route in stretches, each as far as one line goes."""
        stretch, lines = [route[0]], set(self.lines)
        for here, there in pairwise(route):
            if lines.isdisjoint(self.next_stops[here][there]):
                yield min(lines), stretch
                stretch, lines = [here], set(self.lines)
            lines.intersection_update(self.next_stops[here][there])
            stretch.append(there)
        yield min(lines), stretch

    def require_stations(self, *names: str) -> None:
        require(all(name in self.stations for name in names), "a station that is named is gone")


def shown(metro: Metro) -> Network:
    lines = {
        line: Line.through([name for _, name in metro.stops_of(line)], track.is_loop)
        for line, track in metro.tracks.items()
    }
    stations = {}
    for name in metro.stations:
        xs, ys = zip(*metro.spots(name), strict=True)
        stations[name] = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return Network(lines, stations)


def edits(metro: Metro, rng: Rng) -> Iterator[Metro]:
    """A station goes, and the trains run through. Failing that, two stations swap names, those of one length first."""
    stations, names = metro.stations, rng.shuffled(metro.stations)
    for name in names:
        yield replace(metro, stations={other: each for other, each in stations.items() if other != name})
    for one, other in sorted(rng.shuffled(combinations(names, 2)), key=lambda pair: abs(len(pair[0]) - len(pair[1]))):
        yield metro.swapping(one, other)


def places(names: Iterable[str]) -> list[str]:
    return [f"station-{name}" for name in names]


def listed(names: Iterable[str]) -> list[Step]:
    return [Step("station", name=name, at=f"station-{name}") for name in names]


def told(rides: Iterable[tuple[str, Sequence[str]]]) -> list[Step]:
    """A step for each ride: a line, and its stops from the one where it is boarded."""
    return [Step("ride", line=line, start=stops[0], stops=listed(stops[1:])) for line, stops in rides]
