"""Format 2, in which most cases are digests."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image
from support.command import run
from support.goldens import CASE, LIST, PAGE, alter_records, contents, failure, with_new_keys

from trueink.checks.golden.listing import Listing
from trueink.checks.golden.small_image import reduced_like, small_image

BRIEF = CASE.with_name("seed-2-level-1-second.digests")


@pytest.fixture
def compact(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("golden", "update").status == 0
    return toy


@pytest.fixture
def with_small_image(compact):
    """A listed case is its scene's whole one, so the first standard case is brief."""
    assert run("golden", "update", "--task", "dotted_label", "--seed", 9).status == 0
    assert "it needs no .png, .svg, .json file" in failure("check")
    assert run("golden", "update").status == run("golden", "check").status == 0
    assert sorted(file.suffix for file in CASE.parent.glob(f"{CASE.name}.*")) == [".digests", ".webp"]
    return compact


def test_a_new_folder_keeps_one_whole_case_of_a_scene(compact):
    assert sorted(file.name for file in CASE.parent.iterdir()) == [
        *(f"{CASE.name}.{kind}" for kind in ("json", "png", "svg")),
        BRIEF.name,
        "seed-3-level-5-first.digests",
    ]
    before = contents()
    assert run("golden", "check").out == "3 of 3 golden cases pass.\n"
    assert run("golden", "update").out == "0 written, 3 unchanged.\n"
    assert contents() == before


def test_digests_notice_a_changed_picture_and_want_a_raised_version(compact):
    compact.title = "OTHER"
    said = failure("check")
    assert said.count("svg: digest changed") == 2
    assert "data-text changed on title" in said
    assert "3 of the cases changed, and no version was raised" in failure("update")
    compact.version = 2
    assert failure("check").count("changed with a raised version (task 1 -> 2)") == 3
    assert run("golden", "update").status == run("golden", "check").status == 0


@pytest.mark.parametrize(
    ("alter", "part"),
    [
        (lambda record: record["answer_gt"].update(value="Z"), "answer_gt"),
        (lambda record: record.update(level=float(record["level"])), "level"),
        (lambda record: record.pop("frame"), "frame"),
        (lambda record: record["trace"]["scene_ir"]["entities"][0].pop("id"), "trace.scene_ir"),
        (lambda record: record["trace"]["scene_ir"]["entities"].append({}), "trace.scene_ir"),
    ],
)
def test_digests_name_the_changed_part_of_a_record(compact, monkeypatch, alter, part):
    def altered(record):
        alter(record)
        return record

    alter_records(monkeypatch, altered)
    assert f"FAIL {compact.id}/{BRIEF.stem}\n  record: {part}: " in failure("check")


def test_added_keys_pass_and_an_update_stores_them(compact, monkeypatch):
    with monkeypatch.context() as patch:
        alter_records(patch, with_new_keys)
        assert run("golden", "check").status == 0
        assert "3 written" in run("golden", "update").out
        assert "0 written" in run("golden", "update").out
    assert "0 of 3 golden cases pass" in failure("check")


@pytest.mark.parametrize("shared", ["kit", "record_format"])
def test_no_shared_version_excuses_a_change(compact, monkeypatch, shared):
    alter_records(monkeypatch, lambda record: record | {"versions": record["versions"] | {shared: 99}})
    compact.title = "OTHER"
    assert "3 of the cases changed, and no version was raised" in failure("update")


@pytest.mark.parametrize("damage", [{"keys": "AAAA"}, {"keys": 1}, {"record": []}, {"versions": None}, {"more": 1}])
def test_damaged_digests(compact, damage):
    BRIEF.write_text(json.dumps(json.loads(BRIEF.read_text()) | damage))
    assert "does not hold digests" in failure("check")
    assert run("golden", "update", "--force").status == run("golden", "check").status == 0


def test_the_small_image_is_compared_and_shown(with_small_image):
    small = CASE.with_suffix(".webp")
    Image.open(small).rotate(0, translate=(1, 0)).save(small, lossless=True)
    assert "pixels are off" in failure("check")
    assert PAGE.read_text().count("data:image/png") == 3
    small.write_bytes(b"RIFF")
    assert "is not a WEBP" in failure("check")


def test_a_busy_picture_is_reduced_further(tmp_path):
    busy = Image.effect_noise((448, 448), 80).convert("RGB")
    (tmp_path / "small").write_bytes(small_image(busy))
    small = Image.open(tmp_path / "small").convert("RGB")
    assert small.size == (150, 150)
    assert reduced_like(small, busy).tobytes() == small.tobytes()


def test_no_change_slips_by_when_a_folder_turns_compact(golden):
    LIST.write_text("format = 2\nevery_task = true\n")
    title, golden.title = golden.title, "OTHER"
    assert "3 of the cases changed" in failure("update")
    golden.title = title
    assert run("golden", "update").status == run("golden", "check").status == 0
    assert len(list(CASE.parent.iterdir())) == 5


def test_updating_a_scene_touches_only_its_own_files(compact):
    compact.entries |= {id: entry for id, entry in compact.real_entries.items() if entry.scene == "polyomino_assembly"}
    renamed = Path("golden/task_puzzles__polyomino_assembly__former_name")
    shutil.copytree(CASE.parent, renamed)
    compact.title, compact.version = "OTHER", 2
    before = {file: state for file, state in contents().items() if file.parent != renamed}
    assert run("golden", "update", "--task", "polyomino_assembly").status == 0
    assert before.items() <= contents().items()
    assert not renamed.exists()
    added = contents().keys() - before.keys()
    assert all("__polyomino_assembly__" in file.parent.name for file in added)
    assert [file.suffix for file in added].count(".svg") == 1
    assert len([file for file in added if file.suffix in (".png", ".webp")]) == len(compact.entries) - 1


def test_one_task_is_checked_without_importing_the_others(compact):
    unwritten = type(compact.real_entries[next(iter(compact.real_entries))])("toy", "unwritten", "task", "questions")
    compact.entries[unwritten.id] = unwritten
    assert len(Listing.read(LIST.parent).pins([compact.entries[compact.id]])) == 3
    assert run("golden", "check", "--task", "discs").status == 0
