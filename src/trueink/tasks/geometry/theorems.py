"""The school theorems about angles, wherever a figure's lines and marks let them apply. Each is a linear equation."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from trueink.picture.outline import angle_between
from trueink.tasks.geometry.figure import Angle, Figure, Fold, Line, Mesh, Side, ends_of, in_order
from trueink.tasks.geometry.plane import leftness

_POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon"}


class Theorem(NamedTuple):
    """The angles, each times its weight, add up to `total`. `kind` is the key of its wording, and `parts` fill that."""

    kind: str
    weights: Mapping[Angle, int]
    total: int
    parts: tuple[str, ...] = ()


class Theorems:
    """Those of one figure, and for each angle the indices of those that are about it."""

    def __init__(self, listed: list[Theorem]) -> None:
        self.listed, self.about = listed, dict[Angle, list[int]]()
        for index, theorem in enumerate(listed):
            for angle in theorem.weights:
                self.about.setdefault(angle, []).append(index)


def theorems(figure: Figure) -> Theorems:
    """Those that a tutor would sooner use come first."""
    return _theorems(figure.mesh, figure.parallels, figure.equal_sides, figure.folds)


@lru_cache(maxsize=16)
def _theorems(
    mesh: Mesh,
    parallels: tuple[tuple[Line, ...], ...],
    equal_sides: tuple[tuple[Side, ...], ...],
    folds: tuple[Fold, ...],
) -> Theorems:
    pairs = [pair for group in parallels for pair in combinations(group, 2)]
    listed = [
        *of_ticks_and_folds(mesh, equal_sides, folds),
        *(theorem for vertex in mesh.points for theorem in _at_a_point(mesh, vertex)),
        *(theorem for pair in pairs for theorem in across_parallels(mesh, *pair)),
        *(theorem for corners in _convex_polygons(mesh) for theorem in _in_a_polygon(mesh, corners)),
        *(theorem for pair in pairs for theorem in _at_a_bend(mesh, *pair)),
    ]
    return Theorems(listed)


def of_ticks_and_folds(mesh: Mesh, equal_sides: Iterable[tuple[Side, ...]], folds: Iterable[Fold]) -> Iterator[Theorem]:
    for fold in folds:
        yield from _in_a_fold(mesh, fold)
    for group in equal_sides:
        yield from _in_isosceles_triangles(mesh, group)


def _at_a_point(mesh: Mesh, vertex: str) -> Iterator[Theorem]:
    def angle(first: str, second: str) -> Angle:
        return mesh.angle(first, vertex, second)

    arms = mesh.arms[vertex]
    straight = [(a, b) for a, b in combinations(arms, 2) if mesh.is_straight(a, vertex, b)]
    for (a, b), (c, d) in combinations(straight, 2):
        yield Theorem("vertical", {angle(a, c): 1, angle(b, d): -1}, 0)
        yield Theorem("vertical", {angle(a, d): 1, angle(b, c): -1}, 0)
    for a, b in [*straight, *(pair[::-1] for pair in straight)]:
        on_one_side = [arm for arm in arms if arm not in (a, b) and mesh.drawn(a + vertex + arm) < 180]
        on_one_side.sort(key=lambda arm: mesh.drawn(a + vertex + arm))
        for c in on_one_side:
            yield Theorem("straight", {angle(a, c): 1, angle(c, b): 1}, 180, (a + vertex + b,))
        for c, d in combinations(on_one_side, 2):
            yield Theorem("straight", {angle(a, c): 1, angle(c, d): 1, angle(d, b): 1}, 180, (a + vertex + b,))
    for a, b, c in combinations(arms, 3):
        if not any(pair in straight for pair in ((a, b), (b, c), (a, c))):
            small, middling, large = sorted((angle(a, b), angle(b, c), angle(a, c)), key=mesh.drawn)
            if mesh.drawn(small) + mesh.drawn(middling) < 180:
                yield Theorem("parts", {large: 1, small: -1, middling: -1}, 0, (large,))
            else:
                yield Theorem("full_turn", {large: 1, small: 1, middling: 1}, 360, (vertex,))


def _convex_polygons(mesh: Mesh) -> Iterator[str]:
    """The corners of each, clockwise from the first in the alphabet. The triangles come first."""
    heading = mesh.heading
    joined: dict[str, list[str]] = {name: [] for name in mesh.points}
    for pair in sorted(heading):
        joined[pair[0]].append(pair[1])
    # Each way comes with how far it has turned so far.
    ways = [(start + end, 0.0) for start in joined for end in joined[start] if end > start]
    for _ in _POLYGONS:
        longer = []
        for way, turned in ways:
            for corner in joined[way[-1]]:
                if corner > way[0] and corner not in way:
                    bend = (heading[way[-1] + corner] - heading[way[-2:]]) % 360
                    if 1 < bend < 179 and turned + bend < 360:
                        longer.append((way + corner, turned + bend))
        ways = longer
        for way, turned in ways:
            if (closing := heading.get(way[-1] + way[0])) is not None:
                bends = (closing - heading[way[-2:]]) % 360, (heading[way[:2]] - closing) % 360
                if all(1 < bend < 179 for bend in bends) and turned + sum(bends) < 361:
                    yield way


def _interior_angles(mesh: Mesh, corners: str) -> list[Angle]:
    return [
        mesh.angle(corners[index - 1], corner, corners[(index + 1) % len(corners)])
        for index, corner in enumerate(corners)
    ]


def _in_a_polygon(mesh: Mesh, corners: str) -> Iterator[Theorem]:
    angles = _interior_angles(mesh, corners)
    yield Theorem(_POLYGONS[len(corners)], dict.fromkeys(angles, 1), 180 * (len(corners) - 2), (corners,))
    if len(corners) == 3:
        for inside in angles:
            vertex, remote = inside[1], {angle: -1 for angle in angles if angle != inside}
            for arm, other in permutations(inside[::2]):
                for beyond in mesh.arms[vertex]:
                    if beyond != arm and mesh.is_straight(arm, vertex, beyond):
                        outside = mesh.angle(beyond, vertex, other)
                        yield Theorem("exterior", {outside: 1, **remote}, 0, (corners, outside))


def _in_isosceles_triangles(mesh: Mesh, equal: tuple[Side, ...]) -> Iterator[Theorem]:
    for apex in mesh.points:
        for left, right in combinations([arm for arm in mesh.arms[apex] if in_order(apex + arm) in equal], 2):
            if left + right in mesh.line and not mesh.is_straight(left, apex, right):
                top, *base = _interior_angles(mesh, apex + left + right)
                parts = (apex + left + right, apex + left, apex + right)
                yield Theorem("base_angles", {base[0]: 1, base[1]: -1}, 0, parts)
                yield from (Theorem("isosceles", {angle: 2, top: 1}, 180, parts) for angle in base)


def _in_a_fold(mesh: Mesh, fold: Fold) -> Iterator[Theorem]:
    crease = fold.flap[:2]
    for after, before in zip(_interior_angles(mesh, fold.flap), _interior_angles(mesh, fold.before), strict=True):
        yield Theorem("folded", {after: 1, before: -1}, 0, (crease, before, after))
    for end, other, neighbour in ((crease[0], crease[1], -1), (crease[1], crease[0], 2)):
        arms = fold.flap[neighbour], fold.before[neighbour]
        whole, halves = mesh.angle(arms[0], end, arms[1]), [mesh.angle(arm, end, other) for arm in arms]
        if mesh.drawn(halves[0]) < 89:
            yield from (Theorem("halved", {whole: 1, half: -2}, 0, (crease, whole)) for half in halves)


def _arms_along(mesh: Mesh, vertex: str, line: Line) -> list[str]:
    return [arm for arm in mesh.arms[vertex] if arm in line]


def _same_way(mesh: Mesh, first: str, second: str) -> bool:
    """For two arms that are parallel or in line: whether they point alike, rather than opposite ways."""
    return angle_between(mesh.heading[first], mesh.heading[second]) < 90


def across_parallels(mesh: Mesh, first: Line, second: Line) -> Iterator[Theorem]:
    """What each transversal would give, were these two lines parallel."""
    parts = (ends_of(first), ends_of(second))
    for p, q in product(first, second):
        if transversal := mesh.line.get(p + q):
            at_p = product(_arms_along(mesh, p, first), _arms_along(mesh, p, transversal))
            at_q = product(_arms_along(mesh, q, second), _arms_along(mesh, q, transversal))
            for (a, b), (c, d) in product(at_p, at_q):
                one, other = mesh.angle(a, p, b), mesh.angle(c, q, d)
                along, across = _same_way(mesh, p + a, q + c), _same_way(mesh, p + b, q + d)
                interior = b == mesh.toward[p + q] and d == mesh.toward[q + p]
                if along == across:
                    yield Theorem("corresponding" if along else "alternate", {one: 1, other: -1}, 0, parts)
                elif interior:
                    yield Theorem("co_interior", {one: 1, other: 1}, 180, parts)


def _at_a_bend(mesh: Mesh, first: Line, second: Line) -> Iterator[Theorem]:
    """A way from one parallel to the other that bends between them. A third parallel through the bend solves it."""
    for bend in mesh.points:
        if bend in first + second or not _lies_between(mesh, bend, first, second):
            continue
        starts, ends = ([name for name in line if name + bend in mesh.line] for line in (first, second))
        for p, q in product(starts, ends):
            for a, c in product(_arms_along(mesh, p, first), _arms_along(mesh, q, second)):
                if _same_way(mesh, p + a, q + c) and not mesh.is_straight(p, bend, q):
                    one, other, whole = mesh.angle(a, p, bend), mesh.angle(c, q, bend), mesh.angle(p, bend, q)
                    parts = (ends_of(first), ends_of(second), bend, whole)
                    if mesh.drawn(one) + mesh.drawn(other) < 180:
                        yield Theorem("bend", {whole: 1, one: -1, other: -1}, 0, parts)
                    else:
                        yield Theorem("wide_bend", {whole: 1, one: 1, other: 1}, 360, parts)


def _lies_between(mesh: Mesh, name: str, first: Line, second: Line) -> bool:
    def side(point: str, line: Line) -> float:
        return leftness(mesh.points[point], mesh.points[line[0]], mesh.points[line[-1]])

    return all(side(name, line) * side(other[0], line) > 0 for line, other in permutations((first, second)))
