"""Random spots that keep their distance. A spot is a complex number, x + yj, so `abs` measures the way between two."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from trueink.errors import require
from trueink.kit.rng import Rng
from trueink.picture import Box

Spots = NDArray[np.complex128]


def uniforms(rng: Rng, *shape: int) -> NDArray[np.float64]:
    """An array of numbers between 0 and 1. Unlike NumPy's own generators, it is the same in every NumPy version."""
    whole = np.frombuffer(rng.randbytes(2 * int(np.prod(shape))), dtype="<u2")
    return np.asarray((whole + 0.5) / 2**16).reshape(shape)


def random_spots(rng: Rng, area: Box, count: int) -> Spots:
    across, down = uniforms(rng, 2, count)
    return np.asarray(area.x0 + across * area.width + 1j * (area.y0 + down * area.height))


def room(spots: Spots, taken: Sequence[complex]) -> NDArray[np.float64]:
    """For each spot, how large squares around it and around those `taken` can be before it touches one."""
    ways = spots - np.array(taken)[:, None]
    return np.asarray(np.maximum(abs(ways.real), abs(ways.imag)).min(axis=0, initial=np.inf))


def spread(pools: Sequence[Spots], spacing: float, taken: Sequence[complex] = (), tries: int = 1) -> list[complex]:
    """One spot from each pool, each with `spacing` of room from the rest and from those `taken`, or else a rejection.

    Each is the roomiest of the first `tries` that fit, so more tries fill an area more evenly.
    """
    placed = list(taken)
    for pool in pools:
        free = room(pool, placed)
        fitting = np.flatnonzero(free >= spacing)[:tries]
        require(len(fitting) > 0, "no room is left")
        placed.append(complex(pool[fitting[free[fitting].argmax()]]))
    return placed[len(taken) :]
