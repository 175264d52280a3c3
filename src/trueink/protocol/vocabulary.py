"""All that a scene or a task takes from the protocol, in one import."""

from trueink.errors import Misread, Reject, require
from trueink.kit.look import LARGE, SMALL, SQUARE, TALL, WIDE, Look
from trueink.kit.rng import Rng
from trueink.picture.ink import Ink, Mark, Spot, sole
from trueink.protocol.answers import Integer, Items, Letter, Number, Text
from trueink.protocol.params import Axis, Between, TaskParams
from trueink.protocol.scene import Reading, Scene
from trueink.protocol.shortcuts import Shortcut, least, most
from trueink.protocol.solution import Solution, Step, only
from trueink.protocol.task import Operands, Task

__all__ = [
    "LARGE",
    "SMALL",
    "SQUARE",
    "TALL",
    "WIDE",
    "Axis",
    "Between",
    "Ink",
    "Integer",
    "Items",
    "Letter",
    "Look",
    "Mark",
    "Misread",
    "Number",
    "Operands",
    "Reading",
    "Reject",
    "Rng",
    "Scene",
    "Shortcut",
    "Solution",
    "Spot",
    "Step",
    "Task",
    "TaskParams",
    "Text",
    "least",
    "most",
    "only",
    "require",
    "sole",
]
