"""trueink as users install it, outside the checkout."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from support.environment import fresh_environment

import trueink

ROOT = Path(__file__).parents[1]


def installed(source, folder):
    """A function that runs a command in a fresh environment, which has trueink from this source."""
    environment = os.environ | fresh_environment(folder / ".venv")

    def run(command):
        done = subprocess.run(shlex.split(command), cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
        return done.stdout

    if source == "wheel":
        run(f"pip wheel --no-deps {shlex.quote(str(ROOT))}")
    elif not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    origin = next(folder.glob("*.whl")).name if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(f"pip install --no-deps --ignore-installed {origin}")
    fonts = Path(run("python -c 'import trueink.resources as r; print(r.FONTS)'").strip())
    assert fonts.is_relative_to(folder)
    assert all((family / "LICENSE.txt").exists() for family in fonts.iterdir())
    return run


def check_builds_and_shows_every_domain(run, folder):
    domains = {task.split("__")[0] for task in trueink.list_tasks()}
    run(f"trueink build --count {len(domains)} --level 1 --workers 1 --out all")
    assert {row.record()["task"].split("__")[0] for row in trueink.open_dataset(folder / "all")} == domains
    run("trueink view all --workers 1 --out all-site")
    assert (folder / "all-site" / "index.html").is_file()


def test_a_git_install_builds_and_shows_every_domain(tmp_path):
    check_builds_and_shows_every_domain(installed("git", tmp_path), tmp_path)


def test_a_wheel_does_too_and_takes_a_new_package_the_whole_way(tmp_path):
    run = installed("wheel", tmp_path)
    check_builds_and_shows_every_domain(run, tmp_path)

    run("trueink new plant-room")
    run("pip install --no-deps ./plant-room")
    assert " passed" in run("pytest -q plant-room")
    run("trueink build --task plant_room --count 4 --shard-size 2 --workers 2 --out data")
    audit = json.loads(run("trueink audit --task plant_room --level 3 --count 20 --seed 0 --workers 1 --json"))
    assert [result["passed"] for result in audit["results"]] == [True, True]
    run("trueink golden update --task plant_room")
    assert "6 of 6 golden cases pass" in run("trueink golden check")
    run("trueink view data --workers 1 --out site")
    assert "level_gap_value" in "".join(file.read_text() for file in (tmp_path / "site").rglob("*.js"))
