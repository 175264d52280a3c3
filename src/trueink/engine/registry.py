"""Finds tasks. The package tasks/<domain>/<scene>/ declares its own, as `TASKS = {name: module}`.

The module holds the task under its name in capitals, and its id is `task_<domain>__<scene>__<name>`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from trueink.caching import cached_property
from trueink.engine.suites import SUITES
from trueink.errors import DataError, UsageError, did_you_mean, unknown

if TYPE_CHECKING:
    from trueink.protocol.params import Axis, TaskParams
    from trueink.protocol.task import Task
    from trueink.wording.bundles import Bundle, TaskWording

RECORD_FORMAT = 1
# Records have always had this key. It never changes, so that no one number can excuse a change in every golden.
_KIT_VERSION = 1
# In a scene's folder: the types of its tasks, which `make docs` notes so that listing them imports none.
TYPES_FILE = "types.json"
_TASKS = Path(__file__).parents[1] / "tasks"
_SEE_THE_LIST = "`trueink list` shows every task."


@dataclass(frozen=True)
class Entry:
    """A task with its place. Nothing of it is imported until it is asked for."""

    domain: str
    scene: str
    name: str
    module_name: str

    @cached_property
    def id(self) -> str:
        return f"task_{self.domain}__{self.scene}__{self.name}"

    @property
    def folder(self) -> Path:
        return _TASKS / self.domain / self.scene

    @property
    def task(self) -> "Task":
        module = import_module(f"trueink.tasks.{self.domain}.{self.scene}.{self.module_name}")
        task: Task = getattr(module, self.name.upper())
        return task

    @property
    def types(self) -> Sequence[str]:
        """The kind of its answer and the type of its annotation."""
        file = self.folder / TYPES_FILE
        noted = json.loads(file.read_bytes()) if file.is_file() else {}
        return noted.get(self.name) or (self.task.answer.kind, self.task.annotation)

    @property
    def params(self) -> type["TaskParams"]:
        return self.task.all_params

    @property
    def axes(self) -> Mapping[str, "Axis"]:
        from trueink.protocol.params import axes

        return axes(self.params)

    @property
    def query_ids(self) -> Sequence[str]:
        return list(self.axes["query_id"].allowed)  # type: ignore[arg-type]

    @property
    def bundle(self) -> "Bundle":
        from trueink.wording.bundles import bundle

        return bundle(self.domain, self.scene)

    @property
    def wording(self) -> "TaskWording":
        wording = self.bundle.tasks.get(self.name)
        if wording is None or set(wording.queries) != set(self.query_ids):
            raise DataError(
                f"{self.bundle.bundle_id} must word the task {self.name}, with the queries {self.query_ids}."
            )
        return wording

    @property
    def versions(self) -> dict[str, Any]:
        from trueink._version import __version__

        return {
            "package": __version__,
            "kit": _KIT_VERSION,
            "scene": self.task.scene.version,
            "task": self.task.version,
            "wording": self.bundle.version,
            "record_format": RECORD_FORMAT,
        }


@cache
def _entries() -> dict[str, Entry]:
    found: list[Entry] = []
    for file in _TASKS.glob("*/*/__init__.py"):
        domain, scene = file.parts[-3:-1]
        # A package of parts that a domain's scenes share declares none.
        declared = getattr(import_module(f"trueink.tasks.{domain}.{scene}"), "TASKS", {})
        found += [Entry(domain, scene, name, module) for name, module in declared.items()]
    return {entry.id: entry for entry in sorted(found, key=lambda entry: entry.id)}


def list_tasks(select: str | Iterable[str] | None = None) -> list[str]:
    """The sorted ids of every task, or of those that `select` names: ids, tails, domains, scenes, globs or suites."""
    return sorted(entry.id for entry in _selected(select))


def find(task: object, other_names: Iterable[str] = ()) -> Entry:
    """The task with this id, `scene/name`, `domain/scene/name` or tail of an id.

    A tail that named one task when a suite was released names it for good. An error may suggest `other_names` too.
    """
    entries = _entries()
    if not isinstance(task, str) or not task:
        raise UsageError(f"A task is named by a string, such as {next(iter(entries))!r}, not by {task!r}.")
    if task in entries:
        return entries[task]
    if "/" in task:
        matches = [id for id, e in entries.items() if f"/{e.domain}/{e.scene}/{e.name}".endswith(f"/{task}")]
    else:
        for ids in (*SUITES.values(), entries):
            if len(matches := _with_tail(task, (id for id in ids if id in entries))) == 1:
                break
    if len(matches) > 1:
        paths = ", ".join(f"{entries[id].scene}/{entries[id].name}" for id in matches)
        raise UsageError(f"The task {task!r} is ambiguous. It could be: {paths}.")
    if not matches:
        names = [name for e in entries.values() for name in (e.id, e.name, f"{e.scene}/{e.name}")]
        raise UsageError(f"Unknown task {task!r}.{did_you_mean(task, [*names, *other_names])} {_SEE_THE_LIST}")
    return entries[matches[0]]


def _with_tail(tail: str, ids: Iterable[str]) -> list[str]:
    """A task's whole name wins over a longer name that ends the same way."""
    found = [id for id in ids if id.endswith(tail)]
    return [id for id in found if id.endswith(f"__{tail}")] or found


def _selected(selectors: str | Iterable[str] | None) -> list[Entry]:
    """The tasks named by ids, tails, domains, scenes, globs or suites, each once. None means all."""
    if selectors is None:
        return list(_entries().values())
    if isinstance(selectors, str) or not isinstance(selectors, Iterable):
        selectors = [selectors]
    chosen = [entry for selector in selectors for entry in _named_by(selector)]
    if not chosen:
        raise UsageError(f"No task was named. {_SEE_THE_LIST}")
    return list(dict.fromkeys(chosen))


select = _selected  # `list_tasks` has an argument of this name


def _named_by(selector: object) -> list[Entry]:
    entries = _entries()
    if not isinstance(selector, str):
        return [find(selector)]
    if selector.startswith("suite:"):
        if selector not in SUITES:
            raise unknown("suite", selector, SUITES)
        return [entries[id] for id in SUITES[selector]]
    if any(sign in selector for sign in "*?["):
        matches = [e for e in entries.values() if any(fnmatchcase(name, selector) for name in _globbed(e, selector))]
        if not matches:
            raise UsageError(f"No task matches {selector!r}. {_SEE_THE_LIST}")
        return matches
    families = {entry: (entry.domain, entry.scene, f"{entry.domain}/{entry.scene}") for entry in entries.values()}
    members = [entry for entry, names in families.items() if selector in names]
    return members or [find(selector, {name: None for names in families.values() for name in names})]


def _globbed(entry: Entry, pattern: str) -> tuple[str, ...]:
    """The names of a task that this pattern is held against."""
    if "/" in pattern:
        return f"{entry.scene}/{entry.name}", f"{entry.domain}/{entry.scene}/{entry.name}"
    return entry.id, entry.id.removeprefix("task_"), entry.name
