"""Sum up a model's replies to a dataset."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from math import comb
from statistics import fmean
from typing import Any, get_args

from trueink.errors import DataError
from trueink.scoring.groups import ALWAYS, Grouped, Grouping, Labels
from trueink.scoring.intervals import wilson
from trueink.scoring.rules import Rules
from trueink.scoring.tries import Judged, Outcome, Replies, judge
from trueink.scoring.twins import Pair, Twins

_RATES = {
    "accuracy": "answer",
    "grounding": "annotation",
    "format_rate": "format",
    "parsed_rate": "parsed",
    "score": "score",
}
_EVERY_K_UP_TO = 16


def report(records: Iterable[Mapping[str, Any]], replies: Replies, rules: Rules) -> dict[str, Any]:
    """The summary of a `Report` on these records, by task and by level."""
    whole, grouping = Report(replies, rules), Grouping()
    for record in records:
        if absent := [key for key in ("instance_id", *ALWAYS) if key not in record]:
            raise DataError(f"A record has no {', '.join(absent)}. Pass whole records, from sample.record().")
        whole.add(record, grouping.labels(record))
    return whole.finish()


class Report:
    """Is given each row once, and keeps no record. docs/reports.md describes the summary."""

    def __init__(self, replies: Replies, rules: Rules, keys: Iterable[str] = ALWAYS) -> None:
        self._replies, self._rules = replies, rules
        ks = _ks(max(map(len, replies.values()), default=1))
        self._tallies = Grouped(keys, lambda: _Tally(rules.grounded, ks))
        self._twins, self._rows_of, self._missing = Twins(), Counter[str](), list[str]()

    def add(self, record: Mapping[str, Any], labels: Labels) -> float | None:
        """The share of the row's tries that are right, or None if it has none."""
        instance_id = record["instance_id"]
        if instance_id not in self._replies:
            self._missing.append(instance_id)
            for tally in self._tallies.of(labels):
                tally.missing += 1
            return None
        self._rows_of[instance_id] += 1
        judged = judge(self._replies[instance_id], record, self._rules)
        rates = {rate: fmean(each.scores[key] for each in judged) for rate, key in _RATES.items()}
        rates["chance"] = record["reward_contract"].get("chance") or 0
        for tally in self._tallies.of(labels):
            tally.add(rates, judged)
        self._twins.add(record, labels, judged)
        return rates["accuracy"]

    def finish(self) -> dict[str, Any]:
        """The summary, as plain JSON data. Call it once, after the last row."""
        for pair in self._twins.pairs():
            for tally in self._tallies.of(pair.labels):
                tally.pairs[pair.kind].append(pair)
        named = {
            "missing": self._missing,
            "unknown": [instance_id for instance_id in self._replies if instance_id not in self._rows_of],
            "repeated": list(self._replies.replaced),
            "duplicate_rows": [instance_id for instance_id, rows in self._rows_of.items() if rows > 1],
        }
        return {
            **asdict(self._rules),
            "confidence": 0.95,
            **self._tallies.summary(),
            **{name: {"count": len(ids), "ids": ids} for name, ids in named.items()},
        }


def _ks(most_tries: int) -> list[int]:
    return [k for k in range(1, most_tries + 1) if k <= _EVERY_K_UP_TO or k.bit_count() == 1 or k == most_tries]


def _pass_at(k: int, tries: int, right: int) -> float:
    """The chance that `k` of the tries, or all if there are fewer, hold a right one."""
    k = min(k, tries)
    return 1 - comb(tries - right, k) / comb(tries, k)


class _Tally:
    def __init__(self, grounded: bool, ks: Sequence[int]) -> None:
        self.missing, self.pairs = 0, defaultdict[str, list[Pair]](list)
        self._grounded, self._ks = grounded, ks
        self._sums = dict.fromkeys([*_RATES, "chance"], 0.0)
        self._outcomes = dict.fromkeys(get_args(Outcome), 0)
        self._rows = Counter[tuple[int, int]]()  # by the number of tries, and of right ones

    def add(self, rates: Mapping[str, float], judged: Sequence[Judged]) -> None:
        for rate, value in rates.items():
            self._sums[rate] += value
        for each in judged:
            self._outcomes[each.outcome] += 1
        self._rows[len(judged), sum(each.outcome == "right" for each in judged)] += 1

    def summary(self) -> dict[str, Any]:
        count = self._rows.total()
        rates = {rate: total / count if count else None for rate, total in self._sums.items()}
        passed = {k: sum(rows * _pass_at(k, *tries) for tries, rows in self._rows.items()) for k in self._ks}
        return {
            "count": count,
            "missing": self.missing,
            **rates,
            "grounding": rates["grounding"] if self._grounded else None,
            "interval": list(wilson(self._sums["accuracy"], count)),
            "tries": sum(self._outcomes.values()),
            **self._outcomes,
            "pass_at": {str(k): total / count if count else None for k, total in passed.items()},
            "twins": {kind: _pairs_summary(self.pairs[kind]) for kind in sorted(self.pairs)},
        }


def _pairs_summary(pairs: Sequence[Pair]) -> dict[str, Any]:
    both_right = sum(pair.both_right for pair in pairs)
    return {
        "pairs": len(pairs),
        "both_right": both_right / len(pairs),
        "interval": list(wilson(both_right, len(pairs))),
        "same_answer": fmean(pair.same_answer for pair in pairs),
    }
