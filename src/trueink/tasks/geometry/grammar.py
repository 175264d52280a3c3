"""Figures grown by one construction after another, twice over: as they are drawn, and as they truly are.

The two differ by a few degrees in each free angle. The printed sizes are those of the true one, so they describe a
figure that exists, and yet cannot be measured from the picture.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from trueink.authoring import Reject, Rng, require
from trueink.picture import Box
from trueink.picture.outline import bearing
from trueink.tasks.geometry.figure import UNLETTERED, Angle, Figure, ends_of
from trueink.tasks.geometry.plane import turn
from trueink.tasks.geometry.sketch import Sketch

# It adds to a sketch. Its second argument multiplies each slip: 0 for the drawn sketch, and 1 for the true one.
Move = Callable[[Sketch, int], None]
# It looks at the drawn sketch, and chooses where to build.
Construction = Callable[[Sketch, Rng], Move]
# A list of steps, each with the constructions that it may choose.
Recipe = list[Sequence[Construction]]

TRIES_A_CONSTRUCTION, TRIES_TO_FILL = 30, 3
FLATTEST = 11.5
# Without I, O and X, which read as numbers or as the unknown.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZ"


class IfItFits(tuple[Construction, ...]):
    """A step that a figure can do without."""


class Grown(NamedTuple):
    """A figure with no labels yet, and the true sizes of its angles."""

    figure: Figure
    true: Sketch

    def size(self, angle: Angle) -> int:
        return round(turn(*(self.true[name] for name in angle)))


def slip(rng: Rng) -> int:
    """How many degrees a free angle truly differs from its picture."""
    return rng.choice((-1, 1)) * rng.randint(3, 9)


def alphabet(rng: Rng, without: str = "", unlettered: int = 0) -> str:
    """A name for each point that a figure may have."""
    start = _LETTERS.index(rng.choice("AAAEJPP"))
    capitals = "".join(letter for letter in _LETTERS[start:] + _LETTERS[:start] if letter not in without)
    return capitals + UNLETTERED[:unlettered]


def grow(rng: Rng, names: str, canvas: Box, recipe: Recipe, off_scale: bool) -> Grown:
    """Each step makes one of its constructions, chosen at random among those that keep the figure plain."""
    drawn = true = Sketch(names, canvas)
    for step in recipe:
        is_optional = isinstance(step, IfItFits)
        if is_optional and len(drawn.points) == len(names):
            break
        for _ in range(TRIES_TO_FILL if is_optional else TRIES_A_CONSTRUCTION):
            with suppress(Reject):
                drawn, true = _after(rng.choice(step)(drawn, rng), drawn, true, off_scale)
                break
        else:
            require(is_optional, "no construction fits the figure")
    figure = drawn.figure()
    if unlettered := sorted(filter(str.islower, figure.points), key=figure.points.__getitem__):
        from_the_left = dict(zip(unlettered, UNLETTERED, strict=False))
        figure, true = drawn.renamed(from_the_left).figure(), true.renamed(from_the_left)
    return Grown(figure, true)


def _after(move: Move, drawn: Sketch, true: Sketch, off_scale: bool) -> tuple[Sketch, Sketch]:
    before, drawn, true = drawn, drawn.copy(), true.copy()
    move(drawn, 0)
    drawn.require_plain(before)
    move(true, int(off_scale))
    require(sorted(true.lines) == sorted(drawn.lines), "the true figure's lines meet otherwise")
    as_drawn, truly = ({line: bearing(*each.ends(line)) for line in drawn.lines} for each in (drawn, true))
    require(all(abs(heading - round(heading)) < 1e-6 for heading in truly.values()), "an angle is no whole number")
    old = set(map(ends_of, before.lines))
    for first, second in product([line for line in drawn.lines if ends_of(line) not in old], drawn.lines):
        if first != second and not set(first).isdisjoint(second):
            drawn_turn, true_turn = ((headings[second] - headings[first]) % 360 for headings in (as_drawn, truly))
            same_side = (drawn_turn < 180) == (true_turn < 180)
            require(same_side and abs(true_turn % 180 - 90) < 90 - FLATTEST, "an angle is truly almost flat")
    return drawn, true
