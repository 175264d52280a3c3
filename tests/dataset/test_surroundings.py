"""A build in awkward places: a copy from the Hub, a link that leads nowhere, the C locale and a cap on memory."""

import os
import resource
import subprocess
import sys

import psutil
import pyarrow.parquet as pq
import pytest
from support.command import run, run_apart
from support.stored import CHEAP_TASK, FIRST_SHARD, built, contents

from trueink.dataset.running import shard_job

SMALL = ("--task", CHEAP_TASK, "--count", 2, "--shard-size", 1)
ASCII_ONLY = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def recipe_with(tmp_path, split):
    file = tmp_path / "recipe.toml"
    file.write_text(f'tasks = "{CHEAP_TASK}"\nshard_size = 1\n[splits]\n"{split}" = 2', encoding="utf-8")
    return file


def test_a_copy_from_the_hub_is_valid_and_gets_its_lost_shard_back(tmp_path):
    built(tmp_path, *SMALL, "--workers", 1)
    for name in (".gitattributes", ".cache/huggingface/.gitignore", ".git/HEAD"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("kept")
    before = contents(tmp_path)
    (tmp_path / FIRST_SHARD).unlink()
    assert contents(built(tmp_path, *SMALL, "--workers", 1)) == before
    assert run("validate", tmp_path, "--workers", 1).status == 0


def test_every_column_has_the_page_index_that_the_hub_recommends(tmp_path):
    group = pq.read_metadata(built(tmp_path, *SMALL, "--workers", 1) / FIRST_SHARD).row_group(0)
    assert all(group.column(number).has_offset_index for number in range(group.num_columns))


@pytest.mark.parametrize("target", ["link", "gone"])
@pytest.mark.parametrize("out", ["link", "link/inside"])
def test_a_link_that_leads_nowhere_is_refused(tmp_path, target, out):
    (tmp_path / "link").symlink_to(target)
    result = run("build", *SMALL, "--out", tmp_path / out)
    assert result.status == 2 and f"{tmp_path / 'link'} is a link that leads nowhere" in result.err
    assert list(tmp_path.iterdir()) == [tmp_path / "link"]


def test_a_split_with_an_accent_works_in_the_c_locale(tmp_path):
    recipe, out = recipe_with(tmp_path, "validación"), tmp_path / "out"
    export = ["export", out, "--format", "files", "--out", tmp_path / "files"]
    for command in (["build", recipe, "--out", out], export):
        result = run_apart(*command, "--workers", 1, env=ASCII_ONLY)
        assert result.status == 0, result.err
    assert (out / "data/validación-00000.parquet").is_file()

    # A program that imports trueink keeps its own locale.
    (out / "data/validación-00000.parquet").unlink()
    code = f"""if True:
        import trueink
        from trueink.cli.main import main
        try:
            main(["build", {str(recipe)!r}, "--out", {str(out)!r}])
        except SystemExit as stop:
            print(stop.code, len(list(trueink.open_dataset({str(out)!r}, {"validación"!a}))))"""
    done = subprocess.run([sys.executable, "-c", code], env=ASCII_ONLY, capture_output=True, text=True)
    assert done.stdout.endswith("1 of them kept from before.\n0 2\n"), done.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_running_out_of_memory_gets_one_plain_message(tmp_path, monkeypatch, capfd, workers):
    def too_large_for_the_cap(sample):
        before = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 2**26, before[1]))
        try:
            return bytearray(2**30)
        finally:
            resource.setrlimit(resource.RLIMIT_AS, before)

    with monkeypatch.context() as patch:
        patch.setattr(shard_job, "row_of", too_large_for_the_cap)
        result = run("build", *SMALL, "--workers", workers, "--out", tmp_path)
    assert result.status == 1 and result.err.splitlines()[-1].startswith("Error: Out of memory.")
    assert "Traceback" not in result.err + capfd.readouterr().err
    built(tmp_path, *SMALL, "--workers", 1)


def test_a_split_named_like_the_card_is_built_and_exported(tmp_path, load_dataset):
    stored = built(tmp_path / "stored", recipe_with(tmp_path, "README.md"), "--workers", 1)
    for format in ("files", "trl"):
        result = run("export", stored, "--format", format, "--workers", 1, "--out", tmp_path / format)
        assert result.status == 0, result.err
    for folder in (stored, tmp_path / "files", tmp_path / "trl"):
        assert load_dataset(folder).num_rows == {"README.md": 2}
