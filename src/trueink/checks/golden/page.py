"""The page that shows expected, diff and actual side by side. It is one file, with its images inside."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from trueink.checks.golden import files
from trueink.checks.golden.compare import Comparison
from trueink.checks.golden.panels import panels
from trueink.errors import UsageError
from trueink.resources import TEMPLATES

DEFAULT_REPORT = Path("out/golden-diff")
_MOST_ROWS = 300
_MOST_PICTURED = 60
# Every release's page has this in its head.
_SIGNATURE = b"""img-src data:; style-src 'unsafe-inline'">\n<title>Golden differences</title>"""


def check_report_folder(report: Path, golden: Path) -> None:
    if Path(os.path.realpath(report)).is_relative_to(os.path.realpath(golden)):
        raise UsageError(f"The report folder {report} is inside the golden folder. Give --report a folder outside it.")
    if report.is_file():
        raise UsageError(f"The report goes in a folder, but {report} is a file. Give --report a folder.")


def write_page(failures: Sequence[Comparison], file: Path) -> str:
    """Returns a line that says where the page is, or why there is none."""
    if os.path.lexists(file) and not _is_ours(file):
        return f"No page was written, because {file} is not a golden report. Choose another report folder."
    pages = Environment(loader=FileSystemLoader(TEMPLATES / "golden"), autoescape=True, undefined=StrictUndefined)
    page = pages.get_template("diff.html").render(
        failures=failures,
        panels=panels,
        most_rows=_MOST_ROWS,
        most_pictured=_MOST_PICTURED,
        now=datetime.now().astimezone(),
    )
    files.replace(file, page.encode(errors="replace"))
    return f"Expected, diff and actual: {file}"


def remove_page(file: Path) -> None:
    """After a pass, an earlier failure's page would only mislead."""
    if _is_ours(file):
        with suppress(OSError):  # A page that cannot go must not fail the check. It shows its date.
            file.unlink()


def _is_ours(file: Path) -> bool:
    if not os.path.isfile(file):  # noqa: PTH113  Unlike Path.is_file, it never raises.
        return False
    with suppress(OSError), file.open("rb") as stream:
        return _SIGNATURE in stream.read(1024)
    return False
