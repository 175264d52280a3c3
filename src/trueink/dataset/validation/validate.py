"""Checks a stored dataset, shard by shard and row by row."""

from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker, worker_count
from trueink.dataset.storage.folder import shard_paths_in
from trueink.dataset.storage.manifest import MANIFEST, read_manifest
from trueink.dataset.storage.shards import ShardFile
from trueink.dataset.validation.repeats import Contents, Repeats
from trueink.dataset.validation.row_check import check_row
from trueink.dataset.validation.stored_recipe import StoredRecipe, stored_recipe
from trueink.errors import DataError
from trueink.picture.raster import require_cairo

MAX_LISTED_FAULTS = 200


@dataclass(frozen=True)
class Report:
    valid: bool
    rows: int
    shards: int
    fault_count: int
    faults: list[str]
    repeats: Repeats

    def lines(self) -> list[str]:
        lines = list(self.faults)
        if unlisted := self.fault_count - len(self.faults):
            lines.append(f"{unlisted:,} more faults are not listed.")
        repeats = self.repeats
        lines += [f"The same content is in {' and '.join(places)}." for places in repeats.examples]
        lines.append(
            f"Repeated content: {repeats.within_splits:,} within splits, {repeats.across_splits:,} across splits."
            if repeats.examples
            else "No content repeats."
        )
        verdict = "Valid" if self.valid else f"Not valid, with {self.fault_count:,} fault{'s' * (self.fault_count > 1)}"
        return [*lines, f"{verdict}: {self.rows:,} rows in {self.shards:,} shard{'s' * (self.shards > 1)}."]


@dataclass
class _Findings:
    split: str
    path: str
    faults: list[str] = field(default_factory=list)
    content_hashes: list[tuple[int, bytes]] = field(default_factory=list)


def validate(folder: Path, progress: Progress, workers: int | None = None) -> Report:
    """Repeated content is reported, but is a fault only across the splits of a disjoint recipe."""
    workers, manifest = worker_count(workers), read_manifest(folder)
    require_cairo()
    jobs = [(split, start, ShardFile(folder, shard)) for split, start, shard in manifest.shards()]
    strays = shard_paths_in(folder) - {file.shard.path for _, _, file in jobs}
    faults = [(path, 0, f"{path} is not in the manifest. Move it out.") for path in strays if path.endswith(".parquet")]
    recipe = None
    try:
        recipe = stored_recipe(manifest)
    except DataError as error:
        faults.append((MANIFEST, 0, str(error)))
    count = len(faults)
    with closing(Contents()) as contents:

        def take(found: _Findings) -> None:
            nonlocal count
            count += len(found.faults)
            faults.extend((found.path, order, fault) for order, fault in enumerate(found.faults))
            faults.sort()
            del faults[MAX_LISTED_FAULTS:]
            contents.add(found.split, found.path, found.content_hashes)

        run_jobs(partial(_check_shard, recipe), jobs, take, ticker(progress, 0, manifest.rows), workers)
        repeats = contents.repeats()
    listed = [fault[2] for fault in faults]
    if recipe and recipe.disjoint and repeats.across_splits:
        listed = ["The recipe is disjoint, but some content is in two splits.", *listed][:MAX_LISTED_FAULTS]
        count += 1
    return Report(not count, manifest.rows, len(jobs), count, listed, repeats)


def _check_shard(recipe: StoredRecipe | None, job: tuple[str, int, ShardFile], tick: Tick) -> _Findings:
    split, start, file = job
    found = _Findings(split, file.shard.path)
    try:
        file.check_checksum()
    except DataError as error:
        found.faults.append(str(error))  # The rows may yet show where the damage is.
    done = 0
    try:
        for number, row in enumerate(file.rows()):
            try:
                with file.blaming(number):
                    record = check_row(row)
                    if content := _content_hash(record, row["svg"]):
                        found.content_hashes.append((number, content))
                    if recipe:
                        recipe.check_asks_for(split, start + number, record)
            except DataError as error:
                found.faults.append(str(error))
            done += 1
            tick(1)
    except DataError as error:
        if str(error) not in found.faults:
            found.faults.append(str(error))
        tick(file.shard.rows - done)
    return found


def _content_hash(record: dict[str, Any], svg: str) -> bytes | None:
    """A restyled twin has none, as it repeats its original on purpose. A record without a content_id has its SVG's."""
    if record.get("twin") == "restyled":
        return None
    return sha256((record.get("content_id") or svg).encode()).digest()[:16]
