"""Lines that weave through each other from one side of a gap to the other, and are always fair to follow.

They run on evenly spaced tracks. In each stage some neighbours change places, so two lines either cross steeply or
keep a track apart.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from trueink.kit.rng import Rng
from trueink.picture import Outline, Point

# A line's track before the first stage, and after each.
Route = tuple[int, ...]
_SWAPS = 0.72


def braid(rng: Rng, tracks: int, stages: int) -> list[Route]:
    """The route that starts on each track."""
    on_track, routes = list(range(tracks)), [[track] for track in range(tracks)]
    for stage in range(stages):
        for upper in range(stage % 2, tracks - 1, 2):
            if rng.random() < _SWAPS:
                on_track[upper], on_track[upper + 1] = on_track[upper + 1], on_track[upper]
        for track, line in enumerate(on_track):
            routes[line].append(track)
    return [tuple(route) for route in routes]


def strand(points: Sequence[Point]) -> Outline:
    """A smooth line through points that go steadily left or right. It never overshoots one, and its ends are level."""
    slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(points)]
    tangents = [0, *(min(one, other, key=abs) if one * other > 0 else 0 for one, other in pairwise(slopes)), 0]
    controls = [points[0]]
    for ((x0, y0), leaving), ((x1, y1), arriving) in pairwise(zip(points, tangents, strict=True)):
        reach = (x1 - x0) / 3
        controls += [(x0 + reach, y0 + reach * leaving), (x1 - reach, y1 - reach * arriving), (x1, y1)]
    return Outline("M" + "C" * len(slopes), np.array(controls, dtype=float))
