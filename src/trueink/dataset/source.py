"""The rows of a dataset or of a `trueink sample` folder, read alike. Either may come from a stranger."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from trueink.dataset.export.options import Options, checked_options
from trueink.dataset.storage.manifest import MANIFEST, UNFINISHED, read_manifest
from trueink.dataset.storage.parquet import Row
from trueink.dataset.storage.rows import checked_record, compact, reading_record
from trueink.dataset.storage.shards import ShardFile
from trueink.errors import DataError, UsageError, unknown
from trueink.frames import FRAMES, frame_named
from trueink.picture.raster import checked_size
from trueink.records.reframe import canvas_size, reframed
from trueink.scoring.rules import Rules
from trueink.scoring.tries import Replies

Record = dict[str, Any]
# The number of a part of the source, and of a row in that part.
Place = tuple[int, int]

_COLUMNS = ("image", "svg", "record")
_SAMPLE_RECORD = "sample.json"
_MAX_FILE_BYTES = 2**28


class Draw(NamedTuple):
    """What a sample was drawn from, which its twins share. It is in a row's columns as well as in its record."""

    task: str
    level: int
    instance_seed: int

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(*(row[key] for key in cls._fields))


@dataclass(frozen=True)
class Setting:
    """How the model met the rows, and is scored. Unless `resized`, it saw each PNG as it is stored."""

    options: Options
    resized: bool
    rules: Rules

    def following(self, replies: Replies) -> "Setting":
        """With whatever the file of replies states, in place of each option that was left at its default."""
        if not (stated := replies.settings):
            return self
        chosen = asdict(self.rules).items() - asdict(Rules()).items()
        rules = Rules(**{name: stated[name] for name in asdict(self.rules) if name in stated} | dict(chosen))
        frame = stated.get("frame", "pixel") if self.options.frame == "pixel" else self.options.frame
        if self.resized:
            return Setting(replace(self.options, frame=frame_named(frame).name, mode=rules.mode), True, rules)
        scale, max_pixels, multiple = map(stated.get, ("scale", "max_pixels", "multiple"))
        options = checked_options(scale, max_pixels, multiple, frame, rules.mode)
        return Setting(options, (scale, max_pixels) != (None, None), rules)

    def as_seen(self, record: Record) -> Record:
        stored = record["width"], record["height"]
        size = self.options.size_for(*canvas_size(record)) if self.resized else stored
        if (size, self.options.frame) == (stored, record["frame"]):
            return record
        return reframed(record, size, FRAMES[self.options.frame])

    def __str__(self) -> str:
        options = self.options
        cap = options.max_pixels and f"--max-pixels {options.max_pixels} --multiple {options.multiple}"
        size = f" {cap or f'--scale {options.scale:g}'}" if self.resized else ""
        flags = " --thinking" * self.rules.thinking + " --strict" * self.rules.strict
        weight = f" --format-weight {self.rules.format_weight:g}" if self.rules.format_weight else ""
        return f"--frame {options.frame} --mode {options.mode}{size}{flags}{weight}"


@dataclass(frozen=True)
class ShardPart:
    split: str
    file: ShardFile

    def blaming(self, number: int) -> AbstractContextManager[None]:
        return self.file.blaming(number)

    def draws(self) -> Iterator[Draw]:
        return map(Draw.of, self.file.rows(Draw._fields))

    def records(self) -> Iterator[Record]:
        return (self._checked(number, row)["record"] for number, row in enumerate(self.file.rows(["record"])))

    def rows(self, numbers: Iterable[int]) -> Iterator[Row]:
        """The image, the SVG and the checked record of each of these rows. Only their row groups are read."""
        span, group = range(0), list[Row]()
        for number in numbers:
            if number not in span:
                span, group = self.file.group_with(number, _COLUMNS)
            yield self._checked(number, group[number - span.start])

    def _checked(self, number: int, row: Row) -> Row:
        with self.blaming(number):
            return {**row, "record": checked_record(row["record"])}


@dataclass(frozen=True)
class SamplePart:
    """What `trueink sample` wrote, as a shard of one row. Its PNG and record may be at any scale."""

    folder: Path
    split: str = "sample"

    @contextmanager
    def blaming(self, number: int) -> Iterator[None]:
        try:
            yield
        except DataError as error:
            raise DataError(f"The sample in {self.folder}: {error} Run `trueink sample` again.") from None

    def draws(self) -> Iterator[Draw]:
        return map(Draw.of, self.records())

    def records(self) -> Iterator[Record]:
        with self.blaming(0), reading_record():
            stored = json.loads(self._read(_SAMPLE_RECORD))
            size, canvas = (stored["width"], stored["height"]), canvas_size(stored)
            if size == canvas:
                record = checked_record(compact(stored))
            else:
                unscaled = checked_record(compact(reframed(stored, canvas, FRAMES["pixel"])))
                record = reframed(unscaled, checked_size(int(size[0]), int(size[1])), FRAMES["pixel"])
        yield record

    def rows(self, numbers: Iterable[int]) -> Iterator[Row]:
        with self.blaming(0):
            svg, png = self._read("sample.svg").decode("utf-8-sig", "replace"), self._read("sample.png")
        return ({"image": png, "svg": svg, "record": record} for record in self.records())

    def _read(self, name: str) -> bytes:
        file = self.folder / name
        if not file.is_file():
            raise DataError(f"{name} is missing.")
        if file.stat().st_size > _MAX_FILE_BYTES:
            raise DataError(f"{name} is larger than the limit of {_MAX_FILE_BYTES // 2**20} MB.")
        return file.read_bytes()


Part = ShardPart | SamplePart


@dataclass(frozen=True)
class Source:
    parts: Sequence[Part]
    rows: int
    task_count: int


def open_source(folder: Path, only_split: str | None = None) -> Source:
    if not (folder / MANIFEST).exists() and not (folder / UNFINISHED).exists():
        if (folder / _SAMPLE_RECORD).exists():
            _check_split(only_split, [SamplePart.split])
            return Source([SamplePart(folder)], 1, 1)
        lack = f"it has neither {MANIFEST} nor {_SAMPLE_RECORD}" if folder.is_dir() else "there is no such folder"
        raise UsageError(f"Cannot open {folder}: {lack}. Name a folder that `trueink build` or `trueink sample` made.")
    manifest = read_manifest(folder)
    _check_split(only_split, list(manifest.splits))
    parts = [
        ShardPart(split, ShardFile(folder, shard))
        for split, _, shard in manifest.shards()
        if only_split in (None, split)
    ]
    for part in parts:
        part.file.check_size()
    rows = manifest.rows if only_split is None else manifest.splits[only_split].rows
    return Source(parts, rows, len(manifest.versions))


def _check_split(name: str | None, known: list[str]) -> None:
    if name is not None and name not in known:
        raise unknown("split", name, known)
