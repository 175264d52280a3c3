"""Small polygons that lie apart in rows: how they are made, and what about one survives any turn or flip."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Reject, Rng
from trueink.picture import Box
from trueink.tasks.geometry.graph_paper.content import Kind, Paper, Shape, Sheet
from trueink.tasks.geometry.graph_paper.lattices import (
    Lattice,
    Node,
    cross,
    minus,
    plus,
    shoelace,
    steps_within,
    triples,
)
from trueink.tasks.geometry.plane import crossing, distance_to_segment

Tile = tuple[Node, ...]
# So many turns, after a mirror image or not.
Motion = tuple[int, bool]

# A tile keeps within this squared distance of its middle, and in steps a corner keeps this clear of other sides.
REACH_SQUARED, CLEARANCE = 10, 0.4
_SHARPEST, _FLATTEST, _MOST_TRIES = 26, 162, 400


class Gallery(NamedTuple):
    pitch: int
    columns: int
    rows: int
    corners: int

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def sheet(self, ruling: str, tiles: Mapping[int, tuple[Tile, Kind]]) -> Sheet:
        """The tiles by their slots, which are numbered in reading order."""
        paper, shapes = Paper(ruling, self.pitch), []
        for slot, (tile, kind) in tiles.items():
            across, up = (slot % self.columns + 0.5) / self.columns, 1 - (slot // self.columns + 0.5) / self.rows
            middle = paper.lattice.nearest(across * paper.columns, up * paper.rows * paper.lattice.rise)
            shapes.append(Shape(tuple(plus(middle, corner) for corner in tile), kind))
        return Sheet(paper, tuple(sorted(shapes)))


GALLERIES = (
    Gallery(60, 2, 1, 5),
    Gallery(40, 3, 2, 6),
    Gallery(30, 4, 3, 8),
    Gallery(20, 6, 5, 10),
    Gallery(15, 9, 7, 14),
)


@cache
def _headings(lattice: Lattice) -> dict[Node, float]:
    """The nodes that a tile may use, and the direction of each from its middle."""
    nodes = [node for node in steps_within(lattice, REACH_SQUARED) if lattice.squared(node) > 1 - lattice.skew]
    return {node: round(math.atan2(*reversed(lattice.xy(node))), 9) for node in nodes}


@cache
def _orbits(lattice: Lattice, motions: tuple[Motion, ...]) -> list[dict[float, Node]]:
    headings = _headings(lattice)
    orbits = {frozenset(lattice.moved(node, *motion) for motion in motions) for node in headings}
    return [{headings[node]: node for node in orbit} for orbit in sorted(map(sorted, orbits))]


def _is_plain(lattice: Lattice, bend: tuple[Node, Node, Node]) -> bool:
    return _SHARPEST <= lattice.angle(*bend) <= _FLATTEST


def tiles(rng: Rng, lattice: Lattice, corners: int, motions: tuple[Motion, ...] = ((0, False),)) -> Iterator[Tile]:
    """Tiles of about so many corners, which this group of motions maps onto themselves.

    Each corner has a direction of its own from the middle, so the outline cannot cross itself.
    """
    orbits = _orbits(lattice, motions)
    for _ in range(_MOST_TRIES):
        chosen: dict[float, Node] = {}
        while len(chosen) < corners:
            chosen |= rng.choice(orbits)
        ring = [chosen[heading] for heading in sorted(chosen)]
        tile = tuple(
            corner for before, corner, after in triples(ring) if cross(minus(corner, before), minus(after, corner))
        )
        surrounds_the_middle = all(cross(corner, after) > 0 for _, corner, after in triples(ring))
        if (
            surrounds_the_middle
            and len(tile) >= corners - 2
            and all(_is_plain(lattice, bend) for bend in triples(tile))
        ):
            yield tile
    raise Reject("no tile of that kind was found")


def with_a_corner_moved(
    rng: Rng, lattice: Lattice, tile: Tile, allows: Callable[[Node], bool]
) -> Iterator[tuple[Node, Node]]:
    """Each corner and a neighbouring node that it could move to, with the tile still plain to see."""
    for index in rng.shuffled(range(len(tile))):
        for node in rng.shuffled(plus(tile[index], step) for step in steps_within(lattice, 2)):
            if allows(node) and _may_move(lattice, tile, index, node):
                yield tile[index], node


def _may_move(lattice: Lattice, tile: Tile, index: int, node: Node) -> bool:
    others = [*tile[index + 1 :], *tile[:index]]
    bends = [(*others[-2:], node), (others[-1], node, others[0]), (node, *others[:2])]
    return all(_is_plain(lattice, (a, b, c)) for a, b, c in bends) and _is_clear(lattice, node, others)


def _is_clear(lattice: Lattice, node: Node, others: Sequence[Node]) -> bool:
    """Whether the node closes the open line through the others, and keeps clear of it."""
    at, points = lattice.xy(node), list(map(lattice.xy, others))
    for start, end in pairwise(points):
        if crossing(at, points[0], start, end) and start != points[0]:
            return False
        if crossing(at, points[-1], start, end) and end != points[-1]:
            return False
        distances = map(distance_to_segment, (at, end, start), (start, at, at), (end, points[0], points[-1]))
        if min(distances) < CLEARANCE:
            return False
    return True


def variants(rng: Rng, lattice: Lattice, tile: Tile) -> Iterator[Tile]:
    """The tile with one corner moved by a step, and still within reach of its middle."""
    for old, new in with_a_corner_moved(rng, lattice, tile, lambda node: lattice.squared(node) <= REACH_SQUARED):
        yield tuple(new if corner == old else corner for corner in tile)


def with_two_sides_swapped(lattice: Lattice, tile: Tile) -> Iterator[Tile]:
    """The tile with two neighbouring sides in the other order. Those whose corner moves least come first."""
    moves = [(minus(plus(before, after), corner), corner) for before, corner, after in triples(tile)]
    for new, old in sorted(moves, key=lambda move: lattice.squared(minus(*move))):
        if lattice.squared(new) <= REACH_SQUARED and _may_move(lattice, tile, tile.index(old), new):
            yield tuple(new if corner == old else corner for corner in tile)


def spoiled(sheet: Sheet, rng: Rng, shapes: Iterable[Shape]) -> Iterator[Sheet]:
    """The sheet with a corner of one of these tiles moved, within the tile's own box."""
    lattice = sheet.paper.lattice
    for tile, _ in shapes:
        xs, ys = zip(*map(lattice.xy, tile), strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        for old, new in with_a_corner_moved(rng, lattice, tile, partial(_is_within, lattice, box)):
            yield sheet.with_node_moved(old, new)


def _is_within(lattice: Lattice, box: Box, node: Node) -> bool:
    return box.contains(Box.around(lattice.xy(node), 0, 0))


def measures(lattice: Lattice, tile: Tile) -> list[tuple[int, ...]]:
    """Each corner's angle and then the next side's length, in whole numbers. Convex corners have a positive term."""
    sign = 1 if sum(shoelace(tile)) > 0 else -1
    found: list[tuple[int, ...]] = []
    for before, corner, after in triples(tile):
        back, onward = minus(before, corner), minus(after, corner)
        found += [(lattice.twice_dot(back, onward), sign * cross(onward, back)), (lattice.squared(onward),)]
    return found
