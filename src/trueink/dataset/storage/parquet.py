"""Writes rows to Parquet in small groups, with columns that the `datasets` library decodes."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

# Small groups keep memory flat and a row quick to fetch; `datasets` cannot load images from huge ones at all.
GROUP_BYTES = 2**20
IMAGE = pa.struct([("bytes", pa.binary()), ("path", pa.string())])

Row = Mapping[str, Any]


def schema_of(columns: Mapping[str, pa.DataType]) -> pa.Schema:
    """A schema whose `IMAGE` columns `datasets` shows as images. Their values are written as PNG bytes."""
    features = {
        name: {"_type": "Image"} if kind == IMAGE else {"dtype": str(kind), "_type": "Value"}
        for name, kind in columns.items()
    }
    return pa.schema(columns.items(), metadata={"huggingface": json.dumps({"info": {"features": features}})})


def write_rows(file: Path, schema: pa.Schema, rows: Iterable[Row]) -> None:
    texts = {field.name: "zstd" for field in schema if field.type != IMAGE}  # a PNG is compressed already
    options = {"compression": texts, "use_dictionary": False, "write_statistics": False, "write_page_checksum": True}
    # With a page index, the Hub's viewer fetches a row without reading its whole group.
    with file.open("wb") as sink, pq.ParquetWriter(sink, schema, write_page_index=True, **options) as writer:
        for group in row_groups(rows):
            writer.write_table(_table(schema, group))


def row_groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    group: list[Row] = []
    size = 0
    for row in rows:
        group.append(row)
        size += _bytes_in(row)
        if size >= GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _bytes_in(value: Any) -> int:
    if isinstance(value, Mapping | list):
        return sum(map(_bytes_in, value.values() if isinstance(value, Mapping) else value))
    return len(value) if isinstance(value, str | bytes) else 8


def _table(schema: pa.Schema, rows: Sequence[Row]) -> pa.Table:
    return pa.Table.from_arrays([_array(f.type, [row[f.name] for row in rows]) for f in schema], schema=schema)


def _array(kind: pa.DataType, values: Sequence[Any]) -> pa.Array:
    """`pa.array` would import pandas where it is installed, which costs each worker more than a small shard does."""
    if kind == IMAGE:
        children = [_array(pa.binary(), values), pa.nulls(len(values), pa.string())]
        return pa.Array.from_buffers(kind, len(values), [None], children=children)
    if kind == pa.int64():
        return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(np.array(values, dtype=np.int64))])
    data = [(value or "").encode() for value in values] if kind == pa.string() else values
    not_null = np.packbits([value is not None for value in values], bitorder="little")
    offsets = np.cumsum([0, *map(len, data)], dtype=np.int32)
    return pa.Array.from_buffers(kind, len(values), list(map(pa.py_buffer, (not_null, offsets, b"".join(data)))))
