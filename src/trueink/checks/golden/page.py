"""The page that shows expected, diff and actual side by side. It is one file, with its images inside."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image, ImageFilter

from trueink.checks.golden import files
from trueink.checks.golden.compare import Comparison
from trueink.errors import UsageError
from trueink.picture.compare import pixels_off
from trueink.resources import TEMPLATES

DEFAULT_REPORT = Path("out/golden-diff")
_MOST_ROWS = 300


def check_report_folder(report: Path, golden: Path) -> None:
    if report.resolve().is_relative_to(golden.resolve()):
        raise UsageError(f"The report folder {report} is inside the golden folder. Give --report a folder outside it.")
    if report.is_file():
        raise UsageError(f"The report goes in a folder, but {report} is a file. Give --report a folder.")


def write_page(failures: Sequence[Comparison], file: Path) -> None:
    pages = Environment(loader=FileSystemLoader(TEMPLATES / "golden"), autoescape=True, undefined=StrictUndefined)
    page = pages.get_template("diff.html").render(failures=failures, panels=_panels, most_rows=_MOST_ROWS)
    files.replace(file, page.encode(errors="replace"))


def _panels(failure: Comparison) -> dict[str, Any]:
    expected = files.read_image(files.file_of(failure.folder, failure.id, ".png"))
    actual = failure.sample.image() if failure.sample else None
    diff = _diff(expected, actual) if expected and actual else None
    return {"Expected": _data_uri(expected), "Diff": _data_uri(diff), "Actual": _data_uri(actual)}


def _diff(expected: Image.Image, actual: Image.Image) -> Image.Image:
    """The picture faded, with the pixels that are off in red, and a halo so that a few of them still show."""
    off = pixels_off(expected, actual)
    halo = np.asarray(Image.fromarray(off).convert("L").filter(ImageFilter.BoxBlur(7))) > 0
    pixels = np.asarray(actual.convert("L").convert("RGB")) // 4 + 188
    pixels[halo], pixels[off] = (255, 214, 102), (214, 0, 48)
    return Image.fromarray(pixels)


def _data_uri(image: Image.Image | None) -> str:
    if image is None:
        return ""
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
