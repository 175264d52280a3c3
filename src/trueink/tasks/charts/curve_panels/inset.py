"""Curves that die away together, so that their last values can be read only in an inset."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.tasks.charts.curve_panels.content import Figure, Panel, point
from trueink.tasks.charts.curve_panels.ranking import mixed_up, ranked, untangled
from trueink.tasks.charts.curve_panels.sampling import Level, axis_names, curves, figure_of, rungs, x_ruler
from trueink.tasks.charts.curve_panels.scene import SCENE
from trueink.tasks.charts.curve_panels.topics import TOPICS
from trueink.tasks.charts.curve_panels.within import values_at
from trueink.tasks.charts.xy_frames import Ruler

# `y` is that of the inset, which enlarges the lowest step of the plot over its last six intervals.
_LEVELS = {
    1: Level(1, 2, 2, (10, 1), (5, 2), 1.8),
    2: Level(1, 3, 3, (10, 1), (5, 2), 1.8),
    3: Level(1, 5, 5, (10, 2), (5, 5), 3),
    4: Level(1, 8, 2, (10, 2), (5, 5), 3),
    5: Level(1, 10, 1, (10, 2), (5, 5), 3.6),
}
_HIDDEN, _STEPS_UP, _ADDED = 4, 8, 4
Asked = Sequence[tuple[str, float]]


def sample(rng: Rng, params: TaskParams) -> Figure:
    level, topic = _LEVELS[params.level], rng.choice(TOPICS)
    x, y = x_ruler(rng, level), Ruler("", rng.randrange(0, 400, 50), rng.choice((50, 100)), _STEPS_UP)
    shares, first = rungs(rng, level)[0] / level.rungs, _HIDDEN * x.parts
    early = np.maximum(0, 1 - np.arange(level.points) / first)
    main = Panel("", x, y, curves(3.2 * early**2 + (1 + 3.6 * early**1.3) * shares))
    enlarged = (
        x._replace(low=x.value(_HIDDEN), intervals=x.intervals - _HIDDEN),
        Ruler("", y.low, y.step / level.y[0], *level.y),
    )
    figure = figure_of(rng, level, topic, [main, Panel("", *enlarged, curves(shares[:, first:] * level.y[0]))])
    return replace(figure, title=topic.decay, keyed=level.hues > 1, inset=True)


def ask(rng: Rng, figure: Figure, params: TaskParams) -> Operands:
    """From level 3 the curve is found by its rank in the plot. At level 5 several are found by end labels."""
    main, inset = figure.panels
    if params.level == 5:
        xs = rng.choices(inset.xs[:3], k=_ADDED)
        return {
            "amount": "a sum",
            "marked": "a sum",
            "names": rng.sample(figure.series, _ADDED),
            "xs": xs,
            **axis_names(figure),
        }
    asked = {"xs": [rng.choice(inset.xs[1:-1])], **axis_names(figure)}
    if params.level < 3:
        return {"amount": "named", "marked": "named", "names": [rng.choice(figure.series)], **asked}
    early, rank = rng.choice(main.xs[:3]), rng.randint(2, len(figure.series) - 1)
    holders = [ranked(values_at(figure, x), rank)[-1] for x in main.xs[:3]]
    require(holders.count(holders[main.xs.index(early)]) == 1, "it does not matter where the curves are ranked")
    return {"amount": "ranked", "marked": "ranked", "early": early, "rank": rank, **asked}


def _asked(
    figure: Figure, xs: Sequence[float], names: Sequence[str] = (), early: float = 0, rank: int = 1, **_: Any
) -> Asked:
    return list(zip(names or ranked(values_at(figure, early), rank)[-1:], xs, strict=True))


def solve(figure: Figure, amount: str, **operands: Any) -> Solution:
    asked, marks, steps = _asked(figure, **operands), [], []
    if amount == "ranked":
        (name, _), early = asked[0], operands["early"]
        marks.append(point(name, early))
        steps.append(Step("ranked_early", x=early, rank=operands["rank"], name=name, point=marks[0]))
    for name, x in asked:
        marks.append(point(name, x, 1))
        steps.append(
            Step("in_inset", name=name, label=f"name-{name}", x=x, point=marks[-1], value=figure.value(name, x, 1))
        )
    y, total = figure.panels[1].y, _total(figure, asked)
    if asked[1:]:
        steps.append(Step("total", terms=" + ".join(str(figure.value(*each, 1)) for each in asked), total=total))
    return Solution(total, marks, steps, among=y.intervals * y.parts - 1)


def _total(figure: Figure, asked: Asked) -> int:
    return round(sum(figure.value(name, x, 1) for name, x in asked))


def _misread(mistake: Callable[[Figure], Figure], figure: Figure, **operands: Any) -> int:
    return _total(mistake(figure), _asked(figure, **operands))


def _from_the_plot(figure: Figure, **operands: Any) -> int:
    """Without the inset, all that can be said is that each value is in the middle of the lowest step."""
    return round(len(operands["xs"]) * figure.panels[0].y.value(0.5))


def _at_the_end(figure: Figure, **operands: Any) -> int:
    return _total(figure, [(name, figure.panels[1].xs[-1]) for name, _ in _asked(figure, **operands)])


def _ranked_at_the_start(figure: Figure, xs: Sequence[float], rank: int = 0, **_: Any) -> int | None:
    return _total(figure, _asked(figure, xs, rank=rank)) if rank else None


INSET_SERIES_VALUE = Task(
    SCENE,
    "What is a curve's value in the inset, or the sum of several?",
    solve,
    sample=sample,
    ask=ask,
    answer=Integer(),
    annotation="point_sequence",
    shortcuts=[
        Shortcut("ignore the crossings", partial(_misread, untangled)),
        Shortcut("follow another curve", partial(_misread, mixed_up)),
        Shortcut("ignore the inset", _from_the_plot),
        Shortcut("read the curve's end", _at_the_end),
        Shortcut("rank the curves where they start", _ranked_at_the_start),
    ],
)
