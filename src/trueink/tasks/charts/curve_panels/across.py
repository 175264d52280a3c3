"""The tasks that rank panels by one series, each read on its own axis."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, Text, only, require
from trueink.kit.placement import uniforms
from trueink.tasks.charts.curve_panels.content import Figure, point
from trueink.tasks.charts.curve_panels.ranking import Scores, misreadings, on_one_axis, ranked, shortcut, unsigned
from trueink.tasks.charts.curve_panels.sampling import SEVERAL_PANELS, axis_names, sample
from trueink.tasks.charts.curve_panels.scene import SCENE

_RANKS = {1: (1,), 2: (1,), 3: (2, 3, 4), 4: (3, 4, 5), 5: (4, 5, 6)}
_FALLING_SHARE = 0.25


def sample_rising(rng: Rng, params: TaskParams) -> Figure:
    return sample(rng, SEVERAL_PANELS[params.level], growth=0.55)


def sample_mostly_rising(rng: Rng, params: TaskParams) -> Figure:
    """From level 3 enough curves fall that the sign of a change matters, and so few that its size on the axis does."""
    if params.level < 3:
        return sample_rising(rng, params)
    level = SEVERAL_PANELS[params.level]
    falls = uniforms(rng, level.panels, level.series, 1) < _FALLING_SHARE
    return sample(rng, level, growth=np.where(falls, -0.7, 0.7))


def _ask(rng: Rng, figure: Figure, params: TaskParams) -> Operands:
    return {"series": rng.choice(figure.series), "rank": rng.choice(_RANKS[params.level]), **axis_names(figure)}


def _chosen(scores: Mapping[str, float], rank: int) -> int:
    """The number of the panel at this rank."""
    return list(scores).index(ranked(scores, rank)[-1])


def _solution(figure: Figure, scores: Mapping[str, float], rank: int, marks: Any, readings: Sequence[Step]) -> Solution:
    order = ranked(scores, rank)
    options = {panel.name: f"heading-{panel.name}" for panel in figure.panels}
    return Solution(order[-1], marks, [*readings, Step("panels_ranked", names=order, rank=rank)], options=options)


def _wiggles(figure: Figure, **_: Any) -> dict[str, float]:
    return {
        panel.name: sum(abs(b - a) for curve in panel.curves for a, b in pairwise(curve.heights))
        for panel in figure.panels
    }


def _shortcuts(scores: Scores) -> list[Shortcut]:
    return [
        *misreadings(scores),
        shortcut("compare pixels, not values", scores, on_one_axis),
        shortcut("the busiest panel", _wiggles),
        shortcut("the widest axis", lambda figure, **_: {panel.name: panel.y.step for panel in figure.panels}),
        shortcut("the highest axis", lambda figure, **_: {p.name: p.y.value(p.y.intervals) for p in figure.panels}),
    ]


def ask_for_a_span(rng: Rng, figure: Figure, params: TaskParams) -> Operands:
    xs = figure.panels[0].xs
    return {**_ask(rng, figure, params), "start": rng.choice(xs[:2]), "end": rng.choice(xs[-3:-1])}


def deltas(figure: Figure, series: str, start: float, end: float, **_: Any) -> dict[str, float]:
    panels = enumerate(figure.panels)
    return {panel.name: figure.value(series, end, at) - figure.value(series, start, at) for at, panel in panels}


def rank_deltas(figure: Figure, series: str, start: float, end: float, rank: int) -> Solution:
    scores = deltas(figure, series, start, end)
    chosen, readings = _chosen(scores, rank), []
    for at, (name, change) in enumerate(scores.items()):
        first, ends = figure.value(series, start, at), [point(series, x, at) for x in (start, end)]
        readings.append(
            Step("delta", panel=name, name=series, before=first, after=first + change, ends=ends, change=change)
        )
    marks = {"start": point(series, start, chosen), "end": point(series, end, chosen)}
    return _solution(figure, scores, rank, marks, readings)


CROSS_PANEL_DELTA_EXTREMUM_LABEL = Task(
    SCENE,
    "In which panel does one series gain most between two values of x, or next in rank?",
    rank_deltas,
    sample=sample_mostly_rising,
    ask=ask_for_a_span,
    answer=Text(),
    annotation="point_map",
    shortcuts=[
        *_shortcuts(deltas),
        shortcut("ignore the sign of a change", unsigned(deltas)),
        shortcut(
            "read only the later point",
            lambda figure, series, end, **_: {
                p.name: figure.value(series, end, at) for at, p in enumerate(figure.panels)
            },
        ),
    ],
)


def ask_for_a_threshold(rng: Rng, figure: Figure, params: TaskParams) -> Operands:
    """It has a labelled gridline in every panel, well inside the frame."""
    ruled = [{panel.y.value(place) for place in range(2, panel.y.intervals)} for panel in figure.panels]
    return {**_ask(rng, figure, params), "threshold": rng.choice(sorted(set.intersection(*ruled)))}


def earliness(figure: Figure, series: str, threshold: float, **_: Any) -> dict[str, float]:
    """Minus the first x at which the series is at or above the threshold."""
    scores = {}
    for at, panel in enumerate(figure.panels):
        least, points = panel.y.place(threshold), zip(panel.xs, figure.curve(series, at).heights, strict=True)
        scores[panel.name] = -next((x for x, height in points if height >= least), math.inf)
    return scores


def rank_arrivals(figure: Figure, series: str, threshold: float, rank: int) -> Solution:
    scores = earliness(figure, series, threshold)
    chosen = _chosen(scores, rank)
    require(-math.inf < (score := scores[figure.panels[chosen].name]) < 0, "the answer's curve does not rise to it")
    readings = [
        Step("arrives", panel=name, name=series, x=-each, point=point(series, -each, at), threshold=threshold)
        if each > -math.inf
        else Step("never", panel=name, name=series, threshold=threshold)
        for at, (name, each) in enumerate(scores.items())
    ]
    return _solution(figure, scores, rank, point(series, -score, chosen), readings)


CROSS_PANEL_THRESHOLD_EARLIEST_LABEL = Task(
    SCENE,
    "In which panel does one series first reach a value earliest, or next in rank?",
    rank_arrivals,
    sample=sample_rising,
    ask=ask_for_a_threshold,
    answer=Text(),
    annotation="point",
    shortcuts=_shortcuts(earliness),
)


def peaks(figure: Figure, series: str, **_: Any) -> dict[str, float]:
    return {panel.name: panel.y.value(max(figure.curve(series, at).heights)) for at, panel in enumerate(figure.panels)}


def rank_peaks(figure: Figure, series: str, rank: int) -> Solution:
    scores = peaks(figure, series)
    chosen, tops = _chosen(scores, rank), []
    for at, panel in enumerate(figure.panels):
        heights = figure.curve(series, at).heights
        highest = max(heights)
        tops.append([point(series, x, at) for x, height in zip(panel.xs, heights, strict=True) if height == highest])
    marks = {"peak": only(tops[chosen], "peak"), "title": f"heading-{figure.panels[chosen].name}"}
    found = zip(scores.items(), tops, strict=True)
    readings = [Step("peak", panel=name, name=series, value=value, point=top[0]) for (name, value), top in found]
    return _solution(figure, scores, rank, marks, readings)


def _peaks_of_any_curve(figure: Figure, **_: Any) -> dict[str, float]:
    return {panel.name: panel.y.value(max(max(curve.heights) for curve in panel.curves)) for panel in figure.panels}


OWN_AXIS_PEAK_PANEL_LABEL = Task(
    SCENE,
    "In which panel does one series have the highest peak, on that panel's own axis, or the next in rank?",
    rank_peaks,
    sample=lambda rng, params: sample(rng, SEVERAL_PANELS[params.level]),
    ask=_ask,
    answer=Text(),
    annotation="point_map",
    shortcuts=[*_shortcuts(peaks), shortcut("the peak of any curve", _peaks_of_any_curve)],
)
