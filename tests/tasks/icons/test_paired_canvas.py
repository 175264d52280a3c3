"""Wrong drawings of the panels are refused, and every answer is found again by an assignment of places."""

from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from support.faults import altered, with_drawing
from support.pictures import pixels

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.picture.reader import read_svg
from trueink.tasks.icons.paired_canvas.content import TRAITS


def matched(task):
    """Each answer, with the icons that differ as they pair off by their places alone, from the top down."""
    for seed in range(15):
        puzzle = next(puzzles(checked_request(f"paired_canvas/{task}", seed, seed % 5 + 1, {}), Counter()))
        left, right = puzzle.content.left, Rng(seed).shuffled(puzzle.content.right)
        rows, columns = linear_sum_assignment(cdist(*([(i.x, i.y) for i in icons] for icons in (left, right))))
        pairs = sorted((left[row], right[column]) for row, column in zip(rows, columns, strict=True))
        yield puzzle.solution.answer, [(before, after) for before, after in pairs if before.traits != after.traits]


def refused(monkeypatch, wrong):
    with_drawing(monkeypatch, "paired_canvas/difference_count", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("paired_canvas/difference_count", 1, 1, {"mirrored": True})


@pytest.mark.parametrize("trait", TRAITS)
def test_a_change_too_many_is_refused(monkeypatch, trait):
    refused(monkeypatch, lambda draw, pair, look: draw(pair.changed(Rng(0), pair.unchanged()[0], trait), look))


def test_a_panel_that_is_not_mirrored_is_refused(monkeypatch):
    refused(monkeypatch, lambda draw, pair, look: draw(replace(pair, mirrored=False), look))


def test_a_missing_icon_is_refused(monkeypatch):
    refused(monkeypatch, lambda draw, pair, look: altered(draw(pair, look), lambda e: None if e.id == "right-2" else e))


@pytest.mark.parametrize(
    ("task", "traits"),
    [("difference_count", TRAITS), ("color_change_count", ["color"]), ("rotation_change_count", ["turn"])],
)
def test_the_counts_agree(task, traits):
    for answer, pairs in matched(task):
        assert answer == sum(before.traits[trait] != after.traits[trait] for before, after in pairs for trait in traits)


def test_icons_on_a_slant_turn_by_a_quarter_or_a_half():
    puzzle = next(puzzles(checked_request("paired_canvas/rotation_change_count", 0, 5, {}), Counter()))
    left, right = puzzle.content.left, puzzle.content.right
    assert {icon.turn for icon in left} == set(range(0, 360, 30))
    assert {(after.turn - before.turn) % 360 for before, after in zip(left, right, strict=True)} == {0, 90, 180, 270}


def test_a_slant_too_many_is_refused(monkeypatch):
    refused(monkeypatch, lambda draw, pair, look: draw(pair.with_traits({0: {"turn": 30}}), look))


def test_the_kinds_agree():
    words = {"colour": "color", "direction": "turn"}
    for answer, pairs in matched("change_kind_order"):
        traits = [trait for before, after in pairs for trait in TRAITS if before.traits[trait] != after.traits[trait]]
        assert [words.get(word, word) for word in answer] == traits


def test_the_swap_is_the_only_cycle_of_two():
    for answer, pairs in matched("swapped_pair_label"):
        cycles = nx.simple_cycles(nx.DiGraph((before.shape, after.shape) for before, after in pairs))
        assert [sorted(cycle) for cycle in cycles if len(cycle) == 2] == [sorted(answer)]


def test_the_fullest_swap_leaves_a_shape_for_the_partner_in_its_twin():
    pair = next(puzzles(checked_request("paired_canvas/swapped_pair_label", 0, 5, {}), Counter())).content
    assert {icon.shape for icon in pair.left} > {pair.left[index].shape for index in pair.changes()}


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_pixels_of_just_the_counted_icons_differ(mirrored):
    sample = trueink.generate("paired_canvas/difference_count", 2, 3, {"mirrored": mirrored, "style": "cards"})
    image, picture = pixels(sample.png()).astype(int), read_svg(sample.svg)

    def patch(id):
        x, y = map(round, picture[id].centre)
        return image[y - 32 : y + 32, x - 32 : x + 32]

    step = -1 if mirrored else 1
    gaps = {f"right-{n}": np.abs(patch(f"left-{n}") - patch(f"right-{n}")[:, ::step]).max(axis=2) for n in range(28)}
    differing = {id for id, gap in gaps.items() if (gap > 40).sum() > 100}
    assert differing
    assert differing == set(sample.record()["witness_ids"])
