"""Wrong drawings of a circuit are refused, and every answer is found again with SymPy's logic."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
import sympy
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.picture import Outline, path
from trueink.tasks.symbolic.logic_gate_circuit.styles import STYLES

OPERATORS = {"and": sympy.And, "or": sympy.Or, "xor": sympy.Xor, "buffer": sympy.And}
every_case = pytest.mark.parametrize(("seed", "level"), [(seed, level) for level in (1, 3, 5) for seed in range(3)])


def puzzle(task, seed, level):
    return next(puzzles(checked_request(f"logic_gate_circuit/{task}", seed, level, {}), Counter()))


def levels_of(circuit, bits):
    found = {name: sympy.S(bool(bit)) for name, bit in zip(circuit.inputs, bits, strict=True)}
    for gate in circuit.gates:
        plain = OPERATORS[gate.kind](*(~found[source] if inverted else found[source] for source, inverted in gate.pins))
        found[gate.name] = ~plain if gate.inverted else plain
    return {name: int(bool(value)) for name, value in found.items()}


def outputs_of(circuit, bits):
    found = levels_of(circuit, bits)
    return tuple(found[name] for name in circuit.outputs)


@every_case
def test_the_output_bits_are_sympys(seed, level):
    found = puzzle("output_bits", seed, level)
    assert found.solution.answer == tuple(map(str, outputs_of(found.seen, found.seen.bits)))


@every_case
def test_the_gates_that_give_one_are_sympys(seed, level):
    found = puzzle("internal_output_count", seed, level)
    levels = levels_of(found.seen, found.seen.bits)
    high = [f"middle-{gate.name}" for gate in found.seen.gates if levels[gate.name]]
    assert (found.solution.answer, found.solution.witnesses) == (len(high), high)


@every_case
def test_each_option_gives_other_outputs_and_the_answer_those_shown(seed, level):
    found = puzzle("satisfying_assignment_label", seed, level)
    letters = {outputs_of(found.seen, bits): letter for letter, bits in found.seen.options.items()}
    assert len(letters) == len(found.seen.options)
    assert letters[found.seen.wanted] == found.solution.answer


@every_case
def test_the_sensitive_inputs_are_those_whose_flip_changes_sympys_output(seed, level):
    found = puzzle("sensitive_input_count", seed, level)
    circuit, now = found.seen, outputs_of(found.seen, found.seen.bits)
    flips = {name: [bit ^ (at == i) for i, bit in enumerate(circuit.bits)] for at, name in enumerate(circuit.inputs)}
    sensitive = [f"middle-{name}" for name, bits in flips.items() if outputs_of(circuit, bits) != now]
    assert (found.solution.answer, found.solution.witnesses) == (len(sensitive), sensitive)


def changed(id, change):
    return lambda draw, circuit, look: altered(draw(circuit, look), lambda e: change(e) if e.id == id else e)


def last_gate(change):
    return lambda draw, circuit, look: draw(circuit.with_gate(change(circuit.gates[-1])), look)


def with_a_dot_on_a_crossing(draw, circuit, look):
    picture = draw(circuit, look)
    runs = [sorted(pair) for wire in picture.find("wire") for pair in pairwise(wire.paths[0].outline.vertices)]
    crossing = next(
        (x, y)
        for (left, y), (right, _) in runs
        for (x, top), (_, bottom) in runs
        if left < x < right and top < y < bottom
    )
    dot = path(Outline.ellipse(crossing, 5), look.theme.ink, id="dot-999")
    return replace(picture, elements=(*picture.elements, dot))


def with_the_first_pin_inverted(gate):
    return gate._replace(pins=(gate.pins[0]._replace(inverted=not gate.pins[0].inverted), gate.pins[1]))


FAULTS = {
    "a junction with no dot": changed("dot-0", lambda dot: None),
    "a dot on a crossing": with_a_dot_on_a_crossing,
    "a wire missing": changed("wire-0", lambda wire: None),
    "a wire out of place": changed("wire-0-line", lambda line: replace(line, outline=line.outline.placed((6, 0)))),
    "another kind of gate": last_gate(lambda gate: gate._replace(kind="or" if gate.kind == "xor" else "xor")),
    "an output's bubble": last_gate(lambda gate: gate._replace(inverted=not gate.inverted)),
    "an input's bubble": last_gate(with_the_first_pin_inverted),
    "other bits": lambda draw, circuit, look: draw(replace(circuit, bits=tuple(1 - b for b in circuit.bits)), look),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault, style):
    with_drawing(monkeypatch, "logic_gate_circuit/output_bits", FAULTS[fault])
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("logic_gate_circuit/output_bits", len(fault), 2, {"style": style})


@pytest.mark.parametrize("fault", ["a junction with no dot", "a wire missing", "an input's bubble"])
def test_a_wrong_drawing_of_swaying_wires_is_refused(monkeypatch, fault):
    with_drawing(monkeypatch, "logic_gate_circuit/output_bits", FAULTS[fault])
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("logic_gate_circuit/output_bits", 0, 5)


def test_swaying_wires_that_run_together_are_refused(monkeypatch):
    def with_a_wire_doubled(draw, circuit, look):
        picture = draw(circuit, look)
        line = max((wire.paths[0] for wire in picture.find("wire")), key=lambda line: len(line.outline.ops))
        double = replace(line, id="wire-999", outline=line.outline.placed((3, 0)))
        return replace(picture, elements=(*picture.elements, double))

    with_drawing(monkeypatch, "logic_gate_circuit/output_bits", with_a_wire_doubled)
    with pytest.raises(trueink.GenerationError, match="two wires run together"):
        trueink.generate("logic_gate_circuit/output_bits", 0, 5)
