"""The job that makes one shard, the same in a local worker and on a cluster."""

import uuid
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from trueink.dataset.planning.drawing import Drawer
from trueink.dataset.planning.plan import Span, requests
from trueink.dataset.planning.recipe import Recipe
from trueink.dataset.running.pool import Tick
from trueink.dataset.storage.disk import path_in, publish
from trueink.dataset.storage.manifest import Shard
from trueink.dataset.storage.parquet import Row, write_rows
from trueink.dataset.storage.rows import SCHEMA, row_of
from trueink.dataset.storage.shards import ShardFile, sha256_of
from trueink.errors import DataError

_STAMP = b"trueink.shard"
# A shard, and whether this job made it.
Made = tuple[Shard, bool]


@dataclass(frozen=True)
class ShardMaker:
    """What all jobs of one run share. `plan_hash` stands for the recipe and the versions."""

    recipe: Recipe
    versions: Mapping[str, Any]
    plan_hash: str
    folder: Path
    drafts: Path

    def __call__(self, span: Span, tick: Tick) -> Made:
        """Makes the shard, unless an earlier run left it whole."""
        file, stamp = path_in(self.folder, span.path), f"{self.plan_hash} {span.path}".encode()
        if file.exists() and self._is_whole(kept := _described(span, file), stamp):
            return kept, False
        draft = self.drafts / uuid.uuid4().hex
        write_rows(draft, SCHEMA.with_metadata({**SCHEMA.metadata, _STAMP: stamp}), self._rows(span, tick))
        shard = _described(span, draft)
        publish(draft, file)
        return shard, True

    def _rows(self, span: Span, tick: Tick) -> Iterator[Row]:
        drawer = Drawer(self.recipe, span.split)
        samples = chain.from_iterable(drawer.samples(*request) for request in requests(self.recipe, span))
        # A shard that begins between a sample and its twins makes them all again, and keeps its own.
        skipped = span.start % self.recipe.rows_a_place(span.split)
        for sample in islice(samples, skipped, skipped + span.rows):
            yield row_of(sample)
            tick(1)

    def _is_whole(self, shard: Shard, stamp: bytes) -> bool:
        """Whether it is this build's shard for this place, and each page of it matches its own CRC."""
        try:
            deque(ShardFile(self.folder, shard).rows(), maxlen=0)
            return ShardFile(self.folder, shard).metadata().get(_STAMP) == stamp
        except DataError:
            return False


def _described(span: Span, file: Path) -> Shard:
    return Shard(path=span.path, rows=span.rows, bytes=file.stat().st_size, sha256=sha256_of(file))
