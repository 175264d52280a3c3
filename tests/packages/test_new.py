import subprocess
import sys

import pytest
from support.command import run


def test_what_it_writes_is_clean_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "trueink list plant_room" in run("new", "plant-room").out
    assert not any("__domain__" in file.read_text() for file in tmp_path.rglob("*") if file.is_file())
    for command in (["check", "--extend-select", "E,I,B,UP"], ["format", "--check"]):
        subprocess.run([sys.executable, "-m", "ruff", *command], cwd=tmp_path / "plant-room", check=True)


@pytest.mark.parametrize("out", [".", "empty"])
def test_it_fills_an_empty_folder_and_overwrites_nothing(tmp_path, monkeypatch, out):
    monkeypatch.chdir(tmp_path)
    (tmp_path / out).mkdir(exist_ok=True)
    assert run("new", "acme", "--out", out).status == 0
    (file := tmp_path / out / "pyproject.toml").write_text("mine")
    for taken in (out, file):
        again = run("new", "acme", "--out", taken)
        assert again.status == 2 and "Nothing was changed" in again.err and file.read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "cannot be named") for name in ("", "../up", "a__b", "9lives", "a b", 'a"b', "é", "a\n", "a" * 61)),
        *((name, "built-in tasks") for name in ("charts", "maze", "region_count")),
        *((name, "Python's own") for name in ("json", "class")),
        *((name, "installed package") for name in ("numpy", "trueink")),
    ],
)
def test_a_name_that_would_not_work_is_refused(tmp_path, name, cause):
    refused = run("new", name, "--out", tmp_path / "new")
    assert refused.status == 2 and cause in refused.err
    assert list(tmp_path.iterdir()) == []
