"""Sticks, cards and outlines, and the rules that keep every overlap among them plain to see."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar

from trueink.authoring import SQUARE, Rng, require
from trueink.picture import Point
from trueink.picture.outline import polar

T = TypeVar("T")
CANVAS = SQUARE
STICK_WIDTH = 13
_MARGIN = 34
TABLE = CANVAS.grown(-_MARGIN)
_TRIES, _SPOTS_A_STICK = 6000, 10
LEAST_SINE = 0.5  # Sticks cross at 30 degrees or more.
END_ROOM, _END_TO_END, BETWEEN_CROSSINGS = 23, 32, 5
_CARD_OVERLAP, _CARD_GAP, _PIP_ROOM = 14, 7, 12
_CORNER_ROOM, _BETWEEN_CENTRES = 9, 58
CORNERS = {"circle": 0, "triangle": 3, "square": 4, "pentagon": 5, "hexagon": 6}


def crossing_reach(sine: float) -> float:
    """How far along either stick their overlap reaches from its middle."""
    return STICK_WIDTH / 2 * (1 + math.sqrt(max(0, 1 - sine**2))) / sine


class Stick(NamedTuple):
    """A letter, if it has one, is on the first end."""

    x0: int
    y0: int
    x1: int
    y1: int

    def crossing(self, other: "Stick") -> tuple[float, float] | None:
        """How far along this stick the other crosses it, as a share, and the sine of their angle."""
        x, y, x1, y1 = self
        u, v, u1, v1 = other
        dx, dy, du, dv = x1 - x, y1 - y, u1 - u, v1 - v
        if not (cross := dx * dv - dy * du):
            return None
        along = ((u - x) * dv - (v - y) * du) / cross
        if 0 < along < 1 and 0 < ((u - x) * dy - (v - y) * dx) / cross < 1:
            return along, abs(cross) / math.hypot(dx, dy) / math.hypot(du, dv)
        return None

    def meets(self, other: "Stick") -> bool:
        return self.crossing(other) is not None

    @property
    def length(self) -> float:
        return math.dist(self[:2], self[2:])

    def crowds(self, x: int, y: int) -> bool:
        """Whether it comes too near another stick's end, which is at this point."""
        x0, y0, x1, y1 = self
        dx, dy = x1 - x0, y1 - y0
        length = math.hypot(dx, dy)
        aside = abs((x - x0) * dy - (y - y0) * dx) / length
        if aside > _END_TO_END:
            return False
        if aside < END_ROOM and 0 < (x - x0) * dx + (y - y0) * dy < length**2:
            return True
        return min(math.hypot(x - x0, y - y0), math.hypot(x - x1, y - y1)) < _END_TO_END

    def fits(self, others: Sequence["Stick"]) -> bool:
        """The others' ends stay free, no crossing is shallow, and no third stick comes near a crossing."""
        stretches, length = [], self.length
        for other in others:
            if found := self.crossing(other):
                along, sine = found
                if sine < LEAST_SINE:
                    return False
                reach = crossing_reach(sine)
                stretches.append((along * length - reach, along * length + reach))
        if any(start - end < BETWEEN_CROSSINGS for (_, end), (start, _) in pairwise(sorted(stretches))):
            return False
        return not any(self.crowds(u0, v0) or self.crowds(u1, v1) for u0, v0, u1, v1 in others)


class Card(NamedTuple):
    x: int
    y: int
    turn: int
    length: int
    width: int

    def _offset(self, other: "Card") -> Point:
        """How far the other's centre lies along this card, and across it."""
        along, across = polar((0, 0), 1, self.turn)
        dx, dy = other.x - self.x, other.y - self.y
        return abs(dx * along + dy * across), abs(dy * along - dx * across)

    def depth(self, other: "Card") -> float:
        """The least push that would part two cards of one size. It is negative if they are apart."""
        if abs(self.x - other.x) > 1.4 * self.length or abs(self.y - other.y) > 1.4 * self.length:
            return -math.inf
        cosine, sine = map(abs, polar((0, 0), 1, self.turn - other.turn))
        along, across = map(max, self._offset(other), other._offset(self))
        return min(
            (self.length * (1 + cosine) + self.width * sine) / 2 - along,
            (self.width * (1 + cosine) + self.length * sine) / 2 - across,
        )

    def meets(self, other: "Card") -> bool:
        return self.depth(other) > 0

    def _nears_the_pip_of(self, other: "Card") -> bool:
        along, across = self._offset(other)
        return along < self.length / 2 + _PIP_ROOM and across < self.width / 2 + _PIP_ROOM

    def fits(self, others: Sequence["Card"]) -> bool:
        """Two cards overlap well or keep apart, every centre stays in view, and no three overlap each other."""
        met, near = [], 1.4 * self.length
        for other in [other for other in others if abs(other.x - self.x) < near and abs(other.y - self.y) < near]:
            if (depth := self.depth(other)) > -_CARD_GAP:
                if depth < _CARD_OVERLAP or self._nears_the_pip_of(other) or other._nears_the_pip_of(self):
                    return False
                met.append(other)
        return not any(first.meets(second) for first, second in combinations(met, 2))


class Shape(NamedTuple):
    """The outline of a circle or a regular polygon. `turn` is the bearing of a corner."""

    x: int
    y: int
    radius: int
    kind: str
    turn: int

    @property
    def corners(self) -> list[Point]:
        count = CORNERS[self.kind]
        return [polar((self.x, self.y), self.radius, self.turn + 360 * corner / count) for corner in range(count)]

    def passes(self, point: Point) -> bool:
        """Whether its line comes too near the point for a corner to stand there."""
        dx, dy = point[0] - self.x, point[1] - self.y
        beyond = math.hypot(dx, dy) - self.radius
        if beyond < _CORNER_ROOM and (count := CORNERS[self.kind]):
            half = math.pi / count
            off_the_normal = (math.atan2(dy, dx) - math.radians(self.turn)) % (2 * half) - half
            beyond = math.hypot(dx, dy) * math.cos(off_the_normal) - self.radius * math.cos(half)
        return abs(beyond) < _CORNER_ROOM

    def neighbours(self, others: Sequence["Shape"]) -> list["Shape"]:
        reach = self.radius + _CORNER_ROOM
        return [other for other in others if math.hypot(other.x - self.x, other.y - self.y) < reach + other.radius]

    def fits(self, others: Sequence["Shape"]) -> bool:
        """Every corner stands clear of other lines."""
        near = self.neighbours(others)
        if any(math.hypot(other.x - self.x, other.y - self.y) < _BETWEEN_CENTRES for other in near):
            return False
        if any(other.passes(corner) for corner in self.corners for other in near):
            return False
        return not any(self.passes(corner) for other in near for corner in other.corners)


def anywhere(rng: Rng, reach: float) -> tuple[int, int]:
    """A centre that keeps a piece of this reach on the canvas."""
    low, high = _MARGIN + reach, CANVAS.width - _MARGIN - reach
    return round(rng.uniform(low, high)), round(rng.uniform(low, high))


def scattered(count: int, offer: Callable[[list[T]], T | None]) -> tuple[T, ...]:
    """Pieces from left to right. `offer` gives one that suits those placed so far, or None."""
    placed: list[T] = []
    for _ in range(_TRIES):
        if (piece := offer(placed)) is not None:
            placed.append(piece)
        if len(placed) == count:
            break
    require(len(placed) == count, "no room is left")
    return tuple(sorted(placed))  # type: ignore[type-var]


def dropped_sticks(rng: Rng, count: int) -> tuple[Stick, ...]:
    """Each crosses one that lies there already, so they make one pile. Its ends are spots that no stick crowds."""
    free_spots = [anywhere(rng, 0) for _ in range(_SPOTS_A_STICK * count)]

    def offer(placed: list[Stick]) -> Stick | None:
        start, end = rng.choices(free_spots, k=2)
        if not 290 < math.dist(start, end) < 720:
            return None
        stick = Stick(*start, *end)
        if not stick.fits(placed) or (placed and not any(map(stick.meets, placed))):
            return None
        free_spots[:] = [spot for spot in free_spots if not stick.crowds(*spot)]
        require(free_spots, "no room is left")
        return stick

    return scattered(count, offer)
