"""A schematic on a lattice, or parts hooked up with flexible wires, and the netlist that the wires make."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import Rng, cached_property
from trueink.kit.graphs import components

Node = tuple[int, int]
Edge = tuple[Node, Node]
LOADS = ("bulb", "resistor")
# These end a wire, so only their first end is connected.
STUBS = ("pad", "ground")
OTHER_STATE = {"open": "closed", "closed": "open"}


class Branch(NamedTuple):
    """A part between two nets. A switch's kind is `open` or `closed`; a `wire` is a short that is yet to be routed."""

    kind: str
    start: int
    end: int
    label: str = ""

    @property
    def value(self) -> int:
        """Its ohms or volts. Parts that state none are alike."""
        return int(self.label.split()[0]) if self.label[:1].isdigit() else 1


class Part(NamedTuple):
    ends: Edge
    kind: str
    label: str = ""

    @property
    def place(self) -> str:
        (x0, y0), (x1, y1) = self.ends
        return f"symbol-{x0 + x1}-{y0 + y1}"

    @property
    def middle(self) -> tuple[float, float]:
        (x0, y0), (x1, y1) = self.ends
        return (x0 + x1) / 2, (y0 + y1) / 2

    @property
    def is_level(self) -> bool:
        return self.ends[0][1] == self.ends[1][1]


def edge(first: Node, second: Node) -> Edge:
    return (first, second) if first < second else (second, first)


def cells_beside(ends: Edge) -> tuple[Node, Node]:
    """No two parts border one cell, so that it is plain whose a label is."""
    (x, y), (_, y1) = edge(*ends)
    return (x, y), ((x, y - 1) if y == y1 else (x - 1, y))


def groups(items: Iterable[int], pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each item, the number of the group into which the pairs join it, counted from 1."""
    joined = defaultdict(list)
    for first, second in pairs:
        joined[first].append(second)
        joined[second].append(first)
    return {item: n for n, group in enumerate(components(items, joined.__getitem__), 1) for item in group}


@dataclass(frozen=True)
class Circuit:
    """Parts are sorted. At `crossings` two wires pass each other unjoined; at any other node all edges are joined."""

    parts: tuple[Part, ...]
    wires: frozenset[Edge]
    crossings: frozenset[Node]
    title: str = ""

    @cached_property
    def degrees(self) -> Counter[Node]:
        return Counter(node for ends in (*self.wires, *(part.ends for part in self.parts)) for node in ends)

    @property
    def size(self) -> Node:
        """Its width and height, in edges."""
        return max(x for x, _ in self.degrees), max(y for _, y in self.degrees)

    @cached_property
    def netlist(self) -> tuple[Branch, ...]:
        """A branch for each part, in the same order."""
        number = {node: index for index, node in enumerate(self.degrees, 1)}

        def strand(node: Node, other: Node) -> int:
            return -number[node] if node in self.crossings and node[1] == other[1] else number[node]

        terminals = [number[node] for part in self.parts for node in part.ends]
        net = groups(terminals, ((strand(a, b), strand(b, a)) for a, b in self.wires))
        return tuple(Branch(kind, net[number[a]], net[number[b]], label) for (a, b), kind, label in self.parts)

    def of_kind(self, *kinds: str) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    def changed(self, old: Iterable[Part], new: Iterable[Part]) -> "Circuit":
        return replace(self, parts=tuple(sorted({*self.parts}.difference(old).union(new))))

    def flipped(self, switch: Part) -> "Circuit":
        return self.changed([switch], [switch._replace(kind=OTHER_STATE[switch.kind])])

    def has_room(self, part: Part, wire: Edge) -> bool:
        others = (other for other in self.parts if other != part and other.kind not in STUBS)
        claimed = {cell for other in others for cell in cells_beside(other.ends)}
        return claimed.isdisjoint(cells_beside(wire)) and self.crossings.isdisjoint(wire)

    def with_part_at(self, part: Part, wire: Edge) -> "Circuit":
        """The part changes places with a piece of wire."""
        return replace(self.changed([part], [part._replace(ends=wire)]), wires=self.wires - {wire} | {part.ends})

    def all_joined(self) -> "Circuit":
        """As one reads it who takes every crossing for a junction."""
        return replace(self, crossings=frozenset())

    def uncrossed_wires(self) -> frozenset[Edge]:
        return frozenset(wire for wire in self.wires if self.crossings.isdisjoint(wire))


class Cord(NamedTuple):
    """The course of a flexible wire from one terminal to another, as steps from tile to tile."""

    start: Node
    end: Node
    steps: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Hookup(Circuit):
    """Its nodes are pixels, and each wire runs all the way from one terminal to another.

    `crossed` pairs the wires that cross and share no terminal, by their places in sorted order.
    """

    crossed: frozenset[tuple[int, int]] = frozenset()
    cords: tuple[Cord, ...] = ()

    def has_room(self, part: Part, wire: Edge) -> bool:
        return False

    def all_joined(self) -> Circuit:
        starts = [start for start, _ in sorted(self.wires)]
        joins = {(starts[one], starts[other]) for one, other in self.crossed}
        return Circuit(self.parts, self.wires | joins, frozenset())

    def uncrossed_wires(self) -> frozenset[Edge]:
        crossing = {index for pair in self.crossed for index in pair}
        return frozenset(wire for index, wire in enumerate(sorted(self.wires)) if index not in crossing)


Sheet = tuple[Circuit, ...]


def shown(sheet: Sheet) -> Sheet:
    """The tiles that flexible wires are laid on cannot be seen."""
    return tuple(replace(circuit, cords=()) if isinstance(circuit, Hookup) else circuit for circuit in sheet)


def with_a_switch_flipped(circuit: Circuit, rng: Rng) -> Iterator[Circuit]:
    for switch in rng.shuffled(circuit.of_kind(*OTHER_STATE)):
        yield circuit.flipped(switch)


def with_a_crossing_joined(circuit: Circuit, rng: Rng) -> Iterator[Circuit]:
    for node in rng.shuffled(sorted(circuit.crossings)):
        yield replace(circuit, crossings=circuit.crossings - {node})


def _stub_heading(part: Part) -> Node | None:
    (x0, y0), (x1, y1) = part.ends
    return (x1 - x0, y1 - y0) if part.kind in STUBS else None


def with_parts_exchanged(circuit: Circuit, rng: Rng) -> Iterator[Circuit]:
    """Two parts of different kinds change places. Stubs do so only with stubs that point the same way."""
    for one, other in rng.shuffled(list(combinations(circuit.parts, 2))):
        if one.kind != other.kind and _stub_heading(one) == _stub_heading(other):
            yield circuit.changed([one, other], [one._replace(ends=other.ends), other._replace(ends=one.ends)])


def with_a_part_moved(circuit: Circuit, rng: Rng) -> Iterator[Circuit]:
    movable = [part for part in circuit.parts if part.kind not in STUBS]
    for wire in rng.shuffled(sorted(circuit.wires)):
        for part in rng.shuffled(movable):
            if circuit.has_room(part, wire):
                yield circuit.with_part_at(part, wire)


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    for change in (with_a_switch_flipped, with_a_crossing_joined, with_parts_exchanged, with_a_part_moved):
        yield from ((circuit,) for circuit in change(sheet[0], rng))
