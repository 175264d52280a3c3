"""A recipe, from a TOML file and flags to a checked form that names every task."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trueink.dataset.storage.manifest import SPLIT_NAME
from trueink.engine.generate import MAX_SEED
from trueink.engine.registry import Entry, select
from trueink.errors import UsageError, did_you_mean, unknown, whole_number
from trueink.protocol.params import LEVELS, checked_pins
from trueink.resources import TEMPLATES

MAX_BYTES = 2**20
MAX_ROWS = 10**9
MAX_SPLITS = 100
MAX_SOURCES = 10_000
MAX_SHARDS = 2_000_000
DEFAULT_ROWS = 100
DEFAULT_LEVEL = 3
STARTERS = TEMPLATES / "recipes"
_KEYS = ("name", "description", "seed", "level", "levels", "shard_size", "splits", "tasks")


@dataclass(frozen=True)
class Source:
    """One task as a recipe asks for it."""

    task: str
    weight: float
    levels: Sequence[int]
    params: Mapping[str, Any]
    splits: Sequence[str]


@dataclass(frozen=True)
class Recipe:
    name: str
    description: str
    seed: int
    shard_size: int | None
    splits: Mapping[str, int]
    tasks: Sequence[Source]


def load_recipe(
    file: Path | None = None,
    *,
    tasks: Sequence[str] | None = None,
    count: int | None = None,
    seed: int | None = None,
    level: int | None = None,
    shard_size: int | None = None,
) -> Recipe:
    """The recipe in a file, or the starter with that name. Each flag replaces what the file says on its subject."""
    flags = {
        "tasks": tasks or None,
        "splits": None if count is None else {"train": whole_number("--count", count, 1, MAX_ROWS)},
        "seed": None if seed is None else whole_number("--seed", seed, 0, MAX_SEED),
        "shard_size": None if shard_size is None else whole_number("--shard-size", shard_size, 1, MAX_ROWS),
    }
    given = {key: value for key, value in flags.items() if value is not None}
    levels = None if level is None else checked_levels(level)
    if file is None:
        return _checked({"splits": {"train": DEFAULT_ROWS}, **given}, levels, [])
    file = _located(file)
    with _within(str(file)):
        table = _table(_read(file), _KEYS)
        own_splits = _splits(table["splits"]) if "splits" in table else {}
        return _checked({**table, **given}, levels, list(own_splits))


def checked_levels(given: object) -> list[int]:
    """One level or several, as a list."""
    levels = list(given) if isinstance(given, list | tuple | range) and given else [given]
    return [whole_number("level", level, LEVELS[0], LEVELS[-1]) for level in levels]


def pins_for(entry: Entry, params: object) -> dict[str, Any]:
    with _within(entry.id):
        return checked_pins(entry.task.params, params)


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None


def _located(file: Path) -> Path:
    if file.exists() and not file.is_dir():
        return file
    starters = {path.stem: path for path in sorted(STARTERS.glob("*.toml"))}
    if str(file) in starters:
        return starters[str(file)]
    hint = did_you_mean(file, [*starters, *map(str, file.parent.glob("*.toml"))])
    raise UsageError(f"There is no recipe {file}.{hint} Name a TOML file or a starter: {', '.join(starters)}.")


def as_saved(data: bytes) -> str:
    """The text of a file, whichever encoding and line ends an editor gave it."""
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")  # what Windows editors call ANSI
    return re.sub(r"\r+\n?", "\n", text)


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"The recipe cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise UsageError("The recipe is larger than the limit of 1 MB. Name tasks by domain or glob to shorten it.")
    text = as_saved(data).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(unicodedata.normalize("NFC", text))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The recipe is not valid TOML: {error}.") from None


def _table(given: object, keys: Sequence[str] | None = None) -> dict[str, Any]:
    """A table with its keys in lower case, each among `keys`."""
    if not isinstance(given, Mapping):
        raise UsageError(f"Expected a table of keys and values, not {given!r:.80}.")
    table: dict[str, Any] = {}
    for key, value in given.items():
        if keys and key.lower() not in keys:
            raise unknown("key", key, keys)
        if key.lower() in table:
            raise UsageError(f"The key {key.lower()} is given twice. Keep one.")
        table[key.lower()] = value
    return table


def _checked(table: Mapping[str, Any], forced_levels: list[int] | None, own_splits: list[str]) -> Recipe:
    """`own_splits` are the file's, which its entries may still name when --count has replaced them."""
    splits, levels = _splits(table.get("splits")), _levels(table, [DEFAULT_LEVEL])
    known = list(dict.fromkeys([*splits, *own_splits]))
    entries = _listed(table.get("tasks", "*"))
    if all(isinstance(entry, str) for entry in entries):
        sources = _sources({"task": entries}, levels, forced_levels, known)
    else:
        sources = []
        for number, entry in enumerate(entries, 1):
            with _within(f"tasks entry {number}"):
                sources += _sources({"task": entry} if isinstance(entry, str) else entry, levels, forced_levels, known)
            if len(sources) > MAX_SOURCES:
                raise UsageError(f"The entries come to more than the limit of {MAX_SOURCES:,} tasks. Merge some.")
    for split in splits:
        if not any(split in source.splits for source in sources):
            raise UsageError(f"No task feeds the split {split!r}. Add it to the splits of a tasks entry.")
    shard_size = table.get("shard_size")
    if shard_size is not None:
        least = -(-sum(splits.values()) // MAX_SHARDS)
        shard_size = whole_number("shard_size", shard_size, least, MAX_ROWS)
    seed = whole_number("seed", table.get("seed", 0), 0, MAX_SEED)
    return Recipe(_text(table, "name"), _text(table, "description"), seed, shard_size, splits, sources)


def _text(table: Mapping[str, Any], key: str) -> str:
    text = table.get(key, "")
    if not isinstance(text, str):
        raise UsageError(f"{key} must be a string in quotes, not {text!r:.80}.")
    return text


def _listed(given: object) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _splits(given: object) -> dict[str, int]:
    if not isinstance(given, Mapping) or not 1 <= len(given) <= MAX_SPLITS:
        raise UsageError(f"A recipe needs a [splits] table of 1 to {MAX_SPLITS} lines such as `train = 1000`.")
    splits: dict[str, int] = {}
    for name, rows in given.items():
        if name.lower() in _KEYS:
            raise UsageError(f"The key {name} belongs above the line [splits]; below it, TOML makes it a split.")
        # These are the names that the `datasets` library accepts; it keeps "all" for itself.
        if not SPLIT_NAME.fullmatch(name) or name.lower() == "all" or len(name.encode()) > 100:
            raise UsageError(
                f"A split cannot be named {name!r:.120}. Use up to 100 letters, digits and underscores, "
                "as in test_hard, and not the word all."
            )
        if name.casefold() in map(str.casefold, splits):
            raise UsageError(f"The split {name!r} differs from another only in letter case. Rename one.")
        splits[name] = whole_number(f"The size of the split {name!r}", rows, 1, MAX_ROWS)
    if (total := sum(splits.values())) > MAX_ROWS:
        raise UsageError(f"The splits hold {total:,} rows, past the limit of {MAX_ROWS:,}. Make several builds.")
    return splits


def _levels(table: Mapping[str, Any], default: list[int]) -> list[int]:
    if "level" in table and "levels" in table:
        raise UsageError("Both level and levels are given. Keep one.")
    return checked_levels(table.get("level", table.get("levels", default)))


def _sources(given: object, levels: list[int], forced_levels: list[int] | None, splits: list[str]) -> list[Source]:
    table = _table(given, ("task", "weight", "level", "levels", "params", "splits"))
    if "task" not in table:
        raise UsageError('The key task is missing. Give an id, a domain, a scene or a glob, as in task = "*".')
    weight = table.get("weight", 1)
    if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 < weight <= MAX_ROWS:
        raise UsageError(f"weight must be a number above 0, up to {MAX_ROWS:,}, not {weight!r:.80}.")
    feeds = _listed(table.get("splits", splits))
    for name in feeds or [feeds]:
        if not isinstance(name, str) or name not in splits:
            raise unknown("split", name, splits)
    with _within("params"):
        params = _table(table.get("params", {}))
    levels = _levels(table, levels)
    names = [name.strip().lower() if isinstance(name, str) else name for name in _listed(table["task"])]
    return [
        Source(entry.id, float(weight), forced_levels or levels, pins_for(entry, params), sorted(set(feeds)))
        for entry in select(names)
    ]
