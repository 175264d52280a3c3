import sys
from abc import ABCMeta
from collections import Counter
from itertools import islice
from types import SimpleNamespace

import pytest
from support.stored import CHEAP_TASK, TASK

import trueink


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
