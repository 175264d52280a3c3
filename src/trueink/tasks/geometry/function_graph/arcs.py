"""How a curve may go on across the next column, and whether it is then plain beside another."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from trueink.tasks.geometry.function_graph.content import Arc

# In cells, which are about square, how near two curves come unless they cross. Smaller cells need the second.
CLEARANCE, FINE_CLEARANCE = 0.33, 0.4
# At how many degrees they cross.
LEAST_CROSSING = 20
_STEEPEST, _SAMPLES = 3, 6
# Beside 1 for any other way on: for levelling off, and for going on the same way after that.
_TURN_WEIGHT, _TERRACE_WEIGHT = 1.4, 0.25

# An arc's rise, and the slopes at its start and its end.
Shape = tuple[int, int, int]


@lru_cache(maxsize=1024)
def _course(rise: int, start_slope: int, end_slope: int) -> list[tuple[float, float]]:
    """An arc's height above its start, and its heading, at even steps."""
    a, b = start_slope + end_slope - 2 * rise, 3 * rise - 2 * start_slope - end_slope
    shares = [n / _SAMPLES for n in range(_SAMPLES + 1)]
    return [(((a * t + b) * t + start_slope) * t, math.atan((3 * a * t + 2 * b) * t + start_slope)) for t in shares]


@lru_cache(maxsize=65536)
def are_plain(apart: int, one: Shape, other: Shape, clearance: float) -> bool:
    """Two arcs that start so many rows apart."""
    pairs = [(apart + y - other_y, a, b) for (y, a), (other_y, b) in zip(_course(*one), _course(*other), strict=True)]
    crossings = [(near, far) for near, far in pairwise(pairs) if (near[0] > 0) != (far[0] > 0)]
    if len(crossings) > 1 or any(abs(a - b) < math.radians(LEAST_CROSSING) for ends in crossings for _, a, b in ends):
        return False
    judged = (pairs[0], pairs[-1]) if crossings else pairs
    return all(abs(gap) * math.cos(max(abs(a), abs(b))) >= clearance for gap, a, b in judged)


def is_plain(arc: Arc, others: Sequence[Arc], clearance: float) -> bool:
    start, end, start_slope, end_slope = arc
    low, high = (start - 1, end + 1) if start < end else (end - 1, start + 1)
    for a, b, a_slope, b_slope in others:
        is_near = not (a < low > b or a > high < b)
        if is_near and not are_plain(
            start - a, (end - start, start_slope, end_slope), (b - a, a_slope, b_slope), clearance
        ):
            return False
    return True


@cache
def onward(slope: int, way: int, straight: bool) -> list[tuple[Arc, float]]:
    """The arcs from row 0 that may follow one that went this way and ended with this slope, each with its weight.

    Each only rises or only falls. A smooth one starts with that slope, and bends about as a parabola would.
    """
    sizes = range(1, _STEEPEST + 1)
    if straight:
        rises = [sign * size for sign in (-1, 1) for size in sizes]
        return [(Arc.straight(0, rise), 5 if rise == slope else 1) for rise in rises]
    arcs = []
    for new_way, weight in [(way, 1.0)] if slope else [(-way, 1.0), (way, _TERRACE_WEIGHT)]:
        for end_slope in (0, *sizes):
            rise = math.ceil((abs(slope) + end_slope) / 2) or 2
            arcs.append(
                (Arc(0, new_way * rise, slope, new_way * end_slope), weight * (1 if end_slope else _TURN_WEIGHT))
            )
    return arcs
