"""The cheap ways to the size of an angle."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

from trueink.protocol.vocabulary import Shortcut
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
    *(Shortcut(name, _if_any(guesses)) for name, guesses in FROM_THE_NUMBERS.items()),
)
STOP_SHORT = Shortcut("stop one deduction short", _stopped_short)
