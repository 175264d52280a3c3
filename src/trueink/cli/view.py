"""`trueink view`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from trueink.cli import scores
from trueink.cli.datasets import Workers
from trueink.cli.progress import progress_of

app = typer.Typer()

_REPLIES_HELP = f"A file for each model; repeatable. {scores.REPLIES_HELP}"
_LIMIT_HELP = "The most rows to show, spread over the tasks. [default: 500, or enough for every task]"


@app.command()
def view(
    folder: scores.Folder,
    out: Annotated[Path, typer.Option(metavar="SITE", help="A new or empty folder, or an earlier site.")],
    replies: Annotated[list[Path] | None, typer.Option("--replies", metavar="REPLIES", help=_REPLIES_HELP)] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help=_LIMIT_HELP)] = None,
    frame: scores.Frame = "pixel",
    mode: scores.Mode = "answer_and_annotation",
    scale: scores.Scale = None,
    max_pixels: scores.MaxPixels = None,
    multiple: scores.Multiple = None,
    thinking: scores.Thinking = False,
    strict: scores.Strict = False,
    format_weight: scores.FormatWeight = 0.0,
    all_tries: scores.AllTries = False,
    workers: Workers = None,
) -> None:
    """Write a static site for inspecting samples and models' replies in a browser."""
    from trueink.viewer.models import read_models
    from trueink.viewer.site import write_site

    setting = scores.setting_of(scale, max_pixels, multiple, frame, mode, thinking, strict, format_weight)
    site = write_site(folder, out, limit, setting, read_models(replies or (), setting, all_tries), progress_of, workers)
    for note in site.notes:
        print(note, file=sys.stderr)
    left_out = f", leaving out {site.left_out:,} (a higher --limit shows more)" if site.left_out else ""
    print(f"The site shows {site.shown:,} of {site.shown + site.left_out:,} rows{left_out}. Open this page:")
    print(site.page.as_uri())
