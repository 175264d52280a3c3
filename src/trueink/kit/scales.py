"""Scales take values to pixels. A reader takes pixels back to values with `invert`."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from trueink.picture.outline import Point, bearing, polar

Span = tuple[float, float]


class Ticks(NamedTuple):
    """Even steps from `low` to `high`."""

    low: float
    high: float
    step: float

    @property
    def intervals(self) -> int:
        return round((self.high - self.low) / self.step)

    @property
    def values(self) -> list[float]:
        return [round(self.low + index * self.step, 9) for index in range(self.intervals + 1)]


def _share(span: Span, value: float) -> float:
    return (value - span[0]) / (span[1] - span[0])


def _along(span: Span, share: float) -> float:
    return span[0] + share * (span[1] - span[0])


@dataclass(frozen=True)
class LinearScale:
    """The two `values` lie at the two `pixels`, either way round."""

    values: Span
    pixels: Span

    def __post_init__(self) -> None:
        if self.values[0] == self.values[1] or self.pixels[0] == self.pixels[1]:
            raise ValueError(f"A scale needs two values and two pixels that differ, not {self}.")

    def __call__(self, value: float) -> float:
        return _along(self.pixels, _share(self.values, value))

    def invert(self, pixel: float) -> float:
        return _along(self.values, _share(self.pixels, pixel))


class LogScale(LinearScale):
    """Equal ratios take equal room."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.values) <= 0:
            raise ValueError(f"A log scale needs values above zero, not {self.values}.")

    def __call__(self, value: float) -> float:
        return _along(self.pixels, math.log(value / self.values[0], self.values[1] / self.values[0]))

    def invert(self, pixel: float) -> float:
        return self.values[0] * math.pow(self.values[1] / self.values[0], _share(self.pixels, pixel))


@dataclass(frozen=True)
class BandScale:
    """An equal band for each name. `padding` is the share of each band that its marks leave empty."""

    names: tuple[str, ...]
    pixels: Span
    padding: float = 0.0

    @property
    def pitch(self) -> float:
        return abs(self.pixels[1] - self.pixels[0]) / len(self.names)

    def __call__(self, name: str) -> float:
        """The middle of its band."""
        return _along(self.pixels, (self.names.index(name) + 0.5) / len(self.names))

    def slot(self, name: str, index: int = 0, count: int = 1) -> Span:
        """The edges of one of `count` marks that stand side by side in its band."""
        width = self.pitch * (1 - self.padding) / count
        start = self(name) + (index - count / 2) * width
        return start, start + width

    def invert(self, pixel: float) -> str | None:
        """The name whose band holds the pixel, if any does."""
        share = _share(self.pixels, pixel)
        return self.names[int(share * len(self.names))] if 0 <= share < 1 else None


@dataclass(frozen=True)
class AngularScale:
    """The two `values` lie at the two `angles` about `centre`, in degrees clockwise from the image's right."""

    values: Span
    angles: Span
    centre: Point

    def __call__(self, value: float) -> float:
        return _along(self.angles, _share(self.values, value))

    def point(self, value: float, radius: float) -> Point:
        return polar(self.centre, radius, self(value))

    def invert(self, point: Point) -> float:
        """The value in the point's direction. In a gap of the dial, it runs on from the nearer end."""
        middle = _along(self.angles, 0.5)
        angle = middle + (bearing(self.centre, point) - middle + 180) % 360 - 180
        return _along(self.values, _share(self.angles, angle))
