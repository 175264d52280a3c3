"""Finds tasks by name. Installed packages are asked only for a name that no built-in task answers to."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module

from trueink.engine.entry import BUILT_IN, Entry
from trueink.engine.suites import SUITES
from trueink.errors import UsageError, did_you_mean, unknown

_SEE_THE_LIST = "`trueink list` shows every task."

Entries = Mapping[str, Entry]


@cache
def _entries() -> Entries:
    found: list[Entry] = []
    for file in BUILT_IN.glob("*/*/__init__.py"):
        domain, scene = file.parts[-3:-1]
        # A package of parts that a domain's scenes share declares none.
        declared = getattr(import_module(f"trueink.tasks.{domain}.{scene}"), "TASKS", {})
        found += [Entry(domain, scene, name, module) for name, module in declared.items()]
    return {entry.id: entry for entry in sorted(found, key=lambda entry: entry.id)}


def _plugged_in(name: str) -> Entries:
    """The tasks of installed packages. A name that begins with the domain of one loads no other."""
    from trueink.engine import plugins

    first_word = name.removeprefix("task_").partition("__")[0].partition("/")[0]
    if first_word not in plugins.installed():
        return {entry.id: entry for domain in plugins.installed() for entry in plugins.entries_of(domain)}
    if not plugins.entries_of(first_word):
        raise UsageError(f"The package for {first_word!r} did not load, so there is no {name!r}. See its warning.")
    return {entry.id: entry for entry in plugins.entries_of(first_word)}


def list_tasks(select: str | Iterable[str] | None = None) -> list[str]:
    """The sorted ids of all built-in tasks, or of those that `select` names: ids, tails, domains, scenes, globs or
    suites. An installed package's tasks are listed only where they are named, as by its domain.
    """
    return sorted(entry.id for entry in _selected(select))


def find(task: object) -> Entry:
    """The task with this id, `scene/name`, `domain/scene/name` or tail of an id.

    A tail that named one task when a suite was released names it for good.
    """
    if not isinstance(task, str) or not task:
        raise UsageError(f"A task is named by a string, such as {next(iter(_entries()))!r}, not by {task!r}.")
    if found := _one_among(_entries(), task) or _one_among(_plugged_in(task), task):
        return found[0]
    raise _unknown_task(task, with_families=False)


def names_built_in_tasks(name: str) -> bool:
    return bool(_family_among(_entries(), name) or _with_tail(name, _entries()))


def siblings(entry: Entry) -> list[Entry]:
    """All the tasks of its scene."""
    return _family_among(_plugged_in(entry.id) if entry.plugin else _entries(), f"{entry.domain}/{entry.scene}")


def _one_among(entries: Entries, task: str) -> list[Entry]:
    """The one task that has this name, or none."""
    if task in entries:
        return [entries[task]]
    if "/" in task:
        matches = [id for id, e in entries.items() if f"/{e.domain}/{e.scene}/{e.name}".endswith(f"/{task}")]
    else:
        for ids in (*SUITES.values(), entries):
            if len(matches := _with_tail(task, (id for id in ids if id in entries))) == 1:
                break
    found = [entries[id] for id in matches]
    if len(found) > 1:
        raise UsageError(f"The task {task!r} is ambiguous. It could be: {', '.join(entry.path for entry in found)}.")
    return found


def _with_tail(tail: str, ids: Iterable[str]) -> list[str]:
    """A task's whole name wins over a longer name that ends the same way."""
    found = [id for id in ids if id.endswith(tail)]
    return [id for id in found if id.endswith(f"__{tail}")] or found


def _unknown_task(task: str, *, with_families: bool) -> UsageError:
    entries = [*_entries().values(), *_plugged_in(task).values()]
    names = [name for entry in entries for name in (entry.id, entry.name, entry.path)]
    if with_families:
        names += {name: None for entry in entries for name in _families(entry)}
    return UsageError(f"Unknown task {task!r}.{did_you_mean(task, names)} {_SEE_THE_LIST}")


def _selected(selectors: str | Iterable[str] | None) -> list[Entry]:
    """The tasks named by ids, tails, domains, scenes, globs or suites, each once. None means all built-in ones."""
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
    if not isinstance(selector, str) or not selector:
        return [find(selector)]
    if selector.startswith("suite:"):
        if selector not in SUITES:
            raise unknown("suite", selector, SUITES)
        return [_entries()[id] for id in SUITES[selector]]
    if any(sign in selector for sign in "*?["):
        if found := _matching(_entries(), selector) or _matching(_plugged_in(selector), selector):
            return found
        raise UsageError(f"No task matches {selector!r}. {_SEE_THE_LIST}")
    if found := _named_among(_entries(), selector) or _named_among(_plugged_in(selector), selector):
        return found
    raise _unknown_task(selector, with_families=True)


def _named_among(entries: Entries, selector: str) -> list[Entry]:
    return _family_among(entries, selector) or _one_among(entries, selector)


def _family_among(entries: Entries, family: str) -> list[Entry]:
    return [entry for entry in entries.values() if family in _families(entry)]


def _families(entry: Entry) -> tuple[str, ...]:
    return entry.domain, entry.scene, f"{entry.domain}/{entry.scene}"


def _matching(entries: Entries, pattern: str) -> list[Entry]:
    return [entry for entry in entries.values() if any(fnmatchcase(name, pattern) for name in _globbed(entry, pattern))]


def _globbed(entry: Entry, pattern: str) -> tuple[str, ...]:
    """The names of a task that this pattern is held against."""
    if "/" in pattern:
        return f"{entry.scene}/{entry.name}", f"{entry.domain}/{entry.scene}/{entry.name}"
    return entry.id, entry.id.removeprefix("task_"), entry.name
