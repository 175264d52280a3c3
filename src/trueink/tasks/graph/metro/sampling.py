"""Puts stations on the lines: wherever a name has room, but not at every crossing, and not for every line."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from trueink.authoring import Axis, Reject, Rng, TaskParams, require
from trueink.kit.graphs import components
from trueink.tasks.graph.metro.content import LEVELS, Metro, Station
from trueink.tasks.graph.metro.labels import Lettering, gap_between
from trueink.tasks.graph.metro.names import LONG_NAMES, SHORT_NAMES
from trueink.tasks.graph.metro.styles import STYLES
from trueink.tasks.graph.metro.tracks import Course, courses

FIRST_HARD_LEVEL, _FEWEST_STOPS, _RANKINGS = 3, 3, 8
# By level: how often a crossing is left bare though a name would fit, and a line on shared track runs past a station.
_BARE_CROSSINGS, _SKIPPED = (0, 0.1, 0.2, 0.15, 0.1), (0, 0, 0.5, 0.45, 0.45)
_NEIGHBOURS = [complex(x, y) for x in range(-2, 3) for y in (-1, 0, 1) if x or y]

# For each line that passes a point of the grid, which of its nodes that is.
_Passing = dict[str, int]


class Params(TaskParams):
    style: Annotated[str, Axis("What the map is drawn as.", tuple(STYLES), look=True)]


def _passing(lines: Mapping[str, Course]) -> dict[complex, _Passing]:
    passing: defaultdict[complex, _Passing] = defaultdict(dict)
    for line, course in lines.items():
        for index, node in enumerate(course.nodes):
            passing[node][line] = index
    return dict(passing)


def _side_by_side(lines: Mapping[str, Course], here: _Passing) -> list[str]:
    """The lines in the order of their lanes, if they all come and go together."""
    ways = {line: lines[line].around(index) for line, index in here.items()}
    into, out = next(iter(ways.values()))
    if any(way not in ((into, out), (-out, -into)) for way in ways.values()):
        return []
    return sorted(here, key=lambda line: lines[line].lane * (1 if ways[line][0] == into else -1))


def _stopping(rng: Rng, level: int, lines: Mapping[str, Course], here: _Passing) -> list[str]:
    """Only a line in an outer lane can run past a marker. The one with the higher number is the express."""
    if len(here) == 1:
        return list(here)
    if abreast := _side_by_side(lines, here):
        while len(abreast) > 1 and rng.chance(_SKIPPED[level - 1]):
            abreast.remove(max(abreast[0], abreast[-1], key=int))
        return abreast
    return [] if rng.chance(_BARE_CROSSINGS[level - 1]) else list(here)


def any_metro(rng: Rng, params: Params) -> Metro:
    return _with_stations(rng, params.level, courses(rng, LEVELS[params.level - 1]))


def _with_stations(rng: Rng, level: int, lines: Mapping[str, Course]) -> Metro:
    sizes, passing = LEVELS[level - 1], _passing(lines)
    tracks = {line: course.track(sizes) for line, course in lines.items()}
    spots = {node: {line: tracks[line].points[at] for line, at in here.items()} for node, here in passing.items()}
    names = rng.shuffled(LONG_NAMES if level <= FIRST_HARD_LEVEL else SHORT_NAMES)
    lettering, stations = Lettering(sizes, tracks.values()), {}
    # Where lines meet there is least room, so those names are placed first.
    for node in sorted(rng.shuffled(passing), key=lambda node: len(passing[node]) == 1):
        if names and (stopping := _stopping(rng, level, lines, passing[node])):
            rivals = [spot for step in _NEIGHBOURS if node + step in spots for spot in spots[node + step].values()]
            if label := lettering.place(names[-1], [spots[node][line] for line in stopping], rivals):
                stations[names.pop()] = Station({line: passing[node][line] for line in stopping}, label)
    return _checked(Metro(level, tracks, stations))


def _checked(metro: Metro) -> Metro:
    served = {line: [each.stops for each in metro.stations.values() if line in each.stops] for line in metro.tracks}
    require(min(map(len, served.values())) >= _FEWEST_STOPS, "a line has too few stations")
    parts = components(served, lambda line: [other for stops in served[line] for other in stops])
    require(len(parts) == 1, "a line cannot be reached")
    return metro


def metros_of_few_changes(rng: Rng, level: int) -> Iterator[Metro]:
    """Several from the same lines and names, which are slow to place."""
    lines = courses(rng, LEVELS[level - 1])
    metro = _with_stations(rng, level, lines)
    for _ in range(_RANKINGS):
        with suppress(Reject):
            yield _with_few_changes(rng, metro, lines)


def _with_few_changes(rng: Rng, metro: Metro, lines: Mapping[str, Course]) -> Metro:
    """Lines are ranked along a random walk over their interchanges. Only those between near ranks remain.

    On shared track, any other is left to the line beside its name. At a crossing it goes.
    """
    pairs = [station.stops for station in metro.stations.values() if len(station.stops) == 2]
    ranks: dict[str, int] = {}

    def walk(line: str, rank: int) -> None:
        ranks[line] = rank
        for other in rng.shuffled(other for pair in pairs if line in pair for other in pair):
            if other not in ranks:
                walk(other, rank + 1)

    walk(rng.choice(list(metro.tracks)), 0)
    require(len(ranks) == len(metro.tracks), "a line cannot be reached")
    require(max(ranks.values()) > 1, "all lines may meet")
    stations = {}
    for name, (stops, label) in metro.stations.items():
        if all(abs(ranks[one] - ranks[other]) <= 1 for one in stops for other in stops):
            stations[name] = Station(stops, label)
        elif _side_by_side(lines, dict(stops)):
            line = min(stops, key=lambda line: gap_between(label.box, metro.tracks[line].points[stops[line]]))
            stations[name] = Station({line: stops[line]}, label)
    return _checked(replace(metro, stations=stations))
