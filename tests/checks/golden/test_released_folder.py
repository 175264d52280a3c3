"""format_1/ was written by `golden update` at commit e65cc4e. Never write it again."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from support.command import run
from support.goldens import LIST, failure, with_new_keys

from trueink.checks.golden import compare
from trueink.checks.golden.check import comparisons

FOLDER = Path("golden")


@pytest.fixture(autouse=True)
def released_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).with_name("format_1"), FOLDER)


def generate_as_released(monkeypatch, alter):
    """Stands in for a release that draws as that commit did, and gives `alter(record)`."""

    def generate(task, *_):
        (svg,) = (FOLDER / task).glob("*.svg")
        record, image = json.loads(svg.with_suffix(".json").read_text()), Image.open(svg.with_suffix(".png"))
        return SimpleNamespace(svg=svg.read_text(), record=lambda: alter(record), image=image.copy)

    monkeypatch.setattr(compare, "generate", generate)


def test_it_opens_whole_and_any_change_comes_with_a_raised_version():
    found = list(comparisons(FOLDER, None))
    assert len(found) == 3
    for case in found:
        assert not (case.missing or case.spare)
        assert all(problem.startswith("sizes differ") for problem in case.problems)
        assert case.passed or "changed with a raised version" in str(case)


def test_it_updates_without_force_and_keeps_its_list_and_its_names():
    listing, names = LIST.read_bytes(), set(FOLDER.rglob("*"))
    assert run("golden", "update").status == run("golden", "check").status == 0
    assert (LIST.read_bytes(), set(FOLDER.rglob("*"))) == (listing, names)


def test_a_raised_version_is_reported_as_that(monkeypatch):
    def raised(record):
        return with_new_keys(record | {"instance_id": "other", "versions": record["versions"] | {"scene": 99}})

    generate_as_released(monkeypatch, raised)
    said = failure("check")
    assert said.count("changed with a raised version (scene ") == 3
    assert not any(word in said for word in ("damaged", "missing", "orphaned", "added_later"))
    assert "3 written" in run("golden", "update").out


def test_keys_added_at_any_depth_pass(monkeypatch):
    generate_as_released(monkeypatch, with_new_keys)
    assert run("golden", "check")[:2] == (0, "3 of 3 golden cases pass.\n")
