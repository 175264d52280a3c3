"""`trueink score`, and the options that say how a model met the rows."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trueink.cli.progress import progress_of
from trueink.errors import DataError

if TYPE_CHECKING:
    from trueink.dataset.source import Setting

app = typer.Typer()

REPLIES_HELP = 'Lines of {"instance_id": ..., "reply": ...}, CSV, batch output, or a log of Inspect or lmms-eval.'
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `trueink build` or `trueink sample` made.")]
Frame = Annotated[str, typer.Option(metavar="F", help="The replies' frame: pixel, unit1000, unit1000_yx or percent.")]
Mode = Annotated[str, typer.Option(metavar="M", help="The prompt answered: answer_and_annotation or answer_only.")]
Scale = Annotated[float | None, typer.Option(metavar="S", help="The scale at which the images were exported.")]
MaxPixels = Annotated[int | None, typer.Option(metavar="N", help="The cap under which the images were exported.")]
Multiple = Annotated[int | None, typer.Option(metavar="N", help="With --max-pixels, as in the export. [default: 28]")]
Thinking = Annotated[bool, typer.Option("--thinking", help="A reply must close its thought to count.")]
Strict = Annotated[bool, typer.Option("--strict", help="Only the closing JSON object counts.")]
FormatWeight = Annotated[float, typer.Option(metavar="W", help="The share of the score that format earns, 0 to 1.")]
AllTries = Annotated[bool, typer.Option("--all-tries", help="Each line of a repeated id is a try, not only the last.")]

_BY_HELP = "Group by domain, scene, task, query, level, split, twin or a parameter. A,B crosses two."


def setting_of(
    scale: float | None,
    max_pixels: int | None,
    multiple: int | None,
    frame: str,
    mode: str,
    thinking: bool = False,
    strict: bool = False,
    format_weight: float = 0.0,
) -> "Setting":
    from trueink.dataset.export.options import checked_options
    from trueink.dataset.source import Setting
    from trueink.scoring.rules import Rules

    options = checked_options(scale, max_pixels, multiple, frame, mode)
    return Setting(options, (scale, max_pixels) != (None, None), Rules(mode, thinking, strict, format_weight))


@app.command()
def score(
    folder: Folder,
    replies: Annotated[list[Path], typer.Argument(metavar="REPLIES...", help=f"A file for each model. {REPLIES_HELP}")],
    split: Annotated[str | None, typer.Option(metavar="S", help="Score only this split.")] = None,
    by: Annotated[list[str] | None, typer.Option(metavar="KEY", help=_BY_HELP)] = None,
    frame: Frame = "pixel",
    mode: Mode = "answer_and_annotation",
    scale: Scale = None,
    max_pixels: MaxPixels = None,
    multiple: Multiple = None,
    thinking: Thinking = False,
    strict: Strict = False,
    format_weight: FormatWeight = 0.0,
    all_tries: AllTries = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every unmatched id.")] = False,
) -> None:
    """Score models' replies by group, and compare each model with the first."""
    from trueink.cli.score_tables import comparison_text, report_text
    from trueink.dataset.source import open_source
    from trueink.dataset.tally import compared
    from trueink.scoring.groups import ALWAYS, Grouping
    from trueink.scoring.replies import read_replies

    setting = setting_of(scale, max_pixels, multiple, frame, mode, thinking, strict, format_weight)
    source, grouping = open_source(folder, split), Grouping(by or ())
    models = [(given, setting.following(given)) for given in (read_replies(path, all_tries) for path in replies)]
    with progress_of("Scoring") as progress:
        summaries, differences = compared(source, models, grouping, progress)
    reports = [
        {"file": str(path), "split": split, "frame": used.options.frame, "options": str(used), **summary}
        for path, (_, used), summary in zip(replies, models, summaries, strict=True)
    ]
    comparisons = [
        {"baseline": str(replies[0]), "file": str(path), **difference}
        for path, difference in zip(replies[1:], differences, strict=True)
    ]
    if as_json:
        print(json.dumps({"models": reports, "comparisons": comparisons} if comparisons else reports[0], indent=2))
    else:
        keys = grouping.asked or ALWAYS
        texts = [report_text(report, keys, titled=bool(comparisons)) for report in reports]
        print(*texts, *(comparison_text(comparison, keys) for comparison in comparisons), sep="\n\n")
    for report in reports:
        if not report["overall"]["count"]:
            rows = f"a row in {folder}" if split is None else f"a row in the split {split} of {folder}"
            raise DataError(f"Nothing was scored: no reply in {report['file']} is for {rows}. Check both paths.")
