"""Random circuits, in which every input and every gate feeds something."""

from collections.abc import Sequence
from typing import NamedTuple

from trueink.authoring import Rng, require
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, Gate, Pin

# Only the largest circuits need the N and the X.
_FEW_INPUTS, _ALL_INPUTS = "PQRSTUVW", "NPQRSTUVWX"
_NOT_SHARE = 0.1
# Passing wires, each counted at every column that it passes, share this many tracks with the columns themselves.
_SPARE_TRACKS, _TRACKS_A_COLUMN = 56, 8


class _Level(NamedTuple):
    """`bubbles` is the share of pins that have one, and `passing` how many wires may run past a column of gates.

    A gate's second source is sought in an earlier column with the chance `earlier`. If the wiring `spreads`, it is
    one whose wire does not yet come so far.
    """

    bubbles: float
    passing: int
    earlier: float = 0.45
    spreads: bool = False
    kinds: tuple[str, ...] = ("and", "or", "xor")


# An XOR gate hands on every change, so where half of the gates are such, few wires may be misread unpunished.
_LEVELS = (
    _Level(0, 0),
    _Level(0, 1),
    _Level(0.16, 2),
    _Level(0.2, 3),
    _Level(0.2, 10, earlier=1, spreads=True, kinds=("and", "or", "xor", "xor")),
)


def random_circuit(rng: Rng, level: int, inputs: int, widths: Sequence[int]) -> Circuit:
    """`widths` are the gates in each column. Those of the last drive the outputs."""
    names = _FEW_INPUTS if inputs <= len(_FEW_INPUTS) else _ALL_INPUTS
    columns, gates, rules = [list(names[:inputs])], list[Gate](), _LEVELS[level - 1]
    passing: list[set[str]] = [set() for _ in range(len(widths) + 1)]
    for depth, width in enumerate(widths, 1):
        may_invert = level > 1 and depth < len(widths)
        sizes = [1 if may_invert and rng.chance(_NOT_SHARE) else 2 for _ in range(width)]
        sources = _covering(rng, columns[-1], sizes)
        for own, size in zip(sources, sizes, strict=True):
            if len(own) < size:
                own.append(_another_source(rng, own[0], columns, passing, rules))
        require(len(set(map(frozenset, sources))) == width, "two gates have the same sources")
        column = [_gate(rng, f"G{len(gates) + row}", own, rules) for row, own in enumerate(sources, 1)]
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


def _another_source(
    rng: Rng, first: str, columns: Sequence[Sequence[str]], passing: list[set[str]], rules: _Level
) -> str:
    """From the column before or, while there is room to pass, from an earlier one."""
    if len(columns) > 1 and rng.chance(rules.earlier):
        depth = rng.randrange(len(columns) - 1)
        passed = passing[depth + 1 : len(columns)]
        unused = [name for name in columns[depth] if name not in passed[-1]] if rules.spreads else []
        name = rng.choice(unused or columns[depth])
        tracks = sum(map(len, passing)) + sum(name not in names for names in passed)
        has_room = tracks <= _SPARE_TRACKS - _TRACKS_A_COLUMN * (len(passing) - 1)
        if has_room and all(len(names | {name}) <= rules.passing for names in passed):
            for names in passed:
                names.add(name)
            return name
    return rng.choice([name for name in columns[-1] if name != first])


def _gate(rng: Rng, name: str, sources: Sequence[str], rules: _Level) -> Gate:
    if len(sources) == 1:
        return Gate(name, "buffer", (Pin(sources[0]),), inverted=True)
    kind = rng.choice(rules.kinds)
    pins = tuple(Pin(source, rng.chance(rules.bubbles)) for source in sorted(sources))
    return Gate(name, kind, pins, rng.chance(0.5))
