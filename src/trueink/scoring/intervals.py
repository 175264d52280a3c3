"""Confidence intervals for rates."""

from math import sqrt
from statistics import NormalDist

from trueink.errors import UsageError


def wilson(successes: float, count: int, confidence: float = 0.95) -> tuple[float, float]:
    """The Wilson score interval of `successes` in `count` trials. With no trials it is 0 to 1.

    `successes` may be fractional, as when a tie earns part of a point.
    """
    if not 0 < confidence < 1:
        raise UsageError(f"confidence must lie between 0 and 1, such as 0.95, not {confidence!r}.")
    if not 0 <= successes <= count:
        raise UsageError(f"successes must be from 0 to the count, {count}, not {successes!r}.")
    if count == 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = successes + z * z / 2
    spread = z * sqrt(successes * (count - successes) / count + z * z / 4)
    # The ends are set exactly, since rounding could leave a rate of 0 or 1 outside its own interval.
    low = (centre - spread) / (count + z * z) if successes else 0.0
    high = (centre + spread) / (count + z * z) if successes < count else 1.0
    return low, high


def paired(total: float, squares: float, count: int) -> tuple[float, float]:
    """The 95% interval of a mean difference, from the sum of `count` differences from -1 to 1 and of their squares.

    It is Bonett and Price's for paired rates: the normal interval, after one win is added for each side. Unlike the
    plain one, it does not shrink to a point when two models agree on a few rows.
    """
    mean = total / (count + 2)
    variance = (squares + 2) / (count + 2) - mean * mean
    spread = NormalDist().inv_cdf(0.975) * sqrt(variance / (count + 2))
    return max(-1.0, mean - spread), min(1.0, mean + spread)
