"""The circuit scene. Each task grows a netlist of its own, and has it routed."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.physics.switch_circuit.content import Sheet, edits, shown
from trueink.tasks.physics.switch_circuit.drawing import draw
from trueink.tasks.physics.switch_circuit.pens import STYLES
from trueink.tasks.physics.switch_circuit.reading import read


class Params(TaskParams):
    style: Annotated[str, Axis("What the schematic is drawn as.", STYLES, look=True)]


def tallies(sheet: Sheet) -> list[float]:
    """What can be counted with no wire traced."""
    circuit = sheet[0]
    kinds = [len(circuit.of_kind(kind)) for kind in ("bulb", "resistor", "open", "closed", "pad")]
    dots = sum(count > 2 for count in circuit.degrees.values()) - len(circuit.crossings)
    values = [branch.value for branch in circuit.netlist if branch.kind == "resistor"] or [0]
    return [*kinds, dots, len(circuit.crossings), len(circuit.wires), sum(values), min(values), max(values)]


SCENE = Scene(
    version=3,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    dense=True,
    contrast={"wires": 3, "cord": 3, "leads": 3, "dots": 3, "symbol": 3, "panel": 1},
)
