"""Loads the tasks of installed packages. An entry point's name is their domain, and its value their package."""

import logging
import re
import traceback
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from trueink.engine.entry import BUILT_IN, Entry, Plugin
from trueink.errors import Error, UsageError

GROUP = "trueink.tasks"
# Two underscores in a row part the names in an id.
_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
MAX_NAME_LENGTH = 60


def check_name(what: str, name: object) -> None:
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        raise UsageError(
            f"The {what} cannot be named {name!r:.80}. Use up to {MAX_NAME_LENGTH} small letters, digits and single "
            "underscores, beginning with a letter, as in plant_room."
        )


@cache
def installed() -> dict[str, list[EntryPoint]]:
    """By domain, the entry points that claim it. This imports no package."""
    claims: dict[str, list[EntryPoint]] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
        claims.setdefault(point.name, []).append(point)
    return claims


@cache
def entries_of(domain: str) -> list[Entry]:
    """A package loads whole or not at all, so that no build takes half of it unnoticed."""
    points = installed()[domain]
    try:
        if len(points) > 1:
            raise UsageError("Each of them claims that domain. Uninstall all but one.")
        return _loaded(points[0])
    except (Exception, SystemExit) as error:  # noqa: BLE001  (a stranger's code may raise anything)
        owners = " and ".join(point.dist.name if point.dist else point.value for point in points)
        cause = _cause(error, points[0].value)
        logging.getLogger("trueink").warning("Warning: the %r tasks of %s are left out. %s", domain, owners, cause)
        return []


def _loaded(point: EntryPoint) -> list[Entry]:
    check_name("domain", point.name)
    if (BUILT_IN / point.name / "__init__.py").is_file():
        raise UsageError("That is a built-in domain. Give the entry point another name.")
    package = import_module(point.module)
    if point.attr or not hasattr(package, "__path__") or not point.dist:
        raise UsageError(f"Its entry point must name a package of scenes, not {point.value!r}.")
    plugin = Plugin(point.dist.name, point.dist.version, point.module, Path(next(iter(package.__path__))))
    entries = []
    for scene in sorted(file.parent.name for file in plugin.folder.glob("*/__init__.py")):
        declared = getattr(import_module(f"{plugin.package}.{scene}"), "TASKS", {})
        if not declared and (plugin.folder / "prompts" / scene).is_dir():
            raise UsageError(f"The scene {scene} has wording, but its __init__.py declares no TASKS.")
        entries += [Entry(point.name, scene, name, module, plugin) for name, module in sorted(declared.items())]
    if not entries:
        raise UsageError(f"No package inside {plugin.package} declares TASKS.")
    for entry in entries:
        _check(entry)
    return entries


def _check(entry: Entry) -> None:
    from trueink.protocol.task import Task

    check_name("scene", entry.scene)
    check_name("task", entry.name)
    if not isinstance(getattr(entry.module, entry.name.upper(), None), Task):
        module = f"{entry.scene}/{entry.module_name}.py"
        raise UsageError(f"TASKS names {entry.name}, so {entry.name.upper()} in {module} must be a Task.")
    _ = entry.wording


def _cause(error: BaseException, package: str) -> str:
    """One line, with the last place in the package's own code."""
    words = " ".join(str(error).split())
    said = words if isinstance(error, Error) else f"{type(error).__name__}: {words}"
    places = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if f"{frame.f_globals.get('__name__')}.".startswith(f"{package}.")
    ]
    return f"{said} ({places[-1]})" if places else said
