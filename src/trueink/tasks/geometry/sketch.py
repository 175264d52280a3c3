"""A figure under construction. Wherever two of its lines meet, it has a named point."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from trueink.errors import require
from trueink.picture import Box, Point
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.geometry.figure import Figure, Fold, Line, Side, ends_of, in_order, sides_of
from trueink.tasks.geometry.plane import between, crossing, distance_to_segment, foot, share_along

# Pixels, once the sketch fills its canvas.
MARGIN, BETWEEN_POINTS, OFF_A_LINE = 84, 68, 44
SHORTEST_TICKED_SIDE, SHORTEST_ARROWED_SIDE = 110, 101
NARROWEST_ANGLE = 18
MOST_GROUPS = 3
_TOUCHING = 1e-6


@dataclass
class Sketch:
    """New points take their names from `alphabet`. The marks name a line by any two of its points, as lines grow."""

    alphabet: str
    canvas: Box
    points: dict[str, Point] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    right_angles: tuple[str, ...] = ()
    parallels: tuple[tuple[str, ...], ...] = ()
    equal_sides: tuple[tuple[Side, ...], ...] = ()
    paper: str = ""
    folds: tuple[Fold, ...] = ()

    def __getitem__(self, name: str) -> Point:
        return self.points[name]

    def copy(self) -> "Sketch":
        return replace(self, points=dict(self.points), lines=list(self.lines))

    def renamed(self, names: Mapping[str, str]) -> "Sketch":
        """Paper is folded while capitals last, so its corners keep their names."""
        table = str.maketrans(dict(names))

        def each(parts: Iterable[str]) -> tuple[str, ...]:
            return tuple(sorted(in_order(part.translate(table)) for part in parts))

        return replace(
            self,
            points={name.translate(table): at for name, at in self.points.items()},
            lines=list(each(self.lines)),
            right_angles=each(self.right_angles),
            parallels=tuple(map(each, self.parallels)),
            equal_sides=tuple(map(each, self.equal_sides)),
        )

    def ends(self, line: str) -> tuple[Point, Point]:
        return self.points[line[0]], self.points[line[-1]]

    def length(self, line: str) -> float:
        return math.dist(*self.ends(line))

    def along(self, pair: str, share: float) -> Point:
        return between(*self.ends(pair), share)

    def heading(self, start: str, end: str) -> float:
        return bearing(self[start], self[end])

    def line(self, pair: str) -> Line:
        return next(line for line in self.lines if pair[0] in line and pair[1] in line)

    @property
    def sides(self) -> list[Side]:
        return [side for line in self.lines for side in sides_of(line)]

    def point(self, at: Point) -> str:
        """The name of the point there. A new one joins each line that passes through it."""
        for name, known in self.points.items():
            if math.dist(at, known) < _TOUCHING:
                return name
        require(len(self.points) < len(self.alphabet), "the figure has too many points")
        name = self.alphabet[len(self.points)]
        self.points[name] = at
        self.lines = [self._ordered(line + name) if self._lies_on(name, line) else line for line in self.lines]
        return name

    def join(self, start: str, end: str) -> None:
        """Rule a straight line. It becomes one with any line that it continues."""
        require(start != end, "a line has no length")
        ruled, a, b = start + end, self[start], self[end]
        for line in list(self.lines):
            if start not in line and end not in line and (at := crossing(a, b, *self.ends(line))):
                self.point(at)
        continued = [line for line in self.lines if (start in line or end in line) and self._is_in_line(line, a, b)]
        names = "".join(name for name in self.points if self._lies_on(name, ruled)) + "".join(continued)
        self.lines = [line for line in self.lines if line not in continued] + [self._ordered(names)]

    def mark_parallel(self, first: str, second: str) -> None:
        known = [group for group in self.parallels if self.line(first) in map(self.line, group)]
        self.parallels = _merged(self.parallels, known, first, second)

    def mark_equal(self, first: str, second: str) -> None:
        first, second = in_order(first), in_order(second)
        known = [group for group in self.equal_sides if first in group or second in group]
        self.equal_sides = _merged(self.equal_sides, known, first, second)

    def require_plain(self, before: "Sketch") -> None:
        """Reject unless a viewer could tell at a glance what lies on what, and which lines run straight on.

        What was there `before` is known to be plain, unless the figure has had to shrink.
        """
        scale, points = self.scale, self.points
        is_kept = bool(before.points) and before.scale == scale
        old_points, old_lines = (before.points, set(map(ends_of, before.lines))) if is_kept else ({}, set())
        new_points = {name: at for name, at in points.items() if name not in old_points}
        gaps = (math.dist(at, points[other]) for name, at in new_points.items() for other in points if other != name)
        require(min(gaps, default=math.inf) * scale >= BETWEEN_POINTS, "two points are too near")
        ticked = [side for group in self.equal_sides for side in group]
        for pair in (pair for group in self.parallels for pair in group):
            longest = max(self.length(side) / (1 + (side in ticked)) for side in sides_of(self.line(pair)))
            require(longest * scale >= SHORTEST_ARROWED_SIDE, "a line has no room for its arrows")
        for side in ticked:
            require(side in sides_of(self.line(side)), "a ticked side is cut in two")
            require(self.length(side) * scale >= SHORTEST_TICKED_SIDE, "a ticked side is short")
        for line in self.lines:
            (start, end), is_new = self.ends(line), ends_of(line) not in old_lines
            for other in self.lines if is_new else ():
                if other != line and not set(line).isdisjoint(other):
                    meeting = angle_between(bearing(start, end), bearing(*self.ends(other)))
                    require(NARROWEST_ANGLE <= meeting <= 180 - NARROWEST_ANGLE, "two lines meet too narrowly")
            unchecked = points if is_new else new_points
            nearest = min(
                (distance_to_segment(at, start, end) for name, at in unchecked.items() if name not in line),
                default=math.inf,
            )
            require(nearest * scale >= OFF_A_LINE, "a point is too near a line")

    def figure(self) -> Figure:
        """The sketch, made to fill its canvas. It has no labels yet, and no square that a line would cut."""
        canvas = self.canvas
        scale, (x, y), (middle_x, middle_y) = self.scale, self._box.centre, canvas.centre
        points = {
            name: (round(middle_x + (at[0] - x) * scale, 2), round(middle_y + (at[1] - y) * scale, 2))
            for name, at in self.points.items()
        }
        bare = Figure(canvas, points, tuple(sorted(self.lines)), paper=self.paper, folds=tuple(sorted(self.folds)))
        squares = {bare.mesh.angle(*angle) for angle in self.right_angles}
        return replace(
            bare,
            right_angles=tuple(sorted(angle for angle in squares if angle in bare.mesh.wedges(angle[1]))),
            parallels=tuple(tuple(sorted(set(map(self.line, group)))) for group in self.parallels),
            equal_sides=self.equal_sides,
        )

    @property
    def _box(self) -> Box:
        xs, ys = zip(*self.points.values(), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def scale(self) -> float:
        room, box = self.canvas.grown(-MARGIN), self._box
        return 1 / max(box.width / room.width, box.height / room.height)

    def _lies_on(self, name: str, line: Line) -> bool:
        return distance_to_segment(self[name], *self.ends(line)) < _TOUCHING

    def _is_in_line(self, line: Line, a: Point, b: Point) -> bool:
        return all(math.dist(self[end], foot(self[end], a, b)) < _TOUCHING for end in ends_of(line))

    def _ordered(self, names: str) -> Line:
        start, end = self[names[0]], self[names[1]]
        return in_order("".join(sorted(set(names), key=lambda name: share_along(self[name], start, end))))


def _merged(
    groups: tuple[tuple[str, ...], ...], known: list[tuple[str, ...]], *members: str
) -> tuple[tuple[str, ...], ...]:
    """The groups, with the `known` ones and the new members made into one."""
    joined = tuple(sorted({*members, *(member for group in known for member in group)}))
    merged = (joined, *(group for group in groups if group not in known))
    require(len(merged) <= MOST_GROUPS, "there are too many kinds of tick or arrow")
    return merged
