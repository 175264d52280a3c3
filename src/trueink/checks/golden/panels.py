"""The pictures of a failed case, and the outlines of its changed elements."""

import base64
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageFilter

from trueink.checks.golden import files
from trueink.checks.golden.compare import MAX_PIXELS_OFF, Comparison, image_like
from trueink.checks.golden.differences import named_elements
from trueink.checks.golden.pins import PNG, SMALL_IMAGE, SVG
from trueink.errors import DataError
from trueink.picture.compare import pixels_off
from trueink.picture.raster import to_image
from trueink.picture.reader import read_svg

_MOST_OUTLINES = 60
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


class Mark(NamedTuple):
    """A changed element's box, in percent of the picture."""

    name: str
    left: float
    top: float
    width: float
    height: float


class Panel(NamedTuple):
    title: str
    source: str = ""
    caption: str = ""
    marks: Sequence[Mark] = ()


def panels(failure: Comparison) -> list[Panel]:
    file = failure.file(PNG) if failure.file(PNG).exists() else failure.file(SMALL_IMAGE)
    stored = files.read_image(file)
    caption = "stored image" + ", reduced" * (file.suffix == SMALL_IMAGE)
    expected = _panel("Expected", stored, caption) if stored else Panel("Expected")
    if failure.sample is None:
        return [expected, Panel("Diff"), Panel("Actual")]
    actual = failure.sample.image()
    pair = (stored, image_like(file, stored, failure.sample)) if stored else None

    old_marks, new_marks = [], []
    if failure.svg and failure.file(SVG).exists():
        svg, changed = files.read_text(failure.file(SVG)), {change.where for change in failure.svg}
        with suppress(ElementTree.ParseError):
            old_marks, new_marks = _marks(svg, changed), _marks(failure.sample.svg, changed)
            if stored is None or (stored.size == actual.size and failure.pixels_off <= MAX_PIXELS_OFF):
                # The stored image shows nothing of this change. In an <img>, an SVG runs and fetches nothing.
                expected = Panel("Expected", _data_uri("svg+xml", svg.encode()), "stored SVG")
                with suppress(DataError):
                    read_svg(svg)  # Only our own subset reaches CairoSVG.
                    pair = to_image(svg, *actual.size), actual
    return [expected._replace(marks=old_marks), _diff(pair), _panel("Actual", actual)._replace(marks=new_marks)]


def _marks(svg: str, changed: set[str]) -> list[Mark]:
    root = ElementTree.fromstring(svg)
    canvas = np.array(_NUMBER.findall(root.get("viewBox", ""))[2:], dtype=float)
    if len(canvas) != 2 or not canvas.all():
        return []
    marks = []
    for name, element in named_elements(root).items():
        if name in changed and element is not root:
            # Our paths are absolute, so their numbers are points.
            numbers = _NUMBER.findall(" ".join(node.get("d", "") for node in element.iter()))
            if points := list(zip(numbers[::2], numbers[1::2], strict=False)):
                shares = (100 * np.array(points, dtype=float) / canvas).clip(0, 100)
                marks.append(Mark(name, *shares.min(axis=0).tolist(), *np.ptp(shares, axis=0).tolist()))
    return marks[:_MOST_OUTLINES]


def _diff(pair: tuple[Image.Image, Image.Image] | None) -> Panel:
    """The picture faded, with the pixels that are off in red, and a halo so that a few of them still show."""
    if pair is None:
        return Panel("Diff")
    expected, actual = pair
    if expected.size != actual.size:
        return Panel("Diff", caption="the sizes differ")
    off = pixels_off(expected, actual)
    halo = np.asarray(Image.fromarray(off).convert("L").filter(ImageFilter.BoxBlur(7))) > 0
    pixels = np.asarray(actual.convert("L").convert("RGB")) // 4 + 188
    pixels[halo], pixels[off] = (255, 214, 102), (214, 0, 48)
    return _panel("Diff", Image.fromarray(pixels), f"{off.sum():,} pixels off")


def _panel(title: str, image: Image.Image, caption: str = "") -> Panel:
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    size = f"{image.width}×{image.height} px"
    return Panel(title, _data_uri("png", png.getvalue()), f"{caption}, {size}" if caption else size)


def _data_uri(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
