"""What each task asks and takes, read from its code: as data, and as the page docs/catalogue.md."""

from importlib import import_module
from inspect import getdoc
from itertools import groupby
from typing import Any

from trueink.engine.registry import Entry, select
from trueink.protocol.params import LEVELS, Between, TaskParams, axes, describe


def description(entry: Entry) -> dict[str, Any]:
    """A task as plain JSON data."""
    params = {}
    for name, axis in entry.axes.items():
        allowed = axis.allowed
        params[name] = {
            "doc": axis.doc,
            "allowed": {"min": allowed.low, "max": allowed.high} if isinstance(allowed, Between) else list(allowed),
            "drawn_by_level": [describe(axis.at(level)) for level in LEVELS],
        }
    return {
        "task": entry.id,
        "domain": entry.domain,
        "scene_id": entry.scene,
        "question": entry.question,
        "query_ids": entry.query_ids,
        "answer_type": entry.answer_type,
        "annotation_type": entry.task.annotation,
        "params": params,
        "versions": entry.versions,
    }


def parameter_row(entry: Entry, name: str) -> tuple[str, str, str, str]:
    """An axis in words: its name, its meaning, what it allows, and what the levels draw."""
    axis = entry.axes[name]
    drawn = [describe(axis.at(level)) for level in LEVELS]
    if len(set(drawn)) == 1:
        drawn = ["any"] if sorted(drawn[0].split(", ")) == sorted(describe(axis.allowed).split(", ")) else drawn[:1]
    return name, axis.doc, describe(axis.allowed), " / ".join(drawn)


def _table(entry: Entry, names: list[str]) -> list[str]:
    rows = ["| `{}` | {} | {} | {} |".format(*parameter_row(entry, name)) for name in names]
    return (
        ["| Parameter | Meaning | Allowed | Drawn at levels 1 to 5 |", "| --- | --- | --- | --- |", *rows, ""]
        if rows
        else []
    )


def markdown() -> str:
    entries = select(None)
    universal = [name for name in axes(TaskParams) if name != "query_id"]
    lines = [
        "# Task catalogue",
        "",
        "`make docs` writes this page from the code. Every task takes these parameters:",
        "",
    ]
    lines += _table(entries[0], universal)
    for (domain, scene), members in groupby(entries, lambda entry: (entry.domain, entry.scene)):
        first, *_ = tasks = list(members)
        own = [name for name in first.axes if name not in axes(TaskParams)]
        shared = [name for name in own if all(task.axes.get(name) is first.axes[name] for task in tasks)]
        summary = " ".join(
            (getdoc(import_module(f"trueink.tasks.{domain}.{scene}.scene")) or "").split("\n\n")[0].split()
        )
        lines += [f"## {domain} / {scene}", "", f"{summary} See [the scene's page](scenes/{scene}.md).", ""]
        lines += _table(first, shared)
        for task in tasks:
            facts = description(task)
            lines += [f"### {task.name}", "", facts["question"], ""]
            lines += [f"`{task.id}`: answer `{facts['answer_type']}`, annotation `{facts['annotation_type']}`.", ""]
            listed = [*universal, *shared, *["query_id"] * (len(task.query_ids) == 1)]
            lines += _table(task, [name for name in task.axes if name not in listed])
    return "\n".join(lines)
