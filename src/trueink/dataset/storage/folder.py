"""Takes a folder for a build, or refuses it untouched."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from trueink.dataset.planning.plan import spans
from trueink.dataset.planning.recipe import Recipe
from trueink.dataset.storage.disk import publish_text, stored_name
from trueink.dataset.storage.manifest import CARD, DATA, MANIFEST, UNFINISHED, read_versioned
from trueink.errors import DataError, UsageError
from trueink.folders import locked, names_in

_PLAN = "plan.json"
_ELSEWHERE = "Nothing was changed. Give --out a new or empty folder."
# A clone or a download from the Hugging Face Hub keeps its own records beside the dataset.
_OF_A_COPY = {".git", ".cache"}


def shard_paths_in(folder: Path) -> set[str]:
    return {f"{DATA}/{stored_name(name)}" for name in names_in(folder / DATA)}


def _busy(folder: Path) -> str:
    return f"Another build is already running in {folder}. Wait for it to end, or give --out another folder."


@contextmanager
def claimed(folder: Path, recipe: Recipe, plan: Mapping[str, Any]) -> Iterator[None]:
    """Holds a folder that is empty, or has part or all of the build with this plan and nothing else."""
    nearest = next(place for place in (folder, *folder.parents) if os.path.lexists(place))
    if not nearest.is_dir():
        what = "a file" if nearest.exists() else "a link that leads nowhere"
        raise UsageError(f"{nearest} is {what}. {_ELSEWHERE}")
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder, _busy(folder)):
        others = names_in(folder) - {UNFINISHED}
        for file in (folder / MANIFEST, folder / UNFINISHED / _PLAN):
            if file.is_file():
                _check_same(folder, file, plan)
                strays = shard_paths_in(folder)
                if strays:
                    strays.difference_update(span.path for span in spans(recipe))
                others = others - {MANIFEST, CARD, DATA} - _OF_A_COPY | strays
                break
        others |= {name for name in (DATA, UNFINISHED) if (folder / name).is_symlink() or (folder / name).is_file()}
        if others:
            raise UsageError(f"{folder} holds other files, such as {min(others)}. {_ELSEWHERE}")
        yield


def _check_same(folder: Path, file: Path, plan: Mapping[str, Any]) -> None:
    try:
        stored = read_versioned(file)
    except DataError as error:
        raise UsageError(f"{error} {_ELSEWHERE}") from None
    if stored.get("plan_version") != plan["plan_version"]:
        raise UsageError(f"{folder} holds a build by another release, which plans other rows. {_ELSEWHERE}")
    for key, what in (("recipe", "another recipe"), ("versions", "rows made by other task versions")):
        if change := first_difference(stored.get(key), plan[key], key):
            raise UsageError(f"{folder} holds {what}: {change}. {_ELSEWHERE}")


def first_difference(there: Any, here: Any, place: str) -> str:
    """Words for the first place at which two JSON values differ, or nothing."""
    if there == here:
        return ""
    if isinstance(there, list) and isinstance(here, list) and len(there) == len(here):
        there, here = dict(enumerate(there, 1)), dict(enumerate(here, 1))
    if isinstance(there, dict) and isinstance(here, dict) and there.keys() == here.keys():
        key = next(key for key in here if there[key] != here[key])
        return first_difference(there[key], here[key], f"{place}.{key}")
    if place == "recipe.tasks" and isinstance(there, list):
        return f"it has {len(there)} tasks, and this one has {len(here)}"
    return f"{place} is {there!r:.80} there and {here!r:.80} here"


@contextmanager
def drafting(folder: Path, plan: Mapping[str, Any]) -> Iterator[Path]:
    """Marks a claimed folder as unfinished, and lends this run a folder for files that are not yet whole.

    Those of earlier runs are removed, so a cluster's job that outlived its command can publish nothing.
    """
    unfinished = folder / UNFINISHED
    unfinished.mkdir(exist_ok=True)
    # On NFS only a file's lock, not a folder's, reaches other machines.
    (unfinished / "lock").touch()
    with locked(unfinished / "lock", _busy(folder)):
        for earlier in unfinished.glob("run-*"):
            shutil.rmtree(earlier, ignore_errors=True)
        drafts = unfinished / f"run-{uuid.uuid4().hex}"
        drafts.mkdir()
        try:
            if not (unfinished / _PLAN).is_file():
                publish_text(json.dumps(plan), drafts, unfinished / _PLAN)
            (folder / DATA).mkdir(exist_ok=True)
            yield drafts
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def mark_finished(folder: Path) -> None:
    shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
