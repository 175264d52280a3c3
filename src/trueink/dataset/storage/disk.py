"""Files that appear whole or not at all, under names that no locale changes."""

import os
from pathlib import Path


def path_in(folder: Path, stored: str) -> Path:
    """The file that a manifest names. Its name on disk is UTF-8, whatever this process's locale."""
    return folder / os.fsdecode(stored.encode())


def stored_name(name: str) -> str:
    """A name on disk as a manifest would write it."""
    return os.fsencode(name).decode(errors="replace")


def publish(draft: Path, file: Path) -> None:
    """Moves a finished file into place, once it would survive a power cut."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())
    draft.replace(file)


def publish_text(text: str, drafts: Path, file: Path) -> None:
    draft = drafts / file.name
    draft.write_text(text, encoding="utf-8")
    publish(draft, file)
