"""Runs shard jobs on a Dask cluster whose workers share the dataset's folder."""

import asyncio
import socket
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from trueink.dataset.planning.plan import Span
from trueink.dataset.running.pool import Tick
from trueink.dataset.running.shard_job import Made, ShardMaker
from trueink.dataset.storage.folder import first_difference
from trueink.engine.registry import find
from trueink.errors import Error, UsageError
from trueink.picture.raster import require_cairo

_CONNECT_SECONDS = 10
_SAME_INSTALL = "Install the same trueink, and the same packages of tasks, on the scheduler and on every worker."
# Threads would gain nothing under the GIL, and tasks share cached fonts and geometry.
_one_job_at_a_time = threading.Lock()


@contextmanager
def connected(address: str, versions: Mapping[str, Any]) -> Iterator[Any]:
    """A function like `pool.run_jobs`, once every worker now in the cluster is known to have these versions."""
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("--scheduler needs Dask. Install trueink with its extra: trueink[cluster].") from None
    try:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ValueError("it is empty")
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise UsageError(f"{address!r} is not a scheduler's address ({error}). Write it as tcp://HOST:PORT.") from None
    except OSError:
        raise Error(f"No Dask scheduler answers at {address}. Start one, or correct --scheduler.") from None
    try:
        for worker, found in client.run(_check_versions, versions, on_error="return").items():
            if isinstance(found, Error):
                raise found
            if isinstance(found, Exception):
                raise Error(f"The worker {worker} cannot run this trueink ({found!r:.200}). {_SAME_INSTALL}")
        yield partial(_run_jobs, client)
    finally:
        client.close()


def _run_jobs(client: Any, maker: ShardMaker, spans: Iterable[Span], take: Callable[[Made], None], tick: Tick) -> None:
    from distributed import KilledWorker, as_completed
    from distributed.comm.core import CommClosedError

    waiting = iter(spans)
    running: Any = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]
    try:
        while True:
            # Enough to keep the cluster busy as it grows, but never the whole build.
            room = max(0, 2 * sum(client.nthreads().values()) + 16 - running.count())
            running.update([client.submit(_job, maker, span, pure=False) for span in islice(waiting, room)])
            if running.is_empty():
                return
            for future in running.next_batch():
                made = future.result()
                take(made)
                tick(made[0].rows)
    except KilledWorker:
        raise Error("One shard's workers died again and again. See their logs, then run the same command.") from None
    except (CancelledError, asyncio.CancelledError, CommClosedError):
        raise Error("The scheduler was lost. Run the same command again to carry on.") from None
    except ImportError as error:
        raise Error(f"The cluster cannot run this trueink ({error}). {_SAME_INSTALL}") from None


def _check_versions(wanted: Mapping[str, Any]) -> None:
    found = {task: _versions_here(task) for task in wanted}
    if change := first_difference(found, dict(wanted), "versions"):
        raise Error(f"A worker on {socket.gethostname()} has other versions: {change}. {_SAME_INSTALL}")
    require_cairo()


def _versions_here(task: str) -> dict[str, Any] | None:
    try:
        return find(task).versions
    except UsageError:
        return None


def _job(maker: ShardMaker, span: Span) -> Made:
    def check_folder(_rows: int = 0) -> None:
        """Called after every row too, which ends a job whose command has stopped and removed its drafts."""
        if not maker.drafts.is_dir():
            raise Error(
                f"A worker on {socket.gethostname()} cannot see {maker.folder}. "
                "Give --out a folder that every worker has at the same path."
            )

    with _one_job_at_a_time:
        _check_versions(maker.versions)  # A worker may have joined since the build began.
        check_folder()
        return maker(span, check_folder)
