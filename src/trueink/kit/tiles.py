"""Unseen hexagonal tiles, on which many paths can wind and cross, and each stay plain to follow.

A path crosses a tile from the middle of one side to the middle of another, and no side is used twice. So paths keep
apart, and cross only two at a time and steeply. Points are complex.
"""

import cmath
import heapq
import math
from collections.abc import Collection, Iterable
from functools import cache

import numpy as np

from trueink.kit.curves import Cubic, point_at
from trueink.kit.rng import Rng
from trueink.picture import Box

# The sides by which a path enters and leaves a tile. They run clockwise, from 0 on the right.
Piece = tuple[int, int]
# Each step is the gate that it enters by, and the side that it leaves by.
Steps = list[tuple[int, int]]

RIGHT, LEFT = 0, 3
NORMALS = tuple(cmath.rect(1, side * math.pi / 3) for side in range(6))
_APOTHEM = math.sqrt(3) / 2
# By how many sides on a piece leaves, how far its controls lie from its ends.
_HANDLES = (0, 0.385, 0.48, 0.577, 0.48, 0.385)
# For each side that a path enters by: the sides that it may leave by, and what the bend costs.
_BENDS = [[((side + turn) % 6, cost) for turn, cost in enumerate((1.7, 0.1, 0, 0.1, 1.7), 1)] for side in range(6)]


class Tiling:
    """A gate is a side of a tile, numbered `6 * tile + side`. `beyond` gives the next tile's gate there, or None.

    The rows fill the frame's width but for a margin. `stride` is about how far a step gets.
    """

    def __init__(self, columns: int, rows: int, frame: Box, margin: float) -> None:
        self.frame = frame
        pitch = (frame.width - 2 * margin) / columns
        self.side = pitch / 2 / _APOTHEM
        self.stride = 1.6 * self.side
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

    def gates_round(self, tile: int) -> list[int | None]:
        """The gates of its six neighbours that face it."""
        return self.beyond[6 * tile : 6 * tile + 6]

    def inner_tiles(self) -> list[int]:
        return [tile for tile in range(len(self.centres)) if None not in self.gates_round(tile)]


def is_straight(piece: Piece) -> bool:
    return (piece[1] - piece[0]) % 6 == 3


@cache
def curve_of(piece: Piece) -> Cubic:
    """Its curve in a tile of side 1 around the origin."""
    start, end, inner = NORMALS[piece[0]], NORMALS[piece[1]], _APOTHEM - _HANDLES[(piece[1] - piece[0]) % 6]
    return start * _APOTHEM, start * inner, end * inner, end * _APOTHEM


@cache
def _passes_near(piece: Piece, side: int) -> bool:
    return bool(abs(point_at(curve_of(piece), np.linspace(0, 1, 129)) - NORMALS[side] * _APOTHEM).min() < 0.7)


def is_roomy(pieces: Iterable[Piece], side: int) -> bool:
    """Whether a tile's other pieces keep clear of a label on this side."""
    return not any(side not in piece and _passes_near(piece, side) for piece in pieces)


class Paths:
    """The pieces that have been laid in each tile. No tile takes two straight ones, which would cross too flatly."""

    def __init__(self, rng: Rng, tiling: Tiling) -> None:
        self.rng, self.tiling = rng, tiling
        self.tiles: list[list[Piece]] = [[] for _ in tiling.centres]
        self.is_shut = [beyond is None for beyond in tiling.beyond]
        self.length = 0
        self._straights = [0] * len(tiling.centres)

    def ways_on(self, gate: int, goals: Collection[int] = ()) -> list[tuple[int, float]]:
        """The sides that a path may leave by, each with the cost of its bend."""
        tile, entered = divmod(gate, 6)
        barred = (entered + 3) % 6 if self._straights[tile] else None
        return [
            (side, cost)
            for side, cost in _BENDS[entered]
            if side != barred and (not self.is_shut[6 * tile + side] or 6 * tile + side in goals)
        ]

    def way(self, starts: Iterable[int], goals: Collection[int], home: complex) -> Steps:
        """A best-first search for a way out by one of the goals, near `home`. It enters no tile twice, and may fail."""
        tiling, entered = self.tiling, set()
        heap: list[tuple[float, float, int, Steps]] = sorted(
            (abs(home - tiling.centres[start // 6]) / tiling.stride, 0, start, []) for start in starts
        )
        while heap:
            _, spent, gate, steps = heapq.heappop(heap)
            if gate // 6 in entered:
                continue
            entered.add(gate // 6)
            for side, bend in self.ways_on(gate, goals):
                way_out, further = gate - gate % 6 + side, [*steps, (gate, side)]
                if way_out in goals:
                    return further
                beyond, cost = tiling.beyond[way_out] or 0, spent + bend + self.rng.random() / 2
                estimate = cost + abs(home - tiling.centres[beyond // 6]) / tiling.stride
                heapq.heappush(heap, (estimate, cost, beyond, further))
        return []

    def mark(self, gate: int, side: int, change: int = 1) -> None:
        """Lay a piece, or with -1 take it up again."""
        tile, entered = divmod(gate, 6)
        if change > 0:
            self.tiles[tile].append((entered, side))
        else:
            self.tiles[tile].pop()
        self._straights[tile] += change * is_straight((entered, side))
        self.length += change
        self.shut(6 * tile + side, change > 0)

    def mark_all(self, steps: Iterable[tuple[int, int]], change: int = 1) -> None:
        for step in steps:
            self.mark(*step, change)

    def fill(self, tile: int) -> None:
        """No path may enter it."""
        for side in range(6):
            self.shut(6 * tile + side)

    def shut(self, gate: int, is_shut: bool = True) -> None:
        """From both sides. A gate on the rim is always shut."""
        if (beyond := self.tiling.beyond[gate]) is not None:
            self.is_shut[gate] = self.is_shut[beyond] = is_shut
