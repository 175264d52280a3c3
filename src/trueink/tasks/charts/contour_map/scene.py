"""The scene and its parameters."""

from typing import Annotated, Any

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.charts.contour_map.content import ContourMap, swapped_letters
from trueink.tasks.charts.contour_map.drawing import draw
from trueink.tasks.charts.contour_map.reading import read
from trueink.tasks.charts.contour_map.styles import STYLES

_FILLS = ("none", "tints")


class Params(TaskParams):
    style: Annotated[str, Axis("Where the map might be found.", tuple(STYLES), look=True)]
    fill: Annotated[
        str,
        Axis("Whether the ground is tinted by height.", _FILLS, levels=[_FILLS, _FILLS, *["none"] * 3], look=True),
    ]
    texture: Annotated[str, Axis("The page is plain, as a texture would pass for lines.", ("plain",), look=True)]


def notes(chart: ContourMap) -> dict[str, Any]:
    return {"contour_heights": [contour.height for contour in chart.terrain.contours]}


SCENE = Scene(version=1, params=Params, draw=draw, read=read, edits=swapped_letters, notes=notes)
