import math
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely
import sympy
from support.diagrams import Lengths, check_witnesses, dots_on, puzzle, shifted, with_two_swapped, without
from support.faults import with_drawing

import trueink
from trueink.errors import Reject
from trueink.tasks.geometry.circle_theorem import angles, lengths
from trueink.tasks.geometry.diagram import drawn, place

every_level = pytest.mark.parametrize("level", range(1, 6))


def heading(start, end):
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def on(circle, dots):
    return [dot for dot in dots if abs(math.dist(dot, circle.centre) - circle.radius) < 1]


def touches(line, circle):
    stroke, centre = shapely.LineString(line), shapely.Point(circle.centre)
    nearest = stroke.interpolate(stroke.project(centre)).coords[0]
    is_square = abs(math.cos(math.radians(heading(*line) - heading(circle.centre, nearest)))) < 0.02
    return nearest if is_square and abs(stroke.distance(centre) - circle.radius) < 1 else None


def x_in_terms_of_the_givens(diagram):
    """The second route knows no theorem. Lines have unknown headings, and dots unknown bearings from their centres."""
    headings, bearings, equations, sizes = {line: sympy.Dummy() for line in diagram.lines}, {}, [], {}
    for line, its_heading in headings.items():
        dots = dots_on(line, diagram.dots)
        for circle in diagram.circles:
            ends = on(circle, dots)
            is_radial = any(math.dist(dot, circle.centre) < 1 for dot in dots)
            fixing = [[end] for end in ends] if is_radial or touches(line, circle) else [ends] if len(ends) == 2 else []
            for points in fixing:
                mean = sum(bearings.setdefault((circle, at), sympy.Dummy()) for at in points) / len(points)
                seen = sum(heading(circle.centre, at) for at in points) / len(points)
                equations.append(its_heading - mean - 90 * round((heading(*line) - seen) / 90))
    for (first, vertex, second), words in diagram.angles.items():
        one, other = (next(k for k in headings if end in k and dots_on(k, [vertex])) for end in (first, second))
        seen = (heading(vertex, second) - heading(vertex, first)) % 360
        sizes[place(vertex)] = size = sympy.Symbol(f"{words} at {vertex}")
        half_turns = round((seen - heading(*other) + heading(*one)) / 180)
        equations.append(headings[other] - headings[one] + 180 * half_turns - size)
    [x] = [size for size in sizes.values() if size.name.startswith("x")]
    [solution] = sympy.linsolve(equations, [x, *headings.values(), *bearings.values()])
    return solution[0], sizes


@every_level
@pytest.mark.parametrize("task", ["multi_step_angle_value", "cyclic_polygon_angle_value", "two_circle_angle_value"])
def test_the_witnesses_fix_just_one_angle(task, level):
    made = puzzle(f"circle_theorem/{task}", level)
    x, sizes = x_in_terms_of_the_givens(made.seen)
    assert x.free_symbols == {sizes[name] for name in made.solution.witnesses}
    assert x.xreplace({size: int(size.name.partition("°")[0]) for size in x.free_symbols}) == made.solution.answer


@every_level
def test_powers_of_points_fix_just_one_length(level):
    made = puzzle("circle_theorem/secant_secant_length_value", level)
    length, equations = Lengths(made.seen), []
    for circle in made.seen.circles:
        powers = {}
        for line, run in zip(made.seen.lines, length.runs, strict=True):
            if len(ends := on(circle, run) * (2 if touches(line, circle) else 1)) == 2:
                for dot in set(run) - set(ends):
                    powers.setdefault(dot, []).append(length(dot, ends[0]) * length(dot, ends[1]))
        equations += [a - b for each in powers.values() for a, b in pairwise(each)]
    assert length.solved(equations) == made.solution.answer
    check_witnesses(made, lengths.SECANT_SECANT_LENGTH_VALUE.solve)


@every_level
def test_equal_tangents_fix_just_one_length(level):
    """Each dot has one unknown tangent length to each circle, and a stretch of a tangent is a sum or a difference."""
    made = puzzle("circle_theorem/tangent_length_value", level)
    length, tangents, equations = Lengths(made.seen), {}, []
    for line, run in zip(made.seen.lines, length.runs, strict=True):
        for circle in (circle for circle in made.seen.circles if touches(line, circle)):
            touch = math.dist(line[0], touches(line, circle))
            beyond = {dot: sympy.sign(round((math.dist(line[0], dot) - touch) / 4)) for dot in run}
            at = {dot: beyond[dot] * tangents.setdefault((circle, dot), sympy.Dummy()) for dot in run}
            equations += [at[b] - at[a] - length(a, b) for a, b in pairwise(run)]
    unknowns = {symbol for equation in equations for symbol in equation.free_symbols} - {length.x}
    [solution] = sympy.linsolve(equations, [length.x, *unknowns])
    assert solution[0] == made.solution.answer
    check_witnesses(made, lengths.TANGENT_LENGTH_VALUE.solve)


def test_sizes_that_put_the_points_in_another_order_are_rejected():
    diagram = puzzle("circle_theorem/cyclic_polygon_angle_value", 2).seen
    with pytest.raises(Reject, match="no such figure"):
        angles.solve(
            replace(diagram, angles={k: "x" if words == "x" else "20°" for k, words in diagram.angles.items()})
        )


def _arc_to_another_arm(draw, sheet, look):
    """An arc that spans two wedges stops at the line between them."""
    diagram, mesh = sheet.diagram, sheet.diagram.mesh
    old, new = next(
        (angle, mesh.angle(*angle[:2], end))
        for angle in diagram.angles
        for line in mesh.lines_at[angle[1]]
        for end in line
        if end not in angle and 0 < (heading(angle[1], end) - heading(angle[1], angle[0])) % 360 < drawn(angle)
    )
    labels = {new if angle == old else angle: words for angle, words in diagram.angles.items()}
    spots, radii = {**sheet.spots, ("angle", new): sheet.spots["angle", old]}, {**sheet.radii, new: sheet.radii[old]}
    return draw(sheet._replace(diagram=replace(diagram, angles=labels), spots=spots, radii=radii), look)


@pytest.mark.parametrize(
    ("task", "level", "wrong"),
    [
        ("multi_step_angle_value", 5, _arc_to_another_arm),
        ("multi_step_angle_value", 2, without("arc-0")),
        ("cyclic_polygon_angle_value", 3, with_two_swapped("angles")),
        ("two_circle_angle_value", 2, without("line-1")),
        ("secant_secant_length_value", 2, with_two_swapped("lengths")),
        ("secant_secant_length_value", 1, without("dot-2")),
        ("tangent_length_value", 1, shifted("circle-0", (2, 2))),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, task, level, wrong):
    with_drawing(monkeypatch, f"circle_theorem/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="the picture does not show its content"):
        trueink.generate(f"circle_theorem/{task}", 0, level)
