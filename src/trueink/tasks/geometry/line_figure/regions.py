"""How many regions the lines of a figure enclose."""

import math
from collections import defaultdict
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.picture import Point
from trueink.tasks.geometry.line_figure import grammar
from trueink.tasks.geometry.line_figure.arrangement import Arrangement, Piece, arranged, gaps, healed, with_another_gap
from trueink.tasks.geometry.line_figure.content import Figure
from trueink.tasks.geometry.line_figure.scene import named, place, scene
from trueink.tasks.geometry.plane import between

COUNTS = (range(2, 8), range(6, 14), range(13, 27), range(56, 86), range(240, 280))
GAPS = (range(1), range(3), range(1, 6), range(8, 16), range(36, 52))
_BAND_PX = 130


class Region(NamedTuple):
    """`rim` is the walk round it, which goes out and back along any stub. `corners` counts the turns of that walk."""

    rim: list[Point]
    corners: int
    centroid: Point


def regions(lines: Arrangement) -> list[Region]:
    """At each junction a walk takes the sharpest turn to the right. The walk round the outside has a negative area."""
    leaving = defaultdict(list)
    for line, start, end in lines.pieces():
        _, _, across, down = lines.exact[line]
        leaving[start].append((math.atan2(down, across), end, line))
        leaving[end].append((math.atan2(-down, -across), start, line))
    onward = {}
    for junction, ways in leaving.items():
        ways.sort()
        for index, (_, came_from, line) in enumerate(ways):
            onward[came_from, junction] = ways[index - 1][1], ways[index - 1][2] != line or len(ways) == 1
    found = []
    for here, there in list(onward):
        rim, corners, area, x, y = [], 0, 0.0, 0.0, 0.0
        while (here, there) in onward:
            swept = here[0] * there[1] - here[1] * there[0]
            area, x, y = area + swept, x + swept * (here[0] + there[0]), y + swept * (here[1] + there[1])
            rim.append(here)
            following, turns = onward.pop((here, there))
            here, there, corners = there, following, corners + turns
        if area > 1:
            found.append(Region(rim, corners, (x / area / 3, y / area / 3)))
    return found


def _added_by(lines: Arrangement, last: int) -> int:
    """A line splits one region between each two points where it meets earlier ones."""
    return max(len({point for line, point in lines.meets[last].items() if line < last}) - 1, 0)


def propose(rng: Rng, params: TaskParams, count: int) -> tuple[Figure, Operands]:
    """Each gap opens a region that was shut, so each takes one from the count, and the figure stays in one piece."""
    web = grammar.slanted_frame(rng, params.level)
    grammar.grow(rng, web, grammar.SLANTED, _added_by, count + rng.choice(GAPS[params.level - 1]))
    found = regions(web)
    owner = {way: n for n, (rim, _, _) in enumerate(found) for way in zip(rim, [*rim[1:], rim[0]], strict=True)}
    shut = set(range(len(found)))
    cut: list[Piece] = []
    for piece in web.long_pieces(rng) if params.level > 1 else ():
        beside = {owner.get((piece.start, piece.end), -1), owner.get((piece.end, piece.start), -1)}
        if len(found) - len(cut) > count and beside & shut:
            shut -= beside
            cut.append(piece)
    require(len(found) - len(cut) == count, "no gaps leave the right number of regions")
    return web.with_gaps(cut), {}


def _middles_of_gaps(figure: Figure) -> list[Point]:
    return [between(*gap) for gap in gaps(figure.segments)]


def count_regions(figure: Figure) -> Solution:
    bands = defaultdict(list)
    for centroid in sorted(region.centroid for region in regions(arranged(figure.segments))):
        bands[centroid[1] // _BAND_PX].append(place("region", centroid))
    openings = list(named("gap", _middles_of_gaps(figure)))
    steps = [*([Step("gaps", gaps=openings)] if openings else []), Step("sweep")]
    found: list[str] = []
    for _, band in sorted(bands.items()):
        found += band
        steps.append(Step("band", places=band, count=len(band), total=len(found)))
    return Solution(len(found), found, steps, {"lines": len(figure.segments), "gaps": len(openings)})


def _points(figure: Figure) -> dict[str, Point]:
    centroids = (region.centroid for region in regions(arranged(figure.segments)))
    return named("region", centroids) | named("gap", _middles_of_gaps(figure))


def _junctions(figure: Figure) -> int:
    return len({point for met in arranged(figure.segments).meets for point in met.values()})


REGION_COUNT = Task(
    scene(_points, with_another_gap),
    "How many regions do the lines enclose?",
    count_regions,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("overlook the gaps", lambda figure: len(regions(Arrangement(healed(figure.segments))))),
        Shortcut("the number of lines", lambda figure: len(figure.segments)),
        Shortcut("the number of junctions", _junctions),
    ),
)
