"""Wrong drawings of a map or a plan are refused, and networkx, Shapely and complex numbers agree with every answer."""

import cmath
import math
from collections import Counter
from dataclasses import replace
from itertools import cycle, product

import networkx as nx
import pytest
import shapely
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.tasks.pages.map.bearings import POINTS
from trueink.tasks.pages.map.scene import STYLES
from trueink.tasks.pages.map.town import with_letters_swapped


def cases(task):
    for seed, level in product(range(2), range(1, 6)):
        puzzle = next(puzzles(checked_request(f"map/{task}", seed, level, {}), Counter()))
        yield puzzle.content, puzzle.operands, puzzle.solution.answer


def compass(town, point):
    return cmath.rect(1, math.radians(town.north + 45 * POINTS.index(point)))


def test_a_walker_who_turns_by_complex_numbers_arrives_at_the_answer():
    for town, asked, answer in cases("destination_after_directions_label"):
        graph = nx.Graph((complex(*a), complex(*b)) for a, b in town.streets)
        assert shapely.MultiLineString(town.streets).is_simple
        assert {degree for _, degree in graph.degree} == {1, 3, 4}
        letters = {complex(*node): letter for letter, node in town.lettered.items()}

        def way(at, facing, graph=graph):
            return next((to - at for to in graph[at] if abs(cmath.phase((to - at) / facing)) < 0.7), None)

        at = complex(*town.places["S"])
        step = way(at, compass(town, asked["heading"]))
        for turn in asked["turns"]:
            left, side = int(turn[0]), 1j if turn.endswith("right") else -1j
            while left:
                at += step
                left -= way(at, step * side) is not None
                step = way(at, step if left else step * side)
        while (at := at + step) not in letters:
            step = way(at, step)
        assert letters[at] == answer


def test_each_place_is_the_only_one_on_its_bearing():
    for town, asked, answer in cases("compass_bearing_order"):
        places = {letter: complex(*node) for letter, node in town.places.items()}
        for here, there, point in zip((asked["start"], *answer), answer, asked["points"], strict=False):
            ways = {
                letter: (at - places[here]) / compass(town, point) for letter, at in places.items() if letter != here
            }
            assert [letter for letter, way in ways.items() if abs(cmath.phase(way)) < math.radians(11)] == [there]


def test_networkx_finds_one_shortest_legal_route():
    for town, _, answer in cases("legal_route_length"):
        graph = nx.Graph(town.streets).to_directed()
        graph.remove_edges_from((end, start) for start, end in town.one_way)
        [route] = nx.all_shortest_paths(graph, town.places["S"], town.places["G"])
        assert len(route) - 1 == answer
        assert all(math.dist(*each) >= 42 for each in town.one_way if {route[0], route[-1]} & set(each))


def test_shapely_measures_the_only_cycle_route():
    for town, _, answer in cases("scale_distance_value"):
        [route] = nx.all_simple_paths(nx.Graph(list(town.cycle_paths)), town.places["S"], town.places["G"])
        assert shapely.LineString(route).length / town.bar_px * town.bar_metres == pytest.approx(
            answer, rel=0.005, abs=2
        )


def test_networkx_reaches_as_many_rooms():
    for floor, asked, answer in cases("reachable_room_count"):
        graph = (nx.DiGraph if asked["doors"] == "one_way" else nx.Graph)(list(floor.open_doors))
        assert len(nx.descendants(graph, floor.stairs)) == answer


def _with(**changes):
    return lambda draw, drawn, look: draw(replace(drawn, **{k: change(drawn) for k, change in changes.items()}), look)


def _one_turned(pairs):
    return pairs - {min(pairs)} | {min(pairs)[::-1]}


def _without(prefix):
    return lambda draw, drawn, look: altered(
        draw(drawn, look), lambda each: None if each.id.startswith(prefix) else each
    )


def _walled_up(draw, floor, look):
    walls = draw(replace(floor, open_doors=floor.open_doors - {min(floor.open_doors)}), look)["walls"]
    return altered(draw(floor, look), lambda each: walls if each.id == "walls" else each)


FAULTS = {
    "another north": ("compass_bearing_order", _with(north=lambda town: town.north + 10)),
    "swapped letters": (
        "compass_bearing_order",
        lambda draw, town, look: draw(next(with_letters_swapped(town, Rng(0))), look),
    ),
    "a missing street": ("destination_after_directions_label", _with(streets=lambda town: town.streets[1:])),
    "an arrow turned round": ("legal_route_length", _with(one_way=lambda town: _one_turned(town.one_way))),
    "a longer scale bar": ("scale_distance_value", _with(bar_px=lambda town: town.bar_px + 8)),
    "a gap in a cycle path": (
        "scale_distance_value",
        _with(cycle_paths=lambda t: t.cycle_paths - {min(t.cycle_paths)}),
    ),
    "a door that swings the other way": ("reachable_room_count", _with(open_doors=lambda f: _one_turned(f.open_doors))),
    "no locks": ("reachable_room_count", _without("lock")),
    "a door that is walled up": ("reachable_room_count", _walled_up),
}


@pytest.mark.parametrize(("fault", "style"), list(zip(FAULTS, cycle(STYLES))))
def test_a_wrong_drawing_is_refused(monkeypatch, fault, style):
    task, wrong = FAULTS[fault]
    with_drawing(monkeypatch, f"map/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"map/{task}", 0, 1, {"style": style})


def test_a_town_is_given_up_if_every_street_from_the_destination_leaves_the_map():
    rejections = Counter()
    next(puzzles(checked_request("map/destination_after_directions_label", 1021, 3, {}), rejections))
    assert rejections["every street from the place leaves the map"]


def test_counting_a_rides_blocks_mostly_misses_its_length():
    near = 0
    for seed in range(10):
        puzzle = next(puzzles(checked_request("map/scale_distance_value", seed, 5, {}), Counter()))
        town = puzzle.content
        blocks = nx.shortest_path_length(nx.Graph(list(town.cycle_paths)), town.places["S"], town.places["G"])
        pixels = blocks * shapely.MultiLineString(list(town.cycle_paths)).length / len(town.cycle_paths)
        near += abs(pixels * town.bar_metres / town.bar_px - puzzle.solution.answer) <= puzzle.operands["within"]
    assert near <= 5
