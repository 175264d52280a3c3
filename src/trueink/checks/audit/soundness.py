"""Findings on the samples themselves: generation, ink, answers, twins and legibility."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from trueink.checks.audit.findings import FALSE_ALARM, Finding, Status, Unit, luck
from trueink.checks.audit.ink import SCALES
from trueink.checks.audit.observe import Failure, Inspection, Observation
from trueink.checks.audit.subject import Subject
from trueink.protocol.answers import in_stratum

MAX_INK_ERROR_PX = 1.0
MIN_TWINNED = 0.95
TWIN_CHECK = "has a counterfactual twin"
# Stated apart from the engine's own, so that loosening those is a breach.
MIN_CAP_HEIGHT_PX, MIN_DENSE_CAP_HEIGHT_PX = 13.0, 10.0
MIN_TEXT_CONTRAST = 4.5
MIN_MARK_CONTRAST = 1.5
_SEEDS_NAMED = 3
_ENOUGH_TWINS = 100


def generation(failures: Sequence[Failure]) -> Finding:
    finding = _none_of("generation failures", [failure.seed for failure in failures])
    return replace(finding, detail=failures[0].reason) if failures else finding


def soundness(subject: Subject, seen: Sequence[Observation], drawn: Sequence[Inspection]) -> Iterator[Finding]:
    by_seed = {each.observation.seed: each for each in drawn}
    for index, scale in enumerate(SCALES):
        errors = {seed: each.ink[index] for seed, each in by_seed.items() if each.ink}
        yield _worst(f"ink at {scale}x", errors, "px", ceiling=MAX_INK_ERROR_PX)
    if subject.entry.task.answer.at(subject.level):
        yield _balance(subject, seen)
    yield _rejections([each.observation for each in drawn])
    yield Finding("content given up", "ok", share_given_up(drawn), samples=len(drawn))
    yield _twinned({seed: each.has_counterfactual_twin for seed, each in by_seed.items()})
    yield _none_of("no restyled twin", [seed for seed, each in by_seed.items() if each.has_restyled_twin is False])
    smallest = MIN_DENSE_CAP_HEIGHT_PX if subject.entry.task.scene.dense else MIN_CAP_HEIGHT_PX
    yield _worst("smallest text", {seed: each.cap_height for seed, each in by_seed.items()}, "px", floor=smallest)
    for check, ratios, least in (
        ("lowest text contrast", {seed: each.text_contrast for seed, each in by_seed.items()}, MIN_TEXT_CONTRAST),
        ("lowest mark contrast", {seed: each.mark_contrast for seed, each in by_seed.items()}, MIN_MARK_CONTRAST),
    ):
        yield _worst(check, ratios, "ratio", floor=least)


def share_given_up(drawn: Sequence[Inspection]) -> float:
    """How often no look suited the first puzzle, so that the sample is not what its content alone foretold."""
    return sum(not each.kept_its_content for each in drawn) / max(1, len(drawn))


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
    finding = Finding(
        check, "breach" if seeds else "ok", worst, unit, floor=floor, ceiling=ceiling, seeds=seeds, samples=len(ranked)
    )
    return finding if math.isfinite(worst) else replace(finding, value=None, detail="a witness leaves no ink")


def _twinned(has_twin: Mapping[int, bool | None]) -> Finding:
    tried = sum(found is not None for found in has_twin.values())
    without = [seed for seed, found in has_twin.items() if found is False]
    share = 1 - len(without) / max(1, tried)
    status: Status = "ok"
    if share < MIN_TWINNED:
        is_sure = tried >= _ENOUGH_TWINS or luck(len(without), tried, 1 - MIN_TWINNED) < FALSE_ALARM
        status = "breach" if is_sure else "unsure"
    return Finding(TWIN_CHECK, status, share, floor=MIN_TWINNED, seeds=without[:_SEEDS_NAMED], samples=tried)


def _balance(subject: Subject, seen: Sequence[Observation]) -> Finding:
    """An exact two-sided binomial test of each stratum's count, with Bonferroni's correction."""
    strata = dict.fromkeys(subject.entry.task.answer.at(subject.level))
    counts = {stratum: sum(in_stratum(sample.answer, stratum) for sample in seen) for stratum in strata}
    p = min(1.0, 2 * len(counts) * min(luck(count, len(seen), 1 / len(counts)) for count in counts.values()))
    p = p if len(counts) > 1 else 1.0
    detail = " ".join(f"{answer}:{count}" for answer, count in counts.items())[:120]
    return Finding("answer balance", "breach" if p < FALSE_ALARM else "ok", p, "p", floor=FALSE_ALARM, detail=detail)


def _rejections(seen: Sequence[Observation]) -> Finding:
    reasons: Counter[str] = Counter()
    for observation in seen:
        reasons.update(observation.rejections)
    detail = "; ".join(f"{reason} ({times})" for reason, times in reasons.most_common(5))
    share = reasons.total() / max(1, reasons.total() + len(seen))
    return Finding("rejected attempts", "ok", share, detail=detail, samples=len(seen))
