"""`trueink golden` and `golden_cases`, on a folder made for the test."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from support.command import COMMAND, run
from support.goldens import CASE, LIST, PAGE, alter_records, contents, edit, failure

import trueink
from trueink.checks.golden.pins import standard_pins
from trueink.engine.registry import select
from trueink.kit.themes import load_theme
from trueink.picture import load_font


def swap(monkeypatch, function, other):
    """Swaps a function wherever the package has imported it."""
    for name, module in list(sys.modules.items()):
        if name.startswith("trueink.") and vars(module).get(function.__name__) is function:
            monkeypatch.setattr(module, function.__name__, other)


def test_fresh_goldens_pass_and_a_second_update_touches_nothing(golden):
    before = contents()
    assert len(before) == 1 + 3 * 3
    assert run("golden", "check")[:2] == (0, "3 of 3 golden cases pass.\n")
    assert run("golden", "update", "--force").out == "0 written, 3 unchanged.\n"
    assert contents() == before
    assert not PAGE.exists()


def test_the_files_hold_the_sample_without_loss(golden):
    sample = trueink.generate(golden.id, 1, 3, {"query_id": "first"})
    assert CASE.with_suffix(".svg").read_text() == sample.svg
    assert json.loads(CASE.with_suffix(".json").read_text()) == sample.record()
    assert Image.open(CASE.with_suffix(".png")).tobytes() == sample.image().tobytes()


def test_standard_cases_cover_every_query():
    for entry in select(None):
        pins = standard_pins([entry])
        assert len({pin.id for pin in pins}) >= 3
        assert {pin.params.get("query_id", entry.query_ids[0]) for pin in pins} == set(entry.query_ids)


def test_a_changed_theme_colour(golden, monkeypatch):
    swap(monkeypatch, load_theme, lambda name: replace(load_theme(name), card="#807f7e"))
    said = failure("check")
    assert "svg: fill changed on disc-" in said
    assert "-> #807f7e" in said
    assert "pixels are off" in said
    assert PAGE.read_text().count("data:image/png") == 3 * 3


def test_a_swapped_font(golden, monkeypatch):
    swap(monkeypatch, load_font, lambda name, *_: load_font("karla" if name == "go" else "go"))
    said = failure("check")
    assert "svg: d changed on title, label-" in said
    assert "record: trace.render_map.item_bboxes_px.title: " in said


def test_a_shifted_box(golden, monkeypatch):
    def shifted(record):
        record["annotation_gt"]["value"][0] += 0.01
        return record

    alter_records(monkeypatch, shifted)
    said = failure("check")
    assert "record: annotation_gt.value: " in said
    assert "svg:" not in said


@pytest.mark.parametrize(
    ("suffix", "old", "new", "said"),
    [
        (".svg", 'id="dot"', 'id="spot"', "svg: removed spot\n  svg: added dot"),
        (".svg", "<defs />", "<defs  />", "svg: text changed"),
        (".svg", "</svg>", "", "not well-formed"),
        (".json", '"level":3', '"level":3.0', "record: level: 3.0 -> 3"),
        (".json", '"level":3', '"level":3,"more":null', "record: more: null -> (absent)"),
        (".json", "{", "", "is not a record"),
    ],
)
def test_comparison_is_exact(golden, suffix, old, new, said):
    edit(CASE.with_suffix(suffix), old, new)
    assert said in failure("check")
    assert "no version was raised" in failure("update")
    assert run("golden", "update", "--force").status == run("golden", "check").status == 0


def test_the_package_version_and_line_ends_are_left_aside(golden):
    edit(CASE.with_suffix(".json"), f'"package":"{trueink.__version__}"', '"package":"0.0.1"')
    for file in (CASE.with_suffix(".svg"), CASE.with_suffix(".json"), LIST):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert run("golden", "check").status == 0
    golden.title = "OTHER"
    assert "no version was raised" in failure("update")


def test_the_png_is_compared_too(golden):
    png = CASE.with_suffix(".png")
    Image.open(png).rotate(0, translate=(1, 0)).save(png)
    assert "pixels are off" in failure("check")
    png.write_bytes(png.read_bytes()[:200])
    assert "is not a PNG" in failure("check")


def test_update_wants_a_raised_version(golden):
    golden.title = "OTHER"
    CASE.with_suffix(".png").unlink()
    assert "data-text changed on title" in failure("update")
    golden.version = 2
    assert run("golden", "update").status == run("golden", "check").status == 0
    golden.version = 1
    assert "versions.task: 2 -> 1" in failure("update")


def test_deleting_a_record_does_not_slip_a_change_past_update(golden):
    golden.title = "OTHER"
    for record in CASE.parent.glob("*.json"):
        record.unlink()
    assert "no version was raised" in failure("update")


@pytest.mark.parametrize("suffix", [".svg", ".json", ".png"])
def test_a_missing_file(golden, suffix):
    CASE.with_suffix(suffix).unlink()
    assert f"missing: it has no {suffix} file" in failure("check")
    assert run("golden", "update").status == run("golden", "check").status == 0


def test_a_deleted_task_folder_and_a_new_task_are_missing(golden):
    shutil.rmtree(CASE.parent)
    assert failure("check").count("missing") == 3
    run("golden", "update")
    golden.entries |= {id: entry for id, entry in golden.real_entries.items() if entry.name == "light_source_label"}
    assert failure("check").count("light_source_label/seed") == 3
    assert run("golden", "check", "--task", "dotted_label").status == 0


@pytest.mark.parametrize("id", [f"{CASE.parent.name}/copy", "task_gone__gone__gone/seed-1-level-3", "other/copy"])
def test_an_orphan_fails_and_update_removes_only_that(golden, id):
    Path("golden", id).parent.mkdir(exist_ok=True)
    for file in list(CASE.parent.glob(f"{CASE.name}.*")):
        shutil.copy(file, f"golden/{id}{file.suffix}")
    mine = [Path("golden/logo.png"), Path(f"golden/{id}.txt"), Path("golden/notes/a.json")]
    for file in mine:
        file.parent.mkdir(exist_ok=True)
        file.write_text("{}")
    assert f"FAIL {id}\n  orphaned" in failure("check")
    assert run("golden", "update").status == run("golden", "check").status == 0
    assert all(file.exists() for file in mine)


def test_a_users_picture_among_the_cases_is_never_deleted(golden):
    (mine := CASE.with_name("sketch.png")).write_text("mine")
    assert "kept" in run("golden", "update", "--force").out
    assert mine.read_text() == "mine"
    assert "move its files" in failure("check")


def test_a_users_own_cases(golden):
    golden.entries |= golden.real_entries
    pin = ("golden", "update", "--dir", "mine", "--task", "dotted_label", "--seed", 7, "--level", 2)
    assert run(*pin, "--param", "dot_radius=3").status == 0
    with Path("mine/cases.toml").open("a") as listing:
        listing.write('# my comment\n[[case]]\ntask = "dotted_label"\nseed = 8')
    assert run("golden", "check", "--dir", "mine").status == 1
    assert run(*pin).status == run(*pin).status == run("golden", "update", "--dir", "mine").status == 0
    assert run("golden", "check", "--dir", "mine").out == "3 of 3 golden cases pass.\n"
    assert Path("mine/cases.toml").read_text().count("[[case]]") == 3
    assert "# my comment" in Path("mine/cases.toml").read_text()
    assert run("golden", "check", "--dir", "mine", "--task", "code_output_label").status == 2


def test_format_1_keeps_its_meaning(golden):
    LIST.write_text('format = 1\nevery_task = true\n[[case]]\ntask = "dotted_label"\nparams = { dot_radius = 3 }')
    names = [case.id.removeprefix(f"{golden.id}/") for case in trueink.golden_cases()]
    assert names == ["seed-1-level-3-first", "seed-2-level-1-second", "seed-3-level-5-first", "seed-0-level-3-3f618f0c"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "format = 1"),
        ("format = 3\nnews = 1", "Upgrade"),
        ('format = "1"', "without quotes"),
        ("format = ", "not valid TOML"),
        ("format = 1\nevery_tasks = true", "Did you mean 'every_task'?"),
        ('format = 1\nevery_task = "no"', "true or false"),
        ('format = 1\n[case]\ntask = "dotted_label"', "[[case]]"),
        ('format = 1\n[[case]]\ntask = "doted_label"', "Case 1: Unknown task"),
        ('format = 1\n[[case]]\ntask = "dotted_label"\nparams = { dot_radius = 9 }', "dot_radius cannot be 9"),
        pytest.param(f'format = 1\n[[case]]\ntask = "dotted_label"\nseed = {"9" * 5000}', "too long", id="long seed"),
        pytest.param(f'format = 1\n[[case]]\ntask = "dotted_label"\nseed = 0x{"f" * 5000}', "Error: ", id="hex seed"),
        pytest.param("#" * 2**21, "1 MB", id="too large"),
    ],
)
def test_a_broken_list(golden, text, said):
    LIST.write_text(text)
    assert said in failure("check")
    assert said in failure("update", "--force")


def test_a_list_with_no_break_spaces_and_capitals_reads_like_a_clean_one(golden):
    typed = 'Format = 1\n[[Case]]\nTask = " Dotted_Label"\nParams = { Dot_Radius = 3 }\n'
    LIST.write_text(typed.replace(" ", "\N{NO-BREAK SPACE}"), encoding="utf-8")
    assert run("golden", "update").status == run("golden", "update", "--task", "dotted_label", "--seed", 4).status == 0
    names = [case.id.removeprefix(f"{golden.id}/") for case in trueink.golden_cases()]
    assert names == ["seed-0-level-3-3f618f0c", "seed-4-level-3"]


def test_updates_at_once_lose_no_case(tmp_path):
    update = [*COMMAND, "golden", "update", "--dir", tmp_path / "mine", "--task", "hole_fill_piece_label", "--seed"]
    running = [subprocess.Popen([*update, seed], stdout=subprocess.DEVNULL) for seed in "123"]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert run("golden", "check", "--dir", tmp_path / "mine").out == "3 of 3 golden cases pass.\n"


def test_a_lost_list_loses_no_case(golden):
    run("golden", "update", "--task", "dotted_label", "--seed", 9)
    LIST.unlink()
    assert "Restore cases.toml" in failure("update")


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "--dir", "nowhere"),
        ("check", "--report", "golden/report"),
        ("check", "--task", "nothing"),
        ("update", "--seed", 1),
        ("update", "--dir", LIST),
        ("update", "--task", "dotted_label", "--level", 0),
        ("update", "--task", "dotted_label", "--param", "dot=3"),
    ],
)
def test_a_wrong_call(golden, arguments):
    before = contents()
    assert run("golden", *arguments).status == 2
    assert contents() == before


def test_stored_text_stays_text_on_the_page(golden):
    edit(CASE.with_suffix(".json"), '"domain":"toy"', '"domain":"<script>alert(1)</script>"')
    failure("check", "--report", "elsewhere")
    page = Path("elsewhere/index.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert "<script" not in page


def test_as_pytest_cases(golden):
    first, *others = trueink.golden_cases("golden")
    assert str(first) == first.id == f"{golden.id}/{CASE.name}"
    edit(CASE.with_suffix(".svg"), 'data-label="A"', 'data-label="Z"')
    with pytest.raises(AssertionError, match="data-label changed on disc-A") as raised:
        first.check()
    assert isinstance(raised.value, trueink.Error)
    assert Path(str(raised.value).split()[-1]).is_file()
    assert [case.check() for case in others] == [None, None]


def test_a_folder_that_is_not_there_is_one_failing_case(golden):
    (case,) = trueink.golden_cases("nowhere")
    with pytest.raises(AssertionError, match="not a golden folder"):
        case.check()
