"""Figures grown by one construction after another, twice over: as they are drawn, and as they truly are.

The two differ by a few degrees in each free angle. The printed sizes are those of the true one, so they describe a
figure that exists, and yet cannot be measured from the picture.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from trueink.picture import Box
from trueink.protocol.vocabulary import Reject, Rng, require
from trueink.tasks.geometry.figure import Angle, Figure, ends_of
from trueink.tasks.geometry.plane import turn
from trueink.tasks.geometry.sketch import Sketch

# It adds to a sketch. Its second argument multiplies each slip: 0 for the drawn sketch, and 1 for the true one.
Move = Callable[[Sketch, int], None]
# It looks at the drawn sketch, and chooses where to build.
Construction = Callable[[Sketch, Rng], Move]

TRIES_A_CONSTRUCTION = 30
FLATTEST = 11.5
# Without I, O and X, which read as numbers or as the unknown.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZ"


class Grown(NamedTuple):
    """A figure with no labels yet, and the true sizes of its angles."""

    figure: Figure
    true: Sketch

    def size(self, angle: Angle) -> int:
        return round(turn(*(self.true[name] for name in angle)))


def slip(rng: Rng) -> int:
    """How many degrees a free angle truly differs from its picture."""
    return rng.choice((-1, 1)) * rng.randint(3, 9)


def alphabet(rng: Rng, without: str = "") -> str:
    start = _LETTERS.index(rng.choice("AAAEJPP"))
    return "".join(letter for letter in _LETTERS[start:] + _LETTERS[:start] if letter not in without)


def grow(rng: Rng, names: str, canvas: Box, steps: Iterable[Sequence[Construction]], off_scale: bool) -> Grown:
    """Each step makes one of its constructions, chosen at random among those that keep the figure plain."""
    drawn = true = Sketch(names)
    for constructions in steps:
        for _ in range(TRIES_A_CONSTRUCTION):
            with suppress(Reject):
                drawn, true = _after(rng.choice(constructions)(drawn, rng), drawn, true, canvas, off_scale)
                break
        else:
            raise Reject("no construction fits the figure")
    return Grown(drawn.figure(canvas), true)


def _after(move: Move, drawn: Sketch, true: Sketch, canvas: Box, off_scale: bool) -> tuple[Sketch, Sketch]:
    drawn, true = drawn.copy(), true.copy()
    move(drawn, 0)
    drawn.require_plain(canvas)
    move(true, int(off_scale))
    require(sorted(true.lines) == sorted(drawn.lines), "the true figure's lines meet otherwise")
    as_drawn, truly = ({line: each.heading(*ends_of(line)) for line in drawn.lines} for each in (drawn, true))
    require(all(abs(heading - round(heading)) < 1e-6 for heading in truly.values()), "an angle is no whole number")
    for first, second in combinations(drawn.lines, 2):
        if not set(first).isdisjoint(second):
            drawn_turn, true_turn = ((headings[second] - headings[first]) % 360 for headings in (as_drawn, truly))
            same_side = (drawn_turn < 180) == (true_turn < 180)
            require(same_side and abs(true_turn % 180 - 90) < 90 - FLATTEST, "an angle is truly almost flat")
    return drawn, true
