"""Runs the audit: draws the seeds, spreads them over processes, and gathers each query's findings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from trueink.checks.audit.findings import Finding
from trueink.checks.audit.leaks import leaks
from trueink.checks.audit.observe import Failure, Observation, Subject, observe
from trueink.checks.audit.soundness import generation, soundness
from trueink.dataset.running.pool import Progress, Tick, run_jobs, ticker
from trueink.engine.request import MAX_SEED
from trueink.kit.rng import named_stream
from trueink.legacy.entry import OldEntry as Entry
from trueink.picture.raster import require_cairo

_SEEDS_A_JOB = 25

Job = tuple[Subject, list[int]]
Outcomes = list[Observation | Failure]


@dataclass(frozen=True)
class Result:
    task: str
    query_id: str
    samples: int
    findings: Sequence[Finding]

    @property
    def passed(self) -> bool:
        return not any(finding.failed for finding in self.findings)


def subjects_of(entries: Iterable[Entry]) -> list[Subject]:
    return [Subject(entry, query_id) for entry in entries for query_id in entry.query_ids]


def audit(
    subjects: Sequence[Subject], count: int, seed: int, workers: int = 1, progress: Progress = lambda *_: None
) -> list[Result]:
    """A result for each subject, from `count` samples. It depends on neither `workers` nor the other subjects."""
    require_cairo()
    gathering: dict[Subject, Outcomes] = {}
    results: dict[Subject, Result] = {}

    def take(done: tuple[Subject, Outcomes]) -> None:
        subject, outcomes = done
        gathering.setdefault(subject, []).extend(outcomes)
        # Judged as soon as it is whole, and then let go, so that memory does not grow with the tasks.
        if len(gathering[subject]) == count:
            results[subject] = _judge(subject, gathering.pop(subject))

    run_jobs(_work, _jobs(subjects, count, seed), take, ticker(progress, 0, count * len(subjects)), workers)
    return [results[subject] for subject in subjects]


def _jobs(subjects: Sequence[Subject], count: int, seed: int) -> Iterator[Job]:
    for subject in subjects:
        rng = named_stream("audit", seed, subject.entry.id, subject.query_id)
        for start in range(0, count, _SEEDS_A_JOB):
            yield subject, [rng.randint(0, MAX_SEED) for _ in range(min(_SEEDS_A_JOB, count - start))]


def _work(job: Job, tick: Tick) -> tuple[Subject, Outcomes]:
    subject, seeds = job
    outcomes = [observe(subject, seed) for seed in seeds]
    tick(len(seeds))
    return subject, outcomes


def _judge(subject: Subject, outcomes: Outcomes) -> Result:
    outcomes.sort(key=lambda outcome: outcome.seed)
    seen = [outcome for outcome in outcomes if isinstance(outcome, Observation)]
    findings = [generation([outcome for outcome in outcomes if isinstance(outcome, Failure)])]
    if seen:
        findings += [*soundness(subject, seen), *leaks(subject, seen)]
    return Result(subject.entry.id, subject.query_id, len(seen), findings)
