"""Made-up figures with the shapes of real data: trends, seasons, unequal sizes, noise and outliers."""

import math

from trueink.kit.rng import Rng

_NOISE = 0.26


def figures(rng: Rng, order: str, categories: int, series: int) -> list[list[float]]:
    """Positive figures near 1, by category and then by series. `order` is that of the categories' labels."""
    # What all series have in common, such as the size of each town, and then each one's own course.
    shared = _course(rng, order, categories)
    columns = []
    for _ in range(series):
        size, own = rng.uniform(-0.25, 0.25), _course(rng, order, categories)
        columns.append(
            [size + 0.35 * both + alone + rng.gauss(0, _NOISE) for both, alone in zip(shared, own, strict=True)]
        )
    if rng.chance(0.3):
        rng.choice(columns)[rng.randrange(categories)] += rng.choice((-0.6, 0.5))
    return [[math.exp(figure) for figure in row] for row in zip(*columns, strict=True)]


def _course(rng: Rng, order: str, count: int) -> list[float]:
    """The logarithms of one course through the categories."""
    if order == "sequence":
        growth = rng.uniform(-0.8, 0.8)
        return [growth * (index / (count - 1) - 0.5) for index in range(count)]
    if order == "cycle":
        swing, peak = rng.uniform(0.1, 0.4), rng.uniform(0, 12)
        return [swing * math.cos((month - peak) * math.tau / 12) for month in range(count)]
    return [rng.gauss(0, 0.2) for _ in range(count)]
