"""What names a case, which files it keeps, and the standard cases of a task."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from trueink.engine.entry import Entry
from trueink.engine.registry import list_tasks, siblings
from trueink.engine.request import checked_request
from trueink.kit.rng import digest

# In the order of writing. The versions go last, so that an interrupted update can be run again.
SUFFIXES = PNG, SMALL_IMAGE, SVG, RECORD, DIGESTS = ".png", ".webp", ".svg", ".json", ".digests"
WHOLE = (PNG, SVG, RECORD)
_STANDARD_LEVELS = (3, 1, 5)


@dataclass(frozen=True)
class Pin:
    """What names one sample, and the `suffixes` of the files that keep it."""

    task: str
    seed: int
    level: int
    params: Mapping[str, Any]
    suffixes: Sequence[str] = WHOLE

    @classmethod
    def checked(cls, task: object, seed: object, level: object, params: object) -> Self:
        request = checked_request(task, seed, level, params)
        return cls(request.entry.id, request.seed, request.level, request.pins)

    @property
    def id(self) -> str:
        """The path of its files within the folder, without their suffixes."""
        words = [f"seed-{self.seed}-level-{self.level}"]
        if "query_id" in self.params:
            words.append(self.params["query_id"])
        if self.params.keys() - {"query_id"}:
            words.append(digest(self.params).hex()[:8])
        return f"{self.task}/{'-'.join(words)}"

    def as_toml(self) -> str:
        params = ", ".join(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in self.params.items())
        block = f'\n[[case]]\ntask = "{self.task}"\nseed = {self.seed}\nlevel = {self.level}\n'
        return f"{block}params = {{ {params} }}\n" if params else block


def standard_pins(entries: Iterable[Entry]) -> list[Pin]:
    """Three cases a task, or one for each query if that is more. `every_task` means these, so they never change."""
    pins = []
    for entry in entries:
        queries = entry.query_ids
        for index in range(max(len(_STANDARD_LEVELS), len(queries))):
            params = {"query_id": queries[index % len(queries)]} if len(queries) > 1 else {}
            pins.append(Pin(entry.id, index + 1, _STANDARD_LEVELS[index % len(_STANDARD_LEVELS)], params))
    return pins


def compact_pins(entries: Iterable[Entry], listed: Collection[Pin]) -> list[Pin]:
    """The standard cases in brief. A scene with no `listed` case keeps its first task's first case whole."""
    first_tasks = {scene_of(task): task for task in reversed(list_tasks())}
    shown_whole = {scene_of(pin.task) for pin in listed}
    pins = []
    for entry in entries:
        first, *others = standard_pins([entry])
        is_whole = scene_of(entry.id) not in shown_whole and first_tasks[scene_of(entry.id)] == entry.id
        pins.append(first if is_whole else replace(first, suffixes=(SMALL_IMAGE, DIGESTS)))
        pins += [replace(pin, suffixes=(DIGESTS,)) for pin in others]
    return pins


def scene_of(task: str) -> str:
    return task.rpartition("__")[0]


def among(entries: Sequence[Entry] | None, ids: Iterable[str]) -> list[str]:
    """The case ids of these tasks, or of all. A scene that is chosen whole brings its former tasks too."""
    if entries is None:
        return list(ids)
    chosen = {entry.id for entry in entries}
    whole_scenes = {scene_of(entry.id) for entry in entries if all(other.id in chosen for other in siblings(entry))}
    return [id for id in ids if (task := id.partition("/")[0]) in chosen or scene_of(task) in whole_scenes]
