"""The scene, and what its tasks share."""

from itertools import combinations

from trueink.authoring import Scene, require
from trueink.tasks.geometry.diagram import Diagram
from trueink.tasks.geometry.diagram_drawing import draw
from trueink.tasks.geometry.diagram_reading import read
from trueink.tasks.geometry.length_chains import edits, span_of
from trueink.tasks.geometry.reckoning import Reckoning, Value
from trueink.tasks.geometry.styles import FigureParams

SCENE = Scene(
    version=1,
    params=FigureParams,
    draw=draw,
    read=read,
    edits=edits,
    shown=lambda sheet: sheet.diagram,
    contrast={"shading": 1.3},
)


def is_triangle(*sides: Value) -> bool:
    return 2 * max(sides) < sum(sides)


def require_triangles(diagram: Diagram, reckoning: Reckoning) -> None:
    for corners in diagram.mesh.triangles:
        sides = [reckoning.value(span_of(diagram, *ends)) for ends in combinations(corners, 2)]
        require(None in sides or is_triangle(*filter(None, sides)), "three lengths make no triangle")
