"""Runs the audit: draws the seeds, spreads them over processes, and gathers each query's findings."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from trueink.checks.audit.findings import Finding
from trueink.checks.audit.leaks import leaks
from trueink.checks.audit.observe import Failure, Observation, Subject, observe
from trueink.checks.audit.soundness import generation, soundness
from trueink.engine.generate import MAX_SEED
from trueink.engine.registry import Entry
from trueink.errors import Error
from trueink.kit.rng import named_stream
from trueink.picture.raster import require_cairo

_CHUNK = 10


@dataclass(frozen=True)
class Result:
    task: str
    query_id: str
    samples: int
    findings: Sequence[Finding]

    @property
    def passed(self) -> bool:
        return not any(finding.failed for finding in self.findings)


def subjects_of(entries: Iterable[Entry]) -> list[Subject]:
    return [Subject(entry, query_id) for entry in entries for query_id in entry.query_ids]


def audit(
    subjects: Sequence[Subject], count: int, seed: int, workers: int = 1, advance: Callable[[], object] = lambda: None
) -> Iterator[Result]:
    """A result for each subject, from `count` samples. It depends on neither `workers` nor the other subjects."""
    require_cairo()
    with _mapper(min(workers, -(-count * len(subjects) // _CHUNK))) as spread:
        batches = (spread(partial(observe, subject), _seeds(subject, count, seed)) for subject in subjects)
        batch = next(batches, ())
        for subject in subjects:
            # Workers go on to the next subject while this one is judged. No more than two are ever held.
            following, outcomes = next(batches, ()), []
            for outcome in batch:
                outcomes.append(outcome)
                advance()
            yield _judge(subject, outcomes)
            batch = following


def _seeds(subject: Subject, count: int, seed: int) -> list[int]:
    rng = named_stream("audit", seed, subject.entry.id, subject.query_id)
    return [rng.randint(0, MAX_SEED) for _ in range(count)]


def _judge(subject: Subject, outcomes: Sequence[Observation | Failure]) -> Result:
    seen = [outcome for outcome in outcomes if isinstance(outcome, Observation)]
    findings = [generation([outcome for outcome in outcomes if isinstance(outcome, Failure)])]
    if seen:
        findings += [*soundness(subject, seen), *leaks(subject, seen)]
    return Result(subject.entry.id, subject.query_id, len(seen), findings)


@contextmanager
def _mapper(workers: int) -> Iterator[Callable[..., Iterable[Any]]]:
    if workers <= 1:
        yield map
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield partial(pool.map, chunksize=_CHUNK)
    except BrokenExecutor as error:
        raise Error("A worker died, perhaps for lack of memory. Run the audit again with fewer --workers.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the command, and end when it ends, however it does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
