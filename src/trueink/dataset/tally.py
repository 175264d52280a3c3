"""Models' replies summed up over a whole source."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from trueink.dataset.running.pool import Progress, ticker
from trueink.dataset.source import Place, Record, Setting, Source
from trueink.scoring.comparison import Difference
from trueink.scoring.groups import Grouped, Grouping
from trueink.scoring.report import Report
from trueink.scoring.tries import Replies

Summary = dict[str, Any]

_IDS_NAMED = 10
_LONGEST_NAME = 200
_MISMATCHES = {
    "missing": "Missing (rows with no reply, left out of the rates)",
    "unknown": "Unknown (ids that no row has)",
    "repeated": "Repeated (ids with several replies; the last is scored)",
    "duplicate_rows": "Shared (ids that several rows have; each row is scored)",
}


def compared(
    source: Source,
    models: Sequence[tuple[Replies, Setting]],
    grouping: Grouping,
    progress: Progress,
    passing: Callable[[Place, Record, Sequence[float | None]], None] = lambda place, record, accuracies: None,
) -> tuple[list[Summary], list[Summary]]:
    """Each model's report, and how each after the first differs from the first.

    Records are read once, shown to `passing` with each model's accuracy on them, and not kept.
    """
    reports = [Report(replies, setting.rules, grouping.keys) for replies, setting in models]
    differences = [Grouped(grouping.keys, Difference) for _ in models[1:]]
    for place, split, stored in _records(source, progress):
        labels = grouping.labels(stored, split)
        baseline, *others = (
            report.add(_as_seen(stored, *model), labels) for report, model in zip(reports, models, strict=True)
        )
        passing(place, stored, [baseline, *others])
        for accuracy, grouped in zip(others, differences, strict=True):
            if baseline is not None and accuracy is not None:
                for difference in grouped.of(labels):
                    difference.add(baseline, accuracy)
    grouping.check_keys()
    return [report.finish() for report in reports], [grouped.summary() for grouped in differences]


def _records(source: Source, progress: Progress) -> Iterator[tuple[Place, str, Record]]:
    tick = ticker(progress, 0, source.rows)
    for index, part in enumerate(source.parts):
        for number, stored in enumerate(part.records()):
            yield (index, number), part.split, stored
            tick(1)


def _as_seen(stored: Record, replies: Replies, setting: Setting) -> Record:
    return setting.as_seen(stored) if stored["instance_id"] in replies else stored


def printable(text: str) -> str:
    """A stranger's text must not steer a terminal."""
    return text[:_LONGEST_NAME] if text.isprintable() else ascii(text[:_LONGEST_NAME])


def mismatches(summary: Mapping[str, Any]) -> list[str]:
    """A line for each way in which the replies and the rows fail to pair off."""
    lines = []
    for name, heading in _MISMATCHES.items():
        if ids := summary[name]["ids"]:
            named = ", ".join(map(printable, ids[:_IDS_NAMED]))
            more = f" and {len(ids) - _IDS_NAMED:,} more; `trueink score --json` lists all" if ids[_IDS_NAMED:] else ""
            lines.append(f"{heading}: {len(ids):,}. {named}{more}")
    return lines
