"""`trueink view`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from trueink.cli import scores
from trueink.cli.datasets import Workers
from trueink.cli.progress import progress_of

app = typer.Typer()


@app.command()
def view(
    folder: scores.Folder,
    out: Annotated[Path, typer.Option(metavar="SITE", help="A new or empty folder, or an earlier site.")],
    replies: Annotated[Path | None, typer.Option(metavar="REPLIES.jsonl", help=scores.REPLIES_HELP)] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="The most rows to show, spread over the tasks.")] = 500,
    frame: scores.Frame = "pixel",
    mode: scores.Mode = "answer_and_annotation",
    scale: scores.Scale = None,
    max_pixels: scores.MaxPixels = None,
    multiple: scores.Multiple = None,
    workers: Workers = None,
) -> None:
    """Write a static site for inspecting samples and a model's replies in a browser."""
    from trueink.scoring.replies import read_replies
    from trueink.viewer.site import write_site

    setting = scores.setting_of(scale, max_pixels, multiple, frame, mode)
    given = None if replies is None else read_replies(replies)
    setting = setting if given is None else setting.following(given)
    site = write_site(folder, out, limit, setting, given, progress_of, workers)
    for note in site.notes:
        print(note, file=sys.stderr)
    left_out = f", leaving out {site.left_out:,} (a higher --limit shows more)" if site.left_out else ""
    print(f"The site shows {site.shown:,} of {site.shown + site.left_out:,} rows{left_out}. Open this page:")
    print(site.page.as_uri())
