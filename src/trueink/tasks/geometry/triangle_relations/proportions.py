"""The length marked x, by a chain of proportions: in similar triangles, and at the bisectors of angles."""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from typing import Any

from trueink.authoring import Integer, Rng
from trueink.picture import Point
from trueink.tasks.geometry.diagram import Angle, Diagram, Mesh, drawn
from trueink.tasks.geometry.gluing import Gadget, Growth
from trueink.tasks.geometry.length_chains import WITH_FACTORS, Chain, span_of
from trueink.tasks.geometry.reckoning import Rule
from trueink.tasks.geometry.strokes import towards, unit
from trueink.tasks.geometry.triangle_relations.scene import SCENE, is_triangle, require_triangles

Corners = tuple[Point, Point, Point]


def _similar(rng: Rng, scale: float, is_mirrored: bool) -> dict[str, Any]:
    """The points, lines and marks of triangles VAB and VMN. With a negative scale they lie on opposite sides of V."""
    a, b = 1 + 0j, rng.uniform(0.8, 1.25) * towards(rng.uniform(48, 80))
    m, n = (unit(b), complex(abs(b))) if is_mirrored else (a, b)
    marks = {"parallels": ("AB", "MN")} if not is_mirrored and rng.chance(0.65) else {"equal_angles": ("VAB", "VMN")}
    arms = ("VM", "VN") if scale > 0 else ("AN", "BM") if is_mirrored else ("AM", "BN")
    return {"points": {"V": 0j, "A": a, "B": b, "M": scale * m, "N": scale * n}, "lines": ("AB", "MN", *arms), **marks}


def hourglass(rng: Rng) -> Gadget:
    """Both far sides at V have a length, so that only the marks tell which of them matches VA."""
    is_mirrored = rng.chance(0.5)
    shape = _similar(rng, -(rng.uniform(1.15, 1.7) ** rng.choice((-1, 1))), is_mirrored)
    if rng.chance(0.4):
        return Gadget(pieces=("VA", "VB", "VM", "VN"), holds=lambda va, vb, vm, vn: va * vn == vb * vm, **shape)
    return Gadget(
        pieces=("VA", "AB", "VM", "MN", "VN"),
        holds=lambda va, ab, vm, mn, vn: va * mn == ab * vm and is_triangle(vm, mn, vn),
        spare=("VN",),
        **shape,
    )


def nested(rng: Rng) -> Gadget:
    shape = _similar(rng, rng.uniform(1.5, 2.2), is_mirrored=False)
    if rng.chance(0.3):
        pieces = ("VA", "AM", "VB", "BN")
        return Gadget(pieces=pieces, holds=lambda va, am, vb, bn: va * bn == am * vb, deduced=("AM", "BN"), **shape)
    pieces = ("VA", "AM", "AB", "MN")
    return Gadget(pieces=pieces, holds=lambda va, am, ab, mn: va * mn == (va + am) * ab, deduced=pieces[1:], **shape)


def nested_and_mirrored(rng: Rng) -> Gadget:
    shape = _similar(rng, rng.uniform(1.8, 2.3), is_mirrored=True)
    return Gadget(
        pieces=("VA", "VB", "BM", "AB", "MN"),
        holds=lambda va, vb, bm, ab, mn: va * mn == (vb + bm) * ab and is_triangle(va, vb, ab) and vb * mn > va * ab,
        deduced=("BM", "AB", "MN"),
        **shape,
    )


def _equal_angles(diagram: Diagram) -> Iterator[tuple[Angle, Angle]]:
    return ((a, b) for a, b in combinations(sorted(diagram.angles), 2) if diagram.angles[a] == diagram.angles[b])


def _share_their_apex(mesh: Mesh, first: Corners, second: Corners) -> bool:
    """Whether two triangles have one angle at their first corner, or vertically opposite ones."""
    lines = [{mesh.line(corners[0], end) for end in corners[1:]} for corners in (first, second)]
    if first[0] != second[0] or lines[0] != lines[1] or None in lines[0] or len(lines[0]) < 2:
        return False
    one, other = (abs(drawn((a, apex, b)) - 180) for apex, a, b in (first, second))
    return abs(one - other) < 1


def _similar_pairs(diagram: Diagram) -> Iterator[tuple[str, Corners, Corners]]:
    """Each with its reason, and with its corners in matching order."""
    mesh = diagram.mesh
    for one, other in diagram.parallels:
        for (a, b), (m, n) in product(combinations(mesh.on_line[one], 2), permutations(mesh.on_line[other], 2)):
            if (left := mesh.line(a, m)) and (right := mesh.line(b, n)):
                for apex in set(mesh.on_line[left]) & set(mesh.on_line[right]):
                    yield "parallel", (apex, a, b), (apex, m, n)
    for pair in _equal_angles(diagram):
        at_one, at_other = (
            [
                (apex, vertex, far)
                for toward, away in permutations((first, second))
                for apex, far in product(mesh.along(vertex, toward), mesh.along(vertex, away))
            ]
            for first, vertex, second in pair
        )
        yield from (("equal_angles", *each) for each in product(at_one, at_other) if _share_their_apex(mesh, *each))


def similarities(diagram: Diagram) -> Iterator[Rule]:
    for kind, first, second in _similar_pairs(diagram):
        sides = [[span_of(diagram, *ends) for ends in combinations(corners, 2)] for corners in (first, second)]
        for i, j in combinations(range(3), 2):
            yield Rule(kind, (sides[0][i], sides[1][j], sides[0][j], sides[1][i]), parts=(first, second))


SIMILAR_TRIANGLES_SIDE_LENGTH = Chain(
    Growth((hourglass, hourglass, nested, nested_and_mirrored), ((1, 0), (2, 0), (3, 0), (4, 1), (6, 1))),
    similarities,
    require_triangles,
).task(SCENE, "How long is x, by a chain of similar triangles, some of them mirrored?", Integer(WITH_FACTORS))


def bisected(rng: Rng) -> Gadget:
    b, c = 1 + 0j, rng.uniform(1.05, 1.5) * towards(rng.uniform(58, 105))
    return Gadget(
        {"A": 0j, "B": b, "C": c, "D": b + (c - b) / (1 + abs(c))},
        ("AB", "AC", "BC", "AD"),
        ("AB", "AC", "BD", "DC"),
        lambda ab, ac, bd, dc: ab * dc == ac * bd and is_triangle(ab, ac, bd + dc),
        equal_angles=("BAD", "DAC"),
    )


def bisections(diagram: Diagram) -> Iterator[Rule]:
    mesh = diagram.mesh
    for pair in _equal_angles(diagram):
        for (first, apex, middle), (start, vertex, last) in permutations(pair):
            if (apex, middle) == (vertex, start):
                for b, d, c in product(*(mesh.along(apex, end) for end in (first, middle, last))):
                    if (base := mesh.line(b, c)) and d in mesh.on_line[base]:
                        spans = tuple(span_of(diagram, *ends) for ends in ((apex, b), (d, c), (apex, c), (b, d)))
                        yield Rule("bisector", spans, parts=((apex, d), (apex, b, c)))


ANGLE_BISECTOR_SEGMENT_VALUE = Chain(
    Growth((bisected,), ((1, 0), (2, 0), (3, 0), (5, 1), (8, 1))), bisections, require_triangles
).task(SCENE, "How long is x, by a chain of triangles that each have an angle bisected?", Integer(WITH_FACTORS))
