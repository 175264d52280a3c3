"""The scene of altered familiar things. Each task brings its own exhibits."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.illustrations.altered_familiar.content import with_one_more_or_fewer
from trueink.tasks.illustrations.altered_familiar.drawing import draw
from trueink.tasks.illustrations.altered_familiar.galleries import STYLES
from trueink.tasks.illustrations.altered_familiar.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("How the exhibits are mounted.", tuple(STYLES), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_one_more_or_fewer,
    overlaps=("over-part",),
    contrast={"exhibit": 1, "part": 3, "pips": 3, "shaft": 3, "marks": 2.5},
)
