"""Wrong drawings of a figure are refused, and every answer is found again by graph isomorphism."""

from collections import Counter
from dataclasses import replace

import networkx as nx
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.tasks.icons.lookalike_grid.rings import mirrored, swapped


def some_puzzles(task, levels=(1, 1, 2, 3, 5)):
    for seed, level in enumerate(levels):
        yield next(puzzles(checked_request(f"lookalike_grid/{task}", seed, level, {}), Counter()))


def cycle(ring):
    graph = nx.cycle_graph(len(ring), nx.DiGraph)
    nx.set_node_attributes(graph, dict(enumerate(ring)), "tip")
    return graph


def matches(sheet, wanted, agree=str.__eq__):
    def node_match(ours, theirs):
        return agree(ours["tip"], theirs["tip"])

    return [number for number, ring in sheet.numbered.items() if nx.is_isomorphic(cycle(ring), wanted, node_match)]


def refused(monkeypatch, task, wrong):
    with_drawing(monkeypatch, f"lookalike_grid/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"lookalike_grid/{task}", 1, 2)


def reordered(ring):
    """Swapping two like tips would change nothing."""
    return next(new for at in range(len(ring)) if (new := swapped(ring, at)) != ring)


@pytest.mark.parametrize("fault", [mirrored, str.upper, reordered])
def test_a_figure_that_is_mirrored_filled_or_reordered_is_refused(monkeypatch, fault):
    refused(monkeypatch, "odd_one_label", lambda draw, s, look: draw(s.having("2", fault(s.figures[1])), look))


def test_a_mirrored_shadow_is_refused(monkeypatch):
    def wrong(draw, sheet, look):
        return draw(replace(sheet, reference=mirrored(sheet.reference)), look)

    refused(monkeypatch, "silhouette_match_label", wrong)


@pytest.mark.parametrize("id", ["number-3", "tips-3-1", "tips-R-0"])
def test_a_missing_part_is_refused(monkeypatch, id):
    def wrong(draw, sheet, look):
        return altered(draw(sheet, look), lambda element: None if element.id == id else element)

    refused(monkeypatch, "exact_match_label", wrong)


@pytest.mark.parametrize(
    ("task", "agree"),
    [
        ("exact_match_label", str.__eq__),
        ("partial_match_label", lambda ours, theirs: theirs in (".", ours)),
        ("silhouette_match_label", lambda ours, theirs: ours.lower() == theirs.lower()),
    ],
)
def test_just_the_answer_matches_the_reference(task, agree):
    for puzzle in some_puzzles(task):
        wanted = cycle(puzzle.content.reference)
        wanted = wanted.reverse() if puzzle.operands.get("side") == "behind" else wanted
        assert matches(puzzle.content, wanted, agree) == [puzzle.solution.answer]


def links(ring):
    return frozenset(Counter(frozenset((ring[a], ring[b])) for a, b in cycle(ring).edges).items())


def test_neighbouring_tips_without_their_order_tell_few_figures_apart():
    for puzzle in some_puzzles("exact_match_label", (3, 3, 5)):
        assert len(set(map(links, puzzle.content.figures))) < len(puzzle.content.figures) / 2
    for puzzle in some_puzzles("odd_one_label", (3, 3, 3, 5)):
        figures = {number: links(ring) for number, ring in puzzle.content.numbered.items()}
        assert figures.pop(puzzle.solution.answer) in figures.values()


def test_the_mirror_images_match_the_reversed_cycle():
    for puzzle in some_puzzles("mirrored_copy_count"):
        assert len(matches(puzzle.content, cycle(puzzle.content.reference).reverse())) == puzzle.solution.answer


def test_only_the_odd_one_matches_no_other_figure():
    for puzzle in some_puzzles("odd_one_label", (1, 2, 3)):
        found = [matches(puzzle.content, cycle(ring)) for ring in set(puzzle.content.figures)]
        assert [numbers for numbers in found if len(numbers) == 1] == [[puzzle.solution.answer]]


def test_in_the_fullest_trays_only_the_answer_stands_apart():
    def groups(sheet):
        rings = sheet.numbered
        return {tuple(number for number in rings if rings[number] in ring * 2) for ring in sheet.figures}

    [odd], [twins] = (some_puzzles(task, (5,)) for task in ("odd_one_label", "twin_pair_label"))
    assert len(odd.content.figures) == len(twins.content.figures) == 63
    assert [group for group in groups(odd.content) if len(group) == 1] == [(odd.solution.answer,)]
    assert [group for group in groups(twins.content) if len(group) > 1] == [twins.solution.answer]


def test_only_the_twins_match_another_figure():
    for puzzle in some_puzzles("twin_pair_label", (1, 2, 3)):
        found = {tuple(matches(puzzle.content, cycle(ring))) for ring in puzzle.content.figures}
        assert {numbers for numbers in found if len(numbers) > 1} == {puzzle.solution.answer}
