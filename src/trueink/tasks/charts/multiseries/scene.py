"""The scene and its parameters."""

from typing import Annotated, Any

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.charts.multiseries.content import Chart, edits
from trueink.tasks.charts.multiseries.drawing import draw
from trueink.tasks.charts.multiseries.reading import read, shown
from trueink.tasks.charts.multiseries.sampling import sample
from trueink.tasks.charts.styles import STYLES

LAYOUT = "How the bars of a category are arranged."
_MOSTLY_STACKS = ("grouped", "stacked", "stacked", "stacked", "diverging", "diverging")
_LAYOUTS = ["grouped", ("grouped", "stacked"), _MOSTLY_STACKS, _MOSTLY_STACKS, ("stacked", "diverging")]


class Params(TaskParams):
    layout: Annotated[str, Axis(LAYOUT, ("grouped", "stacked", "diverging"), levels=_LAYOUTS)]
    style: Annotated[str, Axis("Where the chart might be found.", tuple(STYLES), look=True)]
    direction: Annotated[str, Axis("Which way the bars run.", ("vertical", "horizontal"), look=True)]
    legend: Annotated[str, Axis("Where the legend is.", ("top", "right", "bottom"), look=True)]
    texture: Annotated[str, Axis("The page is plain, as a texture would pass for gridlines.", ("plain",), look=True)]


def notes(chart: Chart) -> dict[str, Any]:
    table = {"categories": chart.categories, "series": chart.series, "unit": chart.unit, "values": chart.values}
    printed = chart.printed and [[number or None for number in row] for row in chart.printed]
    extras = {"line": chart.line and chart.line.values, "printed": printed}
    return {"chart": table | {name: values for name, values in extras.items() if values}}


SCENE = Scene(
    version=3,
    params=Params,
    sample=sample,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    notes=notes,
    # Neighbouring bars share an edge. That none hides another is checked as they are read.
    overlaps=("bar", "baseline", "number", "plate", "casing", "line", "marker"),
)
