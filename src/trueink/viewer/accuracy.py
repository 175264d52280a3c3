"""A model's replies summed up for the site's chart."""

from collections import defaultdict
from typing import Any

from trueink.dataset.running.pool import Progress
from trueink.dataset.source import Place, Record, Setting, Source
from trueink.dataset.tally import mismatches, summed_up
from trueink.scoring.contract import SCORED_KEYS
from trueink.scoring.report import report
from trueink.scoring.tries import Replies
from trueink.viewer.selection import Selection


def charted(
    source: Source, replies: Replies, setting: Setting, progress: Progress, selection: Selection
) -> dict[str, Any]:
    """The report on all tasks, and one on each task so as to have its levels. Offers each row to `selection`."""
    by_task = defaultdict[str, list[Record]](list)

    def passing(place: Place, record: Record) -> None:
        replied = record["instance_id"] in replies
        selection.offer(place, record["task"], source.parts[place[0]].split, replied=replied)
        if replied:
            by_task[record["task"]].append({key: record[key] for key in ("instance_id", "task", "level", *SCORED_KEYS)})

    whole = summed_up(source, replies, setting, progress, passing)
    return {
        "all": whole,
        "by_task": {task: report(by_task[task], replies, setting.rules) for task in sorted(by_task)},
        "setting": str(setting),
        "notes": mismatches(whole),
    }
