"""What an export format is given, and what it does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trueink.dataset.export.options import Options


@dataclass(frozen=True)
class Item:
    """A row as it is exported. `png` and `record` have the size and frame asked for; `svg` has passed our reader."""

    index: int
    svg: str
    png: bytes
    record: dict[str, Any]


@dataclass(frozen=True)
class Export:
    """`folder` is hidden until all is written, and then becomes `destination`. `splits` gives their sizes.

    The `fingerprint` goes in the card: without it, `datasets` would serve the cached rows of another export.
    """

    folder: Path
    destination: Path
    splits: Mapping[str, int]
    options: Options
    fingerprint: str

    def folder_name(self, split: str) -> str:
        """For a split's folder that lies beside the card. No split has a hyphen, and some disks ignore letter case."""
        return f"{split}-split" if split.casefold() == "readme.md" else split


@dataclass(frozen=True)
class Part:
    """The rows of one stored shard, which is number `number` of its split."""

    split: str
    number: int


@dataclass(frozen=True)
class Format:
    """`write` runs in a worker for each part, and returns any small value that pickles.

    `finish` then runs once, and gets those values by split, in the order of the rows.
    """

    write: Callable[[Export, Part, Iterable[Item]], Any]
    finish: Callable[[Export, Mapping[str, Sequence[Any]]], None]
