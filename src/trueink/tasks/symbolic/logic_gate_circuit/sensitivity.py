"""How many inputs would change the output, if each were flipped alone."""

from dataclasses import replace
from itertools import compress

import numpy as np

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, flipped, middle
from trueink.tasks.symbolic.logic_gate_circuit.mistakes import gate_counts, misreadings, require_care
from trueink.tasks.symbolic.logic_gate_circuit.scene import SCENE, Params
from trueink.tasks.symbolic.logic_gate_circuit.wiring import random_circuit
from trueink.tasks.symbolic.logic_gate_circuit.working import walk

INPUTS = (3, 4, 6, 8, 10)
WIDTHS = ((2, 1), (3, 2, 1), (4, 3, 2, 1), (6, 5, 4, 2, 1), (8, 8, 4, 2, 1))
COUNTS = (range(1, 4), range(1, 5), range(1, 6), range(1, 8), range(1, 10))
_SETTINGS_TRIED, _KEPT_IF_PATHS_AGREE = 6, 0.45


def propose(rng: Rng, params: Params, count: int) -> tuple[Circuit, Operands]:
    """From level 3, paths that part and meet again mostly matter to the count."""
    wired = random_circuit(rng, params.level, INPUTS[params.level - 1], WIDTHS[params.level - 1])
    table = wired.truth_table()
    outputs, rows = np.array(list(table.values()))[:, 0], np.arange(len(table))
    counts = sum(outputs != outputs[rows ^ (1 << index)] for index in range(len(wired.inputs)))
    settings = list(compress(table, np.equal(counts, count)))
    require(settings, "no setting has so many sensitive inputs")
    tried = (replace(wired, bits=bits) for bits in rng.sample(settings, min(len(settings), _SETTINGS_TRIED)))
    may_be_easy = params.level < 3 or rng.chance(_KEPT_IF_PATHS_AGREE)
    circuit = next((each for each in tried if may_be_easy or _by_single_paths(each) != count), None)
    if circuit is None:
        raise Reject("each path may be judged alone")
    require_care(rng, params.level, circuit, _count)
    return circuit, {}


def _changes(circuit: Circuit) -> dict[str, int]:
    """For each input and gate, a mask of the inputs whose flip changes it."""
    ones = 2 ** len(circuit.inputs) - 1
    now = circuit.values()
    after = circuit.values([(bit * ones) ^ (1 << index) for index, bit in enumerate(circuit.bits)], ones)
    return {name: mask ^ (now[name] * ones) for name, mask in after.items()}


def _count(circuit: Circuit) -> int:
    return _changes(circuit)[circuit.outputs[0]].bit_count()


def count_sensitive(circuit: Circuit) -> Solution:
    changes, steps, sensitive = _changes(circuit), walk(circuit), []
    for index, name in enumerate(circuit.inputs):
        changed = [gate.name for gate in circuit.gates if changes[gate.name] >> index & 1]
        key = "reaches" if circuit.outputs[0] in changed else "dies_out" if changed else "blocked"
        steps.append(Step(key, name=name, at=middle(name), gates=changed))
        if key == "reaches":
            sensitive.append(name)
    steps.append(Step("sensitive", count=len(sensitive)))
    return Solution(len(sensitive), [middle(name) for name in sensitive], steps, {"values": circuit.values()})


def _by_single_paths(circuit: Circuit) -> int:
    """Works back from the output through each pin that would alone change its gate."""
    values, critical = circuit.values(), set(circuit.outputs)
    for gate in reversed(circuit.gates):
        for source, _ in gate.pins if gate.name in critical else ():
            if gate.value({**values, source: 1 - values[source]}) != values[gate.name]:
                critical.add(source)
    return len(critical.intersection(circuit.inputs))


def _changing_any_gate(circuit: Circuit) -> int:
    changes, reached = _changes(circuit), 0
    for gate in circuit.gates:
        reached |= changes[gate.name]
    return reached.bit_count()


SENSITIVE_INPUT_COUNT = Task(
    SCENE,
    "How many inputs would change the output, if each were flipped alone?",
    count_sensitive,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("each path judged alone", _by_single_paths),
        Shortcut("the inputs that change any gate", _changing_any_gate),
        Shortcut("the number of XOR gates", lambda circuit: sum(gate.kind == "xor" for gate in circuit.gates)),
        Shortcut("the first input misread", lambda circuit: _count(replace(circuit, bits=flipped(circuit.bits, 0)))),
        *misreadings(_count),
    ),
    features=gate_counts,
)
