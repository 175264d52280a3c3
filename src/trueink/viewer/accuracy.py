"""The models' scores as the site's table holds them: a tree of domains, scenes and tasks."""

from collections.abc import Sequence
from typing import Any

from trueink.dataset.running.pool import Progress
from trueink.dataset.source import Draw, Place, Record, Source
from trueink.dataset.tally import Summary, compared, mismatches
from trueink.errors import DataError
from trueink.scoring.groups import Grouping
from trueink.viewer.models import Model
from trueink.viewer.selection import Selection, Standing

_DEPTHS = ("domain", "domain,scene", "domain,scene,task")
_LEVEL_SHOWS = ("count", "accuracy", "interval", "chance")
_GROUP_SHOWS = (*_LEVEL_SHOWS, "grounding", "format_rate", "unreadable", "cut_off", "twins")


def charted(
    source: Source, models: Sequence[Model], progress: Progress, selection: Selection
) -> tuple[dict[str, Any], list[str]]:
    """The root of the tree, and notes on replies and rows that do not pair off. Offers each row to `selection`."""

    def passing(place: Place, record: Record, accuracies: Sequence[float | None]) -> None:
        selection.offer(place, source.parts[place[0]].split, Draw.of(record), Standing.of(accuracies))

    grouping = Grouping([*_DEPTHS, *(f"{depth},level" for depth in _DEPTHS)])
    given = [(model.replies, model.setting) for model in models]
    reports, differences = compared(source, given, grouping, progress, passing)
    notes = []
    for model, report in zip(models, reports, strict=True):
        if not report["overall"]["count"]:
            raise DataError(f"No reply has the instance_id of a row. Is {model.file} for this folder?")
        notes += [f"{model.name}: {note}" if models[1:] else note for note in mismatches(report)]
    return _tree(reports) | {"differences": [difference["overall"] for difference in differences]}, notes


def _tree(reports: Sequence[Summary]) -> dict[str, Any]:
    """Each group has a tally for each model, and the same for each level. One with no reply at all is left out."""

    def group(name: str, tallies: Sequence[Summary]) -> dict[str, Any]:
        return {"name": name, "tallies": _cut(tallies, _GROUP_SHOWS), "levels": {}, "children": []}

    def replied(key: str) -> dict[tuple[str, ...], list[Summary]]:
        tallies = {label: [report[f"by_{key}"][label] for report in reports] for label in reports[0][f"by_{key}"]}
        return {tuple(label.split(", ")): each for label, each in tallies.items() if any(t["count"] for t in each)}

    groups: dict[tuple[str, ...], dict[str, Any]] = {(): group("", [report["overall"] for report in reports])}
    for depth in _DEPTHS:
        for path, tallies in replied(depth).items():
            groups[path] = group(path[-1], tallies)
            groups[path[:-1]]["children"].append(groups[path])
    for key in ("level", *(f"{depth},level" for depth in _DEPTHS)):
        for path, tallies in replied(key).items():
            groups[path[:-1]]["levels"][path[-1]] = _cut(tallies, _LEVEL_SHOWS)
    return groups[()]


def _cut(tallies: Sequence[Summary], keys: Sequence[str]) -> list[Summary]:
    return [{key: tally[key] for key in keys} for tally in tallies]
