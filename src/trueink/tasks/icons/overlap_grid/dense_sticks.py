"""Threads sticks through a pile that is too dense for them to be dropped at random."""

import math
from collections.abc import Sequence
from itertools import pairwise

from trueink.authoring import Rng
from trueink.picture import Point
from trueink.picture.outline import polar
from trueink.tasks.icons.overlap_grid.pieces import (
    BETWEEN_CROSSINGS,
    END_ROOM,
    LEAST_SINE,
    TABLE,
    Stick,
    anywhere,
    crossing_reach,
    dropped_sticks,
    scattered,
)

# From one distance along a line to another.
Stretch = tuple[float, float]
_MOST_DROPPED = 22
_SHORTEST, _LONGEST = 190, 640
_SLACK = 1  # px, for the rounding of a stick's ends


def pile_of_sticks(rng: Rng, count: int) -> tuple[Stick, ...]:
    return dropped_sticks(rng, count) if count <= _MOST_DROPPED else _threaded_sticks(rng, count)


def _threaded_sticks(rng: Rng, count: int) -> tuple[Stick, ...]:
    """Each takes the longest clear stretch of a random line, and crosses one that lies there already."""

    def offer(placed: list[Stick]) -> Stick | None:
        origin, bearing = anywhere(rng, 0), rng.uniform(0, 360)
        barred, crossed = _obstacles(origin, polar((0, 0), 1, bearing), placed)
        start, end = _longest_gap(barred)
        if end - start < _SHORTEST:
            return None
        spare = max(0, end - start - _LONGEST)
        start += rng.uniform(0, max(spare, 25))
        end = min(end - rng.uniform(0, 25), start + _LONGEST)
        for low, high in sorted(crossed):
            start = high if low < start < high else start
        for low, high in sorted(crossed, key=lambda stretch: -stretch[1]):
            end = low if low < end < high else end
        if end - start < _SHORTEST:
            return None
        stick = Stick(*(round(each) for along in (start, end) for each in polar(origin, along, bearing)))
        if any(other.crowds(*stick[:2]) or other.crowds(*stick[2:]) for other in placed):
            return None
        return stick if stick.fits(placed) and (not placed or any(map(stick.meets, placed))) else None

    return scattered(count, offer)


def _obstacles(origin: Point, way: Point, sticks: Sequence[Stick]) -> tuple[list[Stretch], list[Stretch]]:
    """The stretches of a line through which no stick may pass, and those in which none may end."""
    (x, y), (dx, dy), room = origin, way, END_ROOM + _SLACK
    barred, overlaps = _off_the_table(origin, way), []
    crossed: list[Stretch] = []
    for x0, y0, x1, y1 in sticks:
        aside0, aside1 = (x0 - x) * dy - (y0 - y) * dx, (x1 - x) * dy - (y1 - y) * dx
        if (aside0 > room and aside1 > room) or (aside0 < -room and aside1 < -room):
            continue
        along0, along1 = (x0 - x) * dx + (y0 - y) * dy, (x1 - x) * dx + (y1 - y) * dy
        if -room < aside0 < room:
            barred.append((along0 - room, along0 + room))
        if -room < aside1 < room:
            barred.append((along1 - room, along1 + room))
        if aside0 * aside1 < 0:
            along = along0 + (along1 - along0) * aside0 / (aside0 - aside1)
            sine = abs(aside0 - aside1) / math.hypot(x1 - x0, y1 - y0)
            (barred if sine < LEAST_SINE else crossed).append((along - room / sine, along + room / sine))
            reach = crossing_reach(sine)
            overlaps.append((along - reach, along + reach))
    barred += [(one[0], other[1]) for one, other in pairwise(sorted(overlaps)) if other[0] - one[1] < BETWEEN_CROSSINGS]
    return barred, crossed


def _off_the_table(origin: Point, way: Point) -> list[Stretch]:
    stretches = []
    for at, step, low, high in zip(origin, way, TABLE[:2], TABLE[2:], strict=True):
        if step:
            enters, leaves = sorted(((low - at) / step, (high - at) / step))
            stretches += [(-math.inf, enters), (leaves, math.inf)]
    return stretches


def _longest_gap(barred: Sequence[Stretch]) -> Stretch:
    longest, reached = (0.0, 0.0), -math.inf
    for low, high in sorted(barred):
        if low > reached and low - reached > longest[1] - longest[0]:
            longest = reached, low
        reached = max(reached, high)
    return longest
