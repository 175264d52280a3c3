"""Wrong drawings of a pile are refused, and every answer is found again with Shapely and NetworkX."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import shapely
from shapely import affinity
from support.faults import altered, with_drawing
from support.pictures import pixels

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.picture.paint import channels
from trueink.picture.reader import read_svg
from trueink.tasks.icons.overlap_grid.dense_sticks import pile_of_sticks
from trueink.tasks.icons.overlap_grid.pieces import STICK_WIDTH, Stick

PILES = ["free_stick_count", "occlusion_order_count", "stack_order", "occluded_item_count"]


def some_puzzles(task):
    for seed, level in enumerate((1, 1, 2, 3, 3, 4, 5)):
        yield next(puzzles(checked_request(f"overlap_grid/{task}", seed, level, {}), Counter()))


def region(piece):
    if isinstance(piece, Stick):
        return shapely.LineString([piece[:2], piece[2:]]).buffer(STICK_WIDTH / 2)
    upright = shapely.box(-piece.length / 2, -piece.width / 2, piece.length / 2, piece.width / 2)
    return affinity.translate(affinity.rotate(upright, piece.turn), piece.x, piece.y)


def lies_on(pile):
    """An edge runs from each piece to those under it. No third piece may touch an overlap."""
    regions, graph = [region(piece) for piece in pile.pieces], nx.empty_graph(len(pile.pieces), nx.DiGraph)
    for upper, lower in shapely.STRtree(regions).query(regions, "intersects").T.tolist():
        if pile.heights[upper] > pile.heights[lower]:
            assert shapely.intersects(regions[upper] & regions[lower], regions).sum() == 2
            graph.add_edge(upper, lower)
    return graph


def refused(monkeypatch, task, wrong):
    with_drawing(monkeypatch, f"overlap_grid/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"overlap_grid/{task}", 1, 2)


@pytest.mark.parametrize("task", PILES)
def test_a_pile_drawn_upside_down_is_refused(monkeypatch, task):
    refused(monkeypatch, task, lambda draw, pile, look: draw(replace(pile, heights=[-h for h in pile.heights]), look))


@pytest.mark.parametrize("task", PILES[::3])
def test_a_pile_that_can_be_seen_through_is_refused(monkeypatch, task):
    def faded(element):
        return replace(element, paint=element.paint._replace(fill_opacity=0.5, stroke_opacity=0.5))

    refused(monkeypatch, task, lambda draw, pile, look: altered(draw(pile, look), faded))


def test_letters_on_the_wrong_sticks_are_refused(monkeypatch):
    def wrong(draw, pile, look):
        return draw(replace(pile, letters={**pile.letters, "A": pile.letters["B"], "B": pile.letters["A"]}), look)

    refused(monkeypatch, "stack_order", wrong)


def test_an_outline_of_the_wrong_kind_is_refused(monkeypatch):
    def wrong(draw, tangle, look):
        return draw([shape._replace(kind="hexagon") for shape in tangle], look)

    refused(monkeypatch, "outline_kind_count", wrong)


@pytest.mark.parametrize(("task", "covers"), [("free_stick_count", 0), ("occluded_item_count", 1)])
def test_the_counts_are_those_of_the_graph(task, covers):
    for puzzle in some_puzzles(task):
        assert puzzle.solution.answer == sum(degree == covers for _, degree in lies_on(puzzle.content).in_degree)


def test_the_sticks_in_the_way_are_the_ancestors():
    for puzzle in some_puzzles("occlusion_order_count"):
        assert puzzle.solution.answer == len(nx.ancestors(lies_on(puzzle.content), puzzle.content.letters["X"]))


def test_the_lettered_order_is_the_only_one():
    for puzzle in some_puzzles("stack_order"):
        letters = puzzle.content.letters
        orders = list(nx.all_topological_sorts(lies_on(puzzle.content).subgraph(letters.values())))
        assert orders == [[letters[letter] for letter in puzzle.solution.answer]]


def test_a_dense_pile_keeps_every_end_free_and_every_crossing_steep():
    sticks = pile_of_sticks(Rng(0), 48)
    lines = shapely.linestrings(np.reshape(sticks, (-1, 2, 2)))
    others = ~np.eye(len(sticks), dtype=bool)
    assert shapely.distance(shapely.boundary(lines)[:, None], lines)[others].min() >= 23
    assert shapely.contains(shapely.box(33, 33, 863, 863), lines).all()
    ways = np.array([np.subtract(stick[2:], stick[:2]) / stick.length for stick in sticks])
    crosses = shapely.intersects(lines[:, None], lines) & others
    assert np.abs(ways @ ways.T)[crosses].max() <= np.cos(np.radians(30))
    assert nx.is_connected(nx.from_numpy_array(crosses))


def test_the_pixels_of_each_crossing_give_the_free_sticks():
    sample = trueink.generate("overlap_grid/free_stick_count", 3, 2, {"style": "ink"})
    image, sticks, held = pixels(sample.png()), read_svg(sample.svg).find("stick"), set()
    for pair in combinations(sticks, 2):
        if crossing := shapely.intersection(*(shapely.LineString(stick.paths[0].outline.xy) for stick in pair)):
            there = image[int(crossing.y), int(crossing.x)]
            held |= {stick.id for stick in pair if not np.array_equal(there, channels(stick.paths[1].paint.stroke))}
    assert sample.record()["answer_gt"]["value"] == len(sticks) - len(held)


def test_the_svg_has_as_many_outlines_of_the_kind():
    ops = {"circle": "MCCCCZ", "triangle": "MLLZ", "square": "MLLLZ", "pentagon": "MLLLLZ", "hexagon": "MLLLLLZ"}
    for seed in range(4):
        sample = trueink.generate("overlap_grid/outline_kind_count", seed, seed + 1)
        record = sample.record()
        [kind] = [kind for kind in ops if f"number of {kind}s" in str(record["prompt_variants"])]
        drawn = [outline.paths[0].outline.ops for outline in read_svg(sample.svg).find("outline")]
        assert record["answer_gt"]["value"] == drawn.count(ops[kind])
