"""The optical bench. Each task lays out one of its own, around what it asks."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.physics.ray_optics.content import rerouted
from trueink.tasks.physics.ray_optics.drawing import draw
from trueink.tasks.physics.ray_optics.lattice import SIZES, Lattice, lattice_of
from trueink.tasks.physics.ray_optics.reading import read
from trueink.tasks.physics.ray_optics.styles import STYLES


class Styled(TaskParams):
    style: Annotated[str, Axis("What the bench is drawn as.", tuple(STYLES), look=True)]


class Params(Styled):
    shape: Annotated[str, Axis("The grid that the optics stand on.", tuple(SIZES))]

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.shape, SIZES[self.shape][self.level - 1])


SCENE = Scene(
    version=3,
    params=Params,
    draw=draw,
    read=read,
    edits=rerouted,
    overlaps=("tag",),
    contrast={"grid": 1.4, "optic": 3},
)
