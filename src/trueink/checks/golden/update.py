"""The only code that writes goldens. It decides everything first, so a refusal leaves the folder as it was."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from trueink.checks.golden import files
from trueink.checks.golden.compare import Comparison, compare
from trueink.checks.golden.digests import Digests
from trueink.checks.golden.listing import FILE, Listing
from trueink.checks.golden.pins import DIGESTS, PNG, RECORD, SMALL_IMAGE, SUFFIXES, SVG, Pin, among, standard_pins
from trueink.checks.golden.small_image import small_image
from trueink.engine.entry import Entry
from trueink.errors import DataError, Error, GenerationError, UsageError
from trueink.records.sample import Sample

_CONTENTS: dict[str, Callable[[Sample], bytes]] = {
    PNG: lambda sample: files.smallest_png(sample.image()),
    SMALL_IMAGE: lambda sample: small_image(sample.image()),
    SVG: lambda sample: sample.svg.encode(),
    RECORD: lambda sample: f"{files.record_text(sample.record())}\n".encode(),
    DIGESTS: lambda sample: Digests.of(sample.svg, sample.record()).as_text().encode(),
}


def update(
    folder: Path, entries: Sequence[Entry] | None = None, pins: Sequence[Pin] = (), *, force: bool = False
) -> Iterator[str]:
    """Bring up to date these `pins`, or else the cases of these tasks, or else all. Yields a line for each step."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"--dir must be a folder, but {folder} is a file.")
    folder.mkdir(parents=True, exist_ok=True)
    with _turn_at(folder):
        yield from _update(folder, entries, pins, force)


@contextmanager
def _turn_at(folder: Path) -> Iterator[None]:
    """Waits for other updates, each of which would write back the list as it had read it."""
    with ExitStack() as held:
        while sys.platform != "win32":  # Windows cannot lock a folder.
            from trueink.folders import locked

            try:
                held.enter_context(locked(folder, "Another update is running."))
                break
            except Error:
                time.sleep(0.1)
        yield


def _update(folder: Path, entries: Sequence[Entry] | None, pins: Sequence[Pin], force: bool) -> Iterator[str]:
    before = Listing.read(folder) if (folder / FILE).exists() else None
    listing = before or Listing.new(folder, every_task=entries is None)
    listed = {pin.task for pin in listing.pins(entries)}
    listing = listing.extended(pins or standard_pins(entry for entry in entries or () if entry.id not in listed))
    required = listing.pins(entries)
    orphans = files.orphans(folder, required)
    if not before and not force and (unlisted := [id for id in orphans if files.is_golden(folder, id)]):
        raise DataError(
            f"{folder} has no {FILE}, yet holds cases such as {unlisted[0]}, which a new list would orphan. "
            f"Restore {FILE}, or use --force. Nothing was written."
        )

    chosen = pins or required
    compared = ((pin, compare(folder, pin)) for pin in chosen)
    stale = [(pin, found) for pin, found in compared if not found.passed or found.has_new_keys]
    _refuse_surprises([found for _, found in stale], force)

    if listing != before:
        files.replace(listing.file, listing.text.encode())
        yield f"wrote {listing.file}"
    for pin, found in stale:
        _write(pin, found)
        yield f"{'wrote' if found.missing and not found.changed else 'updated'} {folder / found.id}"
    for id in () if pins else among(entries, orphans):
        yield _remove(folder, id)
    yield f"{len(stale)} written, {len(chosen) - len(stale)} unchanged."


def _refuse_surprises(stale: Sequence[Comparison], force: bool) -> None:
    if failed := [found for found in stale if found.sample is None]:
        raise GenerationError("\n".join(["Nothing was written.", *map(str, failed)]))
    if not force and (drifted := [found for found in stale if found.changed and not found.raised_versions]):
        heading = f"{len(drifted)} of the cases changed, and no version was raised. Nothing was written."
        mend = "If the change is meant, raise the version of the task, its wording or its scene; or use --force."
        raise DataError("\n".join([heading, *map(str, drifted), mend]))


def _write(pin: Pin, found: Comparison) -> None:
    assert found.sample
    for suffix in pin.suffixes:
        files.replace(found.file(suffix), _CONTENTS[suffix](found.sample))
    for suffix in found.spare:
        found.file(suffix).unlink()


def _remove(folder: Path, id: str) -> str:
    if not files.is_golden(folder, id):
        return f"kept {folder / id}, which is not a golden. The check fails until you move it."
    for suffix in SUFFIXES:
        files.file_of(folder, id, suffix).unlink(missing_ok=True)
    with suppress(OSError):  # The task's folder stays if anything else is in it.
        (folder / id).parent.rmdir()
    return f"removed {folder / id}, which {FILE} does not list"
