"""A real Dask cluster on loopback."""

import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster
from support.command import run
from support.stored import CHEAP_TASK, built, contents, shards, start, wait_until

BUILD = ("--task", CHEAP_TASK, "--count", 90, "--shard-size", 3)


@pytest.fixture
def client(tmp_path):
    options = {"n_workers": 2, "threads_per_worker": 2, "local_directory": tmp_path / "dask"}
    with (
        LocalCluster(processes=True, host="127.0.0.1", dashboard_address=None, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_cluster_that_loses_a_worker_gives_the_same_dataset_and_other_versions_are_refused(client, tmp_path):
    out, on_cluster = tmp_path / "out", ("--scheduler", client.scheduler.address)
    victim, survivor = client.run(os.getpid).items()
    process = start("build", *BUILD, *on_cluster, "--out", out)
    wait_until(lambda: len(shards(out)) >= 2)
    os.kill(victim[1], signal.SIGKILL)
    assert len(shards(out)) < 30
    said = process.communicate(timeout=120)[1]
    assert process.returncode == 0 and "90/90 rows" in said, said
    assert contents(out) == contents(built(tmp_path / "local", *BUILD))

    client.run(exec, "import trueink._version; trueink._version.__version__ = '0'", {}, workers=[survivor[0]])
    result = run("build", *BUILD, *on_cluster, "--out", tmp_path / "refused")
    assert result.status == 1 and f"other versions: versions.{CHEAP_TASK}.package" in result.err
    assert not (tmp_path / "refused").exists()


def test_a_scheduler_that_is_not_there_gets_one_message(tmp_path, monkeypatch):
    monkeypatch.setattr("trueink.dataset.running.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = run("build", *BUILD, "--scheduler", address, "--out", tmp_path / "out")
    assert result.status == 1 and "No Dask scheduler answers" in result.err
    assert run("build", *BUILD, "--scheduler", "", "--out", tmp_path / "out").status == 2
    assert not (tmp_path / "out").exists()
