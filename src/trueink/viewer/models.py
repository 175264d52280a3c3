"""The models whose replies a site shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from trueink.dataset.source import Setting
from trueink.scoring.replies import read_replies
from trueink.scoring.tries import Replies


@dataclass(frozen=True)
class Model:
    name: str
    file: Path
    replies: Replies
    setting: Setting


def read_models(files: Sequence[Path], setting: Setting, all_tries: bool) -> list[Model]:
    given = [read_replies(file, all_tries) for file in files]
    return [
        Model(name, file, replies, setting.following(replies))
        for name, file, replies in zip(_names(files, given), files, given, strict=True)
    ]


def _names(files: Sequence[Path], given: Sequence[Replies]) -> list[str]:
    """The first that tell them apart: the names that the files state, the files' own, or their folders'."""
    stems, folders = [file.stem for file in files], [file.absolute().parent.name for file in files]
    stated = [
        replies.model.rpartition("/")[2] if replies.model else stem for replies, stem in zip(given, stems, strict=True)
    ]
    numbered = [f"{number} {stem}" for number, stem in enumerate(stems, 1)]
    return next(names for names in (stated, stems, folders, numbered) if len(set(names)) == len(files))
