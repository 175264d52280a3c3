"""The size of an angle, where some sizes are written in terms of x."""

from fractions import Fraction

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.geometry.angle_relations import recipes
from trueink.tasks.geometry.angle_relations.content import Content, canvas_at, unlabelled
from trueink.tasks.geometry.angle_relations.givens import Demand, Problem, problems
from trueink.tasks.geometry.angle_relations.scene import SCENE, Params, findings, first_that_fits, identity, marks_in
from trueink.tasks.geometry.angle_relations.shortcuts import WITHOUT_DEDUCING
from trueink.tasks.geometry.angle_relations.values import DEGREES, askable, points_of
from trueink.tasks.geometry.deduction import chain_to, explained, require_possible, sizes_along
from trueink.tasks.geometry.figure import Angle, Figure, Label, Size
from trueink.tasks.geometry.grammar import alphabet, grow

# With each demand, how many of the needed givens are written in x. The asked angle always is, and a spare given may be.
LEVELS = (
    (Demand(range(1, 2), least_givens=1), 1),
    (Demand(range(2, 3), least_givens=2, extras=1), 1),
    (Demand(range(3, 7), least_givens=3, spare_givens=1, extras=1), 1),
    (Demand(range(7, 12), least_givens=5, spare_givens=1, extras=2, chords=8), 2),
    (Demand(range(12, 26), least_givens=9, spare_givens=1, extras=3, chords=14, unlettered=12), 2),
)
WIDEST_LABEL = "(0x + 00)°"
MOST_TIMES_X = 6


def _in_terms_of(x: int, size: int, rng: Rng) -> Label:
    ways = [Size(size - times * x, times) for times in range(1, MOST_TIMES_X) if abs(size - times * x) < 60]
    ways = [way for way in ways if way.degrees]
    require(ways, "a size has no short expression")
    return Label(rng.choice(ways))


def propose(rng: Rng, params: Params, aim: range) -> tuple[Content, Operands]:
    demand, in_x = LEVELS[params.level - 1]
    recipe = recipes.crowded_lines if demand.chords else recipes.lines
    names = alphabet(rng, unlettered=demand.unlettered)
    grown = grow(rng, names, canvas_at(params.level), recipe(rng, demand), params.off_scale)
    bare, layout = unlabelled(grown)

    def roomy(among: list[Angle], problem: Problem) -> list[Angle]:
        marked = {problem.asked, *problem.needed, *problem.spare}
        return [angle for angle in among if layout.is_apart(angle, marked - {angle}, WIDEST_LABEL)]

    def suits(problem: Problem) -> bool:
        return bool(roomy([problem.asked], problem)) and len(roomy(problem.needed, problem)) >= in_x

    def label(problem: Problem) -> Content:
        x, needed = rng.randint(9, 38), rng.sample(roomy(problem.needed, problem), in_x)
        written = [problem.asked, *needed, *roomy(problem.spare, problem)[:1]]
        expressions = {angle: _in_terms_of(x, bare.markable[angle], rng) for angle in written}
        content = bare.labelled(bare.sizes_of(problem.needed + problem.spare) | expressions)
        solve(content.figure, problem.asked)  # The x's may cancel.
        return content

    asked = [angle for angle in askable(bare, aim, params.off_scale) if layout.alone(angle, WIDEST_LABEL)]
    content, problem = first_that_fits(layout, problems(rng, bare, layout, demand, asked, suits=suits), label)
    return content, {"angle": bare.figure.mesh.in_capitals(problem.asked), **marks_in(content.figure)}


def _x_where_equal(left: Size, right: Size) -> Fraction | None:
    times_x = left.times_x - right.times_x
    return Fraction(right.degrees - left.degrees, times_x) if times_x else None


def solve(figure: Figure, angle: str) -> Solution:
    """The other marks give the angle in terms of x a second time, and so an equation."""
    asked = figure.mesh.angle(*angle)
    chain, own = chain_to(figure, asked), figure.givens[asked]
    sizes = sizes_along(figure, chain)
    times_x = own.times_x - sizes[asked].times_x
    require(times_x and -MOST_TIMES_X <= times_x <= MOST_TIMES_X, "the equation has no x, or too many")
    x = _x_where_equal(own, sizes[asked]) or Fraction(0)
    require(x > 0 and x.denominator == 1, "x is no positive whole number")
    require_possible(figure, int(x))
    equation = Step("equation", own=own.expression, deduced=sizes[asked].expression, label=f"label-{asked}")
    return Solution(
        int(own.at(x)), points_of(angle), [*explained(figure, chain, sizes), equation], {"x": int(x), **findings(chain)}
    )


def _paired_with_another(figure: Figure, angle: str, supplementary: bool) -> set[int] | None:
    asked = figure.mesh.angle(*angle)
    own, others = (
        figure.givens[asked],
        [size for other, size in figure.givens.items() if other != asked and size.times_x],
    )
    if supplementary:
        others = [Size(180 - size.degrees, -size.times_x) for size in others]
    return {round(own.at(x)) for size in others if (x := _x_where_equal(own, size))} or None


ALGEBRAIC_ANGLE_VALUE = Task(
    SCENE,
    "How large is an angle, when some sizes are written in terms of x?",
    solve,
    answer=DEGREES,
    annotation="point_map",
    propose=propose,
    identity=identity,
    shortcuts=(
        *WITHOUT_DEDUCING,
        Shortcut("give x itself", lambda figure, angle: solve(figure, angle).findings["x"]),
        Shortcut("set two expressions equal", lambda figure, angle: _paired_with_another(figure, angle, False)),
        Shortcut("add two expressions to 180", lambda figure, angle: _paired_with_another(figure, angle, True)),
    ),
)
