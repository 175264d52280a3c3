"""Working a nomogram, by laying a straightedge across it once or several times."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from statistics import fmean
from typing import Any

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.tasks.charts.engineering_axes import lookups
from trueink.tasks.charts.engineering_axes.nomogram import DECADES, Column, Nomogram, height_of, result_at, tick, ticked
from trueink.tasks.charts.engineering_axes.scene import NOMOGRAM_SCENE
from trueink.tasks.charts.engineering_axes.topics import NOMOGRAMS
from trueink.tasks.charts.xy_frames import Ruler

# By level: how many scales are set, and to which multiples of a power of ten.
_LEVELS = {
    1: (2, (1, 2, 5)),
    2: (3, (1, 2, 5)),
    3: (3, (3, 4, 6, 7, 8)),
    4: (4, (2, 4, 5, 6, 7, 8)),
    5: (5, (2, 4, 5, 6, 7, 8)),
}
# How far along a straightedge, from its first point to its second, the next line may lie. So every scale matters,
# and no slip grows much.
_LEAST_SHARE, _MOST_SHARE = -0.35, 0.68
_EDGE = 0.04


def _pivot(number: int) -> str:
    return f"Pivot {number}"


def sample(rng: Rng, params: TaskParams) -> Nomogram:
    """Each scale runs up or down so that the result grows or shrinks with it as it should."""
    count, topic = _LEVELS[params.level][0], rng.choice(NOMOGRAMS)
    last = 2 * count - 2
    jitter = 0.6 / last
    free = [round((slot + (0 < slot < last) * rng.uniform(-1, 1) * jitter) / last, 3) for slot in range(last + 1)]
    settings, lines = [free.pop(rng.randrange(len(free)))], list[float]()
    weights = [1.0]
    while free:
        start = (lines or settings)[-1]
        shares = {(end, line): (line - start) / (end - start) for end, line in permutations(free, 2)}
        fair = [pair for pair, share in shares.items() if _LEAST_SHARE < share < _MOST_SHARE and abs(share) > 0.2]
        require(fair, "the lines are in no workable order")
        end, line = rng.choice(fair)
        weights = [*(weight * (1 - shares[end, line]) for weight in weights), shares[end, line]]
        settings, lines, free = [*settings, end], [*lines, line], [each for each in free if each not in (end, line)]
    columns = [Column(_pivot(number), across) for number, across in enumerate(lines[:-1], 1)]
    for quantity, across, weight in zip(topic.quantities, settings, weights, strict=False):
        scale = Ruler.decades(quantity.title, quantity.low, DECADES)._replace(reversed=weight * quantity.sign < 0)
        columns.append(Column(scale.name, across, scale))
    # With few settings to choose from, fixed decades would let the prompt alone give the answer.
    lowest = round(topic.quantities[-1].low * (rng.choice((0.1, 1, 10)) if params.level <= 2 else 1), 6)
    result = Ruler.decades(topic.quantities[-1].title, lowest, DECADES)
    columns.append(Column(result.name, lines[-1], result, is_result=True))
    return Nomogram(topic.title, tuple(sorted(columns, key=lambda column: column.across)))


def _ruler(chart: Nomogram, name: str) -> Ruler:
    found = chart.column(name).ruler
    assert found, "pivot lines are never set or read"
    return found


def ask(rng: Rng, chart: Nomogram, params: TaskParams) -> Operands:
    (count, multiples), named = _LEVELS[params.level], {column.name for column in chart.columns}
    orders = ([quantity.title.partition(" (")[0] for quantity in topic.quantities] for topic in NOMOGRAMS)
    names = next(order for order in orders if order[-1] in named)
    values = [lookups.plain(rng.choice(ticked(_ruler(chart, name), multiples))) for name in names[:count]]
    return {"scales": names[:count], "values": values, "result": names[-1], "route": f"{count} scales"}


def _crossings(chart: Nomogram, scales: Sequence[str], heights: Sequence[float], result: str) -> dict[str, float]:
    """By name, the height at which the straightedge crosses each pivot line, and then the result's scale."""
    x, height, found = chart.column(scales[0]).across, heights[0], {}
    lines = [*map(_pivot, range(1, len(scales) - 1)), result]
    for scale, setting, line in zip(scales[1:], heights[1:], lines, strict=True):
        share = (chart.column(line).across - x) / (chart.column(scale).across - x)
        x, height = chart.column(line).across, height + share * (setting - height)
        found[line] = height
    return found


def _heights(chart: Nomogram, scales: Sequence[str], values: Sequence[float]) -> list[float]:
    return [height_of(_ruler(chart, name), value) for name, value in zip(scales, values, strict=True)]


def solve(chart: Nomogram, scales: Sequence[str], values: Sequence[float], result: str) -> Solution:
    found, scale = _crossings(chart, scales, _heights(chart, scales, values), result), _ruler(chart, result)
    require(all(_EDGE < height < 1 - _EDGE for height in found.values()), "the straightedge misses a line")
    steps = [Step("start_at", name=scales[0], value=values[0], point=tick(scales[0], values[0]))]
    for name, value, (line, height) in zip(scales[1:], values[1:], found.items(), strict=True):
        steps.append(
            Step("joined", name=name, value=value, point=tick(name, value), line=line, percent=round(100 * height, 1))
        )
    marks, place = (tick(scales[-1], values[-1]), result_at(found[result])), DECADES * found[result]
    slack = lookups.TOLERANCE_PX + (len(scales) > 2)  # Slips add up from one straightedge to the next.
    gaps = (abs(height_of(scale, value) - found[result]) * chart.length for value in ticked(scale, chart.printed))
    require(min(gaps) > 2 * slack, "the answer is near a printed number")
    return lookups.reading(
        scale, DECADES - place if scale.reversed else place, chart.length / DECADES, marks, steps, slack
    )


def _place(
    chart: Nomogram, scales: Sequence[str], values: Sequence[float], result: str, skip: int | None = None, **_: Any
) -> float:
    """Where the answer lies on the result's scale, with one setting perhaps taken to be at mid-height."""
    heights = _heights(chart, scales, values)
    if skip is not None:
        heights[skip] = 0.5
    return DECADES * _crossings(chart, scales, heights, result)[result]


def _mistaken(
    value: Callable[[Ruler, float], float], skip: int | None, chart: Nomogram, result: str, **asked: Any
) -> float:
    return value(_ruler(chart, result), _place(chart, result=result, skip=skip, **asked))


def _mean_height(chart: Nomogram, scales: Sequence[str], values: Sequence[float], result: str) -> float:
    return _ruler(chart, result).value(DECADES * fmean(_heights(chart, scales, values)))


NOMOGRAM_READOUT_VALUE = Task(
    NOMOGRAM_SCENE,
    "What does a nomogram give for some settings?",
    solve,
    sample=sample,
    ask=ask,
    answer=Number(),
    annotation="segment",
    shortcuts=[
        Shortcut("read the result's scale as linear", partial(_mistaken, lookups.as_if_linear, None)),
        Shortcut("the nearest power of ten", partial(_mistaken, lookups.nearest_printed, None)),
        Shortcut("ignore the first setting", partial(_mistaken, Ruler.value, 0)),
        Shortcut("ignore the second setting", partial(_mistaken, Ruler.value, 1)),
        Shortcut("ignore the last setting", partial(_mistaken, Ruler.value, -1)),
        Shortcut("the mean height of the settings", _mean_height),
    ],
)
