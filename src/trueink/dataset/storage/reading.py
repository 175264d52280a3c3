"""A stored dataset as samples, or as records alone."""

import operator
import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, overload

from trueink.dataset.storage.manifest import Shard, read_manifest
from trueink.dataset.storage.parquet import Row
from trueink.dataset.storage.rows import checked_record
from trueink.dataset.storage.shards import ShardFile
from trueink.errors import UsageError, unknown
from trueink.records.sample import Sample, stored_sample

_SAMPLE_COLUMNS = ("image", "svg", "record")


class Dataset(Sequence[Sample]):
    """One split. It holds no open file, so it works in forked and in spawned workers."""

    def __init__(self, folder: Path, split: str, shards: Sequence[Shard]) -> None:
        self._folder, self._split = folder, split
        self._files = [ShardFile(folder, shard) for shard in shards]
        self._starts = list(accumulate((shard.rows for shard in shards), initial=0))
        self._last_group: tuple[int, range, list[Row]] | None = None
        for file in self._files:
            file.check_size()

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Sample: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sample]: ...
    def __getitem__(self, index: int | slice) -> Sample | list[Sample]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if not -len(self) <= (place := operator.index(index)) < len(self):
            raise IndexError(f"The split {self._split} has {len(self):,} rows, so no row {place}.")
        place %= len(self)
        number = bisect_right(self._starts, place) - 1
        file, row, group = self._files[number], place - self._starts[number], self._last_group
        if group is None or group[0] != number or row not in group[1]:
            group = self._last_group = (number, *file.group_with(row, _SAMPLE_COLUMNS))
        return _sample(file, row, group[2][row - group[1].start])

    def __iter__(self) -> Iterator[Sample]:
        for file in self._files:
            for number, row in enumerate(file.rows(_SAMPLE_COLUMNS)):
                yield _sample(file, number, row)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_last_group": None}

    def __repr__(self) -> str:
        return f"<Dataset {self._folder} split={self._split} rows={len(self)}>"


def _sample(file: ShardFile, number: int, row: Row) -> Sample:
    with file.blaming(number):
        checked_record(row["record"])
    return stored_sample(row["svg"], row["record"], row["image"])


def open_dataset(path: str | os.PathLike[str], split: str = "train") -> Sequence[Sample]:
    """A split of a dataset that `trueink build` made: sized, indexable and iterable, and read as it is used."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"A dataset is named by the path of its folder, not by {path!r}.")
    folder = Path(path).expanduser()
    splits = read_manifest(folder).splits
    if not isinstance(split, str) or split not in splits:
        raise unknown("split", split, splits)
    return Dataset(folder.resolve(), split, splits[split].shards)


def split_sizes(folder: Path) -> dict[str, int]:
    return {name: split.rows for name, split in read_manifest(folder).splits.items()}


def records(folder: Path) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """The split, the index there and the record of every row. No PNG and no SVG is read."""
    for split, start, shard in read_manifest(folder).shards():
        file = ShardFile(folder, shard)
        file.check_size()
        for number, row in enumerate(file.rows(["record"])):
            with file.blaming(number):
                record = checked_record(row["record"])
            yield split, start + number, record
