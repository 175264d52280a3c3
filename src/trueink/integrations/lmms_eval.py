"""The scoring hook for lmms-eval, which the tasks of `trueink export --format lmms-eval` name."""

from collections.abc import Mapping, Sequence
from typing import Any

from trueink.scoring import score_ground_truth

__all__ = ["process_results"]


def process_results(doc: Mapping[str, Any], results: Sequence[str]) -> dict[str, Any]:
    """The five scores of `trueink.score`, and the row's id: lmms-eval logs what this returns, but not the doc."""
    return {**score_ground_truth(results[0], doc["ground_truth"]), "instance_id": doc["instance_id"]}
