"""What a brief case keeps of a sample: digests of its SVG and of each part of its record."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any, Self

from trueink.checks.golden.differences import ABSENT, Change, limited_to, record_changes

_MAX_KEYS_BYTES = 2**24


@dataclass(frozen=True)
class Digests:
    """`keys` is the record with its values left out, deflated. With it, a later record is digested without new keys."""

    versions: dict[str, Any]
    svg: str
    record: dict[str, str]
    keys: str

    @classmethod
    def of(cls, svg: str, record: Mapping[str, Any]) -> Self:
        keys = zlib.compress(json.dumps(keys_of(record), separators=(",", ":")).encode(), 9)
        return cls(record["versions"], _digest(svg), _part_digests(record), base64.b64encode(keys).decode())

    @classmethod
    def parsed(cls, text: str) -> Self | None:
        try:
            digests = cls(**json.loads(text))
            tables = (digests.versions, digests.record, digests.known_keys())
        except (ValueError, TypeError, RecursionError, zlib.error):
            return None
        return digests if all(isinstance(table, dict) for table in tables) else None

    def as_text(self) -> str:
        return json.dumps(asdict(self), indent=1) + "\n"

    def known_keys(self) -> Any:
        return json.loads(zlib.decompressobj().decompress(base64.b64decode(self.keys), _MAX_KEYS_BYTES))

    def svg_changes(self, svg: str) -> list[Change]:
        return [] if self.svg == _digest(svg) else [Change("the file", "digest", str(self.svg), _digest(svg))]

    def record_changes(self, record: Mapping[str, Any]) -> list[Change]:
        actual = _part_digests(limited_to(self.known_keys(), record))
        pairs = ((part, self.record.get(part, ABSENT), actual.get(part, ABSENT)) for part in self.record | actual)
        changes = [Change(part, "digest", str(old), new) for part, old, new in pairs if old != new]
        return record_changes({"versions": self.versions}, {"versions": record["versions"]}) + changes


def keys_of(value: Any) -> Any:
    """`value` with 0 for all that holds no key."""
    if isinstance(value, dict):
        return {key: keys_of(member) for key, member in value.items()}
    members = [keys_of(member) for member in value] if isinstance(value, list) else []
    return members if any(member != 0 for member in members) else 0


def _part_digests(record: Mapping[str, Any]) -> dict[str, str]:
    parts = {key: value for key, value in record.items() if key not in ("trace", "versions")}
    parts |= {f"trace.{key}": value for key, value in record.get("trace", {}).items()}
    return {name: _digest(json.dumps(part, sort_keys=True)) for name, part in parts.items()}


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
