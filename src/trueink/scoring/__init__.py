"""Replies in, rewards out. Imports nothing heavier than SciPy, and that only to match a contested set."""

from trueink.scoring.contract import ground_truth
from trueink.scoring.reward import read_reply, score, score_ground_truth

__all__ = ["ground_truth", "read_reply", "score", "score_ground_truth"]
