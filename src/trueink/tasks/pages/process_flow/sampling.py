"""Makes a flow as a bare graph, and then gives its nodes words and cells."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from trueink.authoring import Rng, require
from trueink.kit.graphs import fewest_steps
from trueink.resources import TEMPLATES
from trueink.tasks.pages.process_flow.content import START, Chart, Node

# For each node, those that it leads to.
Flow = list[list[int]]


class Size(NamedTuple):
    """`scatter` is how many cells a node may stray from the one that leads to it, or else from `reach` cells away."""

    lanes: int
    slots: int
    nodes: int
    decisions: int
    scatter: float
    reach: int = 0


SIZES = (
    Size(3, 4, 8, 2, 0.9),
    Size(3, 5, 12, 3, 3),
    Size(4, 5, 18, 6, 9),
    Size(5, 5, 24, 9, 4, 3),
    Size(6, 6, 36, 14, 4, 4),
)


@cache
def words() -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads((TEMPLATES / "words" / "processes.json").read_bytes())
    return loaded


def with_room(flow: Flow, among: Sequence[int], decisions: Sequence[int]) -> list[int]:
    """The nodes that can take one more arrow. A diamond has four corners, and its exits need two."""
    entries = [target for exits in flow for target in exits]
    return [node for node in among if entries.count(node) < (2 if node in decisions else 3)]


def threaded(rng: Rng, nodes: int, forks: int, span: int, backwards: float = 0) -> Flow:
    """A flow from the first node to the last. Each decision skips ahead, opens a second arm or loops back."""
    flow: Flow = [*([node + 1] for node in range(nodes - 1)), []]
    decisions = sorted(rng.sample(range(1, nodes - 2), forks))
    for node in decisions:
        behind, ahead = range(max(1, node - span), node), range(node + 2, min(nodes, node + span + 1))
        targets = with_room(flow, behind if behind and rng.chance(backwards) else ahead, decisions)
        require(targets, "a decision has nowhere to lead")
        target = rng.choice(targets)
        flow[node].insert(rng.randrange(2), target)
        if target > node and target - 1 not in decisions and rng.chance(0.6):
            joins = with_room(flow, range(target + 1, min(nodes, target + span - 1)), decisions)
            flow[target - 1] = [rng.choice(joins)] if joins else flow[target - 1]
    return flow


def as_process(rng: Rng, size: Size, flow: Flow) -> Chart:
    """The flow in the words and lanes of some line of work. Node 0 is the start, unless an arrow leads to it."""
    process = rng.choice(words()["processes"])
    steps = [" ".join(pair) for pair in rng.sample(list(product(words()["verbs"], process["nouns"])), len(flow))]
    questions = [f"{condition}?" for condition in rng.shuffled(words()["conditions"] + process["conditions"])]
    outcomes = rng.shuffled(process["outcomes"]) if flow.count([]) > 1 else ["End"]
    labels = [(outcomes, steps, questions)[len(exits)].pop() for exits in flow]
    if not any(0 in exits for exits in flow):
        labels[0] = START
    return laid_out(rng, size, flow, labels, process["title"], rng.sample(process["lanes"], size.lanes))


def laid_out(rng: Rng, size: Size, flow: Flow, labels: Sequence[str], title: str, lanes: Sequence[str] = ()) -> Chart:
    """Node 0 stands in the first slot. Where the others stand owes nothing to which exit is Yes."""
    cells = {0: (rng.randrange(size.lanes), 0)}
    free = [cell for cell in product(range(size.lanes), range(size.slots)) if cell != cells[0]]
    for node, before in fewest_steps(0, lambda node: rng.shuffled(flow[node])).came_from.items():
        lane, slot = cells[before]
        costs = [
            abs(abs(a - lane) + abs(b - slot) - size.reach) + 0.6 * (b < slot) + size.scatter * rng.random()
            for a, b in free
        ]
        cells[node] = free.pop(costs.index(min(costs)))
    used_lanes, used_slots = (sorted(set(used)) for used in zip(*cells.values(), strict=True))
    require(len(used_lanes) == size.lanes, "a lane is empty")
    order = sorted(cells, key=cells.__getitem__)
    nodes = []
    for node in order:
        kind = "terminal" if labels[node] == START else ("terminal", "step", "decision")[len(flow[node])]
        lane, slot = cells[node]
        nodes.append(Node(kind, labels[node], lane, used_slots.index(slot), tuple(map(order.index, flow[node]))))
    return Chart(title, tuple(lanes), tuple(nodes))
