"""The scene and its parameters."""

from typing import Annotated, Any

from trueink.authoring import Axis, Operands, Scene
from trueink.tasks.charts.part_whole.content import Breakdown, edits, shown
from trueink.tasks.charts.part_whole.drawing import draw
from trueink.tasks.charts.part_whole.reading import read
from trueink.tasks.charts.part_whole.sampling import sample
from trueink.tasks.charts.xy_pages import PlotParams

FORM = "How the wholes are drawn."
_FORMS = ("pies", "rings", "treemap")
_MOSTLY_PIES = ("pies", *_FORMS)


class Params(PlotParams):
    form: Annotated[str, Axis(FORM, _FORMS, levels=["pies", *[_MOSTLY_PIES] * 3, ("pies", "pies", "rings")])]
    hole: Annotated[bool, Axis("Whether pies are donuts.", (False, True), look=True)]


def about(chart: Breakdown) -> Operands:
    """What every prompt states: how the form is read, where a part is marked, and the unit."""
    return {"layout": chart.form, "anchor": "centre" if chart.form == "treemap" else "arc", "amounts_in": chart.unit}


def notes(chart: Breakdown) -> dict[str, Any]:
    amounts = [[whole.amount(series) for series in chart.series] for whole in chart.wholes]
    names = [whole.name for whole in chart.wholes]
    return {"chart": {"wholes": names, "series": chart.series, "unit": chart.unit, "amounts": amounts}}


SCENE = Scene(version=1, params=Params, sample=sample, draw=draw, read=read, edits=edits, shown=shown, notes=notes)
