"""The scene of one lettered graph."""

from trueink.authoring import Scene
from trueink.tasks.graph.node_link.content import edits
from trueink.tasks.graph.node_link.drawing import draw
from trueink.tasks.graph.node_link.reading import read
from trueink.tasks.graph.node_link.sampling import Params, connected

SCENE = Scene(
    version=2,
    params=Params,
    sample=connected,
    shown=lambda diagram: diagram.graph,
    draw=draw,
    read=read,
    edits=edits,
    tolerances={"nodes": 0.02},
    contrast={"edge": 3, "head": 3},
)
