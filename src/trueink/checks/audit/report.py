"""The audit's results as tables and as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from trueink._version import __version__
from trueink.checks.audit.findings import CONFIDENCE, Finding
from trueink.checks.audit.run import Result
from trueink.checks.audit.soundness import TWIN_CHECK

JSON_FORMAT = 1
SUMMARY_HEADINGS = [
    *("Task", "Level", "Chance", "Best blind", "Best partial"),
    *("Repeats", "Marks reused", "Twins", "Ink", "Result"),
]
_FORMS = {"share": "{:.1%}", "px": "{:.2f} px", "ratio": "{:.2f}:1", "count": "{:.0f}", "p": "p={:.2g}"}
_STYLES = {"ok": "green", "unsure": "yellow", "breach": "bold red", "not run": "bold red"}


def as_json(results: Sequence[Result], count: int, seed: int) -> dict[str, Any]:
    levels = sorted({result.level for result in results})
    return {
        "format": JSON_FORMAT,
        "package": __version__,
        "seed": seed,
        "count": count,
        "level": levels[len(levels) // 2],
        "levels": levels,
        "confidence": CONFIDENCE,
        "passed": all(result.passed for result in results),
        "results": [{"passed": result.passed, **asdict(result)} for result in results],
    }


def _shown(finding: Finding, value: float | None) -> str:
    return "" if value is None else _FORMS[finding.unit].format(value)


def _note(finding: Finding) -> str:
    seeds = f"seeds {', '.join(map(str, finding.seeds))}" if finding.seeds else ""
    return "; ".join(filter(None, (finding.detail, seeds)))


def _drawn_only(finding: Finding, result: Result) -> str:
    return f"on {finding.samples} drawn" if finding.samples and finding.samples < result.samples else ""


def _name(result: Result) -> str:
    name = result.task.rpartition("__")[2]
    return name if result.query_id == "single" else f"{name}: {result.query_id}"


def findings_table(result: Result) -> Table:
    title = f"{result.task}, query {result.query_id}, level {result.level}, {result.samples:,} samples"
    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("check")
    for heading in ("measured", f"{CONFIDENCE:.1%} interval", "chance", "limit"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("status", no_wrap=True)
    table.add_column("notes", overflow="fold", max_width=60)
    for finding in result.findings:
        floor, ceiling = _shown(finding, finding.floor), _shown(finding, finding.ceiling)
        table.add_row(
            Text(finding.check),
            _shown(finding, finding.value),
            " to ".join(_shown(finding, end) for end in finding.interval or ()),
            _shown(finding, finding.chance),
            f"{floor} to {ceiling}" if floor and ceiling else f"min {floor}" if floor else ceiling and f"max {ceiling}",
            Text(finding.status, _STYLES[finding.status]),
            Text("; ".join(filter(None, (_drawn_only(finding, result), _note(finding))))),
        )
    return table


def summary(results: Sequence[Result]) -> str:
    """A Markdown table with a line for each query and level."""
    rows = [SUMMARY_HEADINGS, ["---"] * len(SUMMARY_HEADINGS), *map(summary_row, results)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def summary_row(result: Result) -> list[str]:
    def highest(wanted: Callable[[Finding], object]) -> Finding | None:
        return max(filter(wanted, result.findings), key=lambda finding: finding.value or 0, default=None)

    def measured(finding: Finding | None) -> str:
        return _shown(finding, finding.value) if finding else ""

    blind, partial = highest(lambda found: found.kind == "blind"), highest(lambda found: found.kind == "partial")
    # A place is judged on the drawn samples only, where luck has more room.
    blind = highest(lambda found: found.kind == "blind" and found.samples == result.samples) or blind
    return [
        _name(result),
        str(result.level),
        _shown(blind, blind.chance) if blind else "",
        measured(blind),
        f"{measured(partial)}, {partial.check}" if partial else "",
        measured(highest(lambda found: found.kind == "memory")),
        measured(highest(lambda found: found.kind == "annotation")),
        measured(highest(lambda found: found.check == TWIN_CHECK)),
        measured(highest(lambda found: found.check.startswith("ink at"))),
        "pass" if result.passed else "FAIL",
    ]


def failures(results: Sequence[Result]) -> list[str]:
    """A line for each finding that fails the audit."""
    return [
        f"{finding.status.upper()} {_name(result)}, level {result.level}, {finding.check}: "
        f"{'; '.join(filter(None, (_shown(finding, finding.value), _note(finding))))}"
        for result in results
        for finding in result.findings
        if finding.failed
    ]
