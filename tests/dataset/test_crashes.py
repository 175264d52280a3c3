"""Real signals and a real limit on file size, against the command in a process of its own."""

import os
import resource
import shutil
import signal
from contextlib import contextmanager, suppress

import psutil
import pytest
from support.command import run, run_apart
from support.stored import CHEAP_TASK, built, contents, flip_a_byte, has_ended, shards, start, times, wait_until

import trueink

BUILD = ("--task", CHEAP_TASK, "--count", 60, "--shard-size", 3, "--workers", 2)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return built(tmp_path_factory.mktemp("whole"), *BUILD)


@contextmanager
def frozen_midway(args, is_midway):
    """The command and its workers, stopped so that the test cannot lose a race with them."""
    process = start(*args)
    try:
        wait_until(is_midway)
        os.killpg(process.pid, signal.SIGSTOP)
        yield process, psutil.Process(process.pid).children()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def building(out):
    return frozen_midway(["build", *BUILD, "--out", out], lambda: len(shards(out)) >= 3)


def resumed(process):
    os.killpg(process.pid, signal.SIGCONT)
    return process.communicate(timeout=60)[1]


def assert_carries_on(out, whole, kept):
    before = times(kept)
    assert contents(built(out, *BUILD)) == contents(whole)
    assert times(kept) == before


@pytest.mark.parametrize(
    ("blow", "status", "words"),
    [
        (lambda parent, workers: parent.kill(), -signal.SIGKILL, ""),
        (lambda parent, workers: os.killpg(parent.pid, signal.SIGINT), 130, "Interrupted"),
        (lambda parent, workers: workers[0].kill(), 1, "A worker was killed by signal 9"),
    ],
    ids=["sigkill", "ctrl-c", "dead-worker"],
)
def test_the_same_command_carries_on_and_no_worker_is_left(tmp_path, whole, blow, status, words):
    with building(tmp_path) as (process, workers):
        assert len(workers) == 2
        blow(process, workers)
        said = resumed(process)
        wait_until(lambda: all(map(has_ended, workers)), 10)
    assert process.returncode == status and words in said and "Traceback" not in said
    assert 3 <= len(shards(tmp_path)) < 20
    assert_carries_on(tmp_path, whole, shards(tmp_path))


def test_an_unfinished_dataset_never_looks_whole(tmp_path, whole, load_dataset):
    out = tmp_path / "out"
    with building(out):
        before = times(out.rglob("*"))
        second = run("build", *BUILD, "--out", out)
        assert second.status == 1 and "already running" in second.err
        assert times(out.rglob("*")) == before
    with pytest.raises(trueink.DataError, match="unfinished"):
        trueink.open_dataset(out)
    for command in (["validate", out], ["export", out, "--format", "files", "--out", tmp_path / "files"]):
        result = run(*command)
        assert result.status == 1 and "unfinished" in result.err
    with pytest.raises(Exception, match="num_examples=60"):
        load_dataset(out)
    assert "another recipe" in run("build", *BUILD, "--seed", 1, "--out", out).err

    damaged, misplaced, *kept = shards(out)
    flip_a_byte(damaged)
    shutil.copy(kept[0], misplaced)
    assert_carries_on(out, whole, kept)


def test_a_file_that_cannot_grow_stops_the_build_cleanly(tmp_path, whole):
    limit = max(file.stat().st_size for file in shards(whole)) - 1

    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    result = run_apart("build", *BUILD, "--out", tmp_path, preexec_fn=limited)
    assert result.status == 1 and "File too large" in result.err and "Traceback" not in result.err
    assert_carries_on(tmp_path, whole, shards(tmp_path))


def test_a_billion_rows_start_at_once(tmp_path):
    args = ["build", "--task", CHEAP_TASK, "--count", 10**9, "--workers", 2, "--out", tmp_path]
    with frozen_midway(args, lambda: len(list(tmp_path.glob(".unfinished/run-*/" + "?" * 32))) == 2) as (
        process,
        workers,
    ):
        assert psutil.Process(process.pid).memory_info().rss < 400e6
        process.kill()
        resumed(process)
        wait_until(lambda: all(map(has_ended, workers)), 5)


def test_a_killed_export_leaves_no_folder_and_can_be_run_again(tmp_path, whole):
    args = ["export", whole, "--format", "files", "--scale", 0.5, "--workers", 2, "--out", tmp_path / "files"]
    with frozen_midway(args, lambda: any(tmp_path.rglob("*.png"))):
        assert "already running" in run(*args).err
    assert not (tmp_path / "files").exists() and not any(tmp_path.rglob("metadata.jsonl"))
    assert run(*args).status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["files"]
    assert len(list(tmp_path.rglob("*.png"))) == 60
