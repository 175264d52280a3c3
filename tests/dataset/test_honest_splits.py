"""Twins and disjoint splits, on the toy scene. Workers are forked, so they know the toy too."""

import pickle
import sys
from collections import Counter
from itertools import islice
from types import SimpleNamespace

import pytest
from support.command import run
from support.stored import built, column, edit_manifest
from support.toy import LETTERS, edits

import trueink
from trueink.dataset.planning import drawing

BOTH = 'twins = ["counterfactual", "restyled"]'


@pytest.fixture
def small_toy(toy):
    """It has under 200 puzzles, so they soon repeat."""
    toy.disc, toy.wander = lambda rng, is_answer: (15, 2), 0
    return toy


def recipe(tmp_path, top, **splits):
    file = tmp_path / "recipe.toml"
    file.write_text("\n".join([top, "[splits]", *(f"{name} = {rows}" for name, rows in splits.items())]))
    return file


def records(folder, split="train"):
    return [sample.record() for sample in trueink.open_dataset(folder, split)]


def content(records):
    return {record["content_id"] for record in records}


def assert_follow_their_originals(records, kinds):
    assert [record["twin"] for record in records] == [None, *kinds] * (len(records) // (len(kinds) + 1))
    for at, record in enumerate(records):
        assert record["pair_id"] == records[at - at % (len(kinds) + 1)]["pair_id"]


def test_twins_follow_their_sample_however_the_shards_are_cut(toy, tmp_path, load_dataset):
    file = recipe(tmp_path, f"{BOTH}\nlevels = [1, 2]", train=12, test=3)
    whole = built(tmp_path / "whole", file, "--workers", 1)
    cut = built(tmp_path / "cut", file, "--shard-size", 2, "--workers", 2)
    assert column(cut, "record") == column(whole, "record")
    rows = records(cut)
    assert_follow_their_originals(rows, ["counterfactual", "restyled"])
    assert Counter(row["level"] for row in rows) == {1: 6, 2: 6}
    loaded = load_dataset(cut)["train"]
    for name in ("content_id", "pair_id", "twin"):
        assert list(loaded[name]) == [row[name] for row in rows]
    assert run("validate", cut, "--workers", 1).out.startswith("No content repeats.\nValid")

    edit_manifest(cut, lambda manifest: manifest["recipe"]["tasks"][0]["twins"].reverse())
    assert "does not put a counterfactual twin of" in run("validate", cut, "--workers", 1).out


def test_one_split_alone_may_have_twins(toy, tmp_path, load_dataset):
    entries = 'tasks = [{ task = "*", splits = "train", twins = [] }, { task = "*", splits = "test" }]'
    out = built(tmp_path / "out", recipe(tmp_path, f'twins = "restyled"\n{entries}', train=3, test=2), "--workers", 1)
    loaded = load_dataset(out)
    assert (list(loaded["train"]["twin"]), list(loaded["test"]["twin"])) == ([None] * 3, [None, "restyled"])


def test_a_sample_without_a_twin_gives_way_to_another_seed(toy, tmp_path):
    toy.scene_changes["edits"] = lambda content, rng: edits(content, rng) if content.top % 2 else ()
    plain = records(built(tmp_path / "plain", recipe(tmp_path, "", train=10), "--workers", 1))
    file = recipe(tmp_path, 'twins = "counterfactual"', train=20)
    rows = records(built(tmp_path / "a", file, "--workers", 1))
    assert_follow_their_originals(rows, ["counterfactual"])
    assert 0 < sum(row == kept for row, kept in zip(rows[::2], plain, strict=True)) < 10
    assert records(built(tmp_path / "b", file, "--shard-size", 3, "--workers", 2)) == rows


def test_a_task_that_never_has_a_twin_stops_the_build(toy, tmp_path):
    toy.scene_changes["edits"] = lambda content, rng: ()
    result = run("build", recipe(tmp_path, 'twins = "counterfactual"', train=2), "--out", tmp_path / "out")
    assert result.status == 1 and "50 seeds in a row gave no twins" in result.err and toy.id in result.err


@pytest.mark.parametrize("twins", ["", 'twins = "counterfactual"'])
def test_disjoint_splits_share_no_content_where_plain_ones_do(small_toy, tmp_path, twins):
    for disjoint in ("false", "true"):
        file = recipe(tmp_path, f"disjoint = {disjoint}\n{twins}", train=60, test=30)
        out = built(tmp_path / disjoint, file, "--workers", 1)
        assert bool(content(records(out)) & content(records(out, "test"))) == (disjoint == "false")
    assert run("validate", out, "--workers", 1).status == 0

    edit_manifest(tmp_path / "false", lambda manifest: manifest["recipe"].update(disjoint=True))
    result = run("validate", tmp_path / "false", "--workers", 1)
    assert result.status == 1 and "The recipe is disjoint, but" in result.out


def test_the_drawn_content_decides_where_the_forecast_errs(small_toy, tmp_path, monkeypatch):
    monkeypatch.setattr(drawing, "content_id_of", lambda task, seed, level, pins: str(seed))
    out = built(tmp_path / "out", recipe(tmp_path, "disjoint = true", train=40, test=40), "--workers", 1)
    assert not content(records(out)) & content(records(out, "test"))


def test_a_task_with_one_puzzle_cannot_feed_two_disjoint_splits(small_toy, tmp_path):
    small_toy.order = lambda rng, answer: LETTERS
    top = 'disjoint = true\ntasks = [{ task = "*", params = { answer = "A", query_id = "first" } }]'
    result = run("build", recipe(tmp_path, top, train=1, test=1), "--workers", 1, "--out", tmp_path / "out")
    assert result.status == 1 and "too few puzzles" in result.err


def test_training_online_never_meets_a_disjoint_test_split(small_toy, tmp_path):
    file = recipe(tmp_path, "disjoint = true", train=30, test=30)
    held_out = content(records(built(tmp_path / "out", file, "--workers", 1), "test"))
    for samples in (trueink.stream(recipe=file, seed=5), trueink.Curriculum(recipe=file, seed=6)):
        assert not content(sample.record() for sample in islice(samples, 50)) & held_out


def test_a_stream_keeps_twins_together(toy, tmp_path, monkeypatch):
    file = recipe(tmp_path, BOTH, train=3)
    alone = list(islice(trueink.stream(recipe=file), 12))
    assert_follow_their_originals([sample.record() for sample in alone], ["counterfactual", "restyled"])
    midway = trueink.stream(recipe=file, start=4)
    assert next(midway) == alone[4] and list(islice(pickle.loads(pickle.dumps(midway)), 2)) == alone[5:7]

    second = SimpleNamespace(id=1, num_workers=2)
    monkeypatch.setitem(sys.modules, "torch.utils.data", SimpleNamespace(get_worker_info=lambda: second))
    assert list(islice(trueink.stream(recipe=file), 6)) == alone[3:6] + alone[9:12]
