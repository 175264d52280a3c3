"""What comes with a trainer's rows: the files of templates/exports/<format>/, filled in for this export."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

from trueink.dataset.export.completion import completion
from trueink.dataset.export.format import Export
from trueink.dataset.storage.card import render
from trueink.resources import TEMPLATES

PATCH_PX = 28  # Qwen2.5-VL spends a token on each such square; Qwen3-VL's are larger.
LEAST_IMAGE_TOKENS = 1200  # Preprocessors enlarge small images: SmolVLM cuts any into up to 17 tiles of 64 tokens.
CHAT_TEMPLATE_TOKENS = 64
THINKING_TOKENS = 512
_EVALUATION_SPLITS = ("validation", "val", "valid", "dev", "eval", "test")


@dataclass(frozen=True)
class Needs:
    """The extremes of some rows. Text is counted in bytes, since no byte takes more than a token."""

    least_pixels: float = math.inf
    most_pixels: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    @classmethod
    def of(cls, record: Mapping[str, Any], mode: str) -> "Needs":
        width, height = record["width"], record["height"]
        image = max(math.ceil(width / PATCH_PX) * math.ceil(height / PATCH_PX), LEAST_IMAGE_TOKENS)
        prompt, reply = record["prompt_variants"][mode], completion(record, mode)
        return cls(width * height, width * height, image + len(prompt.encode()), len(reply.encode()))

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
    values = {
        "export": export,
        "needs": needs,
        "train": train,
        "evaluation": evaluation,
        "folder_of": lambda split: split_folder(export.destination, split),
        "prompt_length": _rounded_up(needs.prompt_tokens + CHAT_TEMPLATE_TOKENS),
        "reply_length": _rounded_up(needs.reply_tokens + THINKING_TOKENS),
    }
    for template in (TEMPLATES / "exports" / name).glob("*.j2"):
        text = render(f"exports/{name}/{template.name}", **values)
        (export.folder / template.stem).write_text(text, encoding="utf-8")


def _roles(splits: Sequence[str]) -> tuple[str, str]:
    """The split to train on and the one to evaluate on. They are the same only if there is no other."""
    held_out = [split for name in _EVALUATION_SPLITS for split in splits if split.lower().startswith(name)]
    train = min(splits, key=lambda split: (split != "train", not split.lower().startswith("train"), split in held_out))
    others = [split for split in (*held_out, *splits) if split != train]
    return train, others[0] if others else train


def _rounded_up(tokens: int) -> int:
    return math.ceil(tokens / 64) * 64
