"""Runs an export: reads, checks and redraws each row, in parallel, and hands it to the format."""

import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from trueink.dataset.export import batch, coco, files, trainers
from trueink.dataset.export.format import Export, Format, Part, Request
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
from trueink.records.trainer_rows import UNNAMED_MODEL, Item

FORMATS = {"files": files.FORMAT, "coco": coco.FORMAT, **trainers.FORMATS, "openai-batch": batch.FORMAT}


@dataclass(frozen=True)
class Exported:
    rows: int
    warnings: list[str]


@dataclass
class _Written:
    part: Part
    value: Any = None
    illegible_rows: int = 0
    least_text_px: float = math.inf


def export(folder: Path, out: Path, request: Request, progress: Progress, workers: int | None = None) -> Exported:
    if request.format not in FORMATS:
        raise unknown("format", request.format, FORMATS)
    format, workers, manifest = FORMATS[request.format], worker_count(workers), read_manifest(folder)
    if request.model is not None and format is not batch.FORMAT:
        raise UsageError("--model works only with --format openai-batch. Leave it out.")
    if Path(os.path.realpath(out)).is_relative_to(folder.resolve()):
        raise UsageError(f"{out} is inside the dataset, which holds only its own files. Give --out another place.")
    request.options.size_for(*canvas_size(next(records(folder))[2]))  # refuses an impossible size before any work
    numbers = {shard.path: n for split in manifest.splits.values() for n, shard in enumerate(split.shards)}
    jobs = [(Part(split, numbers[s.path]), start, ShardFile(folder, s)) for split, start, s in manifest.shards()]
    for _, _, file in jobs:
        file.check_size()
    written: list[_Written] = []
    with staged(out, "export") as draft:
        sizes = {name: split.rows for name, split in manifest.splits.items()}
        made_of = fingerprint(repr(request), [shard.sha256 for _, _, shard in manifest.shards()])
        target = Export(draft, out.resolve(), sizes, request, made_of)
        run_jobs(partial(_write, format, target), jobs, written.append, ticker(progress, 0, manifest.rows), workers)
        written.sort(key=lambda each: each.part.number)
        format.finish(target, {split: [w.value for w in written if w.part.split == split] for split in target.splits})
    warnings = _small_text(written, manifest.rows)
    if format is batch.FORMAT and not request.model:
        warnings.append(f"The requests ask for a model named {UNNAMED_MODEL}. Name yours with --model.")
    return Exported(manifest.rows, warnings)


def _write(format: Format, target: Export, job: tuple[Part, int, ShardFile], tick: Tick) -> _Written:
    part, start, file = job
    file.check_checksum()
    written = _Written(part)

    def items() -> Iterator[Item]:
        for number, row in enumerate(file.rows(("image", "svg", "record"))):
            with file.blaming(number):
                item = _item(part.split, start + number, row, target.request)
                text_px = _least_text_px(item.record)
            written.illegible_rows += text_px < MIN_CAP_HEIGHT_PX
            written.least_text_px = min(written.least_text_px, text_px)
            yield item
            tick(1)

    written.value = format.write(target, part, items())
    return written


def _item(split: str, index: int, row: Row, request: Request) -> Item:
    options, record = request.options, checked_record(row["record"])
    read_svg(row["svg"])  # Only our own subset reaches CairoSVG, or a file that someone will open.
    canvas = canvas_size(record)
    size = options.size_for(*canvas)
    if (size, options.frame) != (canvas, "pixel"):
        with reading_record():
            record = reframed(record, size, FRAMES[options.frame])
    if request.degradation:
        # Drawn afresh, so that no stranger's PNG is decoded.
        png = request.degradation.applied(raster.to_image(row["svg"], *size), record["instance_id"])
        record["degrade"] = asdict(request.degradation)
    else:
        png = row["image"] if size == canvas else raster.to_png(row["svg"], *size)
    return Item(split, index, row["svg"], png, record, request.rules)


def _least_text_px(record: Mapping[str, Any]) -> float:
    """The height of the smallest capitals in the exported image."""
    with reading_record():
        width, height = canvas_size(record)
        roles = record["trace"]["render_spec"]["style"]["text_legibility"].values()
        least = min((float(role["min_cap_height_px"]) for role in roles), default=math.inf)
        return least * float(min(record["width"] / width, record["height"] / height))


def _small_text(written: list[_Written], rows: int) -> list[str]:
    if not (illegible := sum(each.illegible_rows for each in written)):
        return []
    return [
        f"Text falls below the legible size of {MIN_CAP_HEIGHT_PX} px in {illegible:,} of {rows:,} rows; the smallest "
        f"is {min(each.least_text_px for each in written):.1f} px high. A larger --max-pixels or --scale avoids that."
    ]
