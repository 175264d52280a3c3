"""Pies and rings with ticks round the rim, on which every slice begins and ends. And their reader."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from trueink.authoring import Look, Mark, Misread, Spot, require
from trueink.kit.palettes import standing_out
from trueink.picture import Element, Outline, Point, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.charts.styles import paper_of, style_of

# How far the ticks reach beyond the rim. Every fifth is long.
TICK_PX, _SHORT_TICK_PX, _LEAST_PITCH_PX = 11, 6.5, 5


class Span(NamedTuple):
    """`size` ticks, clockwise from the tick `start`."""

    start: int
    size: int


class Dial(NamedTuple):
    """Its ticks are numbered clockwise from the top."""

    centre: Point
    radius: float
    ticks: int

    def angle(self, tick: float) -> float:
        return 360 * tick / self.ticks - 90

    def point(self, tick: float, radius: float) -> Point:
        return polar(self.centre, radius, self.angle(tick))

    def sector(self, span: Span, inner: float, outer: float) -> Outline:
        first, last = self.angle(span.start), self.angle(span.start + span.size)
        back = Outline.arc(self.centre, inner, last, first) if inner else Outline.line([self.centre])
        return Outline.loop(Outline.arc(self.centre, outer, first, last), back)

    def slice(self, look: Look, span: Span, inner: float, color: str, id: str) -> Element:
        return patch(look, self.sector(span, inner, self.radius), color, id)

    def spokes(self, look: Look, ticks: Iterable[int], inner: float, id: str, width: float = 1.2) -> Element:
        """The lines between slices."""
        ends = [(self.point(tick, inner), self.point(tick, self.radius)) for tick in ticks]
        color = look.theme.ink if style_of(look).engraved else paper_of(look)
        return path(Outline.line(ends), stroke=color, width=width, id=id)

    def rim(self, look: Look, id: str) -> Element:
        require(math.tau * self.radius / self.ticks >= _LEAST_PITCH_PX, "the ticks are too close")
        lengths = (_SHORT_TICK_PX if tick % 5 else TICK_PX for tick in range(self.ticks))
        ends = [(self.point(n, self.radius), self.point(n, self.radius + length)) for n, length in enumerate(lengths)]
        return path(Outline.line(ends), stroke=look.theme.ink, width=1.2 if self.ticks > 60 else 2, id=id)

    def holds(self, mark: Mark) -> bool:
        """Whether the sector's outer edge is on the rim."""
        return abs(math.dist(mark.outline.xy[0], self.centre) - self.radius) < 0.1

    def span_of(self, mark: Mark) -> Span:
        vertices = mark.outline.vertices
        radii = [math.dist(vertex, self.centre) for vertex in vertices]
        edge = [vertex for vertex, radius in zip(vertices, radii, strict=True) if radius > max(radii) - 0.1]
        first, last = ((bearing(self.centre, edge[end]) + 90) * self.ticks / 360 for end in (0, -1))
        if any(abs(tick - round(tick)) > 0.05 for tick in (first, last)):
            raise Misread(f"{mark} ends between ticks")
        return Span(round(first) % self.ticks, (round(last) - round(first)) % self.ticks)

    def tiling(self, marks: Iterable[Mark]) -> list[tuple[Span, Mark]]:
        """The sectors, clockwise from the top. They must fill the circle once."""
        found = sorted(((self.span_of(mark), mark) for mark in marks), key=lambda pair: pair[0])
        ends = sorted((span.start + span.size) % self.ticks for span, _ in found)
        if ends != [span.start for span, _ in found] or sum(span.size for span, _ in found) != self.ticks:
            raise Misread(f"the slices round {self.centre} do not fill their circle once")
        return found

    def middle(self, span: Span, mark: Mark) -> Spot:
        """The middle of a slice's outer edge."""
        return mark.at(self.point(span.start + span.size / 2, self.radius), max(15, self.radius / 6))


def patch(look: Look, outline: Outline, color: str, id: str) -> Element:
    """A coloured area. A pale one has a darker edge, to stand out from the paper."""
    edge = look.theme.ink if style_of(look).engraved else standing_out(color, paper_of(look))
    return path(outline, color, edge, id=id)


def spans(sizes: Sequence[int], start: int = 0) -> list[Span]:
    """Laid end to end."""
    return [Span(start + sum(sizes[:index]), size) for index, size in enumerate(sizes)]


def read_dial(rim: Mark) -> Dial:
    feet = rim.outline.xy[::2]
    x, y = feet.mean(axis=0).tolist()
    dial = Dial((x, y), math.dist(feet[0], (x, y)), len(feet))
    if np.abs(feet - [dial.point(tick, dial.radius) for tick in range(dial.ticks)]).max() > 0.1:
        raise Misread(f"the ticks of {rim} are not evenly spaced")
    return dial


def apportioned(weights: Sequence[float], total: int, least: int) -> list[int]:
    """Whole numbers of at least `least` that add up to `total`, and are about in proportion to the weights."""
    scale = total / sum(weights)
    counts = [max(least, round(weight * scale)) for weight in weights]
    while excess := sum(counts) - total:
        sign = 1 if excess > 0 else -1
        movable = (index for index, count in enumerate(counts) if count - sign >= least)
        counts[max(movable, key=lambda index: sign * (counts[index] - weights[index] * scale))] -= sign
    return counts
