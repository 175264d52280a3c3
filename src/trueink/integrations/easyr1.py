"""The reward hook for EasyR1."""

from collections.abc import Iterable, Mapping
from typing import Any

from trueink.scoring import score_ground_truth

__all__ = ["compute_score"]


def compute_score(reward_inputs: Iterable[Mapping[str, Any]], **kwargs: Any) -> list[dict[str, float]]:
    """For each input, the five scores of `trueink.score`, and `score` again as `overall`, the reward."""
    batch = (score_ground_truth(item["response"], item["ground_truth"]) for item in reward_inputs)
    return [{"overall": scores["score"], **scores} for scores in batch]
