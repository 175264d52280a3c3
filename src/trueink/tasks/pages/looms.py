"""Long lines across a gap, which run up and down it side by side in one swaying bundle.

Each has a track of its own, so two lines either cross steeply or keep a track apart.
"""

from collections.abc import Sequence

import numpy as np

from trueink.authoring import Rng
from trueink.kit.connectors import Pen, connectors
from trueink.kit.sway import Sway, Wave, uneven_wave
from trueink.picture import Outline, Point
from trueink.tasks.pages.braids import Route

# How far the bundle sways to either side, and how clear it keeps of the lines' ends.
_SWAY_PX, _CLEAR_PX = 14, 9
_ROUNDED = Pen("#000000", 1, corner=4)


def far_routes(rng: Rng, places: int, span: int) -> list[Route]:
    """A route from each place on the left to one on the right, at least `span` places above or below it."""
    ends = rng.shuffled(range(places))
    while short := [start for start, end in enumerate(ends) if abs(start - end) < span]:
        one, other = rng.choice(short), rng.randrange(places)
        if abs(one - ends[other]) >= span:
            ends[one], ends[other] = ends[other], ends[one]
    return list(enumerate(ends))


def loom(rng: Rng, ends: Sequence[tuple[Point, Point]], row_pitch: float, clear: float = 0) -> list[Outline]:
    """A line from each left end to its right end. The bundle keeps `clear` px farther from the ends than it must.

    Both sides have their ends in the same rows, so the lines slope by half a row, and pass between each other.
    """
    ((left, _), (right, _)), drop = ends[0], row_pitch / 4
    heights, inset = [y for pair in ends for _, y in pair], _SWAY_PX + clear
    across = uneven_wave(rng, min(heights) - drop, max(heights) + drop, _SWAY_PX)
    sway = Sway(across, Wave((left + inset, right - inset), (drop, -drop)))
    tracks = np.linspace(left + inset + _CLEAR_PX, right - inset - _CLEAR_PX, len(ends)).tolist()
    routes = []
    for ((_, start), (_, end)), x in zip(ends, rng.shuffled(tracks), strict=True):
        y0, y1 = start - drop, end + drop
        routes.append([(left - float(across(y0)), y0), (x, y0), (x, y1), (right - float(across(y1)), y1)])
    return [sway.bent(line).children[0].outline for line in connectors(routes, _ROUNDED, ["line"] * len(routes))]
