"""Instruments as plain data. Angles are degrees clockwise from the top of the image."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from trueink.authoring import LARGE, SMALL, TALL, WIDE, Rng, Step, require

# By the number of gauges: the canvas, the columns, and half a gauge's width.
BOARDS = {
    1: (SMALL, 1, 215),
    2: (WIDE, 2, 250),
    3: (WIDE, 3, 200),
    4: (LARGE, 2, 188),
    6: (LARGE, 3, 165),
    9: (TALL, 3, 132),
    12: (LARGE, 4, 118),
    20: (TALL, 4, 94),
}
FAN_SWEEP = 96


@dataclass(frozen=True)
class Scale:
    """Ticks at `angles`, on an arc of `radius` px. They run outwards if `side` is 1, and inwards if it is -1.

    `numerals` gives some ticks' values. The ticks between two numerals are equal steps, however they are spaced.
    """

    unit: str
    radius: int
    side: int
    angles: tuple[float, ...]
    numerals: Mapping[int, float]

    @property
    def last(self) -> int:
        return len(self.angles) - 1

    @property
    def is_fan(self) -> bool:
        return self.angles[-1] - self.angles[0] < 180

    def tick_at(self, angle: float) -> float:
        return float(np.interp(angle, self.angles, range(len(self.angles))))

    def angle_of(self, tick: float) -> float:
        return float(np.interp(tick, range(len(self.angles)), self.angles))

    def value_of(self, tick: float) -> float:
        return float(np.interp(tick, list(self.numerals), list(self.numerals.values())))

    def value_at(self, angle: float) -> float:
        return self.value_of(self.tick_at(angle))

    def whole_tick(self, angle: float) -> int:
        tick = self.tick_at(angle)
        require(abs(tick - round(tick)) < 0.05, "the needle is not on a tick")
        return round(tick)

    def worth(self, angle: float, pixels: float) -> float:
        """What so many pixels of the arc are worth, about this angle."""
        turn = math.degrees(pixels / self.radius)
        return abs(self.value_at(angle + turn) - self.value_at(angle - turn)) / 2

    def around(self, tick: float) -> tuple[int, int]:
        """The numbered ticks on either side, the one of lower value first."""
        before, after = next(pair for pair in pairwise(self.numerals) if tick <= pair[1])
        return (before, after) if self.numerals[before] < self.numerals[after] else (after, before)

    def step_at(self, tick: float) -> float:
        low, high = self.around(tick)
        return (self.numerals[high] - self.numerals[low]) / abs(high - low)

    def nearest_numeral(self, angle: float) -> float:
        return self.numerals[min(self.numerals, key=lambda tick: abs(self.angles[tick] - angle))]

    def with_ten_ticks_to_a_numeral(self, angle: float) -> float:
        """A likely misreading."""
        tick = self.tick_at(angle)
        low, high = self.around(tick)
        return self.numerals[low] + abs(tick - low) * (self.numerals[high] - self.numerals[low]) / 10

    def share(self, angle: float) -> float:
        """How far round the arc an angle is, from 0 to 1."""
        return (angle - self.angles[0]) / (self.angles[-1] - self.angles[0])


@dataclass(frozen=True)
class Gauge:
    """Its outer scale comes first. `limits` are on its plate. `ranges` stand round its switch, set to `selected`."""

    scales: tuple[Scale, ...]
    needle: float
    limits: tuple[float, ...] = ()
    ranges: tuple[str, ...] = ()
    selected: str = ""

    @property
    def value(self) -> float:
        return self.scales[0].value_at(self.needle)

    def scale_in(self, unit: str) -> Scale:
        return next(scale for scale in self.scales if scale.unit == unit)


@dataclass(frozen=True)
class Dial:
    """One place of a register. Its pointer is at a `position` from 0 up to 10."""

    worth: int
    clockwise: bool
    position: float


@dataclass(frozen=True)
class Board:
    """Gauges or registers, by the names on their plates."""

    gauges: Mapping[str, Gauge] = field(default_factory=dict)
    registers: Mapping[str, tuple[Dial, ...]] = field(default_factory=dict)


def needle_of(name: str) -> tuple[str, str]:
    return f"pivot-{name}", f"tip-{name}"


def counted_off(name: str, scale: Scale, angle: float) -> Step:
    """How a needle is read, from the numeral below it."""
    tick = round(scale.tick_at(angle), 1)
    low, high = scale.around(tick)
    return Step(
        "counted",
        name=name,
        tip=f"tip-{name}",
        low=scale.numerals[low],
        high=scale.numerals[high],
        parts=abs(high - low),
        step=scale.step_at(tick),
        past=abs(tick - low),
        value=scale.value_of(tick),
    )


def with_a_needle_moved(board: Board, rng: Rng) -> Iterator[Board]:
    """By one tick at first, and then by ever more."""
    for shift in range(1, 40):
        for name, gauge in rng.shuffled(board.gauges.items()):
            for scale in gauge.scales:
                for tick in (scale.tick_at(gauge.needle) + way * shift for way in rng.shuffled((-1, 1))):
                    if 0.5 < tick < scale.last - 0.5:
                        yield Board({**board.gauges, name: replace(gauge, needle=scale.angle_of(tick))})
