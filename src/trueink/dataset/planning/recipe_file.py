"""Finds a recipe's file and reads its TOML, however an editor saved it."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from trueink.errors import UsageError, did_you_mean
from trueink.resources import TEMPLATES

MAX_BYTES = 2**20
STARTERS = TEMPLATES / "recipes"


def located(file: Path) -> Path:
    """The file itself, or else the starter with that name."""
    if file.exists() and not file.is_dir():
        return file
    starters = {path.stem: path for path in sorted(STARTERS.glob("*.toml"))}
    if str(file) in starters:
        return starters[str(file)]
    hint = did_you_mean(file, [*starters, *map(str, file.parent.glob("*.toml"))])
    raise UsageError(f"There is no recipe {file}.{hint} Name a TOML file or a starter: {', '.join(starters)}.")


def as_saved(data: bytes) -> str:
    """The text of a file, whichever encoding and line ends an editor gave it."""
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")  # what Windows editors call ANSI
    return re.sub(r"\r+\n?", "\n", text)


def read_toml(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"The recipe cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise UsageError("The recipe is larger than the limit of 1 MB. Name tasks by domain or glob to shorten it.")
    text = as_saved(data).replace("\N{NO-BREAK SPACE}", " ")
    try:
        table = tomllib.loads(unicodedata.normalize("NFC", text))
        repr(table)  # A number of thousands of hex digits parses, but no message could show it.
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The recipe is not valid TOML: {error}.") from None
    return table
