"""`trueink build` and `validate`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from trueink.cli.progress import progress_of

app = typer.Typer()

Dataset = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `trueink build` made.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Worker processes. [default: every core]")]


@app.command()
def build(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or that of the same build.")],
    recipe: Annotated[
        Path | None,
        typer.Argument(metavar="[RECIPE.toml]", help="A recipe, or the name of a starter. Flags override it."),
    ] = None,
    task: Annotated[
        list[str] | None, typer.Option(metavar="T", help="An id, domain, scene or glob; repeatable. [default: all]")
    ] = None,
    count: Annotated[int | None, typer.Option(metavar="N", help="Rows in all, in train. [default: 100]")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The seed of the whole build. [default: 0]")] = None,
    level: Annotated[int | None, typer.Option(metavar="L", help="1 (easy) to 5. [default: 3]")] = None,
    shard_size: Annotated[int | None, typer.Option(metavar="N", help="Rows a shard. [default: up to 1000]")] = None,
    workers: Workers = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDR", help="Build on this Dask cluster.")] = None,
) -> None:
    """Build a dataset. After an interruption, the same command carries on."""
    from trueink.dataset.planning.recipe import load_recipe
    from trueink.dataset.running.build import build as build_dataset

    checked = load_recipe(recipe, tasks=task, count=count, seed=seed, level=level, shard_size=shard_size)
    try:
        with progress_of("Building") as progress:
            made = build_dataset(checked, out, progress, workers, scheduler)
    except KeyboardInterrupt:
        print("Interrupted. Run the same command to carry on from the finished shards.", file=sys.stderr)
        raise typer.Exit(130) from None
    rows = sum(checked.splits.values())
    kept = f", {rows - made:,} of them kept from before" if made < rows else ""
    print(f"Built {rows:,} rows in {out}{kept}." if made else f"{out} is already built, with {rows:,} rows.")


@app.command()
def validate(
    folder: Dataset,
    workers: Workers = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check a dataset's checksums, annotations and images, and report repeated content."""
    from trueink.dataset.validation.validate import validate as validate_dataset

    with progress_of("Validating") as progress:
        report = validate_dataset(folder, progress, workers)
    print(json.dumps(asdict(report), indent=2) if as_json else "\n".join(report.lines()))
    raise typer.Exit(0 if report.valid else 1)
