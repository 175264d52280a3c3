"""Cubic curves in the complex plane, which the scenes of this domain draw their paths with."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trueink.picture import Outline, Point

Cubic = Sequence[complex]
Complexes = NDArray[np.complex128]


def xy(z: complex) -> Point:
    return float(z.real), float(z.imag)


def as_rows(points: Any) -> NDArray[np.float64]:
    """Complex points of any shape, with a last axis for x and y."""
    return np.stack([np.real(points), np.imag(points)], axis=-1)


def unit(z: Any) -> Any:
    return z / abs(z)


def point_at(curve: Any, t: Any) -> Any:
    """The controls and `t` may be arrays."""
    p0, p1, p2, p3 = curve
    s = 1 - t
    return s * s * (s * p0 + 3 * t * p1) + t * t * (3 * s * p2 + t * p3)


def velocity_at(curve: Any, t: Any) -> Any:
    p0, p1, p2, p3 = curve
    s = 1 - t
    return 3 * (s * s * (p1 - p0) + 2 * s * t * (p2 - p1) + t * t * (p3 - p2))


def part(curve: Cubic, start: float, end: float) -> Cubic:
    first, last, reach = point_at(curve, start), point_at(curve, end), (end - start) / 3
    return first, first + reach * velocity_at(curve, start), last - reach * velocity_at(curve, end), last


def outline_of(runs: Iterable[Sequence[Cubic]]) -> Outline:
    """One open line for each run of curves that follow on from each other."""
    ops, points = [], []
    for run in runs:
        ops.append("M" + "C" * len(run))
        points += [run[0][0], *(control for curve in run for control in curve[1:])]
    return Outline("".join(ops), as_rows(np.array(points)))
