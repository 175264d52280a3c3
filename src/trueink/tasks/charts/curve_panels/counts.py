"""The tasks that count where one curve, or its band, meets others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product

import numpy as np

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.kit.placement import uniforms
from trueink.tasks.charts.curve_panels.content import Curve, Figure, Panel, crossing, crossings, point, with_height
from trueink.tasks.charts.curve_panels.ranking import mixed_up
from trueink.tasks.charts.curve_panels.sampling import (
    ONE_PANEL,
    Level,
    axis_names,
    curves,
    figure_of,
    rungs,
    sample,
    x_ruler,
)
from trueink.tasks.charts.curve_panels.scene import SCENE
from trueink.tasks.charts.curve_panels.topics import TOPICS
from trueink.tasks.charts.xy_frames import Ruler

# By level, how many other curves, and other bands, are asked about.
_OTHER_CURVES, _OTHER_BANDS = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3}, {1: 1, 2: 1, 3: 2, 4: 2, 5: 2}
# The least share of an interval between counted crossings, and the least gap or overlap of bands, in steps.
_CROSSINGS_APART, _BANDS_APART = 0.25, 0.085
_BANDED = {
    1: Level(1, 2, 2, (6, 1), (5, 4), 4),
    2: Level(1, 3, 3, (8, 1), (5, 4), 3.6),
    3: Level(1, 4, 4, (12, 1), (8, 4), 4.5),
    4: Level(1, 5, 5, (10, 2), (10, 5), 6),
    5: Level(1, 5, 5, (18, 2), (9, 5), 5),
}


def ask_for_curves(counts: Mapping[int, int], rng: Rng, figure: Figure, params: TaskParams) -> Operands:
    series, *others = rng.sample(figure.series, 1 + counts[params.level])
    return {
        "series": series,
        "others": sorted(others),
        "rivals": ("one", "two", "three")[len(others) - 1],
        **axis_names(figure),
    }


def count_crossings(figure: Figure, series: str, others: Sequence[str]) -> Solution:
    found = {other: crossings(figure.curve(series), figure.curve(other)) for other in others}
    along = sorted(interval + share for each in found.values() for interval, share in each.items())
    require(all(b - a >= _CROSSINGS_APART for a, b in pairwise(along)), "two crossings are too near")
    marks, steps = [], [Step("find", name=series, label=f"name-{series}")]
    for other, intervals in found.items():
        names = [crossing(series, other, interval) for interval in intervals]
        steps.append(Step("crosses", name=other, label=f"name-{other}", points=names, count=len(names)))
        marks += names
    return Solution(len(marks), marks, steps)


def _crossed(figure: Figure, series: str, others: Sequence[str]) -> int:
    return sum(len(crossings(figure.curve(series), figure.curve(other))) for other in others if other != series)


def _approaches(figure: Figure, series: str, others: Sequence[str]) -> int:
    """Every time that a gap closes to under a step, whether or not the curves cross."""
    gaps = abs(np.array([figure.curve(other).heights for other in others]) - figure.curve(series).heights)
    return int((np.diff(gaps < 1, prepend=False) & (gaps < 1)).sum())


CURVE_INTERSECTION_COUNT = Task(
    SCENE,
    "How many times does one curve cross some others?",
    count_crossings,
    sample=lambda rng, params: sample(rng, ONE_PANEL[params.level], ruled=False),
    ask=partial(ask_for_curves, _OTHER_CURVES),
    answer=Integer(levels=[range(4), range(5), range(1, 8), range(3, 10), range(10, 20)]),
    annotation="point_set",
    shortcuts=[
        Shortcut("count crossings with every curve", lambda figure, series: _crossed(figure, series, figure.series)),
        Shortcut("forget the last curve", lambda figure, series, others: _crossed(figure, series, others[:-1])),
        Shortcut("follow other curves", lambda figure, series, others: _crossed(mixed_up(figure), series, others)),
        Shortcut("count near touches too", _approaches),
    ],
)


def sample_with_bands(rng: Rng, params: TaskParams) -> Figure:
    """A band reaches a quarter of a rung past a rung, so two bands overlap, or miss, by half a rung or more."""
    level = _BANDED[params.level]
    (intervals, parts), widest = level.y, 2 + (level.rungs > 20)
    (middles,) = rungs(rng, level, border=widest + 1)
    period, phase = uniforms(rng, 2, level.series, 1)
    swell = (1 + np.sin(2 * np.pi * (np.arange(level.points) / (6 + 8 * period) + phase))) / 2
    reach = np.rint(1 + (widest - 1) * swell) + 0.25
    banded = curves(middles / parts, (middles - reach) / parts, (middles + reach) / parts)
    y = Ruler("", rng.choice((0, 100, 200)), rng.choice((10, 20, 50)), intervals)
    return replace(figure_of(rng, level, rng.choice(TOPICS), [Panel("", x_ruler(rng, level), y, banded)]), keyed=True)


def _overlaps(one: Curve, other: Curve) -> list[float]:
    """At each data point, how far two bands overlap. It is negative where they miss."""
    edges = zip(one.lows, one.highs, other.lows, other.highs, strict=True)
    return [min(high - rival_low, rival_high - low) for low, high, rival_low, rival_high in edges]


def count_overlaps(figure: Figure, series: str, others: Sequence[str]) -> Solution:
    xs, steps, found = figure.panels[0].xs, [Step("find", name=series, label=f"name-{series}")], set()
    for other in others:
        overlaps = _overlaps(figure.curve(series), figure.curve(other))
        require(min(map(abs, overlaps)) >= _BANDS_APART, "two bands nearly touch")
        shared = [x for x, overlap in zip(xs, overlaps, strict=True) if overlap > 0]
        steps.append(Step("overlaps", name=other, label=f"name-{other}", xs=shared))
        found.update(shared)
    marks = [point(series, x) for x in sorted(found)]
    return Solution(len(marks), marks, [*steps, Step("counted", name=series, points=marks, count=len(marks))])


def resize_a_band(figure: Figure, rng: Rng, series: str) -> Iterator[Figure]:
    """The band that is asked about swells or shrinks at one data point. An edge that has no room stays."""
    top, (heights, lows, highs) = figure.panels[0].y.intervals, figure.curve(series)
    for amount in (0.2, 0.25, 0.4, 0.5, 0.75, 1, 1.5, 2):
        for at, sign in rng.shuffled(product(range(len(heights)), (1, -1))):
            low, high = round(lows[at] - sign * amount, 2), round(highs[at] + sign * amount, 2)
            new_lows = with_height(lows, at, low) if 0 < low < heights[at] - 0.1 else lows
            new_highs = with_height(highs, at, high) if heights[at] + 0.1 < high < top else highs
            yield figure.with_curve(series, Curve(heights, new_lows, new_highs))


def _touched(figure: Figure, band: Curve, others: Sequence[str]) -> int:
    each = [_overlaps(band, figure.curve(other)) for other in others if figure.curve(other).heights != band.heights]
    return sum(max(overlaps) > 0 for overlaps in zip(*each, strict=True))


def _by_its_line(figure: Figure, series: str, others: Sequence[str]) -> int:
    heights = figure.curve(series).heights
    return _touched(figure, Curve(heights, heights, heights), others)


BAND_OVERLAP_COUNT = Task(
    SCENE,
    "At how many data points does one curve's band overlap that of some others?",
    count_overlaps,
    sample=sample_with_bands,
    ask=partial(ask_for_curves, _OTHER_BANDS),
    edits=resize_a_band,
    answer=Integer(levels=[range(6), range(1, 7), range(3, 11), range(5, 14), range(12, 24)]),
    annotation="point_set",
    shortcuts=[
        Shortcut("overlap any band", lambda figure, series: _touched(figure, figure.curve(series), figure.series)),
        Shortcut(
            "forget the last band", lambda figure, series, others: _touched(figure, figure.curve(series), others[:-1])
        ),
        Shortcut("take the line for its band", _by_its_line),
        Shortcut("count crossings", _crossed),
    ],
)
