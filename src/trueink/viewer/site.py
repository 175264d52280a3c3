"""Writes the static site: the chosen rows in parallel, then the page that lists them."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2

from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker, worker_count
from trueink.dataset.source import Part, Place, Setting, Source, open_source
from trueink.dataset.storage.manifest import MANIFEST
from trueink.errors import DataError, UsageError, whole_number
from trueink.picture.raster import require_cairo
from trueink.resources import TEMPLATES
from trueink.scoring.tries import Replies
from trueink.viewer.accuracy import charted
from trueink.viewer.sample_files import write_sample
from trueink.viewer.selection import Selection
from trueink.viewer.site_folder import drafted

MAX_SHOWN = 100_000
_JOB_ROWS = 32
_TEMPLATES = TEMPLATES / "viewer"

# A part of the source, and for each of its chosen rows the number there and the number in the site.
_Job = tuple[Part, dict[int, int]]


@dataclass(frozen=True)
class Site:
    page: Path
    shown: int
    left_out: int
    notes: Sequence[str]


def write_site(
    folder: Path,
    out: Path,
    limit: int,
    setting: Setting,
    replies: Replies | None,
    progress_of: Callable[[str], AbstractContextManager[Progress]],
    workers: int | None = None,
) -> Site:
    limit, workers, source = whole_number("--limit", limit, 1, 2**53), worker_count(workers), open_source(folder)
    if min(limit, source.rows) > MAX_SHOWN:
        raise UsageError(f"A site holds at most {MAX_SHOWN:,} rows. Give a lower --limit.")
    if (folder / MANIFEST).exists() and out.resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"A dataset holds only its own files, so the site cannot go in {out}. Choose another --out.")
    require_cairo()
    selection, accuracy, rows = Selection(limit), None, list[dict[str, Any]]()
    with drafted(out) as draft:
        if replies is None:
            selection.offer_all(source)
        else:
            with progress_of("Scoring") as progress:
                accuracy = charted(source, replies, setting, progress, selection)
            if not accuracy["by_task"]:
                raise DataError(f"No reply has the instance_id of a row in {folder}. Is it the right folder?")
        chosen, samples = selection.chosen(), draft / "samples"
        samples.mkdir()
        with progress_of("Drawing") as progress:
            work = partial(_write_samples, samples, setting, replies)
            run_jobs(work, _jobs(source, chosen), rows.extend, ticker(progress, 0, len(chosen)), workers)
        left_out = source.rows - len(rows)
        name = folder.resolve().name
        _write_page(draft, name=name, rows=_listed(rows), total=source.rows, left_out=left_out, accuracy=accuracy)
    return Site(out.resolve() / "index.html", len(rows), left_out, accuracy["notes"] if accuracy else ())


def _jobs(source: Source, chosen: Sequence[Place]) -> Iterator[_Job]:
    for (index, _), run in groupby(enumerate(chosen), lambda each: (each[1][0], each[0] // _JOB_ROWS)):
        yield source.parts[index], {number: shown for shown, (_, number) in run}


def _write_samples(
    folder: Path, setting: Setting, replies: Replies | None, job: _Job, tick: Tick
) -> list[dict[str, Any]]:
    part, numbers = job
    common, listed = {"split": part.split} | ({"verdict": "missing"} if replies else {}), []
    for (number, shown), row in zip(numbers.items(), part.rows(numbers), strict=True):
        key = row["record"]["instance_id"]
        given = [each.text for each in (*replies.replaced.get(key, ()), *replies.get(key, ()))] if replies else []
        with part.blaming(number):
            listed.append(common | write_sample(folder, shown, row, setting, given))
        tick(1)
    return listed


def _listed(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows in order, each with a link of its own, even where two hold the same instance."""
    rows, seen = sorted(rows, key=lambda row: row["number"]), Counter[str]()
    for row in rows:
        seen[key := row["key"]] += 1
        row["key"] = key if seen[key] == 1 else f"{key}*{seen[key]}"
    return rows


def _write_page(draft: Path, **context: Any) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    environment.filters["percent"] = lambda share, digits=0: f"{share:.{digits}%}"
    page = environment.get_template("index.html").render(context)
    (draft / "index.html").write_text(page, encoding="utf-8", errors="replace")
    # Not copytree, which would carry over the permissions of a read-only install.
    (draft / "assets").mkdir()
    for asset in (_TEMPLATES / "assets").iterdir():
        shutil.copyfile(asset, draft / "assets" / asset.name)
