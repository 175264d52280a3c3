"""Closed curves that weave through each other on unseen tiles. None enters a tile twice, so none crosses itself."""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise

from trueink.authoring import Reject, Rng
from trueink.kit.tiles import Paths, Steps, Tiling
from trueink.picture import Point
from trueink.tasks.geometry.line_figure.content import AREA

_TRIES_A_LOOP, _MOST_SETBACKS = 12, 6


@cache
def _tiling() -> Tiling:
    return Tiling(27, 25, AREA, 0)


def _pixel(at: complex) -> Point:
    return round(at.real), round(at.imag)


def _tour(stops: Sequence[int]) -> list[int]:
    """A short round of these tiles, which therefore seldom crosses itself."""
    at, tour = _tiling().centres, list(stops[:3])
    for stop in stops[3:]:
        legs = pairwise(at[tile] for tile in (tour[-1], *tour))
        detours = [abs(a - at[stop]) + abs(at[stop] - b) - abs(a - b) for a, b in legs]
        tour.insert(detours.index(min(detours)), stop)
    return tour


class _Loom(Paths):
    def __init__(self, rng: Rng) -> None:
        super().__init__(rng, _tiling())
        # The tiles that the curve being laid may not enter.
        self._barred: set[int] = set()

    def _tile_beyond(self, gate: int) -> int:
        return (self.tiling.beyond[gate] or 0) // 6

    def ways_on(self, gate: int, goals: Collection[int] = ()) -> list[tuple[int, float]]:
        first = gate - gate % 6
        return [
            (side, cost)
            for side, cost in super().ways_on(gate, goals)
            if first + side in goals or self._tile_beyond(first + side) not in self._barred
        ]

    def _doors(self, tile: int) -> list[int]:
        return [self.tiling.beyond[gate] or 0 for gate in range(6 * tile, 6 * tile + 6) if not self.is_shut[gate]]

    def _laid_round(self, stops: int) -> Steps:
        """A curve past most of so many random tiles, or nothing. Where it is walled in, it takes a leg back."""
        roomy = [tile for tile, pieces in enumerate(self.tiles) if len(pieces) < 2]
        home, *tour = _tour(self.rng.sample(roomy, stops))
        self._barred, centres = {home}, self.tiling.centres
        if not (doors := self._doors(home)):
            return []
        start = min(doors, key=lambda door: abs(centres[door // 6] - centres[tour[0]]))
        goal, legs, setbacks = self.tiling.beyond[start] or 0, list[Steps](), 0
        while setbacks < _MOST_SETBACKS:
            gate = self._gate_after(legs[-1]) if legs else start
            tour = [stop for stop in tour if stop not in self._barred and stop != gate // 6]
            if tour:
                stop = tour.pop(0)
                leg = self.way([gate], self._doors(stop), centres[stop])
            elif len(legs) < stops // 2:
                break
            else:
                self._barred.remove(home)
                if leg := self.way([gate], [goal], centres[home]):
                    return [step for each in (*legs, leg) for step in each]
                self._barred.add(home)
            if leg:
                legs.append(leg)
                self._barred |= {entered // 6 for entered, _ in leg}
            else:
                setbacks += 1
                self._barred -= {entered // 6 for entered, _ in (legs.pop() if legs else ())}
        return []

    def _gate_after(self, steps: Steps) -> int:
        gate, side = steps[-1]
        return self.tiling.beyond[gate - gate % 6 + side] or 0

    def lay(self, stops: int) -> list[int]:
        """The tiles of a new curve."""
        for _ in range(_TRIES_A_LOOP):
            if steps := self._laid_round(stops):
                for step in steps:
                    self.mark(*step)
                return [gate // 6 for gate, _ in steps]
        raise Reject("a curve is walled in")


def woven(rng: Rng, stops: Sequence[int]) -> Iterator[tuple[Point, ...]]:
    """A curve past each number of stops, by the centres of its tiles, towards which it bends."""
    loom = _Loom(rng)
    for count in stops:
        yield tuple(_pixel(loom.tiling.centres[tile]) for tile in loom.lay(count))


@cache
def clearings() -> list[Point]:
    """The points where three tiles meet, which every curve keeps clear of."""
    tiling = _tiling()
    return [
        _pixel(centre + cmath.rect(tiling.side, (side + 0.5) * math.pi / 3))
        for tile, centre in enumerate(tiling.centres)
        for side in (0, 1)
        if None not in tiling.beyond[6 * tile + side : 6 * tile + side + 2]
    ]
