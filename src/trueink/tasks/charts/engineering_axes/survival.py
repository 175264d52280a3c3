"""Survival curves, which fall in steps."""

from collections.abc import Sequence
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, only
from trueink.tasks.charts.engineering_axes.content import Plot, Sheet, Trace, spot
from trueink.tasks.charts.engineering_axes.scene import SCENE
from trueink.tasks.charts.engineering_axes.topics import SURVIVALS
from trueink.tasks.charts.xy_frames import Ruler

_HALF, _LETTERS = 50, "ABCDEFGHKLMN"


class Level(NamedTuple):
    """`time` is the x axis's steps and their parts. The curves have `drops` in all, to multiples of `grain` percent."""

    curves: int
    time: tuple[int, int]
    drops: int
    grain: int
    added: int
    answers: Sequence[int | range]


LEVELS = {
    1: Level(2, (12, 1), 10, 5, 1, range(4, 11)),
    2: Level(3, (5, 5), 20, 4, 1, range(9, 21)),
    3: Level(5, (10, 5), 42, 2, 1, range(20, 39)),
    4: Level(7, (14, 5), 62, 1, 2, [range(low, low + 3) for low in range(72, 96, 3)]),
    5: Level(12, (20, 5), 94, 1, 5, [range(low, low + 8) for low in range(276, 324, 8)]),
}


def sample(rng: Rng, params: TaskParams) -> Sheet:
    """No two drops share a time or end on one level, so steps cross squarely and never run along each other."""
    level, (title, x_title, y_title, word) = LEVELS[params.level], rng.choice(SURVIVALS)
    intervals, parts = level.time
    open_levels = [percent for percent in range(level.grain, 100, level.grain) if abs(percent - _HALF) > 1]
    low = [percent for percent in open_levels if percent < _HALF]
    ends = sorted(rng.sample(low[:: -(-3 // level.grain)], level.curves))  # Labels need 3% of the height.
    free = [percent for percent in open_levels if percent > ends[0] and percent not in ends]
    falls = {end: [end] for end in ends}
    for percent in rng.sample(free, min(len(free), level.drops - level.curves)):
        falls[rng.choice([end for end in ends if end < percent])].append(percent)
    times, curves = rng.shuffled(range(1, intervals * parts)), []
    for letter, percents in zip(rng.shuffled(_LETTERS[: level.curves]), falls.values(), strict=True):
        xs = [0, *(round(time / parts, 3) for time in sorted(times.pop() for _ in percents)), intervals]
        ys = [percent / 10 for percent in (100, *sorted(percents, reverse=True))]
        curves.append(Trace(f"{word} {letter}", tuple(sorted(xs + xs[1:-1])), tuple(sorted(ys + ys, reverse=True))))
    plot = Plot(Ruler(x_title, 0, parts, intervals, parts), Ruler(y_title, 0, 10, 10), tuple(curves))
    return Sheet(title, (plot,), alike=level.curves > 5)


def ask(rng: Rng, sheet: Sheet, params: TaskParams) -> Operands:
    names = sorted(curve.name for curve in rng.sample(sheet.plots[0].curves, LEVELS[params.level].added))
    return {"curves": names, "amount": "a sum" if names[1:] else "a median", "unit": sheet.plots[0].x.unit}


def _median(plot: Plot, curve: Trace) -> int:
    return round(plot.x.value(only(curve.reaches(plot.y.place(_HALF)), "fall through the half")))


def solve(sheet: Sheet, curves: Sequence[str], unit: str) -> Solution:
    (plot,), marks, steps, times = sheet.plots, [], [], []
    for name in curves:
        number = plot.number(name)
        time = _median(plot, plot.curves[number])
        marks.append(spot(0, number, "y", _HALF))
        steps.append(Step("median", curve=name, label=f"name-{name}", point=marks[-1], time=time))
        times.append(time)
    if times[1:]:
        steps.append(Step("total", terms=" + ".join(map(str, times)), total=sum(times)))
    return Solution(sum(times), marks, steps, unit=unit)


def _untangled(sheet: Sheet, curves: Sequence[str]) -> int:
    """As if no curves crossed, so that they pass the half in the order of their ends."""
    (plot,) = sheet.plots
    medians = sorted(_median(plot, curve) for curve in plot.curves)
    return sum(medians[plot.number(name)] for name in curves)


def _middle_drops(sheet: Sheet, curves: Sequence[str]) -> int:
    (plot,) = sheet.plots
    chosen = [plot.curves[plot.number(name)] for name in curves]
    return sum(round(plot.x.value(curve.xs[len(curve.xs) // 2])) for curve in chosen)


def _next_curves(sheet: Sheet, curves: Sequence[str]) -> int:
    (plot,) = sheet.plots
    return sum(_median(plot, plot.curves[plot.number(name) - 1]) for name in curves)


STEP_CURVE_MEDIAN_VALUE = Task(
    SCENE,
    "When does a survival curve first fall below one half, or what is the sum of several such times?",
    solve,
    sample=sample,
    ask=ask,
    answer=Integer(levels=[level.answers for level in LEVELS.values()]),
    annotation="point_set",
    shortcuts=[
        Shortcut("ignore the crossings", _untangled),
        Shortcut("take the middle drop", _middle_drops),
        Shortcut("follow the next curve", _next_curves),
    ],
)
