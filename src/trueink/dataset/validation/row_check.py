"""Whether a stored row agrees with its own SVG. No task's code runs, so rows of any task version pass."""

import io
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from PIL import Image

from trueink.dataset.storage.parquet import Row
from trueink.dataset.storage.rows import checked_record, reading_record, record_columns
from trueink.errors import DataError
from trueink.frames import map_parts, parts
from trueink.picture import Picture, raster
from trueink.picture.compare import pixels_off
from trueink.picture.reader import read_svg
from trueink.records.annotation import annotation_from
from trueink.records.identity import instance_id

# Another build of Shapely may round a stroke's outline the other way.
ANNOTATION_TOLERANCE_PX = 0.02


def check_row(row: Row) -> dict[str, Any]:
    """Returns the row's record."""
    record, picture = checked_record(row["record"]), read_svg(row["svg"])
    size = picture.width, picture.height
    if size != (record["width"], record["height"]):
        raise DataError(f"The SVG is {size[0]}×{size[1]} px, but the record says {record['width']}×{record['height']}.")
    with reading_record():
        _check_annotation(picture, record)
        trace = record["trace"]
        if record["answer_gt"]["value"] != trace["execution_trace"]["answer"]:
            raise DataError("The answer is not the one that the solver found, by the record's own trace.")
        operands = trace["query_spec"]["operands"]
    _check_png(row["image"], row["svg"], size)
    if record["instance_id"] != instance_id(record["task"], record["query_id"], row["svg"], operands):
        raise DataError("The instance_id is not the hash of this task, query and SVG.")
    for name, value in record_columns(record).items():
        if row.get(name, value) != value:
            raise DataError(f"The column {name} differs from the record.")
    return record


def _check_annotation(picture: Picture, record: Mapping[str, Any]) -> None:
    kind, true = record["annotation_gt"]["type"], annotation_from(picture, record)
    for stored in (record["annotation_gt"]["value"], record["trace"]["projected_annotation"][kind]):
        if isinstance(true, dict) and set(true) == set(stored):
            stored = {role: stored[role] for role in true}
        alike = map_parts(kind, stored, len) == map_parts(kind, true, len)
        if not alike or not np.allclose(parts(kind, stored), parts(kind, true), 0, ANNOTATION_TOLERANCE_PX):
            raise DataError(f"The annotation does not follow from the SVG: it is {stored!r:.200}, not {true!r:.200}.")


def _check_png(png: bytes, svg: str, size: tuple[int, int]) -> None:
    if png == raster.to_png(svg, *size):  # the usual case, and quicker than decoding
        return
    if off := pixels_off(_decoded(png, size), raster.to_image(svg, *size)).sum():
        raise DataError(f"The PNG does not match the SVG: {off:,} pixels differ.")


def _decoded(png: bytes, size: tuple[int, int]) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(png), formats=["PNG"])
        if (image.size, image.mode) == (size, "RGB"):  # before a pixel is decoded
            image.load()
            return image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise DataError("The PNG is damaged.") from None
    raise DataError(f"The PNG is {image.mode} at {image.width}×{image.height} px, not RGB at {size[0]}×{size[1]}.")
