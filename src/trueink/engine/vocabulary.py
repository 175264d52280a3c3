"""All that a task or a scene takes from the engine, in one import."""

from trueink.engine.annotation import Anchor, rounded
from trueink.engine.params import Axis, Between, FourLetters, SixLetters, TaskParams, axes, counts, queries
from trueink.engine.task import Question, Solution, Task, only
from trueink.errors import Reject, require
from trueink.kit.rng import Rng
from trueink.kit.style import LARGE, SMALL, SQUARE, Style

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
