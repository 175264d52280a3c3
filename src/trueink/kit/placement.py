"""Random points that keep their distance."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from trueink.errors import require
from trueink.kit.rng import Rng
from trueink.picture import Box, Point


def uniforms(rng: Rng, *shape: int) -> NDArray[np.float64]:
    """An array of numbers between 0 and 1. Unlike NumPy's own generators, it is the same in every NumPy version."""
    whole = np.frombuffer(rng.randbytes(2 * int(np.prod(shape))), dtype="<u2")
    return np.asarray((whole + 0.5) / 2**16).reshape(shape)


def random_points(rng: Rng, area: Box, count: int) -> Iterator[Point]:
    """Points of an area, on whole pixels. Each is drawn only when it is asked for."""
    left, top, width, height = area.x0, area.y0, area.width, area.height
    for _ in range(count):
        yield round(left + rng.random() * width), round(top + rng.random() * height)


def has_room(point: Point, taken: Iterable[Point], spacing: float) -> bool:
    """Whether a square `spacing` wide around the point is clear of such squares around those `taken`."""
    x, y = point
    return not any(-spacing < x - other_x < spacing and -spacing < y - other_y < spacing for other_x, other_y in taken)


def spread(
    pools: Iterable[Iterable[Point]], spacing: float, taken: Sequence[Point] = (), tries: int = 1
) -> list[Point]:
    """One point from each pool, each with `spacing` of room from the rest and from those `taken`, or else a rejection.

    Each is the loneliest of the first `tries` that fit, so more tries fill an area more evenly.
    """
    placed = list(taken)

    def loneliness(point: Point) -> float:
        return min((math.dist(point, other) for other in placed), default=0)

    for pool in pools:
        fitting = list(islice((point for point in pool if has_room(point, placed, spacing)), tries))
        require(fitting, "no room is left")
        placed.append(max(fitting, key=loneliness))
    return placed[len(taken) :]
