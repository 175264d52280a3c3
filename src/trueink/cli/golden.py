"""`trueink golden`."""

from pathlib import Path
from typing import Annotated

import typer

from trueink.cli.checks import Tasks
from trueink.cli.tasks import parsed_pins
from trueink.engine.registry import select
from trueink.errors import UsageError

app = typer.Typer()
golden = typer.Typer(no_args_is_help=True, help="Keep samples, and notice when they change.")
app.add_typer(golden, name="golden")

Folder = Annotated[Path, typer.Option("--dir", metavar="DIR", help="The golden folder.")]


@golden.command()
def check(
    tasks: Tasks = None,
    folder: Folder = Path("golden"),
    report: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where a failure writes index.html. Default: out/golden-diff.")
    ] = None,
) -> None:
    """Compare stored cases with what the code makes now. Exits with 1 if any is changed, missing or orphaned."""
    from trueink.checks.golden.check import comparisons
    from trueink.checks.golden.page import DEFAULT_REPORT, check_report_folder, remove_page, write_page

    report = report or DEFAULT_REPORT
    check_report_folder(report, folder)
    total, failures = 0, []
    for found in comparisons(folder, select(tasks) if tasks else None):
        total += 1
        if not found.passed:
            failures.append(found)
            print(f"FAIL {found}")
    print(f"{total - len(failures)} of {total} golden cases pass.")
    if failures:
        print(write_page(failures, report / "index.html"))
        raise typer.Exit(1)
    remove_page(report / "index.html")


@golden.command()
def update(
    tasks: Tasks = None,
    folder: Folder = Path("golden"),
    force: Annotated[bool, typer.Option("--force", help="Accept changes though no version was raised.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Add a case of --task with this seed.")] = None,
    level: Annotated[int | None, typer.Option(metavar="L", help="Add a case of --task at this level.")] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Add a case of --task with this parameter pinned.")
    ] = None,
) -> None:
    """Write missing and changed cases, and remove orphaned ones."""
    from trueink.checks.golden.pins import Pin
    from trueink.checks.golden.update import update

    entries, pins = select(tasks) if tasks else None, []
    if seed is not None or level is not None or param:
        if not entries:
            raise UsageError("--seed, --level and --param add a case of a task. Name the task with --task.")
        seed, level = seed or 0, 3 if level is None else level
        pins = [Pin.checked(entry.id, seed, level, parsed_pins(entry, param or [])) for entry in entries]
    for line in update(folder, entries, pins, force=force):
        print(line)
