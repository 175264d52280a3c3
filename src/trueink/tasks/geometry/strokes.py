"""Points, lines and corners as complex numbers, and how they lie to each other."""

import cmath
import math

from trueink.authoring import require

Stroke = tuple[complex, complex]
Ring = tuple[complex, float]
Corner = tuple[complex, complex, complex]

EXACT = 1e-6


def gap(at: complex, start: complex, end: complex) -> float:
    """From a point to a segment."""
    local = (at - start) / (end - start)
    return abs(at - start) if local.real < 0 else abs(at - end) if local.real > 1 else abs(local.imag * (end - start))


def meeting(one: Stroke, other: Stroke) -> complex:
    """Where two endless lines meet."""
    start, end = ((at - other[0]) / (other[1] - other[0]) for at in one)
    require(abs(start.imag - end.imag) > EXACT, "two lines never meet")
    return one[0] + (one[1] - one[0]) * start.imag / (start.imag - end.imag)


def unit(way: complex) -> complex:
    return way / abs(way)


def towards(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def opening(corner: Corner) -> float:
    """In degrees, the clockwise turn from the first arm to the second: from -180 to 180."""
    return math.degrees(cmath.phase((corner[2] - corner[1]) / (corner[0] - corner[1])))
