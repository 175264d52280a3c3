"""The formats `verl`, `easyr1`, `trl` and `sft`: each trainer's rows, as Parquet in data/<split>/."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq

from trueink.dataset.export.completion import completion
from trueink.dataset.export.format import Export, Format, Item, Part
from trueink.dataset.export.trainer_config import Needs, split_folder, write_config
from trueink.dataset.storage.parquet import IMAGE, Row, row_groups
from trueink.scoring import ground_truth

_RowMaker = Callable[[Item, str, str], Row]  # takes the split and the mode

_TEXT = pa.string()
_MESSAGES = pa.list_(pa.struct({"role": _TEXT, "content": _TEXT}))
_LABELS = {"instance_id": _TEXT, "task": _TEXT, "query_id": _TEXT, "level": pa.int64()}
_IMAGE_MARKER = "<image>"

# verl decodes its images itself.
_VERL = pa.schema(
    {
        "data_source": _TEXT,
        "prompt": _MESSAGES,
        "images": pa.list_(pa.struct({"bytes": pa.binary()})),
        "reward_model": pa.struct({"style": _TEXT, "ground_truth": _TEXT}),
        "extra_info": pa.struct({"split": _TEXT, "index": pa.int64(), **_LABELS}),
    }
)


def _with_images(**columns: pa.DataType) -> pa.Schema:
    """These columns, the labels, and `images`, which `datasets` decodes."""
    about = {"info": {"features": {"images": [{"_type": "Image"}]}}}
    return pa.schema({**columns, "images": pa.list_(IMAGE), **_LABELS}, metadata={"huggingface": json.dumps(about)})


def _prompt(item: Item, mode: str) -> str:
    return str(item.record["prompt_variants"][mode])


def _labels(item: Item) -> Row:
    return {key: item.record[key] for key in _LABELS}


def _verl_row(item: Item, split: str, mode: str) -> Row:
    return {
        "data_source": f"trueink/{item.record['task']}",  # verl reports its validation scores by source
        "prompt": [{"role": "user", "content": _IMAGE_MARKER + _prompt(item, mode)}],
        "reward_model": {"style": "rule", "ground_truth": ground_truth(item.record, mode)},
        "extra_info": {"split": split, "index": item.index, **_labels(item)},
    }


def _easyr1_row(item: Item, split: str, mode: str) -> Row:
    return {"problem": _IMAGE_MARKER + _prompt(item, mode), "answer": ground_truth(item.record, mode), **_labels(item)}


def _trl_row(item: Item, split: str, mode: str) -> Row:
    prompt = [{"role": "user", "content": _prompt(item, mode)}]
    return {"prompt": prompt, "ground_truth": ground_truth(item.record, mode), **_labels(item)}


def _sft_row(item: Item, split: str, mode: str) -> Row:
    reply = [{"role": "assistant", "content": completion(item.record, mode)}]
    return {**_trl_row(item, split, mode), "completion": reply}


def _write(schema: pa.Schema, row_of: _RowMaker, export: Export, part: Part, items: Iterable[Item]) -> Needs:
    folder, mode, needs = split_folder(export.folder, part.split), export.options.mode, Needs()
    folder.mkdir(parents=True, exist_ok=True)
    # No split's name in the file's, or `datasets` would not give the folder to EasyR1 as "train".
    file = folder / f"{part.number:0{max(5, len(str(export.splits[part.split])))}}.parquet"
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}

    def rows() -> Iterator[Row]:
        nonlocal needs
        for item in items:
            needs |= Needs.of(item.record, mode)
            yield {**row_of(item, part.split, mode), "images": [{"bytes": item.png}]}

    with file.open("wb") as sink, pq.ParquetWriter(sink, schema, **options) as writer:
        for group in row_groups(rows()):
            writer.write_table(pa.Table.from_pylist(group, schema))
    return needs


FORMATS = {
    name: Format(partial(_write, schema, row_of), partial(write_config, name))
    for name, schema, row_of in (
        ("verl", _VERL, _verl_row),
        ("easyr1", _with_images(problem=_TEXT, answer=_TEXT), _easyr1_row),
        ("trl", _with_images(prompt=_MESSAGES, ground_truth=_TEXT), _trl_row),
        ("sft", _with_images(prompt=_MESSAGES, completion=_MESSAGES, ground_truth=_TEXT), _sft_row),
    )
}
