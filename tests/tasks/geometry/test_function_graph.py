"""Wrong drawings of a graph are refused, and every answer is found again from the drawn outlines, or by sympy."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
import sympy
from scipy.interpolate import BPoly, CubicHermiteSpline
from support.faults import altered, with_drawing

import trueink
from trueink.engine.drawing import look_of
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.picture.geometry import centrelines
from trueink.tasks.geometry.function_graph import TASKS, counts, derivatives, drawing, sampling
from trueink.tasks.geometry.function_graph.content import Arc, Curve

CASES = [(0, 1), (1, 2), (2, 3), (3, 3), (4, 3), (5, 4), (6, 5)]
cases = pytest.mark.parametrize(("seed", "level"), CASES)


def request(task, seed, level):
    return checked_request(f"function_graph/{task}", seed, level, {})


class Drawn:
    """A puzzle's graphs as Shapely lines in the axes' units, with the dots that are drawn on them."""

    def __init__(self, task, seed, level):
        asked = request(task, seed, level)
        found = next(puzzles(asked, Counter()))
        self.plot, self.operands, self.answer = found.content, found.operands, found.solution.answer
        picture = drawing.draw(self.plot, look_of(asked, found.params, "look"))
        box, x, y = picture["columns"].outline.hull_box, self.plot.x, self.plot.y

        def in_units(pixels):
            shares = (np.asarray(pixels) - (box.x0, box.y1)) / (box.width, -box.height)
            return shares * (x.high - x.low, y.high - y.low) + (x.low, y.low)

        self.lines, self.pixels, self.open, self.filled = {}, {}, {}, {}
        for name, curve in zip(self.plot.curves, picture.find("curve"), strict=True):
            self.pixels[name] = centrelines([curve.outline])[0]
            self.lines[name] = shapely.transform(self.pixels[name], in_units)
            dots = [dot for dot in picture.paths if dot.id.startswith("dot") and dot.paint.stroke == curve.paint.stroke]
            at = [(tuple(in_units(dot.centre).round().tolist()), dot.paint.fill == dot.paint.stroke) for dot in dots]
            self.open[name] = {point for point, is_filled in at if not is_filled}
            self.filled[name] = dict(point for point, is_filled in at if is_filled)

    def heights(self, name, xs):
        """Of the bare line, whatever the dots say."""
        points = shapely.get_coordinates(self.lines[name])
        return np.interp(xs, np.maximum.accumulate(points[:, 0]), points[:, 1])

    def value(self, name, x):
        if x in self.filled[name]:
            return self.filled[name][x]
        height = float(self.heights(name, x))
        is_on_the_grid = (
            abs(height - round(height)) < 0.02 and self.lines[name].distance(shapely.Point(x, height)) < 0.02
        )
        return round(height) if is_on_the_grid and (x, round(height)) not in self.open[name] else None

    def evaluated(self, x):
        """The expression that the prompt states, as sympy parses it."""
        functions = {name: lambda x, name=name: sympy.Integer(self.value(name, int(x))) for name in self.lines}
        return sympy.parse_expr(self.operands["expression"], {**functions, "x": x})


@cases
def test_a_composition_is_the_prompts_expression_on_the_drawn_graphs(seed, level):
    drawn = Drawn("composition_value", seed, level)
    assert drawn.answer == drawn.evaluated(None)


@cases
def test_a_rate_is_the_difference_quotient_and_may_be_rounded(seed, level):
    drawn = Drawn("average_rate_value", seed, level)
    a, b = drawn.operands["a"], drawn.operands["b"]
    assert drawn.answer == pytest.approx(float((drawn.evaluated(b) - drawn.evaluated(a)) / (b - a)), abs=6e-4)


def test_no_one_factor_turns_half_of_the_slopes_in_cells_into_rates():
    plots = [next(puzzles(request("average_rate_value", seed, 3), Counter())).content for seed in range(40)]
    assert max(Counter(plot.y.step / plot.x.step for plot in plots).values()) < 16


def test_a_rate_to_two_decimals_is_right():
    record = trueink.generate("function_graph/average_rate_value", 6, 3).record()
    rate = record["answer_gt"]["value"]
    assert [trueink.score(json.dumps({"answer": round(rate + off, 2)}), record)["answer"] for off in (0, 0.02)] == [
        1,
        0,
    ]


@cases
def test_solutions_are_where_a_thin_band_meets_the_drawn_graphs(seed, level):
    drawn = Drawn("level_solution_count", seed, level)
    y, total = drawn.operands["y"], 0
    band = shapely.box(drawn.plot.x.low, y - drawn.plot.y.step / 200, drawn.plot.x.high, y + drawn.plot.y.step / 200)
    for name in drawn.operands["curves"]:
        pieces = shapely.get_parts(shapely.line_merge(drawn.lines[name].intersection(band)))
        dots = shapely.MultiPoint([*drawn.open[name], *drawn.filled[name].items()])
        total += sum(not piece.is_empty and not piece.dwithin(dots, 0.02) for piece in pieces)
        total += list(drawn.filled[name].values()).count(y)
    assert drawn.answer == total


def test_overlooking_the_dots_is_wrong_more_often_than_not_and_in_both_directions():
    (guess,) = (each.guess for each in counts.LEVEL_SOLUTION_COUNT.shortcuts if each.name == "overlook all dots")
    found = [next(puzzles(request("level_solution_count", seed, 3), Counter())) for seed in range(100)]
    errors = Counter(each.call(guess) - each.solution.answer for each in found)
    assert errors[0] < 50 and errors[1] and errors[-1]


@cases
def test_extrema_are_the_points_above_or_below_both_neighbours(seed, level):
    drawn = Drawn("local_extremum_count", seed, level)
    total, near = 0, drawn.plot.x.step / 10
    for name in drawn.operands["curves"]:
        for x in drawn.plot.x.values[1:-1]:
            if (value := drawn.value(name, x)) is not None:
                total += (value - drawn.heights(name, [x - near, x + near])).prod() > 0
    assert drawn.answer == total


def test_a_terrace_and_a_hole_are_no_extrema_and_a_lifted_dot_is_one():
    arcs = (Arc(1, 2, 1, 0), Arc(2, 4, 0, 0), Arc(4, 2, 0, -2), Arc(2, 1, -2, 0))
    assert counts.extrema(Curve.unbroken(arcs)) == {(2, 4): True}
    assert counts.extrema(Curve(arcs, (1, 2, None, 6, 1))) == {(3, 6): True}


@cases
def test_the_area_is_a_riemann_sum_under_the_drawn_graphs(seed, level):
    drawn = Drawn("signed_area_value", seed, level)
    a, b = drawn.operands["a"], drawn.operands["b"]
    middles = np.arange(a + 0.25, b, 0.5)
    areas = {name: lambda x, name=name: sympy.Float(drawn.heights(name, middles).sum() / 2) for name in drawn.lines}
    assert drawn.answer == pytest.approx(float(sympy.parse_expr(drawn.operands["expression"], areas)), abs=0.2)


@cases
def test_only_the_answer_is_the_derivative_that_scipy_takes(seed, level):
    found = next(puzzles(request("derivative_match_label", seed, level), Counter()))
    plot = found.content
    arcs, values = plot.curves["f"]
    slopes = np.array([arcs[0].start_slope, *(arc.end_slope for arc in arcs)]) * plot.y.step / plot.x.step
    xs = np.linspace(*plot.options["A"].x[:2], 200)
    derivative = CubicHermiteSpline(plot.x.values, list(map(plot.y_at, values)), slopes).derivative()(xs)

    def shown(option):
        x, y, controls = option.x, option.y, [arc.controls(0) for arc in option.curves[""].arcs]
        return y.low + y.step * BPoly(np.array(controls)[:, :, 1].T, x.values)(xs)

    fits = [letter for letter, option in plot.options.items() if np.allclose(shown(option), derivative)]
    assert fits == [found.solution.answer]


def test_in_a_weave_another_graph_has_another_options_derivative():
    plot = next(puzzles(request("derivative_match_label", 0, 5), Counter())).content
    twin = next(derivatives.DERIVATIVE_MATCH_LABEL.edits(plot, Rng(0)))
    assert set(twin.curves.values()) == set(plot.curves.values()) and twin.options == plot.options
    assert derivatives.match(twin).answer != derivatives.match(plot).answer


def test_no_step_of_one_axis_settles_the_derivatives_scale():
    scales = defaultdict(set)
    for seed in range(40):
        found = next(puzzles(request("derivative_match_label", seed, 3), Counter()))
        plot = found.content
        least = min(option.y.step for option in plot.options.values())
        for clue in (("x", plot.x.step), ("y", plot.y.step / least)):
            scales[clue].add(plot.options[found.solution.answer].y.step / least)
    assert min(map(len, scales.values())) >= 2


@pytest.mark.parametrize("task", ["composition_value", "signed_area_value"])
def test_curves_cross_once_in_a_column_at_most_and_otherwise_keep_apart(task):
    drawn = Drawn(task, 6, 5)
    edges = np.linspace(*np.array(drawn.pixels["f"].bounds)[::2], drawn.plot.x.intervals + 1)
    columns = {
        name: [shapely.clip_by_rect(line, a, 0, b, 896) for a, b in pairwise(edges)]
        for name, line in drawn.pixels.items()
    }
    for one, other in combinations(columns.values(), 2):
        distances = shapely.distance(one, other)
        assert distances[distances > 0].min(initial=99) > 8
        assert shapely.get_num_coordinates(shapely.intersection(one, other)).max() <= 1


def test_a_pen_takes_no_way_that_grazes_another_curve():
    steep = Curve.unbroken([Arc.straight(1, 4), Arc.straight(4, 7)])
    ways = sampling.Pen(Rng(0), 2, 12, [steep]).after(1, Arc.straight(7, 6), straight=True)
    assert sorted(arc.end for arc in ways) == [3, 4, 5, 9]


def refused(task, seed, level):
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"function_graph/{task}", seed, level)


@pytest.mark.parametrize("task", TASKS)
def test_a_drawing_of_the_edited_plot_is_refused(monkeypatch, task):
    asked = request(task, 0, 2)
    found, task_itself = next(puzzles(asked, Counter())), asked.entry.task
    edited = next(iter(found.call(task_itself.edits or task_itself.scene.edits, found.content, Rng(0))))
    with_drawing(monkeypatch, f"function_graph/{task}", lambda draw, plot, look: draw(edited, look))
    refused(task, 0, 2)


FAULTS = {
    "dot": lambda dot: replace(dot, paint=dot.paint._replace(fill=dot.paint.stroke)),
    "asymptote": lambda line: None,
    "curve": lambda curve: replace(curve, outline=curve.outline.placed((0, 4)).rounded()),
    "name": lambda name: replace(name, outline=name.outline.placed((0, 20)).rounded()),
}


@pytest.mark.parametrize("family", FAULTS)
def test_wrong_ink_is_refused(monkeypatch, family):
    def wrong(draw, plot, look):
        return altered(draw(plot, look), lambda each: FAULTS[family](each) if each.id.startswith(family) else each)

    def has_every_kind_of_break(seed):
        curve = next(puzzles(request("level_solution_count", seed, 3), Counter())).content.curves["f"]
        return curve.dots() and any(arc.runs_off for arc in curve.arcs)

    seed = next(filter(has_every_kind_of_break, range(50)))
    with_drawing(monkeypatch, "function_graph/level_solution_count", wrong)
    refused("level_solution_count", seed, 3)
