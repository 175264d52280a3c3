"""A diagram under construction. It takes a new part or label only where that is plain to see, and else rejects.

Points are complex numbers here, in pixels. A finished draft is only ever enlarged, so what was clear stays clear.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from trueink.authoring import Reject, require
from trueink.picture import Box, Point
from trueink.tasks.geometry.diagram import Circle, Diagram, Sheet, segment, snapped
from trueink.tasks.geometry.strokes import EXACT, Corner, Ring, Stroke, gap, opening, towards, unit

SQUARE_SIDE = 14
# From a label's anchor to the farthest thing that it must keep clear of.
FARTHEST_CLEARANCE = 130
# By a label's count of characters, the radius of a disc that holds it, in heights of a capital.
DISCS = (0, 0.8, 1.15, 1.4, 1.75, 2.1, 2.5, 2.9, 3.3)


class Spacing(NamedTuple):
    """Pixels, and the sine of the narrowest angle at which lines may meet."""

    size: int
    between_dots: float
    off_a_line: float
    narrowest: float


SPARSE, DENSE = Spacing(15, 56, 24, math.sin(math.radians(19))), Spacing(13, 46, 15, math.sin(math.radians(12)))


class Note(NamedTuple):
    """A text or an arrow about some points. It keeps its `offset` from its `anchor` when the draft is enlarged."""

    kind: str
    about: tuple[complex, ...]
    words: str
    anchor: complex
    offset: complex
    # How near a line may come to its centre.
    room: float
    # For an angle, the radius of its arc.
    radius: float = 0


@dataclass(frozen=True)
class Draft:
    canvas: Box
    spacing: Spacing
    dots: tuple[complex, ...] = ()
    lines: tuple[Stroke, ...] = ()
    circles: tuple[Ring, ...] = ()
    notes: tuple[Note, ...] = ()
    squares: tuple[Corner, ...] = ()
    shaded: tuple[Corner, ...] = ()
    # The marked angles that no further line may split.
    whole: tuple[Corner, ...] = ()
    # Points along the arcs and squares, each with its vertex.
    traces: tuple[tuple[complex, complex], ...] = ()
    extent: Box | None = None

    @property
    def room(self) -> Box:
        """The canvas, less margins for the labels that stand outside the lines."""
        return Box(92, 70, self.canvas.x1 - 92, self.canvas.y1 - 70)

    def adding(
        self,
        dots: Sequence[complex] = (),
        lines: Sequence[Stroke] = (),
        circles: Sequence[Ring] = (),
        *,
        may_cross: bool = True,
        may_land: bool = False,
    ) -> "Draft":
        """New lines cross old ones only if they `may_cross`. New dots lie on old lines only if they `may_land`."""
        if not (dots or lines or circles):
            return self
        own = _box_of([*dots, *(end for line in lines for end in line)], circles)
        extent, room = Box.enclosing([own, self.extent or own]), self.room
        require(extent.width <= room.width and extent.height <= room.height, "the diagram outgrows its canvas")
        everyone = list(self.dots)
        for dot in dots:
            nearest = min([abs(dot - other) for other in everyone], default=math.inf)
            require(nearest >= self.spacing.between_dots, "two dots are too near")
            everyone.append(dot)
        self._require_off(dots, self.lines, self.circles, may_land)
        # Only what lies near the new parts can be in their way.
        x0, y0, x1, y1 = own.grown(FARTHEST_CLEARANCE)
        self._require_off([at for at in everyone if x0 < at.real < x1 and y0 < at.imag < y1], lines, circles, True)
        for note in [note for note in self.notes if x0 < note.anchor.real < x1 and y0 < note.anchor.imag < y1]:
            require(_is_free(note.anchor + note.offset, note, dots, lines, circles), "a label is in the way")
        require(not any(_splits(line, corner) for corner in self.whole for line in lines), "a marked angle is split")
        kept = list(self.lines)
        for line in lines:
            kept = self._ruled(kept, line, may_cross)
        rings = (*self.circles, *circles)
        for index, ring in enumerate(rings):
            is_new = index >= len(self.circles)
            _require_no_graze(ring, kept if is_new else lines, rings[:index] if is_new else ())
        return replace(self, dots=tuple(everyone), lines=tuple(kept), circles=rings, extent=extent)

    def _require_off(self, dots: Iterable[complex], lines: Sequence[Stroke], rings: Sequence[Ring], on: bool) -> None:
        off, least = self.spacing.off_a_line, EXACT if on else -1
        for dot in dots:
            for start, end in lines:
                if least < gap(dot, start, end) < off:
                    raise Reject("a dot is too near a line")
            for centre, radius in rings:
                if EXACT < abs(abs(dot - centre) - radius) < off:
                    raise Reject("a dot is too near a circle")

    def _ruled(self, lines: list[Stroke], new: Stroke, may_cross: bool) -> list[Stroke]:
        """The lines with one more, which becomes one with any that it overlaps."""
        start, way = new[0], new[1] - new[0]
        for index, old in enumerate(lines):
            a, b = (old[0] - start) / way, (old[1] - start) / way
            if abs(a.imag) < EXACT and abs(b.imag) < EXACT:
                shares = sorted([(0.0, 0), (1.0, 1), (a.real, 2), (b.real, 3)])
                overlap = min(1, max(a.real, b.real)) - max(0, min(a.real, b.real))
                require(overlap > EXACT, "two lines would read as one")
                ends = (*new, *old)
                return self._ruled(lines[:index] + lines[index + 1 :], (ends[shares[0][1]], ends[shares[3][1]]), True)
            if a.imag * b.imag < EXACT * EXACT:
                share = a.real + (b.real - a.real) * a.imag / (a.imag - b.imag)
                if -EXACT < share < 1 + EXACT:
                    require(abs((a - b).imag) >= self.spacing.narrowest * abs(a - b), "two lines meet too narrowly")
                    is_inner = EXACT < share < 1 - EXACT and min(abs(a.imag), abs(b.imag)) > EXACT
                    require(may_cross or not is_inner or old not in self.lines, "two lines cross")
        return [*lines, new]

    def _noting(self, candidates: Iterable[Note]) -> "Draft":
        """The first candidate that keeps clear of all but its own line."""
        for note in candidates:
            at, vertex = note.anchor + note.offset, note.anchor if note.kind == "angle" else None
            if (
                all(abs(at - n.anchor - n.offset) >= min(note.room + n.room, 50) for n in self.notes)
                and _is_free(at, note, self.dots, self.lines, self.circles)
                and all(_clears(note, point) for point, theirs in self.traces if theirs != vertex)
            ):
                return replace(self, notes=(*self.notes, note))
        raise Reject("a label finds no room")

    def _disc(self, words: str) -> float:
        """Any number has room for two digits. So has a Greek letter, which may hang below the line."""
        return DISCS[max(len(words), 1 + (words.isdigit() or not words.isascii()))] * self.spacing.size + 2

    def with_length(self, start: complex, end: complex, words: str) -> "Draft":
        """Beside the line or, in a dense draft, sooner in a break of it."""
        disc, way = self._disc(words), unit(end - start)
        step = 1j * way * (self.spacing.size * (0.85 + 0.45 * abs(way.imag)) + 2)
        if self.extent and ((complex(*self.extent.centre) - start) / step).real > 0:
            step = -step
        offsets = (0, step, -step) if self.spacing is DENSE else (step, -step)
        return self._noting(
            Note("length", (start, end), words, start + share * (end - start), by, abs(by) + 10 if by else disc)
            for share in (0.5, 0.4, 0.6, 0.3, 0.7)
            for by in offsets
        )

    def with_arrows(self, start: complex, end: complex, count: int) -> "Draft":
        shares = (0.5, 0.72, 0.28, 0.62, 0.38)
        anchors = [start + share * (end - start) for share in shares]
        return self._noting(Note("arrows", (start, end), str(count), at, 0, 11 + 3 * count) for at in anchors)

    def with_area(self, corners: Corner, words: str) -> "Draft":
        return self._noting([Note("area", corners, words, sum(corners) / 3, 0, self._disc(words))])

    def with_angle(self, corner: Corner, words: str, outside: complex | None = None) -> "Draft":
        """Its label stands in the angle, which then no line may split; or else by the vertex, in the way `outside`."""
        vertex, disc, half = corner[1], self._disc(words), opening(corner) / 2
        if outside:
            offset = outside * (self.spacing.size + 8 + (disc - self.spacing.size) * abs(outside.real))
            return self._traced(corner, 40)._noting([Note("angle", corner, words, vertex, offset, disc, 40)])
        near = max(disc + 30, (disc + 0.5) / math.sin(math.radians(abs(half))))
        radius = near - disc - 3 - 6 * any(marked[1] == vertex for marked in self.whole)
        require(radius <= min(66, *(0.62 * abs(arm - vertex) for arm in corner[::2])), "an angle is too narrow")
        note = Note("angle", corner, words, vertex, unit(corner[0] - vertex) * towards(half) * near, disc, radius)
        return self._kept_whole(corner)._traced(corner, radius)._noting([note])

    def with_square(self, corner: Corner) -> "Draft":
        return replace(self._kept_whole(corner)._traced(corner, SQUARE_SIDE * 1.3), squares=(*self.squares, corner))

    def _kept_whole(self, corner: Corner) -> "Draft":
        require(not any(_splits(line, corner) for line in self.lines), "a marked angle is split")
        return replace(self, whole=(*self.whole, corner))

    def _traced(self, corner: Corner, radius: float) -> "Draft":
        vertex, turn = corner[1], opening(corner)
        points = [vertex + radius * unit(corner[0] - vertex) * towards(turn * step / 4) for step in range(5)]
        others = [note for note in self.notes if note.kind != "angle" or note.anchor != vertex]
        near = [note for note in others if abs(note.anchor + note.offset - vertex) < radius + 50]
        require(all(_clears(note, point) for note in near for point in points), "a label is in the way")
        return replace(self, traces=(*self.traces, *((point, vertex) for point in points)))

    def with_name(self, dot: complex, name: str) -> "Draft":
        """In the widest space between the lines and circles that pass the dot."""
        ways = [end - dot for line in self.lines if gap(dot, *line) < EXACT for end in line if abs(end - dot) > EXACT]
        ways += [(dot - c) * turn for c, r in self.circles if abs(abs(dot - c) - r) < EXACT for turn in (1j, -1j)]
        arms = sorted(math.degrees(cmath.phase(way)) for way in ways) or [0.0]
        spaces = sorted(pairwise([*arms, arms[0] + 360]), key=lambda space: round(space[0] - space[1]))
        offsets = (towards((a + b) / 2) * distance for distance in (21, 27) for a, b in spaces)
        return self._noting(Note("name", (dot,), name, dot, offset, self._disc(name) + 2) for offset in offsets)

    def _enlarged(self) -> "Draft":
        """In the middle of its canvas, and filling it."""
        assert self.extent, "an empty draft has no size"
        room = self.room
        scale = min(room.width / self.extent.width, room.height / self.extent.height)
        source, target = complex(*self.extent.centre), complex(*room.centre)

        def to(at: complex) -> complex:
            return target + (at - source) * scale

        return replace(
            self,
            dots=tuple(map(to, self.dots)),
            lines=tuple((to(start), to(end)) for start, end in self.lines),
            circles=tuple((to(centre), radius * scale) for centre, radius in self.circles),
            notes=tuple(note._replace(about=tuple(map(to, note.about)), anchor=to(note.anchor)) for note in self.notes),
            squares=tuple((to(a), to(b), to(c)) for a, b, c in self.squares),
            shaded=tuple((to(a), to(b), to(c)) for a, b, c in self.shaded),
            traces=tuple((to(vertex) + point - vertex, to(vertex)) for point, vertex in self.traces),
        )

    def finished(self, letters: str = "") -> Sheet:
        """The dots that have no name yet take these letters, in the order that they were made."""
        draft = self._enlarged()
        named = {note.anchor for note in draft.notes if note.kind == "name"}
        for dot, letter in zip([dot for dot in draft.dots if dot not in named], letters, strict=False):
            draft = draft.with_name(dot, letter)
        return _sheet(draft)


def _box_of(points: list[complex], circles: Sequence[Ring]) -> Box:
    points += [centre + way * radius * (1 + 1j) for centre, radius in circles for way in (-1, 1)]
    xs, ys = [at.real for at in points], [at.imag for at in points]
    return Box(min(xs), min(ys), max(xs), max(ys))


def _is_free(at: complex, note: Note, dots: Iterable[complex], lines: Iterable[Stroke], rings: Iterable[Ring]) -> bool:
    """Nothing cuts a label off from its anchor. It keeps farther from dots than from lines, not to seem to name one."""
    room, length = note.room, abs(note.offset)
    for line in lines:
        apart = gap(at, *line)
        if (apart < room and not _is_along(note, *line)) or (apart < length and _parts(line, note.anchor, at)):
            return False
    for dot in dots:
        if abs(at - dot) < max(room + 6, 30 * (note.kind in ("angle", "name"))) and dot != note.anchor:
            return False
    for centre, radius in rings:
        stands_square_off = note.kind == "angle" and abs(((at - centre) / (note.anchor - centre or 1j)).imag) < EXACT
        own, anchors = abs(at - centre) - radius, abs(note.anchor - centre) - radius
        if abs(own) < min(room, 20 if stands_square_off else 29) or (own * anchors < -EXACT and note.kind == "angle"):
            return False
    return True


def _is_along(note: Note, start: complex, end: complex) -> bool:
    return note.kind in ("length", "arrows") and all(gap(at, start, end) < EXACT for at in note.about)


def _clears(note: Note, point: complex) -> bool:
    return abs(note.anchor + note.offset - point) >= min(note.room, 20) + (14 if note.kind == "angle" else 4)


def _splits(line: Stroke, corner: Corner) -> bool:
    vertex = corner[1]
    if abs(((vertex - line[0]) / (line[1] - line[0])).imag) > EXACT or gap(vertex, *line) > EXACT:
        return False
    ends = [end for end in line if abs(end - vertex) > EXACT]
    return any(1e-3 < opening((corner[0], vertex, end)) / opening(corner) < 1 - 1e-3 for end in ends)


def _parts(line: Stroke, one: complex, other: complex) -> bool:
    """Whether the line passes between two points."""
    a, b = ((at - line[0]) / (line[1] - line[0]) for at in (one, other))
    return a.imag * b.imag < -EXACT * EXACT and 0 < a.real + (b.real - a.real) * a.imag / (a.imag - b.imag) < 1


def _require_no_graze(ring: Ring, lines: Iterable[Stroke], others: Iterable[Ring]) -> None:
    """What does not touch a circle exactly must plainly cut it or miss it."""
    centre, radius = ring
    for start, end in lines:
        local = (centre - start) / (end - start)
        if -0.05 < local.real < 1.05 and EXACT < abs(abs(local.imag * (end - start)) - radius) < 7:
            raise Reject("a line grazes a circle")
    for other, its_radius in others:
        apart = abs(centre - other)
        is_plain = abs(apart - abs(radius - its_radius)) > 18 and not EXACT < abs(apart - radius - its_radius) < 8
        require(is_plain, "two circles graze")


def _point(at: complex) -> Point:
    return snapped((at.real, at.imag))


def _sheet(draft: Draft) -> Sheet:
    bare = Diagram(
        draft.canvas,
        tuple(sorted(map(_point, draft.dots))),
        tuple(sorted(segment(_point(start), _point(end)) for start, end in draft.lines)),
        tuple(sorted(Circle(_point(centre), round(radius, 1)) for centre, radius in draft.circles)),
    )
    mesh, spots, radii = bare.mesh, {}, {}
    written: dict[str, dict[Any, str]] = {kind: {} for kind in ("name", "length", "angle", "area", "arrows")}
    for note in draft.notes:
        points = tuple(map(_point, note.about))
        key: Any = points[0] if note.kind == "name" else tuple(sorted(points))
        if note.kind == "arrows":
            key = mesh.line(*points)
        elif note.kind == "angle":
            key = mesh.angle(*points)
            radii[key] = note.radius
        require(key not in written[note.kind], "a part is marked twice")
        written[note.kind][key], at = note.words, note.anchor + note.offset
        spots[note.kind, key] = at.real, at.imag
    arrows = written["arrows"]
    diagram = replace(
        bare,
        names=written["name"],
        lengths=written["length"],
        angles=written["angle"],
        areas=written["area"],
        right_angles=tuple(sorted(mesh.angle(*map(_point, corner)) for corner in draft.squares)),
        parallels=tuple(
            tuple(sorted(k for k in arrows if arrows[k] == count)) for count in sorted(set(arrows.values()))
        ),
        shaded=tuple(sorted(tuple(sorted(map(_point, corners))) for corners in draft.shaded)),
    )
    return Sheet(diagram, spots, radii, draft.spacing.size)
