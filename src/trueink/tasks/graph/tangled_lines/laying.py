"""Lays cables and loops. Each wanders past random points, so its course says nothing of where it will end."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated

from trueink.authoring import Axis, Reject, Rng, TaskParams
from trueink.kit.tiles import LEFT, NORMALS, RIGHT, Paths, Steps
from trueink.tasks.graph.tangled_lines.board import START_SIDES, Board, Tile, board_of, is_plain
from trueink.tasks.graph.tangled_lines.content import Tangle
from trueink.tasks.graph.tangled_lines.styles import STYLES

# Where a question is about what lies along a cable, there are fewer, and each is longer.
CABLES, _LONG_CABLES = (3, 4, 6, 8, 9), (3, 4, 5, 5, 4)
# How many tiles all strands run through together, about.
_LENGTHS = (23, 60, 150, 360, 620)
# From this level, loops vary in length, as an even share would betray their number. At it, the first is always short.
UNEVEN_LEVEL, _SHORT_LOOP, _LONG_LOOP = 3, (6, 30), 80
_WHIM, _ZIGZAG_COST, _STEPS_BACK, _MOST_SETBACKS = 0.9, 0.7, 4, 8
_PORTS_APART_PX = 46


class Params(TaskParams):
    start_side: Annotated[str, Axis("The side of the picture where the numbered ends are.", START_SIDES)]
    style: Annotated[str, Axis("What the strands are drawn as.", tuple(STYLES), look=True)]


class _Laying(Paths):
    def __init__(self, rng: Rng, board: Board) -> None:
        super().__init__(rng, board)
        self._landmarks = self._emptier_places()

    def _emptier_places(self) -> Iterator[complex]:
        while True:
            some = self.rng.choices(range(len(self.tiles)), k=6)
            yield self.tiling.centres[min(some, key=lambda tile: len(self.tiles[tile]))]

    def lead(self, port: int, steps: int) -> int:
        """Lays straight pieces from a port on the rim, where others would soon wall it in. Gives the gate after."""
        gate = port
        for _ in range(steps):
            inner = gate - gate % 6 + (gate + 3) % 6
            self.mark(gate - gate % 6 + LEFT, RIGHT)
            gate = self.tiling.beyond[inner] or 0
            self.shut(inner)
        return gate

    def _wander(self, gate: int, towards: complex, last_turn: int) -> int | None:
        """Mostly the side that heads for the point and bends least."""
        heading = (towards - self.tiling.centres[gate // 6]).conjugate()
        heading /= abs(heading) or 1
        best, least = None, math.inf
        for side, cost in self.ways_on(gate):
            cost += _WHIM * self.rng.random() - (heading * NORMALS[side]).real
            cost += _ZIGZAG_COST * (((side - gate) % 6 - 3) * last_turn < 0)
            if cost < least:
                best, least = side, cost
        return best

    def lay(self, start: int, goal: int, length: float) -> None:
        """A strand that enters at `start`, wanders until it can just get home within `length`, and leaves at `goal`."""
        board, stride = self.tiling, self.tiling.stride
        home, landmark = board.centres[goal // 6], next(self._landmarks)
        laid: Steps = []
        gate, turn, setbacks = start, 0, 0
        while setbacks < _MOST_SETBACKS:
            here = board.centres[gate // 6]
            if abs(landmark - here) < 1.2 * stride:
                landmark = next(self._landmarks)
            if len(laid) + abs(home - here) / stride >= length:
                if steps := self.way([gate], [goal], home):
                    for step in steps:
                        self.mark(*step)
                    return
            elif (side := self._wander(gate, landmark, turn)) is not None:
                laid.append((gate, side))
                self.mark(gate, side)
                gate, turn = board.beyond[gate - gate % 6 + side] or 0, (side - gate) % 6 - 3
                continue
            setbacks += 1
            landmark = next(self._landmarks)
            for _ in range(min(len(laid), _STEPS_BACK * setbacks)):
                gate, side = laid.pop()
                self.mark(gate, side, -1)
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
    rows_apart = math.ceil(_PORTS_APART_PX / (1.5 * board.side))
    starts, ends = (_spread(rng, gates[::rows_apart], count) for gates in (board.left_gates, board.right_gates))
    laying = _Laying(rng, board)
    firsts, lasts = ([laying.lead(port, (params.level - 1) // 2) for port in ports] for ports in (starts, ends))
    length = (_LENGTHS[params.level - 1] - laying.length) / count
    for first, last in zip(rng.shuffled(firsts), rng.shuffled(lasts), strict=True):
        laying.lay(first, last, length)
    return Tangle(params.level, params.start_side, laying.stacked(), starts, ends)


def long_cables(rng: Rng, params: Params) -> Tangle:
    return cables(rng, params, _LONG_CABLES)


def loops(rng: Rng, params: Params, count: int) -> Tangle:
    """However many loops there are, their lengths add up to about the same."""
    board = board_of(params.level)
    laying = _Laying(rng, board)
    for left in range(count, 0, -1):
        start = rng.choice([gate for gate, is_shut in enumerate(laying.is_shut) if not is_shut])
        goal = board.beyond[start] or 0
        laying.shut(start)
        length = (_LENGTHS[params.level - 1] - laying.length) / left
        if params.level == UNEVEN_LEVEL:
            length = rng.uniform(*_SHORT_LOOP) if left == count else min(length, _LONG_LOOP) * rng.uniform(0.5, 1.5)
        elif params.level > UNEVEN_LEVEL and left > 1:
            length *= rng.uniform(0.4, 1.6)
        laying.lay(start, goal, max(6, length))
    return Tangle(params.level, params.start_side, laying.stacked())
