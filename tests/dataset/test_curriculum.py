import json
import pickle
import random
import runpy
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from support.stored import CHEAP_TASK, TASK

import trueink
from trueink.scoring import ground_truth


def played(curriculum, chance_of, turns, rng):
    """The task and level of each turn, for a policy with these chances. Nothing is drawn."""
    seen = Counter()
    for _ in range(turns):
        source, _, level = curriculum._next_request()
        curriculum.update({"task": source.task, "level": level}, rng.random() < chance_of(source.task, level))
        seen[source.task, level] += 1
    return seen


def test_each_task_finds_its_own_level_visits_the_others_and_follows_a_change():
    curriculum, rng = trueink.Curriculum([TASK, CHEAP_TASK]), random.Random(0)
    for right in ({TASK: 2, CHEAP_TASK: 4}, {TASK: 5, CHEAP_TASK: 1}):

        def chance_of(task, level, right=right):
            return 0.5 if level == right[task] else float(level < right[task])

        played(curriculum, chance_of, 3000, rng)
        seen = played(curriculum, chance_of, 1000, rng)
        assert curriculum.levels() == right
        assert len(seen) == 10 and all(seen[place] > 300 for place in right.items())


@pytest.mark.parametrize(
    ("options", "chances", "level"),
    [
        ({}, [0] * 5, 1),
        ({}, [1] * 5, 5),
        ({"level": [2, 4]}, [1] * 5, 4),
        ({"target": 0.2}, [1, 1, 0.7, 0.2, 0], 4),
        ({"target": 0.7}, [1, 1, 0.7, 0.2, 0], 3),
    ],
)
def test_the_level_nearest_the_target_is_drawn_most(options, chances, level):
    seen = played(trueink.Curriculum(TASK, **options), lambda _, level: chances[level - 1], 2000, random.Random(0))
    assert seen.most_common(1)[0][0] == (TASK, level)
    assert {level for _, level in seen} == set(options.get("level", range(1, 6)))


def test_a_pickle_carries_on_and_takes_rewards_for_earlier_samples():
    curriculum = trueink.Curriculum(CHEAP_TASK, seed=3, params={"theme": "paper"})
    earlier = [next(curriculum) for _ in range(3)]
    curriculum.update(earlier[0], 1)
    resumed = pickle.loads(pickle.dumps(curriculum))
    for each in (curriculum, resumed):
        each.update(earlier[:0:-1], [1, 1])
    later = [next(resumed) for _ in range(3)]
    assert later == [next(curriculum) for _ in range(3)] and not set(later) & set(earlier)
    assert later[0].record()["params"] == {"theme": "paper"}


def test_rewards_come_in_the_shapes_that_trainers_have():
    sample = trueink.generate(CHEAP_TASK, level=1)
    record = sample.record()
    for given, reward in [
        (sample, True),
        (record, np.float32(1)),
        (json.dumps(record), {"score": 1.0}),
        (record, [1, 1, 0]),
        ([record] * 3, np.array([1.0, 0.0, 1.0])),
        (ground_truth(record), 1),
        ([ground_truth(record, "answer_only")] * 2, (1, 1)),
        ({"ground_truth": ground_truth(record)}, 1),
        *((sample.row(format), 1) for format in ("trl", "verl", "easyr1", "swift")),
    ]:
        curriculum = trueink.Curriculum(CHEAP_TASK)
        assert curriculum.levels() == {CHEAP_TASK: 1}
        curriculum.update(given, reward)
        assert curriculum.levels() == {CHEAP_TASK: 2}


GOOD = {"task": TASK, "level": 1}


@pytest.mark.parametrize(
    ("records", "rewards", "words"),
    [
        ([GOOD, GOOD], [1, float("nan")], "from 0 to 1, not nan"),
        ([GOOD, GOOD], [1, 2], "from 0 to 1, not 2"),
        ([GOOD, GOOD], [1, None], "from 0 to 1, not None"),
        ([GOOD, GOOD], 1, "2 records but 1 rewards"),
        ([GOOD, {"task": CHEAP_TASK, "level": 1}], [1, 1], "is not in this curriculum"),
        ([GOOD, {"task": TASK, "level": 6}], [1, 1], "has no task and level"),
        ([GOOD, "{"], [1, 1], "has no task and level"),
    ],
)
def test_a_wrong_update_is_refused_whole(records, rewards, words):
    curriculum = trueink.Curriculum(TASK)
    with pytest.raises(trueink.Error, match=words):
        curriculum.update(records, rewards)
    assert curriculum.levels() == {TASK: 1}


@pytest.mark.parametrize("target", [0, 1, 50, "0.5", float("nan")])
def test_a_wrong_target_is_refused(target):
    with pytest.raises(trueink.UsageError, match="target must be"):
        trueink.Curriculum(TASK, target=target)


def test_a_copy_in_a_loaders_worker_says_that_it_would_learn_nothing(monkeypatch):
    curriculum, worker = trueink.Curriculum(TASK), SimpleNamespace(id=0, num_workers=1)
    monkeypatch.setitem(sys.modules, "torch.utils.data", SimpleNamespace(get_worker_info=lambda: worker))
    with pytest.raises(trueink.UsageError, match="num_workers=0"):
        next(curriculum)


def test_it_wastes_fewer_groups_than_even_sampling_on_a_simulated_learner():
    wasted_share = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/curriculum.py"))["wasted_share"]
    for seed in range(3):
        assert wasted_share(True, seed, steps=60) < 0.6 * wasted_share(False, seed, steps=60)
