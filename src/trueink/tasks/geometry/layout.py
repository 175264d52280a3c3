"""Where each mark and label of a figure goes, so that it lies plainly by its own part."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from trueink.authoring import require
from trueink.kit.labels import Extent, Room, around, reach
from trueink.picture import Box, Font, Outline, Point, load_font
from trueink.picture.outline import polar
from trueink.tasks.geometry.figure import Angle, Figure, Line, Mesh, Side, sides_of
from trueink.tasks.geometry.plane import between, crossing, distance_to_segment

# Pixels.
BORDER, GAP, DOT_ROOM, SIDE_MARK_ROOM, BADGE_RADIUS, SQUARE_SIDE = 34, 5, 4, 10, 15, 15
LEAST_RADIUS, MOST_RADIUS, RADIUS_STEP = 27, 64, 10
# How far beyond its arc a label may begin.
FARTHEST_LABEL = 26
# A label is at most this share as far from its own arc or point as from any other.
PLAINLY_NEARER = 0.6
# The least gap from an angle's label to another, and to the name of any point but its vertex.
APART = 16
# No label's centre is farther than this from its vertex.
NEAR = 170
USUAL_LABEL = "000°"
SMALLEST_SIZE, LONGEST_NUMBER = 13, len("100°")


class Lettering(NamedTuple):
    font: Font
    size: float

    def extent(self, words: str) -> Extent:
        """Every digit counts as a nought, so that changing a number moves nothing."""
        return self.font.width(re.sub(r"\d", "0", words), self.size), self.size * 1.2


def usual_lettering() -> Lettering:
    """What a figure must have room for, before its look is known."""
    return Lettering(load_font("open-sans"), 15)


def largest_size(font: Font, labels: Iterable[str]) -> float:
    """A wide font is set smaller, so that its long labels need no more room than the usual."""
    usual, own = usual_lettering(), Lettering(font, 1)
    sizes = [usual.extent(words)[0] / own.extent(words)[0] for words in labels if len(words) > LONGEST_NUMBER]
    return max(SMALLEST_SIZE, math.floor(min(sizes))) if sizes else math.inf


class Arc(NamedTuple):
    outline: Outline
    middle: Point
    radius: float
    label: Point


class Layout:
    """The places of all but the angles' labels, which `arcs` then fits in. So no label ever moves another part."""

    def __init__(self, figure: Figure, lettering: Lettering) -> None:
        self._mesh, self._lettering = figure.mesh, lettering
        self._room = Room(figure.canvas.grown(-BORDER), GAP)
        points = figure.points
        self._ends = {line: (points[line[0]], points[line[-1]]) for line in figure.lines}
        for ends in self._ends.values():
            self._room.block_line(ends)
        self.squares = {angle: self._square(angle) for angle in figure.right_angles}
        self._marked_sides: set[Side] = set()
        self.ticks = {side: self._on_side(side, SIDE_MARK_ROOM) for group in figure.equal_sides for side in group}
        self.badges = {line: self._on_line(line, BADGE_RADIUS) for line in sorted(figure.badges)}
        self._marked_sides |= {side for fold in figure.folds for side in dashed_sides(self._mesh, fold.before)}
        self.arrows = {line: self._on_line(line, SIDE_MARK_ROOM) for group in figure.parallels for line in group}
        self.names = {name: self._name(name) for name in sorted(points) if name.isupper()}
        self._nearby = {name: self._near(name) for name in points}
        self._alone: dict[tuple[Angle, str], Box | None] = {}

    def alone(self, angle: Angle, words: str = USUAL_LABEL) -> Box | None:
        """Where the angle would take this label, were it the only one."""
        if (angle, words) not in self._alone:
            self._alone[angle, words] = next(
                filter(self._room.is_free, self._boxes_in(angle, words, LEAST_RADIUS)), None
            )
        return self._alone[angle, words]

    def is_apart(self, angle: Angle, others: Iterable[Angle], words: str = USUAL_LABEL) -> bool:
        """A quick forecast of whether `arcs` would find room for its label beside theirs."""
        if not (box := self.alone(angle, words)):
            return False
        padded = box.grown(APART)
        return not any((theirs := self.alone(other)) and padded.overlaps(theirs) for other in others)

    def arcs(self, labels: Mapping[Angle, object]) -> dict[Angle, Arc]:
        """An arc and a place for each label, or else a rejection."""
        room, arcs = self._room.copy(), dict[Angle, Arc]()
        for angle, label in sorted(labels.items()):
            # Neighbouring arcs of one radius would read as a single arc.
            beside = [arc.radius + RADIUS_STEP for other, arc in arcs.items() if _are_neighbours(angle, other)]
            least, words = max([LEAST_RADIUS, *beside]), str(label)
            centres = (box.centre for box in self._boxes_in(angle, words, least))
            box = room.place(self._lettering.extent(words), centres, "an angle's label")
            arcs[angle] = self._arc(angle, box, least)
            room.block(box.grown(APART - GAP))
            room.block_line(arcs[angle].outline.vertices)
        for angle, arc in arcs.items():
            rivals = [other.middle for name, other in arcs.items() if name != angle]
            require(_is_plainly_nearer(arc.label, arc.middle, rivals), "a label is too near another's arc")
        return arcs

    def _square(self, angle: Angle) -> list[Point]:
        first, second = (self._mesh.heading[angle[1] + arm] for arm in angle[::2])
        start, end = (polar(self._mesh.points[angle[1]], SQUARE_SIDE, heading) for heading in (first, second))
        corners = [start, polar(start, SQUARE_SIDE, second), end]
        self._room.block_line(corners)
        return corners

    def _on_side(self, side: Side, radius: float) -> Point:
        share = 0.7 if side in self._marked_sides else 0.5
        at = between(self._mesh.points[side[0]], self._mesh.points[side[1]], share)
        self._marked_sides.add(side)
        self._room.block(Box.around(at, 2 * radius, 2 * radius))
        return at

    def _on_line(self, line: Line, radius: float) -> Point:
        """On its longest side that has no mark yet, if it has one."""
        best = max(sides_of(line), key=lambda side: (side not in self._marked_sides, self._length(side)))
        require(self._length(best) >= (200 if best in self._marked_sides else 100), "a line has no room for its mark")
        return self._on_side(best, radius)

    def _length(self, side: str) -> float:
        return math.dist(self._mesh.points[side[0]], self._mesh.points[side[1]])

    def _name(self, name: str) -> Box:
        """In the point's widest wedge, which so takes no arc."""
        mesh, wedge, extent = self._mesh, self._mesh.wedges(name)[0], self._lettering.extent(name)
        width = mesh.drawn(wedge) or 360
        headings = [mesh.heading[name + wedge[0]] + width * share for share in (0.5, 0.35, 0.65)]
        centres = around(mesh.points[name], extent, headings, range(DOT_ROOM + GAP, 30, 4))
        at = mesh.points[name]
        rivals = [other for other in mesh.points.values() if 0 < math.dist(at, other) < 150]
        plain = (centre for centre in centres if _is_plainly_nearer(centre, at, rivals))
        return self._room.place(extent, plain, "a point's name")

    def _near(self, vertex: str) -> tuple[list[Box], list[tuple[Point, Point]]]:
        """The names and lines that could be in the way of a label at this point, but for its own."""
        at = self._mesh.points[vertex]
        names = [
            box.grown(APART) for name, box in self.names.items() if name != vertex and math.dist(at, box[:2]) < 2 * NEAR
        ]
        lines = [
            ends for line, ends in self._ends.items() if vertex not in line and distance_to_segment(at, *ends) < NEAR
        ]
        return names, lines

    def _boxes_in(self, angle: Angle, words: str, radius: float) -> Iterator[Box]:
        """Boxes on the angle's bisector that clear its arms and its arc, and lie beyond no line."""
        mesh, extent = self._mesh, self._lettering.extent(words)
        vertex, first, width = mesh.points[angle[1]], mesh.heading[angle[1] + angle[0]], mesh.drawn(angle)
        padded, bisector = (extent[0] + 2 * GAP + 1, extent[1] + 2 * GAP + 1), first + width / 2
        off_the_arms = max(reach(padded, arm + 90) for arm in (first, first + width)) / math.sin(
            math.radians(width / 2)
        )
        names, lines = self._nearby[angle[1]]
        farthest = max(radius, self._most_radius(angle)) + FARTHEST_LABEL
        for distance in count(max(off_the_arms, radius + GAP + extent[1] / 2), 4):
            box = Box.around(polar(vertex, distance, bisector), *extent)
            gap = _distance_to(box, vertex)
            if gap > farthest or distance > NEAR:
                return
            if gap >= radius + GAP and not any(map(box.overlaps, names)):
                centre = box.centre
                if any(crossing(vertex, centre, *ends) for ends in lines):
                    return
                yield box

    def _most_radius(self, angle: Angle) -> float:
        """An arc stops well short of the next point on each arm, and of a mark halfway there."""
        if self._mesh.drawn(angle) > 100:  # A wide one could reach the line opposite.
            return LEAST_RADIUS + RADIUS_STEP
        free = [self._length(arm) / (2 if arm in self._marked_sides else 1) for arm in sides_of(angle)]
        return min(MOST_RADIUS, min(free) - 24)

    def _arc(self, angle: Angle, label: Box, least: float) -> Arc:
        """It comes out to meet a label that had to stand far off."""
        mesh, vertex = self._mesh, self._mesh.points[angle[1]]
        radius = max(least, min(self._most_radius(angle), _distance_to(label, vertex) - 2 * GAP))
        start, width = mesh.heading[angle[1] + angle[0]], mesh.drawn(angle)
        outline = Outline.arc(vertex, radius, start, start + width)
        return Arc(outline, polar(vertex, radius, start + width / 2), radius, label.centre)


def dashed_sides(mesh: Mesh, before: str) -> set[Side]:
    """The outline of where a flap lay, but for the crease."""
    return mesh.sides_along(before[1:] + before[0])


def _are_neighbours(angle: Angle, other: Angle) -> bool:
    return angle[1] == other[1] and not {angle[0], angle[2]}.isdisjoint(other)


def _is_plainly_nearer(label: Point, own: Point, rivals: list[Point]) -> bool:
    return all(math.dist(label, own) <= PLAINLY_NEARER * math.dist(label, rival) for rival in rivals)


def _distance_to(box: Box, point: Point) -> float:
    return math.hypot(max(box.x0 - point[0], 0, point[0] - box.x1), max(box.y0 - point[1], 0, point[1] - box.y1))
