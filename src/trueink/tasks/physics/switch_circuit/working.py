"""The steps that worked solutions share: tracing the nodes, and reducing what is in series or in parallel."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import Reject, Step, require
from trueink.tasks.physics.switch_circuit.content import LOADS, OTHER_STATE, Circuit
from trueink.tasks.physics.switch_circuit.electrics import battery_of, currents, merged, with_unlike_loads


class _Block(NamedTuple):
    """Parts that were reduced to one. `share` of its current passes through the ammeter."""

    ends: frozenset[int]
    ohms: Fraction
    share: Fraction


def live_places(circuit: Circuit, flows: Sequence[Fraction]) -> list[str]:
    """The loads that carry current. Any other must lie on no route, as a balanced bridge cannot be seen."""
    unbalanced = currents(with_unlike_loads(circuit.netlist))
    require(list(map(bool, flows)) == list(map(bool, unbalanced)), "a bridge is balanced")
    return [part.place for part, flow in zip(circuit.parts, flows, strict=True) if flow]


def tracing(circuit: Circuit, live: list[str]) -> list[Step]:
    steps = [Step(part.kind, at=part.place) for part in circuit.of_kind(*OTHER_STATE)] + [Step("nodes")]
    for part, branch in zip(circuit.parts, merged(circuit.netlist, ("closed",)), strict=True):
        if part.kind not in OTHER_STATE:
            name = f"{part.label} {part.kind}" if part.label[:1].isdigit() else f"{part.kind} {part.label}".strip()
            key = "shorted" if branch.start == branch.end else "between"
            steps.append(Step(key, name=name, at=part.place, start=branch.start, end=branch.end))
    idle = [part.place for part in circuit.of_kind(*LOADS) if part.place not in live]
    return [*steps, Step("idle", idle=idle) if idle else Step("none_idle")]


def reduction(circuit: Circuit, live: list[str]) -> list[Step]:
    """Rejects a circuit that series and parallel steps cannot reduce."""
    nodes = merged(circuit.netlist, ("closed",))
    battery = battery_of(nodes)
    blocks = [
        _Block(frozenset((b.start, b.end)), Fraction(b.value * (b.kind in LOADS)), Fraction(b.kind == "ammeter"))
        for part, b in zip(circuit.parts, nodes, strict=True)
        if part.place in live or part.kind == "ammeter"
    ]
    steps = []
    while len(blocks) > 1:
        meeting = Counter([battery.start, battery.end, *(node for block in blocks for node in block.ends)])
        through = {node for node, count in meeting.items() if count == 2} - {battery.start, battery.end}
        pairs = ((a, b) for a, b in combinations(blocks, 2) if a.ends == b.ends or a.ends & b.ends & through)
        pair = next(pairs, None)
        if pair is None:
            raise Reject("the circuit is not series-parallel")
        a, b = pair
        total = a.ohms + b.ohms
        if a.ends == b.ends:
            share = (a.share * b.ohms + b.share * a.ohms) / total
            key, block = "parallel", _Block(a.ends, a.ohms * b.ohms / total, share)
        else:
            key, block = "series", _Block(a.ends ^ b.ends, total, a.share + b.share)
        steps.append(Step(key, first=str(a.ohms), second=str(b.ohms), ohms=str(block.ohms), ends=sorted(block.ends)))
        if key == "parallel" and block.share:
            steps.append(Step("share", share=str(block.share)))
        blocks.remove(a)
        blocks.remove(b)
        blocks.append(block)
    return steps
