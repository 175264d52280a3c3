"""Progress on stderr: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

_BAR_SECONDS = 0.1
_LOG_SECONDS = 10.0


@contextmanager
def progress_of(label: str) -> Iterator[Callable[[int, int], None]]:
    """A function to call with the rows done and the rows in all. The rate counts from its first call."""
    on_terminal = sys.stderr.isatty()
    began: tuple[float, int] | None = None
    shown_at = 0.0

    def report(done: int, total: int) -> None:
        nonlocal began, shown_at
        now = time.monotonic()
        if not total or (began and done < total and now - shown_at < (_BAR_SECONDS if on_terminal else _LOG_SECONDS)):
            return
        began, shown_at = began or (now, done), now
        words = f"{done:,}/{total:,} rows"
        if done > began[1] and now > began[0]:
            rate = (done - began[1]) / (now - began[0])
            words += f", {rate:,.1f} rows/s, {timedelta(seconds=round((total - done) / rate))} left"
        show(done, total, words)

    with _bar(label) if on_terminal else _log(label) as show:
        yield report


@contextmanager
def _log(label: str) -> Iterator[Callable[[int, int, str], None]]:
    yield lambda done, total, words: print(f"{label} {done * 100 // total}%: {words}", file=sys.stderr, flush=True)


@contextmanager
def _bar(label: str) -> Iterator[Callable[[int, int, str], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = (label, BarColumn(), TaskProgressColumn(), "{task.description}")
    # No refreshing thread: workers are forked while the bar shows.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, redirect_stderr=False) as bar:
        task = bar.add_task("", visible=False)
        yield lambda done, total, words: bar.update(
            task, completed=done, total=total, description=words, visible=True, refresh=True
        )
