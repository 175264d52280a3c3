"""The audit's results as tables and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from trueink._version import __version__
from trueink.checks.audit.findings import CONFIDENCE, Finding
from trueink.checks.audit.leaks import ANNOTATION_CHECK
from trueink.checks.audit.observe import LEVEL
from trueink.checks.audit.probe import PROBE_CHECK
from trueink.checks.audit.run import Result

JSON_FORMAT = 1
_FORMS = {"share": "{:.1%}", "px": "{:.2f} px", "ratio": "{:.2f}:1", "count": "{:.0f}", "p": "p={:.2g}"}
_STYLES = {"ok": "green", "unsure": "yellow", "breach": "bold red", "not run": "bold red"}


def as_json(results: Sequence[Result], count: int, seed: int) -> dict[str, Any]:
    return {
        "format": JSON_FORMAT,
        "package": __version__,
        "seed": seed,
        "count": count,
        "level": LEVEL,
        "confidence": CONFIDENCE,
        "passed": all(result.passed for result in results),
        "results": [{"passed": result.passed, **asdict(result)} for result in results],
    }


def _shown(finding: Finding, value: float | None) -> str:
    return "" if value is None else _FORMS[finding.unit].format(value)


def _note(finding: Finding) -> str:
    seeds = f"seeds {', '.join(map(str, finding.seeds))}" if finding.seeds else ""
    return "; ".join(filter(None, (finding.detail, seeds)))


def _name(result: Result) -> str:
    name = result.task.rpartition("__")[2]
    return name if result.query_id == "single" else f"{name}: {result.query_id}"


def findings_table(result: Result) -> Table:
    title = f"{result.task}, query {result.query_id}, {result.samples:,} samples"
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
            Text(_note(finding)),
        )
    return table


def summary(results: Sequence[Result]) -> str:
    """A Markdown table with a line for each query."""
    headings = ["Task", "Ink", "Rejected", "Chance", "Nearest its ceiling", "Probe", "Reused annotation", "Result"]
    rows = [headings, *map(_summary_row, results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def _summary_row(result: Result) -> list[str]:
    by_check = {finding.check: finding for finding in result.findings}
    inks = [finding for finding in result.findings if finding.check.startswith("ink at")]
    strategies = [finding for finding in result.findings if finding.chance and finding.check != PROBE_CHECK]
    ink = max(inks, key=lambda finding: finding.value or 0, default=None)
    nearest = max(strategies, key=lambda finding: (finding.value or 0) - (finding.ceiling or 0), default=None)

    def measured(finding: Finding | None) -> str:
        return _shown(finding, finding.value) if finding else ""

    def with_ceiling(finding: Finding | None) -> str:
        return f"{measured(finding)} (max {finding.ceiling:.0%})" if finding and finding.ceiling else ""

    return [
        _name(result),
        measured(ink),
        measured(by_check.get("rejected attempts")),
        _shown(nearest, nearest.chance) if nearest else "",
        f"{nearest.check}: {with_ceiling(nearest)}" if nearest else "",
        with_ceiling(by_check.get(PROBE_CHECK)),
        measured(by_check.get(ANNOTATION_CHECK)),
        "pass" if result.passed else "FAIL",
    ]


def failures(results: Sequence[Result]) -> list[str]:
    """A line for each finding that fails the audit."""
    return [
        f"{finding.status.upper()} {_name(result)}, {finding.check}: {_shown(finding, finding.value)} {_note(finding)}"
        for result in results
        for finding in result.findings
        if finding.failed
    ]
