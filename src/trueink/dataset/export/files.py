"""The format `files`: for each split, a folder of PNG and SVG files with a metadata.jsonl."""

import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from trueink.dataset.export.format import Export, Format, Item, Part
from trueink.dataset.storage.card import render
from trueink.dataset.storage.rows import compact, plain_columns


def _write(export: Export, part: Part, items: Iterable[Item]) -> Path:
    folder = export.folder / export.folder_name(part.split)
    folder.mkdir(exist_ok=True)
    digits = max(6, len(str(export.splits[part.split] - 1)))
    lines = folder / f"{part.number}.lines"
    with lines.open("w", encoding="utf-8") as stream:
        for item in items:
            stem, record = f"{item.index:0{digits}}", item.record
            (folder / f"{stem}.png").write_bytes(item.png)
            (folder / f"{stem}.svg").write_bytes(item.svg.encode())
            line = {
                "file_name": f"{stem}.png",
                "svg_path": f"{stem}.svg",  # `datasets` would try to decode a column named *_file_name
                **plain_columns(record),
                "prompt": record["prompt_variants"][export.options.mode],
                **{key: record[key] for key in ("width", "height", "frame")},
                "record": compact(record),
            }
            stream.write(json.dumps(line) + "\n")
    return lines


def _finish(export: Export, parts: Mapping[str, Sequence[Path]]) -> None:
    for split, files in parts.items():
        with (export.folder / export.folder_name(split) / "metadata.jsonl").open("wb") as whole:
            for file in files:
                with file.open("rb") as lines:
                    shutil.copyfileobj(lines, whole)
                file.unlink()
    (export.folder / "README.md").write_text(render("exports/files/README.md.j2", export=export), encoding="utf-8")


FORMAT = Format(_write, _finish)
