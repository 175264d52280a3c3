"""The scene, and what its tasks share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from trueink.authoring import Rng, Scene, Shortcut, TaskParams
from trueink.tasks.geometry.composite_shape.carving import Recipe, carved
from trueink.tasks.geometry.composite_shape.dimensioning import Marking, dimensioned, page_at
from trueink.tasks.geometry.composite_shape.drawing import draw
from trueink.tasks.geometry.composite_shape.plan import Plan
from trueink.tasks.geometry.composite_shape.reading import read
from trueink.tasks.geometry.styles import FigureParams

PLATES = (
    Recipe(2, 2, steps=1),
    Recipe(4, 3, steps=2, slants=1),
    Recipe(7, 5, steps=4, holes=1, slants=1),
    Recipe(15, 12, steps=26, holes=3, islands=1, slants=4),
    Recipe(24, 20, steps=150, holes=16, islands=2, slants=28),
)
MARKINGS = (
    Marking(range(2, 21), reach=2),
    Marking(range(2, 16), reach=2),
    Marking(range(2, 13), reach=3),
    Marking(range(2, 10), reach=4, ticks=1),
    Marking(range(2, 10), reach=5, ticks=3),
)


def plates(recipes: Sequence[Recipe], markings: Sequence[Marking]) -> Callable[[Rng, TaskParams], Plan]:
    """A sampler, from a recipe and a marking for each level."""

    def sample(rng: Rng, params: TaskParams) -> Plan:
        parts = carved(rng, recipes[params.level - 1])
        return dimensioned(rng, Plan(*page_at(rng, params.level), tuple(parts)), markings[params.level - 1])

    return sample


def edits(plan: Plan, rng: Rng) -> Iterator[Plan]:
    """One printed length changes a little. The drawing need not follow it."""
    for amount in (1, 2, 4):
        for span in rng.shuffled(plan.dimensions):
            for change in rng.shuffled((amount, -amount)) if span in plan.lengths else ():
                yield replace(plan, lengths={**plan.lengths, span: plan.lengths[span] + change})


def identity(plan: Plan) -> Any:
    """Coarse, so that no stretching or mirroring passes for a new puzzle."""
    return sorted(plan.lengths.values()), sorted(len(part.corners) for part in plan.parts)


def of_two_numbers(name: str, combine: Callable[[int, int], int]) -> Shortcut:
    return Shortcut(name, lambda plan: {combine(*pair) for pair in combinations(sorted(plan.lengths.values()), 2)})


A_PRODUCT = of_two_numbers("the product of two printed numbers", lambda a, b: a * b)
SCENE = Scene(
    version=2,
    params=FigureParams,
    draw=draw,
    read=read,
    edits=edits,
    overlaps=("outline", "ticks"),
    contrast={"shading": 1.4, "extensions": 1.3},
    dense=True,
)
