"""`trueink export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from trueink.cli.datasets import Dataset, Workers
from trueink.cli.progress import progress_of

app = typer.Typer()


@app.command()
def export(
    folder: Dataset,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    format: Annotated[str, typer.Option("--format", metavar="FORMAT", help="files, verl, easyr1, trl or sft.")],
    scale: Annotated[float | None, typer.Option(metavar="S", help="Draw afresh at this scale, from 0.25.")] = None,
    max_pixels: Annotated[
        int | None, typer.Option(metavar="N", help="Draw afresh at the largest size within N pixels; never enlarges.")
    ] = None,
    multiple: Annotated[
        int | None, typer.Option(metavar="N", help="With --max-pixels, each side is a multiple of N. [default: 28]")
    ] = None,
    frame: Annotated[str, typer.Option(metavar="F", help="pixel, unit1000, unit1000_yx or percent.")] = "pixel",
    mode: Annotated[str, typer.Option(metavar="M", help="answer_and_annotation or answer_only.")] = (
        "answer_and_annotation"
    ),
    workers: Workers = None,
) -> None:
    """Write a dataset in another form, at any resolution and in any coordinate frame."""
    from trueink.dataset.export.options import checked_options
    from trueink.dataset.export.run import export as export_dataset

    options = checked_options(scale, max_pixels, multiple, frame, mode)
    with progress_of("Exporting") as progress:
        exported = export_dataset(folder, out, format, options, progress, workers)
    if exported.warning:
        print(f"Warning: {exported.warning}", file=sys.stderr)
    print(f"Exported {exported.rows:,} rows to {out}.")
