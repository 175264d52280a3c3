"""Engineering charts: wrong drawings are refused, and Shapely agrees with every answer."""

import math
from dataclasses import replace

import numpy as np
import pytest
import shapely
from support.faults import altered
from support.plots import assert_refused, shifting, taking, undrawn

import trueink
from trueink.kit.rng import Rng
from trueink.picture.ink import family_of
from trueink.picture.outline import Outline
from trueink.picture.reader import read_svg
from trueink.tasks.charts.engineering_axes import content, nomogram
from trueink.tasks.charts.engineering_axes.weaving import woven


def first_edit(edits):
    return lambda chart: next(edits(chart, Rng(0)))


def linear_minor_gridlines(draw, sheet, look):
    def change(element):
        if family_of(element.id) != "y_minor_gridlines":
            return element
        xy = element.outline.xy.copy()
        xy[:, 1] = np.linspace(xy[0, 1], xy[-1, 1], len(xy) // 2).repeat(2)
        return replace(element, outline=Outline(element.outline.ops, xy))

    return altered(draw(sheet, look), change)


@pytest.mark.parametrize(
    ("name", "level", "fault", "reason"),
    [
        ("log_axis_readout_value", 1, linear_minor_gridlines, "do not follow its labels"),
        ("inverse_readout_value", 4, shifting("curve", (0, 1)), "ys"),
        ("chained_panel_lookup_value", 1, taking({"end_label"}, first_edit(content.edits)), "name"),
        ("between_curves_parameter_value", 1, shifting("curve", (0, 6)), "no line of its own"),
        ("step_curve_median_value", 1, shifting("curve", (-5, 0)), "xs"),
        ("nomogram_readout_value", 3, taking({"scale-label", "ticks"}, first_edit(nomogram.edits)), "reversed"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, name, level, fault, reason):
    assert_refused(monkeypatch, f"engineering_axes/{name}", level, fault, reason)


def in_logarithms(plot, trace):
    return shapely.LineString(np.column_stack([trace.xs, trace.ys]) + np.log10([plot.x.low, plot.y.low]))


def named(plot, name):
    (trace,) = [trace for trace in plot.traces if trace.name == name]
    return trace


def y_of(plot, trace, x):
    return 10 ** (in_logarithms(plot, trace) & shapely.LineString([(math.log10(x), y) for y in (-9, 9)])).y


def inverse(sheet, curve, y, **_):
    (plot,) = sheet.plots
    level = shapely.LineString([(x, math.log10(y)) for x in (-9, 9)])
    return 10 ** (in_logarithms(plot, named(plot, curve)) & level).bounds[0]


def chained(sheet, curves, x, **_):
    for plot, curve in zip(sheet.plots, curves, strict=True):
        x = y_of(plot, named(plot, curve), x)
    return x


def between(sheet, x, y=None, curve=None, **_):
    (plot,) = sheet.plots
    labelled = {at: float(line.name.split()[0]) for at, line in enumerate(plot.family) if line.name}
    parameters = np.interp(range(len(plot.family)), list(labelled), list(labelled.values()))
    heights = np.log([y_of(plot, line, x) for line in plot.family])
    return np.interp(np.log(y or y_of(plot, named(plot, curve), x)), heights, parameters)


def medians(sheet, curves, **_):
    (plot,) = sheet.plots
    traces = [named(plot, name) for name in curves]
    return sum(plot.x.step * min(x for x, y in zip(each.xs, each.ys, strict=True) if y < 5) for each in traces)


ROUTES = {
    "log_axis_readout_value": lambda sheet, curve, x, **_: chained(sheet, [curve], x),
    "inverse_readout_value": inverse,
    "chained_panel_lookup_value": chained,
    "between_curves_parameter_value": between,
    "step_curve_median_value": medians,
}


@pytest.mark.parametrize("name", ROUTES)
def test_a_second_route_gives_the_same_answer(name):
    for puzzle in undrawn(f"engineering_axes/{name}", seeds=range(2)):
        within = (puzzle.solution.tolerance or 1e-6) / 2
        assert puzzle.solution.answer == pytest.approx(ROUTES[name](puzzle.seen, **puzzle.operands), abs=within)


@pytest.mark.parametrize("level", [1, 3, 5])
def test_a_straightedge_on_the_drawn_nomogram_gives_the_answer_and_the_segment(level):
    sample = trueink.generate("engineering_axes/nomogram_readout_value", level, level)
    picture, record = read_svg(sample.svg), sample.record()
    asked = record["trace"]["query_spec"]["operands"]
    numbers = {name.facts["text"]: name.id.removeprefix("name-") for name in picture.find("name")}

    def x_of(name):
        return picture[f"stem-{numbers[name]}"].centre[0]

    def scale(name):
        """From the logarithm of a value to its y, fitted to the printed numbers."""
        labels = picture.find(f"scale-{numbers[name]}-label")
        values = [float(label.facts["text"].replace(",", "")) for label in labels]
        return np.poly1d(np.polyfit(np.log10(values), [label.centre[1] for label in labels], 1))

    point, *settings = [
        (x_of(n), scale(n)(math.log10(v))) for n, v in zip(asked["scales"], asked["values"], strict=True)
    ]
    for setting, line in zip(
        settings, [*(f"Pivot {n}" for n in range(1, len(settings))), asked["result"]], strict=True
    ):
        point = x_of(line), np.polyval(np.polyfit(*zip(point, setting, strict=True), 1), x_of(line))
    value = 10 ** (scale(asked["result"]) - point[1]).roots[0]
    assert record["answer_gt"]["value"] == pytest.approx(value, abs=record["reward_contract"]["tolerance"])
    assert np.allclose(record["annotation_gt"]["value"], [settings[-1], point], rtol=0, atol=3)


def test_woven_curves_are_smooth_keep_inside_and_cross_often_at_plain_angles():
    shares = woven(Rng(0), 17, (950, 716))
    assert 0.069 < shares.min() < shares.max() < 0.931
    assert np.diff(shares[:, -1]).min() * 716 > 25
    headings = np.degrees(np.arctan(np.diff(shares * 716) / 5))
    assert abs(np.diff(headings)).max() < 50
    crossings = np.diff(shares[:, None] > shares)
    angles = abs(headings[:, None] - headings)[crossings]
    assert len(angles) / 17 > 25
    assert np.mean(angles < 11) < 0.02


def test_survival_curves_cross_but_never_share_a_stretch_below_the_top():
    for puzzle in undrawn("engineering_axes/step_curve_median_value", levels=(3, 5)):
        lines = np.array([shapely.linestrings(each.xs[1:], each.ys[1:]) for each in puzzle.seen.plots[0].curves])
        shared = shapely.intersection(lines[:, None], lines)[np.triu_indices(len(lines), 1)]
        assert not shapely.is_empty(shared).all()
        assert shapely.length(shared).max() == 0
