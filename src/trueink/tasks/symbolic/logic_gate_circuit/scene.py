"""The schematic of a circuit of gates. Each task wires one of its own."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.symbolic.logic_gate_circuit.content import edits
from trueink.tasks.symbolic.logic_gate_circuit.drawing import draw
from trueink.tasks.symbolic.logic_gate_circuit.reading import read
from trueink.tasks.symbolic.logic_gate_circuit.styles import STYLES


class Params(TaskParams):
    style: Annotated[str, Axis("What the schematic is drawn as.", tuple(STYLES), look=True)]


SCENE = Scene(version=3, params=Params, draw=draw, read=read, edits=edits, contrast={"wire": 3, "dot": 3})
