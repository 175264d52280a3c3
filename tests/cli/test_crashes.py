"""A full disk, a cap on memory, a looping link and a closed pipe each end a command plainly."""

import os
import resource
import subprocess

import pytest
from support.command import COMMAND, run, run_apart

TASK = "hole_fill_piece_label"


def limit(what, size):
    return lambda: resource.setrlimit(what, (size, size))


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dataset")
    assert run("build", "--task", TASK, "--count", 1, "--workers", 1, "--out", folder).status == 0
    return folder


def test_a_sample_that_does_not_fit_keeps_the_earlier_one_and_allows_the_retry(tmp_path):
    run("sample", TASK, "--out", tmp_path)
    earlier = {file: file.read_bytes() for file in tmp_path.iterdir()}
    again = ("sample", TASK, "--seed", 1, "--scale", 2, "--out", tmp_path)
    failed = run_apart(*again, preexec_fn=limit(resource.RLIMIT_FSIZE, 2000))
    assert failed.status == 1
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == earlier
    assert "Nothing was changed" in failed.err
    assert run(*again).status == 0
    assert (tmp_path / "sample.svg").read_bytes() != earlier[tmp_path / "sample.svg"]


def test_a_raster_too_large_for_a_cap_on_memory(tmp_path):
    large = ("sample", TASK, "--scale", 11, "--out", tmp_path)
    status, _, err = run_apart(*large, preexec_fn=limit(resource.RLIMIT_AS, 450 * 2**20))
    assert (status, err.count("\n")) == (1, 1)
    assert err.startswith("Error: Out of memory.")


def test_a_libcairo_that_does_not_fit_is_not_called_missing(tmp_path):
    (tmp_path / "cairocffi.py").write_text("raise OSError('libcairo.so.2: failed to map segment from shared object')")
    assert run_apart("sample", TASK, "--out", "out", cwd=tmp_path).err.startswith("Error: Out of memory.")


@pytest.mark.parametrize("out", ["link", "link/inside"])
@pytest.mark.parametrize(
    "command",
    [
        f"sample {TASK} --out",
        f"build --task {TASK} --count 1 --out",
        f"golden update --task {TASK} --dir",
        "export DATASET --format files --workers 1 --out",
        "view DATASET --workers 1 --out",
    ],
)
def test_an_output_that_is_a_link_to_itself(tmp_path, dataset, command, out):
    (tmp_path / "link").symlink_to("link")
    status, _, err = run(*(dataset if word == "DATASET" else word for word in command.split()), tmp_path / out)
    assert status in (1, 2)
    assert err.startswith("Error: ") and err.count("\n") == 1
    assert str(tmp_path / "link") in err and "Errno" not in err
    assert list(tmp_path.iterdir()) == [tmp_path / "link"]


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_a_command_quietly(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run([*COMMAND, "list", TASK], stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
