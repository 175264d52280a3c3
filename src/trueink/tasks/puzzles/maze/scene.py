"""The maze scene. Each task cuts a maze of its own, around what it asks."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.puzzles.maze.content import with_a_wall_removed
from trueink.tasks.puzzles.maze.drawing import draw
from trueink.tasks.puzzles.maze.grids import SIZES, Grid, grid_of
from trueink.tasks.puzzles.maze.reading import read
from trueink.tasks.puzzles.maze.styles import STYLES


class Params(TaskParams):
    shape: Annotated[str, Axis("The grid that the maze is cut from.", tuple(SIZES))]
    style: Annotated[str, Axis("What the maze is drawn as.", tuple(STYLES), look=True)]

    @property
    def grid(self) -> Grid:
        return grid_of(self.shape, SIZES[self.shape][self.level - 1])


SCENE = Scene(
    version=1,
    params=Params,
    draw=draw,
    read=read,
    edits=with_a_wall_removed,
    contrast={"floor": 1, "wall": 3, "marked": 3, "door": 3},
)
