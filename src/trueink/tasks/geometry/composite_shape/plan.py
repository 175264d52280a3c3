"""A dimensioned drawing as plain content, on whole pixels until it is tilted.

A station is a coordinate that some corner has. Pixels say only which stations come first: lengths come from the marks.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from trueink.caching import cached_property
from trueink.picture import Box, Point
from trueink.picture.outline import polar

Corner = tuple[int, int]
Side = tuple[Corner, Corner]
ACROSS, DOWN = AXES = (0, 1)


class Span(NamedTuple):
    """From one station to a later one."""

    axis: int
    low: int
    high: int

    @classmethod
    def of(cls, side: Side) -> "Span":
        """That of a level or upright side."""
        axis = DOWN if side[0][0] == side[1][0] else ACROSS
        return cls(axis, *sorted((side[0][axis], side[1][axis])))

    @property
    def number(self) -> str:
        """The place of what is printed on its dimension line."""
        return f"number-{self.axis}-{self.low}-{self.high}"


class Part(NamedTuple):
    """A closed outline, clockwise from its least corner. `shaded` is said of what lies just inside it."""

    corners: tuple[Corner, ...]
    shaded: bool

    @classmethod
    def of(cls, corners: Sequence[Corner], shaded: bool) -> "Part":
        clockwise = list(corners if twice_the_area(corners) > 0 else reversed(corners))
        first = clockwise.index(min(clockwise))
        return cls((*clockwise[first:], *clockwise[:first]), shaded)

    @property
    def sides(self) -> list[Side]:
        return sides_round(self.corners)


class Semicircle(NamedTuple):
    """Its diameter is level, and `way` is -1 if it lies above that and 1 if below."""

    left: Corner
    right: Corner
    way: int
    shaded: bool

    @property
    def diameter(self) -> Span:
        return Span(ACROSS, self.left[0], self.right[0])

    @property
    def apex(self) -> Point:
        (left, y), (right, _) = self.left, self.right
        return (left + right) / 2, y + self.way * (right - left) / 2


@dataclass(frozen=True)
class Plan:
    """`asked` is the dimension that is marked x. Each pair of `equal_sides` has one more tick than the pair before.

    The whole drawing is turned clockwise about the middle of the canvas, by `tilt` degrees.
    """

    canvas: Box
    tilt: int
    parts: tuple[Part, ...] = ()
    semicircles: tuple[Semicircle, ...] = ()
    lengths: Mapping[Span, int] = field(default_factory=dict)
    asked: Span | None = None
    equal_sides: tuple[tuple[Side, ...], ...] = ()

    @cached_property
    def corners(self) -> list[Corner]:
        ends = (end for semicircle in self.semicircles for end in semicircle[:2])
        return sorted({*ends, *(corner for part in self.parts for corner in part.corners)})

    @cached_property
    def stations(self) -> list[list[int]]:
        return [sorted({corner[axis] for corner in self.corners}) for axis in AXES]

    @property
    def dimensions(self) -> list[Span]:
        return sorted([*self.lengths, *([self.asked] if self.asked else [])])


def turned(at: Point, canvas: Box, tilt: float) -> Point:
    (x, y), (cosine, sine) = canvas.centre, polar((0, 0), 1, tilt)
    return x + (at[0] - x) * cosine - (at[1] - y) * sine, y + (at[0] - x) * sine + (at[1] - y) * cosine


def sides_round(corners: Sequence[Corner]) -> list[Side]:
    return list(pairwise([*corners, corners[0]]))


def twice_the_area(corners: Sequence[Corner]) -> int:
    """It is positive if they run clockwise."""
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides_round(corners))


def is_square(side: Side) -> bool:
    """Whether it is level or upright."""
    return side[0][0] == side[1][0] or side[0][1] == side[1][1]


def crossings(parts: Iterable[Part]) -> dict[Corner, Part]:
    """Where a level side passes through an upright one, with the part that has the level side."""
    sides = [(Span.of(side), side[0], part) for part in parts for side in part.sides if is_square(side)]
    upright = [(span, x) for span, (x, _), _ in sides if span.axis == DOWN]
    return {
        (x, y): part
        for level, (_, y), part in sides
        if level.axis == ACROSS
        for span, x in upright
        if level.low < x < level.high and span.low < y < span.high
    }


def place(corner: Point, kind: str = "corner") -> str:
    return f"{kind}-{corner[0]}-{corner[1]}"
