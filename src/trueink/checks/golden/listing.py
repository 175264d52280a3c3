"""cases.toml: the list of what a golden folder must hold. Format 1 is read for ever."""

import json
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from trueink.dataset.planning.recipe_file import as_saved
from trueink.engine.generate import checked_request
from trueink.engine.registry import Entry, select
from trueink.errors import DataError, UsageError, unknown
from trueink.kit.rng import digest

FILE = "cases.toml"
FORMAT = 1
_MAX_BYTES = 2**20
_STANDARD_LEVELS = (3, 1, 5)
_CASE_DEFAULTS = {"task": None, "seed": 0, "level": 3, "params": None}
_HEADER = f"""# The cases that this folder must hold. After an edit, run `trueink golden update`.
format = {FORMAT}
"""
_EVERY_TASK = """
# At least three cases of every task, covering each of its queries.
every_task = true
"""


@dataclass(frozen=True)
class Pin:
    """What names one sample."""

    task: str
    seed: int
    level: int
    params: Mapping[str, Any]

    @classmethod
    def checked(cls, task: object, seed: object, level: object, params: object) -> Self:
        request = checked_request(task, seed, level, params)
        return cls(request.entry.id, request.seed, request.level, request.pins)

    @property
    def id(self) -> str:
        """The path of its files within the folder, without their suffixes."""
        words = [f"seed-{self.seed}-level-{self.level}"]
        if "query_id" in self.params:
            words.append(self.params["query_id"])
        if self.params.keys() - {"query_id"}:
            words.append(digest(self.params).hex()[:8])
        return f"{self.task}/{'-'.join(words)}"

    def as_toml(self) -> str:
        params = ", ".join(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in self.params.items())
        block = f'\n[[case]]\ntask = "{self.task}"\nseed = {self.seed}\nlevel = {self.level}\n'
        return f"{block}params = {{ {params} }}\n" if params else block


def standard_pins(entries: Iterable[Entry]) -> list[Pin]:
    """Three cases a task, or one for each query if that is more. `every_task` means these, so they never change."""
    pins = []
    for entry in entries:
        queries = entry.query_ids
        for index in range(max(len(_STANDARD_LEVELS), len(queries))):
            params = {"query_id": queries[index % len(queries)]} if len(queries) > 1 else {}
            pins.append(Pin(entry.id, index + 1, _STANDARD_LEVELS[index % len(_STANDARD_LEVELS)], params))
    return pins


@dataclass(frozen=True)
class Listing:
    """The list as its `text`, which keeps a user's comments and order, and the `pins` that it means."""

    file: Path
    text: str
    pins: Sequence[Pin]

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
        return cls._parsed(folder / FILE, _HEADER + _EVERY_TASK * every_task)

    def extended(self, pins: Iterable[Pin]) -> Self:
        blocks = "".join(pin.as_toml() for pin in pins if pin not in self.pins)
        if not blocks:
            return self
        text = self.text.rstrip("\n") + "\n" + blocks
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            raise DataError(f"{self.file} lists its cases inline. Add this one yourself:\n{blocks}") from None
        return self._parsed(self.file, text)

    @classmethod
    def _parsed(cls, file: Path, text: str) -> Self:
        try:
            pins = _pins(tomllib.loads(text))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise DataError(f"{file} is not valid TOML: {error}.") from None
        except UsageError as error:
            raise DataError(f"{file}: {error}") from None
        return cls(file, text, list({pin.id: pin for pin in pins}.values()))


def _filled(table: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    folded = {key.lower(): value for key, value in table.items()}
    if len(folded) < len(table):
        raise UsageError(f"A key is given twice, among {', '.join(table)}.")
    for key in folded:
        if key not in defaults:
            raise unknown("key", key, defaults)
    return {**defaults, **folded}


def _pins(document: Mapping[str, Any]) -> list[Pin]:
    version = next((value for key, value in document.items() if key.lower() == "format"), None)
    if type(version) is not int:
        raise UsageError(f"It must begin with the line `format = {FORMAT}`.")
    if version != FORMAT:
        raise UsageError(f"It has format {version!r}, and this trueink reads format {FORMAT}. Upgrade trueink.")
    top = _filled(document, {"format": FORMAT, "every_task": False, "case": []})
    if not isinstance(top["every_task"], bool):
        raise UsageError(f"every_task must be true or false, not {top['every_task']!r}.")
    if not isinstance(top["case"], list) or not all(isinstance(case, dict) for case in top["case"]):
        raise UsageError("Each case must begin with the line `[[case]]`.")
    pins = standard_pins(select(None)) if top["every_task"] else []
    for number, case in enumerate(top["case"], 1):
        try:
            pins.append(Pin.checked(**_filled(case, _CASE_DEFAULTS)))
        except UsageError as error:
            raise UsageError(f"Case {number}: {error}") from None
    return pins
