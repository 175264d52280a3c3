"""A flowchart as plain data, and its smallest changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.kit.graphs import fewest_steps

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


def with_an_arrow_moved(chart: Chart, rng: Rng) -> Iterator[Chart]:
    """One arrow gets another target, and every node still lies on a way from the start to an end."""
    start = chart.named(START)
    free = [
        at for at, node in enumerate(chart.nodes) if at != start and len(chart.comes_from(at)) + len(node.exits) < 4
    ]
    for (source, target), other in rng.shuffled(product(chart.arrows, free)):
        if other in (source, *chart.leads_to(source)):
            continue
        edited = chart.rewired({source: [other if each == target else each for each in chart.leads_to(source)]})
        if len(fewest_steps(start, edited.leads_to).distance) == len(chart.nodes):
            ending = {index for end in edited.ends for index in fewest_steps(end, edited.comes_from).distance}
            if len(ending) == len(chart.nodes):
                yield edited


def with_labels(chart: Chart, labels: Mapping[int, str]) -> Chart:
    nodes = (node._replace(label=labels.get(index, node.label)) for index, node in enumerate(chart.nodes))
    return replace(chart, nodes=tuple(nodes))
