"""Places nodes, and adds edges one at a time, each only where it is plain to follow."""

import cmath
import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, SQUARE, Reject, Rng, require
from trueink.kit.curves import xy
from trueink.kit.placement import random_points, spread
from trueink.picture import Box, Point
from trueink.tasks.graph.node_link.content import Course, Diagram, Edge, Graph, undirected


class Level(NamedTuple):
    nodes: int
    edges: int
    canvas: Box
    radius: float


LEVELS = (
    Level(7, 8, SMALL, 24),
    Level(9, 13, SMALL, 22),
    Level(14, 21, SQUARE, 20),
    Level(21, 32, LARGE, 18),
    Level(26, 40, LARGE, 16),
)
LAYOUTS = ("scatter", "grid", "ring")
_MOST_EDGES_AT_A_NODE, _MARGIN_PX = 5, 58


def node_places(rng: Rng, level: Level, layout: str) -> list[Point]:
    count, (_, _, width, height) = level.nodes, level.canvas
    left, top, right, bottom = (_MARGIN_PX + rng.uniform(0, 360 / count) for _ in range(4))
    area = Box(left, top, width - right, height - bottom)
    if layout == "ring":
        first, (x, y) = rng.random(), area.centre
        turns = [cmath.rect(0.5, (first + index) * math.tau / count) for index in range(count)]
        return [(round(x + z.real * area.width), round(y + z.imag * area.height)) for z in turns]
    if layout == "grid":
        rows = int(math.sqrt(count * area.height / area.width)) + 1
        columns = count // rows + 1
        across, down = area.width / (columns - 0.5), area.height / (rows - 1)
        cells = rng.sample([(row, column) for row in range(rows) for column in range(columns)], count)
        return [(round(area.x0 + (c + r % 2 / 2) * across), round(area.y0 + r * down)) for r, c in cells]
    spacing = 0.56 * math.sqrt(area.width * area.height / count)
    return spread((random_points(rng, area, 200) for _ in range(count)), spacing, tries=2)


class Wiring(ABC):
    """Nodes are lettered at random, so a letter says nothing of a node's place."""

    def __init__(self, rng: Rng, level: Level, points: Sequence[complex]) -> None:
        self.rng, self.level = rng, level
        self.names = rng.shuffled(ascii_uppercase[: level.nodes])
        self.at = dict(zip(self.names, rng.shuffled(points), strict=True))
        self.courses: dict[Edge, Course] = {}
        self._degrees: Counter[str] = Counter()

    @abstractmethod
    def _course_for_one_of(self, pairs: Sequence[Edge]) -> tuple[Edge, Sequence[complex], complex | None]:
        """Takes the room for an edge, or rejects. Gives its nodes, its curves' controls and its weight's place."""

    def length(self, pair: Edge) -> float:
        return abs(self.at[pair[0]] - self.at[pair[1]])

    def join(self, these: Sequence[str], those: Sequence[str]) -> Edge:
        """Adds an edge from one of these nodes to one of those."""
        these, those = ([n for n in nodes if self._degrees[n] < _MOST_EDGES_AT_A_NODE] for nodes in (these, those))
        pairs = [(a, b) for a in these for b in those if a != b and undirected(a, b) not in self.courses]
        require(pairs, "no two of the nodes can be joined")
        pair, controls, label_at = self._course_for_one_of(pairs)
        in_order = controls if pair[0] < pair[1] else controls[::-1]
        self.courses[undirected(*pair)] = Course(tuple(map(xy, in_order)), None if label_at is None else xy(label_at))
        self._degrees.update(pair)
        return pair

    def fill_up(self, edges: int, groups: Sequence[Sequence[str]]) -> None:
        """Adds edges within the groups, first at nodes with few, until there are this many."""
        nodes, setbacks = [(node, group) for group in groups for node in group], 0
        while len(self.courses) < edges:
            node, group = min(self.rng.choices(nodes, k=4), key=lambda each: self._degrees[each[0]])
            try:
                self.join([node], group)
            except Reject:
                setbacks += 1
                if setbacks > len(nodes):
                    raise

    def diagram(self) -> Diagram:
        nodes = {name: xy(at) for name, at in sorted(self.at.items())}
        graph = Graph(nodes, dict.fromkeys(sorted(self.courses), 0))
        return Diagram(graph, self.courses, self.level.canvas, self.level.radius)
