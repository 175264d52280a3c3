"""What `sft` teaches earns full marks: no worked solution's prose misleads the scorer."""

import json
from collections import Counter

import pytest

import trueink
from trueink.engine.registry import find
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.frames import FRAMES, MODES
from trueink.records.completion import as_taught, completion
from trueink.records.reframe import worked_solution


def answer_of(task, seed, pins):
    return next(puzzles(checked_request(task, seed, 1, pins), Counter())).solution.answer


def samples_of(task):
    """Each query, and an empty annotation where there can be one, since each has its own wording."""
    entry = find(task)
    for number, query in enumerate(entry.wording.queries):
        pins = {"query_id": query}
        yield trueink.generate(task, seed=number, params=pins)
        if entry.task.answer.kind == "integer" and 0 in entry.task.answer.at(1):
            seed = next(seed for seed in range(200) if answer_of(task, seed, pins) == 0)
            yield trueink.generate(task, seed=seed, level=1, params=pins)


@pytest.mark.parametrize("task", trueink.list_tasks())
def test_every_completion_scores_1(task):
    records = (s.record(scale, frame) for s in samples_of(task) for scale in (1, 0.3) for frame in FRAMES)
    for record in records:
        for mode in MODES:
            text = completion(record, mode)
            prose, final = text.rsplit("\n", 1)
            assert prose.endswith(worked_solution(record)) and "<<" not in text
            scores = trueink.score(text, as_taught(record), mode)
            if mode == "answer_only":
                assert list(json.loads(final)) == ["answer"]
                del scores["annotation"]  # none was asked for
            assert set(scores.values()) == {1}, text


def test_a_completion_names_its_frame_only_if_the_prompt_does_not():
    record = trueink.generate("light_source_label", seed=1).record(frame="percent")
    for mode in MODES:
        assert ("in percent" in completion(record, mode)) != ("in percent" in record["prompt_variants"][mode])
