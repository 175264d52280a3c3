"""Likely misreadings of a circuit, each as the circuit that would be seen in its place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from trueink.authoring import Rng, Shortcut, require
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, Gate, Pin

Question = Callable[[Circuit], object]
# If no misreading were ever right, that would be a clue itself.
_KEPT_IF_HARMLESS = 0.3


def _each_gate(change: Callable[[Gate], Gate]) -> Callable[[Circuit], Circuit]:
    return lambda circuit: replace(circuit, gates=tuple(map(change, circuit.gates)))


def _first_column_unread(circuit: Circuit) -> Circuit:
    """Its gates are taken to hand on their first input."""
    first = circuit.columns()[0]
    return _each_gate(lambda gate: Gate(gate.name, "buffer", gate.pins[:1], False) if gate in first else gate)(circuit)


MISREADINGS: dict[str, Callable[[Circuit], Circuit]] = {
    "bubbles on outputs overlooked": _each_gate(lambda gate: gate._replace(inverted=gate.kind == "buffer")),
    "bubbles on inputs overlooked": _each_gate(
        lambda gate: gate._replace(pins=tuple(Pin(p.source) for p in gate.pins))
    ),
    "XOR taken for OR": _each_gate(lambda gate: gate._replace(kind="or") if gate.kind == "xor" else gate),
    "the first column left out": _first_column_unread,
}


def _misread(question: Question, misreading: Callable[[Circuit], Circuit], circuit: Circuit) -> object:
    return question(misreading(circuit))


def misreadings(question: Question) -> list[Shortcut]:
    return [Shortcut(name, partial(_misread, question, misreading)) for name, misreading in MISREADINGS.items()]


def require_care(rng: Rng, level: int, circuit: Circuit, question: Question) -> None:
    """From level 3, rejects most circuits that would get the right answer though misread."""
    if level >= 3:
        right = question(circuit)
        for misreading in MISREADINGS.values():
            require(
                rng.chance(_KEPT_IF_HARMLESS) or question(misreading(circuit)) != right, "a misreading does no harm"
            )


def usual_output(gate: Gate) -> int:
    """What the gate gives for most inputs."""
    return int((gate.kind == "or") != gate.inverted)


def gate_counts(circuit: Circuit) -> list[float]:
    """How many gates there are of each kind, and how many inputs are 1."""
    kinds = [(gate.kind, gate.inverted) for gate in circuit.gates]
    counts = [kinds.count((kind, inverted)) for kind in ("and", "or", "xor", "buffer") for inverted in (False, True)]
    return [*counts, sum(circuit.bits)]
