"""Reads a shard, which may be damaged or come from a stranger. Every fault is a DataError that names it."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from trueink.dataset.storage.disk import path_in
from trueink.dataset.storage.manifest import Shard
from trueink.dataset.storage.parquet import Row
from trueink.dataset.storage.rows import LATER_COLUMNS, SCHEMA
from trueink.errors import DataError

_MAX_GROUP_BYTES = 2**28
_MEND = "Copy it again, or delete it and run the same `trueink build` command."


def sha256_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass(frozen=True)
class ShardFile:
    """It holds nothing open between calls, so it may cross a fork or a pickle."""

    folder: Path
    shard: Shard

    def check_size(self) -> None:
        if (size := self._file().stat().st_size) != self.shard.bytes:
            state = "truncated" if size < self.shard.bytes else "damaged"
            raise self._fault(f"is {state}: it has {size:,} bytes where the manifest says {self.shard.bytes:,}")

    def check_checksum(self) -> None:
        if sha256_of(self._file()) != self.shard.sha256:
            state = "truncated" if self._file().stat().st_size < self.shard.bytes else "damaged"
            raise self._fault(f"is {state}: it does not match its checksum")

    def rows(self, columns: Sequence[str] = SCHEMA.names) -> Iterator[Row]:
        """Each row in turn. `image` is the PNG's bytes. A later column that the shard lacks is left out."""
        with self._opened() as (parquet, groups):
            for number, span in enumerate(groups):
                yield from self._read(parquet, number, span, columns)

    def metadata(self) -> dict[bytes, bytes]:
        with self._opened() as (parquet, _):
            return parquet.schema_arrow.metadata or {}

    def group_with(self, row: int, columns: Sequence[str]) -> tuple[range, list[Row]]:
        """The rows that are stored together with this one, and their numbers."""
        with self._opened() as (parquet, groups):
            number, span = next((number, span) for number, span in enumerate(groups) if row in span)
            return span, self._read(parquet, number, span, columns)

    @contextmanager
    def blaming(self, row: int) -> Iterator[None]:
        """Names this shard and row in any DataError."""
        try:
            yield
        except DataError as error:
            raise DataError(f"{self.shard.path}, row {row}: {error}") from None

    def _fault(self, reason: str) -> DataError:
        return DataError(f"{self.shard.path} {reason}. {_MEND}")

    def _file(self) -> Path:
        file = path_in(self.folder, self.shard.path)
        if not file.is_file():
            raise self._fault("is missing")
        if not file.resolve().is_relative_to(self.folder.resolve()):
            raise DataError(f"{self.shard.path} is a link that leads outside the dataset. Put the file in its place.")
        return file

    @contextmanager
    def _parsing(self, where: str) -> Iterator[None]:
        try:
            yield
        except MemoryError:  # Arrow's is an ArrowException too, but the shard is not to blame.
            raise
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            raise self._fault(f"is damaged{where} ({' '.join(str(error).split())!r:.160})") from None

    @contextmanager
    def _opened(self) -> Iterator[tuple[pq.ParquetFile, list[range]]]:
        with self._file().open("rb") as stream:
            with self._parsing(" or truncated"):
                parquet = pq.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
                found = [(field.name, field.type) for field in parquet.schema_arrow]
                groups = [parquet.metadata.row_group(number) for number in range(parquet.num_row_groups)]
            for field in SCHEMA:
                kinds = [kind for name, kind in found if name == field.name]
                if kinds != [field.type] and (kinds or field.name not in LATER_COLUMNS):
                    raise self._fault(f"lacks the column {field.name}, of type {field.type}")
            if any(group.total_byte_size > _MAX_GROUP_BYTES for group in groups):
                raise self._fault(f"has a row group past the limit of {_MAX_GROUP_BYTES // 2**20} MB")
            ends = list(accumulate((group.num_rows for group in groups), initial=0))
            if ends[-1] != self.shard.rows:
                raise self._fault(f"has {ends[-1]:,} rows where the manifest says {self.shard.rows:,}")
            yield parquet, list(map(range, ends, ends[1:]))

    def _read(self, parquet: pq.ParquetFile, number: int, span: range, columns: Sequence[str]) -> list[Row]:
        where = f" in rows {span.start} to {span.stop - 1}"
        with self._parsing(where):
            present = [name for name in columns if name in parquet.schema_arrow.names]
            rows = parquet.read_row_group(number, columns=present, use_threads=False).to_pylist()
        if len(rows) != len(span):
            raise self._fault(f"is damaged{where}")
        for index, row in zip(span, rows, strict=True):
            if row.get("image"):
                row["image"] = row["image"]["bytes"]
            if empty := [name for name in present if row[name] is None and name not in LATER_COLUMNS]:
                raise DataError(f"{self.shard.path}, row {index}: The column {empty[0]} is empty.")
        return rows  # type: ignore[no-any-return]
