"""A figure as plain content: named points, the lines through them, and the marks that state facts.

Each point is one letter, so strings name the rest as a textbook does: the line "ABC", the side "AB" and the angle
"ABC". Only capitals are printed. Coordinates say only what lies where. Every size and equality comes from a mark.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from trueink.caching import cached_property
from trueink.picture import Box, Point
from trueink.picture.outline import bearing

# The points along a straight line, in order, from the end that comes first in the alphabet.
Line = str
# Two neighbours on a line, in the alphabet's order.
Side = str
# An arm's nearest point, the vertex, and the nearest point of the arm that lies clockwise by less than 180°.
Angle = str

# The names of the points that show no letter, from left to right.
UNLETTERED = "abcdefghjkmnpqrstuvwyz"
MINUS = "\N{MINUS SIGN}"


class Size(NamedTuple):
    """So many degrees, and so many times x more."""

    degrees: Fraction | int
    times_x: Fraction | int = 0

    def at(self, x: Fraction | int) -> Fraction | int:
        return self.degrees + self.times_x * x

    @property
    def expression(self) -> str:
        """Such as `52`, `x + 10` or `95 - 2x`."""
        number, xs = f"{float(abs(self.degrees)):g}", f"{float(abs(self.times_x)):g}x"
        terms = [(self.times_x < 0, "x" if xs == "1x" else xs)] if self.times_x else []
        if self.degrees or not terms:
            terms.append((self.degrees < 0, number))
        return " ".join(
            f"{MINUS if negative else '+'} {term}" for negative, term in sorted(terms, key=lambda term: term[0])
        ).removeprefix("+ ")

    def __str__(self) -> str:
        return f"({self.expression})°" if self.degrees and self.times_x else f"{self.expression}°"


class Label(NamedTuple):
    """What is written by an angle's arc: its size, a name, or both."""

    size: Size | None = None
    name: str = ""

    def __str__(self) -> str:
        return " = ".join(str(part) for part in (self.name, self.size) if part)


class Fold(NamedTuple):
    """The corners of a folded flap, and of where it lay before. Both start with the two ends of the crease."""

    flap: str
    before: str


@dataclass(frozen=True)
class Figure:
    """Each group of `parallels` and of `equal_sides` gets one more arrow or tick than the group before."""

    canvas: Box
    points: Mapping[str, Point]
    lines: tuple[Line, ...]
    labels: Mapping[Angle, Label] = field(default_factory=dict)
    right_angles: tuple[Angle, ...] = ()
    parallels: tuple[tuple[Line, ...], ...] = ()
    equal_sides: tuple[tuple[Side, ...], ...] = ()
    # The letters that some lines wear, for a question to offer them by.
    badges: Mapping[Line, str] = field(default_factory=dict)
    # The corners of a sheet of paper, less what has been folded over.
    paper: str = ""
    folds: tuple[Fold, ...] = ()

    @cached_property
    def mesh(self) -> "Mesh":
        return _mesh(tuple(sorted(self.points.items())), self.lines)

    @property
    def givens(self) -> dict[Angle, Size]:
        """The sizes that are written by arcs."""
        return {angle: label.size for angle, label in sorted(self.labels.items()) if label.size}


def in_order(points: str) -> str:
    """A line or a side, written from the end that comes first in the alphabet."""
    return min(points, points[::-1])


def sides_of(points: str) -> list[Side]:
    return [start + end if start < end else end + start for start, end in pairwise(points)]


def ends_of(line: Line) -> str:
    return line[0] + line[-1]


class Mesh:
    """What meets what, in a figure's points and lines."""

    def __init__(self, points: Mapping[str, Point], lines: tuple[Line, ...]) -> None:
        self.points, self.lines = points, lines
        # For two points of a line, such as "AC": that line, the first point on the way from A to C, and the heading.
        self.line: dict[str, Line] = {}
        self.toward: dict[str, str] = {}
        self.heading: dict[str, float] = {}
        # For each point, its neighbours in clockwise order.
        self.arms: dict[str, list[str]] = {name: [] for name in points}
        for line in lines:
            for way in (line, line[::-1]):
                heading = bearing(points[way[0]], points[way[-1]])
                for index, (start, nearest) in enumerate(pairwise(way)):
                    self.arms[start].append(nearest)
                    for end in way[index + 1 :]:
                        pair = start + end
                        self.line[pair], self.toward[pair], self.heading[pair] = line, nearest, heading
        for name, arms in self.arms.items():
            arms.sort(key=lambda arm: self.heading[name + arm])

    def angle(self, first: str, vertex: str, second: str) -> Angle:
        """The one name of the angle that any three of its points give."""
        name = self.toward[vertex + first] + vertex + self.toward[vertex + second]
        return name if (self.heading[vertex + second] - self.heading[vertex + first]) % 360 < 180 else name[::-1]

    def in_capitals(self, angle: Angle) -> str | None:
        """The angle by the nearest printed letters on its arms, if it has them."""
        vertex, name = angle[1], ""
        for arm in angle[::2]:
            line = self.line[vertex + arm]
            onward = (line if vertex + arm in line else line[::-1]).partition(vertex)[2]
            name += next(filter(str.isupper, onward), "")
        return name[0] + vertex + name[1] if len(name) == 2 and vertex.isupper() else None

    def drawn(self, angle: str) -> float:
        """How far the picture turns clockwise from the first arm to the second. That need not be its true size."""
        return (self.heading[angle[1:]] - self.heading[angle[1] + angle[0]]) % 360

    def lines_of(self, angle: Angle) -> tuple[Line, Line]:
        return self.line[angle[:2]], self.line[angle[1:]]

    def is_straight(self, first: str, vertex: str, second: str) -> bool:
        return self.line[vertex + first] == self.line[vertex + second]

    def wedges(self, vertex: str) -> list[str]:
        """The spaces between a point's neighbouring arms, the widest first."""
        arms = self.arms[vertex]
        found = [arm + vertex + following for arm, following in pairwise([*arms, arms[0]])]
        return sorted(found, key=lambda wedge: -round(self.drawn(wedge)))

    def sides(self, start: str, end: str) -> list[Side]:
        """The sides on the way from one point of a line to another."""
        line = self.line[start + end]
        first, last = sorted((line.index(start), line.index(end)))
        return sides_of(line[first : last + 1])

    def sides_along(self, way: str) -> set[Side]:
        return {side for start, end in pairwise(way) for side in self.sides(start, end)}


@lru_cache(maxsize=16)
def _mesh(points: tuple[tuple[str, Point], ...], lines: tuple[Line, ...]) -> Mesh:
    """One mesh serves all figures that differ only in their marks, so what is cached by it is shared too."""
    return Mesh(dict(points), lines)
