"""The analog_meter scene. Each task sets up instruments of its own."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.kit.dials import FINISHES
from trueink.tasks.physics.analog_meter.content import with_a_needle_moved
from trueink.tasks.physics.analog_meter.drawing import draw
from trueink.tasks.physics.analog_meter.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("The instruments' cases, faces and needles.", tuple(FINISHES), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_a_needle_moved,
    tolerances={"angles": 0.03, "needle": 0.03, "position": 0.002},
    own_lines=("needle",),
    contrast={"gauge": 1, "register": 1, "dial": 1, "switch": 1, "needle": 3, "pointer": 3, "ticks": 3},
    dense=True,
)
