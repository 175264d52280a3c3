"""Read a file of model replies, as people and their tools save it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from trueink.errors import DataError, UsageError
from trueink.scoring.replies import inspect_log
from trueink.scoring.replies.entries import EXPECTED, Broken, read_entries
from trueink.scoring.replies.shapes import Said, UnknownShape, read_entry
from trueink.scoring.tries import Replies, Try

_Line = tuple[str, list[Said]]


def read_replies(path: str | PathLike[str], all_tries: bool = False) -> Replies:
    """The tries in a file of JSON Lines, a JSON array, CSV or an Inspect log, by instance id.

    Where lines repeat an id, the last that says anything counts, or with `all_tries` each of them.
    Raises `UsageError` if the file cannot be opened, and `DataError`, naming the line, if it is broken.
    """
    try:
        with Path(path).open("rb") as file:
            if log_format := inspect_log.format_of(file.peek()):
                model, settings, samples = inspect_log.read(Path(path), log_format)
                replies = _gathered(samples, True, settings)
                replies.model = model
            else:
                replies = _gathered(_lines(read_entries(file)), all_tries, {})
    except OSError as error:
        raise UsageError(f"Cannot read the replies file {path}: {error.strerror}.") from None
    except Broken as error:
        raise DataError(f"{path}, line {error.line}, {error.fault}") from None
    if not replies:
        raise DataError(f"{path} holds no replies. {EXPECTED}")
    return replies


def _lines(numbered: Iterable[tuple[int, Any]]) -> Iterator[_Line]:
    for line, entry in numbered:
        try:
            yield read_entry(entry)
        except UnknownShape as error:
            raise Broken(line, f"{error} {EXPECTED}") from None


def _gathered(lines: Iterable[_Line], all_tries: bool, settings: Mapping[str, Any]) -> Replies:
    kept, replaced = dict[str, list[Said]](), defaultdict[str, list[Try]](list)
    for instance_id, said in lines:
        if all_tries or instance_id not in kept:
            kept.setdefault(instance_id, []).extend(said)
        else:
            # The sort is stable, so the later line wins a tie.
            worse, kept[instance_id] = sorted((kept[instance_id], said), key=_worth)
            replaced[instance_id] += _tries(worse)
    return Replies({instance_id: _tries(said) for instance_id, said in kept.items()}, replaced, settings)


def _worth(said: list[Said]) -> tuple[bool, bool]:
    return any(each.text and not each.text.isspace() for each in said), any(not each.is_null for each in said)


def _tries(said: list[Said]) -> list[Try]:
    """A null is a request that failed, and no try. A row that has nothing else has one empty try."""
    return [each.as_try() for each in said if not each.is_null] or [Try("")]
