"""Random circuits, in which every input and every gate feeds something."""

from collections.abc import Sequence

from trueink.authoring import Rng, require
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, Gate, Pin

INPUTS = "PQRSTUVW"
# By level: the share of pins that have a bubble, and how many wires may run past a column of gates.
_BUBBLES, _PASSING = (0, 0, 0.16, 0.18, 0.2), (0, 1, 2, 3, 3)
_NOT_SHARE, _PASSING_SHARE = 0.1, 0.45


def random_circuit(rng: Rng, level: int, inputs: int, widths: Sequence[int]) -> Circuit:
    """`widths` are the gates in each column. Those of the last drive the outputs."""
    columns, gates = [list(INPUTS[:inputs])], list[Gate]()
    passing: list[set[str]] = [set() for _ in range(len(widths) + 1)]
    for depth, width in enumerate(widths, 1):
        may_invert = level > 1 and depth < len(widths)
        sizes = [1 if may_invert and rng.chance(_NOT_SHARE) else 2 for _ in range(width)]
        sources = _covering(rng, columns[-1], sizes)
        for own, size in zip(sources, sizes, strict=True):
            if len(own) < size:
                own.append(_another_source(rng, own[0], columns, passing, _PASSING[level - 1]))
        require(len(set(map(frozenset, sources))) == width, "two gates have the same sources")
        column = [_gate(rng, f"G{len(gates) + row}", own, _BUBBLES[level - 1]) for row, own in enumerate(sources, 1)]
        gates += column
        columns.append([gate.name for gate in column])
    return Circuit(tuple(columns[0]), tuple(gates), tuple(columns[-1]))


def _covering(rng: Rng, before: Sequence[str], sizes: Sequence[int]) -> list[list[str]]:
    """Sources for each gate, such that every gate has one from the column before, and all of those are used."""
    pins = rng.shuffled(range(len(sizes))) + rng.shuffled(row for row, size in enumerate(sizes) if size == 2)
    require(len(pins) >= len(before), "a column has too few pins")
    names = rng.shuffled(before) + rng.choices(before, k=max(0, len(sizes) - len(before)))
    sources: list[list[str]] = [[] for _ in sizes]
    for row, name in zip(pins, names, strict=False):
        sources[row].append(name)
    return sources


def _another_source(rng: Rng, first: str, columns: Sequence[Sequence[str]], passing: list[set[str]], most: int) -> str:
    """From the column before or, while there is room to pass, from an earlier one."""
    if len(columns) > 1 and rng.chance(_PASSING_SHARE):
        depth = rng.randrange(len(columns) - 1)
        name, passed = rng.choice(columns[depth]), passing[depth + 1 : len(columns)]
        if all(len(names | {name}) <= most for names in passed):
            for names in passed:
                names.add(name)
            return name
    return rng.choice([name for name in columns[-1] if name != first])


def _gate(rng: Rng, name: str, sources: Sequence[str], bubbles: float) -> Gate:
    if len(sources) == 1:
        return Gate(name, "buffer", (Pin(sources[0]),), inverted=True)
    kind = rng.choice(("and", "or", "xor"))
    pins = tuple(Pin(source, rng.chance(bubbles)) for source in sorted(sources))
    return Gate(name, kind, pins, rng.chance(0.5))
