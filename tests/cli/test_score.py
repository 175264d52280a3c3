"""`trueink score`."""

import json

import pytest
from support.command import run
from support.inspected import inspected, sampled, saved, true_reply, wrong_reply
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
    assert lines[0] == "replies missing accuracy 95% interval chance grounding format score wrong unreadable cut off"
    task = "task_physics__shadow_cause__shadow_outcome_label"
    assert f"{task} 2 1 50.0% 9.5% to 90.5% 25.0% 50.0% 50.0% 0.500 1 0 0" in lines
    assert any(line.startswith("level 2 6 3 0.0% 0.0% to 39.0%") for line in lines)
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


def test_no_grounding_is_shown_where_none_was_asked_for(tmp_path, records):
    call = FORMAT_1, saved(tmp_path, [(record, true_reply(record)) for record in records]), "--mode", "answer_only"
    assert "grounding" not in run("score", *call).out
    assert reported(*call)["overall"]["grounding"] is None


def test_a_split_and_other_groups(tmp_path, records):
    replies = saved(tmp_path, [(records[0], wrong_reply(records[0])), *((r, true_reply(r)) for r in records[1:])])
    keys = ("domain", "scene", "query", "Split", "theme", "split,level")
    report = reported(FORMAT_1, replies, *(f"--by={key}" for key in keys))
    assert {name: tally["accuracy"] for name, tally in report["by_split"].items()} == {"test": 1, "train": 2 / 3}
    assert report["by_split,level"][f"test, {records[3]['level']}"]["count"] == 1
    for key, field in {"domain": "domain", "scene": "scene_id", "query": "query_id", "task": "task"}.items():
        assert set(report[f"by_{key}"]) == {record[field] for record in records}
    assert set(report["by_theme"]) == {record["trace"]["query_spec"]["params"]["theme"] for record in records}
    lines = run("score", FORMAT_1, replies, "--split", "test", "--by", "split").out.splitlines()
    assert [line.split()[:5] for line in lines[1:4:2]] == [
        ["split", "test", "1", "0", "100.0%"],
        ["overall", "1", "0", "100.0%", "20.7%"],
    ]


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ((), [1, 1, 0.5, 1]),
        (("--thinking",), [0, 1, 0, 1]),
        (("--strict",), [1, 1, 0, 1]),
        (("--format-weight", 0.5), [1, 1, 0.25, 1]),
    ],
)
def test_the_rules_reach_the_scorer(tmp_path, records, options, scores):
    truth, prose = true_reply(records[0]), f"The answer is {records[0]['answer_gt']['value']}."
    replies = [truth, f"So.</think>{truth}", prose, {"role": "assistant", "reasoning": "So.", "content": truth}]
    reports = [reported(FORMAT_1, saved(tmp_path, [(records[0], reply)]), *options) for reply in replies]
    assert [report["overall"]["score"] for report in reports] == scores
    assert reports[0]["options"].endswith(" ".join(map(str, options)))


def test_repeated_lines_can_be_tries(tmp_path, records):
    replies = saved(tmp_path, [(records[0], true_reply(records[0])), (records[0], wrong_reply(records[0]))])
    assert reported(FORMAT_1, replies)["overall"]["pass_at"] == {"1": 0}
    assert reported(FORMAT_1, replies, "--all-tries")["overall"]["pass_at"] == {"1": 0.5, "2": 1}
    assert "add --all-tries" in run("score", FORMAT_1, replies).out
    assert "pass@2" in run("score", FORMAT_1, replies, "--all-tries").out


def test_models_are_compared_on_the_rows_that_both_answered(tmp_path, records):
    first = saved(tmp_path, [(records[0], true_reply(records[0])), *((r, wrong_reply(r)) for r in records[1:3])])
    first = first.rename(tmp_path / "first.jsonl")
    second = saved(tmp_path, [(record, true_reply(record)) for record in records[1:]])
    result = reported(FORMAT_1, first, second)
    assert [model["overall"]["accuracy"] for model in result["models"]] == [1 / 3, 1]
    (comparison,) = result["comparisons"]
    assert (comparison["baseline"], comparison["file"]) == (str(first), str(second))
    assert comparison["overall"] == {
        "count": 2,
        "baseline_accuracy": 0,
        "accuracy": 1,
        "difference": 1,
        "better": 2,
        "worse": 0,
        "interval": pytest.approx([-0.3487, 1], abs=1e-4),
    }
    assert "overall 2 0.0% 100.0% +100.0% -34.9% to +100.0% 2 0" in " ".join(
        run("score", FORMAT_1, first, second).out.split()
    )
    apart = saved(tmp_path, [(records[3], "A")])
    assert "no row has a reply in both" in run("score", FORMAT_1, first, apart).out


def test_twins_have_a_table_of_their_own(tmp_path, records):
    folder = copy_of_format_1(tmp_path)
    edit_row(folder, 0, lambda row: row["record"].update(pair_id="p", twin=None))
    edit_row(folder, 1, lambda row: row["record"].update(pair_id="p", twin="counterfactual"))
    out = " ".join(run("score", folder, saved(tmp_path, [(r, true_reply(r)) for r in records])).out.split())
    assert "counterfactual twins pairs both right 95% interval same answer" in out
    assert "overall 1 100.0% 20.7% to 100.0%" in out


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
        ('{"instance_id": "a", "reply": "A"}', ("--by", "thme"), 2, "Did you mean 'theme'"),
        ("", ("--split", "tset"), 2, "Did you mean 'test'"),
        ("", ("--format-weight", 2), 2, "from 0 to 1"),
        ("", ("--mode", "answer"), 2, "answer_only"),
        ("", ("--scale", 1, "--max-pixels", 500_000), 2, "Give one"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, options, status, named):
    (tmp_path / "replies.jsonl").write_text(text)
    result = run("score", FORMAT_1, tmp_path / "replies.jsonl", *options)
    assert result.status == status
    assert named in result.err
