"""Finds tasks by their paths: tasks/<domain>/<scene>/<name>.py is `task_<domain>__<scene>__<name>`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from trueink.caching import cached_property
from trueink.errors import DataError, UsageError, did_you_mean

if TYPE_CHECKING:
    from trueink.protocol.params import Axis
    from trueink.protocol.task import Task
    from trueink.wording.bundles import Bundle, TaskWording

RECORD_FORMAT = 1
_TASKS = Path(__file__).parents[1] / "tasks"
_NOT_TASKS = ("scene", "shortcuts")


@dataclass(frozen=True)
class Entry:
    """A task with its place. Nothing of it is imported until it is asked for."""

    domain: str
    scene: str
    name: str

    @property
    def id(self) -> str:
        return f"task_{self.domain}__{self.scene}__{self.name}"

    def module(self, name: str) -> ModuleType:
        """A module of the task's scene: the task's own, `scene` or `shortcuts`."""
        return import_module(f"trueink.tasks.{self.domain}.{self.scene}.{name}")

    @property
    def task(self) -> "Task":
        task: Task = self.module(self.name).TASK
        return task

    @property
    def axes(self) -> Mapping[str, "Axis"]:
        from trueink.protocol.params import axes

        return axes(self.task.params)

    @cached_property
    def answer_axis(self) -> str:
        (name,) = (name for name, axis in self.axes.items() if axis.is_answer)
        return name

    @property
    def answers(self) -> Sequence[Any]:
        return list(self.axes[self.answer_axis].allowed)  # type: ignore[arg-type]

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
        from trueink import kit
        from trueink._version import __version__

        return {
            "package": __version__,
            "kit": kit.VERSION,
            "scene": self.module("scene").VERSION,
            "task": self.task.version,
            "wording": self.bundle.version,
            "record_format": RECORD_FORMAT,
        }


@cache
def _entries() -> dict[str, Entry]:
    files = [file for file in _TASKS.glob("*/*/[a-z]*.py") if file.stem not in _NOT_TASKS]
    found = [Entry(file.parts[-3], file.parts[-2], file.stem) for file in files]
    return {entry.id: entry for entry in sorted(found, key=lambda entry: entry.id)}


def list_tasks() -> list[str]:
    """The id of every task, sorted."""
    return list(_entries())


def find(task: object, other_names: Iterable[str] = ()) -> Entry:
    """The task with this id, or with this unambiguous tail of an id. An error may suggest `other_names` too."""
    entries = _entries()
    if not isinstance(task, str) or not task:
        raise UsageError(f"A task is named by a string, such as {next(iter(entries))!r}, not by {task!r}.")
    if task in entries:
        return entries[task]
    tails = [id for id in entries if id.endswith(task)]
    # A task's whole name wins over a longer name that ends the same way.
    matches = [id for id in tails if id.endswith(f"__{task}")] or tails
    if len(matches) > 1:
        raise UsageError(f"The task {task!r} is ambiguous. It could be: {', '.join(matches)}.")
    if not matches:
        names = [*entries, *(entry.name for entry in entries.values()), *other_names]
        raise UsageError(f"Unknown task {task!r}.{did_you_mean(task, names)} `trueink list` shows every task.")
    return entries[matches[0]]


def select(selectors: str | Iterable[str] | None) -> list[Entry]:
    """The tasks named by ids, tails, domains, scenes or globs, each once. None means all."""
    entries = _entries().values()
    if selectors is None:
        return list(entries)
    if isinstance(selectors, str) or not isinstance(selectors, Iterable):
        selectors = [selectors]
    families = [name for entry in entries for name in (entry.domain, entry.scene)]
    chosen: list[Entry] = []
    for selector in selectors:
        if isinstance(selector, str) and any(sign in selector for sign in "*?["):
            matches = [
                entry
                for entry in entries
                if any(fnmatchcase(name, selector) for name in (entry.id, entry.id.removeprefix("task_"), entry.name))
            ]
            if not matches:
                raise UsageError(f"No task matches {selector!r}. `trueink list` shows every task.")
        else:
            matches = [entry for entry in entries if selector in (entry.domain, entry.scene)] or [
                find(selector, families)
            ]
        chosen += matches
    if not chosen:
        raise UsageError("No task was named. `trueink list` shows every task.")
    return list(dict.fromkeys(chosen))
