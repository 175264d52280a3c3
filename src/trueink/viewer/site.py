"""Writes the static site: the chosen rows in parallel, then the page that lists them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2

from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker, worker_count
from trueink.dataset.source import Part, Place, Setting, Source, open_source
from trueink.dataset.storage.manifest import MANIFEST
from trueink.errors import UsageError, whole_number
from trueink.picture.raster import require_cairo
from trueink.resources import TEMPLATES
from trueink.viewer.accuracy import charted
from trueink.viewer.models import Model
from trueink.viewer.sample_files import write_sample
from trueink.viewer.selection import Selection
from trueink.viewer.site_folder import drafted

MAX_SHOWN = 100_000
_JOB_ROWS = 32
_TEMPLATES = TEMPLATES / "viewer"

# A part of the source, and for each of its chosen rows the number there and the place in the site.
_Job = tuple[Part, dict[int, int]]
_Listed = dict[str, Any]


@dataclass(frozen=True)
class Site:
    page: Path
    shown: int
    left_out: int
    notes: Sequence[str]


def write_site(
    folder: Path,
    out: Path,
    limit: int | None,
    setting: Setting,
    models: Sequence[Model],
    progress_of: Callable[[str], AbstractContextManager[Progress]],
    workers: int | None = None,
) -> Site:
    """The prompts and the PNG are shown as the first model met them, or else by `setting`."""
    limit = None if limit is None else whole_number("--limit", limit, 1, 2**53)
    workers, source = worker_count(workers), open_source(folder)
    if limit and min(limit, source.rows) > MAX_SHOWN:
        raise UsageError(f"A site holds at most {MAX_SHOWN:,} rows. Give a lower --limit.")
    if (folder / MANIFEST).exists() and out.resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"A dataset holds only its own files, so the site cannot go in {out}. Choose another --out.")
    require_cairo()
    selection, accuracy, notes, rows = Selection(limit), None, list[str](), dict[int, _Listed]()
    with drafted(out) as draft:
        if models:
            with progress_of("Scoring") as progress:
                accuracy, notes = charted(source, models, progress, selection)
        else:
            selection.offer_all(source)
        chosen, samples = selection.chosen(), draft / "samples"
        samples.mkdir()
        with progress_of("Drawing") as progress:
            work = partial(_write_samples, samples, models[0].setting if models else setting, models)
            run_jobs(work, _jobs(source, chosen), rows.update, ticker(progress, 0, len(chosen)), workers)
        left_out = source.rows - len(rows)
        site = {"total": source.rows, "models": [model.name for model in models], "accuracy": accuracy}
        site |= _index([rows[place] for place in sorted(rows)])
        _write_page(draft, name=folder.resolve().name, site=site, left_out=left_out, models=models, notes=notes)
    return Site(out.resolve() / "index.html", len(rows), left_out, notes)


def _jobs(source: Source, chosen: Sequence[Place]) -> Iterator[_Job]:
    for (index, _), run in groupby(enumerate(chosen), lambda each: (each[1][0], each[0] // _JOB_ROWS)):
        yield source.parts[index], {number: shown for shown, (_, number) in run}


def _write_samples(
    folder: Path, setting: Setting, models: Sequence[Model], job: _Job, tick: Tick
) -> dict[int, _Listed]:
    (part, places), listed = job, {}
    for (number, place), row in zip(places.items(), part.rows(places), strict=True):
        with part.blaming(number):
            listed[place] = write_sample(folder, row, setting, models) | {"split": part.split}
        tick(1)
    return listed


def _index(rows: list[_Listed]) -> dict[str, Any]:
    """The rows, each with a link of its own even where two hold one instance. Tasks and questions stand once."""
    seen, tasks, questions = Counter[str](), dict[tuple[str, str, str], int](), dict[str, int]()
    for row in rows:
        seen[key := row["key"]] += 1
        row["key"] = key if seen[key] == 1 else f"{key}*{seen[key]}"
        row["task"] = tasks.setdefault(row["task"], len(tasks))
        row["question"] = questions.setdefault(row["question"], len(questions))
    named = [{"id": task, "domain": domain, "scene": scene} for task, domain, scene in tasks]
    return {"rows": rows, "tasks": named, "questions": list(questions)}


def _write_page(draft: Path, **context: Any) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    assets = {file.name: file.read_bytes() for file in sorted((_TEMPLATES / "assets").iterdir())}
    # It ends each asset's address, so that a cache never pairs this page with the scripts of another release.
    edition = sha256(b"".join(assets.values())).hexdigest()[:8]
    page = environment.get_template("index.html").render(context, edition=edition)
    (draft / "index.html").write_text(page, encoding="utf-8", errors="replace")
    (draft / "assets").mkdir()
    for name, content in assets.items():
        (draft / "assets" / name).write_bytes(content)
