"""The bits at a circuit's outputs, and how many of its gates give 1."""

from dataclasses import replace

from trueink.authoring import Integer, Items, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, middle, symbol
from trueink.tasks.symbolic.logic_gate_circuit.mistakes import gate_counts, misreadings, require_care, usual_output
from trueink.tasks.symbolic.logic_gate_circuit.scene import SCENE, Params
from trueink.tasks.symbolic.logic_gate_circuit.wiring import random_circuit
from trueink.tasks.symbolic.logic_gate_circuit.working import walk

INPUTS = (3, 4, 5, 6, 10)
WIDTHS = ((3,), (3, 3), (4, 4, 4), (6, 6, 6, 6), (8, 8, 8, 8))
COUNTS = (range(1, 4), range(1, 6), range(3, 10), range(6, 19), range(9, 24))


def _circuit(rng: Rng, level: int) -> Circuit:
    wired = random_circuit(rng, level, INPUTS[level - 1], WIDTHS[level - 1])
    return replace(wired, bits=tuple(rng.randrange(2) for _ in wired.inputs))


def _bits(circuit: Circuit) -> tuple[str, ...]:
    return tuple(map(str, circuit.results()))


def propose_bits(rng: Rng, params: Params, aim: float) -> tuple[Circuit, Operands]:
    """Each last gate has a bubble by the toss of a coin, so every list of bits is as likely."""
    circuit = _circuit(rng, params.level)
    require_care(rng, params.level, circuit, _bits)
    return circuit, {}


def find_bits(circuit: Circuit) -> Solution:
    driven = list(zip(circuit.outputs, circuit.results(), strict=True))
    outputs = [Step("output", number=number, name=name, bit=bit) for number, (name, bit) in enumerate(driven, 1)]
    steps = [*walk(circuit), Step("outputs", outputs=outputs)]
    witnesses = [symbol(name) for name, bit in driven if bit]
    return Solution(_bits(circuit), witnesses, steps, {"values": circuit.values()}, among=2 ** len(driven))


def _usual_bits(circuit: Circuit) -> tuple[str, ...]:
    return tuple(str(usual_output(gate)) for gate in circuit.gates if gate.name in circuit.outputs)


def _with_inputs_unread(circuit: Circuit) -> Circuit:
    return replace(circuit, bits=(0,) * len(circuit.inputs))


OUTPUT_BITS = Task(
    SCENE,
    "Which bit does each output of the circuit give?",
    find_bits,
    answer=Items(shown_as=("1", "0")),
    annotation="bbox_set",
    propose=propose_bits,
    shortcuts=(
        Shortcut("the last gates' usual outputs", _usual_bits),
        Shortcut("every input taken for 0", lambda circuit: _bits(_with_inputs_unread(circuit))),
        *misreadings(_bits),
    ),
    features=gate_counts,
)


def _high(circuit: Circuit) -> list[str]:
    values = circuit.values()
    return [gate.name for gate in circuit.gates if values[gate.name]]


def _count(circuit: Circuit) -> int:
    return len(_high(circuit))


def propose_count(rng: Rng, params: Params, count: int) -> tuple[Circuit, Operands]:
    """The gates that are to give 1 are drawn evenly, and each gets the bubble that this needs."""
    circuit = _circuit(rng, params.level)
    values, gates, missing = circuit.values(), [], count
    for index, gate in enumerate(circuit.gates):
        wanted = rng.chance(missing / (len(circuit.gates) - index))
        is_wrong = gate.kind != "buffer" and gate.value(values) != wanted
        gates.append(gate._replace(inverted=gate.inverted != is_wrong))
        values[gate.name] = gates[-1].value(values)
        missing -= values[gate.name]
    circuit = replace(circuit, gates=tuple(gates))
    require_care(rng, params.level, circuit, _count)
    return circuit, {}


def count_high(circuit: Circuit) -> Solution:
    high = _high(circuit)
    steps = [*walk(circuit), Step("high", names=high, count=len(high))]
    return Solution(len(high), [middle(name) for name in high], steps, {"values": circuit.values()})


INTERNAL_OUTPUT_COUNT = Task(
    SCENE,
    "How many of the circuit's gates give 1?",
    count_high,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose_count,
    shortcuts=(
        Shortcut("every gate's usual output", lambda circuit: sum(map(usual_output, circuit.gates))),
        Shortcut("only the last gates", lambda circuit: sum(circuit.results())),
        Shortcut("the last gates left out", lambda circuit: _count(circuit) - sum(circuit.results())),
        Shortcut("every input taken for 0", lambda circuit: _count(_with_inputs_unread(circuit))),
        *misreadings(_count),
    ),
    features=gate_counts,
)
