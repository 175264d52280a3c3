"""Lines ruled inside a figure, to make it crowded. Each is tried out cheaply, as most would come too near something."""

import math
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from trueink.authoring import Reject, Rng
from trueink.picture import Point
from trueink.picture.outline import polar
from trueink.tasks.geometry.figure import Line, ends_of, in_order
from trueink.tasks.geometry.grammar import Move
from trueink.tasks.geometry.plane import between, distance_to_segment, hit, leftness
from trueink.tasks.geometry.sketch import SHORTEST_TICKED_SIDE, Sketch

# Pixels and degrees. They are more than a plain figure must keep, so that most corners have room for a label.
BETWEEN_POINTS, OFF_A_LINE, NARROWEST_ANGLE = 78, 52, 29
TRIES_A_CHORD, TRIES_TO_CROSS = 30, 6


class Chord(NamedTuple):
    """It starts a share of the way along a side, and ends on the target. `heading` takes what a move does."""

    side: str
    share: float
    heading: Callable[[Sketch, int], float]
    target: Line

    def rule(self, sketch: Sketch, skew: int) -> str:
        """Returns its two ends."""
        at = sketch.along(self.side, self.share)
        start, end = sketch.point(at), sketch.point(hit(at, self.heading(sketch, skew), *sketch.ends(self.target)))
        sketch.join(start, end)
        return start + end


class _Survey:
    """What a drawn sketch leaves room for."""

    def __init__(self, sketch: Sketch, rng: Rng) -> None:
        self._sketch, self._rng, self.pixel = sketch, rng, 1 / sketch.scale
        self._lines = [(line, *sketch.ends(line), sketch.heading(*ends_of(line))) for line in sketch.lines]
        self._ticked = {side for group in sketch.equal_sides for side in group}
        self._sides = sketch.sides
        self._weights = list(accumulate(sketch.length(side) ** 2 for side in self._sides))
        self._squares = {angle[1] for angle in sketch.right_angles}
        self._paper = [sketch.ends(sketch.paper[at - 1] + corner) for at, corner in enumerate(sketch.paper)]

    def start(self) -> tuple[str, float]:
        """A side, and a place on it. That is often its end, which spends no name and crowds the corner."""
        rng = self._rng
        [side] = rng.choices(self._sides, cum_weights=self._weights)
        least = max(0.3, BETWEEN_POINTS * self.pixel / self._sketch.length(side))
        at_its_end = least > 0.5 or side in self._ticked or rng.chance(0.5)
        return (side if rng.chance(0.5) else side[::-1]), 0 if at_its_end else rng.uniform(least, 1 - least)

    def stops(self, side: str, share: float, heading: float, fewest: int, most: int) -> list[tuple[Line, Point]]:
        """The first lines that a ray meets, and where, for as long as the figure would stay plain."""
        sketch, through = self._sketch, side if share else side[0]
        start, (across, down) = sketch.along(side, share), polar((0, 0), 1, heading)
        met, own = [], ""
        for line, (x0, y0), (x1, y1), its_heading in self._lines:
            is_narrow = abs((heading - its_heading) % 180 - 90) > 90 - NARROWEST_ANGLE
            if through[0] in line and through[-1] in line:
                if is_narrow:
                    return []
                own = line
            elif abs(slant := across * (y1 - y0) - down * (x1 - x0)) > 1e-9:
                x, y = x0 - start[0], y0 - start[1]
                distance = (x * (y1 - y0) - y * (x1 - x0)) / slant
                if distance > 0 and 0 < (x * down - y * across) / slant < 1:
                    met.append((distance, line, is_narrow))
        if len(met) < fewest or not (self._is_clear(start, own) if share else through not in self._squares):
            return []
        stops, behind = [], 0.0
        names_left = len(sketch.alphabet) - len(sketch.points) - bool(share)
        for distance, line, is_narrow in sorted(met)[: max(0, min(most, names_left))]:
            at = start[0] + distance * across, start[1] + distance * down
            if is_narrow or distance - behind < BETWEEN_POINTS * self.pixel or not self._is_clear(at, line):
                break
            middle, reach = between(start, at), distance / 2 + OFF_A_LINE * self.pixel
            others = [
                point
                for name, point in sketch.points.items()
                if name not in through and math.dist(point, middle) < reach
            ]
            if any(distance_to_segment(point, start, at) < OFF_A_LINE * self.pixel for point in others):
                break
            stops.append((line, at))
            behind = distance
        return stops if self._is_on_the_paper(start) else []

    def _is_clear(self, at: Point, own: Line) -> bool:
        """Whether a new point could go there, on this line."""
        sketch, apart, off = self._sketch, BETWEEN_POINTS * self.pixel, OFF_A_LINE * self.pixel
        return not (
            min(map(partial(math.dist, at), sketch.points.values())) < apart
            or any(line != own and distance_to_segment(at, start, end) < off for line, start, end, _ in self._lines)
            or any(distance_to_segment(at, *sketch.ends(side)) < self.pixel for side in self._ticked)
        ) and self._is_on_the_paper(at)

    def _is_on_the_paper(self, at: Point) -> bool:
        sides = [leftness(at, *edge) for edge in self._paper]
        return not sides or min(sides) > -1e-9 or max(sides) < 1e-9


def _first_chord(sketch: Sketch, rng: Rng, aim: Callable[[str, float], Callable[[Sketch, int], float]]) -> Chord:
    """It crosses a line or two on its way, where it can."""
    survey = _Survey(sketch, rng)
    for tried in range(TRIES_A_CHORD):
        side, share = survey.start()
        heading = aim(side, share)
        fewest = 2 if tried < TRIES_TO_CROSS else 1
        if len(stops := survey.stops(side, share, heading(sketch, 0), fewest, rng.choice((2, 2, 3)))) >= fewest:
            return Chord(side, share, heading, stops[-1][0])
    raise Reject("no line fits inside the figure")


def chord(sketch: Sketch, rng: Rng) -> Move:
    """A line at a free angle. Its slip is small, as the lines at both of its ends have theirs."""
    off = rng.choice((-1, 1)) * rng.randint(2, 6)

    def aim(side: str, share: float) -> Callable[[Sketch, int], float]:
        heading = round(sketch.heading(*side)) + rng.choice((-1, 1)) * rng.randint(32, 148)
        return lambda _, skew: heading + skew * off

    planned = _first_chord(sketch, rng, aim)

    def move(sketch: Sketch, skew: int) -> None:
        planned.rule(sketch, skew)

    return move


def parallel_chord(sketch: Sketch, rng: Rng) -> Move:
    guides: list[str] = []

    def aim(side: str, share: float) -> Callable[[Sketch, int], float]:
        guides.append(guide := ends_of(rng.choice(sketch.lines))[:: rng.choice((1, -1))])
        return lambda sketch, _: sketch.heading(*guide)

    planned = _first_chord(sketch, rng, aim)
    return lambda sketch, skew: sketch.mark_parallel(guides[-1], planned.rule(sketch, skew))


def isosceles_chord(sketch: Sketch, rng: Rng) -> Move:
    """It cuts an isosceles triangle off a corner. The apex is that corner, or the chord's start, or its end."""
    survey = _Survey(sketch, rng)
    for _ in range(3 * TRIES_A_CHORD):
        side, share = survey.start()
        corner, apex = side[1], rng.choice(("corner", "start", "end"))
        arms = [other.replace(corner, "") for other in sketch.sides if corner in other and other != in_order(side)]
        if arms:
            arm = corner + rng.choice(arms)
            planned = Chord(side, share, _cutting_off(side, arm, apex), arm)
            for line, end in survey.stops(side, share, planned.heading(sketch, 0), fewest=1, most=1):
                shortest = min(math.dist(sketch[corner], at) for at in (sketch.along(side, share), end))
                on_the_arm = arm[1] in line and distance_to_segment(end, *sketch.ends(arm)) < survey.pixel
                if on_the_arm and shortest >= SHORTEST_TICKED_SIDE * survey.pixel:
                    return _with_ticks(planned, apex)
    raise Reject("no isosceles triangle fits inside the figure")


def _cutting_off(side: str, arm: str, apex: str) -> Callable[[Sketch, int], float]:
    def heading(sketch: Sketch, _: int) -> float:
        turn = (sketch.heading(*arm) - sketch.heading(*side)) % 360 - 180
        at_the_start = {"corner": 90 - abs(turn) / 2, "start": 180 - 2 * abs(turn), "end": abs(turn)}[apex]
        return sketch.heading(*side) - math.copysign(max(0, at_the_start), turn)

    return heading


def _with_ticks(planned: Chord, apex: str) -> Move:
    def move(sketch: Sketch, skew: int) -> None:
        start, end = tuple(planned.rule(sketch, skew))
        corners = {"corner": planned.side[1], "start": start, "end": end}
        top = corners.pop(apex)
        sketch.mark_equal(*(top + other for other in corners.values()))

    return move
