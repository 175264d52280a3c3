"""Colours, gradients and the paint of a path."""

import re
from functools import lru_cache
from typing import NamedTuple, Self


def checked_color(color: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", color):
        raise ValueError(f"The colour {color!r} must be written #rrggbb.")
    return color.lower()


class Gradient(NamedTuple):
    """`where` is (x1, y1, x2, y2) if linear and (cx, cy, r) if radial. A stop is (offset, colour, opacity)."""

    where: tuple[float, ...]
    stops: tuple[tuple[float, str, float], ...]

    @classmethod
    def of(cls, where: tuple[float, ...], *colors: str | tuple[str, float]) -> Self:
        """Evenly spaced stops, each a colour or a (colour, opacity) pair."""
        pairs = [(color, 1.0) if isinstance(color, str) else color for color in colors]
        stops = [
            (round(index / (len(pairs) - 1), 2), checked_color(color), round(float(opacity), 2))
            for index, (color, opacity) in enumerate(pairs)
        ]
        return cls(tuple(round(float(value), 2) for value in where), tuple(stops))


class Paint(NamedTuple):
    """Strokes always have round joins and caps: only then do Shapely's buffer and the ink agree."""

    fill: str | Gradient | None = None
    stroke: str | None = None
    width: float = 0.0
    fill_opacity: float = 1.0
    stroke_opacity: float = 1.0


@lru_cache(maxsize=8192)
def channels(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color[1:]))


@lru_cache(maxsize=8192)
def mix(color: str, other: str, share: float) -> str:
    """`color` moved `share` of the way to `other`."""
    pairs = zip(channels(color), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def luminance(color: str) -> float:
    shares = [channel / 255 for channel in channels(color)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=8192)
def contrast(color: str, other: str) -> float:
    """The WCAG 2 contrast ratio, from 1 to 21."""
    dark, light = sorted((luminance(color), luminance(other)))
    return (light + 0.05) / (dark + 0.05)
