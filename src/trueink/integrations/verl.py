"""The reward hook for verl."""

from typing import Any

from trueink.scoring import score_ground_truth

__all__ = ["compute_score"]


def compute_score(
    data_source: object, solution_str: str, ground_truth: str, extra_info: object = None, **kwargs: Any
) -> dict[str, float]:
    """The five scores of `trueink.score`, and `answer` again as `acc`.

    verl trains on `score`, reports `acc` as its main validation metric, and logs the others.
    """
    scores = score_ground_truth(solution_str, ground_truth)
    return {**scores, "acc": scores["answer"]}
