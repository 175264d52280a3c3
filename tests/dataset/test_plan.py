from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.stored import OTHER_TASK, TASK

from trueink.dataset.planning.plan import Span, interleaved, requests, spans
from trueink.dataset.planning.recipe import Recipe, Source, load_recipe
from trueink.engine.registry import find, select

WEIGHTS = st.sampled_from([1, 2, 3, 10, 0.1, 0.25, 0.333333, 97])
ALL_LEVELS = [1, 2, 3, 4, 5]
ENTRIES = select(["named_field", "shadow_cause", "radial_code_wheel", "polyomino_assembly"])
TASKS = [entry.id for entry in ENTRIES]


def rows_of(sources, total, start=0):
    """The source, seed and level of each row, for sources given as a task, a weight and levels."""
    recipe = Recipe("", "", 0, None, {"a": total}, [Source(*source, {}, ["a"]) for source in sources])
    return list(requests(recipe, Span("a", "", start, total - start)))


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.tuples(WEIGHTS, st.sampled_from([[1], [2, 3], [4, 5, 5]])), min_size=1, max_size=7),
    st.integers(1, 200),
    st.data(),
)
def test_shares_are_exact_and_any_place_is_reached_directly(entries, total, data):
    sources = [(task, *entry) for task, entry in zip(TASKS, entries, strict=False)]
    rows = rows_of(sources, total)
    assert len(rows) == total
    whole = sum(Fraction(str(weight)) for weight, _ in entries)
    for task, weight, levels in sources:
        own = [level for source, _, level in rows if source.task == task]
        assert abs(len(own) - total * Fraction(str(weight)) / whole) < 1
        assert all(abs(own.count(level) - len(own) * levels.count(level) / len(levels)) < 1 for level in levels)
    start = data.draw(st.integers(0, total - 1))
    assert rows_of(sources, total, start) == rows[start:]


@pytest.mark.parametrize(
    "sources",
    [
        [(task, 1, ALL_LEVELS) for task in TASKS],
        [(task, 1 + number % 3 / 7, ALL_LEVELS) for number, task in enumerate(TASKS)],
        [(task, 1, [level]) for level in ALL_LEVELS for task in TASKS],
        [(task, len(levels), levels) for levels in ([1, 2, 3], [5, 4]) for task in TASKS],
        [(task, 1, levels) for levels in (ALL_LEVELS, ALL_LEVELS[::-1]) for task in TASKS[:3]],
        [(task, 1, [level, level % 5 + 1]) for level in ALL_LEVELS for task in TASKS[:7]],
    ],
    ids=["one-list", "weights", "an-entry-a-level", "easy-and-hard", "two-orders", "overlapping"],
)
def test_levels_are_even_within_one_row_in_a_split_of_any_size(sources):
    for total in (*range(1, 40), 4 * len(TASKS), 100, 333):
        assert spread(Counter(level for _, _, level in rows_of(sources, total)), ALL_LEVELS) <= 1, total


def test_a_task_in_several_entries_gets_its_share_of_a_small_split():
    rows = rows_of([(task, 1, [level]) for level in ALL_LEVELS for task in TASKS], 2 * len(TASKS))
    assert Counter(source.task for source, _, _ in rows) == dict.fromkeys(TASKS, 2)


def test_the_first_rows_of_a_large_split_hold_every_level():
    rows = rows_of([(task, 1, ALL_LEVELS) for task in TASKS], 10 * len(TASKS))
    assert {level for _, _, level in rows[:5]} == set(ALL_LEVELS)


def test_fewer_rows_than_tasks_go_round_the_domains():
    domains = {entry.domain for entry in ENTRIES}
    for total in range(1, 2 * len(domains) + 1):
        chosen = [find(source.task) for source, _, _ in rows_of([(task, 1, [3]) for task in TASKS], total)]
        assert len(set(chosen)) == total and spread(Counter(entry.domain for entry in chosen), domains) <= 1


def test_equal_weights_take_turns_and_unequal_ones_are_spread():
    assert [which for which, _ in interleaved([1, 1, 1], [3, 3, 2], 0)] == [0, 1, 2, 0, 1, 2, 0, 1]
    order = [which for which, _ in interleaved([701, 299], [701, 299], 0)]
    assert {sum(order[at : at + 10]) for at in range(990)} <= {2, 3, 4}


def test_the_last_rows_of_a_billion_need_none_before_them():
    recipe = load_recipe(tasks=[TASK, OTHER_TASK], count=10**9)
    assert next(spans(recipe)) == Span("train", "data/train-000000.parquet", 0, 1000)
    last = list(requests(recipe, Span("train", "", 10**9 - 2, 2)))
    assert [source.task for source, _, _ in last] == [TASK, OTHER_TASK]
    assert len(rows_of([(TASK, 0.123456789, [1]), (OTHER_TASK, 0.7, [1, 2])], 10**9, 10**9 - 5)) == 5


def test_shards_tile_a_split_and_a_small_one_has_many():
    for count, least in ((1, 1), (200, 25), (1000, 100), (200_001, 201)):
        cut = list(spans(load_recipe(tasks=[TASK], count=count)))
        assert len(cut) >= least and max(span.rows for span in cut) <= 1000
        assert [span.start for span in cut] + [count] == [0] + [span.start + span.rows for span in cut]


def planned(seed, split):
    sources = [Source(task, 1, [1, 5], {}, ["train", "test"]) for task in (TASK, OTHER_TASK)]
    recipe = Recipe("", "", seed, None, {"train": 400, "test": 400}, sources)
    return list(requests(recipe, Span(split, "", 0, 400)))


def test_splits_and_builds_draw_from_unrelated_seeds():
    seeds = sorted(row[1] for seed in (0, 1) for split in ("train", "test") for row in planned(seed, split))
    assert len(seeds) == 1600 and 2**52 < seeds[-1] < 2**53
    assert min(map(int.__sub__, seeds[1:], seeds)) > 1000


def test_each_task_meets_each_of_its_levels_equally():
    assert list(Counter((source.task, level) for source, _, level in planned(0, "train")).values()) == [100] * 4
