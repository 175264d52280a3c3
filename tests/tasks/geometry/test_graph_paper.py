"""Wrong drawings on graph paper are refused, and Shapely, sympy or brute force finds every answer again."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
import sympy
from shapely import affinity
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.picture.geometry import centrelines
from trueink.tasks.geometry.graph_paper import TASKS, congruence, drawing, ranks, symmetry, tangle, tiles
from trueink.tasks.geometry.graph_paper.content import OPEN_KINDS, Paper
from trueink.tasks.geometry.graph_paper.lattices import LATTICES

CASES = [(1, "square"), (2, "triangular"), (3, "square"), (4, "triangular"), (5, "square"), (5, "triangular")]
cases = pytest.mark.parametrize(("level", "ruling"), CASES)
BASES = {"square": np.eye(2), "triangular": np.array([[1, 0], [0.5, 3**0.5 / 2]])}


def puzzle(task, level, **pins):
    return next(puzzles(checked_request(f"graph_paper/{task}", level, level, pins), Counter()))


def complex_corners(sheet, corners):
    return np.array(corners) @ BASES[sheet.paper.ruling] @ [1, 1j]


def polygon(sheet, corners):
    return shapely.Polygon(np.array(corners) @ BASES[sheet.paper.ruling])


def assert_plain(sheet):
    """Only an arrow crosses itself, and no corner is near a side that is not its own."""
    sides = []
    for corners, kind in sheet.shapes:
        points = (np.array(corners) @ BASES[sheet.paper.ruling]).tolist()
        points += [] if kind in OPEN_KINDS else points[:1]
        assert kind == "arrow" or shapely.LineString(points).is_simple
        sides += pairwise(points)
    sides = np.array(sides)
    ends, lines = sides.reshape(-1, 2), shapely.linestrings(sides)
    end, side = shapely.STRtree(lines).query(shapely.points(ends), "dwithin", 1)
    distances = shapely.distance(shapely.points(ends[end]), lines[side])
    least = tiles.CLEARANCE if sheet.shapes[0].kind in ("tile", "model") else tangle.CLEARANCE
    assert (distances[distances > 0] >= least).all()
    assert np.array_equal(distances == 0, (sides[side] == ends[end, None]).all(axis=2).any(axis=1))


@cases
def test_the_area_is_shapelys(level, ruling):
    found = puzzle("polygon_area_value", level, ruling=ruling)
    sheet, unit = found.content, 1 if ruling == "square" else 3**0.5 / 4
    [corners] = [shape.corners for shape in sheet.shapes if sheet.labels[found.operands["letter"]] in shape.corners]
    assert found.solution.answer == pytest.approx(polygon(sheet, corners).area / unit)
    assert_plain(sheet)


@cases
def test_right_angles_are_those_that_a_protractor_finds_and_no_other_comes_close(level, ruling):
    found = puzzle("right_angle_vertex_count", level, ruling=ruling)
    rings = [complex_corners(found.content, shape.corners) for shape in found.content.shapes]
    turns = np.concatenate([np.angle((np.roll(z, 1) - z) / (np.roll(z, -1) - z), deg=True) for z in rings])
    misses = np.abs(np.abs(turns) - 90)
    assert found.solution.answer == (misses < 1e-6).sum() == (misses < 2.99).sum()
    assert_plain(found.content)


@cases
@pytest.mark.parametrize("task", ["length_rank_label", "angle_rank_label"])
def test_the_rank_is_that_of_a_ruler_or_a_protractor(task, level, ruling):
    found = puzzle(task, level, ruling=ruling)
    sizes = {}
    for letter, node in found.content.labels.items():
        [z] = [complex_corners(found.content, corners) for corners, _ in found.content.shapes if node in corners]
        sizes[letter] = abs(z[1] - z[0]) if len(z) == 2 else abs(np.angle((z[0] - z[1]) / (z[2] - z[1])))
    assert found.solution.answer == sorted(sizes, key=sizes.get)[-found.operands["rank"]]
    assert_plain(found.content)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_the_point_ends_where_sympy_moves_it(level):
    found = puzzle("composed_transform_point", level)
    sheet = found.content
    arrows = {corners[0]: sympy.Point(corners[-1]) for corners, _ in sheet.shapes}
    point = sympy.Point(sheet.labels["P"])
    for move, letter in map(str.split, found.operands["moves"]):
        tail, tip = sheet.labels[letter], arrows[sheet.labels[letter]]
        if move == "slide":
            point += tip - tail
        else:
            point = point.rotate(-sympy.pi / 2, tip) if move == "turn" else point.scale(-1, 1, tip)
    assert found.solution.answer == tuple(map(str, point))
    (assert_plain if level < 4 else assert_plainly_woven)(sheet)


def assert_plainly_woven(sheet):
    """Curves cross steeply, and keep off each other's ends and off the point."""
    curves = [centrelines([drawing._smooth(20 * np.array(corners, float))])[0].geoms[0] for corners, _ in sheet.shapes]
    ends = shapely.points(20 * np.array([sheet.labels["P"], *(c[end] for c, _ in sheet.shapes for end in (0, -1))]))
    distances = shapely.distance(ends[:, None], curves)
    assert distances[distances > 0].min() > 20

    def heading(curve, point):
        (before, after) = (curve.interpolate(curve.project(point) + step) for step in (-1, 1))
        return complex(after.x - before.x, after.y - before.y)

    crossings = [(a, b, at) for a, b in combinations(curves, 2) for at in shapely.get_parts(a & b) if not at.is_empty]
    turns = np.angle([heading(a, at) / heading(b, at) for a, b, at in crossings])
    assert len(turns) > 2 * len(curves) and np.abs(np.sin(turns)).min() > np.sin(np.radians(45))


def test_curved_arrows_that_swap_their_tails_are_refused(monkeypatch):
    def swapped(draw, sheet, look):
        return draw(replace(sheet, labels={**sheet.labels, "A": sheet.labels["B"], "B": sheet.labels["A"]}), look)

    with_drawing(monkeypatch, "graph_paper/composed_transform_point", swapped)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("graph_paper/composed_transform_point", 0, 4)


def test_on_crowded_paper_no_letter_hides_another_or_an_arrowhead():
    sheet = puzzle("composed_transform_point", 5).content
    ends = shapely.points([*sheet.labels.values(), *(corners[-1] for corners, _ in sheet.shapes)])
    distances = shapely.distance(ends[: len(sheet.labels), None], ends)
    assert distances[distances > 0].min() >= 2


@pytest.mark.parametrize("ruling", BASES)
def test_the_rivals_of_the_top_level_lie_apart_and_are_of_many_kinds(ruling):
    sheet = puzzle("congruent_shape_count", 5, ruling=ruling).content
    shapes = [polygon(sheet, corners) for corners, _ in sheet.shapes]
    assert shapely.STRtree(shapes).query(shapes, "dwithin", 0.49).shape[1] == len(shapes) == 63
    assert len({congruence.form(sheet.paper.lattice, corners) for corners, _ in sheet.shapes}) > 8


def test_coordinates_may_be_given_as_numbers_but_not_swapped():
    record = trueink.generate("graph_paper/composed_transform_point", 1, 1).record()
    x, y = map(int, record["answer_gt"]["value"])
    assert [trueink.score(json.dumps({"answer": each}), record)["answer"] for each in ([x, y], [y, x])] == [1, 0]


def motions_onto(one, other, mirrored):
    """How many rotations about the mean corner, after a mirror image or not, lay one polygon on the other."""
    one, other = one - one.mean(), other - other.mean()
    one = one.conj() if mirrored else one
    if len(one) != len(other):
        return 0
    far = np.abs(one).argmax()
    count = 0
    for way in (other, other[::-1]):
        for shift in np.flatnonzero(np.abs(np.abs(way) - abs(one[far])) < 1e-9):
            count += np.abs(one * way[shift] / one[far] - np.roll(way, far - shift)).max() < 1e-9
    return count


@cases
def test_congruent_tiles_are_those_that_a_rigid_motion_lays_on_the_model(level, ruling):
    found = puzzle("congruent_shape_count", level, ruling=ruling)
    sheet = found.content
    [model] = [complex_corners(sheet, corners) for corners, kind in sheet.shapes if kind == "model"]
    others = [complex_corners(sheet, corners) for corners, kind in sheet.shapes if kind == "tile"]
    fits = [motions_onto(model, tile, False) + motions_onto(model, tile, True) > 0 for tile in others]
    assert found.solution.answer == sum(fits)
    assert_plain(sheet)


def test_a_rough_length_seldom_finds_the_rank():
    rough, credits = [each for each in ranks.LENGTH_RANK_LABEL.shortcuts if "the shorter" in each.name], []
    for seed in range(40):
        found = next(puzzles(checked_request("graph_paper/length_rank_label", seed, 3, {}), Counter()))
        guesses = [found.call(each.guess) for each in rough]
        credits += [(found.solution.answer in guess) / len(guess) for guess in guesses]
    assert np.mean(credits) < 0.5


def test_perimeter_area_and_hull_seldom_count_the_congruent_tiles():
    measures = shapely.length, shapely.area, lambda shapes: shapely.length(shapely.convex_hull(shapes))
    is_right = []
    for seed in range(16):
        found = next(puzzles(checked_request("graph_paper/congruent_shape_count", seed, 3, {}), Counter()))
        sheet = found.content
        [model] = [polygon(sheet, corners) for corners, kind in sheet.shapes if kind == "model"]
        others = [polygon(sheet, corners) for corners, kind in sheet.shapes if kind == "tile"]
        is_right.append([np.isclose(each(others), each(model)).sum() == found.solution.answer for each in measures])
    assert np.mean(is_right, axis=0).max() < 0.5


@cases
def test_axes_are_the_reflections_that_keep_a_tile(level, ruling):
    found = puzzle("symmetry_axis_count", level, ruling=ruling)
    sheet = found.content
    rings = [complex_corners(sheet, corners) for corners, _ in sheet.shapes]
    assert found.solution.answer == sum(motions_onto(ring, ring, True) for ring in rings)
    for corners, _ in sheet.shapes:
        for axis in symmetry.axes(sheet.paper.lattice, corners):
            start, end = complex_corners(sheet, axis)
            shifted = affinity.translate(polygon(sheet, corners), -start.real, -start.imag)
            level_axis = affinity.rotate(shifted, -np.angle(end - start, deg=True), origin=(0, 0))
            assert level_axis.hausdorff_distance(affinity.scale(level_axis, 1, -1, origin=(0, 0))) < 1e-9
    assert_plain(sheet)


@pytest.mark.parametrize("level", [1, 3, 5])
def test_squares_are_the_pairs_of_diagonals_that_are_equal_perpendicular_and_share_a_middle(level):
    found = puzzle("square_count", level)
    diagonals = Counter(
        (a + b, (a - b) ** 4) for a, b in combinations([complex(*peg) for peg in found.content.pegs], 2)
    )
    assert found.solution.answer == list(diagonals.values()).count(2)


def test_symmetry_and_congruence_need_not_be_those_of_the_lattice():
    square = LATTICES["square"]
    assert len(symmetry.axes(square, ((0, 0), (4, 2), (3, 4), (-1, 2)))) == 2
    upright, tilted = ((0, 0), (5, 0), (0, 10)), ((0, 0), (3, 4), (-8, 6))
    assert congruence.form(square, upright) == congruence.form(square, tilted)


def test_a_segment_that_would_not_be_plain_does_not_fit():
    drawn = tangle.Tangle.of(Paper("square", 24), "segment", [[(2, 10), (30, 10)]])
    assert drawn.fits([(10, 5), (12, 15)])
    too_shallow, past_its_end, ending_on_it = [(4, 8), (28, 12)], [(1, 5), (2, 15)], [(10, 5), (10, 10)]
    assert not any(map(drawn.fits, (too_shallow, past_its_end, ending_on_it)))


def refused(task):
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"graph_paper/{task}", 2, 2)


@pytest.mark.parametrize("task", TASKS)
def test_a_drawing_of_the_edited_sheet_is_refused(monkeypatch, task):
    found, edits = puzzle(task, 2), checked_request(f"graph_paper/{task}", 2, 2, {}).entry.task.edits
    edited = next(iter(found.call(edits, found.content, Rng(0))))
    if edited.shapes:
        assert_plain(edited)
    with_drawing(monkeypatch, f"graph_paper/{task}", lambda draw, sheet, look: draw(edited, look))
    refused(task)


@pytest.mark.parametrize(("family", "shift"), [("shape", 3), ("ruling", 3), ("head", 3), ("across", 30)])
def test_ink_that_has_slipped_is_refused(monkeypatch, family, shift):
    def slipped(element):
        is_hit = element.id.startswith(family)
        return replace(element, outline=element.outline.placed((-shift, 0)).rounded()) if is_hit else element

    task = "composed_transform_point"
    with_drawing(monkeypatch, f"graph_paper/{task}", lambda draw, sheet, look: altered(draw(sheet, look), slipped))
    refused(task)


def test_a_point_whose_moves_skirt_the_edges_has_a_twin():
    made = [
        trueink.generate("composed_transform_point", 3932640822046659, 5, twin=twin)
        for twin in (None, "counterfactual")
    ]
    assert made[0].record()["answer_gt"] != made[1].record()["answer_gt"]
