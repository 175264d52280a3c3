"""Findings on shortcuts: those that the engine derives for every task, and those that a task names."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import numpy as np

from trueink.checks.audit import probe
from trueink.checks.audit.annotations import reuse_annotation
from trueink.checks.audit.ceilings import Kind, ceiling, rows_for
from trueink.checks.audit.findings import Finding, rated
from trueink.checks.audit.learners import by_table, by_trait, corrected
from trueink.checks.audit.observe import Inspection, Observation
from trueink.checks.audit.subject import Subject
from trueink.protocol.answers import Letter
from trueink.protocol.shortcuts import Weakens

ANNOTATION_CHECK, MEMORY_CHECK = "commonest annotation", "repeated content"
FEWEST_SHORTCUTS = 2
# Under this many samples, a real shortcut may well guess the same every time.
_ENOUGH_TO_VARY = 20
_SEEDS_NAMED = 3


@dataclass(frozen=True)
class _Judge:
    subject: Subject
    chance: float

    def __call__(self, check: str, credits: Sequence[float], kind: Kind, how: str = "") -> Finding:
        limit = ceiling(self.subject.entry.path, self.subject.level, check, kind, self.chance)
        if kind in ("memory", "annotation"):
            return replace(rated(check, credits, limit or 0, limit), chance=None, kind=kind)
        finding = rated(check, credits, self.chance, limit)
        return replace(finding, kind=kind, detail="; ".join(filter(None, (finding.detail, how))))


def content_leaks(subject: Subject, seen: Sequence[Observation]) -> Iterator[Finding]:
    judge = _Judge(subject, fmean(sample.chance for sample in seen))
    yield judge("commonest answer", by_table(seen, [None] * len(seen)), "blind")
    yield _corrected(judge, "the example's answer", seen, [sample.example_answer for sample in seen], "blind")
    yield from _prompt_alone(judge, seen)
    yield from _options_alone(judge, seen)
    if subject.entry.task.ask:
        guesses = [sample.answer_to_another_question for sample in seen]
        yield _corrected(judge, "the picture alone: another question", seen, guesses, "partial")
    for index, shortcut in enumerate(subject.shortcuts):
        guesses = [sample.guesses[index] for sample in seen]
        if shortcut.recalls:
            yield _memory(judge, shortcut.name, seen, guesses)
        else:
            yield _corrected(judge, shortcut.name, seen, guesses, "blind" if shortcut.blind else "partial")
    yield _memory(judge, MEMORY_CHECK, seen, [sample.content_id for sample in seen])
    yield _declared(subject, seen)


def drawn_leaks(subject: Subject, inspected: Sequence[Inspection]) -> Iterator[Finding]:
    seen = [each.observation for each in inspected]
    judge = _Judge(subject, fmean(sample.chance for sample in seen))
    if any(each.slots for each in inspected):
        yield judge("place: in reading order", by_trait(seen, [each.slots for each in inspected]), "blind")
        yield judge("place: in a 4 by 4 grid", by_trait(seen, [each.regions for each in inspected]), "blind")
    yield judge(ANNOTATION_CHECK, reuse_annotation([each.contract for each in inspected]), "annotation")


def _corrected(judge: _Judge, check: str, seen: Sequence[Observation], guesses: Sequence[Any], kind: Kind) -> Finding:
    credits, how = corrected(seen, guesses)
    return judge(check, credits, kind, how)


def _best(judge: _Judge, check: str, ways: Mapping[str, Sequence[float]]) -> Finding:
    how = max(ways, key=lambda way: sum(ways[way]))
    return judge(check, ways[how], "blind", how)


def _prompt_alone(judge: _Judge, seen: Sequence[Observation]) -> Iterator[Finding]:
    if names := sorted({name for sample in seen for name in sample.operands}):
        ways = {f"by {name}": corrected(seen, [s.operands.get(name) for s in seen])[0] for name in names}
        ways["by all operands"] = by_table(seen, [tuple(sample.operands.values()) for sample in seen])
        yield _best(judge, "the prompt alone", ways)


def _options_alone(judge: _Judge, seen: Sequence[Observation]) -> Iterator[Finding]:
    if all(sample.options for sample in seen):
        ways: dict[str, list[dict[Any, Hashable]]] = {
            "by the option itself": [{option: option for option in s.options} for s in seen],
            "by its rank by value": [_ranks(s.options, s.options) for s in seen],
            "by its length": [_ranks(s.options, [len(str(option)) for option in s.options]) for s in seen],
        }
        yield _best(judge, "the options alone: their words", {how: by_trait(seen, t) for how, t in ways.items()})
        in_turn = [_ranks(sample.options, range(len(sample.options))) for sample in seen]
        yield judge("place: among the options", by_trait(seen, in_turn), "blind")
    if seen[0].features is None:
        yield Finding("learned probe", "unsure", detail="the task has no `features` to learn from")
        return
    if not seen[0].featured:
        yield _probed(judge, "the picture alone: learned probe", seen, "partial")
        return
    yield _probed(judge, "the options alone: learned probe", seen, "blind")
    tables = [_with_typicality(sample) for sample in seen]
    if len({table.shape[1] for table in tables}) == 1:
        names = [*(f"by rank on feature {n}" for n in range(tables[0].shape[1] - 1)), "by rank on how typical it is"]
        credits = {
            name: by_trait(seen, [_ranks(s.featured, t[:, column].tolist()) for s, t in zip(seen, tables, strict=True)])
            for column, name in enumerate(names)
        }
        yield _best(judge, "the options alone: their ranks", credits)


def _ranks(options: Sequence[Any], values: Sequence[Any]) -> dict[Any, Hashable]:
    """For each option, how many values are below its own and how many above."""
    order = sorted(values)
    below = {value: order.index(value) for value in order}
    alike = Counter(order)
    return {o: (below[v], len(order) - below[v] - alike[v]) for o, v in zip(options, values, strict=True)}


def _with_typicality(sample: Observation) -> Any:
    """The options' features, and one more: each option's distance from the rest."""
    rows = np.nan_to_num(np.asarray(sample.features, dtype=float))
    scaled = rows / np.maximum(np.ptp(rows, axis=0), 1e-9)
    return np.column_stack([rows, np.abs(scaled[:, None] - scaled).sum(axis=(1, 2)).round(6)])


def _probed(judge: _Judge, check: str, seen: Sequence[Observation], kind: Kind) -> Finding:
    if not probe.can_probe():
        return Finding(check, "not run", detail=probe.NO_SKLEARN)
    if len({np.shape(sample.features)[-1] for sample in seen}) > 1 or not np.size(seen[0].features):  # type: ignore[arg-type]
        return Finding(check, "not run", detail="`features` must give rows of one length, on every seed")
    if len(seen) < probe.FEWEST_SAMPLES:
        return Finding(check, "unsure", detail=f"it needs at least {probe.FEWEST_SAMPLES} seeds")
    return judge(check, [sample.credit(guess) for sample, guess in zip(seen, probe.guesses(seen), strict=True)], kind)


def _memory(judge: _Judge, check: str, seen: Sequence[Observation], keys: Sequence[Hashable]) -> Finding:
    first: dict[Hashable, int] = {}
    again = [first.setdefault(key, index) != index for index, key in enumerate(keys)]
    seeds = [sample.seed for sample, repeated in zip(seen, again, strict=True) if repeated]
    return replace(judge(check, again, "memory"), seeds=seeds[:_SEEDS_NAMED])


def _declared(subject: Subject, seen: Sequence[Observation]) -> Finding:
    """A token list does not pass: a shortcut counts only if it mostly has a guess, and not always the same one."""
    task, shortcuts = subject.entry.task, subject.shortcuts

    def is_live(index: int) -> bool:
        guesses = [s.guesses[index] for s in seen if s.guesses[index] not in (None, frozenset())]
        return len(seen) < _ENOUGH_TO_VARY or (2 * len(guesses) > len(seen) and len(set(guesses)) > 1)

    live = sum(not (each.blind or each.recalls) and is_live(index) for index, each in enumerate(shortcuts))
    required = {row.check for row in rows_for(subject.entry.path, subject.level) if "*" not in row.check}
    missing = required - {shortcut.name for shortcut in shortcuts} - {ANNOTATION_CHECK, MEMORY_CHECK}
    faults = [f"it must have the shortcut {name!r}" for name in sorted(missing)]
    if live < FEWEST_SHORTCUTS and not isinstance(task.solve, Weakens) and subject.level > 1:
        faults.append(f"it needs {FEWEST_SHORTCUTS} shortcuts that leave a step out, and whose guesses vary")
    if isinstance(task.answer, Letter) and not seen[0].featured:
        faults.append("it needs `features`, with a row for each option")
    return Finding("declared shortcuts", "breach" if faults else "ok", live, "count", detail="; ".join(faults))
