"""The unseen hexagonal tiles that cables are laid on.

A cable crosses a tile from the middle of one side to the middle of another, and no side is used twice. So strands
keep apart, and cross only two at a time and steeply. Points are complex, with the numbered ends on the left.
"""

import cmath
import math
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from trueink.picture import Box
from trueink.protocol.vocabulary import LARGE, SQUARE, TALL
from trueink.tasks.graph.curves import Cubic, point_at

# The sides by which a strand enters and leaves a tile. They run clockwise, from 0 on the right.
Piece = tuple[int, int]
# A tile's pieces, the lowest first.
Tile = tuple[Piece, ...]

RIGHT, LEFT = 0, 3
NORMALS = tuple(cmath.rect(1, side * math.pi / 3) for side in range(6))
START_SIDES = ("left", "right", "top", "bottom")
PORT_INSET_PX, _MARGIN_PX = 44, 104
_APOTHEM = math.sqrt(3) / 2
# By how many sides on a piece leaves, how far its controls lie from its ends.
_HANDLES = (0, 0.385, 0.48, 0.577, 0.48, 0.385)
_SIZES = ((5, 6, SQUARE), (7, 9, SQUARE), (10, 13, SQUARE), (14, 14, LARGE), (17, 17, LARGE))
_ALONG = np.linspace(0, 1, 129)


class Board:
    """A gate is a side of a tile, numbered `6 * tile + side`. `beyond` gives the next tile's gate there, or None."""

    def __init__(self, columns: int, rows: int, frame: Box) -> None:
        self.frame = frame
        pitch = (frame.width - 2 * _MARGIN_PX) / columns
        self.side = pitch / 2 / _APOTHEM
        cells = [(row, half) for row in range(rows) for half in range(row % 2, 2 * columns - 1, 2)]
        middle = complex(*frame.centre) - complex((columns - 1) * pitch / 2, (rows - 1) * 0.75 * self.side)
        self.centres = [middle + complex(half * pitch / 2, row * 1.5 * self.side) for row, half in cells]
        self.gates = [centre + normal * pitch / 2 for centre in self.centres for normal in NORMALS]
        tile_at = {cell: tile for tile, cell in enumerate(cells)}
        self.beyond = [
            6 * tile_at[cell] + (side + 3) % 6 if (cell := (row + down, half + across)) in tile_at else None
            for row, half in cells
            for side, (down, across) in enumerate(((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)))
        ]
        self.left_gates = [6 * tile_at[row, row % 2] + LEFT for row in range(rows)]
        self.right_gates = [6 * tile_at[row, 2 * columns - 2 - row % 2] + RIGHT for row in range(rows)]

    def port(self, gate: complex) -> complex:
        """Where a cable ends that leaves the tiles at this point."""
        on_left = gate.real < self.frame.centre[0]
        return complex(PORT_INSET_PX if on_left else self.frame.width - PORT_INSET_PX, gate.imag)

    def canvas(self, start_side: str) -> Box:
        return TALL if self.frame == LARGE and start_side in ("top", "bottom") else self.frame

    def turned(self, z: complex, start_side: str) -> complex:
        """A point as it lies in the picture."""
        along = self.frame.width - z.real if start_side in ("right", "bottom") else z.real
        return complex(z.imag, along) if start_side in ("top", "bottom") else complex(along, z.imag)


@cache
def board_of(level: int) -> Board:
    return Board(*_SIZES[level - 1])


def is_straight(piece: Piece) -> bool:
    return (piece[1] - piece[0]) % 6 == 3


@cache
def curve_of(piece: Piece) -> Cubic:
    """Its curve in a tile of side 1 around the origin."""
    start, end, inner = NORMALS[piece[0]], NORMALS[piece[1]], _APOTHEM - _HANDLES[(piece[1] - piece[0]) % 6]
    return start * _APOTHEM, start * inner, end * inner, end * _APOTHEM


class Meeting(NamedTuple):
    """A crossing on a piece: how far along it lies, the other piece's place in the tile, and the point."""

    along: float
    other: int
    at: complex


@cache
def _meeting_point(first: Piece, second: Piece) -> tuple[float, float] | None:
    low, high = sorted(first)
    if (low < second[0] < high) == (low < second[1] < high):
        return None
    gaps = abs(point_at(curve_of(first), _ALONG)[:, None] - point_at(curve_of(second), _ALONG))
    on_first, on_second = divmod(int(gaps.argmin()), len(_ALONG))
    return float(_ALONG[on_first]), float(_ALONG[on_second])


@cache
def meetings(tile: Tile) -> tuple[tuple[Meeting, ...], ...]:
    """For each piece, its crossings in the order that it meets them."""
    found: list[list[Meeting]] = [[] for _ in tile]
    for low, high in combinations(range(len(tile)), 2):
        if along := _meeting_point(tile[low], tile[high]):
            at = point_at(curve_of(tile[low]), along[0])
            found[low].append(Meeting(along[0], high, at))
            found[high].append(Meeting(along[1], low, at))
    return tuple(tuple(sorted(each)) for each in found)


def is_plain(tile: Tile) -> bool:
    """Two straight pieces would cross too flatly, and one that dived twice would leave no ink between its gaps."""
    return sum(map(is_straight, tile)) < 2 and not (len(tile) == 3 and len(meetings(tile)[0]) == 2)


@cache
def _passes_near(piece: Piece, side: int) -> bool:
    return bool(abs(point_at(curve_of(piece), _ALONG) - NORMALS[side] * _APOTHEM).min() < 0.7)


def is_roomy(tile: Tile, side: int) -> bool:
    """Whether the tile's other pieces keep clear of a bead on this side."""
    return not any(side not in piece and _passes_near(piece, side) for piece in tile)
