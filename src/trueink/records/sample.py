"""The sample object that users hold."""

import base64
import html
import io
import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from trueink.errors import UsageError, did_you_mean, unknown, whole_number
from trueink.frames import frame_named
from trueink.picture import Picture, masks, raster
from trueink.picture.pdf import to_pdf
from trueink.picture.reader import read_svg
from trueink.records.reframe import canvas_size, reframed
from trueink.records.sizing import Sizing

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image


@dataclass(frozen=True, repr=False)
class Sample:
    """An image, a prompt, a typed answer, a pixel annotation and a trace.

    Samples come from `generate`, `stream` and `open_dataset`; the constructor is internal.

    An image's size is set by `scale`, or else by `max_pixels`: the largest size within that cap and the sample's own
    whose sides are multiples of `multiple`, 28 by default.
    """

    svg: str
    _record_json: str
    _size: tuple[int, int]
    _stored_png: bytes | None = field(default=None, compare=False)

    def png(self, scale: float = 1.0, *, max_pixels: int | None = None, multiple: int | None = None) -> bytes:
        """An RGB PNG, drawn afresh from the SVG at this size."""
        return png_at(self, self._sized(scale, max_pixels, multiple))

    def image(self, scale: float = 1.0, *, max_pixels: int | None = None, multiple: int | None = None) -> "Image":
        """An RGB PIL image, with the pixels of `png`."""
        return raster.to_image(_drawable(self), *self._sized(scale, max_pixels, multiple))

    def record(
        self, scale: float = 1.0, frame: str = "pixel", *, max_pixels: int | None = None, multiple: int | None = None
    ) -> dict[str, Any]:
        """Plain JSON data, with the annotation and the prompts for the image at this size, in this frame."""
        return record_at(self, self._sized(scale, max_pixels, multiple), frame)

    def mask(
        self, id: str, scale: float = 1.0, *, max_pixels: int | None = None, multiple: int | None = None
    ) -> "NDArray[np.bool_]":
        """The visible part of the element with this id: a Boolean for each pixel of `image`, by row and column."""
        size, picture = self._sized(scale, max_pixels, multiple), _picture(self.svg)
        if not isinstance(id, str) or id not in picture.by_id:
            raise UsageError(
                f"The sample has no element {id!r:.80}.{did_you_mean(id, picture.by_id)} "
                "Its ids are the keys of trace.render_map.item_bboxes_px in the record."
            )
        return masks.mask(picture, picture[id], size)

    def pdf(self) -> bytes:
        """A PDF of one page, as vectors."""
        return to_pdf(_drawable(self))

    def row(
        self,
        format: str,
        mode: str = "answer_and_annotation",
        frame: str = "pixel",
        *,
        scale: float = 1.0,
        max_pixels: int | None = None,
        multiple: int | None = None,
        thinking: bool = False,
        strict: bool = False,
        format_weight: float = 0.0,
        split: str = "train",
        index: int = 0,
    ) -> dict[str, Any]:
        """One row of an export in this format, as `datasets` would load it. Only verl's has the split and the index."""
        from PIL import Image

        from trueink.records.trainer_rows import ROWS, Item
        from trueink.scoring.rules import Rules

        if not isinstance(format, str) or format not in ROWS:
            raise unknown("format of rows", format, ROWS)
        rules, size = Rules(mode, thinking, strict, format_weight), self._sized(scale, max_pixels, multiple)
        record, png = record_at(self, size, frame), png_at(self, size)
        item = Item(split, whole_number("index", index, 0, 2**53), self.svg, png, record, rules)
        return ROWS[format](item, Image.open(io.BytesIO(png), formats=["PNG"]))

    def _sized(self, scale: float, max_pixels: int | None, multiple: int | None) -> tuple[int, int]:
        if max_pixels is None and multiple is None:
            return raster.scaled_size(*self._size, scale)
        return Sizing(*Sizing.checked(None if scale == 1 else scale, max_pixels, multiple)).size_for(*self._size)

    def __repr__(self) -> str:
        record = self.record()
        return f"<Sample {record['task']} seed={record['instance_seed']} level={record['level']}>"

    def _repr_html_(self) -> str:
        record = self.record()
        prompt, answer = html.escape(record["prompt_variants"]["answer_only"]), record["answer_gt"]["value"]
        return (
            f'<img src="data:image/png;base64,{base64.b64encode(self.png()).decode()}" width="560" alt="">'
            f'<p style="white-space:pre-wrap;max-width:560px">{prompt}</p>'
            f"<details><summary>Answer</summary>{html.escape(str(answer))}</details>"
        )


def stored_sample(svg: str, record_json: str, png: bytes) -> Sample:
    """A sample from a dataset, whose record and PNG are at scale 1 and in pixels."""
    return Sample(svg, record_json, canvas_size(json.loads(record_json)), png)


@lru_cache(maxsize=1)
def _picture(svg: str) -> Picture:
    """Masks are asked for many at a time, and share the picture's geometry."""
    return read_svg(svg)


def _drawable(sample: Sample) -> str:
    if sample._stored_png is not None:
        read_svg(sample.svg)  # It may come from a stranger: only our own subset reaches CairoSVG.
    return sample.svg


def png_at(sample: Sample, size: tuple[int, int]) -> bytes:
    if size == sample._size and sample._stored_png is not None:
        return sample._stored_png
    return raster.to_png(_drawable(sample), *size)


def record_at(sample: Sample, size: tuple[int, int], frame: str) -> dict[str, Any]:
    record: dict[str, Any] = json.loads(sample._record_json)
    return record if (size, frame) == (sample._size, "pixel") else reframed(record, size, frame_named(frame))


def record_json(sample: Sample) -> str:
    """The record at scale 1 and in pixels, as the compact JSON that a dataset stores."""
    return sample._record_json
