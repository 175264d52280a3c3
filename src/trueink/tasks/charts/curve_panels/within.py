"""The tasks that rank within one panel."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from typing import Any

from trueink.authoring import Integer, Operands, Rng, Solution, Step, Task, TaskParams, Text, require
from trueink.tasks.charts.curve_panels.content import Curve, Figure, point, with_height
from trueink.tasks.charts.curve_panels.ranking import misreadings, ranked, shortcut, unsigned
from trueink.tasks.charts.curve_panels.sampling import ONE_PANEL, axis_names, sample
from trueink.tasks.charts.curve_panels.scene import SCENE

_RANKS = {1: (1,), 2: (1, 2), 3: (2, 3, 4), 4: (3, 4, 5, 6), 5: (3, 4, 5, 6, 7, 8)}
_SIGNS = {"rise": 1, "fall": -1}
# How often the question is steered to the way in which the curve is less steep.
_GENTLER_SHARE = 0.6


def sample_either_way_up(rng: Rng, params: TaskParams, *, ruled: bool = True) -> Figure:
    """The way that the axis runs decides the answer, so where it varies, neither way is the likelier."""
    level = ONE_PANEL[params.level]
    return sample(rng, level._replace(reversals=0.5) if level.reversals else level, ruled=ruled)


def ask_for_a_rank(rng: Rng, figure: Figure, params: TaskParams) -> Operands:
    """From level 3 it is far from the right, where end labels would give the order."""
    xs = figure.panels[0].xs
    x = rng.choice(xs[1:-1] if params.level < 3 else xs[1:5])
    return {"x": x, "rank": rng.choice(_RANKS[params.level]), **axis_names(figure)}


def values_at(figure: Figure, x: float, **_: Any) -> dict[str, float]:
    return {name: figure.value(name, x) for name in figure.series}


def rank_at(figure: Figure, x: float, rank: int) -> Solution:
    order = ranked(values_at(figure, x), rank)
    answer, points = order[-1], [point(name, x) for name in order]
    steps = [
        Step("in_order", x=x, end="bottom" if figure.panels[0].y.reversed else "top", points=points),
        Step("keyed" if figure.keyed else "followed", name=answer, label=f"name-{answer}", point=points[-1]),
    ]
    return Solution(answer, points[-1], steps, options={name: f"name-{name}" for name in figure.series})


CURVE_AT_X_EXTREMUM_LABEL = Task(
    SCENE,
    "Which curve has the largest value at some x, or is next in rank?",
    rank_at,
    sample=partial(sample_either_way_up, ruled=False),
    ask=ask_for_a_rank,
    answer=Text(),
    annotation="point",
    shortcuts=[
        *misreadings(values_at),
        shortcut("rank by mean height", lambda figure, **_: {s: sum(figure.curve(s).heights) for s in figure.series}),
        shortcut("rank at a fixed x", lambda figure, **_: values_at(figure, figure.panels[0].xs[2])),
    ],
)


def changes(figure: Figure, series: str, way: str, **_: Any) -> dict[float, float]:
    """By the x at which each interval starts, how far the series moves the way that is asked, in steps."""
    moves = zip(figure.panels[0].xs, pairwise(figure.curve(series).heights), strict=False)
    return {x: round(_SIGNS[way] * (after - before), 2) for x, (before, after) in moves}


def ask_for_a_way(rng: Rng, figure: Figure, params: TaskParams) -> Operands:
    """Left to chance, the steepest stretch of all would be the answer more than half of the time."""
    series, way = rng.choice(figure.series), rng.choice(list(_SIGNS))
    if params.level >= 3 and rng.chance(_GENTLER_SHARE):
        way = min(rng.shuffled(_SIGNS), key=lambda each: max(changes(figure, series, each).values()))
    return {"series": series, "way": way, **axis_names(figure)}


def move_a_point(figure: Figure, rng: Rng, series: str) -> Iterator[Figure]:
    """One data point of the curve moves to a free gridline, the nearest first. The last stays beside its label."""
    panel, heights = figure.panels[0], figure.curve(series).heights
    for rungs in range(1, panel.y.intervals * panel.y.parts):
        for at, sign in rng.shuffled(product(range(len(heights) - 1), (1, -1))):
            height = round(heights[at] + sign * rungs / panel.y.parts, 2)
            if 0 < height < panel.y.intervals and all(curve.heights[at] != height for curve in panel.curves):
                yield figure.with_curve(series, Curve(with_height(heights, at, height)))


def steepest(figure: Figure, series: str, way: str) -> Solution:
    moves, panel = changes(figure, series, way), figure.panels[0]
    (start,) = ranked(moves)
    require(moves[start] > 0, "the curve never moves that way")
    end = panel.xs[panel.xs.index(start) + 1]
    ends = point(series, start), point(series, end)
    rival = max((x for x in moves if x != start), key=moves.__getitem__)
    values = {"before": figure.value(series, start), "after": figure.value(series, end)}
    steps = [
        Step("find", name=series, label=f"name-{series}"),
        Step("steepest", way=way, start=start, end=end, ends=ends, amount=moves[start] * panel.y.step, **values),
        Step(
            "next_steepest", start=rival, point=point(series, rival), amount=_SIGNS[way] * moves[rival] * panel.y.step
        ),
    ]
    return Solution(start, ends, steps, options=list(moves))


def _of_any_curve(figure: Figure, way: str, **_: Any) -> dict[float, float]:
    every = [changes(figure, series, way) for series in figure.series]
    return {x: max(moves[x] for moves in every) for x in every[0]}


STEEPEST_INTERVAL_START = Task(
    SCENE,
    "At which x does one curve's steepest rise, or fall, begin?",
    steepest,
    sample=sample_either_way_up,
    ask=ask_for_a_way,
    edits=move_a_point,
    answer=Integer(),
    annotation="segment",
    shortcuts=[
        *misreadings(changes),
        shortcut("the steepest stretch of any curve", _of_any_curve),
        shortcut("the steepest stretch either way", unsigned(changes)),
    ],
)
