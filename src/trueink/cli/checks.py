"""`trueink audit`."""

import json
import secrets
import sys
from typing import Annotated

import typer

from trueink.cli.progress import progress_of
from trueink.engine.registry import select
from trueink.errors import whole_number

app = typer.Typer()

_MAX_AUDIT_COUNT = 50_000

Tasks = Annotated[
    list[str] | None,
    typer.Option("--task", metavar="T", help="A task, scene, domain, glob or suite. May be repeated. Default: all."),
]


@app.command()
def audit(
    tasks: Tasks = None,
    count: Annotated[int, typer.Option(metavar="N", help="Seeds for each query at each level.")] = 200,
    levels: Annotated[
        list[int] | None, typer.Option("--level", metavar="L", help="May be repeated. Default: 1, 3 and 5.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat an earlier run. Default: fresh.")] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes. Default: all cores.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Measure ink, answers and shortcuts on fresh seeds. Exits with 1 on a breach."""
    from rich.console import Console

    from trueink.checks.audit import probe, report, run
    from trueink.dataset.running.pool import worker_count
    from trueink.engine.request import MAX_SEED

    count = whole_number("--count", count, 1, _MAX_AUDIT_COUNT)
    seed = secrets.randbelow(10**9) if seed is None else whole_number("--seed", seed, 0, MAX_SEED)
    workers = worker_count(workers)
    subjects = run.subjects_of(select(tasks or None), [whole_number("--level", level, 1, 5) for level in levels or ()])
    repeat = f"--count {count} --seed {seed}"
    print(f"Auditing with {repeat}", file=sys.stderr)
    if not probe.can_probe():
        print(f"The audit cannot pass, because {probe.NO_SKLEARN}", file=sys.stderr)

    with progress_of("Auditing") as progress:
        results = run.audit(subjects, count, seed, workers, progress)
    failures = report.failures(results)
    if as_json:
        print(json.dumps(report.as_json(results, count, seed), indent=2, allow_nan=False))
    else:
        console = Console(width=None if sys.stdout.isatty() else 200)
        console.print(*map(report.findings_table, results))
        print(report.summary(results), "", *failures, sep="\n")
        print(f"The audit {'failed' if failures else 'passed'}. To repeat it, add {repeat}")
    raise typer.Exit(1 if failures else 0)
