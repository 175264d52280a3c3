"""Sets of cells as the bits of an integer, so that a search can try hundreds of shapes in a millisecond.

The cell (row, column) is bit `ROW * row + column`. A shift by 1 moves every cell across, and one by `ROW` down.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from trueink.authoring import Rng
from trueink.tasks.puzzles.polyominoes import Cell, Shape, turns

# Wider than any shape, so that joined cells that wrap round into another row must cross an empty column.
ROW = 16
_FIRST_ROW = (1 << ROW) - 1
_FIRST_COLUMN = sum(1 << ROW * row for row in range(ROW))
_BLACK = sum(1 << ROW * row + column for row in range(ROW) for column in range(row % 2, ROW, 2))


def packed(cells: Iterable[Cell]) -> int:
    return sum([1 << ROW * row + column for row, column in cells])


def unpacked(bits: int) -> list[Cell]:
    return [divmod(cell.bit_length() - 1, ROW) for cell in each_cell(bits)]


def each_cell(bits: int) -> list[int]:
    cells = []
    while bits:
        cells.append(first := bits & -bits)
        bits ^= first
    return cells


def rectangle(rows: int, columns: int) -> int:
    return sum(((1 << columns) - 1) << ROW * row for row in range(rows))


def disc(width: int) -> int:
    """The cells whose centres lie in a circle this wide. It takes little more room when it leans."""
    middle = (width - 1) / 2
    cells = product(range(width), range(width))
    return packed(cell for cell in cells if math.dist(cell, (middle, middle)) <= width / 2)


def beside(bits: int) -> int:
    """Every cell that shares a side with one of these."""
    return bits << 1 | bits >> 1 | bits << ROW | bits >> ROW


def anchored(bits: int) -> int:
    """The cells with their first at bit 0. This is the same wherever they lie."""
    return bits // (bits & -bits)


def is_joined(bits: int) -> bool:
    reached, before = bits & -bits, 0
    while reached != before:
        reached, before = (reached | beside(reached)) & bits, reached
    return reached == bits


def has_island(bits: int) -> bool:
    """Whether joined cells enclose an empty one. If not, vertices - edges + cells is 1, by Euler's formula."""
    vertices = (bits | bits << 1 | bits << ROW | bits << ROW + 1).bit_count()
    return vertices - perimeter(bits) // 2 - bits.bit_count() != 1


def perimeter(bits: int) -> int:
    return (bits ^ bits << 1).bit_count() + (bits ^ bits << ROW).bit_count()


def corner_count(bits: int) -> int:
    """A corner is a vertex that touches one cell or three."""
    return (bits ^ bits << 1 ^ bits << ROW ^ bits << ROW + 1).bit_count()


def tip_count(bits: int) -> int:
    """The cells that have just one neighbour."""
    left, right, above, below = bits << 1, bits >> 1, bits << ROW, bits >> ROW
    several = (left | right) & (above | below) | left & right | above & below
    return (bits & ~several).bit_count()


def longest_run(bits: int) -> int:
    """The most cells in an unbroken straight line."""
    across, down, length = bits, bits, 0
    while across or down:
        across, down, length = across & across >> 1, down & down >> ROW, length + 1
    return length


def balance(bits: int) -> int:
    """On a chequerboard, how many more cells are of one colour than of the other."""
    return abs(2 * (bits & _BLACK).bit_count() - bits.bit_count())


def line_counts(bits: int) -> tuple[tuple[int, ...], ...]:
    """The sorted counts of cells in the rows, and those in the columns, in an order that no pose changes."""
    across, used = [], 0
    for shift in range(0, bits.bit_length(), ROW):
        if row := bits >> shift & _FIRST_ROW:
            across.append(row.bit_count())
            used |= row
    rows = tuple(sorted(across))
    columns = tuple(sorted([(bits & _FIRST_COLUMN * column).bit_count() for column in each_cell(used)]))
    return min((rows, columns), (columns, rows))


@lru_cache(maxsize=1024)
def anchored_turns(piece: Shape) -> tuple[int, ...]:
    return tuple(anchored(packed(turn)) for turn in turns(piece))


def placements(piece: Shape, inside: int) -> list[int]:
    """Each way that a piece lies inside these cells, turned but not flipped."""
    cells, outside = each_cell(inside), ~inside
    # Multiplying by a cell moves an anchored piece's first cell there.
    return [turn * cell for turn in dict.fromkeys(anchored_turns(piece)) for cell in cells if not turn * cell & outside]


def cuts(bits: int, cell_count: int) -> Iterator[tuple[int, int]]:
    """Every way to cut cells into a joined part of this many and a joined rest."""
    parts = set(each_cell(bits))
    for _ in range(cell_count - 1):
        parts = {part | cell for part in parts for cell in each_cell(beside(part) & bits & ~part)}
    return ((part, bits ^ part) for part in sorted(parts) if is_joined(bits ^ part))


def grown(rng: Rng, cell_count: int, frame: int) -> int:
    """Random joined cells in a frame, with no island. Most join at one side only, as blobs are few and alike."""
    bits = rng.choice(each_cell(frame))
    while bits.bit_count() < cell_count:
        cell = rng.choice(each_cell(beside(bits) & frame & ~bits))
        if ((beside(cell) & bits).bit_count() == 1 or rng.chance(0.25)) and not has_island(bits | cell):
            bits |= cell
    return bits


def one_move_away(bits: int, frame: int) -> Iterator[int]:
    """What comes of moving one cell within a frame, if it keeps the perimeter, stays joined and encloses nothing."""
    gaps = [(gap, beside(gap)) for gap in each_cell(beside(bits) & frame & ~bits)]
    for cell in each_cell(bits):
        rest = bits ^ cell
        sides = (beside(cell) & rest).bit_count()
        for gap, around in gaps:
            keeps_perimeter = (around & rest).bit_count() == sides
            if keeps_perimeter and not has_island(rest | gap) and (sides == 1 or is_joined(rest | gap)):
                yield rest | gap
