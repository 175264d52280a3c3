"""Findings on the samples themselves: generation, ink, answers, variety and legibility."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from trueink.checks.audit.findings import FALSE_ALARM, Finding, Unit, luck, rated
from trueink.checks.audit.ink import SCALES
from trueink.checks.audit.observe import Failure, Observation, Subject

MAX_INK_ERROR_PX = 1.0
MAX_REPEATED = 0.01
# Stated apart from the engine's own, so that loosening those is a breach.
MIN_CAP_HEIGHT_PX = 13.0
MIN_TEXT_CONTRAST = 4.5
MIN_MARK_CONTRAST = 1.5
_SEEDS_NAMED = 3


def generation(failures: Sequence[Failure]) -> Finding:
    finding = _none_of("generation failures", [failure.seed for failure in failures])
    return replace(finding, detail=failures[0].reason) if failures else finding


def soundness(subject: Subject, seen: Sequence[Observation]) -> Iterator[Finding]:
    for index, scale in enumerate(SCALES):
        yield _worst(f"ink at {scale}x", {o.seed: o.ink[index] for o in seen}, "px", ceiling=MAX_INK_ERROR_PX)
    yield _none_of("solved differently from the SVG", [o.seed for o in seen if not o.solved_again])
    yield _balance(subject, seen)
    yield _repeats(seen)
    yield _rejections(seen)
    yield _worst("smallest text", {o.seed: o.cap_height for o in seen}, "px", floor=MIN_CAP_HEIGHT_PX)
    yield _worst("lowest text contrast", {o.seed: o.text_contrast for o in seen}, "ratio", floor=MIN_TEXT_CONTRAST)
    yield _worst("lowest mark contrast", {o.seed: o.mark_contrast for o in seen}, "ratio", floor=MIN_MARK_CONTRAST)


def _none_of(check: str, seeds: Sequence[int]) -> Finding:
    return Finding(check, "breach" if seeds else "ok", len(seeds), "count", ceiling=0, seeds=seeds[:_SEEDS_NAMED])


def _worst(
    check: str,
    by_seed: Mapping[int, float | None],
    unit: Unit,
    *,
    floor: float | None = None,
    ceiling: float | None = None,
) -> Finding:
    ranked = sorted(((value, seed) for seed, value in by_seed.items() if value is not None), reverse=floor is None)
    if not ranked:
        return Finding(check, "ok", unit=unit, floor=floor, ceiling=ceiling, detail="none is drawn")
    seeds = [seed for value, seed in ranked if not (floor or 0) <= value <= (ceiling or math.inf)][:_SEEDS_NAMED]
    worst = ranked[0][0]
    finding = Finding(check, "breach" if seeds else "ok", worst, unit, floor=floor, ceiling=ceiling, seeds=seeds)
    return finding if math.isfinite(worst) else replace(finding, value=None, detail="a witness leaves no ink")


def _balance(subject: Subject, seen: Sequence[Observation]) -> Finding:
    """An exact two-sided binomial test of each answer's count, with Bonferroni's correction."""
    counts = Counter(dict.fromkeys(subject.answers, 0))
    counts.update(o.answer for o in seen)
    p = min(1.0, 2 * len(counts) * min(luck(count, len(seen), subject.chance) for count in counts.values()))
    detail = " ".join(f"{answer}:{count}" for answer, count in counts.items())
    return Finding("answer balance", "breach" if p < FALSE_ALARM else "ok", p, "p", floor=FALSE_ALARM, detail=detail)


def _repeats(seen: Sequence[Observation]) -> Finding:
    first = {o.content: o for o in reversed(seen)}
    repeated = [first[o.content] is not o for o in seen]
    seeds = [o.seed for o, again in zip(seen, repeated, strict=True) if again]
    finding = rated("repeated content", repeated, MAX_REPEATED, MAX_REPEATED)
    return replace(finding, chance=None, seeds=seeds[:_SEEDS_NAMED])


def _rejections(seen: Sequence[Observation]) -> Finding:
    reasons: Counter[str] = Counter()
    for observation in seen:
        reasons.update(observation.rejections)
    detail = "; ".join(f"{reason} ({times})" for reason, times in reasons.most_common())
    return Finding("rejected attempts", "ok", reasons.total() / (reasons.total() + len(seen)), detail=detail)
