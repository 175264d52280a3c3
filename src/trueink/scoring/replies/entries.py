"""The entries of a JSON or CSV file, each with its line. The file is read a piece at a time."""

import ast
import codecs
import csv
import io
import json
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from trueink.scoring.replies.shapes import ID_KEYS, REPLY_KEYS, folded, is_wrapped

MAX_ENTRY = 16_000_000
EXPECTED = 'Each line should be like {"instance_id": "...", "reply": "..."}.'

_PIECE = 1 << 18
_TOO_LONG = f"is longer than the limit of {MAX_ENTRY:,} characters. Save only the id and the reply, and shorten it."
_SEPARATORS = re.compile(r"[\s,\ufeff\x1a]*")
_BLANK_LINES = re.compile(r"(?:[\s\ufeff]*\n)?")
_JSON_START = re.compile(r"[\s,\ufeff\x1a]*+(?:[{\[]|\Z)")
# An error this near the end of what was read may be only a token cut in two, such as -Infinity.
_LONGEST_TOKEN = 16
_LINES_ABOVE_HEADER = 20
# Python's parser takes a few hundred bytes for each character.
_MAX_LITERAL = 1_000_000


class Broken(Exception):
    def __init__(self, line: int, fault: str) -> None:
        self.line, self.fault = line, fault


def read_entries(file: io.BufferedReader) -> Iterator[tuple[int, Any]]:
    text = _Text(file)
    text.skip(_BLANK_LINES)
    return _json_entries(text) if _JSON_START.match(text.window, text.position) else _csv_entries(text)


class _Text:
    """A window on the file's text, with every kind of line end made alike."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file, self._encoding = file, json.detect_encoding(file.peek())
        self._decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self._encoding)(), translate=True)
        self.window, self.position, self.line = "", 0, 1

    def widen(self) -> bool:
        """Reads on, and forgets what is behind the position. False at the end of the file."""
        rest = self.window[self.position :]
        if len(rest) > MAX_ENTRY:
            raise Broken(self.line, _TOO_LONG)
        data = self._file.read(max(_PIECE, len(rest)))
        try:
            self.window, self.position = rest + self._decoder.decode(data, final=not data), 0
        except UnicodeDecodeError as error:
            sound = rest + error.object[: error.start].decode(error.encoding, "replace")
            fault = f"is not {self._encoding} text. Save the file as UTF-8."
            raise Broken(self.line + sound.count("\n"), fault) from None
        # The decoder holds back a last CR until the end of the file.
        return bool(data) or len(self.window) > len(rest)

    def advance(self, end: int) -> None:
        if end - self.position > MAX_ENTRY:
            raise Broken(self.line, _TOO_LONG)
        self.line += self.window.count("\n", self.position, end)
        self.position = end

    def next_character(self) -> str:
        return self.window[self.position : self.position + 1]

    def skip(self, pattern: re.Pattern[str]) -> None:
        while gap := pattern.match(self.window, self.position):
            self.advance(gap.end())
            if self.next_character() or not self.widen():
                return

    def value(self) -> Any:
        while True:
            try:
                value, end = json.JSONDecoder().raw_decode(self.window, self.position)
            except json.JSONDecodeError as error:
                ran_out = error.msg.startswith("Unterminated") or len(self.window) - error.pos < _LONGEST_TOKEN
                if not (ran_out and self.widen()):
                    cause = error.msg.removesuffix(" at")
                    raise Broken(self.line, f"is not valid JSON ({cause}). {EXPECTED}") from None
            except (ValueError, RecursionError):
                raise Broken(self.line, f"is not valid JSON (too large). {EXPECTED}") from None
            else:
                self.advance(end)
                return value

    def lines(self) -> Iterator[str]:
        while True:
            end = self.window.find("\n", self.position) + 1
            if not end and self.widen():
                continue
            if not (line := self.window[self.position : end or None]):
                return
            self.advance(self.position + len(line))
            yield line


def _json_entries(text: _Text) -> Iterator[tuple[int, Any]]:
    """The entries may fill lines or an array."""
    text.skip(_SEPARATORS)
    in_array = text.next_character() == "["
    text.advance(text.position + in_array)
    while True:
        last_line = text.line
        text.skip(_SEPARATORS)
        if not text.next_character():
            break
        if in_array and text.next_character() == "]":
            in_array = False
            text.advance(text.position + 1)
        else:
            yield text.line, text.value()
    if in_array:
        raise Broken(last_line, f"ends before the array closes. {EXPECTED}")


def _csv_entries(text: _Text) -> Iterator[tuple[int, Any]]:
    lines = text.lines()
    earlier_limit = csv.field_size_limit(MAX_ENTRY)
    start = text.line
    try:
        header, delimiter = _header(lines, start)
        start = text.line
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            if any(map(str.strip, cells)):
                if len(cells) < len(header) or any(map(str.strip, cells[len(header) :])):
                    fault = f"does not have the header's {len(header)} cells. Put each reply in double quotes."
                    raise Broken(start, fault)
                yield start, {name: _cell(name, cell) for name, cell in zip(header, cells, strict=False)}
            start = text.line
    except csv.Error as error:
        fault = _TOO_LONG if "field limit" in str(error) else f"is not valid CSV ({error}). Check its quotes."
        raise Broken(start, fault) from None
    finally:
        csv.field_size_limit(earlier_limit)


def _header(lines: Iterator[str], first: int) -> tuple[list[str], str]:
    """The names of the columns and their delimiter. A title may stand above them."""
    for line in islice(lines, _LINES_ABOVE_HEADER):
        for delimiter in ",;\t|":
            names = next(csv.reader([line], delimiter=delimiter), [])
            if len(names) > 1 and any(folded(name) in ID_KEYS for name in names):
                return names, delimiter
    raise Broken(first, f"is neither JSON nor a CSV header with instance_id. {EXPECTED}")


def _cell(name: str, cell: str) -> Any:
    """A cell's text, unless it is a message or a list of tries, as JSON or as pandas writes them."""
    if folded(name) in REPLY_KEYS and cell.startswith(("[", "{")):
        for parse in (json.loads, ast.literal_eval) if len(cell) < _MAX_LITERAL else (json.loads,):
            try:
                with warnings.catch_warnings(action="ignore"):
                    value = parse(cell)
                return value if is_wrapped(value) else cell
            except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                continue
    return cell or None
