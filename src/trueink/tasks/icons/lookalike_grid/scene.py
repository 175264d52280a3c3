"""The scene of look-alikes. Each task makes a family of its own."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.icons.lookalike_grid.content import with_the_reference_changed
from trueink.tasks.icons.lookalike_grid.drawing import STYLES, draw
from trueink.tasks.icons.lookalike_grid.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("What the figures are drawn as.", STYLES, look=True)]


SCENE = Scene(version=3, params=Params, draw=draw, read=read, edits=with_the_reference_changed)
