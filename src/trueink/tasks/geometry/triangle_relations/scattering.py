"""Strews squared paper with triangles that overlap: copies of one shape at several sizes, and near misses of it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Reject, Rng
from trueink.tasks.geometry.plane import distance_to_segment
from trueink.tasks.geometry.triangle_relations.squared_paper import Corners, Node, Scatter, squared_sides, steps_of

# By level: the pixels of a step; the triangles besides the shaded one; the answers.
LEVELS = {4: (20, 32, range(3, 8)), 5: (15, 96, range(15, 28))}
# The square of a triangle's longest side, and its least angle in degrees.
_LONGEST, _SHARPEST = range(32, 131), 30
# In steps, how far a corner keeps from other sides; in degrees, how flatly two sides may meet.
_CLEARANCE, _FLATTEST = 0.7, 18
_FEWEST_SIZES, _TRIES_A_TRIANGLE = 3, 12

# The squares of the sides, in lowest terms.
Shape = tuple[int, ...]


def _shape(corners: Corners) -> Shape:
    sides = squared_sides(corners)
    return tuple(side // math.gcd(*sides) for side in sides)


@cache
def _angles(shape: Shape) -> tuple[float, float]:
    """The two smaller ones."""
    a, b, c = shape
    least, middle = (math.degrees(math.acos((q + c - p) / (2 * math.sqrt(q * c)))) for p, q in ((a, b), (b, a)))
    return least, middle


@cache
def _catalogue() -> dict[Shape, list[Corners]]:
    """A triangle of each size that each scalene shape has on the paper."""
    found: dict[Shape, dict[int, Corners]] = defaultdict(dict)
    reach = math.isqrt(_LONGEST.stop) + 1
    for x, y in product(range(reach), repeat=2):
        if y <= x and (longest := x * x + y * y) in _LONGEST:
            for u, v in product(range(-reach, reach), repeat=2):
                corners = (0, 0), (x, y), (u, v)
                a, b, c = squared_sides(corners)
                if x * v != y * u and a < b < c == longest and _angles(shape := _shape(corners))[0] >= _SHARPEST:
                    found[shape][longest] = corners
    return {shape: list(sizes.values()) for shape, sizes in found.items()}


@cache
def _families() -> list[Shape]:
    return [shape for shape, sizes in _catalogue().items() if len(sizes) >= _FEWEST_SIZES]


def _nearest(model: Shape, shapes: Sequence[Shape]) -> list[Shape]:
    return sorted(set(shapes) - {model}, key=lambda shape: (round(math.dist(_angles(shape), _angles(model)), 6), shape))


def _near_misses(corners: Corners) -> list[Corners]:
    """The triangle with one corner moved by a step."""
    moved = [
        (*corners[:at], (x + across, y + down), *corners[at + 1 :])
        for at, (x, y) in enumerate(corners)
        for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1))
    ]
    return [each for each in moved if _shape(each) != _shape(corners)]


def _turned(rng: Rng, corners: Corners) -> Corners:
    across, down, way = (rng.choice((-1, 1)) for _ in range(3))
    turned = [(across * node[::way][0], down * node[::way][1]) for node in corners]
    return _from_origin(tuple(turned))[0]


def _from_origin(corners: Corners) -> tuple[Corners, Node]:
    """The corners in order, from the top left of their box, and where that was."""
    left, top = map(min, zip(*corners, strict=True))
    return tuple(sorted((x - left, y - top) for x, y in corners)), (left, top)


@cache
def _along(run: Node) -> list[Node]:
    """The nodes that are too near a side from the origin, which runs to the right or straight down."""
    box = product(range(run[0] + 1), range(min(run[1], 0), max(run[1], 0) + 1))
    return [node for node in box if distance_to_segment(node, (0, 0), run) < _CLEARANCE]


def _sides(corners: Corners) -> Iterator[tuple[int, list[Node]]]:
    """Each side's heading in degrees, and the nodes along it."""
    for (x, y), (u, v) in combinations(sorted(corners), 2):
        heading = round(math.degrees(math.atan2(v - y, u - x))) % 180
        yield heading, [(x + across, y + down) for across, down in _along((u - x, v - y))]


class _Paper:
    """Where the next triangle may lie, so that its corners and its crossings are plain."""

    def __init__(self, pitch: int, model: Corners, others: Sequence[Corners] = ()) -> None:
        self._size = columns, rows = steps_of(pitch)
        self._no_corner = np.zeros((columns + 1, rows + 1), dtype=bool)
        # By a side's heading, the nodes that it keeps clear of.
        self._no_side = np.zeros((180, columns + 1, rows + 1), dtype=bool)
        (width, height), (left, top) = np.ptp(model, axis=0), np.min(model, axis=0)
        self._no_side[:, left : left + width + 1, top : top + height + 1] = True
        for corners in (model, *others):
            self.lay(corners)

    def lay(self, corners: Corners) -> None:
        for heading, nodes in _sides(corners):
            xs, ys = np.array(nodes).T
            self._no_corner[xs, ys] = True
            self._no_side[np.arange(heading - _FLATTEST, heading + _FLATTEST + 1)[:, None] % 180, xs, ys] = True
        for x, y in corners:
            self._no_corner[x - 1 : x + 2, y - 1 : y + 2] = self._no_side[:, x, y] = True

    def room_for(self, corners: Corners) -> NDArray[np.bool_]:
        """For a triangle at the origin, whether it may be moved to each node."""
        across, down = (size - max(along) for size, along in zip(self._size, zip(*corners, strict=True), strict=True))
        barred = np.zeros((across, down), dtype=bool)
        barred[0] = barred[:, 0] = True
        for taken, nodes in ((self._no_corner, corners), *((self._no_side[way], its) for way, its in _sides(corners))):
            for x, y in nodes:
                barred |= taken[x : x + across, y : y + down]
        return ~barred

    def placed(self, rng: Rng, triangle: Corners) -> Corners:
        for _ in range(_TRIES_A_TRIANGLE):
            corners = _turned(rng, triangle)
            if len(room := np.argwhere(self.room_for(corners))):
                left, top = room[rng.randrange(len(room))].tolist()
                self.lay(laid := tuple((left + x, top + y) for x, y in corners))
                return laid
        raise Reject("a triangle finds no room")


def _rivals(rng: Rng, model: Shape, count: int, answers: range) -> list[Corners]:
    """Some share the ratio of two sides with the model, and one shape is commoner than it more often than not."""
    catalogue, shapes = _catalogue(), list[Shape]()
    for i, j in combinations(range(3), 2):
        alike = _nearest(model, [shape for shape in catalogue if shape[i] * model[j] == shape[j] * model[i]])[:2]
        shapes += rng.choices(alike, k=rng.randint(0, answers.start // 2 + 2)) if alike else []
    shapes += [_nearest(model, _families())[0]] * max(rng.choices(answers, k=3))
    rivals = [rng.choice(catalogue[shape]) for shape in shapes]
    near = [each for corners in catalogue[model] for each in _near_misses(corners)]
    return [*rivals, *rng.choices(near, k=count)][:count]


def scattered(rng: Rng, level: int, similar: int) -> Scatter:
    """The shaded triangle lies clear of the others, at the top left."""
    (pitch, count, answers), shape = LEVELS[level], rng.choice(_families())
    first, *copies = rng.choices(_catalogue()[shape], k=similar + 1)
    model = tuple((x + 1, y + 1) for x, y in _turned(rng, first))
    paper, triangles = _Paper(pitch, model), rng.shuffled([*copies, *_rivals(rng, shape, count - similar, answers)])
    # The large ones go first, as they would find no room later.
    triangles.sort(key=lambda corners: -sum(squared_sides(corners)))
    return Scatter(pitch, model, tuple(sorted(paper.placed(rng, each) for each in triangles)))


def with_a_copy_spoiled(scatter: Scatter, rng: Rng) -> Iterator[Scatter]:
    for copy in rng.shuffled(each for each in scatter.others if _shape(each) == _shape(scatter.model)):
        rest = [each for each in scatter.others if each != copy]
        paper = _Paper(scatter.pitch, scatter.model, rest)
        for moved in rng.shuffled(_near_misses(copy)):
            corners, (left, top) = _from_origin(moved)
            if paper.room_for(corners)[left : left + 1, top : top + 1].any():
                yield replace(scatter, others=tuple(sorted([*rest, tuple(sorted(moved))])))
