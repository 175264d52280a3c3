"""The task that counts the crossings of one route."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import shapely

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.picture.outline import bearing
from trueink.tasks.charts.contour_map import legs
from trueink.tasks.charts.contour_map.content import ContourMap, Marker, identity, moved_ends, step
from trueink.tasks.charts.contour_map.relief import terrain_for
from trueink.tasks.charts.contour_map.scene import SCENE, Params
from trueink.tasks.charts.contour_map.terrain import Contour, Terrain

_LEG_PX = (110, 280)


def _start(rng: Rng, terrain: Terrain, rings: Sequence[Contour]) -> Point:
    """A point between lines, and inside one of the rings if any are given."""
    for _ in range(200):
        area = shapely.polygons(rng.choice(rings).points if rings else terrain.frame.corners)
        x0, y0, x1, y1 = shapely.bounds(area).tolist()
        point = round(rng.uniform(x0, x1), 1), round(rng.uniform(y0, y1), 1)
        if shapely.contains_xy(area, *point) and legs.can_start(terrain, point):
            return point
    raise Reject("there is no room to start")


def _route(rng: Rng, terrain: Terrain, first: Point, left: int, *, uphill: bool) -> list[Point] | None:
    """Legs are added until enough crossings count, and the last is cut short. It gives up in a dead end."""
    points, failures = [first], 0
    while left and failures < 30:
        failures += 1
        start = points[-1]
        heading = (
            bearing(*points[-2:]) + rng.choice((-1, 1)) * rng.uniform(20, 110) if points[1:] else rng.random() * 360
        )
        end = step(start, rng.uniform(*_LEG_PX), heading)
        if not legs.has_room(terrain, (start, end), list(pairwise(points[:-1]))):
            continue
        crossings = terrain.crossings(start, end)
        counted = list(accumulate(rise > 0 or not uphill for _, _, rise in crossings))
        if left in counted:
            count = rng.choice([index + 1 for index, so_far in enumerate(counted) if so_far == left])
            end = step(start, max(60, legs.length_to_pass(crossings, count)), heading)
            crossings = terrain.crossings(start, end)
        gained = sum(rise > 0 or not uphill for _, _, rise in crossings)
        if gained <= left and legs.is_plain(terrain, start, end, crossings):
            points.append(end)
            left, failures = left - gained, 0
    return None if left else points


def propose_route(rng: Rng, params: Params, count: int) -> tuple[ContourMap, Operands]:
    """A hollow that is crossed climbs as much as a hill would, so most routes whose climbs count begin inside one."""
    terrain, uphill = terrain_for(rng, params.level), params.level >= 3
    hollows = [contour for contour in terrain.contours if contour.is_hollow] if uphill and rng.chance(0.8) else []
    for _ in range(8):
        if points := _route(rng, terrain, _start(rng, terrain, hollows), count, uphill=uphill):
            return ContourMap(terrain, (Marker("S", tuple(points)),)), {"way": "uphill" if uphill else "either"}
    raise Reject("no route is plain")


def count_crossings(chart: ContourMap, way: str) -> Solution:
    terrain, (route,) = chart.terrain, chart.markers
    *earlier, last = pairwise(route.points)
    fair = legs.has_room(terrain, last, earlier[:-1]) and legs.is_plain(terrain, *last, terrain.crossings(*last))
    require(fair, "the route's end is in doubt")
    crossings = chart.walks["S"]
    counted = [f"crossing-S-{index}" for index, each in enumerate(crossings) if each.rise > 0 or way == "either"]
    steps = [Step("walk", letter="S", dot=route.dot, runs=legs.runs(crossings))] if way == "uphill" else []
    return Solution(len(counted), counted, [*steps, Step(f"crossed_{way}", dot=route.dot, places=counted)])


def _rises(chart: ContourMap) -> list[int]:
    return [crossing.rise for crossing in chart.walks["S"]]


def _without_ticks(chart: ContourMap) -> int:
    return legs.rises_without_ticks(chart.terrain, chart.walks["S"]).count(1)


TRANSECT_CROSSING_COUNT = Task(
    SCENE,
    "How many times does a route cross a contour line, or cross one going uphill?",
    count_crossings,
    propose=propose_route,
    edits=moved_ends,
    identity=identity,
    answer=Integer(levels=[range(2, 7), range(5, 13), range(5, 13), range(10, 20), range(18, 32)]),
    annotation="point_set",
    shortcuts=[
        Shortcut("count every crossing", lambda chart: len(_rises(chart))),
        Shortcut("half of all crossings", lambda chart: len(_rises(chart)) // 2),
        Shortcut("take hollows for hills", _without_ticks),
        Shortcut("the rise from start to end", lambda chart: sum(_rises(chart))),
        Shortcut("the number of legs", lambda chart: len(chart.markers[0].points)),
    ],
)
