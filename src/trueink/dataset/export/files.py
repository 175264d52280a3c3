"""The format `files`: for each split, a folder of PNG and SVG files with a metadata.jsonl."""

import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from trueink.dataset.export.format import Export, Format, Part
from trueink.dataset.storage.card import render
from trueink.dataset.storage.manifest import CARD
from trueink.dataset.storage.rows import compact, plain_columns
from trueink.records.trainer_rows import Item


def _folder_name(split: str) -> str:
    """A split may be named like the card. None has a hyphen in its name, so this one is free."""
    return f"{split}-split" if split.casefold() == CARD.casefold() else split


def _write(export: Export, part: Part, items: Iterable[Item]) -> Path:
    folder = export.folder / _folder_name(part.split)
    folder.mkdir(exist_ok=True)
    lines = folder / f"{part.number}.lines"
    with lines.open("w", encoding="utf-8") as stream:
        for item in items:
            stem, record = export.row_stem(item), item.record
            (folder / stem).parent.mkdir(exist_ok=True)
            (folder / f"{stem}.png").write_bytes(item.png)
            (folder / f"{stem}.svg").write_bytes(item.svg.encode())
            line = {
                "file_name": f"{stem}.png",
                "svg_path": f"{stem}.svg",  # `datasets` would try to decode a column named *_file_name
                **plain_columns(record),
                "prompt": item.prompt,
                **{key: record[key] for key in ("width", "height", "frame")},
                "ground_truth": item.ground_truth,
                "record": compact(record),
            }
            stream.write(json.dumps(line) + "\n")
    return lines


def _finish(export: Export, parts: Mapping[str, Sequence[Path]]) -> None:
    for split, files in parts.items():
        with (export.folder / _folder_name(split) / "metadata.jsonl").open("wb") as whole:
            for file in files:
                with file.open("rb") as lines:
                    shutil.copyfileobj(lines, whole)
                file.unlink()
    text = render("exports/files/README.md.j2", export=export, folder_name=_folder_name)
    (export.folder / CARD).write_text(text, encoding="utf-8")


FORMAT = Format(_write, _finish)
