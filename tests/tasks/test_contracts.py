"""What holds for every task. A new task gets these tests with no edit here.

A task's samples are made once, in one test, so that the run stays quick with hundreds of tasks.
"""

import hashlib
import json
import os
import subprocess
import sys
from collections import Counter
from itertools import cycle, groupby, pairwise

import numpy as np
import pytest
from support.pictures import pixels, stock_pixels

import trueink
from trueink.checks.audit import report, run
from trueink.checks.audit.subject import Subject
from trueink.engine import registry
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.engine.twins import NoTwin
from trueink.frames import FRAMES
from trueink.kit.look import CANVASES
from trueink.picture import fastdraw
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg
from trueink.protocol.params import LEVELS, Between
from trueink.records.annotation import annotation_from
from trueink.records.reframe import worked_solution

ENTRIES = registry.select(None)
SCENES = [list(tasks) for _, tasks in groupby(ENTRIES, lambda entry: entry.scene)]
every_task = pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: f"{entry.scene}-{entry.name}")
every_scene = pytest.mark.parametrize("tasks", SCENES, ids=lambda tasks: tasks[0].scene)
RECORD_KEYS = [
    *("instance_id", "content_id", "pair_id", "twin", "task", "domain", "scene_id", "query_id", "instance_seed"),
    *("level", "params", "width", "height", "frame", "prompt_variants", "answer_gt", "annotation_gt", "witness_ids"),
    *("reward_contract", "versions", "trace"),
]
TRACE_KEYS = ["scene_ir", "query_spec", "render_spec", "render_map", "execution_trace", "projected_annotation"]


def truth(record):
    return json.dumps({"answer": record["answer_gt"]["value"], "annotation": record["annotation_gt"]["value"]})


def check_record(entry, sample, frame):
    record = sample.record(frame=frame)
    assert (list(record), list(record["trace"])) == (RECORD_KEYS, TRACE_KEYS)
    assert (0, 0, record["width"], record["height"]) in CANVASES
    assert list(record["trace"]["query_spec"]["params"]) == list(entry.axes)
    for words in (*record["prompt_variants"].values(), worked_solution(record)):
        assert [flaw for flaw in ("<<", "  ", " .", " ,", "..", "None", "['", "('") if flaw in words] == [], words
    assert set(trueink.score(truth(record), record).values()) == {1}
    for mode, prompt in record["prompt_variants"].items():
        example = trueink.score(prompt[prompt.rindex('{"answer"') :], record, mode)
        assert example["format"] == example["parsed"] == 1


def check_svg(sample):
    record, picture = sample.record(), read_svg(sample.svg)
    assert write_svg(picture) == sample.svg
    assert annotation_from(picture, record) == record["annotation_gt"]["value"]


def values_of(axis):
    return [axis.allowed.low, axis.allowed.high] if isinstance(axis.allowed, Between) else list(axis.allowed)


@every_task
def test_every_level_and_query_gives_a_whole_record_whose_truth_earns_full_marks(entry):
    count = max(len(LEVELS), len(entry.query_ids))
    for seed, level, query, frame in zip(range(count), cycle(LEVELS), cycle(entry.query_ids), cycle(FRAMES)):
        sample = trueink.generate(entry.id, 700 + seed, level, {"query_id": query})
        check_record(entry, sample, frame)
        if level == 3:
            check_svg(sample)
            record = sample.record()
            again = trueink.generate(entry.id, 700 + seed, level, record["trace"]["query_spec"]["params"])
            assert again.svg == sample.svg, "pinning what was drawn must change nothing"
            assert again.record() | {"params": record["params"]} == record


@every_task
def test_twins_keep_what_they_should(entry):
    for seed in range(3):
        try:
            other = trueink.generate(entry.id, seed, twin="counterfactual").record()
            break
        except NoTwin:
            continue
    original, restyled = (trueink.generate(entry.id, seed, twin=twin).record() for twin in (None, "restyled"))
    assert original["pair_id"] == other["pair_id"] == restyled["pair_id"]
    assert len({record["instance_id"] for record in (original, other, restyled)}) == 3
    assert original["content_id"] == restyled["content_id"]
    assert original["answer_gt"] == restyled["answer_gt"]
    assert original["prompt_variants"] == other["prompt_variants"]
    assert trueink.score(truth(original), other)["answer"] == 0
    assert other["trace"]["render_map"]["changed_ids"], "what a counterfactual changes must have an id"


@every_task
def test_every_value_of_every_parameter_gives_a_puzzle_and_every_level_another(entry):
    def puzzle(seed, level, pins):
        return next(puzzles(checked_request(entry.id, seed, level, pins), Counter()))

    values = {name: values_of(axis) for name, axis in entry.axes.items() if not axis.look}
    for seed in range(max(map(len, values.values()))):
        pins = {name: allowed[(seed + shift) % len(allowed)] for shift, (name, allowed) in enumerate(values.items())}
        found = puzzle(seed, seed % 5 + 1, pins)
        assert pins.items() <= found.params.model_dump().items()
        assert found.solution.answer == pins.get(entry.task.answer.param, found.solution.answer)
    for lower, higher in pairwise(LEVELS):
        assert any(puzzle(seed, lower, {}).content != puzzle(seed, higher, {}).content for seed in range(8))


@every_task
def test_a_small_audit_passes(entry):
    results = run.audit([Subject(entry, entry.query_ids[-1], 3)], 9, seed=1)
    assert report.failures(results) == []


@every_scene
def test_every_look_can_be_pinned_and_is_never_faint(tasks):
    """All at once, so every theme meets the contrast checks, with each task and level in turn."""
    most = max(len(values_of(axis)) for entry in tasks for axis in entry.axes.values() if axis.look)
    for seed, entry in zip(range(max(most, len(tasks))), cycle(tasks)):
        looks = {name: values_of(axis) for name, axis in entry.axes.items() if axis.look}
        pins = {name: allowed[(seed + shift) % len(allowed)] for shift, (name, allowed) in enumerate(looks.items())}
        record = trueink.generate(entry.id, seed, seed % 5 + 1, pins).record()
        assert pins.items() <= record["trace"]["query_spec"]["params"].items()
        assert not any("faint" in reason for reason in record["trace"]["render_spec"]["rejections"])


@every_scene
def test_the_tuned_raster_has_the_pixels_of_stock_cairosvg(tasks, monkeypatch):
    monkeypatch.setattr(fastdraw, "Tree", None)  # so that falling back to stock drawing fails
    for seed, entry, scale in zip(range(max(3, len(tasks))), cycle(tasks), cycle((1, 0.37, 2))):
        sample = trueink.generate(entry.id, seed)
        ours = pixels(sample.png(scale))
        stock = stock_pixels(sample.svg, ours.shape[1], ours.shape[0], "RGBA")
        assert np.array_equal(ours, stock[..., :3])
        assert stock[..., 3].min() == 255


def test_samples_are_the_same_in_any_process_and_order_and_with_no_system_font(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    script = (
        "import hashlib, json, trueink\n"
        "for task in trueink.list_tasks()[::-1]:\n"
        "    sample = trueink.generate(task, 41)\n"
        "    print(hashlib.sha256((sample.svg + json.dumps(sample.record())).encode()).hexdigest())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "2", "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    theirs = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).split()[::-1]
    ours = [trueink.generate(task, 41) for task in trueink.list_tasks()]
    assert theirs == [hashlib.sha256((s.svg + json.dumps(s.record())).encode()).hexdigest() for s in ours]
