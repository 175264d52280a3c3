"""The scene and its parameters. Each task samples the plot that it needs."""

from typing import Annotated

from trueink.authoring import Axis, Scene
from trueink.tasks.charts.scatter_points.content import edits
from trueink.tasks.charts.scatter_points.drawing import draw
from trueink.tasks.charts.scatter_points.reading import read, shown
from trueink.tasks.charts.xy_frames import PALE_RULES
from trueink.tasks.charts.xy_pages import PlotParams


class Params(PlotParams):
    legend: Annotated[str, Axis("Where the keys are.", ("top", "bottom"), look=True)]


SCENE = Scene(
    version=1,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    # That no two points touch is checked as they are read, which is far quicker.
    overlaps=("point",),
    contrast=PALE_RULES,
)
