"""The nets, and where each square, edge and corner goes when one is folded with its printed side out.

Squares and corners are (row, column), and a corner has the numbers of the square to its lower right. Headings on the
paper run clockwise, from 0 for up.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from trueink.kit.cubes import FRONT, RIGHT, UP, Cell, plus, reverse
from trueink.tasks.puzzles.polyominoes import normalized

Square = tuple[int, int]
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
_PATTERNS = (
    *("#.../####/#...", "#.../####/.#..", "#.../####/..#.", "#.../####/...#", ".#../####/.#..", ".#../####/..#."),
    *("##../.###/.#..", "##../.###/..#.", "##../.###/...#", "##../.##./..##", "###../..###"),
)
NETS = tuple(
    normalized((r, c) for r, row in enumerate(pattern.split("/")) for c, cell in enumerate(row) if cell == "#")
    for pattern in _PATTERNS
)


class Frame(NamedTuple):
    """Where a square's outward side, its top edge and its right edge point on the cube."""

    out: Cell
    up: Cell
    right: Cell

    def towards(self, heading: int) -> Cell:
        return (self.up, self.right, reverse(self.up), reverse(self.right))[heading % 4]

    def across(self, heading: int) -> "Frame":
        """The frame of a square that is hinged to that edge."""
        inward = reverse(self.out)
        up, right = ((inward, self.right), (self.up, inward), (self.out, self.right), (self.up, self.out))[heading % 4]
        return Frame(self.towards(heading), up, right)


def beside(square: Square, heading: int) -> Square:
    return square[0] + STEPS[heading][0], square[1] + STEPS[heading][1]


def folded(squares: Iterable[Square], front: Square | None = None) -> dict[Square, Frame]:
    """Each square's frame, in the order of folding. `front`, or else the first square, stays upright at the front."""
    shape = tuple(sorted(squares))
    return _folded(shape, front or shape[0])


@lru_cache(maxsize=1024)
def _folded(shape: tuple[Square, ...], front: Square) -> dict[Square, Frame]:
    frames, queue = {front: Frame(FRONT, UP, RIGHT)}, [front]
    for square in queue:
        for heading in range(4):
            if (near := beside(square, heading)) in shape and near not in frames:
                frames[near] = frames[square].across(heading)
                queue.append(near)
    return frames


def facing(frames: dict[Square, Frame], way: Cell) -> Square:
    return next(square for square, frame in frames.items() if frame.out == way)


def corners(frames: dict[Square, Frame]) -> dict[Square, Cell]:
    """The cube's corner that each corner of the net goes to."""
    return {
        (row + down, column + across): plus(plus(frame.out, frame.up, 1 - 2 * down), frame.right, 2 * across - 1)
        for (row, column), frame in frames.items()
        for down in (0, 1)
        for across in (0, 1)
    }
