"""Read a file of model replies, as people save it."""

import json
import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from trueink.errors import DataError, UsageError
from trueink.scoring.loose_json import fold_key
from trueink.scoring.tries import Replies, Try

_EXPECTED = 'Each line should be like {"instance_id": "...", "reply": "..."}.'
_SEPARATORS = re.compile(r"[\s,\ufeff\x1a]*")


def read_replies(path: str | PathLike[str]) -> Replies:
    """The tries in the file, by instance id. Where the file repeats an id, its last line counts.

    The file is JSON Lines or one JSON array, in UTF-8, UTF-16 or UTF-32. Key case, extra keys and blank lines
    do not matter. A null reply reads as empty, and one saved as a JSON value reads as that value's text.
    Raises `UsageError` if the file cannot be opened, and `DataError`, naming the line, if it is broken.
    """
    text = _decode(Path(path))
    replies: dict[str, list[str]] = {}
    for position, entry in _entries(text, path):
        fields = {fold_key(k).replace("_", ""): v for k, v in entry.items()} if isinstance(entry, dict) else {}
        instance_id, reply = fields.get("instanceid"), fields.get("reply")
        if not isinstance(instance_id, str) or not instance_id.strip():
            raise _broken(path, text, position, 'has no "instance_id" string')
        if "reply" not in fields:
            raise _broken(path, text, position, 'has no "reply"')
        if not isinstance(reply, str):
            reply = "" if reply is None else json.dumps(reply)
        replies.setdefault(instance_id.strip(), []).append(reply)
    if not replies:
        raise DataError(f"{path} holds no replies. {_EXPECTED}")
    replaced = {instance_id: list(map(Try, texts[:-1])) for instance_id, texts in replies.items() if texts[:-1]}
    return Replies({instance_id: [Try(texts[-1])] for instance_id, texts in replies.items()}, replaced)


def _decode(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read the replies file {path}: {error.strerror}.") from None
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise DataError(f"{path}, line {line}, is not {encoding} text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _entries(text: str, path: object) -> Iterator[tuple[int, Any]]:
    """Each entry and where it starts, whether the entries fill lines or an array."""
    decoder, position = json.JSONDecoder(), _skip(text, 0)
    in_array = text.startswith("[", position)
    position += in_array
    while (position := _skip(text, position)) < len(text):
        if in_array and text[position] == "]":
            in_array, position = False, position + 1
            continue
        try:
            entry, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too large"
            raise _broken(path, text, position, f"is not valid JSON ({cause})") from None
        yield position, entry
        position = end
    if in_array:
        raise _broken(path, text, len(text.rstrip()), "ends before the array closes")


def _skip(text: str, position: int) -> int:
    gap = _SEPARATORS.match(text, position)
    return gap.end() if gap else position


def _broken(path: object, text: str, position: int, fault: str) -> DataError:
    line = text.count("\n", 0, position) + 1
    return DataError(f"{path}, line {line}, {fault}. {_EXPECTED}")
