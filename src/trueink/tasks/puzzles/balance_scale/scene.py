"""The scene. Each task brings its own content and edits."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.puzzles.balance_scale.drawing import draw
from trueink.tasks.puzzles.balance_scale.parts import STYLES
from trueink.tasks.puzzles.balance_scale.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("What the beams are made of, and how the pans are held.", STYLES, look=True)]


SCENE = Scene(version=3, params=Params, draw=draw, read=read, edits=lambda content, rng: ())
