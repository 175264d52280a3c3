"""The only code that writes goldens. It decides everything first, so a refusal leaves the folder as it was."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from trueink.checks.golden import files
from trueink.checks.golden.compare import Comparison, compare
from trueink.checks.golden.listing import FILE, Listing, Pin, standard_pins
from trueink.engine.registry import Entry
from trueink.errors import DataError, GenerationError, UsageError
from trueink.records.sample import Sample


def update(
    folder: Path, entries: Sequence[Entry] | None = None, pins: Sequence[Pin] = (), *, force: bool = False
) -> Iterator[str]:
    """Bring up to date these `pins`, or else the cases of these tasks, or else all. Yields a line for each step."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"--dir must be a folder, but {folder} is a file.")
    before = Listing.read(folder) if (folder / FILE).exists() else None
    listing = before or Listing.new(folder, every_task=entries is None)
    listed = {pin.task for pin in listing.pins}
    listing = listing.extended(pins or standard_pins(entry for entry in entries or () if entry.id not in listed))
    orphans = files.orphans(folder, listing.pins)
    if not before and not force and (unlisted := [id for id in orphans if files.is_golden(folder, id)]):
        raise DataError(
            f"{folder} has no {FILE}, yet holds cases such as {unlisted[0]}, which a new list would orphan. "
            f"Restore {FILE}, or use --force. Nothing was written."
        )

    def is_chosen(id: str) -> bool:
        return entries is None or any(id.startswith(f"{entry.id}/") for entry in entries)

    chosen = pins or [pin for pin in listing.pins if is_chosen(pin.id)]
    stale = [found for pin in chosen if not (found := compare(folder, pin)).passed]
    _refuse_surprises(stale, force)

    if listing != before:
        files.replace(listing.file, listing.text.encode())
        yield f"wrote {listing.file}"
    for found in stale:
        assert found.sample
        _write(folder, found.id, found.sample)
        yield f"{'updated' if found.changed else 'wrote'} {folder / found.id}"
    for id in () if pins else filter(is_chosen, orphans):
        yield _remove(folder, id)
    yield f"{len(stale)} written, {len(chosen) - len(stale)} unchanged."


def _refuse_surprises(stale: Sequence[Comparison], force: bool) -> None:
    if failed := [found for found in stale if found.sample is None]:
        raise GenerationError("\n".join(["Nothing was written.", *map(str, failed)]))
    if not force and (drifted := [found for found in stale if found.changed and not found.version_raised]):
        heading = f"{len(drifted)} of the cases changed, and no version was raised. Nothing was written."
        mend = (
            "If the change is meant, raise the version of the task, its wording, its scene or the kit; or use --force."
        )
        raise DataError("\n".join([heading, *map(str, drifted), mend]))


def _write(folder: Path, id: str, sample: Sample) -> None:
    # The record goes last: until then it shows the old versions, so an interrupted update can be run again.
    files.replace(files.file_of(folder, id, ".png"), files.smallest_png(sample.image()))
    files.replace(files.file_of(folder, id, ".svg"), sample.svg.encode())
    files.replace(files.file_of(folder, id, ".json"), f"{files.record_text(sample.record())}\n".encode())


def _remove(folder: Path, id: str) -> str:
    if not files.is_golden(folder, id):
        return f"kept {folder / id}, which is not a golden. The check fails until you move it."
    for suffix in files.SUFFIXES:
        files.file_of(folder, id, suffix).unlink(missing_ok=True)
    with suppress(OSError):  # The task's folder stays if anything else is in it.
        (folder / id).parent.rmdir()
    return f"removed {folder / id}, which {FILE} does not list"
