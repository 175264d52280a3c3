"""The library scene. Each task stocks the shelves in its own way."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.illustrations.library.content import with_a_book_changed
from trueink.tasks.illustrations.library.drawing import draw
from trueink.tasks.illustrations.library.reading import read
from trueink.tasks.illustrations.library.styles import STYLES


class Params(TaskParams):
    style: Annotated[str, Axis("The room and its case.", tuple(STYLES), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_a_book_changed,
    overlaps=("sheen",),
    own_lines=("sheen",),
    contrast={"section": 1, "option": 1, "plate": 1},
    dense=True,
)
