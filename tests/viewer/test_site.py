"""`trueink view` as a command: which rows it takes, and what it may replace."""

from collections import Counter

import pytest
from support.command import run
from support.inspected import index_of, sampled, saved, viewed
from support.stored import FORMAT_1, contents, copy_of_format_1, edit_row

from trueink.cli.scores import setting_of
from trueink.dataset.source import Draw, Source
from trueink.viewer.models import read_models
from trueink.viewer.selection import Selection, Standing


def listed(site):
    return index_of(site)["rows"]


def chosen(limit, rows):
    """The numbers of the rows that are taken. Each is given as its task, level, seed and standing."""
    selection = Selection(limit)
    for number, (*draw, standing) in enumerate(rows):
        selection.offer((0, number), "train", Draw(*draw), standing)
    return [number for _, number in selection.chosen()]


def test_the_limit_is_spread_over_tasks_and_splits(demo, tmp_path):
    result = run("view", demo.folder, "--limit", 12, "--workers", 1, "--out", tmp_path / "site")
    assert "12 of 18 rows, leaving out 6" in result.out
    assert result.out.splitlines()[-1] == (tmp_path / "site" / "index.html").as_uri()
    assert "12/12 rows" in result.err
    assert set(Counter((row["task"], row["split"]) for row in listed(tmp_path / "site")).values()) == {1}


def test_a_rare_task_gets_its_share_and_rows_with_replies_come_first():
    tasks = enumerate("a" * 50 + "b" * 50 + "c")
    rows = [(task, 1, n, Standing.RIGHT if n == 40 else Standing.NO_REPLY) for n, task in tasks]
    assert chosen(6, rows) == [0, 1, 40, 50, 51, 100]


def test_each_task_and_level_gets_a_row_and_then_wrong_replies_go_first():
    rows = [("a", 1 + n // 10, n, Standing.WRONG if 5 <= n < 10 else Standing.RIGHT) for n in range(20)]
    assert chosen(4, rows) == [5, 6, 7, 10]
    assert [Standing.of(each) for each in ([1, 0.5], [None, 1], [None])] == list(Standing)


def test_twins_are_taken_with_their_sample():
    rows = [("a", 1, n // 3, Standing.WRONG if n == 7 else Standing.RIGHT) for n in range(12)]
    assert chosen(5, rows) == [6, 7, 8]
    assert chosen(1, rows) == [6]


def test_the_default_limit_grows_to_hold_every_task_and_a_low_one_goes_round_the_scenes():
    rows = [(f"scene{n // 60}__task{n // 6}", 1, n // 3, Standing.NO_REPLY) for n in range(286 * 6)]
    assert len({rows[number][0] for number in chosen(None, rows)}) == 286
    assert len(chosen(None, rows[:600])) == 498
    assert len({number // 60 for number in chosen(29 * 3, rows)}) == 29


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["a/run-1.jsonl"], ["run-1"]),
        (["before/replies.jsonl", "after/replies.jsonl"], ["before", "after"]),
        (["a/replies.jsonl"] * 2, ["1 replies", "2 replies"]),
    ],
)
def test_models_get_names_that_tell_them_apart(tmp_path, files, names):
    for file in (paths := [tmp_path / file for file in files]):
        file.parent.mkdir(exist_ok=True)
        saved(file.parent, [({"instance_id": "x"}, "B")], file.stem)
    assert [
        model.name for model in read_models(paths, setting_of(None, None, None, "pixel", "answer_only"), False)
    ] == names


def test_a_split_is_read_no_further_than_can_matter():
    class Part:
        def __init__(self, split):
            self.split, self.was_read = split, False

        def draws(self):
            self.was_read = True
            return [Draw(task, 1, 0) for task in "ab"]

    parts = [Part(split) for split in ["train"] * 4 + ["test"]]
    Selection(2).offer_all(Source(parts, 10, 2))
    assert [part.was_read for part in parts] == [True, True, False, False, True]


def test_two_rows_of_one_instance_have_a_link_each(tmp_path):
    folder = copy_of_format_1(tmp_path)
    for number in (0, 1):
        edit_row(folder, number, lambda row: row["record"].update(instance_id="twin"))
    assert len({row["key"] for row in listed(viewed(folder, tmp_path / "site", "--workers", 1))}) == 4


def test_an_earlier_site_is_replaced_whole_or_not_at_all(tmp_path):
    site = viewed(FORMAT_1, tmp_path / "out" / "site", "--workers", 1)
    before = contents(site)
    sampled(tmp_path / "made")
    (tmp_path / "made" / "sample.png").rename(tmp_path / "aside.png")
    assert "sample.png is missing" in run("view", tmp_path / "made", "--out", site).err
    assert contents(site) == before

    (tmp_path / "aside.png").rename(tmp_path / "made" / "sample.png")
    (site / ".DS_Store").touch()
    viewed(tmp_path / "made", site)
    assert sorted(path.suffix for path in (site / "samples").iterdir()) == [".jpg", ".js"]
    assert list(site.parent.iterdir()) == [site]


@pytest.mark.parametrize(("was_a_site", "theirs"), [(False, "index.html"), (True, "samples/notes.txt")])
def test_a_folder_with_any_other_file_is_refused_untouched(tmp_path, was_a_site, theirs):
    (site := tmp_path / "site").mkdir()
    if was_a_site:
        viewed(FORMAT_1, site, "--limit", 1)
    (site / theirs).write_text("mine")
    before = contents(tmp_path)
    result = run("view", FORMAT_1, "--out", site)
    assert (result.status, contents(tmp_path)) == (2, before)
    assert theirs in result.err


@pytest.mark.parametrize(
    ("args", "status", "named"),
    [
        (["nowhere", "--out", "site"], 2, "no such folder"),
        ([".", "--out", "site"], 2, "neither manifest.json nor sample.json"),
        (["stored", "--out", "stored/site"], 2, "only its own files"),
        (["stored", "--out", "replies.jsonl"], 2, "is a file"),
        (["stored", "--limit", 0, "--out", "site"], 2, "--limit"),
        (["stored", "--frame", "pixels", "--out", "site"], 2, "Did you mean 'pixel'?"),
        (["stored", "--scale", 1000, "--workers", 1, "--out", "site"], 2, "past the limit"),
        (["stored", "--replies", "gone.jsonl", "--out", "site"], 2, "gone.jsonl"),
        (["stored", "--replies", "replies.jsonl", "--out", "site"], 1, "No reply has the instance_id of a row"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(tmp_path, monkeypatch, args, status, named):
    copy_of_format_1(tmp_path)
    saved(tmp_path, [({"instance_id": "other"}, "A")])
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.rglob("*"))
    result = run("view", *args)
    assert (result.status, set(tmp_path.rglob("*"))) == (status, before)
    assert named in result.err
