"""Counting the groups that slope one way, whatever the whole cloud does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from statistics import correlation, fmean

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.tasks.charts.scatter_points.content import Dot, Scatter, group_name
from trueink.tasks.charts.scatter_points.sampling import Field, axis_names, blank, cloud_point
from trueink.tasks.charts.scatter_points.scene import SCENE, Params

_SIGNS = {"rise": 1, "fall": -1}
_LEAST_CORRELATION = 0.75
# In steps, how far the leftmost point of a group is from the next, so that it is plain which to mark.
_LEAD = 0.12
_POINTS, _TRIES = 7, 60
# By level: the names in each key, and the answers.
LEVELS = {
    1: ((3,), range(4)),
    2: ((4,), range(5)),
    3: ((3, 3), range(1, 9)),
    4: ((4, 5), range(4, 17)),
    5: ((4, 4, 2), range(8, 25)),
}


def _cluster(rng: Rng, plot: Scatter, field: Field, centre: Point, sign: int, kinds: tuple[str, ...]) -> list[Dot]:
    """Points strewn along a slope. It is moved inwards as far as it must be to fit the frame."""
    width, height = rng.uniform(0.28, 0.45) * plot.x.intervals, rng.uniform(0.3, 0.45) * plot.y.intervals
    x = min(max(centre[0], width / 2 + 0.7), plot.x.intervals - width / 2 - 0.4)
    y = min(max(centre[1], height / 2 + 0.4), plot.y.intervals - height / 2 - 0.4)

    def near(share: float) -> Iterator[Point]:
        for tried in range(_TRIES):
            noise = 0.22 + tried / 150
            yield (
                round(x + share * width + rng.gauss(0, noise), 2),
                round(y + sign * share * height + rng.gauss(0, noise), 2),
            )

    points = [field.place(near(index / (_POINTS - 1) - 0.5)) for index in range(1, _POINTS)]
    points.append(field.place(point for point in near(-0.5) if point[0] < min(points)[0] - _LEAD))
    return [Dot(*point, kinds) for point in points]


def propose(rng: Rng, params: Params, aim: int) -> tuple[Scatter, Operands]:
    """The groups' centres follow the topic's own slope, which says nothing of theirs."""
    plot, topic = blank(rng, params.level, LEVELS[params.level][0])
    groups, way = rng.shuffled(product(*(key.names for key in plot.keys))), rng.choice(list(_SIGNS))
    signs = rng.shuffled(_SIGNS[way] * (1 if index < aim else -1) for index in range(len(groups)))
    field, dots = Field(plot), []
    for index, (kinds, sign) in enumerate(zip(groups, signs, strict=True)):
        centre = cloud_point(rng, plot, topic, share=(index + 0.5) / len(groups))
        dots += _cluster(rng, plot, field, centre, sign, kinds)
    return plot.with_dots(dots), {
        "way": way,
        "grouped": ("colour", "both", "all")[len(plot.keys) - 1],
        **axis_names(plot),
    }


def _correlation(dots: Sequence[Dot]) -> float:
    return correlation([dot.x for dot in dots], [dot.y for dot in dots])


def solve(plot: Scatter, way: str) -> Solution:
    steps, found = [], []
    for kinds, dots in plot.groups().items():
        slope, name = _correlation(dots), group_name(kinds)
        require(abs(slope) >= _LEAST_CORRELATION, "a group has no plain slope")
        steps.append(Step("slope", name=name, first=dots[0].id, last=dots[-1].id, way="rise" if slope > 0 else "fall"))
        if slope * _SIGNS[way] > 0:
            found.append(dots[0].id)
    return Solution(len(found), found, [*steps, Step("sloping", way=way, count=len(found))])


def turn_a_group(plot: Scatter, rng: Rng) -> Iterator[Scatter]:
    """One group is strewn afresh about its centre, sloping the other way."""
    for kinds, dots in rng.shuffled(plot.groups().items()):
        rest = [dot for dot in plot.dots if dot.kinds != kinds]
        field = Field(plot, taken=[dot[:2] for dot in rest])
        centre, sign = (fmean(dot.x for dot in dots), fmean(dot.y for dot in dots)), -1 if _correlation(dots) > 0 else 1
        with suppress(Reject):
            yield plot.with_dots(rest + _cluster(rng, plot, field, centre, sign, kinds))


def _pooled(channels: slice, plot: Scatter, way: str) -> int:
    """The count if all groups that share these channels sloped as their points do together."""
    return sum(
        len(dots) // _POINTS for dots in plot.groups(by=channels).values() if _correlation(dots) * _SIGNS[way] > 0
    )


def _without_size(plot: Scatter, way: str) -> int | None:
    return _pooled(slice(2), plot, way) if len(plot.keys) > 2 else None


def _from_half(plot: Scatter, way: str) -> int:
    return 2 * sum(_correlation(dots) * _SIGNS[way] > 0 for dots in list(plot.groups().values())[::2])


CLUSTER_TREND_DIRECTION_COUNT = Task(
    SCENE,
    "In how many groups of points does y rise, or fall, as x grows?",
    solve,
    propose=propose,
    edits=turn_a_group,
    answer=Integer(levels=[answers for _, answers in LEVELS.values()]),
    annotation="point_set",
    shortcuts=[
        Shortcut("the slope of the whole cloud", partial(_pooled, slice(0))),
        Shortcut("group by colour alone", partial(_pooled, slice(1))),
        Shortcut("group by shape alone", partial(_pooled, slice(1, 2))),
        Shortcut("group by colour and shape, not size", _without_size),
        Shortcut("judge half of the groups", _from_half),
    ],
)
