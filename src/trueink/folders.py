"""Folders that appear whole or not at all, locks that end with their process, and the litter that we overlook."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trueink.errors import Error, UsageError

# What a file manager, a file system or the Hugging Face Hub leaves in a folder of its own accord.
LITTER = frozenset({".DS_Store", ".gitattributes", "Thumbs.db", "desktop.ini", "lost+found"})

_held: set[int] = set()


def names_in(folder: Path) -> set[str]:
    """All but the litter."""
    return {path.name for path in folder.iterdir()} - LITTER if folder.is_dir() else set()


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


def require_empty(out: Path) -> None:
    if not out.is_dir() or names_in(out):
        raise UsageError(f"{out} is not an empty folder. Nothing was changed. Give --out a new or empty one.")


@contextmanager
def staged(out: Path, what: str, check_replaceable: Callable[[Path], None] = require_empty) -> Iterator[Path]:
    """A hidden folder beside `out`, which takes its place if the block succeeds, and is removed if not.

    `what` names the contents in messages, as in "export". If `out` exists, `check_replaceable` raises unless all that
    it holds may be lost. Its permissions and its litter are kept.
    """
    place = Path(os.path.realpath(out))

    def check() -> None:
        if not os.path.lexists(place):
            return
        check_replaceable(out)
        if os.path.ismount(place) or Path.cwd().is_relative_to(place):
            raise UsageError(f"The {what} replaces its folder, and {out} is in use. Give --out a new folder inside it.")

    check()
    work = place.with_name(f".{place.name[:50]}.trueink-partial")
    draft, earlier = work / "draft", work / "earlier"
    try:
        work.mkdir(parents=True, exist_ok=True)
        with locked(work, f"A command that writes {out} is already running. Wait for it, or give another --out."):
            try:
                for left_by_a_killed_run in (draft, earlier):
                    shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
                draft.mkdir()
                if place.exists():
                    shutil.copymode(place, draft)  # first, so that a private folder's contents are never readable
                yield draft
                check()
                if place.exists():
                    _copy_litter(place, draft)
                    place.rename(earlier)
                draft.rename(place)
            finally:
                if earlier.exists() and not place.exists():
                    earlier.rename(place)
                shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        reason = error.strerror or error
        raise Error(f"Could not write the {what} to {out}: {reason}. Mend that and run it again.") from None


def _copy_litter(place: Path, draft: Path) -> None:
    for file in place.iterdir():
        if file.name in LITTER and file.is_dir():
            shutil.copytree(file, draft / file.name, symlinks=True)
        elif file.name in LITTER:
            shutil.copy2(file, draft, follow_symlinks=False)
