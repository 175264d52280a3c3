"""Outlines and paths that cross each other, and are still plain to follow.

No corner comes near an edge that is not its own, edges cross steeply, and only an arrow crosses itself. The nodes
near an edge are the bits of one integer, so that a clash takes one operation to find.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import islice, pairwise
from operator import or_

from trueink.authoring import Reject, Rng, require
from trueink.tasks.geometry.graph_paper.content import OPEN_KINDS, Kind, Paper, Shape, Sheet
from trueink.tasks.geometry.graph_paper.lattices import Lattice, Node, cross, minus, plus, steps_within, triples
from trueink.tasks.geometry.plane import distance_to_segment

# In steps. Every point of the plane is this near a node, so two edges that cross share a bit.
CLEARANCE = 0.72
LEAST_CROSSING, SHARPEST, FLATTEST = 14, 25, 160
_ROW, _MARGIN = 96, 3
_SHORTEST_SQUARED, _MOST_TRIES, _TRIES_A_TURN = 4, 2400, 120
# On crowded paper a polygon's later corners lie ever nearer to their edges.
_CORNERS_AT_FULL_REACH = 12

Edge = tuple[Node, Node]


def _index(node: Node) -> int:
    return node[1] * _ROW + node[0]


def _bit(node: Node) -> int:
    return 1 << _index(node) + _MARGIN * _ROW


@cache
def _shadow(lattice: Lattice, step: Node) -> int:
    """The nodes near an edge that takes this step from the origin. The step does not run down."""
    count, end = max(map(abs, step)), lattice.xy(step)
    along = [(round(step[0] * n / count), round(step[1] * n / count)) for n in range(count + 1)]
    near = {plus(node, aside) for node in along for aside in ((0, 0), *steps_within(lattice, 2))}
    return sum(_bit(node) for node in near if distance_to_segment(lattice.xy(node), (0, 0), end) < CLEARANCE)


def _edges(corners: Sequence[Node], kind: Kind) -> list[Edge]:
    return list(pairwise(corners if kind in OPEN_KINDS else [*corners, corners[0]]))


class Tangle:
    """A corner that is not a right angle misses one by `margin` degrees. `angles` has the angle at each corner."""

    def __init__(self, paper: Paper, kind: Kind, margin: float = 0) -> None:
        self.paper, self.lattice, self.kind, self.margin = paper, paper.lattice, kind, margin
        self.paths: list[list[Node]] = []
        self.angles: dict[Node, float] = {}
        self._shadows: dict[Edge, int] = {}
        self._owners: dict[Node, int] = {}
        self._corners = self._covered = 0

    @classmethod
    def of(cls, paper: Paper, kind: Kind, paths: Iterable[Sequence[Node]]) -> "Tangle":
        """Of paths that are known to be plain."""
        tangle = cls(paper, kind)
        for corners in paths:
            tangle._put(corners, {edge: tangle._shadow(*edge) for edge in _edges(corners, kind)})
        return tangle

    def sheet(self, labels: Mapping[str, Node]) -> Sheet:
        return Sheet(self.paper, tuple(sorted(Shape(tuple(corners), self.kind) for corners in self.paths)), labels)

    @property
    def starts(self) -> list[Node]:
        return [corners[0] for corners in self.paths]

    def is_free(self, node: Node) -> bool:
        return self.paper.holds(node) and not self._covered & _bit(node)

    def _shadow(self, start: Node, end: Node) -> int:
        low, high = (start, end) if start[1] <= end[1] else (end, start)
        return _shadow(self.lattice, minus(high, low)) << _index(low)

    def _put(self, corners: Sequence[Node], shadows: Mapping[Edge, int]) -> None:
        self._owners |= dict.fromkeys(corners, len(self.paths))
        self.paths.append(list(corners))
        self._shadows |= shadows
        self._corners |= sum(map(_bit, corners))
        self._covered = reduce(or_, shadows.values(), self._covered)

    def _plain_angles(self, bends: Iterable[tuple[Node, Node, Node]]) -> dict[Node, float] | None:
        angles = {}
        for bend in bends:
            angles[bend[1]] = angle = self.lattice.angle(*bend)
            if not SHARPEST <= angle <= FLATTEST or 0 < abs(angle - 90) < self.margin:
                return None
        return angles

    def _clear_shadows(self, edges: Sequence[Edge], corners: int) -> dict[Edge, int] | None:
        """The edges' shadows, if each is long enough to see and holds no corner but its own two."""
        shadows = {}
        for start, end in edges:
            if self.lattice.squared(minus(end, start)) < _SHORTEST_SQUARED:
                return None
            shadows[start, end] = shadow = self._shadow(start, end)
            if (shadow & corners).bit_count() > 2:
                return None
        return shadows

    def _crosses_plainly(self, shadows: Mapping[Edge, int], owner: int) -> bool:
        for edge, shadow in shadows.items():
            for other in [other for other, its in self._shadows.items() if its & shadow]:
                if _do_cross(edge, other):
                    angle = self.lattice.angle(minus(*edge), (0, 0), minus(*other))
                    if (self._owners[other[0]] == owner and self.kind != "arrow") or abs(
                        angle - 90
                    ) > 90 - LEAST_CROSSING:
                        return False
        return True

    def fits(self, corners: Sequence[Node]) -> tuple[dict[Edge, int], dict[Node, float]] | None:
        """A new path's shadows and angles, if it would keep the tangle plain."""
        if not all(map(self.is_free, corners)) or len(set(corners)) < len(corners):
            return None
        edges = _edges(corners, self.kind)
        shadows = self._clear_shadows(edges, self._corners | sum(map(_bit, corners)))
        if not shadows:
            return None
        bends = list(triples(corners))
        angles = self._plain_angles(bends[1:-1] if self.kind in OPEN_KINDS else bends)
        if angles is None or any(_do_cross(a, b) for n, a in enumerate(edges) for b in edges[:n]):
            return None
        return (shadows, angles) if self._crosses_plainly(shadows, len(self.paths)) else None

    def add_first(self, candidates: Iterable[Sequence[Node]]) -> list[Node]:
        for corners in islice(candidates, _MOST_TRIES):
            if fit := self.fits(corners):
                self._put(corners, fit[0])
                self.angles |= fit[1]
                return self.paths[-1]
        raise Reject("the paper has no room for another shape")

    def _take(self, owner: int, node: Node, edges: Sequence[Edge], bends: Iterable[tuple[Node, Node, Node]]) -> bool:
        """Note a path's new corner with its edges, if they keep the tangle plain."""
        shadows = self._clear_shadows(edges, self._corners | _bit(node))
        angles = self._plain_angles(bends) if shadows else None
        if not shadows or not angles or not self._crosses_plainly(shadows, owner):
            return False
        self._shadows |= shadows
        self._owners[node] = owner
        self.angles |= angles
        self._corners |= _bit(node)
        self._covered = reduce(or_, shadows.values(), self._covered)
        return True

    def extend(self, owner: int, node: Node) -> bool:
        """Lead an open path on to the node, if that keeps the tangle plain."""
        corners = self.paths[owner]
        if not (
            self.is_free(node) and self._take(owner, node, [(corners[-1], node)], [(corners[-2], corners[-1], node)])
        ):
            return False
        corners.append(node)
        return True

    def bend(self, owner: int, index: int, node: Node) -> bool:
        """Give a polygon a new corner before the one at `index`, if that keeps the tangle plain."""
        if not self.is_free(node):
            return False
        corners = self.paths[owner]
        before, start, end, after = (corners[(index + n) % len(corners)] for n in range(-2, 2))
        bends = (start, node, end), (before, start, node), (node, end, after)
        if not self._take(owner, node, [(start, node), (node, end)], bends):
            return False
        corners.insert(index, node)
        del self._shadows[start, end]
        self._covered = reduce(or_, self._shadows.values())
        return True

    def beside(self, rng: Rng, owner: int, index: int) -> Node:
        """A node about the middle of an edge, as far off as makes new edges long enough to cross others."""
        x, y = self.lattice.xy(plus(self.paths[owner][index - 1], self.paths[owner][index]))
        reach = self.paper.columns / 2
        if self.paper.is_crowded:
            reach *= min(1, math.sqrt(_CORNERS_AT_FULL_REACH / len(self.paths[owner])))
        return self.lattice.nearest((x + rng.uniform(-reach, reach)) / 2, (y + rng.uniform(-reach, reach)) / 2)


def _do_cross(one: Edge, other: Edge) -> bool:
    ((ax, ay), (bx, by)), ((cx, cy), (dx, dy)) = one, other
    across, up = bx - ax, by - ay
    if (across * (cy - ay) - up * (cx - ax)) * (across * (dy - ay) - up * (dx - ax)) >= 0:
        return False
    way = dx - cx, dy - cy
    return cross(way, (ax - cx, ay - cy)) * cross(way, (bx - cx, by - cy)) < 0


def seeded(rng: Rng, paper: Paper, kind: Kind, count: int, margin: float = 0) -> Tangle:
    """Large triangles, or long straight paths, that later bends make into more."""

    def candidates() -> Iterator[list[Node]]:
        least = (paper.columns * (0.25 if kind in OPEN_KINDS else 0.45)) ** 2
        for _ in range(_MOST_TRIES):
            corners = [paper.anywhere(rng) for _ in range(2 if kind in OPEN_KINDS else 3)]
            is_large = all(paper.lattice.squared(minus(*edge)) >= least for edge in _edges(corners, kind))
            if is_large and paper.keeps_clear(corners[0], tangle.starts):
                yield corners

    tangle = Tangle(paper, kind, margin)
    for _ in range(count):
        tangle.add_first(candidates())
    return tangle


def _with_another_corner(rng: Rng, tangle: Tangle, owner: int) -> bool:
    corners, paper = tangle.paths[owner], tangle.paper
    if tangle.kind in OPEN_KINDS:
        node = paper.anywhere(rng)
        return math.dist(node, corners[-1]) > paper.columns / 6 and tangle.extend(owner, node)
    index = int(rng.random() * len(corners))
    return tangle.bend(owner, index, tangle.beside(rng, owner, index))


def add_corner(rng: Rng, tangle: Tangle, owner: int) -> None:
    """Unless the path is hemmed in."""
    any(_with_another_corner(rng, tangle, owner) for _ in range(_TRIES_A_TURN))


def grown(rng: Rng, paper: Paper, kind: Kind, count: int, corners: int) -> Tangle:
    """So many paths of about so many corners. They grow in turn, and one that is hemmed in misses its turn."""
    tangle = seeded(rng, paper, kind, count)
    for owner in [*range(count)] * (corners - len(tangle.paths[0])):
        add_corner(rng, tangle, owner)
    require(min(map(len, tangle.paths)) > corners / 2, "a path has no room to grow")
    return tangle


def nudged(sheet: Sheet, rng: Rng, nodes: Iterable[Node], margin: float = 0) -> Iterator[Sheet]:
    """The sheet with one of these corners on a neighbouring node, wherever the tangle stays plain."""
    for node in nodes:
        [shape] = [shape for shape in sheet.shapes if node in shape.corners]
        others = Tangle.of(sheet.paper, shape.kind, (each.corners for each in sheet.shapes if each != shape))
        others.margin = margin
        for step in rng.shuffled(steps_within(sheet.paper.lattice, 2)):
            if others.fits([plus(at, step) if at == node else at for at in shape.corners]):
                yield sheet.with_node_moved(node, plus(node, step))
