"""Wrong drawings of a line figure are refused, and Shapely or brute force finds every answer again."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from support.faults import altered, with_drawing

import trueink
from trueink.engine.drawing import look_of
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.picture.geometry import centrelines
from trueink.tasks.geometry.line_figure import TASKS, crossings, grammar, regions, scene, shapes
from trueink.tasks.geometry.line_figure.arrangement import gaps, healed
from trueink.tasks.geometry.line_figure.content import Figure, sides
from trueink.tasks.geometry.line_figure.embedded import EMBEDDED_FIGURE_LABEL

cases = pytest.mark.parametrize(("seed", "level"), [(0, 1), (1, 2), (2, 3), (3, 3), (4, 4), (5, 5)])


def request(task, seed, level):
    return checked_request(f"line_figure/{task}", seed, level, {})


def puzzle(task, seed, level):
    return next(puzzles(request(task, seed, level), Counter()))


def noded(segments):
    """Each segment overshoots by a hair, so that one that ends on another meets it in floating point too."""
    ends = np.array(segments, dtype=float)
    way = (ends[:, 1] - ends[:, 0]) / np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1, keepdims=True)
    return shapely.linestrings(ends + np.stack([-way, way], axis=1) * 1e-4)


def junctions(segments):
    lines = noded(segments)
    one, other = shapely.STRtree(lines).query(lines, "intersects")
    points = shapely.get_coordinates(shapely.intersection(lines[one[one < other]], lines[other[one < other]]))
    return np.unique((points + 1e-5 * math.pi).round(2), axis=0)


def joined(segments):
    """The junctions, and for each two whether one segment runs through both."""
    points = junctions(segments)
    on = (shapely.distance(shapely.points(points)[:, None], shapely.linestrings(segments)) < 0.05).astype(np.float32)
    return points, (on @ on.T > 0) & ~np.eye(len(points), dtype=bool)


def marked(names):
    return np.array([name.split("-")[1:] for name in names], dtype=float)


def assert_same_points(ours, theirs):
    assert len(ours) == len(theirs)
    assert np.linalg.norm(ours[:, None] - np.asarray(theirs), axis=2).min(axis=0).max() < 0.3


@cases
def test_triangles_are_the_triples_of_junctions_that_are_joined_and_not_in_line(seed, level):
    found = puzzle("triangle_count", seed, level)
    points, linked = joined(found.content.segments)
    pairs = np.argwhere(np.triu(linked))
    pair, third = np.nonzero(linked[pairs[:, 0]] & linked[pairs[:, 1]])
    triples = np.column_stack([pairs[pair], third])
    triangles = shapely.polygons(points[triples[(np.diff(triples) > 0).all(axis=1)]])
    centroids = shapely.get_coordinates(shapely.centroid(triangles[shapely.area(triangles) > 20]))
    assert found.solution.answer == len(centroids)
    assert_same_points(marked(found.solution.witnesses), centroids)


@cases
def test_rectangles_are_the_boxes_whose_corners_are_joined(seed, level):
    found = puzzle("rectangle_count", seed, level)
    start, end = np.array(found.content.segments[0]) @ [1, 1j]
    # The figure's tilt, which is under 45°.
    tilt = np.exp(1j * np.angle((end - start) ** 4) / 4)

    def upright(points):
        turned = (points @ [1, 1j] - start) / tilt
        return np.column_stack([turned.real, turned.imag])

    def snapped(points):
        """Upright, and in thirds of a step if it was tilted."""
        return (upright(points) / (10 * math.hypot(0.99, 0.17) if level == 5 else 1)).round().astype(int)

    points, linked = joined(found.content.segments)
    points = snapped(points)
    number = {(x, y): n for n, (x, y) in enumerate(points.tolist())}
    diagonals = {
        (x0, y0, x1, y1)
        for (x0, y0), (x1, y1) in combinations(number, 2)
        if x0 < x1 and y0 < y1 and (x0, y1) in number and (x1, y0) in number
        if linked[np.ix_([number[x0, y0], number[x1, y1]], [number[x0, y1], number[x1, y0]])].all()
    }
    assert found.solution.answer == len(diagonals)
    assert {tuple(snapped(marked(ends)).ravel()) for ends in found.solution.witnesses} == diagonals


@cases
def test_regions_are_the_polygons_that_shapely_finds(seed, level):
    found = puzzle("region_count", seed, level)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(noded(found.content.segments))]))
    faces = faces[shapely.area(faces) > 0.01]
    assert found.solution.answer == len(faces)
    assert shapely.area(faces).min() > 120
    assert_same_points(marked(found.solution.witnesses), shapely.get_coordinates(shapely.centroid(faces)))


@pytest.mark.parametrize("task", ["triangle_count", "rectangle_count", "region_count"])
def test_every_junction_and_gap_is_plain(task):
    for seed in range(3):
        segments = puzzle(task, seed, 5).content.segments
        whole = healed(segments)
        distances = shapely.distance(shapely.points(junctions(whole))[:, None], shapely.linestrings(whole))
        assert distances[distances > 0.05].min() > 9
        assert len(gaps(segments)) == len(segments) - len(whole) > 0
        assert all(19.99 <= math.dist(*gap) <= 32 for gap in gaps(segments))


def test_three_medians_make_sixteen_triangles_and_six_regions():
    medians = [((0, 0), (450, 300)), ((150, 300), (600, 0)), ((300, 0), (300, 600))]
    figure = Figure(tuple(sorted([*sides([(0, 0), (600, 0), (300, 600)]), *medians])))
    assert (shapes.TRIANGLE_COUNT.solve(figure).answer, regions.count_regions(figure).answer) == (16, 6)


def test_a_line_that_would_not_be_plain_is_not_drawn():
    web = grammar.Web([(0, 0), (600, 0), (600, 600), (0, 600)])
    assert web.draw(((0, 0), (600, 600)))
    beside_a_corner, too_shallow, drawn_already = ((0, 10), (600, 0)), ((0, 0), (600, 450)), ((0, 0), (300, 300))
    assert not any(map(web.draw, (beside_a_corner, too_shallow, drawn_already)))


def test_a_dense_web_takes_short_lines_but_none_that_ends_beside_another_or_mimics_a_gap():
    web = grammar.Web([(0, 0), (600, 0), (600, 600), (0, 600)], dense=True)
    assert all(map(web.draw, (((0, 0), (600, 300)), ((300, 540), (300, 600)))))
    beside_the_slant, a_step_above = ((20, 0), (80, -100)), ((300, 450), (300, 510))
    assert not any(map(web.draw, (beside_the_slant, a_step_above)))
    assert all(map(web.draw, (((40, 0), (100, -100)), ((300, 420), (300, 480)))))


def test_no_two_circles_overlap_by_a_mere_sliver():
    for one, other in combinations(puzzle("intersection_point_count", 0, 5).content.circles, 2):
        assert abs(one.radius + other.radius - math.dist(one.centre, other.centre)) >= 8


@cases
def test_crossings_are_those_that_shapely_finds_and_all_else_keeps_clear(seed, level):
    found = puzzle("intersection_point_count", seed, level)
    rings = [shapely.Point(centre).buffer(radius, quad_segs=32).exterior for centre, radius in found.content.circles]
    parts = np.array([*rings, *map(shapely.LineString, found.content.segments)])
    near = shapely.STRtree(parts).query(parts, "dwithin", 2 * crossings.CLEARANCE_PX)
    one, other = parts[near[:, near[0] < near[1]]]
    points = shapely.get_coordinates(shapely.intersection(one, other))
    assert found.solution.answer == len(points)
    assert_same_points(marked(found.solution.witnesses), points)
    distances = shapely.distance(one, other)
    assert not ((distances > 0) & (distances < crossings.CLEARANCE_PX - 0.2)).any()


@cases
def test_the_dots_inside_are_those_that_the_drawn_curve_contains(seed, level):
    asked, found = request("inside_curve_count", seed, level), puzzle("inside_curve_count", seed, level)
    look = look_of(asked, found.params, "look")
    twin = next(asked.entry.task.scene.edits(found.content, Rng(seed)))
    picture = scene.draw(found.content, look)
    drawn = [each.outline for each in picture.paths if each.id.startswith("curve")]
    curves = [line.geoms[0] for line in centrelines(drawn)]
    [curve] = curves if level < 4 else [c for c in curves if c.dwithin(shapely.Point(picture["diamond"].centre), 1)]
    assert shapely.is_simple(curves).all()
    for figure in (found.content, twin):
        dots = shapely.points(figure.dots)
        inside = shapely.get_coordinates(dots[shapely.contains(shapely.Polygon(curve), dots)])
        assert marked(asked.entry.task.solve(figure).witnesses).reshape(-1, 2).tolist() == inside.tolist()
        assert shapely.distance(shapely.MultiLineString(curves), dots).min() > 9


@pytest.mark.parametrize("seed", range(3))
def test_woven_curves_cross_often_and_steeply(seed):
    weave = puzzle("inside_curve_count", seed, 5).content
    marked_curve, *others = (
        centrelines([scene._smooth(corners)])[0].geoms[0] for corners in (weave.curve, *weave.others)
    )

    def headings(curve, points):
        along = shapely.line_locate_point(curve, points)
        before, after = (shapely.line_interpolate_point(curve, (along + step) % curve.length) for step in (-1, 1))
        return (shapely.get_coordinates(after) - shapely.get_coordinates(before)) @ [1, 1j]

    turns = []
    for other in others:
        points = shapely.get_parts(marked_curve.intersection(other))
        turns += np.angle(headings(marked_curve, points) / headings(other, points)).tolist()
    assert len(turns) > 30 and np.abs(np.sin(turns)).min() > math.sin(math.radians(45))


def test_a_diamond_on_another_curve_is_refused(monkeypatch):
    def wrong(draw, weave, look):
        return draw(replace(weave, curve=weave.others[0], others=(weave.curve, *weave.others[1:])), look)

    with_drawing(monkeypatch, "line_figure/inside_curve_count", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("line_figure/inside_curve_count", 0, 4)


@cases
def test_only_the_answer_fits_the_lines_wherever_a_shape_is_slid(seed, level):
    found = puzzle("embedded_figure_label", seed, level)
    ink = np.zeros((1400, 1400), dtype=bool)

    def pixels(segments):
        steps = [np.linspace(a, b, int(np.abs(np.subtract(b, a)).max()) // 6 + 1) for a, b in segments]
        return np.concatenate(steps).round().astype(int)

    ink[*pixels(found.content.segments).T] = True
    starts = np.unique(pixels(found.content.segments), axis=0)
    fits = []
    for letter, corners in found.content.shapes.items():
        assert shapely.Polygon(corners).is_valid
        outline, left = pixels(sides(corners)) - np.array(corners[0], dtype=int), starts
        for offset in outline:
            left = left[ink[*(left + offset).T]]
        fits += [(letter, start) for start in left.tolist()]
    assert fits == [(found.solution.answer, marked(found.solution.witnesses[0])[0].tolist())]


def test_skipping_one_stretch_of_the_shapes_mostly_misleads():
    credits = []
    for seed in range(20):
        found = puzzle("embedded_figure_label", seed, 3)
        guesses = [each.guess(found.seen) for each in EMBEDDED_FIGURE_LABEL.shortcuts if "all but" in each.name]
        credits += [(found.solution.answer in guess) / len(guess) for guess in guesses]
    assert np.mean(credits) < 0.52


@pytest.mark.parametrize("task", TASKS)
def test_a_drawing_of_the_edited_figure_is_refused(monkeypatch, task):
    edits = request(task, 0, 2).entry.task.scene.edits
    with_drawing(monkeypatch, f"line_figure/{task}", lambda draw, figure, look: draw(next(edits(figure, Rng(0))), look))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"line_figure/{task}", 0, 2)


@pytest.mark.parametrize(
    ("task", "family"),
    [
        ("triangle_count", "lines"),
        ("intersection_point_count", "circle"),
        ("inside_curve_count", "curve"),
        ("embedded_figure_label", "shape"),
    ],
)
def test_a_squashed_outline_is_refused(monkeypatch, task, family):
    def squashed(element):
        is_hit = element.id.startswith(family)
        return replace(element, outline=element.outline.placed(scale=(1, 0.99)).rounded()) if is_hit else element

    with_drawing(monkeypatch, f"line_figure/{task}", lambda draw, figure, look: altered(draw(figure, look), squashed))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"line_figure/{task}", 0, 3)
