"""The scene. Each task brings its own content and edits."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.puzzles.raven_matrix.drawing import STYLES, draw
from trueink.tasks.puzzles.raven_matrix.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("How the lattice and its marks are drawn.", tuple(STYLES), look=True)]


SCENE = Scene(version=3, params=Params, draw=draw, read=read, edits=lambda content, rng: ())
