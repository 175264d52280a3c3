"""All that a task or a scene takes from the engine, in one import."""

from trueink.errors import Reject, require
from trueink.kit.look import LARGE, SMALL, SQUARE
from trueink.kit.rng import Rng
from trueink.legacy.answers import Axis, FourLetters, SixLetters, counts
from trueink.legacy.style import Style
from trueink.legacy.task import Anchor, Question, Solution, Task, only
from trueink.protocol.params import Between, TaskParams, axes, queries
from trueink.records.annotation import rounded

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
