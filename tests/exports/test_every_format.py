"""What holds for every format: its rows, its answer types, its scoring settings and its names."""

import base64
import io
import json
import pickle

import pyarrow.parquet as pq
import pytest
from PIL import Image
from support.command import run
from support.exported import exported, json_lines, right_reply
from support.stored import FORMAT_1, copy_of_format_1, edit_manifest, edit_row

import trueink
from trueink.dataset.export import batch, trainers
from trueink.dataset.export import format as export_format
from trueink.dataset.export.run import FORMATS
from trueink.records.trainer_rows import ROWS
from trueink.scoring import score_ground_truth

TAUGHT = ["sft", "swift", "llamafactory"]
WITH_GROUND_TRUTH = [name for name in FORMATS if name != "openai-batch"]
ANSWERS = [
    ({"type": "number", "value": 12.5}, {"tolerance": 0.2, "unit": "kg"}),
    ({"type": "list", "value": ["Côte d'Or", "b c"]}, {"ordered": False}),
    ({"type": "string", "value": 'North "gate"'}, {}),
]


def rows_of(format, out, split="train"):
    if format == "files":
        return json_lines(out / split / "metadata.jsonl")
    if format == "coco":
        return json.loads((out / f"annotations/instances_{split}.json").read_text())["images"]
    files = sorted((out / "data" / split).iterdir())
    return json_lines(*files) if format == "openai-batch" else pq.read_table(files).to_pylist()


def ground_truth_of(format, row):
    return row["answer"] if format == "easyr1" else row.get("reward_model", row)["ground_truth"]


def completion_of(row):
    return row.get("completion", row.get("messages"))[-1]["content"]


@pytest.fixture(scope="module")
def other_answers(tmp_path_factory):
    folder = copy_of_format_1(tmp_path_factory.mktemp("answers"))
    places = [("train-00000", 0), ("train-00000", 1), ("train-00001", 0)]
    for (shard, number), (answer, contract) in zip(places, ANSWERS, strict=True):

        def change(row, answer=answer, contract=contract):
            row["record"]["answer_gt"] = answer
            row["record"]["reward_contract"] |= {"choices": None, **contract}

        edit_row(folder, number, change, f"data/{shard}.parquet")
    return folder


@pytest.mark.parametrize("format", WITH_GROUND_TRUTH)
def test_every_answer_type_and_scoring_setting_reaches_the_ground_truth(format, other_answers, tmp_path):
    out = exported(format, tmp_path, "--thinking", "--strict", "--format-weight", 0.25, folder=other_answers)
    assert "--format-weight 0.25" in (out / "README.md").read_text()
    for row, (answer, contract) in zip(rows_of(format, out), ANSWERS, strict=True):
        truth = ground_truth_of(format, row)
        carried = json.loads(truth)
        assert carried["answer_gt"] == answer and carried["reward_contract"].items() >= contract.items()
        assert (carried["thinking"], carried["strict"], carried["format_weight"]) == (True, True, 0.25)
        assert score_ground_truth("So.</think>" + right_reply(truth), truth)["score"] == 1
        assert score_ground_truth(right_reply(truth), truth)["answer"] == 0
        if format in TAUGHT:
            assert set(score_ground_truth(completion_of(row), truth).values()) == {1}


@pytest.mark.parametrize("format", TAUGHT)
def test_a_completion_is_in_whole_pixels_and_earns_1(format, tmp_path):
    for row in rows_of(format, exported(format, tmp_path, "--scale", 0.37)):
        final = completion_of(row).splitlines()[-1]
        assert "annotation" in final and "." not in final
        assert set(score_ground_truth(completion_of(row), row["ground_truth"]).values()) == {1}


@pytest.mark.parametrize("format", ROWS)
def test_a_samples_row_is_the_exports(format, tmp_path, load_dataset):
    flags = ("--mode", "answer_only", "--frame", "percent", "--max-pixels", 200_000, "--multiple", 32, "--strict")
    out = exported(format, tmp_path / "out", *flags)
    rows = rows_of(format, out) if format == "openai-batch" else load_dataset(out, split="train")
    for index, (row, sample) in enumerate(zip(rows, trueink.open_dataset(FORMAT_1), strict=True)):
        made = sample.row(format, "answer_only", "percent", max_pixels=200_000, multiple=32, strict=True, index=index)
        assert pickle.loads(pickle.dumps(made)) == row


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({"format": "coco"}, "Allowed: verl"), ({"format": "trl", "mode": "x"}, "mode"), ({"format": []}, "format")],
)
def test_a_wrong_row_is_refused(arguments, words):
    with pytest.raises(trueink.UsageError, match=words):
        trueink.open_dataset(FORMAT_1)[0].row(**arguments)


@pytest.mark.parametrize("format", ["files", "coco", "trl", "lmms-eval", "openai-batch"])
def test_a_stored_split_named_like_the_card(format, tmp_path, load_dataset):
    folder = copy_of_format_1(tmp_path)
    (folder / "data/test-00000.parquet").rename(folder / "data/README.md-00000.parquet")

    def rename(manifest):
        for splits in (manifest["splits"], manifest["recipe"]["splits"]):
            splits["README.md"] = splits.pop("test")
        manifest["splits"]["README.md"]["shards"][0]["path"] = "data/README.md-00000.parquet"

    edit_manifest(folder, rename)
    out = exported(format, tmp_path / "out", folder=folder)
    if format in ("coco", "openai-batch"):
        assert len(rows_of(format, out, "README.md")) == 1
    else:
        assert load_dataset(out).num_rows == {"train": 3, "README.md": 1}


def test_a_large_split_is_spread_over_folders_that_the_hub_takes(tmp_path, monkeypatch, load_dataset):
    assert 2 * export_format.MAX_ROWS_A_FOLDER + 1 <= 10_000
    monkeypatch.setattr(export_format, "MAX_ROWS_A_FOLDER", 2)
    monkeypatch.setattr(export_format, "ROWS_A_SUBFOLDER", 2)
    names = ["000/000000.png", "000/000001.png", "001/000002.png"]
    out = exported("files", tmp_path / "files")
    assert [row["file_name"] for row in rows_of("files", out)] == names and (out / "test/000000.png").exists()
    for splits in (load_dataset(out), load_dataset("imagefolder", data_dir=str(out))):
        for row, sample in zip(splits["train"], trueink.open_dataset(FORMAT_1), strict=True):
            assert row["image"].tobytes() == sample.image().tobytes()
            assert (out / "train" / row["svg_path"]).read_text() == sample.svg
    out = exported("coco", tmp_path / "coco", "--scale", 0.25)
    assert all((out / "images/train" / name).exists() for name in names)


@pytest.mark.parametrize("format", trainers.FORMATS)
def test_parquet_has_a_page_index(format, tmp_path):
    group = pq.read_metadata(exported(format, tmp_path) / "data/test/00000.parquet").row_group(0)
    assert all(group.column(number).has_offset_index for number in range(group.num_columns))


def test_a_batch_asks_for_each_row_as_it_is(other_answers, tmp_path):
    out = exported("openai-batch", tmp_path, "--model", 'my "model"', folder=other_answers)
    for request, sample in zip(rows_of("openai-batch", out), trueink.open_dataset(other_answers), strict=True):
        ((image, text),) = (message["content"] for message in request["body"]["messages"])
        assert (request["custom_id"], request["body"]["model"]) == (sample.record()["instance_id"], 'my "model"')
        assert text["text"] == sample.record()["prompt_variants"]["answer_and_annotation"]
        png = base64.b64decode(image["image_url"]["url"].removeprefix("data:image/png;base64,"))
        assert Image.open(io.BytesIO(png)).tobytes() == sample.image().tobytes()
        assert image["image_url"]["detail"] == "original"


def test_a_batch_with_no_model_warns_and_no_other_format_takes_one(tmp_path):
    assert "Name yours with --model" in run("export", FORMAT_1, "--format", "openai-batch", "--out", tmp_path).err
    assert run("export", FORMAT_1, "--format", "trl", "--model", "x", "--out", tmp_path / "trl").status == 2


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_REQUESTS", "a repeated id"])
def test_a_batch_ends_where_the_api_would_refuse_it(limit, tmp_path, monkeypatch):
    folder = copy_of_format_1(tmp_path)
    if hasattr(batch, limit):
        monkeypatch.setattr(batch, limit, 1)
    else:
        first = trueink.open_dataset(folder)[0].record()["instance_id"]
        edit_row(folder, 1, lambda row: row["record"].update(instance_id=first))
    files = sorted((exported("openai-batch", tmp_path / "out", folder=folder) / "data/train").iterdir())
    assert [len(json_lines(file)) for file in files] == [1, 1, 1]
