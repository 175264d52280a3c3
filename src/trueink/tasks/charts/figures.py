"""Made-up figures with the shapes of real data: trends, seasons, unequal sizes, noise and outliers."""

import math

from trueink.kit.rng import Rng

_NOISE = 0.3
_SWING_OF_TOTALS = 0.5


def figures(
    rng: Rng, order: str, categories: int, series: int, spread: float = 1, unevenness: float = 1
) -> list[list[float]]:
    """Positive figures near 1, by category and then by series. `order` is that of the categories' labels.

    The series compete for shares of each category's total, so no one of them tells much about a sum of others.
    A `spread` under 1 brings their shares closer together, and an `unevenness` over 1 sets the totals apart.
    """
    columns = [[figure**spread for figure in course(rng, order, categories)] for _ in range(series)]
    rows = []
    for trend, weights in zip(_trend(rng, order, categories), zip(*columns, strict=True), strict=True):
        total = series * math.exp(_SWING_OF_TOTALS * trend + rng.gauss(0, unevenness * _NOISE / 4))
        rows.append([total * weight / sum(weights) for weight in weights])
    return rows


def course(rng: Rng, order: str, count: int) -> list[float]:
    """One series of positive figures near 1."""
    size = rng.uniform(-0.2, 0.2)
    logarithms = [size + trend + rng.gauss(0, _NOISE) for trend in _trend(rng, order, count)]
    if rng.chance(0.1):
        logarithms[rng.randrange(count)] += rng.choice((-0.6, 0.6))
    return [math.exp(logarithm) for logarithm in logarithms]


def _trend(rng: Rng, order: str, count: int) -> list[float]:
    """The logarithms of a trend, a season or unequal sizes, through the categories."""
    if order == "sequence":
        growth = rng.uniform(-0.8, 0.8)
        return [growth * (index / (count - 1) - 0.5) for index in range(count)]
    if order == "cycle":
        swing, peak = rng.uniform(0.1, 0.4), rng.uniform(0, 12)
        return [swing * math.cos((month - peak) * math.tau / 12) for month in range(count)]
    return [rng.gauss(0, 0.2) for _ in range(count)]
