"""Wrong drawings of a room are refused, and every answer is found again by another route."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from shapely import MultiPoint, Point, Polygon
from skimage.transform import estimate_transform
from support.faults import altered, with_drawing
from support.pictures import pixels, stock_pixels

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.picture import Outline, Picture, path
from trueink.picture.paint import channels
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.object_scene import drawing
from trueink.tasks.three_d.object_scene.bodies import PAINTS, SHAPES, body


def found(task):
    for seed in range(10):
        puzzle = next(puzzles(checked_request(f"object_scene/{task}", seed, seed % 5 + 1, {}), Counter()))
        yield puzzle.content, puzzle.operands, puzzle.solution.answer


def redrawn(change):
    return lambda draw, room, look: draw(change(room), look)


def shifted(family, by):
    def wrong(draw, room, look):
        def change(each):
            return replace(each, outline=each.outline.placed(by)) if each.id.startswith(family) else each

        return altered(draw(room, look), change)

    return wrong


def robot_turned(room):
    return replace(room, robots=tuple(robot._replace(turn=(robot.turn + 2) % 4) for robot in room.robots))


def tiles_passed_on(room):
    tiles = [piece.tile for piece in room.pieces]
    return room.with_pieces(p._replace(tile=t) for p, t in zip(room.pieces, tiles[1:] + tiles[:1], strict=True))


FAULTS = [
    ("camera_distance_order", shifted("foot", (0, 25))),
    ("camera_distance_order", shifted("pole", (12, 0))),
    ("nearest_route_order", shifted("joints", (20, 0))),
    ("nearest_route_order", redrawn(tiles_passed_on)),
    ("occlusion_order", redrawn(lambda room: replace(room, floaters=room.floaters[::-1]))),
    ("observer_side_count", redrawn(lambda room: room.with_pieces(room.pieces[1:]))),
    ("observer_view_order", redrawn(robot_turned)),
    ("multiview_match_order", redrawn(tiles_passed_on)),
    ("plan_view_label", redrawn(lambda room: replace(room, plan=room.plan._replace(turn=0)))),
    ("plan_view_label", shifted("plan-robot", (0, 81))),
]


@pytest.mark.parametrize(("task", "wrong"), FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, task, wrong):
    with_drawing(monkeypatch, f"object_scene/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"object_scene/{task}", 0, 2, {"setting": "gallery"})


def test_a_solid_has_the_colour_and_the_shape_that_are_certified():
    camera, outlines = Camera((0, 0), 9, 30, 35, 700, (60, 85)), []
    for shape, color in zip(SHAPES, [*PAINTS] * 2, strict=False):
        solid = body(camera, (-0.5, -0.3, 0.8), shape, color, np.zeros(3), 0.9)
        page = path(Outline.polygon([(0, 0), (120, 0), (120, 120), (0, 120)]), "#00ff00")
        image = stock(write_svg(Picture(120, 120, (page, solid))))
        covered = (image != (0, 255, 0)).any(axis=2)
        brightest = np.percentile(image[covered], 65, axis=0)
        assert min(PAINTS, key=lambda each: np.linalg.norm(brightest - channels(PAINTS[each]))) == solid.facts["color"]
        widths = covered.sum(axis=1)[covered.any(axis=1)]
        assert (widths[len(widths) // 4] < 0.55 * widths.max()) == (solid.facts["shape"] in ("cone", "pyramid"))
        outlines.append(covered)
    assert all((one != other).sum() > 60 for one, other in combinations(outlines, 2))


def stock(svg):
    return stock_pixels(svg, 120, 120, "RGB").astype(int)


def test_a_tree_of_the_tiles_finds_the_solids_in_that_order():
    for room, _, answer in found("camera_distance_order"):
        tree = KDTree([piece.tile for piece in room.lettered])
        distances, nearest = tree.query(room.robots[0].tile, len(room.lettered))
        assert answer == tuple(room.lettered[at].letter for at in nearest)
        assert np.diff(distances).min() >= 0.2


def test_the_floor_lies_behind_every_floating_solid():
    for room, _, _ in found("occlusion_order"):
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * room.size / 2
        assert Polygon(room.camera().project(corners)).contains(MultiPoint([each.at for each in room.floaters]))


@pytest.mark.parametrize("level", [4, 5])
def test_the_colours_between_floating_solids_allow_only_the_answer(level):
    """Each overlap is judged by whose edge shows in it."""
    sample = trueink.generate("object_scene/occlusion_order", 0, level)
    image, graph = pixels(sample.png()), nx.DiGraph()
    rims = {each.id.removeprefix("floater-"): each.paths[0].geometry for each in read_svg(sample.svg).find("floater")}

    def edge_shows(one, other):
        edge = rims[one].buffer(-0.8).exterior.intersection(rims[other].buffer(-4))
        points = [edge.interpolate(share, normalized=True) for share in np.linspace(0.3, 0.7, 9)]
        return np.mean(
            [image[int(p.y) - 1 : int(p.y) + 2, int(p.x) - 1 : int(p.x) + 2].max(axis=2).min() for p in points]
        )

    for one, other in combinations(rims, 2):
        if rims[one].intersects(rims[other]) and rims[one].intersection(rims[other]).area > 200:
            graph.add_edge(*sorted((one, other), key=lambda each: edge_shows(each, one if each == other else other)))
    assert list(nx.all_topological_sorts(graph)) == [sample.record()["answer_gt"]["value"]]


def test_a_route_is_the_greedy_tour():
    for room, operands, answer in found("nearest_route_order"):
        tiles = [room.robots[0].tile, *(piece.tile for piece in room.lettered)]
        tour = nx.approximation.greedy_tsp(nx.from_numpy_array(cdist(tiles, tiles)), source=0)
        assert answer == tuple(room.lettered[stop - 1].letter for stop in tour[1 : operands["hops"] + 1])


def through_its_eyes(robot, tile):
    """How far to the right, and how deep, a tile lies for a level camera that stands in for the robot."""
    right, _, depth = Camera(robot.tile, 0, 90 - 90 * robot.turn, 0, 1, (0, 0)).matrix @ (*tile, 0, 1)
    return round(right, 6), round(depth, 6)


def test_a_camera_in_the_robots_place_sees_the_solids_in_that_order():
    for room, _, answer in found("observer_view_order"):
        seen = {piece.letter: through_its_eyes(room.robots[0], piece.tile) for piece in room.pieces}
        columns = {letter: right / depth for letter, (right, depth) in seen.items() if depth > 0}
        assert answer == tuple(sorted(columns, key=columns.get))


def test_cameras_in_the_robots_places_count_the_same():
    def holds(side, right, depth):
        return {"left": -right, "right": right, "ahead": depth, "behind": -depth}[side] > 0

    for room, operands, answer in found("observer_side_count"):
        asked = list(zip(operands.values(), room.robots, strict=False))
        tiles = [p.tile for p in room.pieces if operands["tiles"] == "any" or (p.tile[0] - p.tile[1]) % 2]
        assert answer == sum(all(holds(s, *through_its_eyes(r, tile)) for s, r in asked) for tile in tiles)


def test_every_solid_that_counts_at_level_5_has_its_foot_on_a_dark_tile():
    sample = trueink.generate("object_scene/observer_side_count", 0, 5)
    picture, record = read_svg(sample.svg), sample.record()
    shaded = {id for id, foot in picture.by_id.items() if id.startswith("foot") and on_shading(picture, foot)}
    counted = {id.replace("solid", "foot") for id in record["witness_ids"]}
    assert counted < shaded
    assert "darker tiles" in record["prompt_variants"]["answer_and_annotation"]


def on_shading(picture, foot):
    return picture["shading-1"].geometry.contains(Point(foot.centre))


def test_a_hall_with_the_other_tiles_dark_is_refused(monkeypatch):
    monkeypatch.setattr(drawing, "is_dark", lambda tile: sum(tile) % 2 == 0)
    with pytest.raises(trueink.GenerationError, match="the wrong tiles are dark"):
        trueink.generate("object_scene/observer_side_count", 0, 4)


@pytest.mark.parametrize("level", [4, 5])
def test_a_homography_between_the_drawn_floors_carries_each_number_to_its_letter(level):
    sample = trueink.generate("object_scene/multiview_match_order", 1, level)
    picture, labels = read_svg(sample.svg), ({}, {})
    for id, each in picture.by_id.items():
        if id.startswith("solid") and (text := each.paths[-1].facts.get("text")):
            labels[int(id[6]) - 1][text] = picture[id.replace("solid", "foot")].centre
    warp = estimate_transform("projective", picture["floor-1"].outline.xy, picture["floor-2"].outline.xy)
    nearest = cdist(
        warp([labels[0][number] for number in sorted(labels[0], key=int)]), list(labels[1].values())
    ).argmin(axis=1)
    assert [list(labels[1])[at] for at in nearest] == sample.record()["answer_gt"]["value"]


def test_the_wrong_disc_is_the_one_that_no_solid_can_be_paired_with():
    for room, _, answer in found("plan_view_label"):
        gaps = cdist([symbol.tile for symbol in room.plan.symbols], [piece.tile for piece in room.pieces]).min(axis=1)
        assert {symbol.letter: gap for symbol, gap in zip(room.plan.symbols, gaps, strict=True) if gap} == {answer: 1}
