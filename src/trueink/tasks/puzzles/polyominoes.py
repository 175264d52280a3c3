"""Polyominoes: their poses, their patterns as text, and their places in a frame."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product

Cell = tuple[int, int]
# Cells as (row, column), sorted, and touching row 0 and column 0.
Shape = tuple[Cell, ...]


def normalized(cells: Iterable[Cell]) -> Shape:
    ordered = sorted(cells)
    top, left = ordered[0][0], min([column for _, column in ordered])
    return tuple([(row - top, column - left) for row, column in ordered])


def size(shape: Shape) -> tuple[int, int]:
    """Rows, then columns."""
    return shape[-1][0] + 1, max([column for _, column in shape]) + 1


def shifted(cells: Iterable[Cell], down: int, across: int) -> frozenset[Cell]:
    return frozenset([(row + down, column + across) for row, column in cells])


def slid_within(shape: Shape, rows: int, columns: int) -> Iterator[frozenset[Cell]]:
    """The shape at each place where it lies inside a frame of this size."""
    height, width = size(shape)
    for down, across in product(range(rows - height + 1), range(columns - width + 1)):
        yield shifted(shape, down, across)


@lru_cache(maxsize=4096)
def poses(shape: Shape) -> tuple[Shape, ...]:
    """The shape after 0 to 3 clockwise quarter turns, then its left-to-right mirror image after the same."""
    found = []
    for start in (shape, normalized([(row, -column) for row, column in shape])):
        found.append(start)
        for _ in range(3):
            found.append(normalized([(column, -row) for row, column in found[-1]]))
    return tuple(found)


def turns(shape: Shape) -> tuple[Shape, ...]:
    return poses(shape)[:4]


def mirrored(shape: Shape) -> Shape:
    return poses(shape)[4]


def canonical(shape: Shape, *, flips: bool) -> Shape:
    """One pose that stands for all the turns of a shape, and with `flips` for those of its mirror image too."""
    return min(poses(shape)[: 8 if flips else 4])


def pattern(marks: Mapping[Cell, str]) -> str:
    """Marked cells as text, row by row, such as `XX-/-XX`."""
    rows, columns = size(normalized(marks))
    return "/".join("".join(marks.get((row, column), "-") for column in range(columns)) for row in range(rows))


def as_text(cells: Iterable[Cell]) -> str:
    return pattern(dict.fromkeys(normalized(cells), "X"))
