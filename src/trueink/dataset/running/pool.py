"""Runs jobs in worker processes that never outlive their parent.

`concurrent.futures` does not serve here: it cannot stop a running job or report from inside one, and it hangs when
a worker is killed while it sends a result.
"""

import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar, cast

from trueink.errors import Error, is_out_of_memory, whole_number

MAX_WORKERS = 1024
# A worker without memory may be unable to send anything, so it says so with its exit code.
_OUT_OF_MEMORY = 12

Job = TypeVar("Job")
Result = TypeVar("Result")
# A job calls this with the number of rows that it has just finished.
Tick = Callable[[int], None]
# Told the rows done and the rows in all: once before the work, and again as it goes.
Progress = Callable[[int, int], None]


def ticker(progress: Progress, done: int, total: int) -> Tick:
    def tick(rows: int) -> None:
        nonlocal done
        done = min(total, done + rows)
        progress(done, total)

    tick(0)
    return tick


def worker_count(asked: int | None) -> int:
    """What was asked for, or else every core that this process may use."""
    if asked is not None:
        return whole_number("--workers", asked, 1, MAX_WORKERS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # A container sees all of its host's cores, whatever its quota.
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def run_jobs(
    work: Callable[[Job, Tick], Result], jobs: Iterable[Job], take: Callable[[Result], None], tick: Tick, workers: int
) -> None:
    """Gives `take` each job's result, in any order. Jobs are drawn only as workers fall free."""
    waiting = iter(jobs)
    first = list(islice(waiting, workers))
    if len(first) <= 1:
        for job in chain(first, waiting):
            take(work(job, tick))
        return
    # A forked worker starts with everything imported. Only Linux's system libraries bear it.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    processes: dict[Connection, BaseProcess] = {}
    try:
        for job in first:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, job, theirs), daemon=True)
            process.start()
            processes[ours] = process
            theirs.close()
        busy = set(processes)
        while busy:
            for pipe in cast(list[Connection], wait(busy)):
                kind, value = _receive(pipe, processes[pipe])
                if kind == "tick":
                    tick(value)
                    continue
                if (following := next(waiting, None)) is None:
                    busy.remove(pipe)
                else:
                    with suppress(ConnectionError):  # a dead worker is reported at the next read
                        pipe.send(following)
                take(value)
    finally:
        for process in processes.values():
            process.kill()
        for pipe, process in processes.items():
            process.join()
            pipe.close()


def _receive(pipe: Connection, process: BaseProcess) -> tuple[str, Any]:
    try:
        kind, value = pipe.recv()
    except (EOFError, OSError):
        process.join()
        code = process.exitcode or 0
        if code == _OUT_OF_MEMORY:
            raise MemoryError from None
        cause = f"was killed by signal {-code}, perhaps for want of memory" if code < 0 else "crashed"
        raise Error(f"A worker {cause}. Run the same command again, with fewer --workers if it recurs.") from None
    if kind == "error":
        raise value
    return kind, value


def _serve(work: Callable[[Job, Tick], Any], job: Job, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent ends us.
    try:
        threading.Thread(target=_die_with_parent, daemon=True).start()
        _do_jobs(work, job, pipe)
    except Exception as error:
        if is_out_of_memory(error):
            os._exit(_OUT_OF_MEMORY)
        raise


def _do_jobs(work: Callable[[Job, Tick], Any], job: Job, pipe: Connection) -> None:
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send(("done", work(job, lambda rows: pipe.send(("tick", rows)))))
            except (Error, OSError) as error:
                pipe.send(("error", error))
            job = pipe.recv()


def _die_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)
