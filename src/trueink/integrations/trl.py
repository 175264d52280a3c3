"""The reward hook for TRL's GRPO trainer."""

from collections.abc import Mapping, Sequence
from typing import Any

from trueink.errors import UsageError
from trueink.scoring import score_ground_truth

__all__ = ["reward"]


def reward(prompts: object = None, completions: Sequence[Any] = (), **columns: Any) -> list[float]:
    """The `score` of each completion, against the dataset's `ground_truth` column."""
    truths = columns.get("ground_truth")
    if truths is None or len(truths) != len(completions):
        raise UsageError(
            "The reward needs the ground_truth column, with one entry for each completion. "
            "Train on a `trueink export --format trl`, and leave remove_unused_columns off."
        )
    pairs = zip(completions, truths, strict=True)
    return [score_ground_truth(_text(completion), truth)["score"] for completion, truth in pairs]


def _text(completion: object) -> object:
    """The text of a completion: a string, or the model's last message, whose content may come in parts."""
    if not isinstance(completion, list):
        return completion
    messages = [each for each in completion if isinstance(each, Mapping) and each.get("role") != "tool"]
    content = messages[-1].get("content") if messages else None
    if isinstance(content, list):
        return "".join(str(part.get("text") or "") for part in content if isinstance(part, Mapping))
    return content
