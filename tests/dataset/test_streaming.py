import sys
from abc import ABCMeta
from collections import Counter
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from support.stored import CHEAP_TASK, TASK

import trueink
from trueink.dataset.planning.mix import Rounds, checked_mix
from trueink.engine.registry import select


def first(count, *args, **options):
    return list(islice(trueink.stream(*args, **options), count))


def test_a_stream_is_deterministic_and_can_start_anywhere():
    samples = first(4, CHEAP_TASK, seed=1)
    assert len(set(samples)) == 4 and samples == first(4, [CHEAP_TASK], seed=1)
    assert first(2, CHEAP_TASK, seed=1, start=2) == samples[2:]
    assert not set(first(4, CHEAP_TASK, seed=2)) & set(samples)


def test_tasks_and_levels_are_spread_evenly_and_pins_hold():
    records = [sample.record() for sample in first(8, [TASK, CHEAP_TASK], level=[1, 2], params={"theme": "paper"})]
    assert list(Counter((record["task"], record["level"]) for record in records).values()) == [2] * 4
    assert all(record["params"] == {"theme": "paper"} for record in records)


@pytest.mark.parametrize("wrong", [{"tasks": "nothing"}, {"seed": -1}, {"level": 0}, {"params": {"them": 1}}])
def test_a_mistake_is_refused_at_the_call(wrong):
    with pytest.raises(trueink.UsageError):
        trueink.stream(**{"tasks": TASK, **wrong})


def test_a_data_loaders_workers_share_the_samples_out(monkeypatch):
    """Torch is too large a dependency for this, so the two names that we use of it have stand-ins."""
    alone = first(12, CHEAP_TASK, level=[1, 2])
    for worker in range(2):
        info = SimpleNamespace(id=worker, num_workers=2)
        data = SimpleNamespace(get_worker_info=lambda info=info: info, IterableDataset=ABCMeta("Iterable", (), {}))
        monkeypatch.setitem(sys.modules, "torch.utils.data", data)
        share = first(6, CHEAP_TASK, level=[1, 2])
        assert share == alone[worker::2]
        assert {sample.record()["level"] for sample in share} == {1, 2}
        assert isinstance(trueink.stream(CHEAP_TASK), data.IterableDataset)


def test_weights_give_each_name_its_share():
    assert Counter(s.record()["task"] for s in first(10, {TASK: 1, CHEAP_TASK: 9}, level=1)) == {TASK: 1, CHEAP_TASK: 9}
    mix = checked_mix({"radial_code_wheel": 0.75, CHEAP_TASK: np.float32(0.25), "icons": 0}, 0, 1, None, None, None, [])
    weights = {source.task: source.weight for source in mix.sources}
    assert set(weights) == {CHEAP_TASK, *(entry.id for entry in select("radial_code_wheel"))}
    assert 4 * weights[CHEAP_TASK] == sum(weights.values())


def test_awkward_weights_are_met_within_a_sample_a_round_and_the_least_is_not_starved():
    weights = [0.123456789, 0.876, 0.000543211]
    rounds = Rounds(weights, 0)
    tallies = [Counter(rounds[index] for index in range(start, start + 1000)) for start in range(0, 50_000, 1000)]
    assert all(abs(tally[which] - 1000 * weights[which]) < 1 for tally in tallies for which in range(3))
    assert 15 < sum(tally[2] for tally in tallies) < 40


def test_a_recipe_gives_the_mix_of_one_split(tmp_path):
    recipe = tmp_path / "mix.toml"
    recipe.write_text(f"""splits = {{ train = 1, test = 1 }}
        tasks = [
            {{ task = "{TASK}", levels = [1, 2], weight = 2, params = {{ theme = ["snow"] }}, splits = "train" }},
            {{ task = "{CHEAP_TASK}", level = 4 }},
        ]""")
    train = [sample.record() for sample in first(3, recipe=str(recipe))]
    assert sorted((record["task"], record["level"], record["params"]) for record in train) == [
        (CHEAP_TASK, 4, {}),
        (TASK, 1, {"theme": "snow"}),
        (TASK, 2, {"theme": "snow"}),
    ]
    test = [sample.record() for sample in first(3, recipe=recipe, split="test")]
    assert {record["task"] for record in test} == {CHEAP_TASK}
    assert len({record["instance_seed"] for record in train + test}) == 6
    assert first(1, recipe=recipe, split="test", level=1)[0].record()["level"] == 1


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"tasks": {TASK: -1}}, "must be a number from 0 up, not -1"),
        ({"tasks": {TASK: float("nan")}}, "must be a number"),
        ({"tasks": {TASK: "3"}}, "must be a number"),
        ({"tasks": {TASK: 0}}, "No task has a weight"),
        ({"tasks": {}}, "No task has a weight"),
        ({"split": "test"}, "Give recipe too"),
        ({"recipe": "demo", "tasks": TASK}, "names its own tasks"),
        ({"recipe": 3}, "named by its path"),
        ({"recipe": "benchmark"}, "Unknown split 'train'"),
    ],
)
def test_a_wrong_mix_is_refused_by_name(wrong, words):
    with pytest.raises(trueink.UsageError, match=words):
        trueink.stream(**wrong)
