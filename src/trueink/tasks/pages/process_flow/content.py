"""A flowchart as plain data, and its smallest changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from trueink.kit.graphs import fewest_steps
from trueink.protocol.vocabulary import Rng

BRANCHES = ("Yes", "No")
START = "Start"


class Node(NamedTuple):
    """A `terminal`, `step` or `decision`. `exits` are the nodes that its arrows lead to, Yes before No."""

    kind: str
    label: str
    lane: int
    slot: int
    exits: tuple[int, ...]


@dataclass(frozen=True)
class Chart:
    """Nodes come lane by lane. With no `lanes`, a node's lane is just its row."""

    title: str
    lanes: tuple[str, ...]
    nodes: tuple[Node, ...]

    @property
    def arrows(self) -> list[tuple[int, int]]:
        return [(source, target) for source, node in enumerate(self.nodes) for target in node.exits]

    @property
    def ends(self) -> list[int]:
        return [index for index, node in enumerate(self.nodes) if not node.exits]

    def of_kind(self, kind: str) -> list[int]:
        return [index for index, node in enumerate(self.nodes) if node.kind == kind]

    def named(self, label: str) -> int:
        return [node.label for node in self.nodes].index(label)

    def leads_to(self, index: int) -> tuple[int, ...]:
        return self.nodes[index].exits

    def comes_from(self, index: int) -> list[int]:
        return [source for source, node in enumerate(self.nodes) if index in node.exits]

    def apart(self, first: int, second: int) -> int:
        one, other = self.nodes[first], self.nodes[second]
        return abs(one.lane - other.lane) + abs(one.slot - other.slot)

    def rewired(self, exits: Mapping[int, Iterable[int]]) -> "Chart":
        nodes = (node._replace(exits=tuple(exits.get(index, node.exits))) for index, node in enumerate(self.nodes))
        return replace(self, nodes=tuple(nodes))


def place(index: int) -> str:
    return f"node-{index}"


def with_branches_swapped(chart: Chart, rng: Rng) -> Iterator[Chart]:
    """One decision's Yes and No change places."""
    for index in rng.shuffled(chart.of_kind("decision")):
        yield chart.rewired({index: chart.leads_to(index)[::-1]})


def with_targets_swapped(chart: Chart, rng: Rng) -> Iterator[Chart]:
    """Two arrows exchange their targets, and every node still lies on a way from the start to an end."""
    for (first, one), (second, other) in rng.shuffled(combinations(chart.arrows, 2)):
        if one in (second, *chart.leads_to(second)) or other in (first, *chart.leads_to(first)):
            continue
        swap = {one: other, other: one}
        edited = chart.rewired({at: [swap.get(to, to) for to in chart.leads_to(at)] for at in (first, second)})
        ending = {index for end in edited.ends for index in fewest_steps(end, edited.comes_from).distance}
        if len(ending) == len(chart.nodes) == len(fewest_steps(edited.named(START), edited.leads_to).distance):
            yield edited
