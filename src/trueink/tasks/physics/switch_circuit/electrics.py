"""Nodal analysis, in exact arithmetic. The battery, wires, closed switches and ammeter are ideal."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import only, require
from trueink.tasks.physics.switch_circuit.content import LOADS, Branch, groups

Netlist = Sequence[Branch]
_NONE = Fraction(0)


def merged(netlist: Netlist, kinds: Sequence[str] = ("wire", "closed", "ammeter")) -> list[Branch]:
    """The netlist with one number for the nets that parts of these kinds join."""
    nets = [net for branch in netlist for net in (branch.start, branch.end)]
    node = groups(nets, ((branch.start, branch.end) for branch in netlist if branch.kind in kinds))
    return [Branch(kind, node[start], node[end], label) for kind, start, end, label in netlist]


def battery_of(netlist: Netlist) -> Branch:
    return only((branch for branch in netlist if branch.kind == "battery"), "battery")


def wired_to(netlist: Netlist, *kinds: str) -> list[Branch]:
    """The branches that share a net with a part of one of these kinds."""
    nets = {net for branch in netlist if branch.kind in kinds for net in (branch.start, branch.end)}
    return [branch for branch in netlist if nets & {branch.start, branch.end}]


def _potentials(netlist: Netlist) -> dict[int, Fraction]:
    """Eliminates one node after another, the least connected first, and then substitutes back."""
    battery = battery_of(netlist)
    require(battery.start != battery.end, "the battery is shorted")
    links: dict[int, dict[int, Fraction]] = defaultdict(dict)

    def link(a: int, b: int, conductance: Fraction) -> None:
        links[a][b] = links[b][a] = links[a][b] + conductance if b in links[a] else conductance

    for branch in netlist:
        if branch.kind in LOADS and branch.start != branch.end:
            link(branch.start, branch.end, Fraction(1, branch.value))
    volts = defaultdict(Fraction, {battery.start: Fraction(battery.value), battery.end: _NONE})
    eliminated = []
    while unknown := [node for node in links if node not in volts]:
        node = min(unknown, key=lambda each: len(links[each]))
        star = links.pop(node)
        total = sum(star.values(), _NONE)
        for neighbour in star:
            del links[neighbour][node]
        for a, b in combinations(star, 2):
            link(a, b, star[a] * star[b] / total)
        eliminated.append((node, star, total))
    for node, star, total in reversed(eliminated):
        volts[node] = sum((volts[other] * each for other, each in star.items()), _NONE) / (total or 1)
    return volts


def _leaving(nodes: Netlist, flows: Sequence[Fraction], node: int) -> Fraction:
    return abs(sum((flow * ((b.start == node) - (b.end == node)) for b, flow in zip(nodes, flows, strict=True)), _NONE))


class Solved(NamedTuple):
    """A netlist, and the signed current in each of its loads."""

    netlist: Netlist
    flows: Sequence[Fraction]

    @property
    def supplied(self) -> Fraction:
        """The battery's current."""
        nodes = merged(self.netlist)
        current = _leaving(nodes, self.flows, battery_of(nodes).start)
        require(current > 0, "no current flows")
        return current

    @property
    def ohms(self) -> Fraction:
        return battery_of(self.netlist).value / self.supplied

    @property
    def metered(self) -> Fraction:
        """All that the loads take from the side of the ammeter that the battery is not on."""
        nodes = merged(self.netlist, ("wire", "closed"))
        meter, battery = only((b for b in nodes if b.kind == "ammeter"), "ammeter"), battery_of(nodes)
        require(meter.start != meter.end, "the ammeter is bypassed")
        side = meter.end if meter.start in (battery.start, battery.end) else meter.start
        return _leaving(nodes, self.flows, side)


def solved(netlist: Netlist) -> Solved:
    nodes = merged(netlist)
    volts = _potentials(nodes)
    return Solved(netlist, [(volts[b.start] - volts[b.end]) / b.value if b.kind in LOADS else _NONE for b in nodes])


def currents(netlist: Netlist) -> list[Fraction]:
    """The size of the current in each load, and 0 for other parts."""
    return [abs(current) for current in solved(netlist).flows]


def total_resistance(netlist: Netlist) -> Fraction:
    return solved(netlist).ohms


def with_unlike_loads(netlist: Netlist) -> list[Branch]:
    """With values that balance no bridge."""
    return [b._replace(label=f"{101 + n**3} Ω") if b.kind in LOADS else b for n, b in enumerate(netlist)]


def misread(netlist: Netlist, kind: str, taken_for: str) -> list[Branch]:
    return [branch._replace(kind=taken_for) if branch.kind == kind else branch for branch in netlist]
