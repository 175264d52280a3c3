"""The linear_scale scene. Each task sets out instruments of its own."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.physics.linear_scale.content import with_a_reading_nudged
from trueink.tasks.physics.linear_scale.drawing import draw
from trueink.tasks.physics.linear_scale.parts import MATERIALS
from trueink.tasks.physics.linear_scale.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("The instruments' materials, ends, grips and feet.", tuple(MATERIALS), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_a_reading_nudged,
    own_lines=("meniscus",),
    contrast={"ruler": 1, "vessel": 1, "caliper": 1, "micrometer": 1, "ticks": 3, "vernier": 3},
)
