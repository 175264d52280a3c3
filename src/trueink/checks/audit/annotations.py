"""The strategy of marking the same places every time."""

from collections import Counter
from collections.abc import Sequence

from trueink.scoring.contract import Contract
from trueink.scoring.grounding import grounding
from trueink.scoring.marks import Marks

# The annotation to reuse is the best of this many common ones, judged on this many samples.
_SHORTLIST, _JUDGED_ON = 16, 200
_SAME_PLACE_PX = 16


def reuse_annotation(contracts: Sequence[Contract]) -> list[float]:
    """The annotation rewards when each half of the samples is given the annotation that paid best in the other."""
    halves = contracts[::2], contracts[1::2]
    rewards = []
    for known, unseen in (halves, halves[::-1]):
        marks = _best_annotation(known)
        rewards += [grounding(marks, contract) for contract in unseen]
    return rewards


def _best_annotation(contracts: Sequence[Contract]) -> Marks:
    examples: dict[str, Marks] = {}
    counts: Counter[str] = Counter()
    for contract in contracts:
        roles = contract.targets.items()
        key = repr([[[value // _SAME_PLACE_PX for value in t.pixels] for t in targets] for _, targets in roles])
        examples.setdefault(key, {role: [target.pixels for target in targets] for role, targets in roles})
        counts[key] += 1
    shortlist = [examples[key] for key, _ in counts.most_common(_SHORTLIST)]
    return max(shortlist, key=lambda marks: sum(grounding(marks, c) for c in contracts[:_JUDGED_ON]), default={})
