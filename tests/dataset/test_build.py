import json
import os
import pty
import subprocess
from contextlib import suppress

import pyarrow.parquet as pq
import pytest
from support.command import COMMAND, run
from support.stored import CHEAP_TASK, FIRST_SHARD, TASK, built, column, contents, edit_manifest, shards, times

import trueink
from trueink.dataset.storage import parquet
from trueink.dataset.storage.rows import SCHEMA, record_columns

SMALL = ("--task", CHEAP_TASK, "--count", 4, "--shard-size", 2, "--workers", 1)
RECIPE = f"""name = "<b>été</b>: \\"#1\\"\\n---"
shard_size = 2
[splits]
train = 3
train_hard = 1
"validación" = 1
no = 1
2024 = 1
[[tasks]]
task = "{CHEAP_TASK}"
weight = 2
params = {{ theme = "paper" }}
[[tasks]]
task = "{TASK}"
level = 1
"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("données d'été")
    (folder / "recipe.toml").write_text(RECIPE)
    return built(folder / "out", folder / "recipe.toml", "--workers", 1)


def test_a_row_is_the_sample_that_its_record_names(mixed):
    samples = trueink.open_dataset(mixed)
    assert sorted(sample.record()["task"] for sample in samples) == [CHEAP_TASK, CHEAP_TASK, TASK]
    for sample in samples:
        record = sample.record()
        assert (record["level"], record["params"]) == ((1, {}) if record["task"] == TASK else (3, {"theme": "paper"}))
        again = trueink.generate(record["task"], record["instance_seed"], record["level"], record["params"])
        assert (sample, sample.png()) == (again, again.png())


def test_any_number_of_workers_writes_the_same_bytes(mixed, tmp_path):
    assert contents(built(tmp_path, mixed.parent / "recipe.toml", "--workers", 3)) == contents(mixed)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["README.md", "data", "manifest.json"]


def test_the_shard_size_changes_no_row(tmp_path):
    whole = built(tmp_path / "a", "--task", CHEAP_TASK, "--count", 4, "--shard-size", 1000)
    assert len(shards(whole)) == 1
    assert column(whole, "record") == column(built(tmp_path / "b", *SMALL), "record")


@pytest.mark.parametrize("streaming", [False, True])
def test_datasets_opens_every_split_as_it_is(mixed, load_dataset, streaming):
    splits = load_dataset(mixed, streaming=streaming)
    assert list(splits) == ["train", "train_hard", "validación", "no", "2024"]
    for name, rows in splits.items():
        for row, sample in zip(rows, trueink.open_dataset(mixed, name), strict=True):
            record = sample.record()
            assert row["image"].tobytes() == sample.image().tobytes()
            assert (row["svg"], json.loads(row["record"])) == (sample.svg, record)
            assert row["prompt"] == record["prompt_variants"]["answer_and_annotation"]
            assert row["answer"] == record["answer_gt"]["value"]


def test_the_card_keeps_a_name_as_text(mixed):
    assert '\n# \\<b\\>été\\</b\\>: "\\#1" ---\n' in (mixed / "README.md").read_text()


def test_row_groups_are_bounded_by_bytes_and_any_row_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "GROUP_BYTES", 1)
    built(tmp_path, *SMALL)
    assert pq.read_metadata(tmp_path / FIRST_SHARD).num_row_groups == 2
    samples, ids = trueink.open_dataset(tmp_path), column(tmp_path, "instance_id")
    assert [samples[at].record()["instance_id"] for at in (3, 0, 1, 2)] == [ids[at] for at in (3, 0, 1, 2)]


def test_a_finished_build_is_a_no_op(tmp_path):
    before = times([built(tmp_path, *SMALL), *tmp_path.rglob("*")])
    result = run("build", *SMALL, "--out", tmp_path)
    assert result.status == 0 and "already built" in result.out
    assert times([tmp_path, *tmp_path.rglob("*")]) == before


@pytest.mark.parametrize("harm", [os.remove, lambda file: os.truncate(file, 100)], ids=["lost", "truncated"])
def test_a_lost_shard_is_made_again_alone(tmp_path, harm):
    before, (first, second) = contents(built(tmp_path, *SMALL)), shards(tmp_path)
    untouched = times([second])
    harm(first)
    result = run("build", *SMALL, "--out", tmp_path)
    assert "Built 4 rows" in result.out and "2 of them kept" in result.out
    assert (contents(tmp_path), times([second])) == (before, untouched)


def other_versions(out):
    edit_manifest(out, lambda manifest: manifest["versions"][CHEAP_TASK].update(task=0))


@pytest.mark.parametrize(
    ("change", "flags", "words"),
    [
        (lambda out: None, ["--seed", 1], "another recipe: recipe.seed is 0 there and 1 here"),
        (lambda out: None, ["--count", 6], "another recipe: recipe.splits.train"),
        (other_versions, [], f"other task versions: versions.{CHEAP_TASK}.task is 0"),
        (lambda out: (out / "notes.txt").write_text("mine"), [], "other files, such as notes.txt"),
        (lambda out: (out / "data/train-00009.parquet").touch(), [], "other files, such as data/train-00009"),
        (lambda out: (out / "manifest.json").unlink(), [], "other files"),
        (lambda out: (out / "manifest.json").write_text("{}"), [], "not trueink's"),
    ],
)
def test_a_folder_that_holds_anything_else_is_refused_untouched(tmp_path, change, flags, words):
    change(built(tmp_path, *SMALL))
    before = times([tmp_path, *tmp_path.rglob("*")])
    result = run("build", *SMALL, *flags, "--out", tmp_path)
    assert result.status == 2 and words in result.err
    assert times([tmp_path, *tmp_path.rglob("*")]) == before


def test_progress_goes_to_stderr_and_is_a_bar_on_a_terminal(tmp_path):
    result = run("build", *SMALL, "--out", tmp_path / "a")
    assert result.out == f"Built 4 rows in {tmp_path / 'a'}.\n"
    assert "4/4 rows" in result.err and "rows/s" in result.err and "left" in result.err
    ours, theirs = pty.openpty()
    command = [*COMMAND, "build", *map(str, SMALL), "--out", tmp_path / "b"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs, env={**os.environ, "TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            shown += chunk
    assert process.wait() == 0 and "━".encode() in shown and b"rows/s" in shown


def test_datasets_of_one_name_and_their_exports_are_not_mistaken_for_each_other(tmp_path, load_dataset):
    for seed in (1, 2):
        stored, files = tmp_path / str(seed) / "rows", tmp_path / str(seed) / "files"
        built(stored, *SMALL, "--seed", seed)
        assert run("export", stored, "--format", "files", "--workers", 1, "--out", files).status == 0
        for folder in (stored, files):
            assert list(load_dataset(folder)["train"]["instance_id"]) == column(stored, "instance_id")


@pytest.mark.parametrize("finished", [False, True])
def test_a_build_of_the_earlier_plan_is_never_carried_on(tmp_path, finished):
    edit_manifest(built(tmp_path, *SMALL), lambda manifest: manifest.pop("plan_version"))
    (tmp_path / FIRST_SHARD).unlink()
    if not finished:
        (tmp_path / ".unfinished").mkdir()
        (tmp_path / "manifest.json").rename(tmp_path / ".unfinished/plan.json")
    before = contents(tmp_path)
    result = run("build", *SMALL, "--out", tmp_path)
    assert result.status == 2 and "plans other rows" in result.err
    assert contents(tmp_path) == before


def test_no_control_character_reaches_the_card(tmp_path):
    text = r'"a\u0000\u001b[2J\u007f\u009b\u202e\tb"'
    (tmp_path / "r.toml").write_text(f"name = {text}\ndescription = {text}\n[splits]\ntrain = 1")
    card = (built(tmp_path / "out", tmp_path / "r.toml", "--task", CHEAP_TASK) / "README.md").read_text()
    assert card.replace("\n", "").isprintable()
    assert 'pretty_name: "a[2J b"' in card and "\n# a\\[2J b\n\na\\[2J b\n" in card


def test_a_row_holds_any_type_of_answer_and_what_ties_it_to_its_twins(tmp_path):
    record = trueink.generate(CHEAP_TASK).record()
    changes = [
        {"answer_gt": {"type": "list", "value": ["north", 'a "b"']}, "pair_id": "p", "twin": None},
        {"answer_gt": {"type": "number", "value": 2.5}, "pair_id": "p", "twin": "restyled"},
        {"answer_gt": {"type": "string", "value": "été"}, "pair_id": None, "twin": None},
    ]
    rows = [{"image": b"", "svg": "", "record": "", **record_columns(record | change)} for change in changes]
    parquet.write_rows(tmp_path / "rows.parquet", SCHEMA, rows)
    stored = pq.read_table(tmp_path / "rows.parquet").to_pydict()
    assert json.loads(stored["answer"][0]) == ["north", 'a "b"'] and stored["answer"][1:] == ["2.5", "été"]
    assert (stored["pair_id"], stored["twin"]) == (["p", "p", None], [None, "restyled", None])
