"""Wrong drawings are refused, and SymPy or a linear program finds that the picture allows just one answer."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import sympy
from scipy.optimize import linprog
from support.faults import altered, with_drawing

import trueink
from trueink.engine.drawing import look_of
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.picture import Outline
from trueink.tasks.puzzles.balance_scale.content import MOST_IN_A_HEAP, Pan, Scale, Scales
from trueink.tasks.puzzles.balance_scale.drawing import draw

every_level = pytest.mark.parametrize("level", range(1, 6))


def some(task, level, count=3):
    return [
        next(puzzles(checked_request(f"balance_scale/{task}", seed, level, {}), Counter())) for seed in range(count)
    ]


def surplus(scale, asked=0):
    """The left pull less the right, with a symbol for each shape. `asked` lies on a pan with a question mark."""
    left, right = (
        pan.arm * (sum(map(sympy.Symbol, pan.shapes)) + (asked if pan.label == "?" else int(pan.label or 0)))
        for pan in scale[:2]
    )
    return sympy.sympify(left - right)


def sole_value(equations, unknown):
    symbols = sorted(set().union(*(equation.free_symbols for equation in equations)), key=str)
    (values,) = sympy.linsolve(equations, symbols)
    return values[symbols.index(unknown)]


@every_level
def test_the_scales_fix_the_weight(level):
    for puzzle in some("missing_object_weight_value", level):
        equations = [surplus(scale) for scale in puzzle.seen.scales.values()]
        assert sole_value(equations, sympy.Symbol(puzzle.operands["shape"])) == puzzle.solution.answer


@every_level
def test_the_scales_fix_the_count(level):
    for puzzle in some("equivalent_object_count_value", level):
        needed, unit = sympy.Symbol("needed"), sympy.Symbol(puzzle.operands["shape"])
        equations = [surplus(scale, needed) for scale in puzzle.seen.scales.values()]
        assert sole_value([*equations, unit - 1], needed) == puzzle.solution.answer


@every_level
def test_no_weights_that_suit_the_scales_give_another_order(level):
    for puzzle in some("weight_order_label", level, 2):
        order, scales = puzzle.solution.findings["order"], list(puzzle.seen.scales.values())
        rows = [[int(surplus(scale).coeff(sympy.Symbol(shape))) for shape in order] for scale in scales]
        level_rows = [row for row, scale in zip(rows, scales, strict=True) if not scale.tilt] or [[0] * len(order)]
        tilted = [[-scale.tilt * pull for pull in row] for row, scale in zip(rows, scales, strict=True) if scale.tilt]
        for heavy, light in pairwise(order):
            gap = [(shape == heavy) - (shape == light) for shape in order]
            least = linprog(gap, tilted, [-1] * len(tilted), level_rows, [0] * len(level_rows), bounds=(1, None))
            assert least.success and least.fun > 1e-6
        assert puzzle.seen.key[puzzle.solution.answer] == order[puzzle.operands["rank"] - 1]


@pytest.mark.parametrize("level", [3, 5])
def test_no_weights_make_all_the_tilted_scales_level(level):
    for puzzle in some("weight_order_label", level):
        shapes = puzzle.seen.key.values()
        pulls = [[scale.net.get(shape, 0) for shape in shapes] for scale in puzzle.seen.scales.values()]
        assert np.linalg.matrix_rank(pulls) == len(shapes)


def test_the_highest_heap_stays_inside_its_bail():
    content = Scales({1: Scale(Pan.of(9, ["square"] * MOST_IN_A_HEAP, "12"), Pan.of(9, ["star"]))})
    request = checked_request("balance_scale/missing_object_weight_value", 0, 1, {"style": "brass"})
    look = look_of(request, next(puzzles(request, Counter())).params, "look", 0)
    bail, *parts = draw(content, look)["pan-1-L"].children
    (left, floor), (_, shoulder), _, (right, _), _ = bail.outline.vertices
    shapes = [part.outline.hull_box for part in parts if part.id.startswith("shape")]
    assert len(shapes) == MOST_IN_A_HEAP
    assert all(left < box.x0 < box.x1 < right and shoulder < box.y0 < box.y1 < floor for box in shapes)


@every_level
def test_the_rods_fix_the_weight(level):
    for puzzle in some("mobile_missing_weight_value", level, 2):
        rods, labels = puzzle.seen.rods, puzzle.seen.labels
        ends = [rod + side for rod in rods for side in "LR" if rod + side not in rods]
        weights = {
            end: int(labels[end]) if labels.get(end, "").isdigit() else sympy.Symbol(labels.get(end, end))
            for end in ends
        }
        below = {start: sum(weights[end] for end in ends if end.startswith(start)) for start in [*rods, *ends]}
        equations = [left * below[rod + "L"] - right * below[rod + "R"] for rod, (left, right) in rods.items()]
        assert sole_value(equations, sympy.Symbol("?")) == puzzle.solution.answer


def first_scale(change):
    return lambda draw, content, look: draw(content.having(1, change(content.scales[1])), look)


def with_ticks_missing(draw, content, look):
    def thinned(each):
        if not each.id.startswith("ticks"):
            return each
        return replace(
            each, outline=Outline(each.outline.ops[2:], each.outline.xy[[0, 1, *range(4, len(each.outline.xy))]])
        )

    return altered(draw(content, look), thinned)


def with_a_longer_top_rod(draw, mobile, look):
    left, right = mobile.rods[""]
    return draw(replace(mobile, rods={**mobile.rods, "": (left + 1, right)}), look)


FAULTS = {
    "a shape too many": (
        "missing_object_weight_value",
        first_scale(lambda s: s._replace(left=Pan.of(s.left.arm, [*s.left.shapes, "star"], s.left.label))),
    ),
    "another number": (
        "missing_object_weight_value",
        first_scale(lambda s: s._replace(left=s.left._replace(label="77"))),
    ),
    "a shorter arm": (
        "equivalent_object_count_value",
        first_scale(lambda s: s._replace(left=s.left._replace(arm=s.left.arm - 1))),
    ),
    "another tilt": ("weight_order_label", first_scale(lambda s: s._replace(tilt=-s.tilt or 1))),
    "a longer rod": ("mobile_missing_weight_value", with_a_longer_top_rod),
    "a missing tick": ("mobile_missing_weight_value", with_ticks_missing),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    with_drawing(monkeypatch, f"balance_scale/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"balance_scale/{task}", 0, 3)
