"""Unit cubes on a lattice, and the 24 ways to turn them. x points to the front, y to the right and z up."""

from collections.abc import Iterable, Set
from itertools import product

Cell = tuple[int, int, int]
# Where the x, y and z axes go.
Turn = tuple[Cell, Cell, Cell]
# A cube, and the axis along which its front, right or top face looks.
Face = tuple[Cell, int]

FRONT, RIGHT, UP = AXES = (1, 0, 0), (0, 1, 0), (0, 0, 1)
DIRECTIONS = (*AXES, (-1, 0, 0), (0, -1, 0), (0, 0, -1))


def plus(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1], cell[2] + times * step[2]


def reverse(step: Cell) -> Cell:
    return -step[0], -step[1], -step[2]


def cross(a: Cell, b: Cell) -> Cell:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


TURNS: tuple[Turn, ...] = tuple((a, b, cross(a, b)) for a, b in product(DIRECTIONS, repeat=2) if any(cross(a, b)))


def turned(cell: Cell, turn: Turn) -> Cell:
    (x, y, z), (a, b, c) = cell, turn
    return x * a[0] + y * b[0] + z * c[0], x * a[1] + y * b[1] + z * c[1], x * a[2] + y * b[2] + z * c[2]


def neighbours(cell: Cell) -> list[Cell]:
    x, y, z = cell
    return [(x + 1, y, z), (x, y + 1, z), (x, y, z + 1), (x - 1, y, z), (x, y - 1, z), (x, y, z - 1)]


def at_origin(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """The cells in the same order, slid until the least of each coordinate is 0."""
    listed = list(cells)
    x0, y0, z0 = map(min, zip(*listed, strict=True))
    return tuple((x - x0, y - y0, z - z0) for x, y, z in listed)


def open_faces(cells: Set[Cell]) -> list[Face]:
    """The front, right and top faces that no cube lies against."""
    return [(cell, axis) for cell in sorted(cells) for axis in range(3) if plus(cell, AXES[axis]) not in cells]


def corners_of(face: Face) -> list[Cell]:
    """In turn round the face, counterclockwise as seen from outside."""
    cell, axis = face
    first, along, across = plus(cell, AXES[axis]), AXES[axis - 2], AXES[axis - 1]
    return [first, plus(first, along), plus(plus(first, along), across), plus(first, across)]
