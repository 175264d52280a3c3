"""Lays a netlist out on a lattice: the parts first, and then each net's wires with the fewest bends."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise, product

from trueink.authoring import Reject, Rng, require
from trueink.tasks.physics.switch_circuit.content import STUBS, Branch, Circuit, Edge, Node, Part, cells_beside, edge
from trueink.tasks.physics.switch_circuit.tidying import centred, corners
from trueink.tasks.physics.switch_circuit.weaving import woven

# By level, as far as circuits lie on a lattice: of how many free places a part takes the one nearest to its
# nets, how many crossings there may be, and of how many layouts the one with the fewest corners is kept.
TIDINESS = (14, 8, 5)
CROSSINGS = (range(1), range(4), range(2, 99))
DRAFTS = (10, 4, 1)
# At the levels above, about how many tiles all the flexible wires run through together.
WOVEN_LENGTHS = {4: 380, 5: 850}
_NODES_A_PART, _MOST_ROWS, _TRIES = 14, 14, 12
_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def lattice_for(parts: int) -> Node:
    rows = min(round(math.sqrt(parts * _NODES_A_PART / 1.3)), _MOST_ROWS)
    return round(rows * 1.3), rows


@cache
def _slots(size: Node) -> list[Edge]:
    """The rim is left to the wires."""
    nodes = list(product(range(1, size[0] - 1), range(1, size[1] - 1)))
    inside = set(nodes)
    return [((x, y), (x + dx, y + dy)) for x, y in nodes for dx, dy in _HEADINGS if (x + dx, y + dy) in inside]


def _gap(node: Node, others: Sequence[Node]) -> int:
    return min([abs(node[0] - x) + abs(node[1] - y) for x, y in others], default=0)


def _placed(rng: Rng, netlist: Sequence[Branch], size: Node, tidiness: int, fixed: Mapping[int, Edge]) -> list[Edge]:
    """The ends of each branch. Parts may share a node where they share its net."""
    slots, placed = _slots(size), {}
    net_at: dict[Node, int] = {}
    terminals: dict[int, list[Node]] = defaultdict(list)
    claimed: set[Node] = set()

    def suits(node: Node, net: int) -> bool:
        """A terminal keeps off those of other nets, which would wall it in."""
        if node in net_at:
            return net_at[node] == net
        return all(net_at.get((node[0] + dx, node[1] + dy), net) == net for dx, dy in _HEADINGS)

    for index in sorted(rng.shuffled(range(len(netlist))), key=lambda index: index not in fixed):
        kind, start, end, _ = netlist[index]
        gaps = {}
        for a, b in rng.shuffled([fixed[index], fixed[index][::-1]]) if index in fixed else rng.choices(slots, k=50):
            if kind == "ground" and b[1] <= a[1]:  # By convention it points down.
                continue
            if suits(a, start) and suits(b, end) and claimed.isdisjoint(cells_beside((a, b))):
                gaps[a, b] = _gap(a, terminals[start]) + _gap(b, terminals[end])
                if kind == "wire" or len(gaps) == tidiness:  # A short goes anywhere, so that it must be traced.
                    break
        require(bool(gaps), "a part has no room")
        placed[index] = ends = min(gaps, key=gaps.__getitem__)
        claimed.update(cells_beside(ends))
        for node, net in zip(ends, (start, end), strict=True):
            net_at[node] = net
            terminals[net].append(node)
    return [placed[index] for index in range(len(netlist))]


class _Board:
    """A wire may cross a node that another net runs straight through. It shuns bends beside a waiting terminal."""

    def __init__(self, size: Node, terminals: Sequence[Node]) -> None:
        self.free = set(product(range(size[0]), range(size[1]))).difference(terminals)
        self.crowding = Counter((x + dx, y + dy) for x, y in terminals for dx, dy in _HEADINGS)
        self.crossable: dict[Node, bool] = {}  # whether by a level wire, or else by an upright one
        self.wires: set[Edge] = set()
        self.crossings: set[Node] = set()

    def connect(self, terminals: Sequence[Node]) -> None:
        self.crowding.subtract((x + dx, y + dy) for x, y in terminals for dx, dy in _HEADINGS)
        tree, waiting = [terminals[0]], [node for node in dict.fromkeys(terminals) if node != terminals[0]]
        while waiting:
            start = min(waiting, key=lambda node: _gap(node, tree)) if len(waiting) > 1 else waiting[0]
            waiting.remove(start)
            route = self._route(start, set(tree), self.crowding) or self._route(start, set(tree), Counter())
            require(bool(route), "a terminal is walled in")
            self.wires.update(edge(*pair) for pair in pairwise(route))
            self.crossable.pop(route[-1], None)
            tree.append(start)
            for before, node, after in zip(route, route[1:], route[2:], strict=False):
                if node not in self.free:
                    self.crossings.add(node)
                    del self.crossable[node]
                    continue
                self.free.remove(node)
                tree.append(node)
                if before[0] == after[0] or before[1] == after[1]:
                    self.crossable[node] = before[0] == after[0]

    def _route(self, start: Node, goals: set[Node], avoided: Counter[Node]) -> list[Node]:
        """The shortest of the routes with the fewest bends, if there is one that bends at no avoided node."""
        free, crossable = self.free, self.crossable
        layer, bend_before = {start: 0}, {start: start}
        while layer:
            ahead: dict[Node, int] = {}  # the length of the route to each
            arrivals: list[tuple[int, int, Node, Node]] = []
            for bend, so_far in layer.items():
                for dx, dy in _HEADINGS:
                    (x, y), length = bend, so_far
                    while True:
                        x, y = node = x + dx, y + dy
                        length += 1
                        if node in free:
                            is_new = node not in bend_before and not avoided.get(node)
                            if is_new or length < ahead.get(node, 0):
                                ahead[node], bend_before[node] = length, bend
                        elif node in goals:
                            arrivals.append((length, len(arrivals), node, bend))
                            break
                        elif crossable.get(node) != (dy == 0):
                            break
            if arrivals:
                _, _, end, bend_before[end] = min(arrivals)
                return _traced_back(end, bend_before)
            layer = ahead
        return []


def _traced_back(end: Node, bend_before: Mapping[Node, Node]) -> list[Node]:
    route = [end]
    while (bend := bend_before[route[-1]]) != route[-1]:
        while route[-1] != bend:
            x, y = route[-1]
            route.append((x + (bend[0] > x) - (bend[0] < x), y + (bend[1] > y) - (bend[1] < y)))
    return route[::-1]


def _attempt(rng: Rng, netlist: Sequence[Branch], size: Node, tidiness: int, fixed: Mapping[int, Edge]) -> Circuit:
    placed = list(zip(netlist, _placed(rng, netlist, size, tidiness, fixed), strict=True))
    terminals: dict[int, list[Node]] = defaultdict(list)
    for branch, (a, b) in placed:
        terminals[branch.start].append(a)
        terminals[branch.end].append(b)
    board = _Board(size, [node for nodes in terminals.values() for node in nodes])
    for nodes in rng.shuffled(list(terminals.values())):
        board.connect(nodes)

    used = [node for ends in (*board.wires, *(ends for _, ends in placed)) for node in ends]
    left, top = min(x for x, _ in used), min(y for _, y in used)

    def moved(ends: Edge) -> Edge:
        return (ends[0][0] - left, ends[0][1] - top), (ends[1][0] - left, ends[1][1] - top)

    parts = [Part(moved(e if b.kind in STUBS else edge(*e)), b.kind, b.label) for b, e in placed if b.kind != "wire"]
    wires = board.wires | {edge(*ends) for branch, ends in placed if branch.kind == "wire"}
    crossings = frozenset((x - left, y - top) for x, y in board.crossings)
    return Circuit(tuple(sorted(parts)), frozenset(map(moved, wires)), crossings)


def routed(
    rng: Rng,
    netlist: Sequence[Branch],
    size: Node,
    tidiness: int,
    crossings: range,
    drafts: int,
    aloof: Sequence[int] = (),
) -> Circuit:
    """The `aloof` branches are placed once, as if wired to nothing, so that their places tell nothing of their nets."""
    unwired = [Branch(netlist[index].kind, 2 * index, 2 * index + 1) for index in aloof]
    fixed, found = dict(zip(aloof, _placed(rng, unwired, size, 1, {}), strict=True)), []
    for _ in range(_TRIES + drafts):
        with suppress(Reject):
            circuit = _attempt(rng, netlist, size, tidiness, fixed)
            if len(circuit.crossings) in crossings:
                found.append(circuit)
        if len(found) == drafts:
            break
    require(bool(found), "the netlist found no layout")
    return centred(min(found, key=corners))


def laid_out(rng: Rng, netlist: Sequence[Branch], level: int, aloof: Sequence[int] = ()) -> Circuit:
    if level in WOVEN_LENGTHS:
        return woven(rng, netlist, WOVEN_LENGTHS[level])
    index = level - 1
    return routed(rng, netlist, lattice_for(len(netlist)), TIDINESS[index], CROSSINGS[index], DRAFTS[index], aloof)
