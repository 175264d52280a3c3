"""Wrong drawings are refused, and a search of rules over arrays finds that just one option fits."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, product

import numpy as np
import pytest
from scipy import ndimage
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.tasks.puzzles.raven_matrix import TASKS

every_level = pytest.mark.parametrize("level", range(1, 6))
POSES = [lambda a, turns=turns, flip=flip: np.rot90(a.T if flip else a, turns) for turns in range(4) for flip in (0, 1)]


def some(task, level):
    """For a few seeds: the given figures and the options as arrays, and the answer."""
    for seed in range(3):
        puzzle = next(puzzles(checked_request(f"raven_matrix/{task}", seed, level, {}), Counter()))
        size = puzzle.seen.size
        cards = {letter: layers(figure, size) for letter, figure in puzzle.seen.options.items()}
        yield [layers(figure, size) for figure in puzzle.seen.given], cards, puzzle.solution.answer


def layers(figure, size):
    """Diamonds, lines and discs."""
    found = np.zeros((3, 2 * size + 1, 2 * size + 1), dtype=int)
    for x, y in figure:
        found[x % 2 + y % 2, y, x] = 1
    return found


def counts(figure):
    walls = figure[1].copy()
    walls[::2, ::2] = 1
    return np.array([figure[0].sum(), ndimage.label(np.pad(walls, 1) == 0)[1] - 1, figure[2].sum()])


def completing(given, cards, rules, measure=lambda figure: figure):
    """The options with which, in every layer, some rule holds for all three rows."""
    fitting = []
    for letter, card in cards.items():
        nine = np.array([measure(figure) for figure in [*given, card]])
        tables = [nine[:, layer].reshape(3, 3, *nine.shape[2:]) for layer in range(3)]
        if all(any(rule(table) for rule in rules) for table in tables):
            fitting.append(letter)
    return fitting


@every_level
def test_no_rule_of_counts_by_rows_or_columns_gives_another_option(level):
    by_rows = [lambda t, signs=signs: not (t @ signs).any() for signs in ([1, -2, 1], [1, 1, -1], [1, -1, -1])]
    by_rows.append(lambda t: (np.sort(t) == np.sort(t[0])).all() and len(set(t[0])) == 3)
    rules = [*by_rows, *(lambda t, rule=rule: rule(t.T) for rule in by_rows), lambda t: np.ptp(t.sum(axis=1)) == 0]
    for given, cards, answer in some("raven_feature_binding_label", level):
        assert completing(given, cards, rules, counts) == [answer]


@every_level
def test_no_truth_table_gives_another_option(level):
    tables = map(np.array, product((0, 1), repeat=4))
    rules = [lambda t, truth=truth: (truth[2 * t[:, 0] + t[:, 1]] == t[:, 2]).all() for truth in tables]
    for given, cards, answer in some("raven_set_operation_label", level):
        assert completing(given, cards, rules) == [answer]


@every_level
def test_no_motion_from_either_column_gives_another_option(level):
    rules = [lambda t, p=p, n=n: all((p(row[n]) == row[2]).all() for row in t) for p in POSES for n in (0, 1)]
    for given, cards, answer in some("raven_spatial_transform_label", level):
        assert completing(given, cards, rules) == [answer]


@every_level
def test_one_figure_alone_has_no_copy(level):
    for _, cards, answer in some("rule_breaker_label", level):
        copies = {k: sum(any((p(a[1]) == b[1]).all() for p in POSES) for b in cards.values()) for k, a in cards.items()}
        assert copies == dict.fromkeys(cards, len(cards) - 1) | {answer: 1}


@every_level
def test_no_total_that_the_members_share_admits_another_option(level):
    for given, cards, answer in some("group_membership_label", level):
        members = np.array([counts(figure) for figure in given])
        totals = [s for s in product((-1, 0, 1), repeat=3) if np.ptp(members @ s) == 0 and (members * s).any()]
        assert {key for key, card in cards.items() for s in totals if counts(card) @ s == members[0] @ s} == {answer}


def test_one_member_alone_rules_out_three_other_options():
    for given, cards, answer in some("group_membership_label", 3):
        members, offered = np.array([counts(figure) for figure in given]), {k: counts(c) for k, c in cards.items()}
        totals = [
            s for s in product((-1, 0, 1), repeat=3) if len({each @ s for each in offered.values()}) == len(cards)
        ]
        suited = [
            {key for s in totals for key, each in offered.items() if (np.delete(members, n, 0) @ s == each @ s).all()}
            for n in range(len(members))
        ]
        assert sorted(map(len, suited)) == [1] * 8 + [4] and all(answer in each for each in suited)


@pytest.mark.parametrize(("task", "site"), list(zip(TASKS, cycle([(1, 1), (2, 1), (2, 2)]))))
def test_one_wrong_mark_is_refused(monkeypatch, task, site):
    def wrong(draw, puzzle, look):
        return draw(replace(puzzle, options={**puzzle.options, "B": puzzle.options["B"] ^ {site}}), look)

    with_drawing(monkeypatch, f"raven_matrix/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"raven_matrix/{task}", 0, 2)


def test_a_layer_off_its_lattice_is_refused(monkeypatch):
    def shifted(each):
        return replace(each, outline=each.outline.placed((6, 0))) if each.id == "discs-1" else each

    task = "raven_matrix/raven_spatial_transform_label"
    with_drawing(monkeypatch, task, lambda draw, puzzle, look: altered(draw(puzzle, look), shifted))
    with pytest.raises(trueink.GenerationError, match="off the lattice"):
        trueink.generate(task, 0, 1)
