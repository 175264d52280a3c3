"""The scene and its parameters."""

from typing import Annotated, Any

from trueink.authoring import Axis, Scene
from trueink.tasks.charts.dashboard.content import Board, edits, shown
from trueink.tasks.charts.dashboard.drawing import COLOR_KEYS, draw
from trueink.tasks.charts.dashboard.reading import read
from trueink.tasks.charts.dashboard.sampling import sample
from trueink.tasks.charts.xy_pages import PlotParams


class Params(PlotParams):
    color_key: Annotated[str, Axis("The heat map's colours, from low to high.", tuple(COLOR_KEYS), look=True)]


def notes(board: Board) -> dict[str, Any]:
    return {"panels": {panel.kind: dict(panel.rows) for panel in board.panels}}


SCENE = Scene(
    version=1,
    params=Params,
    sample=sample,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    notes=notes,
    overlaps=("median",),
    dense=True,
)
