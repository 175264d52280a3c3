"""The scene of piles. Each task drops pieces of its own."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.icons.overlap_grid.content import restacked, shown
from trueink.tasks.icons.overlap_grid.drawing import STYLES, draw
from trueink.tasks.icons.overlap_grid.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("What the pieces are made of.", STYLES, look=True)]


SCENE = Scene(
    version=1,
    params=Params,
    draw=draw,
    read=read,
    edits=restacked,
    shown=shown,
    overlaps=("outline",),
    own_lines=("stick",),
)
