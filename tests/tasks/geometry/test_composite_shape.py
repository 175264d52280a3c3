import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
import shapely
import sympy
from support.faults import altered, with_drawing

import trueink
from trueink.authoring import Reject, Rng
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.tasks.geometry.composite_shape.carving import Recipe, overlapping
from trueink.tasks.geometry.composite_shape.measuring import Survey

every_level = pytest.mark.parametrize("level", range(1, 6))


@cache
def puzzle(task, level):
    return next(puzzles(checked_request(f"composite_shape/{task}", level, level, {}), Counter()))


def solved(plan, erased=None):
    """The second route: each coordinate is an unknown, and each mark an equation. What they leave free stays so."""
    unknown = {(axis, at): sympy.Symbol(f"at_{axis}_{at}") for axis in (0, 1) for at in plan.stations[axis]}

    def length(side):
        return sum(unknown[axis, side[1][axis]] - unknown[axis, side[0][axis]] for axis in (0, 1))

    equations = [
        *(unknown[axis, plan.stations[axis][0]] for axis in (0, 1)),
        *(unknown[s.axis, s.high] - unknown[s.axis, s.low] - n for s, n in plan.lengths.items() if s != erased),
        *(length(one) - length(other) for one, other in plan.equal_sides),
    ]
    [solution] = sympy.linsolve(equations, list(unknown.values()))
    return dict(zip(unknown, solution, strict=True))


def true_shapes(plan):
    at = {key: int(value) for key, value in solved(plan).items()}  # This fails on one that is free.
    return [shapely.Polygon([(at[0, x], at[1, y]) for x, y in part.corners]) for part in plan.parts]


def odd_cover(shapes):
    region = shapely.Polygon()
    for shape in shapes:
        region = region.symmetric_difference(shape)
    return region


@every_level
@pytest.mark.parametrize(("task", "measure"), [("shaded_area_value", "area"), ("perimeter_value", "length")])
def test_the_marks_fix_one_plate_and_shapely_measures_it_alike(task, measure, level):
    made = puzzle(task, level)
    assert getattr(odd_cover(true_shapes(made.seen)), measure) == made.solution.answer


@every_level
def test_the_marks_fix_one_overlap(level):
    made = puzzle("overlap_area_value", level)
    shapes = true_shapes(made.seen)
    two, three = (
        shapely.union_all([shapely.intersection_all(some) for some in combinations(shapes, count)]) for count in (2, 3)
    )
    assert two.area - three.area == made.solution.answer
    met = [shapely.get_num_geometries(a.exterior & b.exterior) for a, b in combinations(shapes, 2) if a.overlaps(b)]
    assert sum(met) == len(made.solution.witnesses)


@every_level
def test_the_marks_fix_one_multiple_of_pi(level):
    made = puzzle("pi_coefficient_value", level)
    at, halves = solved(made.seen), []
    for (left, _), (right, _), way, _ in made.seen.semicircles:
        low, high = int(at[0, left]), int(at[0, right])
        disc = shapely.Point((low + high) / 2, 0).buffer((high - low) / 2, quad_segs=128)
        halves.append(disc & shapely.box(low - 1, 0, high + 1, way * high))
    assert odd_cover(halves).area / math.pi == pytest.approx(made.solution.answer, abs=0.2)


@every_level
def test_x_is_fixed_by_just_the_numbers_that_witness_it(level):
    made = puzzle("missing_length_value", level)

    def x(erased=None):
        at, (axis, low, high) = solved(made.seen, erased), made.seen.asked
        return at[axis, high] - at[axis, low]

    assert x() == made.solution.answer
    for span in list(made.seen.lengths)[:: 1 if level < 4 else 5]:
        assert x(span).is_number != (span.number in made.solution.witnesses)


@every_level
def test_the_pieces_are_halvings_that_tile_the_rectangle(level):
    made = puzzle("shaded_fraction", level)
    pieces = [shapely.Polygon(part.corners) for part in made.seen.parts]
    whole = shapely.union_all(pieces)
    assert whole.area == whole.envelope.area == sum(piece.area for piece in pieces)
    assert all(math.log2(whole.area / piece.area).is_integer() for piece in pieces)
    shaded = shapely.union_all([piece for piece, part in zip(pieces, made.seen.parts, strict=True) if part.shaded])
    assert shaded.area / whole.area == made.solution.answer


def test_a_branching_shape_has_arms_one_cell_wide():
    """Each cell then adds two to the perimeter."""
    for seed in range(5):
        [part] = overlapping(Rng(seed), [Recipe(5, 4, branches=True)])
        shape = shapely.Polygon(part.corners)
        assert shape.is_valid and shape.area > 6 and shape.length == 2 * shape.area + 2


def test_marks_that_fix_no_such_shape_are_rejected():
    plan = puzzle("shaded_area_value", 3).seen
    first, *others = plan.lengths
    with pytest.raises(Reject, match="free"):
        Survey(replace(plan, lengths={span: plan.lengths[span] for span in others}))
    with pytest.raises(Reject, match="no such shape"):
        Survey(replace(plan, lengths={**plan.lengths, first: 0}))


def _numbers_swapped(draw, plan, look):
    low, *_, high = sorted(plan.lengths, key=plan.lengths.get)
    return draw(replace(plan, lengths={**plan.lengths, low: plan.lengths[high], high: plan.lengths[low]}), look)


def _shading_flipped(draw, plan, look):
    field = "parts" if plan.parts else "semicircles"
    shapes = getattr(plan, field)
    last = [each for each in shapes if each.shaded == (field == "parts" and len(shapes) > 2)][-1]
    flipped = tuple(each._replace(shaded=not each.shaded) if each == last else each for each in shapes)
    return draw(replace(plan, **{field: flipped}), look)


def _without(prefix):
    return lambda draw, plan, look: altered(draw(plan, look), lambda e: None if e.id.startswith(prefix) else e)


@pytest.mark.parametrize(
    ("task", "level", "wrong"),
    [
        ("missing_length_value", 2, _numbers_swapped),
        ("shaded_area_value", 3, _shading_flipped),
        ("pi_coefficient_value", 3, _shading_flipped),
        ("shaded_fraction", 3, _shading_flipped),
        ("overlap_area_value", 2, _without("extensions-0")),
        ("overlap_area_value", 3, _without("outline-1")),
        ("perimeter_value", 5, _without("ticks-1-0")),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, task, level, wrong):
    with_drawing(monkeypatch, f"composite_shape/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="the picture does not show its content"):
        trueink.generate(f"composite_shape/{task}", 0, level)


def test_long_diagonals_are_not_read_as_a_tilt():
    assert trueink.generate("composite_shape/shaded_fraction", 4718288735928453, 1).record()["level"] == 1
