"""The formats that are Parquet in data/<split>/, with a config: those of trainers, and of lmms-eval."""

import json
from collections.abc import Iterable, Iterator
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq

from trueink.dataset.export.format import Export, Format, Part
from trueink.dataset.export.trainer_config import Needs, split_folder, write_config
from trueink.dataset.storage.parquet import IMAGE, Row, row_groups
from trueink.records.trainer_rows import LABELS, ROWS, Item

_TEXT = pa.string()
_MESSAGES = pa.list_(pa.struct({"role": _TEXT, "content": _TEXT}))
_IMAGES = pa.list_(IMAGE)
_LABELS = dict.fromkeys(LABELS, _TEXT) | {"level": pa.int64()}
_PARQUET = {"compression": "zstd", "use_dictionary": False, "write_statistics": False, "write_page_index": True}


def _labelled(**columns: pa.DataType) -> pa.Schema:
    """These columns and the labels, with a note that has `datasets` decode the images."""
    image = {"_type": "Image"}
    features = {"image": image} if "image" in columns else {"images": [image]}
    return pa.schema({**columns, **_LABELS}, metadata={"huggingface": json.dumps({"info": {"features": features}})})


_SCHEMAS = {
    "verl": pa.schema(
        {
            "data_source": _TEXT,
            "prompt": _MESSAGES,
            "images": pa.list_(pa.struct({"bytes": pa.binary()})),
            "reward_model": pa.struct({"style": _TEXT, "ground_truth": _TEXT}),
            "extra_info": pa.struct({"split": _TEXT, "index": pa.int64(), **_LABELS}),
        }
    ),
    "easyr1": _labelled(problem=_TEXT, answer=_TEXT, images=_IMAGES),
    "trl": _labelled(prompt=_MESSAGES, ground_truth=_TEXT, images=_IMAGES),
    "sft": _labelled(prompt=_MESSAGES, completion=_MESSAGES, ground_truth=_TEXT, images=_IMAGES),
    "swift": _labelled(messages=_MESSAGES, ground_truth=_TEXT, images=_IMAGES),
    "llamafactory": _labelled(messages=_MESSAGES, ground_truth=_TEXT, images=_IMAGES),
    "lmms-eval": _labelled(prompt=_TEXT, ground_truth=_TEXT, image=IMAGE),
}


def _write(name: str, export: Export, part: Part, items: Iterable[Item]) -> Needs:
    folder, schema, needs = split_folder(export.folder, part.split), _SCHEMAS[name], Needs()
    folder.mkdir(parents=True, exist_ok=True)

    def rows() -> Iterator[Row]:
        nonlocal needs
        for item in items:
            needs |= Needs.of(item)
            yield ROWS[name](item, {"bytes": item.png})

    file = folder / f"{export.part_stem(part)}.parquet"
    with file.open("wb") as sink, pq.ParquetWriter(sink, schema, **_PARQUET) as writer:
        for group in row_groups(rows()):
            writer.write_table(pa.Table.from_pylist(group, schema))
    return needs


FORMATS = {name: Format(partial(_write, name), partial(write_config, name)) for name in _SCHEMAS}
