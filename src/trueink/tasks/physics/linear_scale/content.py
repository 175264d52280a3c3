"""Measuring instruments as plain data."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from trueink.authoring import Reject, Rng, Step, require

TOLERANCE_PX = 3
# Where readings lie on ticks, the share of the finest step by which a reply may be off.
SLACK = 0.4


class Scale(NamedTuple):
    """Ticks 0 to `last`, `pitch` px apart, rightwards or upwards. Every `parts`-th, from tick 0, has a numeral.

    Tick 0 stands for `first`, and each further one for `step` more. A scale that runs backwards has a negative step.
    """

    first: float
    step: float
    parts: int
    last: int
    pitch: int

    def value_of(self, tick: float) -> float:
        return round(self.first + tick * self.step, 6)

    def numeral_below(self, tick: float) -> int:
        """The numbered tick next to this one that has the lower value."""
        return (int(tick // self.parts) + (self.step < 0)) * self.parts

    def turned_round(self) -> "Scale":
        return self._replace(first=self.value_of(self.last), step=-self.step)


@dataclass(frozen=True)
class Ruler:
    """A bar lies along it, with its left and right `ends` at these ticks, to a tenth."""

    scale: Scale
    ends: tuple[float, float]

    def nudged(self, ticks: int) -> "Ruler":
        require(self.ends[0] + 4 < self.ends[1] + ticks < self.scale.last, "the bar does not fit")
        return replace(self, ends=(self.ends[0], round(self.ends[1] + ticks, 1)))


@dataclass(frozen=True)
class Vessel:
    """A cylinder or, if its scale runs downwards, a burette. The bottom of its meniscus is at the tick `level`."""

    scale: Scale
    level: float
    stone: bool = False

    def nudged(self, ticks: int) -> "Vessel":
        require(1 <= self.level + ticks <= self.scale.last - 2, "the level is off the scale")
        return replace(self, level=round(self.level + ticks, 1))


@dataclass(frozen=True)
class Caliper:
    """Its vernier cuts a millimetre into `divisions`, and reads `count` of them. The beam shows from `start` mm."""

    divisions: int
    count: int
    start: int

    def nudged(self, ticks: int) -> "Caliper":
        require((self.count + ticks) // self.divisions == self.count // self.divisions, "the vernier leaves its place")
        return replace(self, count=self.count + ticks)


@dataclass(frozen=True)
class Micrometer:
    """It reads `count` hundredths of a millimetre. Its thimble's numerals rise upwards, or else `downwards`."""

    count: int
    downwards: bool = False

    @property
    def divisions(self) -> int:
        return 100

    def nudged(self, ticks: int) -> "Micrometer":
        require((self.count + ticks) // 50 == self.count // 50, "the thimble passes a mark")
        return replace(self, count=self.count + ticks)


Instrument = Ruler | Vessel | Caliper | Micrometer
# Instruments of one kind, by the letters on their plates.
Bench = Mapping[str, Instrument]


def counted_off(what: str, name: str, place: str, scale: Scale, tick: float) -> Step:
    """How a place on a scale is read, from the numeral below it. `what` is the key of the place's words."""
    low = scale.numeral_below(tick)
    return Step(
        "counted",
        what=Step(what, name=name),
        place=place,
        low=scale.value_of(low),
        high=scale.value_of(low) + abs(scale.step) * scale.parts,
        parts=scale.parts,
        step=abs(scale.step),
        past=abs(tick - low),
        value=scale.value_of(tick),
    )


def with_a_reading_nudged(bench: Bench, rng: Rng) -> Iterator[Bench]:
    """By one tick at first, and then by ever more."""
    for ticks in range(1, 8):
        for name in rng.shuffled(bench):
            for way in rng.shuffled((-1, 1)):
                with suppress(Reject):
                    yield {**bench, name: bench[name].nudged(way * ticks)}
