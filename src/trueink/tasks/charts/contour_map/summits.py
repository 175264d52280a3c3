"""The task that counts the summits on one side of a line."""

import math
from collections.abc import Iterable

import numpy as np
import shapely

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.charts.contour_map.content import ContourMap, Marker, identity, is_free, turned_tops
from trueink.tasks.charts.contour_map.relief import terrain_for
from trueink.tasks.charts.contour_map.scene import SCENE, Params
from trueink.tasks.charts.contour_map.terrain import Contour, Terrain, depths

# By level, the fewest vertices of the line that must be followed. They are about 5.5 px apart.
_VERTICES = {1: 60, 2: 90, 3: 200, 4: 240, 5: 280}


def _summits_above(terrain: Terrain, contour: Contour) -> list[int]:
    summits = terrain.summits
    x, y = np.array(list(summits.values())).reshape(-1, 2).T
    inside = shapely.contains_xy(contour.uphill_side(terrain.frame), x, y)
    return [line for line, within in zip(summits, np.asarray(inside), strict=True) if within]


def _keeps_off_the_frame(terrain: Terrain, contour: Contour) -> bool:
    """Where a line grazes the frame, one cannot tell whether it ends there."""
    body = contour.closed | ((contour.reached > 20) & (contour.reached < contour.reached[-1] - 20))
    return bool(depths(contour.points[body], terrain.frame).min() > 5)


def propose_line(rng: Rng, params: Params, count: int) -> tuple[ContourMap, Operands]:
    """Summits that are too many become craters, and from level 3 most maps have one. So do as many beyond the line."""
    terrain, spare = terrain_for(rng, params.level, roomy=True), params.level >= 3 and rng.chance(0.8)
    require(len(terrain.summits) >= count + spare, "there are too few summits")
    for line, contour in rng.shuffled(enumerate(terrain.contours)):
        if len(contour.xy) < _VERTICES[params.level] * 2 or contour.is_hollow or line in terrain.summits:
            continue
        if (
            params.level < 3
            and contour.uphill_side(terrain.frame).area > terrain.frame.width * terrain.frame.height / 2
        ):
            continue  # A side that is most of the map does not look enclosed.
        above = _summits_above(terrain, contour)
        if spare <= len(above) - count <= 2 + count // 2 and _keeps_off_the_frame(terrain, contour):
            dots = (contour.vertex(rng.randrange(len(contour.xy) // 2)) for _ in range(20))
            if dot := next((dot for dot in dots if is_free(terrain, dot)), None):
                beyond = [ring for ring in terrain.summits if ring not in above and rng.chance(1 - count / len(above))]
                turned = terrain.turned([*rng.sample(above, len(above) - count), *beyond])
                chart = ContourMap(turned, (Marker("P", (dot,)),))
                # The line's hull would otherwise give the count more than half the time.
                if not (params.level >= 3 and rng.chance(0.3) and _in_its_hull(chart) == count):
                    return chart, {}
    raise Reject("no line has that many summits above it")


def _marked(chart: ContourMap) -> Contour:
    return chart.terrain.contours[chart.terrain.nearest(chart.markers[0].points[0])[0]]


def count_summits(chart: ContourMap) -> Solution:
    contour = _marked(chart)
    found = [f"summit-{line}" for line in _summits_above(chart.terrain, contour)]
    stops = [f"stop-{index}" for index in range(1, 6)]
    followed = Step("ring" if contour.closed else "edge_to_edge", dot="dot-P", stops=stops, ends=["stop-0", "stop-6"])
    return Solution(len(found), found, [followed, Step("summits", places=found)])


def _higher_summits(chart: ContourMap) -> int:
    height = _marked(chart).height
    return sum(chart.terrain.contours[line].height > height for line in chart.terrain.summits)


def _within(chart: ContourMap, tops: Iterable[tuple[float, float]]) -> int:
    side = _marked(chart).uphill_side(chart.terrain.frame)
    return sum(bool(shapely.contains_xy(side, *top)) for top in tops)


def _in_its_hull(chart: ContourMap) -> int:
    hull = shapely.LineString(_marked(chart).points).convex_hull
    return sum(bool(shapely.contains_xy(hull, *top)) for top in chart.terrain.summits.values())


def _by_the_next_line(chart: ContourMap) -> int:
    """As one counts who slips, on the way, onto the line that runs beside it."""
    terrain, (dot,) = chart.terrain, chart.markers[0].points
    x, y, owner, _ = terrain.vertices
    squares = np.where(owner == terrain.nearest(dot)[0], np.inf, (x - dot[0]) ** 2 + (y - dot[1]) ** 2)
    return len(_summits_above(terrain, terrain.contours[owner[squares.argmin()]]))


def _near_the_dot(chart: ContourMap) -> int:
    return sum(math.dist(top, chart.markers[0].points[0]) < 300 for top in chart.terrain.summits.values())


ENCLOSED_PEAK_COUNT = Task(
    SCENE,
    "How many summits lie on the uphill side of the contour line through a point?",
    count_summits,
    propose=propose_line,
    edits=turned_tops,
    identity=identity,
    answer=Integer(levels=[range(1, 3), range(1, 4), range(1, 6), range(2, 8), range(2, 10)]),
    annotation="point_set",
    shortcuts=[
        Shortcut("every summit", lambda chart: len(chart.terrain.summits)),
        Shortcut("every summit that is higher than the line", _higher_summits),
        Shortcut("take hollows for hills", lambda chart: _within(chart, chart.terrain.innermost.values())),
        Shortcut("the summits in the line's hull", _in_its_hull),
        Shortcut("follow the next line", _by_the_next_line),
        Shortcut("the summits near the dot", _near_the_dot),
    ],
)
