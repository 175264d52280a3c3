"""Runs the audit: draws the seeds, spreads the subjects over processes, and gathers each one's findings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from trueink.checks.audit.findings import Finding
from trueink.checks.audit.leaks import content_leaks, drawn_leaks
from trueink.checks.audit.observe import Failure, Inspection, Observation, guarded, inspect, observe
from trueink.checks.audit.soundness import generation, share_given_up, soundness
from trueink.checks.audit.subject import LEVELS, Subject
from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker
from trueink.engine.entry import Entry
from trueink.engine.request import MAX_SEED
from trueink.kit.rng import named_stream
from trueink.picture.raster import require_cairo
from trueink.scoring.intervals import wilson

# One seed in ten is drawn, with its counterfactual twin. One in five of those is held to stock CairoSVG's ink too.
_DRAWN_EVERY, _CLOSELY_EVERY, _FEWEST_DRAWN = 10, 5, 4
# Past this share of content given up, content alone no longer tells what the samples are.
_MOST_GIVEN_UP = 0.03
_SUSPICION = 0.9


@dataclass(frozen=True)
class Result:
    task: str
    query_id: str
    level: int
    samples: int
    drawn: int
    findings: Sequence[Finding]

    @property
    def passed(self) -> bool:
        return not any(finding.failed for finding in self.findings)


def subjects_of(entries: Iterable[Entry], levels: Sequence[int] = ()) -> list[Subject]:
    levels = sorted(set(levels or LEVELS))
    return [Subject(entry, query_id, level) for entry in entries for query_id in entry.query_ids for level in levels]


def audit(
    subjects: Sequence[Subject],
    count: int,
    seed: int,
    workers: int = 1,
    progress: Progress = lambda *_: None,
    on_result: Callable[[Result], None] = lambda _: None,
) -> list[Result]:
    """A result for each subject, from `count` samples. It depends on neither `workers` nor the other subjects."""
    require_cairo()
    results: dict[Subject, Result] = {}

    def take(done: tuple[Subject, Result]) -> None:
        results[done[0]] = done[1]
        on_result(done[1])

    run_jobs(partial(_judge, count, seed), subjects, take, ticker(progress, 0, count * len(subjects)), workers)
    return [results[subject] for subject in subjects]


def _judge(count: int, seed: int, subject: Subject, tick: Tick) -> tuple[Subject, Result]:
    rng = named_stream("audit", seed, subject.entry.id, subject.query_id, subject.level)
    seeds = [rng.randint(0, MAX_SEED) for _ in range(count)]
    failures: list[Failure] = []
    seen: list[Observation] = []
    drawn: list[Inspection] = []

    def look_at(seed: int, work: Callable[[], Observation | Inspection]) -> None:
        match guarded(subject, seed, work):
            case Failure() as failure:
                failures.append(failure)
            case Inspection() as inspection:
                drawn.append(inspection)
                seen.append(inspection.observation)
            case observation:
                seen.append(observation)
        tick(1)

    first = max(_FEWEST_DRAWN, count // _DRAWN_EVERY)
    for index, each in enumerate(seeds[:first]):
        look_at(each, partial(inspect, subject, each, twinned=True, closely=index % _CLOSELY_EVERY == 0))
    first_leaks = list(drawn_leaks(subject, drawn)) if drawn else []
    draws_all = bool(drawn) and _must_draw_all(drawn, first_leaks)
    for_the_rest = partial(inspect, twinned=False, closely=False) if draws_all else observe
    for each in seeds[first:]:
        look_at(each, partial(for_the_rest, subject, each))

    findings = [generation(failures)]
    if drawn:
        findings += [*soundness(subject, seen, drawn), *content_leaks(subject, seen)]
        findings += drawn_leaks(subject, drawn) if draws_all else first_leaks
    return subject, Result(subject.entry.id, subject.query_id, subject.level, len(seen), len(drawn), findings)


def _must_draw_all(drawn: Sequence[Inspection], leaks: Iterable[Finding]) -> bool:
    """Whether content alone would mislead, or the first drawings hint at a leak that only more of them can settle."""

    def is_suspect(finding: Finding) -> bool:
        return wilson((finding.value or 0) * len(drawn), len(drawn), _SUSPICION)[0] > (finding.ceiling or 1)

    return share_given_up(drawn) > _MOST_GIVEN_UP or any(map(is_suspect, leaks))
