"""The three kinds of picture, as plain data, and the names of cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from trueink.tasks.puzzles.sheet_transform.folds import Cell, Folds, Holes

COLUMNS = "ABCDEFGHI"
# By caption, where a clear sheet's cell goes: whether column and row swap, and then whether each is reversed.
MOVES = {
    "Keep as it is": (False, False, False),
    "Flip left to right": (False, True, False),
    "Flip top to bottom": (False, False, True),
    "Turn 180°": (False, True, True),
    "Turn 90° clockwise": (True, True, False),
    "Turn 90° anticlockwise": (True, False, True),
}


@dataclass(frozen=True)
class Punched:
    size: int
    folds: Folds
    punches: Holes


@dataclass(frozen=True)
class Holed:
    """The folds, and the holes of the opened sheet."""

    size: int
    folds: Folds
    holes: Holes


class Film(NamedTuple):
    inked: frozenset[Cell]
    move: str


@dataclass(frozen=True)
class Overlay:
    size: int
    films: tuple[Film, ...]


def moved(cell: Cell, move: str, size: int) -> Cell:
    swaps, across, down = MOVES[move]
    x, y = cell[::-1] if swaps else cell
    return size - 1 - x if across else x, size - 1 - y if down else y


def name(cell: Cell) -> str:
    return f"{COLUMNS[cell[0]]}{cell[1] + 1}"


def names(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(map(name, sorted(cells)))


def places(cell_names: Iterable[str]) -> list[str]:
    """Those cells on the blank, labelled grid."""
    return [f"cell-{each}" for each in cell_names]
