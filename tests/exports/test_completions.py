"""What `sft` teaches earns full marks: no worked solution's prose misleads the scorer."""

import json

import pytest

import trueink
from trueink.engine.registry import find
from trueink.frames import FRAMES, MODES
from trueink.records.completion import as_taught, completion
from trueink.records.reframe import worked_solution


def samples_of(task):
    """Each query, and an empty annotation where there can be one, since each has its own wording."""
    entry = find(task)
    for number, query in enumerate(entry.wording.queries):
        pins = {"query_id": query}
        yield trueink.generate(task, seed=number, params=pins)
        if 0 in entry.answers:
            drawn = (trueink.generate(task, seed=seed, level=1, params=pins) for seed in range(200))
            yield next(sample for sample in drawn if sample.record()["answer_gt"]["value"] == 0)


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
