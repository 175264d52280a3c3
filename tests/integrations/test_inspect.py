"""Real Inspect evaluations, with its mock model."""

import base64
import io
import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from PIL import Image
from support.stored import CHEAP_TASK, FORMAT_1, TASK

import trueink
from trueink.integrations.inspect import tasks

# The mock model counts tokens with tiktoken, which would download its vocabulary.
OFFLINE_TIKTOKEN = """
from types import SimpleNamespace

def get_encoding(name):
    return SimpleNamespace(encode=lambda text, **options: text.split())
"""


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


def means(log):
    assert log.status == "success", log.error
    return {score.name: score.metrics["mean"].value for score in log.results.scores}


def shown(messages):
    image, text = messages[0].content
    return base64.b64decode(image.image.removeprefix("data:image/png;base64,")), text.text


def evaluate(replies, **task_args):
    """`replies` goes by the PNG and the prompt, so any other question fails the evaluation."""

    def answer(messages, *_):
        output = ModelOutput.from_content("mockllm", replies[shown(messages)])
        output.usage = ModelUsage()
        return output

    model = get_model("mockllm/model", custom_outputs=answer, memoize=False)
    return inspect_ai.eval("trueink/tasks", model=model, task_args=task_args, display="none")[0]


def test_right_and_wrong_replies_to_fresh_samples():
    replies = {}
    kinds = [(True, True), (True, False), (True, False), (False, True)]
    for sample, (is_right, is_grounded) in zip(trueink.stream(CHEAP_TASK, seed=5, level=2), kinds, strict=False):
        record = sample.record(0.5, "unit1000_yx")
        truth = record["answer_gt"]["value"]
        reply = {
            "answer": truth if is_right else "AB"[truth == "A"],
            "annotation": record["annotation_gt"]["value"] if is_grounded else [],
        }
        replies[sample.png(0.5), record["prompt_variants"]["answer_and_annotation"]] = json.dumps(reply)
    log = evaluate(replies, tasks=CHEAP_TASK, count=4, seed=5, level=2, scale=0.5, frame="unit1000_yx")
    assert means(log) == {"answer": 0.75, "annotation": 0.5, "score": 0.5, "format": 1, "parsed": 1}
    assert sum(sample.scores["scores"].answer == sample.target for sample in log.samples) == 3


def test_a_stored_split_in_answer_only_mode():
    rows = [(sample.png(), sample.record()) for sample in trueink.open_dataset(FORMAT_1, "train")]
    replies = {(png, r["prompt_variants"]["answer_only"]): f"Answer: {r['answer_gt']['value']}" for png, r in rows}
    log = evaluate(replies, dataset=str(FORMAT_1), split="train", mode="answer_only")
    assert means(log) == {"answer": 1, "annotation": 0, "score": 1, "format": 0, "parsed": 1}
    assert {sample.id for sample in log.samples} == {record["instance_id"] for _, record in rows}


def test_the_command(tmp_path):
    (tmp_path / "tiktoken.py").write_text(OFFLINE_TIKTOKEN)
    flags = [f"-T{flag}" for flag in (f"tasks={TASK},{CHEAP_TASK}", "count=4", "level=1,2", "max_pixels=200000")]
    command = [Path(sys.executable).with_name("inspect"), "eval", "trueink/tasks", "--model", "mockllm/model", *flags]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 0 and "annotation" in done.stdout, done.stdout + done.stderr
    log = read_eval_log(next((tmp_path / "logs").glob("*.eval")), resolve_attachments=True)
    assert set(means(log).values()) == {0}
    asked = {(sample.metadata["task"], sample.metadata["level"]) for sample in log.samples}
    assert asked == {(task, level) for task in (TASK, CHEAP_TASK) for level in (1, 2)}
    for sample in log.samples:
        width, height = Image.open(io.BytesIO(shown(sample.messages)[0])).size
        assert width % 28 == height % 28 == 0 and width * height <= 200_000


def test_rows_of_a_dataset_are_picked_by_split_task_level_and_count():
    def picked(**task_args):
        return [sample.id for sample in tasks(dataset=FORMAT_1, **task_args).dataset]

    train, test = ([row.record() for row in trueink.open_dataset(FORMAT_1, split)] for split in ("train", "test"))
    assert picked() == [test[0]["instance_id"]]
    assert picked(split="train", count=2, level=1) == [record["instance_id"] for record in train[:2]]
    assert picked(split="train", tasks=train[2]["task"]) == [train[2]["instance_id"]]


def test_a_repeated_row_gets_an_id_of_its_own(monkeypatch):
    twice = list(islice(trueink.stream(CHEAP_TASK), 1)) * 2
    monkeypatch.setattr(trueink, "stream", lambda *_: twice)
    first, second = tasks().dataset
    assert second.id == f"{first.id}-2"


@pytest.mark.parametrize(
    ("task_args", "message"),
    [
        ({"cuont": 3}, "Did you mean 'count'"),
        ({"count": 0}, "count must be a whole number from 1 to 50,000"),
        ({"tasks": "no_such_task"}, "no_such_task"),
        ({"level": ["1", "x"]}, "level must be"),
        ({"frame": "pixels"}, "Did you mean 'pixel'"),
        ({"scale": 1, "max_pixels": 200_000}, "Give one"),
        ({"split": "test"}, "Add -T dataset"),
        ({"dataset": FORMAT_1, "seed": 1}, "seed is for fresh samples"),
        ({"dataset": FORMAT_1, "split": "tset"}, "Did you mean 'test'"),
        ({"dataset": FORMAT_1, "level": 5}, "No row"),
    ],
)
def test_a_wrong_call_is_named(task_args, message):
    with pytest.raises(trueink.UsageError, match=message):
        tasks(**task_args)
