"""What an export format is given, and what it does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trueink.dataset.export.options import Options
from trueink.records.degrade import Degradation
from trueink.records.trainer_rows import Item
from trueink.scoring.rules import Rules

# The Hugging Face Hub takes 10,000 files a folder, and a row may have two.
MAX_ROWS_A_FOLDER = 4999
ROWS_A_SUBFOLDER = 1000


@dataclass(frozen=True)
class Request:
    """All that the user chose. `model` is the name in a batch's requests."""

    format: str
    options: Options
    rules: Rules
    degradation: Degradation | None = None
    model: str | None = None


@dataclass(frozen=True)
class Part:
    """The rows of one stored shard, which is number `number` of its split."""

    split: str
    number: int


@dataclass(frozen=True)
class Export:
    """`folder` is hidden until all is written, and then becomes `destination`. `splits` gives their sizes.

    The `fingerprint` goes in the card: without it, `datasets` would serve the cached rows of another export.
    """

    folder: Path
    destination: Path
    splits: Mapping[str, int]
    request: Request
    fingerprint: str

    def part_stem(self, part: Part) -> str:
        """A name that sorts with the rows. It has no split's name, or `datasets` would guess splits from it."""
        return f"{part.number:0{max(5, len(str(self.splits[part.split])))}}"

    def row_stem(self, item: Item) -> str:
        """The path of a row's files within its split's folder, less their endings."""
        rows = self.splits[item.split]
        name = f"{item.index:0{max(6, len(str(rows - 1)))}}"
        if rows <= MAX_ROWS_A_FOLDER:
            return name
        return f"{item.index // ROWS_A_SUBFOLDER:0{len(name) - 3}}/{name}"


@dataclass(frozen=True)
class Format:
    """`write` runs in a worker for each part, and returns any small value that pickles. Each SVG has passed our reader.

    `finish` then runs once, and gets those values by split, in the order of the rows.
    """

    write: Callable[[Export, Part, Iterable[Item]], Any]
    finish: Callable[[Export, Mapping[str, Sequence[Any]]], None]
