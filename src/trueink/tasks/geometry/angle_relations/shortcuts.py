"""The cheap ways to the size of an angle."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

from trueink.authoring import Shortcut, least
from trueink.tasks.geometry.deduction import chain_to, sizes_along
from trueink.tasks.geometry.figure import Figure


def printed_numbers(figure: Figure) -> list[int]:
    return [int(size.degrees) for size in figure.givens.values() if not size.times_x]


def less_one(figure: Figure) -> set[int]:
    return {180 - number for number in printed_numbers(figure)}


def less_two(figure: Figure) -> set[int]:
    return {180 - a - b for a, b in combinations(printed_numbers(figure), 2) if a + b < 180}


def two_together(figure: Figure) -> set[int]:
    return {size for a, b in combinations(printed_numbers(figure), 2) for size in (a + b, abs(a - b)) if size < 180}


def one_copied(figure: Figure) -> set[int]:
    return set(printed_numbers(figure))


def measured(figure: Figure, angle: str) -> int:
    return round(figure.mesh.drawn(figure.mesh.angle(*angle)))


def _nearest_the_measured(figure: Figure, angle: str, count: int) -> set[int] | None:
    """Of the sizes that so many printed numbers make, by any signs and half turns, those nearest the picture's."""
    sums = {0: {0}} | {taken: set[int]() for taken in range(1, count + 1)}
    for number in printed_numbers(figure):
        for taken in range(count, 0, -1):
            sums[taken] |= {(total + signed) % 180 for total in sums[taken - 1] for signed in (number, -number)}
    drawn = measured(figure, angle)
    return least({size: abs(size - drawn) for size in sums[count]}) or None


def _corrected_by_a_neighbour(figure: Figure, angle: str) -> int | None:
    """Each arm is taken to be drawn as far off as a given on it says."""
    mesh, corrections = figure.mesh, []
    arms = mesh.lines_of(mesh.angle(*angle))
    for given, size in figure.givens.items():
        for side, line in enumerate(mesh.lines_of(given)):
            if line in arms and not size.times_x:
                corrections.append((size.degrees - mesh.drawn(given)) * (1 if side == arms.index(line) else -1))
    return measured(figure, angle) + round(sum(corrections) / 2) if corrections else None


def _stopped_short(figure: Figure, angle: str) -> int | None:
    chain = chain_to(figure, figure.mesh.angle(*angle))
    return int(sizes_along(figure, chain)[chain[-2].angle].degrees) if len(chain) > 1 else None


def _if_any(guesses: Callable[[Figure], set[int]]) -> Callable[[Figure], Any]:
    return lambda figure: guesses(figure) or None


FROM_THE_NUMBERS = {
    "a printed number": one_copied,
    "180 less a printed number": less_one,
    "180 less two printed numbers": less_two,
    "the sum or difference of two printed numbers": two_together,
}
WITHOUT_DEDUCING = (
    Shortcut("measure the picture", measured),
    Shortcut("measure, and correct by the givens on its arms", _corrected_by_a_neighbour),
    Shortcut("measure, and snap to a printed number or 180 less it", partial(_nearest_the_measured, count=1)),
    Shortcut("measure, and snap to what two printed numbers make", partial(_nearest_the_measured, count=2)),
    Shortcut("measure, and snap to what three printed numbers make", partial(_nearest_the_measured, count=3)),
    *(Shortcut(name, _if_any(guesses)) for name, guesses in FROM_THE_NUMBERS.items()),
)
STOP_SHORT = Shortcut("stop one deduction short", _stopped_short)
