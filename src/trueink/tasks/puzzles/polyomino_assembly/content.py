"""What the panel and the cards hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, Self

from trueink.tasks.puzzles.polyominoes import Cell, Shape, normalized, size

# Larger shapes are too many to search through, so they are built and edited in ways of their own.
MOST_SMALL_CELLS = 20
Subject = Literal["board", "shape", "pieces"]
# Rows, then columns.
Size = tuple[int, int]
# A height and a width in cells, which for a shape that leans are not whole.
Span = tuple[float, float]
# One shape or a pair, by the card's letter or number.
Offers = Mapping[str, tuple[Shape, ...]]


@dataclass(frozen=True)
class Figure:
    """Cells in a frame. The frame is what is laid out, so a twin can move some cells and leave the rest in place."""

    cells: tuple[Cell, ...]
    frame: Size

    @classmethod
    def of(cls, shape: Shape) -> Self:
        return cls(shape, size(shape))


@dataclass(frozen=True)
class Assembly:
    """`lean` is the most degrees by which a shape on a card leans."""

    subject: Subject
    given: tuple[Figure, ...]
    offers: Offers
    lean: int = 0


@dataclass(frozen=True)
class Seen:
    """`given` is what the panel shows, from left to right: a board's filled cells, a shape, or two pieces."""

    given: tuple[Shape, ...]
    offers: Offers
    leaning: bool = False


def shown(assembly: Assembly) -> Seen:
    return Seen(tuple(normalized(figure.cells) for figure in assembly.given), assembly.offers, assembly.lean > 0)


def _every_cell(rows: int, columns: int) -> list[Cell]:
    return list(product(range(rows), range(columns)))


def missing(board: Shape) -> list[Cell]:
    """The cells of a board's rectangle that it leaves empty."""
    return sorted(set(_every_cell(*size(board))) - set(board))


def board_around(hole: frozenset[Cell], frame: Size) -> Figure:
    return Figure(tuple(cell for cell in _every_cell(*frame) if cell not in hole), frame)


def extent(frames: Sequence[Span]) -> Span:
    """The rows and columns of frames that stand side by side, a cell apart."""
    return max(rows for rows, _ in frames), sum(columns + 1 for _, columns in frames) - 1


def sides(seen: Seen) -> dict[str, tuple[Shape, tuple[Shape, ...]]]:
    """In a task with pairs: for each card, the shape and the pair that it would bring together."""
    if len(seen.given) == 1:
        return {letter: (seen.given[0], pair) for letter, pair in seen.offers.items()}
    return {letter: (shape, seen.given) for letter, (shape,) in seen.offers.items()}
