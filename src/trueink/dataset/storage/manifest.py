"""manifest.json: what a stored dataset holds. It is written last, so only a whole dataset has one."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from trueink.errors import DataError, UsageError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
CARD = "README.md"
DATA = "data"
UNFINISHED = ".unfinished"
SPLIT_NAME = re.compile(r"\w+(?:\.\w+)*")
_MAX_BYTES = 2**29  # twice the manifest of the largest build


class Stored(BaseModel):
    """Unknown keys are passed over, so that a later release may add some within one format version."""

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class Shard(Stored):
    path: str
    rows: Annotated[int, Field(ge=1, le=2**40)]
    bytes: Annotated[int, Field(ge=0)]
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Split(Stored):
    rows: int
    shards: Annotated[list[Shard], Field(min_length=1)]


class Manifest(Stored):
    format_version: int
    recipe: dict[str, Any]
    versions: dict[str, dict[str, Any]]
    splits: Annotated[dict[str, Split], Field(min_length=1)]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for name, split in self.splits.items():
            if not SPLIT_NAME.fullmatch(name):
                raise ValueError(f"{name!r:.80} is not a name for a split")
            pattern = re.compile(rf"{DATA}/{re.escape(name)}-[0-9]+\.parquet")
            for shard in split.shards:
                if not pattern.fullmatch(shard.path):
                    raise ValueError(f"the path {shard.path!r:.80} is not of the form {DATA}/{name}-<number>.parquet")
            if len({shard.path for shard in split.shards}) < len(split.shards):
                raise ValueError(f"the split {name} lists a shard twice")
            if split.rows != sum(shard.rows for shard in split.shards):
                raise ValueError(f"the rows of the split {name} are not the sum of its shards' rows")
        return self

    @property
    def rows(self) -> int:
        return sum(split.rows for split in self.splits.values())

    def shards(self) -> Iterator[tuple[str, int, Shard]]:
        """Every shard in order, with its split and the index there of its first row."""
        for name, split in self.splits.items():
            start = 0
            for shard in split.shards:
                yield name, start, shard
                start += shard.rows


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a finished dataset."""
    file = folder / MANIFEST
    if not file.is_file():
        if (folder / UNFINISHED).is_dir():
            raise DataError(f"The dataset in {folder} is unfinished. Run its `trueink build` command again.")
        lack = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise UsageError(f"{folder} is not a dataset: {lack}. Name a folder that `trueink build` made.")
    try:
        return Manifest.model_validate(read_versioned(file))
    except ValidationError as error:
        raise _damaged(file, first_problem(error)) from None


def read_versioned(file: Path) -> dict[str, Any]:
    """A JSON object of a format version that this release knows."""
    if file.stat().st_size > _MAX_BYTES:
        raise _damaged(file, "it is larger than any manifest")
    try:
        fields = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise _damaged(file, f"it is not valid JSON ({error})") from None
    if not isinstance(fields, dict) or "format_version" not in fields:
        raise _damaged(file, "it has no format_version")
    if fields["format_version"] != FORMAT_VERSION:
        raise DataError(
            f"{file} has the unknown format version {fields['format_version']!r:.40}; this trueink reads version "
            f"{FORMAT_VERSION}. Upgrade trueink."
        )
    return fields


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    place, reason = ".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")
    return f"{place!r:.120}: {reason}" if place else reason


def _damaged(file: Path, reason: str) -> DataError:
    return DataError(f"{file} is damaged or is not trueink's: {reason}. Copy or build the dataset again.")
