"""The scene and its parameters."""

from typing import Annotated, Any

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.charts.table.content import Page, Table, edits, shown
from trueink.tasks.charts.table.drawing import draw
from trueink.tasks.charts.table.reading import read
from trueink.tasks.charts.table.sampling import sample
from trueink.tasks.charts.table.styles import STYLES

_RULES = ("lines", "stripes", "none")
_RULES_BY_LEVEL = [_RULES[:2], _RULES, _RULES, "none", "none"]


class Params(TaskParams):
    style: Annotated[str, Axis("Where the table might be found.", tuple(STYLES), look=True)]
    rules: Annotated[str, Axis("What leads the eye along a row.", _RULES, levels=_RULES_BY_LEVEL, look=True)]
    negatives: Annotated[str, Axis("How a negative figure is printed.", ("brackets", "minus"), look=True)]
    texture: Annotated[str, Axis("The page is plain, as a texture would pass for rules.", ("plain",), look=True)]


def _as_json(table: Table) -> dict[str, Any]:
    return {
        "unit": table.unit,
        "columns": table.columns,
        "rows": [row._asdict() for row in table.rows],
        "notes": [note._asdict() for note in table.notes],
        "markers": [{"row": row, "column": column, "letter": each} for (row, column), each in table.markers.items()],
    }


def notes(page: Page) -> dict[str, Any]:
    return {"tables": [_as_json(table) for table in page]}


SCENE = Scene(
    version=1, params=Params, sample=sample, draw=draw, read=read, edits=edits, shown=shown, notes=notes, dense=True
)
