"""Checking a golden folder, from the command or as test cases. Nothing here writes into it."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from trueink.checks.golden import files
from trueink.checks.golden.compare import Comparison, compare, orphan
from trueink.checks.golden.listing import FILE, Listing
from trueink.checks.golden.page import DEFAULT_REPORT, check_report_folder, remove_page, write_page
from trueink.checks.golden.pins import among
from trueink.engine.entry import Entry
from trueink.errors import DataError, Error, UsageError


class GoldenMismatch(DataError, AssertionError):
    """A golden case is changed, missing or orphaned."""


@dataclass(frozen=True, repr=False)
class GoldenCase:
    """One case of a golden folder. `id`, which is also its `str`, reads `<task>/<case>`."""

    id: str
    _compare: Callable[[], Comparison]

    def check(self, report: str | os.PathLike[str] = DEFAULT_REPORT) -> None:
        """Raise an AssertionError that says what changed, if anything did, and write a page into `report`."""
        __tracebackhide__ = True
        found = self._compare()
        page = Path(report) / f"{self.id.replace('/', '--')}.html"
        if not found.passed:
            check_report_folder(Path(report), found.folder)
            raise GoldenMismatch(f"{found}\n{write_page([found], page)}")
        remove_page(page)

    def __repr__(self) -> str:
        return self.id


def golden_cases(dir: str | os.PathLike[str] = "golden") -> list[GoldenCase]:
    """A case for all that the folder must hold, and for each orphan in it. Made for `pytest.mark.parametrize`.

    If the folder's list is absent, empty or broken, the one case returned fails, and other tests still run.
    """
    folder = Path(dir).absolute()
    try:
        return [GoldenCase(*case) for case in _cases(folder, None).items()]
    except Error as error:
        return [GoldenCase(FILE, partial(Comparison, folder, FILE, problems=[str(error)]))]


def comparisons(folder: Path, entries: Sequence[Entry] | None) -> Iterator[Comparison]:
    return (run() for run in _cases(folder, entries).values())


def _cases(folder: Path, entries: Sequence[Entry] | None) -> dict[str, Callable[[], Comparison]]:
    pins = Listing.read(folder).pins(entries)
    chosen: dict[str, Callable[[], Comparison]] = {pin.id: partial(compare, folder, pin) for pin in pins}
    chosen |= {id: partial(orphan, folder, id) for id in among(entries, files.orphans(folder, pins))}
    if not chosen:
        raise UsageError(
            f"{folder / FILE} lists no case{' of these tasks' * bool(entries)}. "
            f"Add some with `trueink golden update --dir {folder} --task TASK`."
        )
    return chosen
