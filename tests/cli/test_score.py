"""`trueink score`."""

import json

import pytest
from support.command import run
from support.inspected import inspected, sampled, saved, true_reply
from support.stored import FORMAT_1, copy_of_format_1, edit_row

import trueink


@pytest.fixture
def records():
    return [sample.record() for split in ("train", "test") for sample in trueink.open_dataset(FORMAT_1, split)]


def reported(*args):
    result = run("score", *args, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_the_table_and_the_json_go_by_task_and_by_level(tmp_path_factory):
    demo = inspected(tmp_path_factory.getbasetemp())
    report = reported(demo.folder, demo.replies)
    assert [tally["accuracy"] for tally in report["by_task"].values()] == [0.5] * 6
    assert {level: tally["accuracy"] for level, tally in report["by_level"].items()} == {"1": 1, "2": 0}
    lines = [" ".join(line.split()) for line in run("score", demo.folder, demo.replies).out.splitlines()]
    assert lines[0] == "replies missing accuracy 95% interval chance grounding format score"
    assert "task_physics__shadow_cause__shadow_outcome_label 2 1 50.0% 9.5% to 90.5% 25.0% 50.0% 50.0% 0.500" in lines
    assert any(line.startswith("level 2 6 0 0.0% 0.0% to 39.0%") for line in lines)
    assert any(line.startswith("overall 12 6 50.0%") for line in lines)


def test_missing_unknown_and_repeated_ids_are_counted_and_named(tmp_path, records):
    strays = [({"instance_id": f"stray-{number}\x1b[2J"}, "A") for number in range(12)]
    replies = saved(tmp_path, [(records[0], "?"), *((record, true_reply(record)) for record in records[:3]), *strays])
    out = run("score", FORMAT_1, replies).out
    assert f"left out of the rates): 1. {records[3]['instance_id']}" in out
    assert f"the last is scored): 1. {records[0]['instance_id']}" in out
    assert "no row has): 12. 'stray-0" in out and "and 2 more" in out and "\x1b" not in out
    report = reported(FORMAT_1, replies)
    assert (report["overall"]["score"], len(report["unknown"]["ids"])) == (1, 12)


@pytest.mark.parametrize(
    "options", [("--scale", 0.5), ("--max-pixels", 200_000, "--multiple", 32), ("--frame", "unit1000_yx")]
)
def test_true_replies_to_an_export_score_1_only_with_its_options(tmp_path, options):
    assert run("export", FORMAT_1, "--format", "files", *options, "--workers", 1, "--out", tmp_path / "x").status == 0
    rows = [json.loads(line) for file in tmp_path.rglob("metadata.jsonl") for line in file.read_text().splitlines()]
    exported = [json.loads(row["record"]) for row in rows]
    replies = saved(tmp_path, [(record, true_reply(record)) for record in exported])
    assert reported(FORMAT_1, replies, *options)["overall"]["score"] == 1
    assert reported(FORMAT_1, replies)["overall"]["grounding"] < 0.5


def test_the_mode_sets_the_score_and_the_format(tmp_path, records):
    replies = saved(tmp_path, [(record, json.dumps({"answer": record["answer_gt"]["value"]})) for record in records])
    for options, wanted in [((), (0.5, 0)), (("--mode", "answer_only"), (1, 1))]:
        overall = reported(FORMAT_1, replies, *options)["overall"]
        assert (overall["score"], overall["format_rate"]) == wanted


def test_a_sample_folder_is_scored_at_its_own_scale(tmp_path):
    record = sampled(tmp_path, "light_source_label", "--scale", 0.5)
    replies = saved(tmp_path, [(record, true_reply(record))])
    assert reported(tmp_path, replies)["overall"]["grounding"] == 1
    assert reported(tmp_path, replies, "--scale", 1)["overall"]["grounding"] < 0.5


def test_a_damaged_record_is_named_by_shard_and_row(tmp_path, records):
    folder = copy_of_format_1(tmp_path)
    edit_row(folder, 1, lambda row: row["record"]["reward_contract"].update(chance="high"))
    result = run("score", folder, saved(tmp_path, [(records[1], "A")]))
    assert (result.status, result.out) == (1, "")
    assert "train-00000.parquet, row 1: The record's reward_contract.chance must be" in result.err


@pytest.mark.parametrize(
    ("text", "options", "status", "named"),
    [
        ('{"instance_id": "a", "reply": "A"}\n\n{"instance_id": ', (), 1, "line 3"),
        ('{"instance_id": "a", "reply": "A"}', (), 1, "Nothing was scored"),
        ("", ("--mode", "answer"), 2, "answer_only"),
        ("", ("--scale", 1, "--max-pixels", 500_000), 2, "Give one"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, options, status, named):
    (tmp_path / "replies.jsonl").write_text(text)
    result = run("score", FORMAT_1, tmp_path / "replies.jsonl", *options)
    assert result.status == status
    assert named in result.err
