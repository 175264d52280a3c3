"""Real Inspect evaluations, with its mock model."""

import asyncio
import base64
import io
import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import inspect_ai
import pytest
from inspect_ai.log import read_eval_log, write_eval_log
from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model
from inspect_ai.util import registry_create
from PIL import Image
from support.command import run
from support.inspected import index_of, true_reply, viewed, wrong_reply
from support.scoring_records import make_record
from support.stored import CHEAP_TASK, FORMAT_1, TASK

import trueink
from trueink.integrations.inspect import scores, tasks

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


def evaluate(replies, epochs=1, **task_args):
    """`replies` goes by the PNG and the prompt, so any other question fails. A list has an output an epoch."""

    def answer(messages, *_):
        reply = replies[shown(messages)]
        output = ModelOutput.from_content("mockllm", reply) if isinstance(reply, str) else reply.pop()
        output.usage = ModelUsage()
        return output

    model = get_model("mockllm/model", custom_outputs=answer, memoize=False)
    return inspect_ai.eval("trueink/tasks", model=model, task_args=task_args, epochs=epochs, display="none")[0]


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


def thought(text=None, stop_reason="stop"):
    """As Inspect gives it when the server sends the thought apart."""
    content = [ContentReasoning(reasoning="Let me look. " * 50), *([ContentText(text=text)] if text else [])]
    return ModelOutput.from_content("mockllm", content, stop_reason=stop_reason)


def test_a_log_is_grouped_scored_again_and_read_as_it_is(tmp_path):
    replies = {}
    for number, sample in enumerate(trueink.open_dataset(FORMAT_1, "train")):
        record = sample.record(0.5, "unit1000_yx")
        right = thought("Look again. " * 50 + true_reply(record))
        other = [thought(None, "max_tokens"), thought(wrong_reply(record)), thought(true_reply(record))][number]
        replies[sample.png(0.5), record["prompt_variants"]["answer_and_annotation"]] = [right, other]
    settings = {"scale": 0.5, "frame": "unit1000_yx", "thinking": True, "strict": True, "format_weight": 0.1}
    log = evaluate(replies, epochs=2, dataset=str(FORMAT_1), split="train", **settings)
    assert means(log)["score"] == pytest.approx(2 / 3)

    path = tmp_path / "run #1.eval"
    Path(log.location).rename(path)
    report = json.loads(run("score", FORMAT_1, path, "--json").out)
    assert report["options"].endswith("--scale 0.5 --thinking --strict --format-weight 0.1")
    overall = report["overall"]
    assert [overall[key] for key in ("tries", "right", "unreadable", "cut_off")] == [6, 4, 1, 1]
    assert [overall["score"], overall["grounding"], overall["pass_at"]["2"]] == pytest.approx([2 / 3, 2 / 3, 1])
    site = index_of(viewed(FORMAT_1, tmp_path / "site", "--replies", path, "--workers", 1))
    assert site["models"] == [log.eval.model.rpartition("/")[2]]
    assert [each["outcome"] for each in site["rows"][0]["results"][0]].count("cut_off") == 1
    write_eval_log(read_eval_log(path), tmp_path / "log.json")
    assert json.loads(run("score", FORMAT_1, tmp_path / "log.json", "--json").out)["overall"] == overall

    (tmp_path / "cut.eval").write_bytes(path.read_bytes()[:2000])
    result = run("score", FORMAT_1, tmp_path / "cut.eval")
    assert result.status == 1 and "not a log that Inspect can read" in result.err

    command = [Path(sys.executable).with_name("inspect"), "score", path, "--action", "overwrite", "--overwrite"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert means(read_eval_log(path)) == means(log)


def test_a_log_of_another_scorer_called_scores_is_not_taken_over():
    with pytest.raises(ValueError, match="another scorer"):
        registry_create("scorer", "scores")


def test_scores_go_by_domain_and_level():
    selected, replies = [CHEAP_TASK, "light_source_label"], {}
    samples = list(islice(trueink.stream(selected, 0, [1, 2]), 4))
    for sample in samples:
        record = sample.record(0.25)
        reply = true_reply(record) if (record["domain"], record["level"]) == ("physics", 1) else wrong_reply(record)
        replies[sample.png(0.25), record["prompt_variants"]["answer_and_annotation"]] = reply
    log = evaluate(replies, tasks=selected, count=4, level=[1, 2], scale=0.25)
    (other,) = {sample.record()["domain"] for sample in samples} - {"physics"}
    accuracy = next(score for score in log.results.scores if score.name == "answer")
    groups = {name.removeprefix("grouped_"): metric.value for name, metric in accuracy.metrics.items()}
    assert [groups[name] for name in ("physics", other, "level_1", "level_2")] == [0.5, 0, 0.5, 0]


@pytest.mark.parametrize(
    ("answer", "contract", "shown_as"),
    [
        (("number", 2.5), {"tolerance": 0.1}, "2.5"),
        (("integer", 12), {}, "12"),
        (("list", ["oslo", "rome"]), {"ordered": True}, '["oslo", "rome"]'),
        (("string", "north gate"), {}, "north gate"),
    ],
)
def test_every_type_of_answer_is_scored_and_shown(answer, contract, shown_as):
    record = make_record(answer=answer, contract=contract)
    output = ModelOutput.from_content("mockllm", true_reply(record))
    state = SimpleNamespace(output=output, metadata={"ground_truth": json.dumps(record)})
    score = asyncio.run(scores()(state, None))
    assert (score.value["score"], score.answer) == (1, shown_as)
    assert asyncio.run(scores(thinking=True)(state, None)).value["score"] == 0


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
        ({"format_weight": 2}, "from 0 to 1"),
        ({"thinking": "maybe"}, "True or False"),
        ({"split": "test"}, "Add -T dataset"),
        ({"dataset": FORMAT_1, "seed": 1}, "seed is for fresh samples"),
        ({"dataset": FORMAT_1, "split": "tset"}, "Did you mean 'test'"),
        ({"dataset": FORMAT_1, "level": 5}, "No row"),
    ],
)
def test_a_wrong_call_is_named(task_args, message):
    with pytest.raises(trueink.UsageError, match=message):
        tasks(**task_args)
