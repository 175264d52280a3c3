"""`trueink score`, and the options that say how a model met the rows."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from trueink.cli.progress import progress_of
from trueink.errors import DataError

if TYPE_CHECKING:
    from trueink.dataset.source import Setting

app = typer.Typer()

REPLIES_HELP = 'Lines of {"instance_id": ..., "reply": ...}.'
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `trueink build` or `trueink sample` made.")]
Frame = Annotated[str, typer.Option(metavar="F", help="The replies' frame: pixel, unit1000, unit1000_yx or percent.")]
Mode = Annotated[str, typer.Option(metavar="M", help="The prompt answered: answer_and_annotation or answer_only.")]
Scale = Annotated[float | None, typer.Option(metavar="S", help="The scale at which the images were exported.")]
MaxPixels = Annotated[int | None, typer.Option(metavar="N", help="The cap under which the images were exported.")]
Multiple = Annotated[int | None, typer.Option(metavar="N", help="With --max-pixels, as in the export. [default: 28]")]

_HEADINGS = ("replies", "missing", "accuracy", "95% interval", "chance", "grounding", "format", "score")


def setting_of(scale: float | None, max_pixels: int | None, multiple: int | None, frame: str, mode: str) -> "Setting":
    from trueink.dataset.export.options import checked_options
    from trueink.dataset.source import Setting
    from trueink.scoring.tries import Rules

    options = checked_options(scale, max_pixels, multiple, frame, mode)
    return Setting(options, (scale, max_pixels) != (None, None), Rules(mode))


@app.command()
def score(
    folder: Folder,
    replies: Annotated[Path, typer.Argument(metavar="REPLIES.jsonl", help=REPLIES_HELP)],
    frame: Frame = "pixel",
    mode: Mode = "answer_and_annotation",
    scale: Scale = None,
    max_pixels: MaxPixels = None,
    multiple: Multiple = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every unmatched id.")] = False,
) -> None:
    """Score a model's replies: accuracy, chance, grounding and format, by task and by level."""
    from trueink.dataset.source import open_source
    from trueink.dataset.tally import mismatches, summed_up
    from trueink.scoring.replies import read_replies

    setting = setting_of(scale, max_pixels, multiple, frame, mode)
    source, given = open_source(folder), read_replies(replies)
    with progress_of("Scoring") as progress:
        summary = summed_up(source, given, setting, progress)
    if as_json:
        print(json.dumps({"frame": frame, **summary}, indent=2))
    else:
        print(*_table(summary), "", f"Scored with {setting}", *mismatches(summary), sep="\n")
    if not summary["overall"]["count"]:
        raise DataError(f"Nothing was scored: no reply in {replies} is for a row in {folder}. Check both paths.")


def _table(summary: Mapping[str, Any]) -> list[str]:
    levels = {f"level {level}": tally for level, tally in summary["by_level"].items()}
    rows: list[tuple[str, ...]] = [("", *_HEADINGS)]
    for group in (summary["by_task"], levels, {"overall": summary["overall"]}):
        rows += [*((name, *_cells(tally)) for name, tally in group.items()), ("",) * len(rows[0])]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in rows[:-1]]


def _cells(tally: Mapping[str, Any]) -> list[str]:
    counts = [f"{tally['count']:,}", f"{tally['missing']:,}"]
    if not tally["count"]:
        return counts + ["-"] * (len(_HEADINGS) - len(counts))
    accuracy, *others = (f"{tally[key]:.1%}" for key in ("accuracy", "chance", "grounding", "format_rate"))
    return [*counts, accuracy, "{:.1%} to {:.1%}".format(*tally["interval"]), *others, f"{tally['score']:.3f}"]
