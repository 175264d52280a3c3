"""Real tasks with both kinds of twins and disjoint splits, from a recipe to a report and a site."""

import json

from support.command import run
from support.exported import exported, json_lines
from support.inspected import index_of, saved, true_reply, viewed
from support.stored import built

import trueink

RECIPE = """
tasks = ["code_output_label", "path_turn_count"]
level = 1
twins = ["counterfactual", "restyled"]
disjoint = true

[splits]
train = 6
test = 6
"""


def test_a_model_that_misses_every_change_shows_in_the_pair_scores(tmp_path):
    (tmp_path / "recipe.toml").write_text(RECIPE)
    folder = built(tmp_path / "built", tmp_path / "recipe.toml", "--workers", 1)
    assert run("validate", folder, "--workers", 1).out.startswith("No content repeats.\nValid")
    train, test = ([sample.record() for sample in trueink.open_dataset(folder, split)] for split in ("train", "test"))
    assert [record["twin"] for record in test] == [None, "counterfactual", "restyled"] * 2
    assert {record["content_id"] for record in train}.isdisjoint(record["content_id"] for record in test)

    seen_as = ("--frame", "unit1000", "--scale", 0.5)
    lines = json_lines(exported("files", tmp_path / "files", *seen_as, folder=folder) / "test/metadata.jsonl")
    rows = [json.loads(line["record"]) for line in lines]
    originals = {row["pair_id"]: row for row in rows if row["twin"] is None}
    answered = [(row, originals[row["pair_id"]] if row["twin"] == "counterfactual" else row) for row in rows]
    replies = saved(tmp_path, [(row, true_reply(taken_for)) for row, taken_for in answered])

    report = json.loads(run("score", folder, replies, "--split", "test", "--by", "twin", "--json", *seen_as).out)
    pairs = {
        kind: (scores["pairs"], scores["both_right"], scores["same_answer"])
        for kind, scores in report["overall"]["twins"].items()
    }
    assert pairs == {"counterfactual": (2, 0, 1), "restyled": (2, 1, 1)}
    assert report["by_twin"]["restyled"]["grounding"] == 1

    index = index_of(viewed(folder, tmp_path / "site", "--replies", replies, "--workers", 1, *seen_as))
    assert index["accuracy"]["tallies"][0]["twins"] == report["overall"]["twins"]
    shown = {row["key"]: (row["pair"], row.get("twin")) for row in index["rows"]}
    assert shown == {record["instance_id"]: (record["pair_id"], record["twin"]) for record in train + test}
