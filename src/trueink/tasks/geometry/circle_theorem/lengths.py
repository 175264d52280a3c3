"""The length marked x: by the power of a point, and by equal tangents."""

import math
from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise

from trueink.authoring import Integer, Rng
from trueink.picture import Point
from trueink.tasks.geometry.circle_theorem.scene import SCENE
from trueink.tasks.geometry.diagram import Circle, Diagram, Mesh, Segment
from trueink.tasks.geometry.gluing import Gadget, Growth
from trueink.tasks.geometry.length_chains import WITH_FACTORS, Chain
from trueink.tasks.geometry.reckoning import Rule, stretch
from trueink.tasks.geometry.strokes import meeting, towards

UNIT_CIRCLE = ((0j, 1.0),)


def _cuts(start: complex, heading: float) -> tuple[complex, complex]:
    """Where a line from a point meets the unit circle, in the order of its heading."""
    way = towards(heading)
    nearest = start - way * (start / way).real
    half = math.sqrt(1 - abs(nearest) ** 2)
    return nearest - half * way, nearest + half * way


def crossing_chords(rng: Rng) -> Gadget:
    crossing, heading = complex(rng.uniform(0.2, 0.5)), rng.uniform(0, 180)
    ends = *_cuts(crossing, heading), *_cuts(crossing, heading + rng.uniform(45, 135))
    points = dict(zip("PABCD", (crossing, *ends), strict=True))
    return Gadget(
        points, ("AB", "CD"), ("PA", "PB", "PC", "PD"), lambda a, b, c, d: a * b == c * d, circles=UNIT_CIRCLE
    )


def _outside(rng: Rng) -> tuple[complex, float]:
    """A point left of the unit circle, and the heading of a tangent from it."""
    distance = rng.uniform(1.75, 2.4)
    return complex(-distance), math.degrees(math.asin(1 / distance))


def two_secants(rng: Rng) -> Gadget:
    start, widest = _outside(rng)
    ends = *_cuts(start, widest * rng.uniform(0.55, 0.85)), *_cuts(start, -widest * rng.uniform(0.35, 0.8))
    return Gadget(
        dict(zip("PABCD", (start, *ends), strict=True)),
        ("PB", "PD"),
        ("PA", "AB", "PC", "CD"),
        lambda a, ab, c, cd: a * (a + ab) == c * (c + cd),
        deduced=("AB", "CD"),
        circles=UNIT_CIRCLE,
    )


def tangent_and_secant(rng: Rng) -> Gadget:
    start, widest = _outside(rng)
    ends = towards(widest + 90), *_cuts(start, -widest * rng.uniform(0, 0.75))
    return Gadget(
        dict(zip("PTAB", (start, *ends), strict=True)),
        ("PT", "PB"),
        ("PT", "PA", "AB"),
        lambda t, a, ab: t * t == a * (a + ab),
        deduced=("PT", "AB"),
        circles=UNIT_CIRCLE,
    )


def _met(mesh: Mesh, line: Segment, circle: Circle) -> tuple[Point, ...]:
    """The dots where a line cuts a circle. A tangent's one point counts twice."""
    if touch := mesh.touches.get((line, circle)):
        return touch, touch
    return tuple(dot for dot in mesh.on_line[line] if dot in mesh.on_circle[circle])


def powers(diagram: Diagram) -> Iterator[Rule]:
    mesh = diagram.mesh
    for circle, rim in mesh.on_circle.items():
        lines = dict.fromkeys(line for dot in rim for line in mesh.lines_at[dot])
        cuts = {line: ends for line in lines if len(ends := _met(mesh, line, circle)) == 2}
        for pair in combinations(cuts, 2):
            for dot in (dot for dot in mesh.on_line[pair[0]] if dot in mesh.on_line[pair[1]] and dot not in rim):
                spans = tuple(stretch(line, dot, end) for line in pair for end in cuts[line])
                is_inside = math.dist(dot, circle.centre) < circle.radius
                kind = "chords" if is_inside else "secant_lengths" if len(set(spans)) == 4 else "tangent_and_secant"
                yield Rule(kind, spans, parts=((dot,),))


SECANT_SECANT_LENGTH_VALUE = Chain(
    Growth(
        (crossing_chords, two_secants, two_secants, tangent_and_secant),
        ((1, 0), (2, 0), (3, 0), (5, 1), (7, 2)),
        at_x=(crossing_chords,),
        dense_from=3,
    ),
    powers,
).task(SCENE, "How long is x, by a chain of crossing chords, secants and tangents?", Integer(WITH_FACTORS))


def _round_a_circle(turns: list[float], is_closed: bool) -> Gadget:
    """Tangents from the dot S round to the dot E, or back to S, that touch the circle so many degrees apart."""
    touches = [towards(degrees) for degrees in accumulate(turns, initial=0.0)]
    corners = [meeting((a, a + 1j * a), (b, b + 1j * b)) for a, b in pairwise(touches)]
    names = "ABCD"[: len(corners)]
    points = {"S": touches[0], **dict(zip(names, corners, strict=True))} | ({} if is_closed else {"E": touches[-1]})
    pieces = ["".join(pair) for pair in pairwise(f"S{names}{'S' if is_closed else 'E'}")]

    def holds(tangent: int, *sides: int) -> bool:
        for side in sides[:-1]:
            if (tangent := side - tangent) <= 0:
                return False
        return tangent == sides[-1]

    lines = [*pieces[1:-1], names[0] + names[-1]] if is_closed else pieces
    return Gadget(points, lines, pieces, holds, circles=UNIT_CIRCLE)


def open_tangents(rng: Rng) -> Gadget:
    return _round_a_circle([rng.uniform(85, 135) for _ in range(2)], is_closed=False)


def tangential_polygon(rng: Rng) -> Gadget:
    weights = [rng.uniform(0.8, 1.2) for _ in range(rng.choice((3, 3, 4)))]
    return _round_a_circle([360 * weight / sum(weights) for weight in weights], is_closed=True)


def equal_tangents(diagram: Diagram) -> Iterator[Rule]:
    mesh = diagram.mesh
    for ((one, circle), a), ((other, its_circle), b) in combinations(mesh.touches.items(), 2):
        if circle == its_circle:
            for dot in (dot for dot in mesh.on_line[one] if dot in mesh.on_line[other]):
                yield Rule("equal_tangents", (stretch(one, dot, a), stretch(other, dot, b)), (1, -1), 0, ((dot,),))


TANGENT_LENGTH_VALUE = Chain(
    Growth((open_tangents, tangential_polygon), ((1, 0), (2, 0), (3, 0), (6, 1), (9, 2)), in_proportion=False),
    equal_tangents,
).task(SCENE, "How long is x, by a chain of equal tangents round several circles?", Integer(range(8, 37)))
