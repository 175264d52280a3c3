"""Lays cables and loops. Each wanders past random points, so its course says nothing of where it will end."""

import heapq
import math
from collections.abc import Iterator, Sequence
from typing import Annotated

from trueink.protocol.vocabulary import Axis, Reject, Rng, TaskParams
from trueink.tasks.graph.tangled_lines.board import (
    LEFT,
    NORMALS,
    RIGHT,
    START_SIDES,
    Board,
    Piece,
    Tile,
    board_of,
    is_plain,
)
from trueink.tasks.graph.tangled_lines.content import Tangle
from trueink.tasks.graph.tangled_lines.styles import STYLES

# Where a question is about what lies along a cable, there are fewer, and each is longer.
CABLES, _LONG_CABLES = (3, 4, 6, 8, 9), (3, 4, 5, 5, 5)
# How many tiles all strands run through together, about.
_LENGTHS = (23, 60, 150, 275, 430)
# For each side that a strand enters by: the sides that it may leave by, and what the bend costs.
_BENDS = [[((side + turn) % 6, cost) for turn, cost in enumerate((1.7, 0.1, 0, 0.1, 1.7), 1)] for side in range(6)]
_WHIM, _ZIGZAG_COST, _STEPS_BACK, _MOST_SETBACKS = 0.9, 0.7, 4, 8
# How far a step gets, about, in sides of a tile.
_PITCH = 1.6

# Each step is the gate that it enters by, and the side that it leaves by.
_Steps = list[tuple[int, int]]


class Params(TaskParams):
    start_side: Annotated[str, Axis("The side of the picture where the numbered ends are.", START_SIDES)]
    style: Annotated[str, Axis("What the strands are drawn as.", tuple(STYLES), look=True)]


class _Laying:
    def __init__(self, rng: Rng, board: Board) -> None:
        self.rng, self.board = rng, board
        self.tiles: list[list[Piece]] = [[] for _ in board.centres]
        self.is_shut = [beyond is None for beyond in board.beyond]
        self.straights = [0] * len(board.centres)
        self.length = 0
        self._landmarks = self._emptier_places()

    def _emptier_places(self) -> Iterator[complex]:
        while True:
            some = self.rng.choices(range(len(self.tiles)), k=6)
            yield self.board.centres[min(some, key=lambda tile: len(self.tiles[tile]))]

    def lead(self, port: int, steps: int) -> int:
        """Lays straight pieces from a port on the rim, where others would soon wall it in. Gives the gate after."""
        gate = port
        for _ in range(steps):
            inner = gate - gate % 6 + (gate + 3) % 6
            self._mark(gate - gate % 6 + LEFT, RIGHT, 1)
            gate = self.board.beyond[inner] or 0
            self.is_shut[inner] = self.is_shut[gate] = True
        return gate

    def _ways_on(self, gate: int, goal: int | None = None) -> list[tuple[int, float]]:
        """The sides that a strand may leave by, each with the cost of its bend."""
        tile, entered = divmod(gate, 6)
        barred = (entered + 3) % 6 if self.straights[tile] else None
        return [
            (side, cost)
            for side, cost in _BENDS[entered]
            if side != barred and (not self.is_shut[6 * tile + side] or 6 * tile + side == goal)
        ]

    def _wander(self, gate: int, towards: complex, last_turn: int) -> int | None:
        """Mostly the side that heads for the point and bends least."""
        heading = (towards - self.board.centres[gate // 6]).conjugate()
        heading /= abs(heading) or 1
        best, least = None, math.inf
        for side, cost in self._ways_on(gate):
            cost += _WHIM * self.rng.random() - (heading * NORMALS[side]).real
            cost += _ZIGZAG_COST * (((side - gate) % 6 - 3) * last_turn < 0)
            if cost < least:
                best, least = side, cost
        return best

    def _way_home(self, start: int, goal: int) -> _Steps:
        """A best-first search that enters no tile twice. It gives no steps if it finds no way."""
        board, entered = self.board, set()
        home, pitch = board.centres[goal // 6], _PITCH * board.side
        heap: list[tuple[float, float, int, _Steps]] = [(0, 0, start, [])]
        while heap:
            _, spent, gate, steps = heapq.heappop(heap)
            if gate // 6 in entered:
                continue
            entered.add(gate // 6)
            for side, bend in self._ways_on(gate, goal):
                way_out, further = gate - gate % 6 + side, [*steps, (gate, side)]
                if way_out == goal:
                    return further
                beyond, cost = board.beyond[way_out] or 0, spent + bend + self.rng.random() / 2
                heapq.heappush(heap, (cost + abs(home - board.centres[beyond // 6]) / pitch, cost, beyond, further))
        return []

    def _mark(self, gate: int, side: int, change: int) -> None:
        """Lay a piece, or with -1 take it up again."""
        tile, entered = divmod(gate, 6)
        if change > 0:
            self.tiles[tile].append((entered, side))
        else:
            self.tiles[tile].pop()
        self.straights[tile] += change * ((side - entered) % 6 == 3)
        self.length += change
        if (beyond := self.board.beyond[6 * tile + side]) is not None:
            self.is_shut[6 * tile + side] = self.is_shut[beyond] = change > 0

    def lay(self, start: int, goal: int, length: float) -> None:
        """A strand that enters at `start`, wanders until it can just get home within `length`, and leaves at `goal`."""
        board, pitch = self.board, _PITCH * self.board.side
        home, landmark = board.centres[goal // 6], next(self._landmarks)
        laid: _Steps = []
        gate, turn, setbacks = start, 0, 0
        while setbacks < _MOST_SETBACKS:
            here = board.centres[gate // 6]
            if abs(landmark - here) < 1.2 * pitch:
                landmark = next(self._landmarks)
            if len(laid) + abs(home - here) / pitch >= length:
                if steps := self._way_home(gate, goal):
                    for step in steps:
                        self._mark(*step, 1)
                    return
            elif (side := self._wander(gate, landmark, turn)) is not None:
                laid.append((gate, side))
                self._mark(gate, side, 1)
                gate, turn = board.beyond[gate - gate % 6 + side] or 0, (side - gate) % 6 - 3
                continue
            setbacks += 1
            landmark = next(self._landmarks)
            for _ in range(min(len(laid), _STEPS_BACK * setbacks)):
                gate, side = laid.pop()
                self._mark(gate, side, -1)
        raise Reject("a strand is walled in")

    def stacked(self) -> tuple[Tile, ...]:
        """The tiles, each with its pieces in a random order of height."""
        tiles = [tuple(self.rng.shuffled(tile) if len(tile) > 1 else tile) for tile in self.tiles]
        return tuple(tile if len(tile) < 3 or is_plain(tile) else tile[::-1] for tile in tiles)


def _spread(rng: Rng, gates: Sequence[int], count: int) -> tuple[int, ...]:
    """One gate from each of `count` equal stretches."""
    cuts = [round(index * len(gates) / count) for index in range(count + 1)]
    return tuple(rng.choice(gates[cuts[index] : cuts[index + 1]]) for index in range(count))


def cables(rng: Rng, params: Params, counts: Sequence[int] = CABLES) -> Tangle:
    """Starts are paired with ends by an even draw, before anything is laid."""
    board, count = board_of(params.level), counts[params.level - 1]
    starts, ends = _spread(rng, board.left_gates, count), _spread(rng, board.right_gates, count)
    laying = _Laying(rng, board)
    firsts, lasts = ([laying.lead(port, (params.level - 1) // 2) for port in ports] for ports in (starts, ends))
    length = (_LENGTHS[params.level - 1] - laying.length) / count
    for first, last in zip(rng.shuffled(firsts), rng.shuffled(lasts), strict=True):
        laying.lay(first, last, length)
    return Tangle(params.level, params.start_side, laying.stacked(), starts, ends)


def long_cables(rng: Rng, params: Params) -> Tangle:
    return cables(rng, params, _LONG_CABLES)


def loops(rng: Rng, params: Params, count: int) -> Tangle:
    """However many loops there are, they share about the same length."""
    board = board_of(params.level)
    laying = _Laying(rng, board)
    for left in range(count, 0, -1):
        start = rng.choice([gate for gate, is_shut in enumerate(laying.is_shut) if not is_shut])
        goal = board.beyond[start] or 0
        laying.is_shut[start] = laying.is_shut[goal] = True
        laying.lay(start, goal, max(6, (_LENGTHS[params.level - 1] - laying.length) / left))
    return Tangle(params.level, params.start_side, laying.stacked())
