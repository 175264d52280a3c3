"""Sum up a model's replies to a dataset."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from trueink.errors import DataError
from trueink.scoring.intervals import wilson
from trueink.scoring.tries import Replies, Rules, judge

_RATES = {
    "accuracy": "answer",
    "chance": "chance",
    "grounding": "annotation",
    "format_rate": "format",
    "parsed_rate": "parsed",
    "score": "score",
}


def report(
    records: Iterable[Mapping[str, Any]],
    replies: Replies,
    rules: Rules,
) -> dict[str, Any]:
    """Score `replies`, as `read_replies` gives them, against `records`, which are read once and not kept.

    Returns plain JSON data:

    - `mode`, and the `confidence` of the intervals.
    - `overall`, and the same in `by_task` and `by_level` (whose keys are strings): `count` of rows scored,
      `missing` rows, `accuracy` with its Wilson `interval` as `[low, high]`, `chance`, `grounding`,
      `format_rate`, `parsed_rate` and `score`. Rates are means over the scored rows, None if there are none.
    - Four lists, each as `{"count", "ids"}`: `missing` (rows with no reply), `unknown` (ids in no row),
      `repeated` (ids with several replies; the last is scored) and `duplicate_rows` (replied ids that several
      rows hold; each of those rows is scored).
    """
    overall = _Tally()
    by_task, by_level = defaultdict[str, _Tally](_Tally), defaultdict[int, _Tally](_Tally)
    rows_of, missing = Counter[str](), []
    for record in records:
        if absent := [key for key in ("instance_id", "task", "level") if key not in record]:
            raise DataError(f"A record has no {', '.join(absent)}. Pass whole records, from sample.record().")
        instance_id, scores = record["instance_id"], None
        if given := replies.get(instance_id):
            rows_of[instance_id] += 1
            scores = judge(given, record, rules)[-1].scores | {"chance": record["reward_contract"].get("chance") or 0}
        else:
            missing.append(instance_id)
        for tally in (overall, by_task[record["task"]], by_level[record["level"]]):
            tally.add(scores)
    named = {
        "missing": missing,
        "unknown": [instance_id for instance_id in replies if instance_id not in rows_of],
        "repeated": list(replies.replaced),
        "duplicate_rows": [instance_id for instance_id, rows in rows_of.items() if rows > 1],
    }
    return {
        "mode": rules.mode,
        "confidence": 0.95,
        "overall": overall.summary(),
        "by_task": {task: by_task[task].summary() for task in sorted(by_task)},
        "by_level": {str(level): by_level[level].summary() for level in sorted(by_level)},
        **{name: {"count": len(ids), "ids": ids} for name, ids in named.items()},
    }


class _Tally:
    def __init__(self) -> None:
        self.count = self.missing = 0
        self.sums = dict.fromkeys(_RATES, 0.0)

    def add(self, scores: Mapping[str, float] | None) -> None:
        if scores is None:
            self.missing += 1
            return
        self.count += 1
        for rate, key in _RATES.items():
            self.sums[rate] += scores[key]

    def summary(self) -> dict[str, Any]:
        return {
            "count": self.count,
            "missing": self.missing,
            **{rate: total / self.count if self.count else None for rate, total in self.sums.items()},
            "interval": list(wilson(self.sums["accuracy"], self.count)),
        }
