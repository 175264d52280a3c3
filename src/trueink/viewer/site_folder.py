"""The site's folder. It appears whole or not at all, and takes the place of nothing but an earlier site."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trueink.dataset.storage.disk import locked
from trueink.errors import Error, UsageError

_INVENTORY = "trueink-site.json"
# What a file browser leaves in any folder that it shows.
_LITTER = (".DS_Store", "Thumbs.db")


@contextmanager
def drafted(out: Path) -> Iterator[Path]:
    """A hidden folder beside `out`, which takes its place if the block succeeds."""
    place = out.resolve()
    _check_replaceable(out)
    work = place.with_name(f".{place.name[:50]}.trueink-site")
    draft, earlier = work / "draft", work / "earlier"
    try:
        work.mkdir(parents=True, exist_ok=True)
        with locked(work, f"Another `trueink view` is writing {out}. Wait for it, or give --out another folder."):
            try:
                for left_by_a_killed_run in (draft, earlier):
                    shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
                draft.mkdir()
                yield draft
                (draft / _INVENTORY).write_text(json.dumps({"files": sorted(_entries(draft))}), encoding="utf-8")
                _check_replaceable(out)
                if place.exists():
                    place.rename(earlier)
                draft.rename(place)
            finally:
                if earlier.exists() and not place.exists():
                    earlier.rename(place)
                shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        raise Error(f"Could not write the site to {out}: {error.strerror or error}.") from None


def _entries(folder: Path) -> Iterator[str]:
    return (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.name not in _LITTER)


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise UsageError(f"--out must be a folder, but {out} is a file.")
    ours: set[str] = set()
    with suppress(OSError, ValueError, LookupError, TypeError):
        ours = {_INVENTORY, *json.loads((out / _INVENTORY).read_bytes())["files"]}
    if other := next((entry for entry in _entries(out) if entry not in ours), None):
        raise UsageError(
            f"{out} holds {other}, which `trueink view` did not write. Nothing was changed. "
            "Give --out a new folder, an empty one or an earlier site."
        )
    if os.path.ismount(out.resolve()) or Path.cwd().is_relative_to(out.resolve()):
        raise UsageError(f"The site replaces its folder, and {out} is in use. Give --out another folder.")
