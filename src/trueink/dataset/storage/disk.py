"""Locks that end with their process, and files that appear whole or not at all."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trueink.errors import Error

_held: set[int] = set()


def _drop_inherited_locks() -> None:
    """A forked worker would otherwise keep a killed parent's lock for as long as it took to die."""
    while _held:
        os.close(_held.pop())


os.register_at_fork(after_in_child=_drop_inherited_locks)


@contextmanager
def locked(path: Path, refusal: str) -> Iterator[None]:
    """Holds the kernel's lock on a folder or a file, which writes nothing."""
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    _held.add(handle)
    try:
        with suppress(OSError):  # Some cluster file systems have no locks; that must not stop all work on them.
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Error(refusal) from None
        yield
    finally:
        _held.remove(handle)
        os.close(handle)


def publish(draft: Path, file: Path) -> None:
    """Moves a finished file into place, once it would survive a power cut."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())
    draft.replace(file)


def publish_text(text: str, drafts: Path, file: Path) -> None:
    draft = drafts / file.name
    draft.write_text(text, encoding="utf-8")
    publish(draft, file)
