"""A case's files: how they are written and read, and which belong to no case."""

import io
import json
import os
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PIL import Image, PngImagePlugin

from trueink.checks.golden.pins import DIGESTS, RECORD, SUFFIXES, WHOLE, Pin

_LINE = 160
_CASE_NAME = re.compile(r"seed-\d+-level-\d(-[\w-]+)?")


def file_of(folder: Path, id: str, suffix: str) -> Path:
    return folder / f"{id}{suffix}"


def read_text(file: Path) -> str:
    """Line ends and a byte order mark are left aside: Git and editors change them."""
    return file.read_text(encoding="utf-8-sig", errors="replace")


def read_record(file: Path) -> dict[str, Any] | None:
    """The record in a file, or None if it holds something else."""
    try:
        record = json.loads(read_text(file))
    except (OSError, ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) and "instance_id" in record else None


def read_image(file: Path) -> Image.Image | None:
    try:
        with Image.open(file, formats=[file.suffix[1:].upper()]) as image:
            return image.convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None


def record_text(value: Any, depth: int = 0) -> str:
    """JSON in which whatever fits on a line is on one, so that it is small and its diffs are readable."""
    flat = json.dumps(value, separators=(",", ":"))
    if len(flat) <= _LINE or not isinstance(value, dict | list):
        return flat
    labels = [f"{json.dumps(key)}:" for key in value] if isinstance(value, dict) else [""] * len(value)
    members = zip(labels, value.values() if isinstance(value, dict) else value, strict=True)
    lines = ",\n".join(f"{' ' * (depth + 1)}{label}{record_text(member, depth + 1)}" for label, member in members)
    return f"{flat[0]}\n{lines}\n{' ' * depth}{flat[-1]}"


def smallest_png(image: Image.Image) -> bytes:
    """Lossless. Pillow always filters rows, which suits some of our pictures and costs others a third more."""
    filtered, plain = io.BytesIO(), io.BytesIO()
    image.save(filtered, "PNG", optimize=True)
    pixels, stride = image.tobytes(), 3 * image.width
    rows = b"".join(b"\0" + pixels[start : start + stride] for start in range(0, len(pixels), stride))
    plain.write(filtered.getvalue()[:33])  # the signature and IHDR
    PngImagePlugin.putchunk(plain, b"IDAT", zlib.compress(rows, 9))
    PngImagePlugin.putchunk(plain, b"IEND")
    return min(filtered.getvalue(), plain.getvalue(), key=len)


def replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{file.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def is_golden(folder: Path, id: str) -> bool:
    """Whether the files at `id` are surely goldens, and not something else that a user keeps there."""
    named_so = id.startswith("task_") and _CASE_NAME.fullmatch(id.partition("/")[2])
    return bool(named_so) or read_record(file_of(folder, id, RECORD)) is not None


def orphans(folder: Path, pins: Iterable[Pin]) -> list[str]:
    """The ids of unlisted cases: any SVG, JSON, PNG or digests in a task's folder, and records in other folders."""
    unlisted = {f"{file.parent.name}/{file.stem}" for file in folder.glob("*/*") if _may_be_of_a_case(file)}
    return sorted(id for id in unlisted - {pin.id for pin in pins} if id.startswith("task_") or is_golden(folder, id))


def _may_be_of_a_case(file: Path) -> bool:
    # Format 1 left a user's WebP files alone, so only one with a case's name counts.
    suffixes = SUFFIXES if _CASE_NAME.fullmatch(file.stem) else (*WHOLE, DIGESTS)
    return file.suffix in suffixes and not file.name.startswith(".") and file.is_file()
