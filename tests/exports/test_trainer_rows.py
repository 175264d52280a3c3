"""Each trainer's export, loaded with `datasets` and scored by its hook, as its config says."""

import importlib
import io
import json
import math
import runpy
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml
from PIL import Image
from support.exported import exported, right_reply
from support.stored import CHEAP_TASK, FORMAT_1, built, contents

import trueink
from trueink.dataset.export import trainer_config
from trueink.dataset.storage import parquet
from trueink.records.completion import as_taught

FORMATS = ["verl", "easyr1", "trl", "sft"]
# Flags, and the scale, the frame and the mode that they mean.
PLAIN = ((), 1, "pixel", "answer_and_annotation")
CHANGED = (("--scale", 0.5, "--frame", "unit1000_yx", "--mode", "answer_only"), 0.5, "unit1000_yx", "answer_only")


def export(format, out, *flags, folder=FORMAT_1):
    exported(format, out, *flags, folder=folder)
    return yaml.safe_load((out / "config.yaml").read_text(encoding="utf-8"))


def verl_rows(config, split, load):
    hook = config["reward"]["custom_reward_function"]
    compute_score = getattr(importlib.import_module(hook["path"].removeprefix("pkg://")), hook["name"])
    for index, row in enumerate(load("parquet", data_files=config["data"][FILES[split]])["train"]):
        (message,), (image,), info = row["prompt"], row["images"], row["extra_info"]
        assert (message["role"], row["reward_model"]["style"]) == ("user", "rule")
        assert (info["split"], info["index"]) == (split, index) and message["content"].startswith("<image>")
        given = {"data_source": row["data_source"], "ground_truth": row["reward_model"]["ground_truth"]}
        yield (
            Image.open(io.BytesIO(image["bytes"])),
            message["content"].removeprefix("<image>"),
            lambda reply, given=given, info=info: compute_score(solution_str=reply, extra_info=info, **given)["score"],
        )


def easyr1_rows(config, split, load):
    data, (file, name) = config["data"], config["worker"]["reward"]["reward_function"].rsplit(":", 1)
    compute_score, folder = runpy.run_path(file)[name], Path(data[FILES[split]])
    assert {path.suffix for path in folder.iterdir()} == {".parquet"}
    for row in load("parquet", data_dir=str(folder), split="train"):
        (image,), problem = row[data["image_key"]], row[data["prompt_key"]]
        assert problem.startswith("<image>") and data["min_pixels"] <= math.prod(image.size) <= data["max_pixels"]
        given = {"response_length": 9, "ground_truth": row[data["answer_key"]]}
        yield (
            image,
            problem.removeprefix("<image>"),
            lambda reply, given=given: compute_score([{"response": reply, **given}])[0]["overall"],
        )


def trl_rows(config, split, load):
    module, name = config.get("reward_funcs", ["trueink.integrations.trl.reward"])[0].rsplit(".", 1)
    reward = getattr(importlib.import_module(module), name)
    for row in load(config["dataset_name"])[config[f"dataset_{split}_split"]]:
        (image,), (message,) = row["images"], row["prompt"]
        assert message["role"] == "user"
        columns = {key: [value] for key, value in row.items() if key not in ("prompt", "completion")}

        def reward_of(reply, message=message, columns=columns):
            completions = [[{"role": "assistant", "content": reply}]]
            return reward(prompts=[[message]], completions=completions, completion_ids=[[0]], **columns)[0]

        if "reward_funcs" not in config:
            (taught,) = row["completion"]
            assert taught["role"] == "assistant" and reward_of(taught["content"]) == 1
        yield image, message["content"], reward_of


FILES = {"train": "train_files", "test": "val_files"}
READERS = {"verl": verl_rows, "easyr1": easyr1_rows, "trl": trl_rows, "sft": trl_rows}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("flags", "scale", "frame", "mode"), [PLAIN, CHANGED], ids=["plain", "changed"])
def test_the_config_leads_to_the_rows_and_their_reward(format, flags, scale, frame, mode, tmp_path, load_dataset):
    out = tmp_path / 'l\'été: "a" #1'
    config = export(format, out, *flags)
    assert load_dataset(out).num_rows == {"train": 3, "test": 1}
    for split in FILES:
        rows = READERS[format](config, split, load_dataset)
        for (image, prompt, reward_of), sample in zip(rows, trueink.open_dataset(FORMAT_1, split), strict=True):
            record = sample.record(scale, frame)
            stored = Image.open(io.BytesIO(sample.png(scale)))
            assert (image.size, image.tobytes()) == (stored.size, stored.tobytes())
            assert prompt == record["prompt_variants"][mode]
            answer = {"answer": record["answer_gt"]["value"]}
            marks = (as_taught(record) if format == "sft" else record)["annotation_gt"]["value"]
            assert reward_of(json.dumps(answer | {"annotation": marks})) == 1
            assert reward_of(json.dumps(answer)) == (1 if mode == "answer_only" else 0.5)
            assert reward_of("I cannot tell.") == 0


def test_the_prompt_length_follows_the_largest_image(tmp_path):
    sample = trueink.open_dataset(FORMAT_1)[0]
    for scale in (1, 2):
        record = sample.record(scale)
        needed = record["width"] * record["height"] / 28**2 + len(record["prompt_variants"]["answer_and_annotation"])
        length = export("verl", tmp_path / str(scale), "--scale", scale)["data"]["max_prompt_length"]
        assert needed < length < needed + 500


def test_max_pixels_reaches_the_images_and_the_ground_truth(tmp_path, load_dataset):
    export("trl", tmp_path / "out", "--max-pixels", 200_000, "--multiple", 32)
    for row in load_dataset(tmp_path / "out", split="train"):
        (width, height), truth = row["images"][0].size, json.loads(row["ground_truth"])
        assert width % 32 == height % 32 == 0 and width * height <= 200_000
        assert (truth["width"], truth["height"]) == (width, height)


def test_an_export_is_not_mistaken_for_a_cached_one_of_the_same_name(tmp_path, load_dataset):
    for frame in ("pixel", "percent"):
        export("trl", tmp_path / frame / "out", "--frame", frame)
        assert json.loads(load_dataset(tmp_path / frame / "out")["test"][0]["ground_truth"])["frame"] == frame


def test_row_groups_are_bounded_by_bytes(tmp_path, monkeypatch):
    first, second = (len(sample.png()) for sample in trueink.open_dataset(FORMAT_1)[:2])
    for limit, groups in ((first, 2), (first + second, 1)):
        monkeypatch.setattr(parquet, "GROUP_BYTES", limit)
        export("verl", tmp_path / str(limit))
        assert pq.ParquetFile(tmp_path / str(limit) / "data/train/00000.parquet").num_row_groups == groups


def test_the_rows_are_the_same_for_any_number_of_workers(tmp_path):
    for workers in (1, 3):
        export("sft", tmp_path / str(workers), "--workers", workers)
    assert contents(tmp_path / "1/data") == contents(tmp_path / "3/data")


def test_a_lone_split_is_also_the_validation_data_and_the_config_says_so(tmp_path):
    folder = built(tmp_path / "stored", "--task", CHEAP_TASK, "--count", 1, "--workers", 1)
    data = export("verl", tmp_path / "out", folder=folder)["data"]
    assert data["train_files"] == data["val_files"]
    assert "not held out" in (tmp_path / "out/config.yaml").read_text()


@pytest.mark.parametrize(
    ("splits", "roles"),
    [
        (["test", "validation", "train"], ("train", "validation")),
        (["test_hard", "easy"], ("easy", "test_hard")),
        (["extra", "train_easy", "test"], ("train_easy", "test")),
        (["a", "b"], ("a", "b")),
    ],
)
def test_training_and_evaluation_get_different_splits(splits, roles):
    assert trainer_config._roles(splits) == roles


def test_a_path_that_looks_like_a_pattern(tmp_path, load_dataset):
    out = tmp_path / "run[1]"
    assert len(list(verl_rows(export("verl", out), "train", load_dataset))) == 3
    assert "takes for a pattern" in (out / "README.md").read_text()


def test_a_path_stays_text(tmp_path):
    out = tmp_path / "a\nb: \\ \x85 \U0001f600 {{ x }}"
    assert export("sft", out)["dataset_name"] == str(out)
    assert export("easyr1", tmp_path / "${x}")["data"]["train_files"] == f"{tmp_path}/\\${{x}}/data/train"


def test_easyr1_is_given_room_for_a_prompt_and_its_response(tmp_path):
    config = export("easyr1", tmp_path, "--thinking", "--scale", 1.7)
    data, rollout = config["data"], config["worker"]["rollout"]
    assert 8192 < data["max_prompt_length"] + data["max_response_length"] <= rollout["max_num_batched_tokens"]


def test_a_small_split_fills_a_batch(tmp_path):
    easyr1, verl = (export(format, tmp_path / format) for format in ("easyr1", "verl"))
    assert easyr1["data"]["rollout_batch_size"] == easyr1["worker"]["actor"]["global_batch_size"] == 2
    assert verl["data"]["train_batch_size"] == verl["actor_rollout_ref"]["actor"]["ppo_mini_batch_size"] == 2


def test_lmms_eval_has_a_task_for_each_split_that_scores_and_names_its_rows(tmp_path, load_dataset):
    config = export("lmms-eval", tmp_path / 'l\'été: "a" #1')
    tasks = [yaml.load(file.read_bytes(), yaml.BaseLoader) for file in Path(config["include_path"]).iterdir()]
    assert {task["task"] for task in tasks} == {"trueink_train", "trueink_test"} and config["tasks"] == "trueink_test"
    for task in tasks:
        module, name = task["process_results"].rsplit(".", 1)
        doc = load_dataset(task["dataset_path"], split=task["test_split"])[0]
        results = getattr(importlib.import_module(module), name)(doc, [right_reply(doc[task["doc_to_target"]])])
        assert [results[each["metric"]] for each in task["metric_list"]] == [1] * 5
        assert results["instance_id"] == doc["instance_id"] and task["generation_kwargs"]["until"] == []
