"""A diagram as plain content: dots, straight lines, circles, and the marks that state facts.

Unlike a `figure`, it may have lines that cross at no dot, and dots with no letter. So a point goes by its position,
to a tenth of a pixel. Positions say only what lies on what. Every size comes from a mark.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from trueink.caching import cached_property
from trueink.picture import Box, Point
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.geometry.plane import distance_to_segment, foot

# Its two ends, the lesser first.
Segment = tuple[Point, Point]
# The far end of one arm, the vertex, and the far end of the arm that lies clockwise by less than 180°.
Angle = tuple[Point, Point, Point]
# Its corners, in ascending order.
Triangle = tuple[Point, ...]

# Within this many pixels, one thing lies on another.
ON = 0.6
UNKNOWN = "x"


class Circle(NamedTuple):
    centre: Point
    radius: float


@dataclass(frozen=True)
class Diagram:
    """Each pair of `parallels` has one more arrowhead than the pair before."""

    canvas: Box
    dots: tuple[Point, ...]
    lines: tuple[Segment, ...]
    circles: tuple[Circle, ...] = ()
    names: Mapping[Point, str] = field(default_factory=dict)
    # What is written by the stretch between two neighbouring dots, by an angle's arc, and inside a triangle.
    lengths: Mapping[Segment, str] = field(default_factory=dict)
    angles: Mapping[Angle, str] = field(default_factory=dict)
    areas: Mapping[Triangle, str] = field(default_factory=dict)
    right_angles: tuple[Angle, ...] = ()
    parallels: tuple[tuple[Segment, ...], ...] = ()
    shaded: tuple[Triangle, ...] = ()

    @cached_property
    def mesh(self) -> "Mesh":
        return _mesh(self.dots, self.lines, self.circles)


class Sheet(NamedTuple):
    """A diagram with its layout: where each text or arrow goes, by its kind and what it is about; each arc's radius."""

    diagram: Diagram
    spots: Mapping[tuple[str, Any], Point]
    radii: Mapping[Angle, float]
    size: float


def snapped(at: Point) -> Point:
    return round(at[0], 1), round(at[1], 1)


def segment(one: Point, other: Point) -> Segment:
    return (one, other) if one < other else (other, one)


def place(at: Point) -> str:
    return f"point-{at[0]}-{at[1]}"


class Mesh:
    """What lies on what."""

    def __init__(self, dots: tuple[Point, ...], lines: tuple[Segment, ...], circles: tuple[Circle, ...]) -> None:
        self._circles = circles
        # Each line's dots from its first end on, and each dot's lines.
        self.on_line: dict[Segment, list[Point]] = {}
        self.lines_at: dict[Point, list[Segment]] = {dot: [] for dot in dots}
        for line in lines:
            (x0, y0), (x1, y1) = line
            across, down, reach = x1 - x0, y1 - y0, ON * math.dist(*line)
            in_line = [(x, y) for x, y in dots if -reach < (x - x0) * down - (y - y0) * across < reach]
            on_it = [dot for dot in in_line if distance_to_segment(dot, *line) < ON]
            self.on_line[line] = sorted(on_it, key=lambda dot: math.dist(dot, (x0, y0)))
            for dot in on_it:
                self.lines_at[dot].append(line)
        self.on_circle = {
            circle: [dot for dot in dots if abs(math.dist(dot, circle.centre) - circle.radius) < ON]
            for circle in circles
        }

    def line(self, one: Point, other: Point) -> Segment | None:
        """The line that joins two dots, if there is one."""
        return next((line for line in self.lines_at[one] if other in self.on_line[line] and other != one), None)

    def arm(self, vertex: Point, toward: Point) -> tuple[Segment, Point]:
        """The line that leaves a dot most nearly toward a point, and its end on that side."""
        heading = bearing(vertex, toward)
        arms = [(line, end) for line in self.lines_at[vertex] for end in line if end != vertex]
        return min(arms, key=lambda arm: angle_between(bearing(vertex, arm[1]), heading))

    def angle(self, first: Point, vertex: Point, second: Point) -> Angle:
        one, other = self.arm(vertex, first)[1], self.arm(vertex, second)[1]
        return (one, vertex, other) if drawn((one, vertex, other)) < 180 else (other, vertex, one)

    def along(self, vertex: Point, end: Point) -> list[Point]:
        """The dots on an arm, from the vertex outwards."""
        line = self.arm(vertex, end)[0]
        dots = self.on_line[line] if end == line[1] else self.on_line[line][::-1]
        return dots[dots.index(vertex) + 1 :]

    @cached_property
    def triangles(self) -> list[Triangle]:
        """All that the lines make between dots."""
        joined = {segment(*pair): line for line, dots in self.on_line.items() for pair in combinations(dots, 2)}
        return sorted(
            (a, b, c)
            for (a, b), line in joined.items()
            for c in self.lines_at
            if c > b and (a, c) in joined and joined.get((b, c), line) != line
        )

    @cached_property
    def touches(self) -> dict[tuple[Segment, Circle], Point]:
        """Where each tangent touches its circle. There need be no dot."""
        found = {}
        for line, dots in self.on_line.items():
            for circle in self._circles:
                if abs(distance_to_segment(circle.centre, *line) - circle.radius) < ON:
                    at = foot(circle.centre, *line)
                    if distance_to_segment(at, *line) < 3 * ON:
                        found[line, circle] = next((dot for dot in dots if math.dist(dot, at) < 3 * ON), snapped(at))
        return found


_mesh = lru_cache(maxsize=8)(Mesh)


def drawn(angle: Angle) -> float:
    """How far the picture turns from the first arm to the second. That need not be the true size."""
    return (bearing(angle[1], angle[2]) - bearing(angle[1], angle[0])) % 360
