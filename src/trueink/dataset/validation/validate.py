"""Checks a stored dataset, shard by shard and row by row."""

from contextlib import closing
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker, worker_count
from trueink.dataset.storage.folder import shard_paths_in
from trueink.dataset.storage.manifest import read_manifest
from trueink.dataset.storage.shards import ShardFile
from trueink.dataset.validation.repeats import Pictures, Repeats
from trueink.dataset.validation.row_check import check_row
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
        lines += [f"The same picture is in {' and '.join(places)}." for places in repeats.examples]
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
    picture_hashes: list[tuple[int, bytes]] = field(default_factory=list)


def validate(folder: Path, progress: Progress, workers: int | None = None) -> Report:
    """Repeated content is reported, but is no fault."""
    workers, manifest = worker_count(workers), read_manifest(folder)
    require_cairo()
    jobs = [(split, ShardFile(folder, shard)) for split, _, shard in manifest.shards()]
    strays = shard_paths_in(folder) - {file.shard.path for _, file in jobs}
    faults = [(path, 0, f"{path} is not in the manifest. Move it out.") for path in strays if path.endswith(".parquet")]
    count = len(faults)
    with closing(Pictures()) as pictures:

        def take(found: _Findings) -> None:
            nonlocal count
            count += len(found.faults)
            faults.extend((found.path, order, fault) for order, fault in enumerate(found.faults))
            faults.sort()
            del faults[MAX_LISTED_FAULTS:]
            pictures.add(found.split, found.path, found.picture_hashes)

        run_jobs(_check_shard, jobs, take, ticker(progress, 0, manifest.rows), workers)
        return Report(not count, manifest.rows, len(jobs), count, [fault[2] for fault in faults], pictures.repeats())


def _check_shard(job: tuple[str, ShardFile], tick: Tick) -> _Findings:
    split, file = job
    found = _Findings(split, file.shard.path)
    try:
        file.check_checksum()
    except DataError as error:
        found.faults.append(str(error))  # The rows may yet show where the damage is.
    try:
        for number, row in enumerate(file.rows()):
            found.picture_hashes.append((number, sha256(row["svg"].encode()).digest()[:16]))
            try:
                with file.blaming(number):
                    check_row(row)
            except DataError as error:
                found.faults.append(str(error))
            tick(1)
    except DataError as error:
        if str(error) not in found.faults:
            found.faults.append(str(error))
        tick(file.shard.rows - len(found.picture_hashes))
    return found
