"""A task that is a module of its own."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from trueink.engine.registry import Entry


class OldEntry(Entry):
    def module(self, name: str) -> ModuleType:
        return import_module(f"trueink.tasks.{self.domain}.{self.scene}.{name}")

    @property
    def task(self) -> Any:
        return self.module(self.name).TASK

    @property
    def params(self) -> Any:
        return self.task.params

    @property
    def question(self) -> str:
        return " ".join((self.module(self.name).__doc__ or "").split("\n\n")[0].split())

    @property
    def answer_type(self) -> str:
        return str(self.task.answer)

    @property
    def scene_version(self) -> int:
        return int(self.module("scene").VERSION)

    @property
    def answer_axis(self) -> str:
        (name,) = (name for name, axis in self.axes.items() if getattr(axis, "is_answer", False))
        return name

    @property
    def answers(self) -> Sequence[Any]:
        return list(self.axes[self.answer_axis].allowed)  # type: ignore[arg-type]
