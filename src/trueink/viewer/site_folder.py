"""The site's folder. It appears whole or not at all, and takes the place of nothing but an earlier site."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trueink.errors import UsageError
from trueink.folders import LITTER, staged

_INVENTORY = "trueink-site.json"


@contextmanager
def drafted(out: Path) -> Iterator[Path]:
    """A hidden folder beside `out`, which takes its place if the block succeeds."""
    with staged(out, "site", _check_replaceable) as draft:
        yield draft
        (draft / _INVENTORY).write_text(json.dumps({"files": sorted(_entries(draft))}), encoding="utf-8")


def _entries(folder: Path) -> Iterator[str]:
    return (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.name not in LITTER)


def _check_replaceable(out: Path) -> None:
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
