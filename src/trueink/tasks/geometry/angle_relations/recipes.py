"""Which constructions make each kind of figure."""

from trueink.authoring import Rng
from trueink.tasks.geometry.angle_relations.folding import fold, rectangle, sheet
from trueink.tasks.geometry.angle_relations.givens import Demand
from trueink.tasks.geometry.chords import chord, isosceles_chord, parallel_chord
from trueink.tasks.geometry.constructions import (
    compass,
    cut,
    extension,
    frame,
    isosceles_triangle,
    isosceles_wing,
    parallel,
    pentagon,
    perpendicular,
    quadrilateral,
    transversal,
    trapezium,
    triangle,
    zigzag,
)
from trueink.tasks.geometry.grammar import Construction, IfItFits, Recipe

# Each start, with how many free angles it has. A cut adds one more, and so does a wing.
_STARTS = (
    (triangle, 2),
    (triangle, 2),
    (quadrilateral, 3),
    (pentagon, 4),
    (trapezium, 2),
    (transversal, 1),
    (transversal, 1),
    (zigzag, 2),
)
_EXTRAS = (cut, parallel, parallel, perpendicular, extension)


def chords(count: int, kind: Construction = chord) -> Recipe:
    return [IfItFits([kind])] * count


def lines(rng: Rng, demand: Demand) -> Recipe:
    """A long chain needs two cuts or more. Very many would leave no room between their points."""
    counts = range(2, 4) if demand.deductions[0] > 2 else range(-3, 4)
    start, free_angles = rng.choice([(start, own) for start, own in _STARTS if demand.givens - own in counts])
    cuts: Recipe = [[cut]] * (demand.givens - free_angles)
    return [[start], *rng.shuffled([*cuts, *[_EXTRAS] * demand.extras])]


def crowded_lines(rng: Rng, demand: Demand) -> Recipe:
    """The extras are parallels."""
    early = rng.shuffled(chords(2) + chords(demand.extras, parallel_chord))
    return [[frame], *chords(2), *early, *chords(demand.chords - 4)]


def crowded_triangles(rng: Rng, demand: Demand) -> Recipe:
    """The extras are isosceles triangles. They come early, so that later chords end on them."""
    early = rng.shuffled(chords(1) + chords(demand.extras, isosceles_chord))
    return [[frame], *chords(2), *early, *chords(1, parallel_chord), *chords(demand.chords - 3)]


def isosceles_triangles(rng: Rng, demand: Demand) -> Recipe:
    """The extras are the triangles after the first. Some figures get a line of another kind too."""
    triangles: Recipe = [(compass, compass, compass, compass, isosceles_wing)] * demand.extras
    free: Recipe = [(cut, isosceles_wing)] * (demand.givens - 1)
    return [[isosceles_triangle], *triangles, *free, *[(parallel, extension, extension)] * rng.randint(0, 1)]


def folded_paper(rng: Rng, demand: Demand) -> Recipe:
    """The extras are the folds. Lines are ruled on the paper until it has free angles enough."""
    if demand.chords:
        return [[sheet(frame)], *[[fold]] * demand.extras, *chords(demand.chords)]
    start, free_angles = rng.choice(((rectangle, 0), (rectangle, 0), (triangle, 2), (trapezium, 2), (quadrilateral, 3)))
    return [[sheet(start)], *[[fold]] * demand.extras, *chords(demand.givens - demand.extras - free_angles)]
