"""All that a task or a scene takes from the engine, in one import."""

from trueink.errors import Reject, require
from trueink.kit.rng import Rng
from trueink.kit.style import LARGE, SMALL, SQUARE, Style
from trueink.protocol.params import Axis, Between, FourLetters, SixLetters, TaskParams, axes, counts, queries
from trueink.protocol.task import Question, Solution, Task, only
from trueink.records.annotation import Anchor, rounded

__all__ = [
    "LARGE",
    "SMALL",
    "SQUARE",
    "Anchor",
    "Axis",
    "Between",
    "FourLetters",
    "Question",
    "Reject",
    "Rng",
    "SixLetters",
    "Solution",
    "Style",
    "Task",
    "TaskParams",
    "axes",
    "counts",
    "only",
    "queries",
    "require",
    "rounded",
]
