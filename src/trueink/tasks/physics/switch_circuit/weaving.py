"""Hooks a netlist up with flexible wires, which weave between the parts and across each other on unseen tiles."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from trueink.authoring import Box, Outline, Reject, Rng
from trueink.kit.curves import outline_of
from trueink.kit.tiles import LEFT, RIGHT, Paths, Tiling, curve_of
from trueink.tasks.physics.switch_circuit.content import STUBS, Branch, Cord, Edge, Hookup, Node, Part, edge
from trueink.tasks.physics.switch_circuit.electrics import merged

_LOWER_RIGHT, _LOWER_LEFT, _UPPER_LEFT, _UPPER_RIGHT = 1, 2, 4, 5
_STUB_PX, _PLACES_TRIED = 24, 6
# A wire takes a detour only if it would otherwise fall short of its share by this many tiles.
_LEAST_DETOUR = 6


@cache
def _tiling() -> Tiling:
    return Tiling(28, 24, Box(30, 30, 1090, 840), 0)


def _node(at: complex) -> Node:
    return round(at.real), round(at.imag)


def outline_of_cord(cord: Cord) -> Outline:
    """It runs straight from each of its terminals to the side of that terminal's tile."""
    tiling, start, end = _tiling(), complex(*cord.start), complex(*cord.end)
    curves = [
        [tiling.centres[gate // 6] + tiling.side * each for each in curve_of((gate % 6, side))]
        for gate, side in cord.steps
    ]
    first, last = curves[0][0], curves[-1][-1]
    return outline_of([[(start, start, first, first), *curves, (last, last, end, end)]])


def _doors_of(cord: Cord) -> tuple[tuple[Node, int], ...]:
    (first, _), (last, side) = cord.steps[0], cord.steps[-1]
    return (cord.start, first), (cord.end, last - last % 6 + side)


class _Bench:
    """Each terminal fills a tile. Its `doors` are the gates around it by which a wire may still leave."""

    def __init__(self, rng: Rng) -> None:
        self._rng, self._tiling = rng, _tiling()
        self._paths = Paths(rng, self._tiling)
        self._centres = np.array(self._tiling.centres)
        self._room = np.full(len(self._centres), np.inf)  # how far each tile is from the nearest part
        self._inner = self._tiling.inner_tiles()
        self._doors: dict[Node, list[int]] = {}

    def _beyond(self, tile: int, side: int) -> int:
        return self._tiling.beyond[6 * tile + side] or 0

    def _fill(self, tile: int, open_sides: Sequence[int]) -> Node:
        self._paths.fill(tile)
        self._room = np.minimum(self._room, abs(self._centres - self._centres[tile]))
        node = _node(self._tiling.centres[tile])
        self._doors[node] = [self._beyond(tile, side) for side in open_sides]
        return node

    def _keep_clear(self, tile: int, side: int) -> None:
        """No wire passes just above the tile or just below it, whichever is to the right of this side."""
        self._paths.shut(self._beyond(tile, side) // 6 * 6 + RIGHT)

    def _free_row(self, reach: int) -> range:
        """Tiles side by side, `reach` to each side of the middle one, that touch neither the rim nor another part."""
        inner, room = set(self._inner), self._room.tolist()
        rows = (range(tile - reach, tile + reach + 1) for tile in self._rng.choices(self._inner, k=200))
        found: dict[range, float] = {}
        for row in rows:
            if inner.issuperset(row) and (least := min(room[row.start : row.stop])) > 2 * self._tiling.side:
                found[row] = least
                if len(found) == _PLACES_TRIED:
                    break
        if not found:
            raise Reject("a part has no room")
        return max(found, key=found.__getitem__)

    def place(self, kind: str) -> Edge:
        """The part's ends. Wires leave its terminals only on the sides that face away from its symbol and label."""
        if kind not in STUBS:
            left, middle, right = self._free_row(1)
            self._fill(middle, ())
            self._keep_clear(middle, _UPPER_LEFT)
            start = self._fill(left, (_LOWER_LEFT, LEFT, _UPPER_LEFT))
            return start, self._fill(right, (_UPPER_RIGHT, RIGHT, _LOWER_RIGHT))
        (tile,) = self._free_row(0)
        hangs = kind == "ground" or self._rng.chance(0.5)
        x, y = self._fill(tile, (LEFT, RIGHT, *((_UPPER_LEFT, _UPPER_RIGHT) if hangs else (_LOWER_LEFT, _LOWER_RIGHT))))
        self._keep_clear(tile, _LOWER_LEFT if hangs else _UPPER_LEFT)
        return (x, y), (x, y + (_STUB_PX if hangs else -_STUB_PX))

    def _ways_out(self, node: Node) -> int:
        return sum(len(self._paths.ways_on(door)) for door in self._doors[node])

    def _plug_in(self, cord: Cord) -> Cord:
        self._paths.mark_all(cord.steps)
        for node, door in _doors_of(cord):
            self._doors[node].remove(door)
        return cord

    def _unplug(self, cord: Cord) -> None:
        self._paths.mark_all(cord.steps, -1)
        for node, door in _doors_of(cord):
            self._doors[node].append(door)
            self._paths.shut(door)

    def join(self, node: Node, others: Sequence[Node]) -> Cord:
        """Wires a terminal to one of the nearest others, by a short way. Their last doors are kept for their own."""
        for other in sorted(others, key=lambda other: (len(self._doors[other]) < 2, math.dist(node, other))):
            # A search fails quickly from a terminal that is walled in, and slowly towards one.
            start, end = sorted((node, other), key=self._ways_out)
            if steps := self._paths.way(self._doors[start], self._doors[end], complex(*end)):
                return self._plug_in(Cord(start, end, tuple(steps)))
        raise Reject("a terminal is walled in")

    def lengthened(self, cord: Cord, length: float) -> Cord:
        """The wire led round by a far gate, so that it passes about so many tiles. If it cannot be, it stays."""
        tiling, paths, start, end = self._tiling, self._paths, complex(*cord.start), complex(*cord.end)
        gates = [gate for gate in self._rng.choices(range(len(tiling.gates)), k=12) if not paths.is_shut[gate]]
        if not gates or length - len(cord.steps) < _LEAST_DETOUR:
            return cord
        span = length * tiling.stride
        via = min(gates, key=lambda gate: abs(abs(tiling.gates[gate] - start) + abs(tiling.gates[gate] - end) - span))
        self._unplug(cord)
        if first := paths.way(self._doors[cord.start], (via, tiling.beyond[via] or 0), tiling.gates[via]):
            paths.mark_all(first)
            rest = paths.way([self._beyond(first[-1][0] // 6, first[-1][1])], self._doors[cord.end], end)
            paths.mark_all(first, -1)
            if rest:
                cord = cord._replace(steps=(*first, *rest))
        return self._plug_in(cord)


def _crossing(cords: Sequence[Cord]) -> Iterator[tuple[int, int]]:
    """Two pieces in a tile cross if the sides of one part those of the other."""
    pieces = defaultdict(list)
    for index, cord in enumerate(cords):
        for gate, side in cord.steps:
            pieces[gate // 6].append((index, *sorted((gate % 6, side))))
    for sharing in pieces.values():
        for (one, low, high), (other, a, b) in combinations(sharing, 2):
            if (low < a < high) != (low < b < high) and {*cords[one][:2]}.isdisjoint(cords[other][:2]):
                yield one, other


def woven(rng: Rng, netlist: Sequence[Branch], length: int) -> Hookup:
    """Parts are placed with no regard to their wiring. Detours then bring the wires to about `length` tiles in all."""
    bench, parts = _Bench(rng), []
    nets: dict[int, list[Node]] = defaultdict(list)
    for branch in rng.shuffled([each for each in merged(netlist, ("wire",)) if each.kind != "wire"]):
        ends = bench.place(branch.kind)
        parts.append(Part(ends, branch.kind, branch.label))
        joined = [branch.start] if branch.kind in STUBS else rng.shuffled([branch.start, branch.end])
        for net, node in zip(joined, ends, strict=False):
            nets[net].append(node)
    turns = rng.shuffled([(net[at], net[:at]) for net in nets.values() for at in range(1, len(net))])
    cords = sorted((bench.join(*turn) for turn in turns), key=lambda cord: len(cord.steps))
    for index, cord in enumerate(cords):
        spare = length - sum(len(each.steps) for each in cords[:index])
        cords[index] = bench.lengthened(cord, spare / (len(cords) - index))
    cords.sort(key=lambda cord: edge(cord.start, cord.end))
    wires = frozenset(edge(cord.start, cord.end) for cord in cords)
    return Hookup(tuple(sorted(parts)), wires, frozenset(), crossed=frozenset(_crossing(cords)), cords=tuple(cords))
