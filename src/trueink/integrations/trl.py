"""The reward hook for TRL's GRPO trainer."""

from collections.abc import Sequence
from typing import Any

from trueink.errors import UsageError
from trueink.scoring import score_ground_truth

__all__ = ["reward"]

_LOGGED = ("answer", "annotation", "format", "parsed")


def reward(prompts: object = None, completions: Sequence[Any] = (), **columns: Any) -> list[float]:
    """The `score` of each completion, against the dataset's `ground_truth` column.

    The other four scores go to the trainer's `log_metric`, if it passes one, as `trueink/answer` and so on.
    """
    truths = columns.get("ground_truth")
    if truths is None or len(truths) != len(completions):
        raise UsageError(
            "The reward needs the ground_truth column, with one entry for each completion. "
            "Train on a `trueink export --format trl`, and leave remove_unused_columns off."
        )
    pairs = zip(completions, truths, strict=True)
    batch = [score_ground_truth(completion, truth) for completion, truth in pairs]
    if batch and callable(log_metric := columns.get("log_metric")):
        for key in _LOGGED:
            log_metric(f"trueink/{key}", sum(scores[key] for scores in batch) / len(batch))
    return [scores["score"] for scores in batch]
