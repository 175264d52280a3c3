"""The grid of a bench. A heading counts grid directions, and a slant half directions, clockwise from the right."""

import math
from functools import cache

from trueink.picture import Box, Point

Node = tuple[int, int]
Ray = tuple[Node, int]

# Columns and rows of inner nodes, by level.
SIZES = {
    "square": ((6, 5), (8, 6), (11, 8), (20, 15), (26, 20)),
    "triangular": ((5, 5), (7, 7), (10, 9), (18, 16), (24, 22)),
}
_STEPS = {
    "square": ((1, 0), (0, 1), (-1, 0), (0, -1)),
    "triangular": ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)),
}


class Lattice:
    """Optics stand on the `inner` nodes. A beam starts and ends on the rim, one step beyond them."""

    def __init__(self, shape: str, size: tuple[int, int]) -> None:
        self.shape, self.size, self.steps = shape, size, _STEPS[shape]
        self.headings = range(len(self.steps))
        # Only a mirror that lies between the grid's lines is never met edge on.
        self.slants = self.headings[1::2]
        shear = shape == "triangular"
        self.inner = [(column - shear * (row // 2), row) for row in range(size[1]) for column in range(size[0])]
        self.inside = frozenset(self.inner)
        behind = [(self.step(node, self.back(way)), way) for node in self.inner for way in self.headings]
        self.entries: list[Ray] = [(node, way) for node, way in behind if node not in self.inside]
        self.nodes = sorted(self.inside | {node for node, _ in self.entries})
        xs, ys = zip(*map(self.at, self.nodes), strict=True)
        self.extent = Box(min(xs), min(ys), max(xs), max(ys))
        half = [(node, way) for node, way in self.entries if way < len(self.steps) / 2]
        self.lines = [(node, self._across(node, way)) for node, way in half]

    def at(self, node: Node) -> Point:
        """Its place, in steps."""
        along, row = node
        return (along, row) if self.shape == "square" else (along + row / 2, row * math.sqrt(3) / 2)

    def distance(self, one: Node, other: Node) -> float:
        return round(math.dist(self.at(one), self.at(other)), 6)

    def from_middle(self, node: Node) -> float:
        return round(math.dist(self.at(node), self.extent.centre), 6)

    def step(self, node: Node, heading: int) -> Node:
        across, down = self.steps[heading]
        return node[0] + across, node[1] + down

    def back(self, heading: int) -> int:
        return (heading + len(self.steps) // 2) % len(self.steps)

    def reflected(self, heading: int, slant: int) -> int:
        return (slant - heading) % len(self.steps)

    def is_square_on(self, heading: int, slant: int) -> bool:
        return self.reflected(heading, slant) == self.back(heading)

    def turned(self, slant: int, times: int = 1) -> int:
        """The slant after a turn clockwise, by the angle between two of the grid's lines."""
        return (slant + 2 * times) % len(self.steps)

    def degrees(self, slant: int) -> float:
        return slant * 180 / len(self.steps)

    def image(self, node: Node, mirror: Node, slant: int) -> Node:
        """The node's reflection in the line of a mirror."""
        first, second = node[0] - mirror[0], node[1] - mirror[1]
        one, other = (self.steps[self.reflected(axis, slant)] for axis in (0, 1))
        return mirror[0] + first * one[0] + second * other[0], mirror[1] + first * one[1] + second * other[1]

    def _across(self, node: Node, heading: int) -> Node:
        while (node := self.step(node, heading)) in self.inside:
            pass
        return node


@cache
def lattice_of(shape: str, size: tuple[int, int]) -> Lattice:
    return Lattice(shape, size)
