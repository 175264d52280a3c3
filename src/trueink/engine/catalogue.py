"""What each task asks and takes, read from its code."""

from typing import Any

from trueink.engine.entry import Entry
from trueink.protocol.params import LEVELS, Between, describe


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
        "question": entry.task.question,
        "query_ids": entry.query_ids,
        "answer_type": entry.task.answer.kind,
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
