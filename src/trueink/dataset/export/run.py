"""Runs an export: reads, checks and redraws each row, in parallel, and hands it to the format."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from trueink.dataset.export import files, trainers
from trueink.dataset.export.format import Export, Format, Item, Part
from trueink.dataset.export.options import Options
from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker, worker_count
from trueink.dataset.storage.card import fingerprint
from trueink.dataset.storage.manifest import read_manifest
from trueink.dataset.storage.parquet import Row
from trueink.dataset.storage.reading import records
from trueink.dataset.storage.rows import checked_record, reading_record
from trueink.dataset.storage.shards import ShardFile
from trueink.engine.legibility import MIN_CAP_HEIGHT_PX
from trueink.errors import UsageError, unknown
from trueink.folders import staged
from trueink.frames import FRAMES
from trueink.picture import raster
from trueink.picture.reader import read_svg
from trueink.records.reframe import canvas_size, reframed

FORMATS = {"files": files.FORMAT, **trainers.FORMATS}


@dataclass(frozen=True)
class Exported:
    rows: int
    warning: str


@dataclass
class _Written:
    part: Part
    value: Any = None
    illegible_rows: int = 0
    least_text_px: float = math.inf


def export(
    folder: Path, out: Path, format_name: str, options: Options, progress: Progress, workers: int | None = None
) -> Exported:
    if format_name not in FORMATS:
        raise unknown("format", format_name, FORMATS)
    format, workers, manifest = FORMATS[format_name], worker_count(workers), read_manifest(folder)
    if Path(os.path.realpath(out)).is_relative_to(folder.resolve()):
        raise UsageError(f"{out} is inside the dataset, which holds only its own files. Give --out another place.")
    options.size_for(*canvas_size(next(records(folder))[2]))  # refuses an impossible size before any work
    numbers = {shard.path: n for split in manifest.splits.values() for n, shard in enumerate(split.shards)}
    jobs = [(Part(split, numbers[s.path]), start, ShardFile(folder, s)) for split, start, s in manifest.shards()]
    for _, _, file in jobs:
        file.check_size()
    written: list[_Written] = []
    with staged(out, "export") as draft:
        sizes = {name: split.rows for name, split in manifest.splits.items()}
        made_of = fingerprint(format_name, repr(options), [shard.sha256 for _, _, shard in manifest.shards()])
        target = Export(draft, out.resolve(), sizes, options, made_of)
        run_jobs(partial(_write, format, target), jobs, written.append, ticker(progress, 0, manifest.rows), workers)
        written.sort(key=lambda each: each.part.number)
        format.finish(target, {split: [w.value for w in written if w.part.split == split] for split in target.splits})
    return Exported(manifest.rows, _warning(written, manifest.rows))


def _write(format: Format, target: Export, job: tuple[Part, int, ShardFile], tick: Tick) -> _Written:
    part, start, file = job
    file.check_checksum()
    written = _Written(part)

    def items() -> Iterator[Item]:
        for number, row in enumerate(file.rows(("image", "svg", "record"))):
            with file.blaming(number):
                item = _item(start + number, row, target.options)
                text_px = _least_text_px(item.record)
            written.illegible_rows += text_px < MIN_CAP_HEIGHT_PX
            written.least_text_px = min(written.least_text_px, text_px)
            yield item
            tick(1)

    written.value = format.write(target, part, items())
    return written


def _item(index: int, row: Row, options: Options) -> Item:
    record = checked_record(row["record"])
    read_svg(row["svg"])  # Only our own subset reaches CairoSVG, or a file that someone will open.
    canvas = canvas_size(record)
    size = options.size_for(*canvas)
    if (size, options.frame) != (canvas, "pixel"):
        with reading_record():
            record = reframed(record, size, FRAMES[options.frame])
    return Item(index, row["svg"], row["image"] if size == canvas else raster.to_png(row["svg"], *size), record)


def _least_text_px(record: dict[str, Any]) -> float:
    """The height of the smallest capitals in the exported image."""
    with reading_record():
        width, height = canvas_size(record)
        roles = record["trace"]["render_spec"]["style"]["text_legibility"].values()
        least = min((float(role["min_cap_height_px"]) for role in roles), default=math.inf)
        return least * float(min(record["width"] / width, record["height"] / height))


def _warning(written: list[_Written], rows: int) -> str:
    if not (illegible := sum(each.illegible_rows for each in written)):
        return ""
    return (
        f"Text falls below the legible size of {MIN_CAP_HEIGHT_PX} px in {illegible:,} of {rows:,} rows; the smallest "
        f"is {min(each.least_text_px for each in written):.1f} px high. A larger --max-pixels or --scale avoids that."
    )
