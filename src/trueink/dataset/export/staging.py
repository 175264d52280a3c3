"""A folder that appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trueink.dataset.storage.disk import locked
from trueink.errors import Error, UsageError


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """A hidden folder beside `out`, which becomes `out` if the block succeeds, and is removed if not."""
    place = out.resolve()
    if place.exists():
        if not place.is_dir() or any(place.iterdir()):
            raise UsageError(f"{out} is not an empty folder. Nothing was changed. Give --out a new or empty one.")
        if os.path.ismount(place) or place == Path.cwd():
            raise UsageError(f"An export replaces its folder, and {out} is in use. Give --out a new folder inside it.")
    stage = place.with_name(f".{place.name[:50]}.trueink-partial")
    stage.mkdir(parents=True, exist_ok=True)
    with locked(stage, f"Another export to {out} is already running. Wait for it, or give --out another folder."):
        draft = stage / "draft"
        try:
            shutil.rmtree(draft, ignore_errors=True)  # what a killed export left
            draft.mkdir()
            yield draft
            draft.replace(place)
        except OSError as error:
            raise Error(f"Could not export to {out}: {error.strerror or error}. Mend that and run it again.") from None
        finally:
            shutil.rmtree(stage, ignore_errors=True)
