"""What comes with a trainer's rows: the files of templates/exports/<format>/, filled in for this export."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path

from trueink.dataset.export.format import Export
from trueink.dataset.storage.card import render
from trueink.records.trainer_rows import Item
from trueink.resources import TEMPLATES

PATCH_PX = 28  # Qwen2.5-VL spends a token on each such square; Qwen3-VL's are larger.
LEAST_IMAGE_TOKENS = 1200  # Preprocessors enlarge small images: SmolVLM cuts any into up to 17 tiles of 64 tokens.
CHAT_TEMPLATE_TOKENS = 64
REASONING_TOKENS = 512
THINKING_TOKENS = 4096  # A thought that is cut off earns nothing.
_EVALUATION_SPLITS = ("validation", "val", "valid", "dev", "eval", "test")


@dataclass(frozen=True)
class Needs:
    """The extremes of some rows. Text is counted in bytes, since no byte takes more than a token."""

    least_pixels: float = math.inf
    most_pixels: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    @classmethod
    def of(cls, item: Item) -> "Needs":
        width, height = item.record["width"], item.record["height"]
        image = max(math.ceil(width / PATCH_PX) * math.ceil(height / PATCH_PX), LEAST_IMAGE_TOKENS)
        return cls(width * height, width * height, image + len(item.prompt.encode()), len(item.completion.encode()))

    def __or__(self, other: "Needs") -> "Needs":
        return Needs(
            min(self.least_pixels, other.least_pixels),
            max(self.most_pixels, other.most_pixels),
            max(self.prompt_tokens, other.prompt_tokens),
            max(self.reply_tokens, other.reply_tokens),
        )


def split_folder(root: Path, split: str) -> Path:
    return root / "data" / split


def write_config(name: str, export: Export, parts: Mapping[str, Sequence[Needs]]) -> None:
    needs = reduce(or_, (part for split in parts.values() for part in split))
    train, evaluation = _roles(list(export.splits))
    spare_tokens = THINKING_TOKENS if export.request.rules.thinking else REASONING_TOKENS
    values = {
        "export": export,
        "needs": needs,
        "train": train,
        "evaluation": evaluation,
        "folder_of": lambda split: split_folder(export.destination, split),
        "prompt_length": _rounded_up(needs.prompt_tokens + CHAT_TEMPLATE_TOKENS),
        "reply_length": _rounded_up(needs.reply_tokens + spare_tokens),
        # The largest batch that the train split fills, of the sizes that divide trainers' usual ones.
        "full_batch": 2 ** (export.splits[train].bit_length() - 1),
    }
    templates = TEMPLATES / "exports" / name
    for template in templates.rglob("*.j2"):
        path = template.relative_to(templates).as_posix()
        for split in export.splits if "SPLIT" in path else [train]:  # such a template gives a file for each
            file = export.folder / path.removesuffix(".j2").replace("SPLIT", split)
            file.parent.mkdir(exist_ok=True)
            file.write_text(render(f"exports/{name}/{path}", split=split, **values), encoding="utf-8")


def _roles(splits: Sequence[str]) -> tuple[str, str]:
    """The split to train on and the one to evaluate on. They are the same only if there is no other."""
    held_out = [split for name in _EVALUATION_SPLITS for split in splits if split.lower().startswith(name)]
    train = min(splits, key=lambda split: (split != "train", not split.lower().startswith("train"), split in held_out))
    others = [split for split in (*held_out, *splits) if split != train]
    return train, others[0] if others else train


def _rounded_up(tokens: int) -> int:
    return math.ceil(tokens / 64) * 64
