"""All that a scene and its tasks need, in trueink or in a package of your own. docs/authoring.md describes each.

`trueink.authoring.charts` adds axes and legends, and `trueink.authoring.graphs` adds searches and arrows.
"""

from trueink.caching import cached_property
from trueink.errors import Misread, Reject, require
from trueink.kit.look import LARGE, SMALL, SQUARE, TALL, WIDE, Look
from trueink.kit.palettes import ink_on, standing_out
from trueink.kit.paragraphs import Align, paragraph
from trueink.kit.rng import Rng
from trueink.picture.element import Element, Picture, group, path
from trueink.picture.ink import Ink, Mark, Spot, sole
from trueink.picture.outline import Array, Box, Outline, Point, angle_between, bearing, polar
from trueink.picture.paint import Gradient, channels, contrast, mix
from trueink.protocol.answers import Integer, Items, Letter, Number, Text
from trueink.protocol.params import Axis, Between, TaskParams
from trueink.protocol.programs import Above, Among, Arg, Below, Cases, Differs, Has, Program, Row, Rows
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
    "Above",
    "Align",
    "Among",
    "Arg",
    "Array",
    "Axis",
    "Below",
    "Between",
    "Box",
    "Cases",
    "Differs",
    "Element",
    "Gradient",
    "Has",
    "Ink",
    "Integer",
    "Items",
    "Letter",
    "Look",
    "Mark",
    "Misread",
    "Number",
    "Operands",
    "Outline",
    "Picture",
    "Point",
    "Program",
    "Reading",
    "Reject",
    "Rng",
    "Row",
    "Rows",
    "Scene",
    "Shortcut",
    "Solution",
    "Spot",
    "Step",
    "Task",
    "TaskParams",
    "Text",
    "angle_between",
    "bearing",
    "cached_property",
    "channels",
    "contrast",
    "group",
    "ink_on",
    "least",
    "mix",
    "most",
    "only",
    "paragraph",
    "path",
    "polar",
    "require",
    "sole",
    "standing_out",
]
