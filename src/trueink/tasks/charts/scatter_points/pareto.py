"""Counting the points that no other of their own group beats on both axes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import shapely

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.tasks.charts.scatter_points.content import Dot, Scatter, edits, group_name
from trueink.tasks.charts.scatter_points.sampling import TRIES, Field, axis_names, blank
from trueink.tasks.charts.scatter_points.scene import SCENE, Params

_SIGNS = {"higher": 1, "lower": -1}
# In steps. Whether a point is beaten never turns on less than this, which is 7 px or more.
_MARGIN = 0.1
_LEAST_FRONT = 6


class Level(NamedTuple):
    """`beaten` is how many points of each group lie behind its front, and `depth` how far, in steps.

    With `every_group`, the fronts of all the groups are added up.
    """

    keys: tuple[int, ...]
    answers: range
    beaten: range
    depth: float
    every_group: bool = False


LEVELS = {
    1: Level((1,), range(2, 6), range(2, 6), 1.5),
    2: Level((2,), range(3, 8), range(4, 10), 1.2),
    3: Level((3,), range(4, 11), range(8, 16), 1.1),
    4: Level((3, 2), range(7, 16), range(12, 20), 1.0),
    5: Level((3, 2), range(52, 76), range(14, 22), 0.8, every_group=True),
}


def _is_beaten(point: Point, front: Iterable[Point], margin: float) -> bool:
    """All are turned so that more is better."""
    x, y = point[0] + margin, point[1] + margin
    return any(u > x and v > y for u, v in front)


def _along_a_front(rng: Rng, plot: Scatter, bulge: float, reach: float, depth: float) -> Iterator[Point]:
    """Points scattered about a bowed trade-off, or behind it, turned so that more is better."""
    for _ in range(TRIES):
        share, back = rng.random(), depth * rng.expovariate(1)
        x, y = reach * share * plot.x.intervals, reach * (1 - share**bulge) * plot.y.intervals
        yield round(x - back + rng.gauss(0, 0.4), 2), round(y - back * 0.7 + rng.gauss(0, 0.3), 2)


def propose(rng: Rng, params: Params, aim: int) -> tuple[Scatter, Operands]:
    """Every group is made alike: a front of a size that could be the answer, and then points behind it."""
    level = LEVELS[params.level]
    plot, topic = blank(rng, params.level, level.keys)
    groups = rng.shuffled(product(*(key.names for key in plot.keys)))
    wanted, field, clear = () if level.every_group else rng.choice(groups), Field(plot), _MARGIN * 1.2
    if wanted:
        sizes = {kinds: aim if kinds == wanted else rng.choice(level.answers) for kinds in groups}
    else:
        sizes = Counter(groups * _LEAST_FRONT + rng.choices(groups, k=aim - _LEAST_FRONT * len(groups)))
    bows = {kinds: (rng.uniform(1.3, 2.2), rng.uniform(0.82, 1.02)) for kinds in groups}
    points: dict[tuple[str, ...], list[Point]] = {kinds: [] for kinds in groups}
    for kinds, front in points.items():
        for _ in range(sizes[kinds]):
            near = _along_a_front(rng, plot, *bows[kinds], 0)
            front.append(field.place(point for point in near if _is_traded_off(point, front, clear)))
    for kinds, placed in points.items():
        front = list(placed)
        for _ in range(rng.choice(level.beaten)):
            near = _along_a_front(rng, plot, *bows[kinds], level.depth)
            placed.append(field.place(point for point in near if _is_beaten(point, front, clear)))

    def turned(x: float, y: float) -> Point:
        x, y = x if topic.x.better > 0 else plot.x.intervals - x, y if topic.y.better > 0 else plot.y.intervals - y
        return round(x, 2), round(y, 2)

    dots = [Dot(*turned(*point), kinds) for kinds, placed in points.items() for point in placed]
    better = ["higher" if measure.better > 0 else "lower" for measure in (topic.x, topic.y)]
    asked = {"wanted": list(wanted), "rivals": ("each", "one", "both")[len(wanted)], "better": better}
    return plot.with_dots(dots), {**asked, **axis_names(plot)}


def _is_traded_off(point: Point, front: Iterable[Point], margin: float) -> bool:
    """Whether it is plainly better than each of the front on one axis, and plainly worse on the other."""
    x, y = point
    return all((x - u > margin and v - y > margin) or (u - x > margin and y - v > margin) for u, v in front)


def _turned(dots: Sequence[Dot], better: Sequence[str]) -> dict[Point, Dot]:
    return {(dot.x * _SIGNS[better[0]], dot.y * _SIGNS[better[1]]): dot for dot in dots}


def _front(dots: Sequence[Dot], better: Sequence[str]) -> dict[Point, Dot]:
    """From the best on the x axis: each point that does better on the y axis than all before it."""
    front, best = {}, -float("inf")
    for point, dot in sorted(_turned(dots, better).items(), reverse=True):
        if point[1] > best:
            front[point], best = dot, point[1]
    return front


def solve(plot: Scatter, wanted: Sequence[str], better: Sequence[str]) -> Solution:
    """With nothing `wanted`, the fronts of all the groups are counted."""
    steps, found = [Step("sweep", start="right" if better[0] == "higher" else "left", way=better[1])], []
    for kinds, members in plot.groups(wanted).items():
        front = _front(members, better)
        for point in _turned(members, better):
            plain = _is_traded_off if point in front else _is_beaten
            require(plain(point, front.keys() - {point}, _MARGIN), "a point is nearly level with another")
        ids = [dot.id for dot in front.values()]
        steps.append(Step("front", name=group_name(kinds), points=ids, count=len(ids)))
        found += ids
    return Solution(len(found), found, steps)


def change_or_move_a_point(plot: Scatter, rng: Rng) -> Iterator[Scatter]:
    """Where taking a point away only uncovers another, one moves to a free place."""
    yield from edits(plot, rng)
    field = Field(plot, taken=[dot[:2] for dot in plot.dots])
    for moved in rng.choices(plot.dots, k=TRIES):
        x, y = (round(rng.uniform(0, ruler.intervals), 2) for ruler in (plot.x, plot.y))
        if field.has_room((x, y)):
            yield plot.with_dots([dot._replace(x=x, y=y) if dot == moved else dot for dot in plot.dots])


def _outer_corners(plot: Scatter, wanted: Sequence[str], better: Sequence[str]) -> int:
    """Those of each front that a band stretched round its group would touch."""
    count = 0
    for members in plot.groups(wanted).values():
        hull = shapely.get_coordinates(shapely.multipoints(list(_turned(members, better))).convex_hull).tolist()
        count += sum(list(point) in hull for point in _front(members, better))
    return count


def _on_the_common_front(plot: Scatter, wanted: Sequence[str], better: Sequence[str]) -> int:
    return sum(set(wanted).issubset(dot.kinds) for dot in _front(plot.dots, better).values())


PARETO_FRONT_COUNT = Task(
    SCENE,
    "How many points does no other of their own group beat on both axes?",
    solve,
    propose=propose,
    edits=change_or_move_a_point,
    answer=Integer(levels=[level.answers for level in LEVELS.values()]),
    annotation="point_set",
    shortcuts=[
        Shortcut("count the whole group", lambda plot, wanted: len(plot.marked(wanted))),
        Shortcut("the front of all points", lambda plot, better: len(_front(plot.dots, better))),
        Shortcut("compare with points of other groups too", _on_the_common_front),
        Shortcut("only the corners of the hull", _outer_corners),
    ],
)
