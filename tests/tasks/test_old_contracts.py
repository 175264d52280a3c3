"""What holds for every task. A new task gets these tests with no edit here."""

import json
from functools import cache
from itertools import cycle

import numpy as np
import pytest
from support.pictures import pixels, stock_pixels

import trueink
from trueink.engine import registry
from trueink.frames import FRAMES
from trueink.picture import fastdraw
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg
from trueink.protocol.params import LEVELS, Between
from trueink.records.annotation import annotate
from trueink.records.reframe import worked_solution

every_task = pytest.mark.parametrize(
    "entry", [e for e in registry.select(None) if not e.module_name], ids=lambda entry: entry.name
)
RECORD_KEYS = [
    *("instance_id", "task", "domain", "scene_id", "query_id", "instance_seed", "level", "params"),
    *("width", "height", "frame", "prompt_variants", "answer_gt", "annotation_gt", "witness_ids"),
    *("reward_contract", "versions", "trace"),
]
TRACE_KEYS = ["scene_ir", "query_spec", "render_spec", "render_map", "execution_trace", "projected_annotation"]


@cache
def samples(entry):
    """One for each level, with every query among them."""
    pairs = zip(LEVELS, cycle(entry.query_ids), strict=False)
    return [trueink.generate(entry.id, 700 + level, level, {"query_id": query}) for level, query in pairs]


@every_task
def test_the_svg_text_alone_gives_the_answer_and_the_annotation(entry):
    for sample in samples(entry):
        record, picture = sample.record(), read_svg(sample.svg)
        assert write_svg(picture) == sample.svg
        solution = entry.task.solve(picture, **record["trace"]["query_spec"]["operands"])
        annotation = annotate(entry.task.annotation, solution.witnesses)
        assert solution.answer == record["answer_gt"]["value"]
        assert (annotation.value, annotation.ids) == (record["annotation_gt"]["value"], record["witness_ids"])


@every_task
def test_the_record_is_whole_and_its_prompts_are_finished(entry):
    for sample, frame in zip(samples(entry), cycle(FRAMES), strict=False):
        record = sample.record(frame=frame)
        assert (list(record), list(record["trace"])) == (RECORD_KEYS, TRACE_KEYS)
        assert (record["width"], record["height"]) in [(896, 672), (896, 896), (1120, 896)]
        assert list(record["trace"]["query_spec"]["params"]) == list(entry.axes)
        for words in (*record["prompt_variants"].values(), worked_solution(record)):
            assert not any(flaw in words for flaw in ("<<", "  ", " .", "..", "None", "['"))
        truth = {"answer": record["answer_gt"]["value"], "annotation": record["annotation_gt"]["value"]}
        assert set(trueink.score(json.dumps(truth), record).values()) == {1}
        for mode, prompt in record["prompt_variants"].items():
            example = trueink.score(prompt[prompt.rindex('{"answer"') :], record, mode)
            assert example["format"] == example["parsed"] == 1


@every_task
def test_pinning_what_was_drawn_changes_nothing(entry):
    record = samples(entry)[2].record()
    again = trueink.generate(entry.id, record["instance_seed"], 3, record["trace"]["query_spec"]["params"])
    assert again.svg == samples(entry)[2].svg
    assert again.record() | {"params": record["params"]} == record


@every_task
def test_every_value_of_every_axis_can_be_pinned(entry):
    """All axes at once, so every theme also meets the contrast checks, at every level in turn."""
    values = {
        name: [axis.allowed.low, axis.allowed.high] if isinstance(axis.allowed, Between) else list(axis.allowed)
        for name, axis in entry.axes.items()
    }
    for seed in range(max(map(len, values.values()))):
        pins = {name: allowed[(seed + shift) % len(allowed)] for shift, (name, allowed) in enumerate(values.items())}
        record = trueink.generate(entry.id, seed, seed % 5 + 1, pins).record()
        assert record["params"] == record["trace"]["query_spec"]["params"] == pins
        assert record["answer_gt"]["value"] == pins[entry.answer_axis]
        assert not any("faint" in reason for reason in record["trace"]["render_spec"]["rejections"])


@every_task
def test_every_level_draws_differently_from_the_last(entry):
    drawn = [[axis.at(level) for axis in entry.axes.values()] for level in LEVELS]
    assert all(drawn[index] != drawn[index + 1] for index in range(4))


@every_task
def test_the_tuned_raster_has_the_pixels_of_stock_cairosvg(entry, monkeypatch):
    monkeypatch.setattr(fastdraw, "Tree", None)  # so that falling back to stock drawing fails
    for sample, scale in zip(samples(entry), (1, 0.37, 2), strict=False):
        ours = pixels(sample.png(scale))
        stock = stock_pixels(sample.svg, ours.shape[1], ours.shape[0], "RGBA")
        assert np.array_equal(ours, stock[..., :3])
        assert stock[..., 3].min() == 255
