"""Counting the points of some kinds on one side of a gridline."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.charts.scatter_points.content import Dot, Scatter
from trueink.tasks.charts.scatter_points.sampling import TRIES, Field, blank, cloud_point
from trueink.tasks.charts.scatter_points.scene import SCENE, Params

# No point is nearer to the threshold than this, in steps: about a marker's radius.
_MARGIN = 0.13


class Level(NamedTuple):
    points: int
    keys: tuple[int, ...]
    answers: range


LEVELS = {
    1: Level(14, (2,), range(6)),
    2: Level(36, (3,), range(2, 10)),
    3: Level(90, (3, 3), range(2, 11)),
    4: Level(180, (3, 3, 2), range(16, 34)),
    5: Level(360, (4, 4, 2), range(52, 80)),
}


def _beyond(dots: Sequence[Dot], height: float, side: str) -> list[Dot]:
    return [dot for dot in dots if (dot.y > height) == (side == "above")]


def propose(rng: Rng, params: Params, aim: int) -> tuple[Scatter, Operands]:
    """The cloud and the question come first. Then points take fresh kinds until the count is the one aimed at."""
    level = LEVELS[params.level]
    plot, topic = blank(rng, params.level, level.keys)
    names, side = [rng.choice(key.names) for key in plot.keys], rng.choice(("above", "below"))
    wanted, barred = (names[2:], names[:2]) if len(names) > 2 else (names, [])
    # In steps from the middle, away from the side that is counted. A usual gridline would not need reading.
    back = 0.6 if params.level < 3 else rng.randrange(3)
    height = round(plot.y.intervals / 2 + (-back if side == "above" else back) + rng.uniform(-0.5, 0.5))

    every = product(*(key.names for key in plot.keys))
    counts = {kinds: set(wanted).issubset(kinds) and set(barred).isdisjoint(kinds) for kinds in every}
    field, dots = Field(plot), []
    lifts = {name: rng.uniform(-0.1, 0.1) for name in plot.keys[0].names}
    for kinds in rng.choices(list(counts), k=level.points):
        points = (cloud_point(rng, plot, topic, lifts[kinds[0]]) for _ in range(TRIES))
        dots.append(Dot(*field.place(point for point in points if abs(point[1] - height) >= _MARGIN), kinds))
    beyond, others = _beyond(dots, height, side), _beyond(dots, height, "below" if side == "above" else "above")
    surplus = sum(counts[dot.kinds] for dot in beyond) - aim
    for index, dot in enumerate(beyond):
        if surplus and counts[dot.kinds] == (surplus > 0):
            fresh = rng.choice([kinds for kinds in counts if counts[kinds] == (surplus < 0)])
            beyond[index] = dot._replace(kinds=fresh)
            surplus += 1 if surplus < 0 else -1
    counted = [dot.y for dot in beyond + others if counts[dot.kinds]]
    is_flanked = all(any(0 < sign * (y - height) < 1 for y in counted) for sign in (1, -1))
    require(params.level < 3 or is_flanked, "the next gridline gives the same count")
    asked = {"wanted": wanted, "barred": barred, "side": side, "threshold": plot.y.value(height), "y": plot.y.name}
    return plot.with_dots(beyond + others), {**asked, "marked": ("one", "both", "neither")[len(names) - 1]}


def solve(plot: Scatter, wanted: Sequence[str], barred: Sequence[str], side: str, threshold: float) -> Solution:
    members, height = plot.marked(wanted, barred), plot.y.place(threshold)
    require(all(abs(dot.y - height) >= _MARGIN for dot in members), "a point is near the threshold")
    found = [dot.id for dot in _beyond(members, height, side)]
    steps = [Step("keys", names=[*wanted, *barred], entries=[f"entry-{name}" for name in (*wanted, *barred)])]
    steps.append(Step("beyond", side=side, threshold=threshold, y=plot.y.name, points=found, count=len(found)))
    return Solution(len(found), found, steps)


def _ignoring(channel: int, plot: Scatter, wanted: list[str], barred: list[str], side: str, threshold: float) -> int:
    """A plot with fewer keys has its last one ignored."""
    ignored = plot.keys[min(channel, len(plot.keys) - 1)].names
    members = plot.marked(*([name for name in names if name not in ignored] for names in (wanted, barred)))
    return len(_beyond(members, plot.y.place(threshold), side))


def _at_a_fixed_gridline(back: int, plot: Scatter, wanted: list[str], barred: list[str], side: str) -> int:
    return len(_beyond(plot.marked(wanted, barred), plot.y.intervals / 2 + (-back if side == "above" else back), side))


CATEGORY_THRESHOLD_POINT_COUNT = Task(
    SCENE,
    "How many points of some colours, shapes and sizes lie above or below a value?",
    solve,
    propose=propose,
    answer=Integer(levels=[level.answers for level in LEVELS.values()]),
    annotation="point_set",
    shortcuts=[
        Shortcut("ignore the threshold", lambda plot, wanted, barred: len(plot.marked(wanted, barred))),
        Shortcut(
            "ignore the kinds", lambda plot, side, threshold: len(_beyond(plot.dots, plot.y.place(threshold), side))
        ),
        Shortcut("take the middle gridline for the threshold", partial(_at_a_fixed_gridline, 0)),
        Shortcut("take the next gridline out for the threshold", partial(_at_a_fixed_gridline, 1)),
        *(
            Shortcut(f"ignore the {what}", partial(_ignoring, at))
            for at, what in enumerate(("colour", "shape", "size"))
        ),
    ],
)
