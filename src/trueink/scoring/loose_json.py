"""Find the objects and coordinate lists in a text, as loosely as models write them, in linear time.

Every scalar comes back as its text, so a number of any length is harmless. Keys come back folded.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

_MAX_DEPTH = 12
# Past this many values the reader skips to the last characters, where a final answer would stand.
_MAX_VALUES = 60_000
_TAIL = 4_000

_QUOTED = (
    r'"(?:[^"\\]++|\\.)*+"' r"|'(?:[^'\\]++|\\.)*+'"
    r"|\u201c[^\u201c\u201d]*+\u201d|\u2018[^\u2018\u2019]*+\u2019"
)  # fmt: skip
_GAP = r"\s*+(?:(?://|\#\ )[^\n]{0,200}+\s*+)?"
_OPENING = re.compile(
    r"""\{\s{0,80}+(?:["'\u201c\u2018]|(?:\w{3,40}+|[xy]\d?)\ ?:)
      | [\[(](?:\s{0,80}+[\[(]){0,3}+\s{0,80}+-?\d[\d.]{0,30}+\ ?,\s{0,80}+-?\d
      | \[\s{0,80}+\{ | \[\]""",
    re.VERBOSE,
)
_KEY = re.compile(rf"{_GAP}({_QUOTED}|\w[\w ]{{0,40}}+)\s*+:", re.DOTALL)
_VALUE = re.compile(
    rf"""{_GAP}(?:([\[({{])|({_QUOTED})(?=\s*+(?:[,\]}})"']|//|\#|\Z))
    |([^\s,:\[\](){{}}"'/\u201c][^,:\[\](){{}}"\n/\#]{{0,500}}+(?:/\w++)*+))""",
    re.DOTALL | re.VERBOSE,
)
_NEXT = re.compile(rf"{_GAP},?{_GAP}([\])}}])?")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_BRACKET = re.compile(r"[\[\]()<]")
_LATEX = re.compile(r"(?<!\\)\\(?:boxed|text|frac|times|tfrac|to\b|rightarrow)")
_NOT_WORD = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Found:
    """A value and its span. An object that breaks off is not `whole`, and holds the pairs read so far."""

    value: Any
    start: int
    end: int
    whole: bool = True


class _BrokenError(Exception):
    """The text stopped being a value."""


def fold_key(key: str) -> str:
    """One spelling for `Left end`, `left-end` and `left_end`."""
    return key if key.isalnum() and key.islower() else _NOT_WORD.sub("_", key[:200].lower()).strip("_")


def find_values(text: str) -> list[Found]:
    """The outermost objects and lists of `text`, in order."""
    reader, found, position = _Reader(text), [], 0
    while opening := _OPENING.search(text, position):
        start = opening.start()
        reader.position = start + 1
        reader.budget -= 3
        pairs: dict[str, Any] = {}
        try:
            value = reader.pairs(pairs, 1) if text[start] == "{" else reader.items(_CLOSERS[text[start]], 1)
            position = reader.position
            found.append(Found(value, start, position))
        except _BrokenError:
            position = reader.sound_until if text[start] == "{" else start + 1
            if pairs:
                found.append(Found(pairs, start, position, whole=False))
        if reader.budget < 0:
            position, reader.budget = max(position, len(text) - _TAIL), _MAX_VALUES
    return found


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.budget = _MAX_VALUES
        self.sound_until = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self.position)
        if match is None:
            self.budget -= 4
            raise _BrokenError
        # Long tokens cost more, since a broken parent has them read again.
        self.budget -= (match.end() - self.position) >> 6
        self.position = match.end()
        return match

    def value(self, depth: int) -> Any:
        self.budget -= 1
        if self.budget < 0 or depth > _MAX_DEPTH:
            raise _BrokenError
        opener, quoted, bare = self.take(_VALUE).groups()
        if opener:
            return self.pairs({}, depth + 1) if opener == "{" else self.items(_CLOSERS[opener], depth + 1)
        # Marks may be written inside a string, so its brackets count as values.
        self.budget -= _BRACKET.subn("", quoted or bare, count=_MAX_VALUES)[1]
        return _unquote(quoted) if quoted else bare.strip()

    def closes(self, closer: str) -> bool:
        found = self.take(_NEXT)[1]
        if found and found != closer:
            raise _BrokenError
        return bool(found)

    def items(self, closer: str, depth: int) -> list[Any]:
        items = []
        while not self.closes(closer):
            items.append(self.value(depth))
        return items

    def pairs(self, pairs: dict[str, Any], depth: int) -> dict[str, Any]:
        """Fill `pairs`. If the object breaks off, the pair in doubt is None and is left to be read as prose.

        A scalar is in doubt until a key or the closing brace follows: `"answer": "A", "B"` is not A. So is an
        object with an answer, which may be a fresh start after a draft that was cut off.
        """
        key, sound_until = None, self.position
        try:
            while not self.closes("}"):
                key_start = self.position
                name = self.take(_KEY)[1]
                key, sound_until = fold_key(name), key_start
                self.budget -= 1
                value = pairs[key] = self.value(depth)
                if isinstance(value, list) or (isinstance(value, dict) and "answer" not in value):
                    key, sound_until = None, self.position
        except _BrokenError:
            if key is not None:
                pairs[key] = None
            self.sound_until = sound_until
            raise
        return pairs


def _unquote(quoted: str) -> str:
    if quoted[0] == '"' and "\\" in quoted and not _LATEX.search(quoted):
        with suppress(ValueError):
            return str(json.loads(quoted, strict=False))
    return quoted[1:-1]
