"""The best trips between all stations at once, for finding the few on which a mistake goes wrong.

A table has a row and a column for each station, in the order of the alphabet. It holds 0 where there is no trip.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Rng
from trueink.tasks.graph.metro.content import Network

Table = NDArray[Any]

# A leg is stored as `cost * _LEGS + 1`, so that a sum of legs also counts them.
_LEGS, _NO_WAY = 128, 2**29
_TRIPS_TRIED = 40
# What costs this many times more than the rest is always avoided first.
DEAR = 1000


class Counts(NamedTuple):
    stops: Table
    rides: Table


def _no_legs(network: Network) -> tuple[dict[str, int], Table]:
    rows = {name: row for row, name in enumerate(network.serving)}
    return rows, np.full((len(rows), len(rows)), _NO_WAY, dtype=np.int32)


def _cheapest(legs: Table) -> tuple[Table, Table]:
    """The cost and the number of legs of each best trip, by Floyd and Warshall's method. Ties go to the fewest legs."""
    np.fill_diagonal(legs, 0)
    for via in range(len(legs)):
        np.minimum(legs, legs[:, via, None] + legs[via], out=legs)
    return np.divmod(legs % _NO_WAY, _LEGS)


def stops_apart(network: Network, closed: str = "", *, on_the_page: bool = False) -> Table:
    """The fewest stops, or else those of the route that looks shortest."""
    (rows, legs), at = _no_legs(network), network.stations
    for here, onward in network.next_stops.items():
        for there in onward:
            if closed not in (here, there):
                legs[rows[here], rows[there]] = (
                    round(math.dist(at[here], at[there])) if on_the_page else 1
                ) * _LEGS + 1
    return _cheapest(legs)[1]


def best_trips(network: Network, stop: int, boarding: int) -> Counts:
    """With these costs for a stop, and for boarding a line."""
    rows, legs = _no_legs(network)
    for line in network.lines.values():
        served, along = np.array([rows[name] for name in line.stops]), np.arange(len(line.stops))
        stops = abs(along[:, None] - along)
        stops = np.minimum(stops, len(along) - stops) if line.is_loop else stops
        pairs = served[:, None], served
        legs[pairs] = np.minimum(legs[pairs], (stops * stop + boarding) * _LEGS + 1)
    cost, rides = _cheapest(legs)
    return Counts((cost - rides * boarding) // stop, rides)


def slip(mistaken: Table, true: Table | int, most: int = 2) -> Table:
    """How far off a mistaken count is. Up to `most`, further is better, as one who is always off by one soon learns."""
    return np.asarray(np.minimum(abs(mistaken - true), most))


def worst_first(rng: Rng, network: Network, wanted: Table, slips: Table) -> Iterator[tuple[str, str]]:
    """The ends of some wanted trips, first those on which mistakes slip most."""
    names, pairs = list(network.serving), rng.shuffled(np.flatnonzero(wanted).tolist())
    for pair in sorted(pairs, key=slips.item, reverse=True)[:_TRIPS_TRIED]:
        yield names[pair // len(names)], names[pair % len(names)]
