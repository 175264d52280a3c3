"""A stored row: its columns, and the checks that a record from a stranger passes before anything uses it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

import pyarrow as pa
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from trueink.dataset.storage.manifest import first_problem
from trueink.dataset.storage.parquet import IMAGE, Row, schema_of
from trueink.engine.entry import RECORD_FORMAT
from trueink.errors import DataError
from trueink.frames import FRAMES
from trueink.records.reframe import canvas_size, reframed, worked_solution
from trueink.records.sample import Sample, record_json
from trueink.scoring.contract import contract_of

# Null where the record has none, and absent from the first shards of format 1.
LATER_COLUMNS = ("content_id", "pair_id", "twin")
SCHEMA = schema_of(
    {
        "image": IMAGE,
        **dict.fromkeys(("prompt", "prompt_answer_only", "answer", "annotation", "task", "query_id"), pa.string()),
        **dict.fromkeys(("level", "instance_seed"), pa.int64()),
        **dict.fromkeys(("instance_id", "svg", "record", *LATER_COLUMNS), pa.string()),
    }
)

_Name = Annotated[str, Field(pattern=r"^[\w.-]{1,200}$")]
_Side = Annotated[int, Field(ge=1, le=9999)]
_Text = Annotated[str, AfterValidator(str.encode)]  # JSON can hold lone surrogates, which no file can


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _Prompts(_Part):
    answer_only: _Text
    answer_and_annotation: _Text


class _Record(_Part):
    instance_id: _Name
    task: _Name
    domain: _Name
    scene_id: _Name
    query_id: _Name
    instance_seed: Annotated[int, Field(ge=0, lt=2**53)]
    level: Annotated[int, Field(ge=1, le=1000)]
    params: dict[str, Any]
    width: _Side
    height: _Side
    prompt_variants: _Prompts
    witness_ids: Any
    versions: dict[str, Any]
    trace: dict[str, Any]
    content_id: _Name | None = None
    pair_id: _Name | None = None
    twin: _Name | None = None


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def plain_columns(record: Mapping[str, Any]) -> dict[str, Any]:
    """The columns that repeat parts of the record. Whatever differs in type from task to task is text."""
    answer = record["answer_gt"]["value"]
    return {
        "prompt": record["prompt_variants"]["answer_and_annotation"],
        "prompt_answer_only": record["prompt_variants"]["answer_only"],
        "answer": compact(answer) if isinstance(answer, list) else str(answer),
        "annotation": compact(record["annotation_gt"]["value"]),
        **{key: record[key] for key in ("task", "query_id", "level", "instance_seed", "instance_id")},
    }


def record_columns(record: Mapping[str, Any]) -> dict[str, Any]:
    """All that a stored row repeats of its record."""
    return {**plain_columns(record), **{name: record.get(name) for name in LATER_COLUMNS}}


def row_of(sample: Sample) -> Row:
    return {"image": sample.png(), **record_columns(sample.record()), "svg": sample.svg, "record": record_json(sample)}


@contextmanager
def reading_record() -> Iterator[None]:
    """Wraps code that only looks things up in a stored record, where a failure means that the record is damaged."""
    try:
        yield
    except DataError:
        raise
    except ValidationError as error:
        raise DataError(f"The record is damaged: {first_problem(error)}.") from None
    except KeyError as error:
        raise DataError(f"The record is damaged: it lacks {error!s:.80}.") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        raise DataError(f"The record is damaged: {error!s:.200}.") from None


def checked_record(text: str) -> dict[str, Any]:
    """A stored record that can be scored, and worded for any size and frame."""
    with reading_record():
        record: dict[str, Any] = json.loads(text)
        _Record.model_validate(record)
        if (version := record["versions"]["record_format"]) != RECORD_FORMAT:
            raise DataError(f"The record has the unknown format version {version!r:.40}. Upgrade trueink.")
        size = record["width"], record["height"]
        if record["frame"] != "pixel" or repr(size) != repr(canvas_size(record)):
            raise DataError("The record is not in the pixels of its canvas.")
        contract_of(record)
        _Prompts.model_validate(reframed(record, size, FRAMES["unit1000"])["prompt_variants"])
        worked_solution(record).encode()
    return record
