"""The sample object that users hold."""

import base64
import html
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from trueink.frames import frame_named
from trueink.picture import raster
from trueink.picture.reader import read_svg
from trueink.records.reframe import canvas_size, reframed

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, repr=False)
class Sample:
    """An image, a prompt, a typed answer, a pixel annotation and a trace.

    Samples come from `generate`, `stream` and `open_dataset`; the constructor is internal.
    """

    svg: str
    _record_json: str
    _size: tuple[int, int]
    _stored_png: bytes | None = field(default=None, compare=False)

    def png(self, scale: float = 1.0) -> bytes:
        """An RGB PNG, drawn afresh from the SVG at this scale."""
        return png_at(self, raster.scaled_size(*self._size, scale))

    def image(self, scale: float = 1.0) -> "Image":
        """An RGB PIL image, with the pixels of `png`."""
        return raster.to_image(_drawable(self), *raster.scaled_size(*self._size, scale))

    def record(self, scale: float = 1.0, frame: str = "pixel") -> dict[str, Any]:
        """Plain JSON data, with the annotation and the prompts for the image at this scale, in this frame."""
        return record_at(self, raster.scaled_size(*self._size, scale), frame)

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
