"""`trueink export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from trueink.cli.datasets import Dataset, Workers
from trueink.cli.progress import progress_of

app = typer.Typer()

_FORMATS = "files, coco, verl, easyr1, trl, sft, swift, llamafactory, lmms-eval or openai-batch."


@app.command()
def export(
    folder: Dataset,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    format: Annotated[str, typer.Option("--format", metavar="FORMAT", help=_FORMATS)],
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
    thinking: Annotated[bool, typer.Option("--thinking", help="Reward only a reply that closes its thought.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Reward only the closing JSON object.")] = False,
    format_weight: Annotated[float, typer.Option(metavar="W", help="The format's share of the reward, 0 to 1.")] = 0.0,
    degrade: Annotated[
        list[str] | None, typer.Option(metavar="HOW", help="Spoil the images, as in jpeg=30,blur=1.5,noise=8,seed=0.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="The model that a batch's requests name.")] = None,
    workers: Workers = None,
) -> None:
    """Write a dataset in another form, at any resolution and in any coordinate frame."""
    from trueink.dataset.export.format import Request
    from trueink.dataset.export.options import checked_options
    from trueink.dataset.export.run import export as export_dataset
    from trueink.records.degrade import parsed_degradation
    from trueink.scoring.rules import Rules

    options = checked_options(scale, max_pixels, multiple, frame, mode)
    degradation = parsed_degradation(",".join(degrade)) if degrade else None
    request = Request(format, options, Rules(mode, thinking, strict, format_weight), degradation, model)
    with progress_of("Exporting") as progress:
        exported = export_dataset(folder, out, request, progress, workers)
    for warning in exported.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"Exported {exported.rows:,} rows to {out}.")
