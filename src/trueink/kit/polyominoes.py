"""Polyominoes: their poses, their families of look-alikes, and the ways to cut them in two."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from trueink.kit.rng import Rng

Cell = tuple[int, int]
# Cells as (row, column), sorted, and touching row 0 and column 0.
Shape = tuple[Cell, ...]
Cut = tuple[frozenset[Cell], frozenset[Cell]]
# The balance of a shape's two colours on a chequerboard, and its count of corners.
Trait = Literal["balance", "corners"]

# On a bitboard, the cell (row, column) is bit 8 * row + column.
_BITS = 1 << np.arange(56, dtype=np.int64)
_TOP_ROW, _LEFT_COLUMN, _BLACK = 0xFF, 0x01010101010101, 0x55AA55AA55
_WIDE, _TALL = 0x1F1F1F1F, 0x0F0F0F0F0F


def normalized(cells: Iterable[Cell]) -> Shape:
    ordered = sorted(cells)
    top, left = ordered[0][0], min([column for _, column in ordered])
    return tuple([(row - top, column - left) for row, column in ordered])


def size(shape: Shape) -> tuple[int, int]:
    """Rows, then columns."""
    return shape[-1][0] + 1, max([column for _, column in shape]) + 1


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)


@lru_cache(maxsize=4096)
def poses(shape: Shape) -> tuple[Shape, ...]:
    """The shape after 0 to 3 clockwise quarter turns, then its left-to-right mirror image after the same."""
    found = []
    for start in (shape, normalized([(row, -column) for row, column in shape])):
        found.append(start)
        for _ in range(3):
            found.append(normalized([(column, -row) for row, column in found[-1]]))
    return tuple(found)


def canonical(shape: Shape, *, flips: bool) -> Shape:
    """One pose that stands for all the turns of a shape, and with `flips` for those of its mirror image too."""
    return min(poses(shape)[: 8 if flips else 4])


def pattern(marks: Mapping[Cell, str]) -> str:
    """Marked cells as text, row by row, such as `XX-/-XX`."""
    rows, columns = size(normalized(marks))
    return "/".join("".join(marks.get((row, column), "-") for column in range(columns)) for row in range(rows))


@cache
def _bitboards(cell_count: int) -> NDArray[np.int64]:
    """Every pose of every polyomino that fits in four cells by five."""
    if cell_count == 1:
        return _BITS[:1]
    smaller = _bitboards(cell_count - 1)[:, None] << 9
    beside = (smaller << 1 | smaller >> 1 | smaller << 8 | smaller >> 8) & ~smaller
    grown = (smaller | _BITS)[beside & _BITS != 0]
    grown = np.where(grown & _TOP_ROW, grown, grown >> 8)
    grown = np.where(grown & _LEFT_COLUMN, grown, grown >> 1)
    grown = np.sort(grown[(grown & ~_WIDE == 0) | (grown & ~_TALL == 0)])
    return np.asarray(grown[np.diff(grown, prepend=0) != 0])


@cache
def _families(cell_count: int, shared: tuple[Trait, ...]) -> list[list[int]]:
    def count(bits: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.asarray(np.unpackbits(bits.view(np.uint8)).reshape(-1, 64).sum(axis=1), dtype=np.int64)

    boards = _bitboards(cell_count)
    rows = sum(boards & _TOP_ROW << 8 * row != 0 for row in range(5))
    columns = sum(boards & _LEFT_COLUMN << column != 0 for column in range(5))
    perimeter = count(boards ^ boards << 1) + count(boards ^ boards << 8)
    optional = {
        "balance": abs(2 * count(boards & _BLACK) - cell_count),
        "corners": count(boards ^ boards << 1 ^ boards << 8 ^ boards << 9),
    }
    # Euler's formula: vertices - edges + cells is 1, less one for each enclosed island.
    solid = count(boards | boards << 1 | boards << 8 | boards << 9) - perimeter // 2 - cell_count == 1
    always = np.minimum(rows, columns), np.maximum(rows, columns), perimeter
    traits = np.stack([*always, *(optional[name] for name in shared)])
    families: dict[int, list[int]] = {}
    for key, board in zip((32 ** np.arange(len(traits)) @ traits)[solid].tolist(), boards[solid].tolist(), strict=True):
        families.setdefault(key, []).append(board)
    return [boards for boards in families.values() if len(boards) >= 4 * 8]


def family(rng: Rng, cell_count: int, *shared: Trait) -> Iterator[Shape]:
    """Random shapes that share bounding size, perimeter and the `shared` traits.

    They are distinct under turns and flips, and none has a symmetry or an enclosed island. There may be few.
    """
    boards = rng.choice(_families(cell_count, shared))
    seen: set[Shape] = set()
    for board in rng.sample(boards, min(len(boards), 48)):
        shape = tuple([divmod(bit, 8) for bit in range(40) if board >> bit & 1])
        if shape not in seen and len(set(poses(shape))) == 8:
            seen.update(poses(shape))
            yield shape


@lru_cache(maxsize=4096)
def parts(shape: Shape, cell_count: int) -> Mapping[frozenset[Cell], Shape]:
    """Each connected set of this many of the shape's cells, and its own shape."""
    bits = {cell: 1 << 8 * cell[0] + cell[1] for cell in shape}
    beside = [(bit, sum([bits.get(other, 0) for other in neighbours(cell)])) for cell, bit in bits.items()]
    grown = set(bits.values())
    for _ in range(cell_count - 1):
        grown = {part | bit for part in grown for bit, around in beside if part & around and not part & bit}
    found = ([cell for cell in shape if part & bits[cell]] for part in sorted(grown))
    return {frozenset(cells): normalized(cells) for cells in found}


def cuts(shape: Shape, cell_count: int) -> list[Cut]:
    """Every way to cut the shape into a connected piece of this many cells and a connected rest."""
    whole, rests = frozenset(shape), parts(shape, len(shape) - cell_count)
    return [(part, whole - part) for part in parts(shape, cell_count) if whole - part in rests]
