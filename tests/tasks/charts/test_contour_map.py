"""Contour maps: wrong drawings are refused, and other methods agree with the lines and with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
import shapely
from skimage.measure import find_contours
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.kit.rng import Rng
from trueink.picture import Box, Outline
from trueink.picture.ink import family_of
from trueink.tasks.charts.contour_map import TASKS, relief


def changing(family, change):
    def fault(draw, chart, look):
        return altered(draw(chart, look), lambda each: change(each) if family_of(each.id) == family else each)

    return fault


def pointing_uphill(ticks):
    xy = ticks.outline.xy.copy()
    xy[1::2] = 2 * xy[::2] - xy[1::2]
    return replace(ticks, outline=Outline(ticks.outline.ops, xy))


def with_terrain(**changes):
    def fault(draw, chart, look):
        changed = {name: change(chart.terrain) for name, change in changes.items()}
        return draw(replace(chart, terrain=replace(chart.terrain, **changed)), look)

    return fault


def one_label_raised(terrain):
    raised = terrain.contours[min(terrain.labels)]
    return tuple(replace(c, height=c.height + terrain.interval) if c is raised else c for c in terrain.contours)


def a_hill_drawn_as_a_hollow(draw, chart, look):
    return draw(replace(chart, terrain=chart.terrain.turned([min(chart.terrain.summits)])), look)


def profile_upside_down(draw, chart, look):
    return draw(replace(chart, profile=tuple(-height for height in chart.profile)), look)


@pytest.mark.parametrize(
    ("name", "fault", "reason"),
    [
        ("point_level_value", changing("ticks", pointing_uphill), "disagree"),
        ("point_level_value", changing("ticks", lambda ticks: None), "no one downhill side"),
        ("point_level_value", with_terrain(interval=lambda terrain: terrain.interval + 1), "disagree"),
        ("point_level_value", with_terrain(contours=one_label_raised), "disagree"),
        ("higher_point_label", changing("dot", lambda d: replace(d, outline=d.outline.placed((2, 2)))), "on no line"),
        ("enclosed_peak_count", a_hill_drawn_as_a_hollow, "content.terrain.contours"),
        ("transect_crossing_count", changing("path", lambda path: None), "on no line"),
        ("transect_profile_label", profile_upside_down, "content.profile"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, name, fault, reason):
    with_drawing(monkeypatch, f"contour_map/{name}", fault)
    with pytest.raises(GenerationError, match=reason):
        trueink.generate(f"contour_map/{name}", 1, 1)


def test_scikit_image_traces_the_same_lines_with_higher_ground_on_the_same_side():
    heights = relief.surface(Rng(1), 200)[:60, :80]
    heights = 8 * (heights - heights.min()) / np.ptp(heights) + 0.5
    ours = relief.traced(heights, Box(0, 0, 790, 590))
    assert {height for height, _ in ours} == set(range(1, 9))
    for height in range(1, 9):
        theirs = [line[:, ::-1] * 10 for line in find_contours(heights, height, positive_orientation="low")]
        mine = [line for level, line in ours if level == height]
        assert shapely.MultiLineString(mine).hausdorff_distance(shapely.MultiLineString(theirs)) < 0.1
        swept = [sum(np.sum(xy[:-1, 0] * np.diff(xy[:, 1])) for xy in lines) for lines in (mine, theirs)]
        assert swept[0] == pytest.approx(swept[1], abs=400)


class Faces:
    """The map as Shapely cuts it up, with a height for each piece from the numbers of the lines around it."""

    def __init__(self, terrain):
        self.lines = [shapely.LineString(contour.points) for contour in terrain.contours]
        self.heights = [contour.height for contour in terrain.contours]
        edges = shapely.union_all([*self.lines, shapely.box(*terrain.frame).exterior])
        self.faces = shapely.get_parts(shapely.polygonize([edges]))
        middles = shapely.points([contour.vertex(len(contour.points) // 2) for contour in terrain.contours])
        tree = shapely.STRtree(self.faces)
        self.sides = [tuple(tree.query(middle, "dwithin", 0.01)) for middle in middles]
        self.graph = nx.Graph((*pair, {"height": h}) for pair, h in zip(self.sides, self.heights, strict=True))
        assert nx.is_tree(self.graph)
        # Twice a face's height is odd in intervals, and each line's is the mean of those on its two sides.
        around = {face: {h for *_, h in self.graph.edges(face, data="height")} for face in self.graph}
        first = next(face for face in around if len(around[face]) == 2)
        self.middle = {first: sum(around[first]) / 2}
        for face, other in nx.bfs_edges(self.graph, first):
            height = self.graph[face][other]["height"]
            assert abs(height - self.middle[face]) == terrain.interval / 2
            self.middle[other] = 2 * height - self.middle[face]

    def line_at(self, point):
        return int(shapely.distance(self.lines, shapely.Point(point)).argmin())

    def height_at(self, point):
        return self.middle[int(shapely.contains_xy(self.faces, *point).argmax())]

    def crossed(self, points):
        route = shapely.LineString(points)
        met = zip(shapely.intersection(self.lines, route), self.heights, strict=True)
        places = [(route.project(p), h) for found, h in met for p in shapely.get_parts(found) if not p.is_empty]
        return [height for _, height in sorted(places)]


def by_faces(name, chart, asked):
    faces, paths = Faces(chart.terrain), dict(chart.markers)
    on_lines = {letter: faces.heights[faces.line_at(points[0])] for letter, points in paths.items()}
    rises = {letter: faces.height_at(points[-1]) - faces.height_at(points[0]) for letter, points in paths.items()}
    match name:
        case "point_level_value":
            return sum(on_lines[letter] for letter in asked["letters"])
        case "higher_point_label":
            return sorted(on_lines, key=on_lines.get)[-asked["rank"]]
        case "transect_crossing_count":
            count = len(faces.crossed(paths["S"]))
            return count if asked["way"] == "either" else (count + rises["S"] / chart.terrain.interval) / 2
        case "steepest_segment_label":
            assert np.ptp([shapely.LineString(points).length for points in paths.values()]) < 0.3
            return max(rises, key=lambda letter: abs(rises[letter]))
        case "transect_profile_label":
            met = {letter: faces.crossed(points) for letter, points in paths.items()}
            (letter,) = (n for n, heights in met.items() if tuple(h - heights[0] for h in heights) == chart.profile)
            return letter
        case "enclosed_peak_count":
            low, high = sorted(faces.sides[faces.line_at(paths["P"][0])], key=faces.middle.get)
            above = nx.node_connected_component(nx.restricted_view(faces.graph, [low], []), high)
            edge = shapely.box(*chart.terrain.frame).exterior
            tops = [face for face in above if faces.graph.degree(face) == 1 and not faces.faces[face].intersects(edge)]
            return sum(faces.middle[face] > faces.middle[next(iter(faces.graph[face]))] for face in tops)


def puzzle(name, seed, level):
    return next(puzzles(checked_request(f"contour_map/{name}", seed, level, {}), Counter()))


@pytest.mark.parametrize("name", TASKS)
def test_the_tree_of_faces_gives_the_same_answer(name):
    for level in (1, 3, 5):
        found = puzzle(name, level, level)
        assert found.solution.answer == by_faces(name, found.content, found.operands)


def test_the_densest_lines_keep_apart():
    for seed in range(2):
        terrain = puzzle("point_level_value", seed, 5).content.terrain
        lines = np.array([shapely.LineString(contour.points) for contour in terrain.contours])
        assert all(one == other for one, other in shapely.STRtree(lines).query(lines, "dwithin", 6).T)
        for contour in terrain.contours:
            reached, points = contour.reached, shapely.points(contour.points)
            one, other = shapely.STRtree(points).query(points, "dwithin", 6)
            along = np.abs(reached[one] - reached[other])
            assert np.minimum(along, reached[-1] - along if contour.closed else along).max() < 50


def test_each_profile_has_an_upside_down_rival():
    chart = puzzle("transect_profile_label", 0, 3).content
    lines = chart.terrain.contours
    steps = {tuple(np.diff([lines[each.line].height for each in walk])) for walk in chart.walks.values()}
    assert len(steps) == 6
    assert steps == {tuple(np.negative(each)) for each in steps}


@pytest.mark.parametrize("level", [3, 5])
def test_the_ends_of_the_profiles_tell_at_most_half_of_them_apart(level):
    for seed in range(2):
        chart = puzzle("transect_profile_label", seed, level).content
        steps = np.diff([[chart.terrain.contours[each.line].height for each in walk] for walk in chart.walks.values()])
        for clue in (steps[:, :2], steps[:, -2:], steps.sum(axis=1)):
            assert len(np.unique(clue, axis=0)) <= len(steps) / 2


def test_a_route_never_meets_itself():
    for seed in range(2):
        points = puzzle("transect_crossing_count", seed, 4).content.markers[0].points
        assert shapely.LineString(points).is_simple
        assert min(shapely.LineString(leg).length for leg in pairwise(points)) > 55


def test_a_ring_that_grazes_the_frame_reads_back():
    seed = 7404003023663568
    terrain = puzzle("steepest_segment_label", seed, 3).content.terrain
    assert any(contour.closed and contour.points[:, 1].max() == terrain.frame.y1 for contour in terrain.contours)
    trueink.generate("steepest_segment_label", seed, 3)


def test_a_dot_with_no_line_nearby_has_a_twin():
    made = [trueink.generate("point_level_value", 4356073236670820, 1, twin=twin) for twin in (None, "counterfactual")]
    assert made[0].record()["answer_gt"] != made[1].record()["answer_gt"]
