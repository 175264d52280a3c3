"""The tasks on the heights of dots, each of which lies on a line."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from trueink.authoring import Integer, Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.protocol.programs import Arg, Row, Rows
from trueink.tasks.charts.contour_map.content import (
    LETTERS,
    ContourMap,
    Marker,
    identity,
    is_free,
    lettered,
    moved_dots,
    spots,
    swapped_letters,
)
from trueink.tasks.charts.contour_map.relief import terrain_for
from trueink.tasks.charts.contour_map.scene import SCENE, Params
from trueink.tasks.charts.contour_map.terrain import Crossing, Terrain
from trueink.wording.slots import as_sum

# By level: the lines from a dot to the nearest that is labelled, the dots added up, the dots ranked, the ranks asked.
_HOPS = {1: range(2), 2: range(1, 4), 3: range(3, 99), 4: range(4, 99), 5: range(5, 99)}
_ADDED = {1: 1, 2: 1, 3: 1, 4: 2, 5: 4}
_RANKED = {1: 3, 2: 4, 3: 5, 4: 6, 5: 8}
_RANKS = {1: (1,), 2: (1,), 3: (2,), 4: (2, 3), 5: (3, 4, 5)}


def _between(terrain: Terrain, labelled: int, dot: Point) -> list[Crossing]:
    """The lines met on the straight way from a label to a dot."""
    return terrain.crossings(terrain.labels[labelled], dot, beyond=-0.5)


def _hops(terrain: Terrain, labelled: int, line: int, dot: Point) -> int:
    """The fewest steps from line to line: a line that is met twice could have been walked round."""
    met = Counter(crossing.line for crossing in _between(terrain, labelled, dot))
    return (line != labelled) + sum(times % 2 for other, times in met.items() if other not in (line, labelled))


def _random_dot(rng: Rng, terrain: Terrain, lines: Sequence[int], taken: Sequence[Point]) -> tuple[int, Point]:
    """One of these lines, and a point on it that has room."""
    for _ in range(40):
        contour = terrain.contours[line := rng.choice(lines)]
        if is_free(terrain, dot := contour.vertex(rng.randrange(len(contour.xy) // 2)), taken):
            return line, dot
    raise Reject("no dot has room")


def _in_hollows(rng: Rng, terrain: Terrain, lines: Sequence[int], share: float) -> Sequence[int]:
    """Those of the lines that ring hollows, for this share of the draws, and else all."""
    return (rng.chance(share) and [line for line in lines if terrain.contours[line].is_hollow]) or lines


def _row(terrain: Terrain, marker: Marker) -> Row:
    (dot,), interval = marker.points, terrain.interval
    line, labelled = terrain.nearest(dot)[0], min(terrain.labels, key=lambda n: math.dist(dot, terrain.labels[n]))
    own, start, met = terrain.contours[line], terrain.contours[labelled], _between(terrain, labelled, dot)
    others = [crossing for crossing in met if crossing.line not in (line, labelled)]
    slip = own.is_hollow - start.is_hollow - 2 * sum(rise for _, n, rise in others if terrain.contours[n].is_hollow)
    fields = {
        "letter": marker.letter,
        "height": own.height,
        "nearest_label": start.height,
        "height_with_hollows_as_hills": own.height + slip * interval,
        "height_counted_upwards": start.height + (len(met) + 1) * interval,
        "height_counted_downwards": start.height - (len(met) + 1) * interval,
        "smallness_of_its_ring": -len(own.xy),
    }
    key = "on_labelled" if line == labelled else "across" if met else "beside"
    heights = [terrain.contours[crossing.line].height for crossing in met]
    reading = Step(key, label=f"label-{labelled}", dot=marker.dot, met=heights, **fields)
    return Row(f"point {marker.letter}", (marker.dot,), fields, reading)


@lru_cache(maxsize=1)  # Each shortcut asks for the same rows.
def rows(chart: ContourMap) -> list[Row]:
    return [_row(chart.terrain, marker) for marker in chart.markers]


def propose_far_dots(rng: Rng, params: Params, aim: float) -> tuple[ContourMap, Operands]:
    """Two more dots than are asked for."""
    terrain, count, dots = terrain_for(rng, params.level), _ADDED[params.level], list[Point]()
    every = range(len(terrain.contours))
    for _ in range(200):
        line, dot = _random_dot(rng, terrain, _in_hollows(rng, terrain, every, 0.6 / count * (params.level > 2)), dots)
        if len(dots) >= count or min(_hops(terrain, n, line, dot) for n in terrain.labels) in _HOPS[params.level]:
            dots.append(dot)
        if len(dots) == count + 2:
            break
    require(len(dots) == count + 2, "no dot is far enough from the labels")
    markers = lettered(rng, [(dot,) for dot in dots])
    letters = [marker.letter for marker in markers if marker.points[0] in dots[:count]]
    operands = {"letters": letters, "amount": "a sum" if count > 1 else "one", "unit": terrain.unit}
    return ContourMap(terrain, markers), operands


def _asked(chart: ContourMap, letters: Sequence[str]) -> list[Row]:
    return [row for row in rows(chart) if row.fields["letter"] in letters]


def add_heights(chart: ContourMap, letters: Sequence[str], unit: str) -> Solution:
    asked = _asked(chart, letters)
    heights = [row.fields["height"] for row in asked]
    steps = [Step("interval", interval=chart.terrain.interval, unit=unit), *(r.reading for r in asked if r.reading)]
    if len(heights) > 1:
        steps.append(Step("added", terms=as_sum(heights), total=sum(heights)))
    return Solution(sum(heights), [row.places[0] for row in asked], steps, unit=unit)


def _adding(field: str) -> Callable[..., int]:
    return lambda chart, letters: sum(row.fields[field] for row in _asked(chart, letters))


_MISTAKES = ("nearest_label", "height_with_hollows_as_hills", "height_counted_upwards", "height_counted_downwards")

POINT_LEVEL_VALUE = Task(
    SCENE,
    "How high is a point on a contour line, or what do the heights of several add up to?",
    add_heights,
    propose=propose_far_dots,
    edits=moved_dots,
    identity=identity,
    answer=Integer(among=10),
    annotation="point_set",
    shortcuts=[Shortcut(f"the {field}".replace("_", " "), _adding(field)) for field in _MISTAKES],
)


def propose_close_dots(rng: Rng, params: Params, letter: str) -> tuple[ContourMap, Operands]:
    """The dots lie at successive heights, so one that is misread changes places with another.

    From level 3, a few sets of them are tried in search of one that misleads whoever takes hollows for hills.
    """
    terrain, count, rank = terrain_for(rng, params.level), _RANKED[params.level], rng.choice(_RANKS[params.level])
    by_height: dict[int, list[int]] = {}
    for line, contour in enumerate(terrain.contours):
        by_height.setdefault(contour.height, []).append(line)
    require(len(by_height) >= count + 2, "there are too few heights")
    first = (len(by_height) - count + rng.randint(0, 1)) // 2
    wanted = sorted(by_height, reverse=True)[first : first + count]
    for _ in range(3 if params.level >= 3 else 1):
        dots: dict[int, Point] = {}
        for height in rng.shuffled(wanted):
            lines = _in_hollows(rng, terrain, by_height[height], 0.4 * (params.level >= 3))
            dots[height] = _random_dot(rng, terrain, lines, list(dots.values()))[1]
        paths = [(dots.pop(wanted[rank - 1]),), *((dot,) for dot in dots.values())]
        chart = ContourMap(terrain, lettered(rng, paths, letter))
        misread = sorted(rows(chart), key=lambda row: -row.fields["height_with_hollows_as_hills"])
        if misread[rank - 1].fields["letter"] != letter:
            break
    return chart, {"rank": rank}


_DOTS = Rows(rows, "point", mistakes=tuple(("height", field) for field in (*_MISTAKES[:3], "smallness_of_its_ring")))

HIGHER_POINT_LABEL = Task(
    SCENE,
    "Which point is the highest, or at another rank by height?",
    _DOTS.pick("height", "largest", Arg("rank")).label("letter").marking_one(),
    propose=propose_close_dots,
    edits=lambda chart, rng: chain(moved_dots(chart, rng), swapped_letters(chart, rng)),
    identity=identity,
    answer=Letter(levels=[LETTERS[:count] for count in _RANKED.values()]),
    annotation="point",
    features=spots,
)
