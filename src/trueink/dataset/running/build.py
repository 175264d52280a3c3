"""Builds a dataset, carrying on from whatever an earlier run finished."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from trueink.dataset.planning.plan import PLAN_VERSION, Span, spans
from trueink.dataset.planning.recipe import Recipe
from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker, worker_count
from trueink.dataset.running.shard_job import Made, ShardMaker
from trueink.dataset.storage.card import dataset_card
from trueink.dataset.storage.disk import path_in, publish_text
from trueink.dataset.storage.folder import claimed, drafting, mark_finished, shard_paths_in
from trueink.dataset.storage.manifest import CARD, FORMAT_VERSION, MANIFEST, Shard, read_manifest
from trueink.engine.registry import find
from trueink.errors import Error, UsageError
from trueink.kit.rng import digest
from trueink.picture.raster import require_cairo

RunJobs = Callable[[ShardMaker, Iterable[Span], Callable[[Made], None], Tick], None]


def build(
    recipe: Recipe, folder: Path, progress: Progress, workers: int | None = None, scheduler: str | None = None
) -> int:
    """Makes `folder` hold the recipe's dataset, here or on the cluster at `scheduler`. Returns the rows it made."""
    versions = {source.task: find(source.task).versions for source in recipe.tasks}
    numbers = {"format_version": FORMAT_VERSION, "plan_version": PLAN_VERSION}
    plan = json.loads(json.dumps({**numbers, "recipe": asdict(recipe), "versions": versions}))
    with _runner(workers, scheduler, versions) as run, claimed(folder, recipe, plan):
        shards = _listed_shards(folder)
        if shards and (folder / CARD).exists() and all(span.path in shards for span in spans(recipe)):
            mark_finished(folder)
            return 0
        try:
            with drafting(folder, plan) as drafts:
                maker = ShardMaker(recipe, versions, digest(plan).hex(), folder.resolve(), drafts.resolve())
                if not (folder / CARD).exists():
                    publish_text(dataset_card(recipe, versions, plan), drafts, folder / CARD)
                made = _make_shards(maker, shards, run, progress)
                publish_text(_manifest(plan, recipe, shards), drafts, folder / MANIFEST)
        except OSError as error:
            raise Error(
                f"Could not write to {folder}: {error.strerror or error}. The finished shards are kept. "
                "Mend that and run the same command to carry on."
            ) from None
        mark_finished(folder)
        return made


def _runner(workers: int | None, scheduler: str | None, versions: Mapping[str, Any]) -> AbstractContextManager[RunJobs]:
    if scheduler is None:
        require_cairo()
        return nullcontext(partial(run_jobs, workers=worker_count(workers)))
    if workers is not None:
        raise UsageError("--workers is for this machine's cores, and --scheduler for a cluster's. Give one.")
    from trueink.dataset.running.cluster import connected

    return connected(scheduler, versions)


def _listed_shards(folder: Path) -> dict[str, Shard]:
    """Those shards of a finished dataset that are still there, at their full size."""
    if not (folder / MANIFEST).is_file():
        return {}
    return {
        shard.path: shard
        for _, _, shard in read_manifest(folder).shards()
        if (file := path_in(folder, shard.path)).is_file() and file.stat().st_size == shard.bytes
    }


def _make_shards(maker: ShardMaker, shards: dict[str, Shard], run: RunJobs, progress: Progress) -> int:
    recipe, present = maker.recipe, set(shards) or shard_paths_in(maker.folder)
    total = sum(recipe.splits.values())
    kept = sum(span.rows for span in spans(recipe) if span.path in present) if present else 0
    # Shards from earlier runs are read again for their checksums. That comes last, so only the final run pays.
    jobs = chain(
        (span for span in spans(recipe) if span.path not in present),
        (span for span in spans(recipe) if span.path in present and span.path not in shards),
    )
    made = 0

    def take(result: Made) -> None:
        nonlocal made
        shard, is_new = result
        shards[shard.path] = shard
        # A shard whose worker died before reporting is found again, finished, by the next.
        made += shard.rows * (is_new or shard.path not in present)

    run(maker, jobs, take, ticker(progress, kept, total))
    return made


def _manifest(plan: Mapping[str, Any], recipe: Recipe, shards: Mapping[str, Shard]) -> str:
    splits: dict[str, Any] = {name: {"rows": rows, "shards": []} for name, rows in recipe.splits.items()}
    for span in spans(recipe):
        splits[span.split]["shards"].append(shards[span.path].model_dump())
    return json.dumps({**plan, "splits": splits}, indent=1, ensure_ascii=False) + "\n"
