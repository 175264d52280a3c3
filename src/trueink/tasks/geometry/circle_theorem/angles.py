"""The size of the angle marked x, found by way of the arcs that the angles stand on."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from trueink.authoring import Integer, Rng, Shortcut, Solution, Step, Task, TaskParams, least, only, require
from trueink.picture import Point
from trueink.tasks.geometry.circle_theorem import wheels
from trueink.tasks.geometry.circle_theorem.scene import SCENE, sizes
from trueink.tasks.geometry.diagram import ON, UNKNOWN, Angle, Circle, Diagram, Mesh, Sheet, drawn, place
from trueink.tasks.geometry.reckoning import Derivation, Reckoning, Rule, Span


def _span(angle: Angle) -> Span:
    return Span("angle", angle[1], angle[0], angle[2])


def _of_an_angle(mesh: Mesh, angle: Angle, circle: Circle) -> Rule | None:
    """How it follows from arcs of this circle, if its arms meet that at dots."""
    arc, own, vertex, rim = partial(Span, "arc", circle), _span(angle), angle[1], mesh.on_circle[circle]
    lines = [mesh.arm(vertex, end)[0] for end in angle[::2]]
    ahead = [[dot for dot in mesh.along(vertex, end) if dot in rim] for end in angle[::2]]
    touching = [(line, circle) in mesh.touches for line in lines]
    if vertex in rim:
        ahead = [[vertex] if is_tangent else dots for dots, is_tangent in zip(ahead, touching, strict=True)]
    if not all(ahead):
        return None
    (near_a, *_), (near_b, *_), (*_, a), (*_, b) = *ahead, *ahead
    parts = ((vertex,),)
    if vertex in rim:
        return Rule("tangent_and_chord" if any(touching) else "inscribed", (own, arc(a, b)), (2, -1), 0, parts)
    if math.dist(vertex, circle.centre) < ON:
        return Rule("central", (own, arc(a, b)), (1, -1), 0, parts)
    if all(touching):
        return Rule("two_tangents", (own, arc(b, a)), (1, 1), 180, parts)
    cuts = [[dot for dot in mesh.on_line[line] if dot in rim] for line in lines]
    if min(map(len, cuts)) < 2:
        return None
    if math.dist(vertex, circle.centre) > circle.radius:
        return Rule("secants", (own, arc(a, b), arc(near_b, near_a)), (2, -1, 1), 0, parts)
    behind = [next(dot for dot in dots if dot != end) for dots, end in zip(cuts, (a, b), strict=True)]
    return Rule("crossing_chords", (own, arc(a, b), arc(*behind)), (2, -1, -1), 0, parts)


def _across_circles(mesh: Mesh, first: Circle, second: Circle) -> Iterator[Rule]:
    """Two lines through a point that the circles share cut off arcs of the same size from both."""
    for pivot in (dot for dot in mesh.on_circle[first] if dot in mesh.on_circle[second]):
        cuts: list[list[Point]] = [
            [
                dot
                for circle in (first, second)
                for dot in mesh.on_line[line]
                if dot in mesh.on_circle[circle] and dot != pivot
            ]
            for line in mesh.lines_at[pivot]
        ]
        for (a, image_a), (b, image_b) in combinations([ends for ends in cuts if len(set(ends)) == 2], 2):
            arcs = Span("arc", first, a, b), Span("arc", second, image_a, image_b)
            yield Rule("carried", arcs, (1, -1), 0, ((a, image_a), (b, image_b), (pivot,)))


def rules(diagram: Diagram) -> Iterator[Rule]:
    mesh = diagram.mesh
    for angle in sorted(diagram.angles):
        yield from filter(None, (_of_an_angle(mesh, angle, circle) for circle in diagram.circles))
    for circle in diagram.circles:
        for centre in (dot for dot in diagram.dots if math.dist(dot, circle.centre) < ON):
            for line in mesh.lines_at[centre]:
                if len(ends := tuple(dot for dot in mesh.on_line[line] if dot in mesh.on_circle[circle])) == 2:
                    yield Rule("diameter", (Span("arc", circle, *ends),), (1,), 180, (ends,))
    for first, second in combinations(diagram.circles, 2):
        yield from _across_circles(mesh, first, second)


def _asked(diagram: Diagram) -> Angle:
    return only((angle for angle, words in diagram.angles.items() if words == UNKNOWN), "angle marked x")


def _derivation(diagram: Diagram) -> Derivation:
    reckoning = Reckoning({_span(angle): size for angle, size in sizes(diagram).items()}, rules(diagram))
    return Derivation(reckoning, [_span(_asked(diagram))])


def solve(diagram: Diagram) -> Solution:
    derivation = _derivation(diagram)
    answer, needed = derivation.reckoning[derivation.goals[0]], derivation.needed()
    require(answer.denominator == 1 and needed, "x is no whole number, or needs no given")
    steps = [Step("arcs"), *derivation.explained(diagram)]
    findings = {"deductions": len(derivation.deductions)}
    return Solution(int(answer), [place(span.track) for span in needed], steps, findings)


def _measured(diagram: Diagram) -> int:
    return round(drawn(_asked(diagram)))


def _unwarped(diagram: Diagram) -> int:
    """The picture's size, corrected by the smooth shift of points round each circle that best explains the givens."""
    found = {rule.spans[0]: rule for rule in rules(diagram)}

    def wave(point: Point, circle: Circle) -> complex:
        return (complex(*point) - complex(*circle.centre)) ** 2 / circle.radius**2

    def response(angle: Angle) -> list[float]:
        rule, shifts = found[_span(angle)], dict.fromkeys(diagram.circles, 0j)
        for arc, weight in zip(rule.spans[1:], rule.weights[1:], strict=True):
            shifts[arc.track] += weight / rule.weights[0] * (wave(arc.start, arc.track) - wave(arc.end, arc.track))
        return [part for shift in shifts.values() for part in (shift.real, shift.imag)]

    given, asked = sizes(diagram), _asked(diagram)
    errors = [size - drawn(angle) for angle, size in given.items()]
    warp = np.linalg.lstsq(np.array([response(angle) for angle in given]), np.array(errors), rcond=0.05)[0]
    return round(drawn(asked) + float(warp @ response(asked)))


def _snapped(diagram: Diagram, count: int) -> set[int] | None:
    """Of the sizes that so many printed numbers make, by any signs and half turns, those nearest the picture's."""
    sums = [{0}, *(set[int]() for _ in range(count))]
    for number in sizes(diagram).values():
        for taken in range(count, 0, -1):
            sums[taken] |= {(total + signed) % 180 for total in sums[taken - 1] for signed in (number, -number)}
    seen = _measured(diagram)
    return least({size: abs(size - seen) for size in sums[count]}) or None


def _of_each(made: Callable[[int], tuple[int, ...]]) -> Callable[[Diagram], set[int]]:
    return lambda diagram: {size for number in sizes(diagram).values() for size in made(number)}


def _task(question: str, sample: Callable[[Rng, TaskParams], Sheet]) -> Task:
    return Task(
        SCENE,
        question,
        solve,
        answer=Integer(among=60, unit="degrees"),
        annotation="point_set",
        sample=sample,
        identity=lambda diagram: sorted(sizes(diagram).values()),
        shortcuts=(
            Shortcut("measure the picture", _measured),
            Shortcut("measure, and correct by how the givens differ from their pictures", _unwarped),
            *(
                Shortcut(f"measure, and snap to what {n} of the numbers make", partial(_snapped, count=n))
                for n in (1, 2, 3)
            ),
            Shortcut("half or twice a printed number", _of_each(lambda number: (number // 2, 2 * number))),
            Shortcut("a printed number, or 180 less it", _of_each(lambda number: (number, 180 - number))),
            Shortcut("make all the givens up to half turns", lambda diagram: -sum(sizes(diagram).values()) % 180),
        ),
    )


MULTI_STEP_ANGLE_VALUE = _task("How large is the marked angle, among chords, tangents and secants?", wheels.one_circle)
CYCLIC_POLYGON_ANGLE_VALUE = _task(
    "How large is one angle of a polygon in a circle, whose sides may cross?", wheels.polygon
)
TWO_CIRCLE_ANGLE_VALUE = _task(
    "How large is the marked angle, when its givens lie on two circles that meet?", wheels.two_circles
)
