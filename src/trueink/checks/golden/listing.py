"""cases.toml: the list of what a golden folder must hold. Every format is read for ever."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from trueink.checks.golden.pins import Pin, compact_pins, standard_pins
from trueink.dataset.planning.recipe_file import as_saved
from trueink.engine.entry import Entry
from trueink.engine.registry import select
from trueink.errors import DataError, UsageError, unknown

FILE = "cases.toml"
# The two differ only in `every_task`, whose cases are all whole in the first.
_PLAIN, _COMPACT = 1, 2
_MAX_BYTES = 2**20
_CASE_DEFAULTS = {"task": None, "seed": 0, "level": 3, "params": None}
_CASE_HEADING = re.compile(r"\[\[ *case *\]\]", re.IGNORECASE)
_HEADER = "# The cases that this folder must hold. After an edit, run `trueink golden update`.\n"
_EVERY_TASK = f"""format = {_COMPACT}

# Digests of at least three cases of every task, an image of each task, and a whole case of each scene.
every_task = true
"""


@dataclass(frozen=True)
class Listing:
    """The list as its `text`, which keeps a user's comments and order, and what that means."""

    file: Path
    text: str
    format: int
    every_task: bool
    listed: Sequence[Pin]

    @classmethod
    def read(cls, folder: Path) -> Self:
        file = folder / FILE
        if not file.is_file():
            raise UsageError(
                f"{folder} is not a golden folder: it has no {FILE}. Name the right one, or start it with "
                f"`trueink golden update --dir {folder} --task TASK`."
            )
        if file.stat().st_size > _MAX_BYTES:
            raise DataError(f"{file} is larger than the limit of 1 MB. Split the cases over several folders.")
        return cls._parsed(file, as_saved(file.read_bytes()))

    @classmethod
    def new(cls, folder: Path, *, every_task: bool) -> Self:
        return cls._parsed(folder / FILE, _HEADER + (_EVERY_TASK if every_task else f"format = {_PLAIN}\n"))

    def pins(self, entries: Sequence[Entry] | None) -> list[Pin]:
        """The cases of these tasks, or of all. No other task is imported to find them."""
        built_in = select(None) if entries is None else [entry for entry in entries if not entry.plugin]
        standard = []
        if self.every_task:
            standard = compact_pins(built_in, self.listed) if self.format == _COMPACT else standard_pins(built_in)
        tasks = {entry.id for entry in entries or ()}
        listed = [pin for pin in self.listed if entries is None or pin.task in tasks]
        return list({pin.id: pin for pin in (*standard, *listed)}.values())

    def extended(self, pins: Iterable[Pin]) -> Self:
        blocks = "".join(pin.as_toml() for pin in pins if pin not in self.pins(select(pin.task)))
        if not blocks:
            return self
        text = self.text.rstrip("\n") + "\n" + blocks
        try:
            _document(text)
        except tomllib.TOMLDecodeError:
            raise DataError(f"{self.file} lists its cases inline. Add this one yourself:\n{blocks}") from None
        return self._parsed(self.file, text)

    @classmethod
    def _parsed(cls, file: Path, text: str) -> Self:
        try:
            top = _top(_document(text))
            return cls(file, text, top["format"], top["every_task"], _listed(top["case"]))
        except UsageError as error:
            raise DataError(f"{file}: {error}") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise DataError(f"{file} is not valid TOML: {error}.") from None
        except ValueError:  # Python neither reads nor prints an integer of thousands of digits.
            raise DataError(f"{file} holds a number that is far too long.") from None


def _document(text: str) -> dict[str, Any]:
    # `[[Case]]` and the `[[case]]` that an update appends must be one array.
    text = _CASE_HEADING.sub("[[case]]", text.replace("\N{NO-BREAK SPACE}", " "))
    return tomllib.loads(unicodedata.normalize("NFC", text))


def _folded(table: Mapping[str, Any]) -> dict[str, Any]:
    folded = {key.lower(): value for key, value in table.items()}
    if len(folded) < len(table):
        raise UsageError(f"A key is given twice, among {', '.join(table)}.")
    return folded


def _filled(table: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    folded = _folded(table)
    for key in folded:
        if key not in defaults:
            raise unknown("key", key, defaults)
    return {**defaults, **folded}


def _top(document: Mapping[str, Any]) -> dict[str, Any]:
    version = _folded(document).get("format")
    if type(version) is not int:
        raise UsageError(f"It must begin with the line `format = {_PLAIN}` or `format = {_COMPACT}`, without quotes.")
    if version not in (_PLAIN, _COMPACT):
        raise UsageError(f"It has format {version}, and this trueink reads {_PLAIN} and {_COMPACT}. Upgrade trueink.")
    top = _filled(document, {"format": version, "every_task": False, "case": []})
    if not isinstance(top["every_task"], bool):
        raise UsageError(f"every_task must be true or false, not {top['every_task']!r}.")
    if not isinstance(top["case"], list) or not all(isinstance(case, dict) for case in top["case"]):
        raise UsageError("Each case must begin with the line `[[case]]`.")
    return top


def _listed(cases: Sequence[Mapping[str, Any]]) -> list[Pin]:
    pins = []
    for number, written in enumerate(cases, 1):
        try:
            case = _filled(written, _CASE_DEFAULTS)
            if isinstance(case["task"], str):
                case["task"] = case["task"].strip().lower()
            if isinstance(case["params"], dict):
                case["params"] = _folded(case["params"])
            pins.append(Pin.checked(**case))
        except UsageError as error:
            raise UsageError(f"Case {number}: {error}") from None
    return pins
