from collections import Counter
from fractions import Fraction
from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st
from support.stored import OTHER_TASK, TASK

from trueink.dataset.planning.plan import Span, interleaved, requests, spans
from trueink.dataset.planning.recipe import Recipe, Source, load_recipe

WEIGHTS = st.lists(st.sampled_from([1, 2, 3, 10, 0.1, 0.25, 0.333333, 97]), min_size=1, max_size=7)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(WEIGHTS, st.integers(1, 200), st.data())
def test_shares_are_exact_and_any_place_is_reached_directly(weights, total, data):
    turns = list(interleaved(weights, total, 0))
    assert len(turns) == total
    exact = [Fraction(str(weight)) for weight in weights]
    for which, weight in enumerate(exact):
        own = [earlier for who, earlier in turns if who == which]
        assert own == list(range(len(own)))
        assert abs(len(own) - total * weight / sum(exact)) < 1
    start = data.draw(st.integers(0, total - 1))
    assert list(interleaved(weights, total, start)) == turns[start:]


def test_equal_weights_take_turns_and_unequal_ones_are_spread():
    assert [which for which, _ in interleaved([1, 1, 1], 8, 0)] == [0, 1, 2, 0, 1, 2, 0, 1]
    order = [which for which, _ in interleaved([0.701, 0.299], 1000, 0)]
    assert {sum(order[at : at + 10]) for at in range(990)} <= {2, 3, 4}


def test_the_last_rows_of_a_billion_need_none_before_them():
    recipe = load_recipe(tasks=[TASK, OTHER_TASK], count=10**9)
    assert next(spans(recipe)) == Span("train", "data/train-000000.parquet", 0, 1000)
    last = list(requests(recipe, Span("train", "", 10**9 - 2, 2)))
    assert [source.task for source, _, _ in last] == [TASK, OTHER_TASK]
    assert len(list(islice(interleaved([0.123456789, 0.7], 10**9, 10**9 - 5), 9))) == 5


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
