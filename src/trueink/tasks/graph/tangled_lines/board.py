"""The tiles that cables are laid on, with the numbered ends on the left, and where the pieces in a tile cross."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from trueink.authoring import LARGE, SQUARE, TALL
from trueink.kit.curves import point_at
from trueink.kit.tiles import Piece, Tiling, curve_of, is_straight
from trueink.picture import Box

# A tile's pieces, the lowest first.
Tile = tuple[Piece, ...]

START_SIDES = ("left", "right", "top", "bottom")
PORT_INSET_PX, _MARGIN_PX = 44, 104
_SIZES = ((5, 6, SQUARE), (7, 9, SQUARE), (10, 13, SQUARE), (16, 16, LARGE), (19, 20, LARGE))
_ALONG = np.linspace(0, 1, 129)


class Board(Tiling):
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
    return Board(*_SIZES[level - 1], _MARGIN_PX)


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
