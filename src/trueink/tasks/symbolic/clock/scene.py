"""The clock scene. Each task sets clocks of its own."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.kit.dials import FINISHES
from trueink.tasks.symbolic.clock.content import with_a_clock_reset
from trueink.tasks.symbolic.clock.drawing import draw
from trueink.tasks.symbolic.clock.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("The cases, faces, numerals and hands.", tuple(FINISHES), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_a_clock_reset,
    tolerances={"hands": 0.04},
    own_lines=("hand",),
    contrast={"clock": 1, "stopwatch": 1, "counter": 1, "ticks": 3},
    dense=True,
)
