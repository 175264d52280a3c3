"""Wrong drawings of a maze are refused, and every answer is found again from the PNG's pixels."""

import json
import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, pairwise

import networkx as nx
import numpy as np
import pytest
from skimage import draw as shapes
from skimage.measure import label
from support.faults import altered, with_drawing
from support.pictures import pixels

import trueink
from trueink.engine.drawing import look_of
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import Reject
from trueink.kit.rng import Rng
from trueink.picture import Outline
from trueink.picture.paint import channels
from trueink.picture.reader import read_svg
from trueink.tasks.puzzles.maze import TASKS, exits
from trueink.tasks.puzzles.maze.content import identity
from trueink.tasks.puzzles.maze.grids import SIZES, grid_of
from trueink.tasks.puzzles.maze.scene import SCENE
from trueink.tasks.puzzles.maze.styles import STYLES

SHAPES = list(SIZES)
# Each shape and style, with a twin and the densest level among them.
CASES = [("square", "garden", 2, "counterfactual"), ("hexagonal", "dungeon", 3, None), ("ring", "book", 5, None)]
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])


def content(task, seed, level, **pins):
    return next(puzzles(checked_request(f"maze/{task}", seed, level, pins), Counter())).content


def refused(task, seed, level=1, **pins):
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"maze/{task}", seed, level, pins)


@pytest.mark.parametrize("task", TASKS)
def test_a_missing_wall_is_refused_on_every_sample(monkeypatch, task):
    def wrong(draw, maze, look):
        plain = sorted(maze.walls - {wall.side for wall in maze.marked.values()})
        return draw(maze.without(look.stream("fault").choice(plain)), look)

    with_drawing(monkeypatch, f"maze/{task}", wrong)
    for seed, shape, style in zip(range(9), cycle(SHAPES), sorted(3 * list(STYLES))):
        refused(task, seed, seed % 2 + 1, shape=shape, style=style)


@pytest.mark.parametrize("shape", SHAPES)
def test_whichever_wall_is_missing_it_is_refused(monkeypatch, shape):
    walls = sorted(content("region_count", 0, 1, shape=shape).walls)
    faults = iter(walls)
    with_drawing(monkeypatch, "maze/region_count", lambda draw, maze, look: draw(maze.without(next(faults)), look))
    for _ in walls:
        refused("region_count", 0, shape=shape, style="book")


def _changed(family, change):
    def wrong(draw, maze, look):
        return altered(draw(maze, look), lambda each: change(each) if each.id.startswith(family) else each)

    return wrong


def _drawn_with(**changes):
    return lambda draw, maze, look: draw(replace(maze, **{k: change(maze) for k, change in changes.items()}), look)


def _relettered(things):
    letters = sorted(things)
    return dict(zip(letters[1:] + letters[:1], map(things.get, letters), strict=True))


def _with_a_short_line(wall):
    xy = wall.outline.xy.copy()
    xy[0] = (xy[0] + xy[1]) / 2
    return replace(wall, outline=Outline(wall.outline.ops, xy))


FAULTS = {
    "a wall that stops short": ("region_count", _changed("wall-1", _with_a_short_line)),
    "a row with no walls": ("path_turn_count", _changed("wall-2", lambda wall: None)),
    "an extra wall": (
        "path_turn_count",
        _drawn_with(walls=lambda maze: maze.walls | {min(set(maze.grid.inner) - maze.walls)}),
    ),
    "a closed exit": ("nearest_exit_label", _drawn_with(walls=lambda maze: maze.walls | {maze.exits["A"]})),
    "swapped exits": ("nearest_exit_label", _drawn_with(exits=lambda maze: _relettered(maze.exits))),
    "swapped coins": ("items_on_path_order", _drawn_with(items=lambda maze: _relettered(maze.items))),
    "swapped ends": ("items_on_path_order", _drawn_with(start=lambda maze: maze.goal, goal=lambda maze: maze.start)),
    "swapped tags": ("wall_to_remove_label", _drawn_with(marked=lambda maze: _relettered(maze.marked))),
    "reversed doors": (
        "exit_reachability_label",
        _drawn_with(doors=lambda maze: {side: sum(maze.grid.sides[side]) - cell for side, cell in maze.doors.items()}),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    with_drawing(monkeypatch, f"maze/{task}", wrong)
    for seed, shape in enumerate(SHAPES):
        refused(task, seed, shape=shape, **({"doors": True} if "exit" in task else {}))


class Raster:
    """A sample, with the pixels that one can walk on. The SVG gives only two colours, and where the tokens are."""

    def __init__(self, task, case, **pins):
        shape, style, level, twin = case
        sample = trueink.generate(f"maze/{task}", 5, level, {"shape": shape, "style": style, **pins}, twin=twin)
        record, self.picture = sample.record(), read_svg(sample.svg)
        self.answer, self.marks = record["answer_gt"]["value"], np.array(record["annotation_gt"]["value"])
        self.findings = record["trace"]["execution_trace"]
        floor, image = self.picture["floor"], pixels(sample.png()).astype(np.float32)
        bare, wall = np.array(channels(floor.paint.fill)), np.array(channels(self.picture["wall-1"].paint.stroke))
        # How far each pixel has gone from the floor's colour towards the walls'.
        self.free = (image - bare) @ (wall - bare) / ((wall - bare) @ (wall - bare)) < 0.4
        for token in (each for family in ("terminus", "item", "tag") for each in self.named(family).values()):
            self.free[shapes.disk(token.centre[::-1], token.box.width / 2 + 0.5)] = True
        inside = np.zeros_like(self.free)
        inside[shapes.polygon(*np.array(floor.geometry.simplify(0.5).exterior.xy)[::-1])] = True
        self.unwalled, self.free = self.free, self.free & inside
        self.grid = grid_of(shape, SIZES[shape][level - 1])
        self.centres, self.middles = (
            np.multiply(points, floor.box.width / self.grid.width) + floor.centre
            for points in (self.grid.centres, self.grid.middles)
        )

    def named(self, family):
        return {element.id.partition("-")[2]: element for element in self.picture.find(family)}

    def cell(self, point):
        return int(np.linalg.norm(self.centres - point, axis=1).argmin())

    def flooded(self, points, free=None):
        """For each point, the number of the flood fill that wets it."""
        fills = label(self.free if free is None else free, connectivity=1)
        found = [fills[int(y), int(x)] for x, y in points]
        assert all(found), "a point is on a wall"
        return found

    def exits(self):
        """The middle of the rim's side that has floor showing and lies nearest to each letter."""
        gaps = []
        for side in self.grid.rim:
            inwards = self.centres[self.grid.sides[side][0]] - self.middles[side]
            x, y = self.middles[side] + inwards / np.linalg.norm(inwards)
            if self.unwalled[int(y), int(x)]:
                gaps.append(side)
        labels = self.named("exit")
        return {key: min(gaps, key=lambda gap: math.dist(self.middles[gap], at.centre)) for key, at in labels.items()}

    def graph(self):
        """Cells are joined where the pixel between them is free, and one way where an arrow stands there."""
        graph = nx.DiGraph()
        for side in self.grid.inner:
            (x, y), (one, other) = self.middles[side], self.grid.sides[side]
            if arrows := [door for door in self.named("door").values() if math.dist(door.centre, (x, y)) < 6]:
                ahead = np.subtract(arrows[0].paths[0].centre, (x, y)) @ (self.centres[other] - self.centres[one])
                graph.add_edge(*((one, other) if ahead > 0 else (other, one)))
            elif self.free[int(y), int(x)]:
                graph.add_edges_from([(one, other), (other, one)])
        return graph

    def steps_to_exits(self):
        steps = nx.shortest_path_length(self.graph(), self.cell(self.picture["terminus-S"].centre))
        cells = {letter: self.grid.sides[side][0] for letter, side in self.exits().items()}
        return {letter: steps[cell] for letter, cell in cells.items() if cell in steps}

    def route(self):
        ends = (self.cell(self.picture[f"terminus-{end}"].centre) for end in "SG")
        [route] = nx.all_simple_paths(self.graph(), *ends)
        return route


@every_case
def test_a_flood_from_the_start_reaches_only_the_answer(case):
    seen = Raster("exit_reachability_label", case, doors=False)
    exits = seen.exits()
    inside = [seen.centres[seen.grid.sides[side][0]] for side in exits.values()]
    start, *fills = seen.flooded([seen.picture["terminus-S"].centre, *inside])
    assert [letter for letter, fill in zip(exits, fills, strict=True) if fill == start] == [seen.answer]
    assert seen.marks == pytest.approx(seen.middles[exits[seen.answer]], abs=0.1)


@every_case
def test_doors_leave_only_the_answer(case):
    seen = Raster("exit_reachability_label", case, doors=True)
    assert list(seen.steps_to_exits()) == [seen.answer]


@every_case
def test_the_nearest_exit_has_the_fewest_steps(case):
    seen = Raster("nearest_exit_label", case, doors=case[0] != "square")
    steps = seen.steps_to_exits()
    assert steps == seen.findings["steps_to_exits"]
    assert all(count >= steps[seen.answer] + 3 for letter, count in steps.items() if letter != seen.answer)


@every_case
def test_the_turns_are_those_of_the_route_in_the_pixels(case):
    seen = Raster("path_turn_count", case)
    points = seen.centres[seen.route()]
    if case[0] == "ring":
        ways = np.diff(np.linalg.norm(points - seen.picture["floor"].centre, axis=1))[:, None]
        ways = np.abs(ways) > 1
    else:
        ways = np.diff(points, axis=0)
    turns = points[1:-1][[not np.allclose(came, went) for came, went in pairwise(ways)]]
    assert seen.answer == len(turns)
    assert seen.marks == pytest.approx(turns, abs=0.1)


@every_case
def test_the_coins_are_those_of_the_route_in_the_pixels(case):
    seen = Raster("items_on_path_order", case)
    coins = {seen.cell(coin.centre): letter for letter, coin in seen.named("item").items()}
    assert seen.answer == [coins[cell] for cell in seen.route() if cell in coins]
    assert seen.marks == pytest.approx(np.array([seen.named("item")[key].centre for key in seen.answer]), abs=0.1)


@every_case
def test_rubbing_out_only_the_answer_lets_a_flood_reach_the_goal(case):
    seen = Raster("wall_to_remove_label", case)
    walls, ends = seen.named("marked"), [seen.picture[f"terminus-{end}"].centre for end in "SG"]
    for wall in walls.values():
        seen.free[shapes.polygon(*np.array(wall.geometry.exterior.xy)[::-1])] = False
    assert len(set(seen.flooded(ends))) == 2
    for letter, wall in walls.items():
        free, middle = seen.free.copy(), wall.geometry.centroid
        free[shapes.disk((middle.y, middle.x), wall.paint.width * 0.75 + 2)] = True
        assert (len(set(seen.flooded(ends, free))) == 1) == (letter == seen.answer)
    assert seen.marks == pytest.approx(np.array(walls[seen.answer].outline.vertices), abs=0.1)


@every_case
def test_floods_find_each_region_and_the_cell_that_the_prompt_describes(case):
    seen = Raster("region_count", case)

    def precedence(point):
        x, y = point - seen.picture["floor"].centre
        return (-round(math.hypot(x, y), 3), math.atan2(x, -y) % math.tau) if case[0] == "ring" else (round(y, 3), x)

    cells, firsts = sorted(seen.centres, key=precedence), {}
    for fill, point in zip(seen.flooded(cells), cells, strict=True):
        firsts.setdefault(fill, point)
    assert seen.answer == len(firsts)
    assert seen.marks == pytest.approx(np.array(list(firsts.values())), abs=0.1)


@pytest.mark.parametrize(("task", "shape"), list(zip(TASKS, cycle(SHAPES))))
def test_a_counterfactual_names_the_one_or_two_rows_whose_walls_change(task, shape):
    twin = trueink.generate(f"maze/{task}", 2, 2, {"shape": shape}, twin="counterfactual").record()
    changed = twin["trace"]["render_map"]["changed_ids"]
    assert len(changed) in (1, 2)
    assert all(id.startswith("wall-") for id in changed)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_maze_is_the_same_when_turned_mirrored_or_relettered(shape):
    maze = content("nearest_exit_label", 0, 1, shape=shape, doors=False)
    seen = set()
    for cells, sides in maze.grid.symmetries:
        assert all({cells[c] for c in pair} == set(maze.grid.sides[sides[n]]) for n, pair in enumerate(maze.grid.sides))
        exits = _relettered({letter: sides[side] for letter, side in maze.exits.items()})
        moved = replace(maze, walls=frozenset(sides[w] for w in maze.walls), start=cells[maze.start], exits=exits)
        assert identity(moved) == identity(maze)
        seen.add(moved.walls)
    assert len(seen) == len(maze.grid.symmetries)
    assert identity(maze.without(max(maze.walls))) != identity(maze)


@pytest.mark.parametrize("propose", [exits.propose_one_way_out, exits.propose_ways_out])
def test_the_doors_do_not_depend_on_the_answer(propose):
    request = checked_request("maze/nearest_exit_label", 0, 3, {"doors": True})
    params, compared = next(puzzles(request, Counter())).params, 0
    for seed in range(30):
        with suppress(Reject):
            first, second = (propose(Rng(seed), params, answer)[0] for answer in "AB")
            assert first.doors
            assert first.doors == second.doors
            assert len(first.walls ^ second.walls) == 2
            compared += 1
    assert compared


@pytest.mark.parametrize("shape", SHAPES)
def test_some_false_walls_have_no_sealed_pocket_behind_them(shape):
    maze = content("wall_to_remove_label", 0, 3, shape=shape)
    names = dict.fromkeys(maze.routes_from(maze.start).distance, "S")
    names |= dict.fromkeys(maze.routes_from(maze.goal).distance, "G")
    parted = Counter(
        "".join(sorted(names.get(cell, "-") for cell in maze.grid.sides[wall.side])) for wall in maze.marked.values()
    )
    assert (parted["GS"], parted["-S"], parted["-G"], parted["SS"] + parted["GG"]) == (1, 1, 1, 2)


def test_the_title_gives_way_to_an_exit_in_its_corner():
    request = checked_request("maze/exit_reachability_label", 0, 3, {"shape": "square", "style": "book"})
    puzzle = next(puzzles(request, Counter()))
    maze = puzzle.content
    corner = min(maze.grid.rim)
    maze = replace(maze, walls=(maze.walls | set(maze.grid.rim)) - {corner}, exits={"A": corner})
    picture = SCENE.draw(maze, look_of(request, puzzle.params))
    assert picture["exit-A"].centre[0] < picture.width / 2 < picture["title"].box.x0


def test_the_example_of_a_turn_count_has_a_point_for_each_turn():
    for seed in range(6):
        prompt = trueink.generate("maze/path_turn_count", seed, 1).record()["prompt_variants"]["answer_and_annotation"]
        example, _ = json.JSONDecoder().raw_decode(prompt[prompt.rindex('{"') :])
        assert len(example["annotation"]) == example["answer"]
