"""One row as the site holds it: a script with all that its view shows, a thumbnail, and its line in the gallery."""

import base64
import io
import json
import shlex
import struct
from collections.abc import Sequence
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from typing import Any

from PIL import PngImagePlugin

from trueink.dataset.source import Record, Setting
from trueink.dataset.storage.parquet import Row
from trueink.dataset.storage.rows import compact, reading_record
from trueink.errors import DataError
from trueink.frames import parts
from trueink.picture import Element, Gradient, Picture, raster
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg
from trueink.records.annotation import rounded
from trueink.records.reframe import canvas_size, worked_solution
from trueink.viewer.answers import answer_rule, on_a_card, true_answer
from trueink.viewer.models import Model
from trueink.viewer.overlay import Overlay

# Sharp on a card of 240 px, even on a dense screen.
_THUMBNAIL_SIDE = 440


def write_sample(folder: Path, row: Row, setting: Setting, models: Sequence[Model]) -> dict[str, Any]:
    """Writes the row's script and thumbnail, and returns what the gallery needs to know of the row."""
    stored, picture = row["record"], read_svg(row["svg"])
    canvas, svg, record = canvas_size(stored), write_svg(picture), setting.as_seen(stored)
    if canvas != (picture.width, picture.height):
        raise DataError(f"The SVG is {picture.width}×{picture.height} px, but its record is for another size.")
    size = record["width"], record["height"]
    is_stored = size == (stored["width"], stored["height"])
    png = _checked_png(row["image"], size) if is_stored else raster.to_png(svg, *size)
    overlay = Overlay(stored)
    marks, tries = overlay.true_marks(), [overlay.tries(model) for model in models]
    with reading_record():
        kind, versions = record["annotation_gt"]["type"], record["versions"]
        witnesses = set(parts(kind, record["witness_ids"]))
        question = _question(record)
        data = {
            "id": record["instance_id"],
            "canvas": canvas,
            "size": size,
            "svg": svg,
            "png": base64.b64encode(png).decode(),
            "elements": _elements(picture, witnesses),
            "prompts": record["prompt_variants"],
            "question_lines": len(question),
            "mode": setting.options.mode,
            "types": [record["answer_gt"]["type"], kind],
            "annotation": record["annotation_gt"]["value"],
            "answer": true_answer(record),
            "rule": answer_rule(record),
            "marks": marks,
            "replies": [shown for _, shown in tries],
            "roles": overlay.roles,
            "changed": list(map(str, record["trace"]["render_map"].get("changed_ids") or ())),
            "solution": worked_solution(record),
            "trace": record["trace"],
            "command": command(record),
            "pinned": bool(record["params"]),
            "origin": f"Instance {record['instance_id']}\nVersions: "
            + ", ".join(f"{name} {version}" for name, version in versions.items()),
        }
        # As a string to parse, not a literal: there a key named __proto__ would be more than a key.
        text = json.dumps(json.dumps(data, separators=(",", ":"), allow_nan=False))
        answer = on_a_card(true_answer(record, with_tolerance=True))
    thumbnail, sides = io.BytesIO(), (max(1, round(side * _THUMBNAIL_SIDE / max(canvas))) for side in canvas)
    raster.to_image(svg, *sides).save(thumbnail, "JPEG", quality=82)
    return {
        "key": record["instance_id"],
        "file": _saved(folder, f"files.receive({text});\n".encode("ascii"), "js"),
        "thumbnail": _saved(folder, thumbnail.getvalue(), "jpg"),
        "task": (record["task"], record["domain"], record["scene_id"]),
        "query": record["query_id"],
        "level": record["level"],
        "question": " ".join(question),
        "answer": answer,
        "results": [results for results, _ in tries],
        **({"pair": record["pair_id"]} if isinstance(record.get("pair_id"), str) else {}),
        **({"twin": record["twin"]} if record.get("twin") in ("counterfactual", "restyled") else {}),
    }


def _saved(folder: Path, content: bytes, extension: str) -> str:
    """Names the file by its content, so that no open page or cache can take it for one of an earlier site."""
    name = f"{sha256(content).hexdigest()[:16]}.{extension}"
    (folder / name).write_bytes(content)
    return name


def _question(record: Record) -> list[str]:
    """The lines with which both prompts begin. The rest says how to reply."""
    first, second = (record["prompt_variants"][mode].split("\n") for mode in ("answer_only", "answer_and_annotation"))
    shared = takewhile(lambda lines: lines[0] == lines[1], zip(first, second, strict=False))
    return [line for line, _ in shared] or second[:1]


def command(record: Record) -> str:
    """The shell command that makes the sample again, with the record's size if some scale gives it."""
    words = ["trueink", "sample", record["task"], "--seed", record["instance_seed"], "--level", record["level"]]
    for name, value in record["params"].items():
        words += ["--param", f"{name}={value if isinstance(value, str) else compact(value)}"]
    canvas, size = canvas_size(record), (record["width"], record["height"])
    # Each side allows a range of scales. Where the ranges overlap, the shortest number is the one that was typed.
    low, high = (pick((size[i] + half) / canvas[i] for i in (0, 1)) for pick, half in ((max, -0.5), (min, 0.5)))
    scales = (round((low + high) / 2, digits) for digits in range(1, 8))
    if size != canvas and (scale := next((each for each in scales if low < each < high), None)):
        words += ["--scale", scale]
    quoted = shlex.join(map(str, [*words, "--out", "sample"]))
    # Quotes hold against the shell, but a terminal acts on control characters before the shell sees them.
    return "".join(character if character.isprintable() else "\ufffd" for character in quoted)


def _checked_png(png: bytes, size: tuple[int, int]) -> bytes:
    """The stored bytes, once their size and checksums are sound. No pixel is decoded."""
    try:
        image = PngImagePlugin.PngImageFile(io.BytesIO(png))
        image.verify()
    except (OSError, ValueError, SyntaxError, IndexError, struct.error):
        raise DataError("The PNG is damaged.") from None
    if image.size != size:
        raise DataError(f"The PNG is {image.width}×{image.height} px, but the record says {size[0]}×{size[1]}.")
    return png


def _elements(picture: Picture, witnesses: set[str]) -> list[dict[str, Any]]:
    """The element tree, in the SVG's order. Whatever is empty or false is left out."""
    picture.path_boxes  # noqa: B018 (measures all paths in one call)
    boxes = iter(rounded([element.box for element in picture.walk()]))

    def described(element: Element) -> dict[str, Any]:
        paint, fill = element.paint, element.paint.fill
        stops = fill.stops if isinstance(fill, Gradient) else ()
        opacities = [paint.fill_opacity, *(stop[2] for stop in stops)] if fill else [paint.stroke_opacity]
        fields = {
            "id": element.id,
            "facts": list(element.facts.items()),
            "box": next(boxes),
            "color": stops[0][1] if stops else fill or paint.stroke,
            "sheer": min(opacities) < 1,
            "witness": element.id in witnesses,
            "children": [described(child) for child in element.children],
        }
        return {name: value for name, value in fields.items() if value}

    return [described(element) for element in picture.elements]
