"""The size of the angle marked x: among lines, among isosceles triangles, and on folded paper."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Solution, Task, require
from trueink.tasks.geometry.angle_relations import recipes
from trueink.tasks.geometry.angle_relations.content import Content, canvas_at, unlabelled
from trueink.tasks.geometry.angle_relations.givens import Demand, Problem, problems
from trueink.tasks.geometry.angle_relations.scene import SCENE, Params, findings, first_that_fits, identity, marks_in
from trueink.tasks.geometry.angle_relations.shortcuts import FROM_THE_NUMBERS, STOP_SHORT, WITHOUT_DEDUCING
from trueink.tasks.geometry.deduction import chain_to, explained, require_possible, sizes_along
from trueink.tasks.geometry.figure import Angle, Figure, Label
from trueink.tasks.geometry.grammar import Recipe, alphabet, grow

DEGREES = Integer([range(22, 156)], unit="degrees")
# In a figure that is off scale, measuring the asked angle misses by at least this.
LEAST_MISS = 4


def askable(content: Content, aim: range, off_scale: bool) -> list[Angle]:
    mesh, least_miss = content.figure.mesh, LEAST_MISS * off_scale
    return [
        angle
        for angle, size in content.markable.items()
        if size in aim and abs(size - mesh.drawn(angle)) >= least_miss and mesh.in_capitals(angle)
    ]


def points_of(angle: str) -> dict[str, str]:
    return {name: f"point-{name}" for name in angle}


def solve(figure: Figure, angle: str) -> Solution:
    asked = figure.mesh.angle(*angle)
    chain = chain_to(figure, asked)
    sizes = sizes_along(figure, chain)
    require_possible(figure)
    return Solution(int(sizes[asked].degrees), points_of(angle), explained(figure, chain, sizes), findings(chain))


class Chase(NamedTuple):
    """A kind of angle chase: at each level a recipe and a demand, and the theorems that it is about."""

    levels: Sequence[tuple[Callable[[Rng, Demand], Recipe], Demand]]
    special: Sequence[str] = ()

    def propose(self, rng: Rng, params: Params, aim: range) -> tuple[Content, Operands]:
        recipe, demand = self.levels[params.level - 1]
        names = alphabet(rng, unlettered=demand.unlettered)
        grown = grow(rng, names, canvas_at(params.level), recipe(rng, demand), params.off_scale)
        bare, layout = unlabelled(grown)

        def label(problem: Problem) -> Content:
            content = bare.labelled({problem.asked: Label(name="x"), **bare.sizes_of(problem.needed + problem.spare)})
            flukes = {guess for guesses in FROM_THE_NUMBERS.values() for guess in guesses(content.figure)}
            # Among many numbers nearly every size is a fluke, so that avoiding them would give the answer away.
            require(params.level != 3 or bare.markable[problem.asked] not in flukes, "a wrong method hits by luck")
            return content

        candidates = problems(rng, bare, layout, demand, askable(bare, aim, params.off_scale), self.special)
        content, problem = first_that_fits(layout, candidates, label)
        return content, {"angle": bare.figure.mesh.in_capitals(problem.asked), **marks_in(content.figure)}

    def task(self, question: str) -> Task:
        return Task(
            SCENE,
            question,
            solve,
            answer=DEGREES,
            annotation="point_map",
            propose=self.propose,
            identity=identity,
            shortcuts=(*WITHOUT_DEDUCING, STOP_SHORT),
        )


ANGLE_CHAIN_VALUE = Chase(
    [
        (recipes.lines, Demand(range(1, 2), least_givens=1, extras=1)),
        (recipes.lines, Demand(range(2, 3), least_givens=2, spare_givens=1, extras=1)),
        (recipes.lines, Demand(range(3, 7), least_givens=3, spare_givens=1, extras=1)),
        (recipes.crowded_lines, Demand(range(8, 14), least_givens=6, spare_givens=1, extras=2, chords=8)),
        (
            recipes.crowded_lines,
            Demand(range(14, 26), least_givens=10, spare_givens=2, extras=3, chords=16, unlettered=16),
        ),
    ]
).task("How large is the marked angle, by a chain of facts about lines, parallels and polygons?")

ISOSCELES_CHAIN_VALUE = Chase(
    [
        (recipes.isosceles_triangles, Demand(range(1, 2), least_givens=1, special=1)),
        (recipes.isosceles_triangles, Demand(range(2, 4), least_givens=1, special=1, extras=1)),
        (recipes.isosceles_triangles, Demand(range(3, 7), least_givens=2, special=1, extras=1)),
        (
            recipes.crowded_triangles,
            Demand(range(8, 14), least_givens=4, spare_givens=1, special=1, extras=2, chords=7),
        ),
        (
            recipes.crowded_triangles,
            Demand(range(14, 26), least_givens=8, spare_givens=2, special=2, extras=3, chords=14, unlettered=14),
        ),
    ],
    special=("base_angles", "isosceles"),
).task("How large is the marked angle, given which sides are ticked as equal?")

PAPER_FOLD_ANGLE_VALUE = Chase(
    [
        (recipes.folded_paper, Demand(range(1, 2), least_givens=1, special=1, extras=1)),
        (recipes.folded_paper, Demand(range(2, 4), least_givens=1, special=1, extras=1)),
        (recipes.folded_paper, Demand(range(3, 6), least_givens=2, special=1, extras=1)),
        (recipes.folded_paper, Demand(range(8, 14), least_givens=4, spare_givens=1, special=1, extras=2, chords=4)),
        (
            recipes.folded_paper,
            Demand(range(14, 26), least_givens=8, spare_givens=2, special=2, extras=2, chords=10, unlettered=10),
        ),
    ],
    special=("folded", "halved"),
).task("How large is the marked angle on a folded sheet of paper?")
