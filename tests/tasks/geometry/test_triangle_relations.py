import math
from dataclasses import replace
from itertools import combinations, permutations

import pytest
import shapely
import sympy
from support.diagrams import Lengths, check_witnesses, dots_on, puzzle, shifted, with_two_swapped, without
from support.faults import with_drawing

import trueink
from trueink.engine import registry
from trueink.errors import Reject
from trueink.kit.rng import Rng
from trueink.tasks.geometry.triangle_relations import scattering

every_level = pytest.mark.parametrize("level", range(1, 6))


def triangles(diagram, length):
    return [
        corners
        for corners in combinations(diagram.dots, 3)
        if all(length.run(*pair) for pair in combinations(corners, 2)) and corners[2] not in length.run(*corners[:2])
    ]


def heading(start, end):
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def size(a, vertex, b):
    return abs((heading(vertex, a) - heading(vertex, b) + 180) % 360 - 180)


def marked(marks, a, vertex, b):
    """The mark that is on this angle, if any."""
    for mark in marks:
        for one, other in permutations(mark[::2]):
            if mark[1] == vertex and size(one, vertex, a) < 1 and size(other, vertex, b) < 1:
                return mark
    return None


def similar(diagram, length):
    """Two triangles that share a corner's two lines, and have another angle marked equal or parallel bases."""
    for (v, a, b), (w, m, n) in permutations([o for each in triangles(diagram, length) for o in permutations(each)], 2):
        if v == w and {id(length.run(v, p)) for p in (a, b)} == {id(length.run(v, p)) for p in (m, n)}:
            letters = [diagram.angles.get(marked(diagram.angles, v, *ends)) for ends in ((a, b), (m, n))]
            by_angles = letters[0] and letters[0] == letters[1] and abs(size(a, v, b) - size(m, v, n)) < 1
            by_arrows = m in length.run(v, a) and any(
                len(dots_on(one, [a, b]) + dots_on(other, [m, n])) == 4 for one, other in diagram.parallels
            )
            if by_angles or by_arrows:
                yield length(v, a) * length(v, n) - length(v, b) * length(v, m)
                yield length(v, a) * length(m, n) - length(a, b) * length(v, m)


def bisected(diagram, length):
    for a, b, c in (order for each in triangles(diagram, length) for order in permutations(each)):
        for d in set(length.run(b, c)) - {b, c}:
            letters = [diagram.angles.get(marked(diagram.angles, d, a, end)) for end in (b, c)]
            if letters[0] and letters[0] == letters[1]:
                yield length(a, b) * length(d, c) - length(a, c) * length(b, d)


def right_angled(diagram, length):
    for a, c, b in (order for each in triangles(diagram, length) for order in permutations(each)):
        if a < b and marked(diagram.right_angles, a, c, b):
            yield length(a, c) ** 2 + length(b, c) ** 2 - length(a, b) ** 2


@every_level
@pytest.mark.parametrize(
    ("task", "equations"),
    [
        ("similar_triangles_side_length", similar),
        ("angle_bisector_segment_value", bisected),
        ("pythagorean_chain_value", right_angled),
    ],
)
def test_the_marks_fix_just_one_length(task, equations, level):
    made = puzzle(f"triangle_relations/{task}", level)
    length = Lengths(made.seen)
    assert length.solved(equations(made.seen, length)) == made.solution.answer
    check_witnesses(made, registry.find(task).task.solve)


@every_level
def test_the_ratios_fix_just_one_area(level):
    """The second route places every dot by the ratios alone, and takes areas as determinants."""
    made = puzzle("triangle_relations/cevian_area_value", level)
    diagram, equations = made.seen, []
    at = {dot: sympy.Matrix([sympy.Dummy(), sympy.Dummy()]) for dot in diagram.dots}
    runs = [run for line in diagram.lines if len(run := dots_on(line, diagram.dots)) == 3]
    outer = [dot for dot in diagram.dots if all(dot != run[1] for run in runs)]
    at |= dict(zip(outer, map(sympy.Matrix, ([0, 0], [1, 0], [0, 1])), strict=True))
    for b, d, c in runs:
        p, q = (int(diagram.lengths[tuple(sorted((d, end)))]) for end in (b, c))
        equations += list((p + q) * at[d] - q * at[b] - p * at[c])
    unknowns = [each for run in runs for each in at[run[1]]]
    [solution] = sympy.linsolve(equations, unknowns)

    def area(a, b, c):
        (x0, y0), (x1, y1) = ((at[end] - at[a]).xreplace(dict(zip(unknowns, solution, strict=True))) for end in (b, c))
        return abs(x0 * y1 - x1 * y0)

    [(given, words)] = diagram.areas.items()
    assert int(words.split()[0]) * sum(area(*each) for each in diagram.shaded) / area(*given) == made.solution.answer


@every_level
def test_the_similar_triangles_are_those_with_the_same_angles(level):
    made = puzzle("triangle_relations/similar_triangle_count", level)
    if level < 4:
        length = Lengths(made.seen)
        drawn, [shaded] = triangles(made.seen, length), made.seen.shaded
    else:
        length, drawn, shaded = math.dist, (made.seen.model, *made.seen.others), made.seen.model

    def cosines(corners):
        sides = [length(*ends) for ends in combinations(corners, 2)]
        return sorted(round((a * a + b * b - c * c) / (2 * a * b), 9) for a, b, c in permutations(sides))

    shapes = [cosines(corners) for corners in drawn]
    assert all(-1 < cosine < 1 for shape in shapes for cosine in shape)
    assert shapes.count(cosines(shaded)) - 1 == made.solution.answer


@pytest.mark.parametrize("level", [4, 5])
def test_on_squared_paper_corners_keep_clear_and_sides_cross_plainly(level):
    scatter = puzzle("triangle_relations/similar_triangle_count", level).seen
    for each in (scatter, next(scattering.with_a_copy_spoiled(scatter, Rng(0)))):
        sides = [ends for corners in (each.model, *each.others) for ends in combinations(corners, 2)]
        lines, corners = shapely.linestrings(sides), shapely.points([end for ends in sides for end in ends])
        assert ((shapely.distance(corners[:, None], lines) < 0.7).sum(axis=1) == 2).all()
        for one, other in shapely.STRtree(lines).query(lines, "crosses").T:
            assert 17.5 < (heading(*sides[one]) - heading(*sides[other])) % 180 < 162.5


def test_lengths_that_make_no_triangle_are_rejected():
    diagram = puzzle("triangle_relations/angle_bisector_segment_value", 1).seen
    [(_, apex, _), _] = diagram.angles
    lengths = {ends: w if w == "x" else "2" if apex in ends else "50" for ends, w in diagram.lengths.items()}
    with pytest.raises(Reject, match="no triangle"):
        registry.find("angle_bisector_segment_value").task.solve(replace(diagram, lengths=lengths))


@pytest.mark.parametrize(
    ("task", "level", "wrong"),
    [
        ("similar_triangles_side_length", 2, with_two_swapped("lengths")),
        ("similar_triangles_side_length", 5, without("arrows-1-0")),
        ("angle_bisector_segment_value", 2, with_two_swapped("angles")),
        ("pythagorean_chain_value", 2, without("square-0")),
        ("pythagorean_chain_value", 1, shifted("square-0", (3, 3))),
        ("cevian_area_value", 3, without("shading")),
        ("cevian_area_value", 1, with_two_swapped("lengths")),
        ("similar_triangle_count", 3, with_two_swapped("lengths")),
        ("similar_triangle_count", 4, shifted("triangle-7", (20, 0))),
        ("similar_triangle_count", 4, shifted("ruling", (4, 0))),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, task, level, wrong):
    with_drawing(monkeypatch, f"triangle_relations/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="the picture does not show its content"):
        trueink.generate(f"triangle_relations/{task}", 0, level)
