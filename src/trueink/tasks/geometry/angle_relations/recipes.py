"""Which constructions make each kind of figure: a list of steps, each with the constructions that it may choose."""

from collections.abc import Sequence

from trueink.protocol.vocabulary import Rng
from trueink.tasks.geometry.angle_relations.folding import fold, on_the_paper, rectangle, sheet
from trueink.tasks.geometry.angle_relations.givens import Demand
from trueink.tasks.geometry.constructions import (
    compass,
    cut,
    extension,
    isosceles_triangle,
    isosceles_wing,
    long_cut,
    parallel,
    pentagon,
    perpendicular,
    quadrilateral,
    transversal,
    trapezium,
    triangle,
    zigzag,
)
from trueink.tasks.geometry.grammar import Construction

Recipe = list[Sequence[Construction]]

# Each start, with how many free angles it has. A cut adds one more, and so does a wing.
_STARTS = (
    (triangle, 2),
    (triangle, 2),
    (quadrilateral, 3),
    (pentagon, 4),
    (trapezium, 2),
    (transversal, 1),
    (transversal, 1),
)
_EXTRAS = (cut, parallel, parallel, perpendicular, extension)


def _with_lines(rng: Rng, start: Construction, free_angles: int, demand: Demand) -> Recipe:
    cuts: Recipe = [[cut]] * (demand.givens - free_angles)
    return [[start], *rng.shuffled([*cuts, *[_EXTRAS] * demand.extras])]


def lines(rng: Rng, demand: Demand) -> Recipe:
    """A long chain needs two cuts or more. Very many would leave no room between their points."""
    cuts = range(2, 5) if demand.deductions[0] > 2 else range(-3, 4)
    suitable = [(start, free_angles) for start, free_angles in _STARTS if demand.givens - free_angles in cuts]
    return _with_lines(rng, *rng.choice(suitable), demand)


def crossing_lines(rng: Rng, free_angles: int) -> Recipe:
    """A figure in which each line meets many others."""
    start, own = rng.choice(((triangle, 2), (triangle, 2), (trapezium, 2), (quadrilateral, 3)))
    return [[start], *[[long_cut]] * (free_angles - own)]


def bent_lines(rng: Rng, demand: Demand) -> Recipe:
    return _with_lines(rng, zigzag, 2, demand)


def isosceles_triangles(rng: Rng, demand: Demand) -> Recipe:
    """The extras are the triangles after the first. Some figures get a line of another kind too."""
    triangles: Recipe = [(compass, compass, compass, compass, isosceles_wing)] * demand.extras
    free: Recipe = [(cut, cut, cut, isosceles_wing)] * (demand.givens - 1)
    return [[isosceles_triangle], *triangles, *free, *[(parallel, extension, extension)] * rng.randint(0, 1)]


def folded_paper(rng: Rng, demand: Demand) -> Recipe:
    """The extras are the folds. Lines are ruled on the paper until it has free angles enough."""
    start, free_angles = rng.choice(((rectangle, 0), (rectangle, 0), (triangle, 2), (trapezium, 2), (quadrilateral, 3)))
    ruled = max(demand.givens - demand.extras - free_angles, demand.extras - 1)
    return [[sheet(start)], *[[fold]] * demand.extras, *[[on_the_paper(cut)]] * ruled]
