"""What holds for every task. A new task gets these tests with no edit here.

A task's samples are made once, in one test, so that the run stays quick with hundreds of tasks.
"""

import hashlib
import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from itertools import cycle, pairwise

import numpy as np
from support.pictures import pixels, stock_pixels
from support.scenes import STAND_INS, a_task_of_every_scene, every_scene, every_task, over

import trueink
from trueink.checks.audit import report, run
from trueink.checks.audit.ink import ink_errors
from trueink.checks.audit.leaks import content_leaks
from trueink.checks.audit.observe import observe
from trueink.checks.audit.soundness import MAX_INK_ERROR_PX
from trueink.checks.audit.subject import Subject
from trueink.engine import registry
from trueink.engine.generate import with_twins
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.engine.twins import TWINS, NoTwin
from trueink.frames import FRAMES, MODES
from trueink.kit.look import CANVASES
from trueink.picture import fastdraw
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg
from trueink.protocol.params import LEVELS, Between
from trueink.records.annotation import annotation_from
from trueink.records.completion import as_taught, completion
from trueink.records.reframe import worked_solution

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


def check_completions(record):
    """What `sft` teaches earns full marks: no worked solution's prose misleads the scorer."""
    for mode in MODES:
        text = completion(record, mode)
        prose, final = text.rsplit("\n", 1)
        assert prose.endswith(worked_solution(record)) and "<<" not in text
        scores = trueink.score(text, as_taught(record), mode)
        if mode == "answer_only":
            assert list(json.loads(final)) == ["answer"]
            del scores["annotation"]  # none was asked for
        assert set(scores.values()) == {1}, text


def check_svg(sample):
    record, picture = sample.record(), read_svg(sample.svg)
    assert write_svg(picture) == sample.svg
    assert annotation_from(picture, record) == record["annotation_gt"]["value"]
    assert max(ink_errors(sample.svg, record)) <= MAX_INK_ERROR_PX


def check_twins(original, other, restyled):
    assert original["pair_id"] == other["pair_id"] == restyled["pair_id"]
    assert len({record["instance_id"] for record in (original, other, restyled)}) == 3
    assert original["content_id"] == restyled["content_id"]
    assert original["answer_gt"] == restyled["answer_gt"]
    assert original["prompt_variants"] == other["prompt_variants"]
    assert trueink.score(truth(original), other)["answer"] == 0
    assert other["trace"]["render_map"]["changed_ids"], "what a counterfactual changes must have an id"


def puzzle_of(entry, seed, level, pins):
    return next(puzzles(checked_request(entry.id, seed, level, pins), Counter()))


def twinned(entry, pins):
    """A sample of level 3 and its twins. A seed may have none, but three in a row may not."""
    for seed in range(2):
        with suppress(NoTwin):
            return with_twins(entry.id, seed, 3, pins, TWINS)
    return with_twins(entry.id, 2, 3, pins, TWINS)


def values_of(axis):
    return [axis.allowed.low, axis.allowed.high] if isinstance(axis.allowed, Between) else list(axis.allowed)


@every_task
def test_every_level_query_and_twin_gives_a_whole_record_whose_truth_earns_full_marks(entry):
    sample, *twins = twinned(entry, {"query_id": entry.query_ids[0]})
    check_svg(sample)
    check_twins(sample.record(), *(twin.record() for twin in twins))

    levels = [level for level in LEVELS if level != 3]
    seeds = range(700, 700 + max(len(levels), len(entry.query_ids)))
    asked = zip(seeds, cycle(levels), cycle(entry.query_ids[::-1]))
    others = [trueink.generate(entry.id, seed, level, {"query_id": query}) for seed, level, query in asked]
    for each, frame, scale in zip([sample, *others], cycle(FRAMES), cycle((1, 0.3))):
        check_record(entry, each, frame)
        check_completions(each.record(scale, frame))

    record = others[0].record()
    again = trueink.generate(entry.id, seeds[0], levels[0], record["trace"]["query_spec"]["params"])
    assert again.svg == others[0].svg, "pinning what was drawn must change nothing"
    assert again.record() | {"params": record["params"]} == record


@over(entry for entry in registry.select(None) if entry.task.answer.kind == "integer" and 0 in entry.task.answer.at(1))
def test_a_count_of_nothing_is_taught_rightly(entry):
    for query in entry.query_ids:
        pins = {"query_id": query}
        seed = next(seed for seed in range(200) if puzzle_of(entry, seed, 1, pins).solution.answer == 0)
        check_completions(trueink.generate(entry.id, seed, 1, pins).record())


@every_task
def test_every_value_of_every_parameter_gives_a_puzzle_and_every_level_another(entry):
    values = {name: values_of(axis) for name, axis in entry.axes.items() if not axis.look}
    for seed in range(max(map(len, values.values()))):
        pins = {name: allowed[(seed + shift) % len(allowed)] for shift, (name, allowed) in enumerate(values.items())}
        found = puzzle_of(entry, seed, seed % 5 + 1, pins)
        assert pins.items() <= found.params.model_dump().items()
        assert found.solution.answer == pins.get(entry.task.answer.param, found.solution.answer)
    for lower, higher in pairwise(LEVELS):
        assert any(
            puzzle_of(entry, seed, lower, {}).content != puzzle_of(entry, seed, higher, {}).content for seed in range(8)
        )


@every_task
def test_the_shortcuts_run_and_none_is_sure_to_work(entry):
    subject = Subject(entry, entry.query_ids[-1], 3)
    findings = content_leaks(subject, [observe(subject, seed) for seed in range(9)])
    assert [finding for finding in findings if finding.failed] == []


@a_task_of_every_scene
def test_a_small_audit_passes(entry):
    results = run.audit([Subject(entry, entry.query_ids[-1], 3)], 9, seed=1)
    assert report.failures(results) == []


@every_scene
def test_every_look_can_be_pinned_and_is_never_faint(tasks):
    """All at once, so every theme meets the contrast checks, with each task and level in turn."""
    most = max(len(values_of(axis)) for entry in tasks for axis in entry.axes.values() if axis.look)
    for seed, entry in zip(range(most), cycle(tasks)):
        looks = {name: values_of(axis) for name, axis in entry.axes.items() if axis.look}
        pins = {name: allowed[(seed + shift) % len(allowed)] for shift, (name, allowed) in enumerate(looks.items())}
        record = trueink.generate(entry.id, seed, seed % 5 + 1, pins).record()
        assert pins.items() <= record["trace"]["query_spec"]["params"].items()
        assert not any("faint" in reason for reason in record["trace"]["render_spec"]["rejections"])


@a_task_of_every_scene
def test_the_tuned_raster_has_the_pixels_of_stock_cairosvg(entry, monkeypatch):
    monkeypatch.setattr(fastdraw, "Tree", None)  # so that falling back to stock drawing fails
    for seed, scale in enumerate((1, 2 if STAND_INS.index(entry) % 2 else 0.37)):
        sample = trueink.generate(entry.id, seed)
        ours = pixels(sample.png(scale))
        stock = stock_pixels(sample.svg, ours.shape[1], ours.shape[0], "RGBA")
        assert np.array_equal(ours, stock[..., :3])
        assert stock[..., 3].min() == 255


def test_samples_are_the_same_in_any_process_and_order_and_with_no_system_font(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    script = (
        "import hashlib, json, sys, trueink\n"
        "for task in sys.argv[:0:-1]:\n"
        "    sample = trueink.generate(task, 41)\n"
        "    print(hashlib.sha256((sample.svg + json.dumps(sample.record())).encode()).hexdigest())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "2", "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    tasks = [entry.id for entry in STAND_INS]
    theirs = subprocess.check_output([sys.executable, "-c", script, *tasks], env=environment, text=True).split()[::-1]
    ours = [trueink.generate(task, 41) for task in tasks]
    assert theirs == [hashlib.sha256((s.svg + json.dumps(s.record())).encode()).hexdigest() for s in ours]
