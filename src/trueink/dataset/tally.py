"""A model's replies summed up over a whole source."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from trueink.dataset.running.pool import Progress, ticker
from trueink.dataset.source import Place, Record, Setting, Source
from trueink.scoring.report import report
from trueink.scoring.tries import Replies

_IDS_NAMED = 10
_MISMATCHES = {
    "missing": "Missing (rows with no reply, left out of the rates)",
    "unknown": "Unknown (ids that no row has)",
    "repeated": "Repeated (ids with several replies; the last is scored)",
    "duplicate_rows": "Shared (ids that several rows have; each row is scored)",
}


def summed_up(
    source: Source,
    replies: Replies,
    setting: Setting,
    progress: Progress,
    passing: Callable[[Place, Record], None] = lambda place, record: None,
) -> dict[str, Any]:
    """The report on every row. Records are read once, shown to `passing`, and not kept."""

    def records() -> Iterator[Record]:
        tick = ticker(progress, 0, source.rows)
        for index, part in enumerate(source.parts):
            for number, stored in enumerate(part.records()):
                record = setting.as_seen(stored) if stored["instance_id"] in replies else stored
                passing((index, number), record)
                yield record
                tick(1)

    return report(records(), replies, setting.rules)


def mismatches(summary: Mapping[str, Any]) -> list[str]:
    """A line for each way in which the replies and the rows fail to pair off."""
    lines = []
    for name, heading in _MISMATCHES.items():
        if ids := summary[name]["ids"]:
            # An unknown id is a stranger's text, which must not steer a terminal.
            named = ", ".join(id[:80] if id.isprintable() else ascii(id[:80]) for id in ids[:_IDS_NAMED])
            more = f" and {len(ids) - _IDS_NAMED:,} more; `trueink score --json` lists all" if ids[_IDS_NAMED:] else ""
            lines.append(f"{heading}: {len(ids):,}. {named}{more}")
    return lines
