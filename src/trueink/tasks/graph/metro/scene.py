"""The metro scene."""

from trueink.authoring import Scene
from trueink.tasks.graph.metro.content import edits, shown
from trueink.tasks.graph.metro.drawing import draw
from trueink.tasks.graph.metro.reading import read
from trueink.tasks.graph.metro.sampling import Params, any_metro

SCENE = Scene(
    version=1,
    params=Params,
    sample=any_metro,
    shown=shown,
    draw=draw,
    read=read,
    edits=edits,
    tolerances={"stations": 0.05},
    dense=True,
)
