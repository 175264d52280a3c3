"""A circuit of gates, and the values on its wires."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from trueink.authoring import Rng

Bits = tuple[int, ...]


class Pin(NamedTuple):
    """A gate's input: the input or gate that feeds it, and whether it has a bubble."""

    source: str
    inverted: bool = False


class Gate(NamedTuple):
    """`kind` is `and`, `or`, `xor` or `buffer`, and `inverted` a bubble on its output. Its pins are sorted."""

    name: str
    kind: str
    pins: tuple[Pin, ...]
    inverted: bool

    def value(self, values: Mapping[str, int], ones: int = 1) -> int:
        """Values may be masks with a bit for each of many settings, all of which are set in `ones`."""
        taken = [values[source] ^ (ones * inverted) for source, inverted in self.pins]
        first, last = taken[0], taken[-1]
        plain = first ^ last if self.kind == "xor" else first | last if self.kind == "or" else first & last
        return plain ^ (ones * self.inverted)


@dataclass(frozen=True)
class Circuit:
    """Each gate comes after those that feed it. `outputs` gives the gate that drives Y1, Y2 and so on.

    `bits` are the values shown at the inputs, and `wanted` those shown at the outputs. Either may be empty.
    """

    inputs: tuple[str, ...]
    gates: tuple[Gate, ...]
    outputs: tuple[str, ...]
    bits: Bits = ()
    wanted: Bits = ()
    options: Mapping[str, Bits] = field(default_factory=dict)

    def values(self, setting: Sequence[int] = (), ones: int = 1) -> dict[str, int]:
        """Of every input and gate, for the inputs as shown or for another setting."""
        values = dict(zip(self.inputs, setting or self.bits, strict=True))
        for gate in self.gates:
            values[gate.name] = gate.value(values, ones)
        return values

    def results(self, setting: Sequence[int] = ()) -> Bits:
        values = self.values(setting)
        return tuple(values[name] for name in self.outputs)

    def truth_table(self) -> dict[Bits, Bits]:
        """The outputs for every setting of the inputs, all worked out at once."""
        rows = 2 ** len(self.inputs)
        runs = [rows >> (index + 1) for index in range(len(self.inputs))]
        masks = [int(("0" * run + "1" * run) * (rows // run // 2), 2) for run in runs]
        values = self.values(masks, 2**rows - 1)
        columns = [map(int, f"{values[name]:0{rows}b}") for name in self.outputs]
        return dict(zip(product((0, 1), repeat=len(self.inputs)), zip(*columns, strict=True), strict=True))

    def columns(self) -> list[list[Gate]]:
        """The gates by their depth."""
        depth = dict.fromkeys(self.inputs, -1)
        for gate in self.gates:
            depth[gate.name] = 1 + max(depth[pin.source] for pin in gate.pins)
        return [[gate for gate in self.gates if depth[gate.name] == at] for at in range(max(depth.values()) + 1)]

    def with_gate(self, new: Gate) -> "Circuit":
        return replace(self, gates=tuple(new if gate.name == new.name else gate for gate in self.gates))


def flipped(bits: Bits, index: int) -> Bits:
    return (*bits[:index], 1 - bits[index], *bits[index + 1 :])


def symbol(gate: str) -> str:
    return f"symbol-{gate}"


def terminal(name: str) -> str:
    return f"terminal-{name}"


def middle(name: str) -> str:
    return f"middle-{name}"


def edits(circuit: Circuit, rng: Rng) -> Iterator[Circuit]:
    """An input is flipped, a gate gains or loses the bubble on its output, or a gate is of another kind."""
    for index in rng.shuffled(range(len(circuit.bits))):
        yield replace(circuit, bits=flipped(circuit.bits, index))
    gates = rng.shuffled(gate for gate in circuit.gates if gate.kind != "buffer")
    yield from (circuit.with_gate(gate._replace(inverted=not gate.inverted)) for gate in gates)
    yield from (circuit.with_gate(gate._replace(kind=kind)) for gate in gates for kind in ("and", "or", "xor"))
