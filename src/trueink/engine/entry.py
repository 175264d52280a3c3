"""A task with its place. A scene's package declares its own, as `TASKS = {name: module}`.

The module holds the task under its name in capitals, and its id is `task_<domain>__<scene>__<name>`.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from trueink.caching import cached_property
from trueink.errors import DataError
from trueink.resources import PROMPTS

if TYPE_CHECKING:
    from trueink.protocol.params import Axis, TaskParams
    from trueink.protocol.task import Task
    from trueink.wording.bundles import Bundle, TaskWording

RECORD_FORMAT = 1
# Records have always had this key. It never changes, so that no one number can excuse a change in every golden.
_KIT_VERSION = 1
# In a scene's folder: the types of its tasks, which `make docs` notes so that listing them imports none.
TYPES_FILE = "types.json"
BUILT_IN = Path(__file__).parents[1] / "tasks"


class Plugin(NamedTuple):
    """An installed distribution that adds a domain, and the package and folder in which that domain's scenes lie."""

    name: str
    version: str
    package: str
    folder: Path


@dataclass(frozen=True)
class Entry:
    """Nothing of the task is imported until it is asked for. A built-in one has no `plugin`."""

    domain: str
    scene: str
    name: str
    module_name: str
    plugin: Plugin | None = None

    @cached_property
    def id(self) -> str:
        return f"task_{self.domain}__{self.scene}__{self.name}"

    @property
    def path(self) -> str:
        """Its scene and name, after its domain if it is not built in."""
        return f"{self.domain}/{self.scene}/{self.name}" if self.plugin else f"{self.scene}/{self.name}"

    @property
    def folder(self) -> Path:
        return (self.plugin.folder if self.plugin else BUILT_IN / self.domain) / self.scene

    @property
    def module(self) -> ModuleType:
        package = self.plugin.package if self.plugin else f"trueink.tasks.{self.domain}"
        return import_module(f"{package}.{self.scene}.{self.module_name}")

    @property
    def task(self) -> "Task":
        task: Task = getattr(self.module, self.name.upper())
        return task

    @property
    def types(self) -> Sequence[str]:
        """The kind of its answer and the type of its annotation."""
        noted = {} if self.plugin else _noted_types(self.domain, self.scene)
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

    @cached_property
    def _prompts(self) -> Path:
        return (self.plugin.folder / "prompts" if self.plugin else PROMPTS / self.domain) / self.scene

    @property
    def bundle(self) -> "Bundle":
        from trueink.wording.bundles import bundle

        return bundle(self._prompts)

    @property
    def wording(self) -> "TaskWording":
        wording = self.bundle.tasks.get(self.name)
        if wording is None or set(wording.queries) != set(self.query_ids):
            raise DataError(
                f"{self.bundle.bundle_id} must word the task {self.name}, with the queries {self.query_ids}."
            )
        return wording

    @property
    def own_fonts(self) -> Path | None:
        return self.plugin.folder / "fonts" if self.plugin else None

    @property
    def versions(self) -> dict[str, Any]:
        from trueink._version import __version__

        return {
            "package": __version__,
            **({"plugin": self.plugin.name, "plugin_version": self.plugin.version} if self.plugin else {}),
            "kit": _KIT_VERSION,
            "scene": self.task.scene.version,
            "task": self.task.version,
            "wording": self.bundle.version,
            "record_format": RECORD_FORMAT,
        }


@cache
def _noted_types(domain: str, scene: str) -> Mapping[str, Sequence[str]]:
    file = BUILT_IN / domain / scene / TYPES_FILE
    return json.loads(file.read_bytes()) if file.is_file() else {}
