"""The square and the triangular lattice, in whole numbers.

A node is so many steps to the right, and so many along the ruling that rises: straight up, or at 60 degrees.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from trueink.picture import Point

Node = tuple[int, int]


def plus(node: Node, step: Node, times: int = 1) -> Node:
    return node[0] + times * step[0], node[1] + times * step[1]


def minus(node: Node, other: Node) -> Node:
    return node[0] - other[0], node[1] - other[1]


def cross(one: Node, other: Node) -> int:
    return one[0] * other[1] - one[1] * other[0]


def triples(corners: Sequence[Node]) -> Iterator[tuple[Node, Node, Node]]:
    """Each corner of a polygon, between the one before it and the one after."""
    return zip([corners[-1], *corners], corners, [*corners[1:], corners[0]], strict=False)


def shoelace(corners: Sequence[Node]) -> list[int]:
    """The terms whose sum is twice a polygon's area in lattice cells, and positive if it runs anticlockwise."""
    return [cross(corner, after) for _, corner, after in triples(corners)]


@dataclass(frozen=True, eq=False)
class Lattice:
    """Each row is shifted by `skew` half steps, and lies `rise` steps above the last. `turns` make a whole turn."""

    skew: int
    rise: float
    turns: int

    def xy(self, node: Point) -> Point:
        """In steps, to the right and up."""
        return node[0] + node[1] * self.skew / 2, node[1] * self.rise

    def nearest(self, x: float, y: float) -> Node:
        row = round(y / self.rise)
        return round(x - row * self.skew / 2), row

    def twice_dot(self, one: Node, other: Node) -> int:
        return 2 * (one[0] * other[0] + one[1] * other[1]) + self.skew * (one[0] * other[1] + one[1] * other[0])

    def squared(self, step: Node) -> int:
        return step[0] * step[0] + step[1] * step[1] + self.skew * step[0] * step[1]

    def angle(self, before: Node, corner: Node, after: Node) -> float:
        """In degrees, up to 180. A right angle comes out as exactly 90."""
        one, other = minus(before, corner), minus(after, corner)
        return math.degrees(math.atan2(2 * self.rise * abs(cross(one, other)), self.twice_dot(one, other)))

    def perpendicular(self, step: Node) -> Node:
        """The shortest step at right angles to this one."""
        right, up = -self.skew * step[0] - 2 * step[1], 2 * step[0] + self.skew * step[1]
        common = math.gcd(right, up)
        return right // common, up // common

    def moved(self, node: Node, turns: int, mirrored: bool = False) -> Node:
        """Perhaps mirrored in the level line through the origin, and then turned anticlockwise about the origin."""
        right, up = (node[0] + self.skew * node[1], -node[1]) if mirrored else node
        for _ in range(turns % self.turns):
            right, up = -up, right + self.skew * up
        return right, up


LATTICES = {"square": Lattice(0, 1, 4), "triangular": Lattice(1, math.sqrt(3) / 2, 6)}


@cache
def steps_within(lattice: Lattice, squared: int) -> list[Node]:
    """The steps whose squared length is at most this."""
    span = range(-2 * math.isqrt(squared), 2 * math.isqrt(squared) + 1)
    return [(right, up) for right in span for up in span if 0 < lattice.squared((right, up)) <= squared]
