"""A sample and its twin, scored as a pair."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trueink.scoring.groups import Labels
from trueink.scoring.tries import Judged

_KINDS = ("counterfactual", "restyled")


@dataclass(frozen=True, slots=True)
class Pair:
    """Each share is over all ways to take one try at the original and one at the twin."""

    kind: str
    labels: Labels
    both_right: float
    same_answer: float


@dataclass(frozen=True, slots=True)
class _Answers:
    labels: Labels
    tries: int
    right: Counter[Hashable]
    wrong: Counter[Hashable]


class Twins:
    """Is given rows in any order. A pair is in the groups of its original."""

    def __init__(self) -> None:
        self._families = defaultdict[str, dict[str | None, _Answers]](dict)

    def add(self, record: Mapping[str, Any], labels: Labels, judged: Sequence[Judged]) -> None:
        pair_id, kind = record.get("pair_id"), record.get("twin")
        if not isinstance(pair_id, str) or kind not in (None, *_KINDS):
            return
        answers = _Answers(labels, len(judged), Counter(), Counter())
        for each in judged:
            answer: Hashable = each.reading.answer
            if isinstance(answer, tuple) and not record["reward_contract"].get("ordered", True):
                answer = tuple(sorted(answer))
            if answer is not None:
                (answers.right if each.outcome == "right" else answers.wrong)[answer] += 1
        self._families[pair_id][kind] = answers

    def pairs(self) -> Iterator[Pair]:
        for family in self._families.values():
            for kind in _KINDS:
                if None in family and kind in family:
                    yield _pair(kind, family[None], family[kind])


def _pair(kind: str, original: _Answers, twin: _Answers) -> Pair:
    both_right = original.right.total() * twin.right.total()
    if kind == "restyled":  # Two right numbers are the same answer, though they may differ within the tolerance.
        same = both_right + _matches(original.wrong, twin.wrong)
    else:
        same = _matches(original.right + original.wrong, twin.right + twin.wrong)
    ways = original.tries * twin.tries
    return Pair(kind, original.labels, both_right / ways, same / ways)


def _matches(first: Counter[Hashable], second: Counter[Hashable]) -> int:
    return sum(count * second[answer] for answer, count in first.items())
