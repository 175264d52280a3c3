"""Findings on shortcuts: the strategies that a scene declares, and those tried on every task."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from trueink.checks.audit.findings import Finding, rated
from trueink.checks.audit.observe import Observation, Subject
from trueink.checks.audit.probe import probe
from trueink.legacy.shortcuts import least
from trueink.legacy.task import Answer
from trueink.scoring.contract import Contract
from trueink.scoring.grounding import grounding
from trueink.scoring.marks import Marks

ANNOTATION_CHECK = "commonest annotation"
MAX_ANNOTATION_REWARD = 0.25
# The annotation to reuse is the best of this many common ones, judged on this many samples.
_SHORTLIST, _JUDGED_ON = 32, 400
_SAME_PLACE_PX = 16


def leaks(subject: Subject, seen: Sequence[Observation]) -> Iterator[Finding]:
    chance, answers = subject.chance, [o.answer for o in seen]

    def learned(check: str, traits: Sequence[Mapping[Any, Hashable]], ceiling: float | None = None) -> Finding:
        return rated(check, _follow_the_record(subject, traits, answers), chance, ceiling, blind=True)

    yield learned("commonest answer", [{answer: answer for answer in subject.answers}] * len(seen))
    yield rated("the example's answer", [o.example_answer == o.answer for o in seen], chance, blind=True)
    rewards = _reuse_annotation([o.contract for o in seen])
    yield replace(rated(ANNOTATION_CHECK, rewards, chance, MAX_ANNOTATION_REWARD), chance=None)

    shortcuts, clues = subject.shortcuts, [o.clues for o in seen if o.clues]
    if not shortcuts or not (subject.strategies or shortcuts.lookups):
        mend = f"add {subject.entry.name!r}, with strategies for this query, to SHORTCUTS in the scene's shortcuts.py"
        yield Finding("declared shortcuts", "breach", 0, "count", floor=1, detail=mend)
        return
    if shortcuts.candidates:
        yield learned("commonest place", [clue.slots for clue in clues])
        yield learned("commonest region", [clue.regions for clue in clues], shortcuts.ceiling)
    for name in shortcuts.lookups or ():
        traits = [{answer: (clue.lookups[name], answer) for answer in subject.answers} for clue in clues]
        yield learned(f"guess from {name}", traits)
    for index, strategy in enumerate(subject.strategies):
        credits = [clue.credits[index] for clue in clues]
        yield rated(strategy.name, credits, chance, strategy.ceiling, blind=strategy.blind)
    yield probe(subject, clues, answers, shortcuts.ceiling)


def _follow_the_record(
    subject: Subject, traits: Sequence[Mapping[Any, Hashable]], answers: Sequence[Answer]
) -> list[float]:
    """The credits for picking the answer whose trait has been right most often, of the times it was on offer.

    Each guess learns from earlier samples only. Unlike folds, this leaves a strategy with no edge exactly at chance.
    """
    offered: Counter[Hashable] = Counter()
    right: Counter[Hashable] = Counter()
    credits = []
    for trait_of, answer in zip(traits, answers, strict=True):
        misses = {option: -(right[t] + subject.chance) / (offered[t] + 1) for option, t in trait_of.items()}
        credits.append(subject.credit(least(misses) if misses else (), answer))
        offered.update(trait_of.values())
        right[trait_of.get(answer)] += 1
    return credits


def _reuse_annotation(contracts: Sequence[Contract]) -> list[float]:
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
