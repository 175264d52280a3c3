"""The scene and its parameters."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.pages.workspace.content import edits, shown
from trueink.tasks.pages.workspace.controls import STYLES
from trueink.tasks.pages.workspace.drawing import draw
from trueink.tasks.pages.workspace.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("The kind of application.", STYLES, look=True)]
    texture: Annotated[str, Axis("The desktop is plain, as windows hide nearly all of it.", ("plain",), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    contrast={"pane": 1},
    own_lines=("selection",),
    dense=True,
)
