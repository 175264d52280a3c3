"""Files that appear whole or not at all."""

import os
from pathlib import Path


def publish(draft: Path, file: Path) -> None:
    """Moves a finished file into place, once it would survive a power cut."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())
    draft.replace(file)


def publish_text(text: str, drafts: Path, file: Path) -> None:
    draft = drafts / file.name
    draft.write_text(text, encoding="utf-8")
    publish(draft, file)
