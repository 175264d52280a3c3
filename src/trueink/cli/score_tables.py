"""What `trueink score` prints without `--json`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from trueink.dataset.tally import mismatches, printable

_Summary = Mapping[str, Any]
_Line = tuple[str, _Summary]
_Columns = dict[str, Callable[[_Summary], str]]


def _count(key: str) -> Callable[[_Summary], str]:
    return lambda tally: f"{tally[key]:,}"


def _rate(key: str, style: str = ".1%") -> Callable[[_Summary], str]:
    return lambda tally: "-" if tally[key] is None else format(tally[key], style)


def _interval(style: str = ".1%", count: str = "count") -> Callable[[_Summary], str]:
    return lambda tally: " to ".join(format(end, style) for end in tally["interval"]) if tally[count] else "-"


_TWINS: _Columns = {
    "pairs": _count("pairs"),
    "both right": _rate("both_right"),
    "95% interval": _interval(count="pairs"),
    "same answer": _rate("same_answer"),
}
_DIFFERENCE: _Columns = {
    "rows": _count("count"),
    "baseline": _rate("baseline_accuracy"),
    "accuracy": _rate("accuracy"),
    "difference": _rate("difference", "+.1%"),
    "95% interval": _interval("+.1%"),
    "better": _count("better"),
    "worse": _count("worse"),
}


def report_text(report: _Summary, keys: Sequence[str], *, titled: bool) -> str:
    overall, sections = report["overall"], _sections(report, keys)
    tables = [_table("", _columns(report), sections)]
    for kind in overall["twins"]:
        paired = [
            [(name, tally["twins"][kind]) for name, tally in lines if kind in tally["twins"]] for lines in sections
        ]
        tables.append(_table(f"{kind} twins", _TWINS, paired))
    notes = [f"Scored with {report['options']}", *mismatches(report)]
    if report["repeated"]["count"]:
        notes.append("If the lines of a repeated id are separate tries, add --all-tries.")
    if overall["tries"] != overall["count"] * (most := _most_tries(report)):
        notes.append(f"Some rows have fewer than {most:,} tries. Their pass@{most} is that of the tries they have.")
    title = f"{printable(report['file'])}\n" if titled else ""
    return title + "\n\n".join([*tables, "\n".join(notes)])


def comparison_text(comparison: _Summary, keys: Sequence[str]) -> str:
    title = f"{printable(comparison['file'])} against {printable(comparison['baseline'])}"
    if not comparison["overall"]["count"]:
        return f"{title}: no row has a reply in both."
    return f"{title}, on the rows that both answered\n{_table('', _DIFFERENCE, _sections(comparison, keys))}"


def _most_tries(report: _Summary) -> int:
    return max(map(int, report["overall"]["pass_at"]))


def _columns(report: _Summary) -> _Columns:
    """Without those that would say nothing: pass@k of one try, and grounding that was not asked for."""
    most, columns = _most_tries(report), _Columns()
    columns["replies"] = _count("tries")
    if most > 1:
        columns["rows"] = _count("count")
    columns |= {"missing": _count("missing"), "accuracy": _rate("accuracy"), "95% interval": _interval()}
    if most > 1:
        columns[f"pass@{most}"] = lambda tally: _rate(str(most))(tally["pass_at"])
    columns["chance"] = _rate("chance")
    if report["mode"] != "answer_only":
        columns["grounding"] = _rate("grounding")
    columns |= {"format": _rate("format_rate"), "score": _rate("score", ".3f")}
    return columns | {"wrong": _count("wrong"), "unreadable": _count("unreadable"), "cut off": _count("cut_off")}


def _sections(summary: _Summary, keys: Sequence[str]) -> list[list[_Line]]:
    """A task's id says what it is. Any other group is named with its key."""
    return [
        *(
            [(label if key == "task" else f"{key} {label}", tally) for label, tally in summary[f"by_{key}"].items()]
            for key in keys
        ),
        [("overall", summary["overall"])],
    ]


def _table(corner: str, columns: _Columns, sections: Sequence[Sequence[_Line]]) -> str:
    rows = [[corner, *columns]]
    for lines in sections:
        rows += [[printable(name), *(cell(tally) for cell in columns.values())] for name, tally in lines]
        rows.append([""] * len(rows[0]))
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    aligned = ("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows[:-1])
    return "\n".join(map(str.rstrip, aligned))
