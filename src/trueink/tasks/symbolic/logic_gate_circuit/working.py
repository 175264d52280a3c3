"""The worked solution's walk through a circuit, gate by gate."""

from collections.abc import Sequence

from trueink.authoring import Step
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, symbol

# Without a bubble on the output, and with one.
_NAMES = {"and": ("AND", "NAND"), "or": ("OR", "NOR"), "xor": ("XOR", "XNOR"), "buffer": ("buffer", "NOT")}


def walk(circuit: Circuit, setting: Sequence[int] = ()) -> list[Step]:
    values = circuit.values(setting)
    steps = [Step("inputs", values=[Step("value", name=name, bit=values[name]) for name in circuit.inputs])]
    for gate in circuit.gates:
        taken = [
            Step("inverted" if inverted else "value", name=source, bit=values[source], result=1 - values[source])
            for source, inverted in gate.pins
        ]
        kind = _NAMES[gate.kind][gate.inverted]
        steps.append(Step("gate", name=gate.name, kind=kind, at=symbol(gate.name), taken=taken, bit=values[gate.name]))
    return steps
