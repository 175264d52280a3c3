"""Curves that grow column by column, each crossing those before it plainly or keeping clear of them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from trueink.authoring import Reject, Rng
from trueink.kit.scales import Ticks
from trueink.tasks.geometry.function_graph.content import BEYOND, NAMES, Arc, Curve, Plot


class Level(NamedTuple):
    """`breaks` is the chance of a jump, hole or asymptote on a line. `scales` are units to a column and a row."""

    columns: int
    rows: int
    breaks: float
    scales: Sequence[tuple[int, int]]


# Values then range as widely as inputs, so a composition reads its graphs far from their names.
_TALL = ((1, 2), (2, 4), (5, 10), (10, 20), (2, 2))
LEVELS = (
    Level(10, 10, 0, ((1, 1),)),
    Level(12, 10, 0.15, ((1, 1), (2, 2), (1, 2), (2, 1))),
    Level(16, 14, 0.25, ((1, 2), (2, 1), (2, 4), (4, 2), (5, 10), (10, 5))),
    Level(20, 16, 0.2, _TALL),
    Level(30, 26, 0.12, _TALL),
)
# In cells, which are about square, how near two curves come unless they cross; and at how many degrees they cross.
CLEARANCE, LEAST_CROSSING = 0.33, 20
_STEEPEST, _SAMPLES, _WHOLE_CURVES_TRIED = 3, 6, 12
# Beside 1 for any other way on: for levelling off, and for going on the same way after that.
_TURN_WEIGHT, _TERRACE_WEIGHT = 1.4, 0.25


@lru_cache(maxsize=1024)
def _shape(rise: int, start_slope: int, end_slope: int) -> list[tuple[float, float]]:
    """An arc's height above its start, and its heading, at even steps."""
    a, b = start_slope + end_slope - 2 * rise, 3 * rise - 2 * start_slope - end_slope
    shares = [n / _SAMPLES for n in range(_SAMPLES + 1)]
    return [(((a * t + b) * t + start_slope) * t, math.atan((3 * a * t + 2 * b) * t + start_slope)) for t in shares]


@lru_cache(maxsize=65536)
def _are_plain(apart: int, one: tuple[int, int, int], other: tuple[int, int, int]) -> bool:
    """Two arcs, by their rises and slopes, that start so many rows apart."""
    pairs = [(apart + y - other_y, a, b) for (y, a), (other_y, b) in zip(_shape(*one), _shape(*other), strict=True)]
    crossings = [(near, far) for near, far in pairwise(pairs) if (near[0] > 0) != (far[0] > 0)]
    if len(crossings) > 1 or any(abs(a - b) < math.radians(LEAST_CROSSING) for ends in crossings for _, a, b in ends):
        return False
    judged = (pairs[0], pairs[-1]) if crossings else pairs
    return all(abs(gap) * math.cos(max(abs(a), abs(b))) >= CLEARANCE for gap, a, b in judged)


def _is_plain(arc: Arc, others: Sequence[Arc]) -> bool:
    start, end, start_slope, end_slope = arc
    low, high = (start - 1, end + 1) if start < end else (end - 1, start + 1)
    for a, b, a_slope, b_slope in others:
        is_near = not (a < low > b or a > high < b)
        if is_near and not _are_plain(start - a, (end - start, start_slope, end_slope), (b - a, a_slope, b_slope)):
            return False
    return True


@cache
def _onward(slope: int, way: int, straight: bool) -> list[tuple[Arc, float]]:
    """The arcs from row 0 that may follow one that went this way and ended with this slope, each with its weight.

    Each only rises or only falls. A smooth one starts with that slope, and bends about as a parabola would.
    """
    sizes = range(1, _STEEPEST + 1)
    if straight:
        rises = [sign * size for sign in (-1, 1) for size in sizes]
        return [(Arc.straight(0, rise), 5 if rise == slope else 1) for rise in rises]
    arcs = []
    for new_way, weight in [(way, 1.0)] if slope else [(-way, 1.0), (way, _TERRACE_WEIGHT)]:
        for end_slope in (0, *sizes):
            rise = math.ceil((abs(slope) + end_slope) / 2) or 2
            arcs.append(
                (Arc(0, new_way * rise, slope, new_way * end_slope), weight * (1 if end_slope else _TURN_WEIGHT))
            )
    return arcs


class Pen:
    """Draws curves in turn, each among those before it."""

    def __init__(self, rng: Rng, columns: int, rows: int, others: Iterable[Curve] = ()) -> None:
        self.rng, self.columns, self.rows = rng, columns, rows
        self._beside: list[list[Arc]] = [[] for _ in range(columns)]
        self._taken: list[set[int | None]] = [set() for _ in range(columns + 1)]
        for other in others:
            self._note(other)

    def _note(self, curve: Curve) -> None:
        for column, arc in enumerate(curve.arcs):
            self._beside[column].append(arc)
            self._taken[column].update((arc.start, curve.values[column]))
            self._taken[column + 1].add(arc.end)

    def after(self, column: int, before: Arc, *, straight: bool) -> Iterator[Arc]:
        """Every plain way on, in an order that follows their weights."""
        row, taken, random = before.end, self._taken[column + 1], self.rng.random
        onward = _onward(before.end_slope, 1 if before.end > before.start else -1, straight)
        for _, (_, rise, slope, end_slope) in sorted(
            [(math.log(1 - random()) / -weight, arc) for arc, weight in onward]
        ):
            if 0 < row + rise < self.rows and row + rise not in taken:
                arc = Arc(row, row + rise, slope, end_slope)
                if _is_plain(arc, self._beside[column]):
                    yield arc

    def _free_rows(self, column: int, away_from: int = BEYOND) -> list[int]:
        rows = (row for row in range(1, self.rows) if row not in self._taken[column] and abs(row - away_from) >= 2)
        return self.rng.shuffled(rows)

    def _fresh(self, column: int, away_from: int = BEYOND, *, straight: bool) -> Iterator[Arc]:
        for row in self._free_rows(column, away_from):
            slope = self.rng.choice((-2, -1, 1, 2))
            yield from self.after(column, Arc.straight(row - slope, row), straight=straight)

    def _asymptote(self, before: Arc) -> list[Arc]:
        """A branch that runs off the way the curve was going, and one that comes back from above or below."""
        room = self.rows - before.end if before.rise > 0 else before.end
        if not before.end_slope or room < 3:
            return []
        side = self.rng.choice((-1, 1))
        leaving = Arc(before.end, BEYOND if before.rise > 0 else -BEYOND, before.end_slope, 0)
        return [leaving, Arc(side * BEYOND, self.rng.randint(3, self.rows - 3), 0, -side * self.rng.randint(1, 2))]

    def _arcs(self, jumps: float, asymptotes: float, *, straight: bool) -> list[Arc]:
        """A search in depth, which remembers its dead ends. Every unbroken stretch spans two columns or more."""
        dead: set[tuple[int, int, int, bool]] = set()

        def completed(arcs: list[Arc]) -> list[Arc] | None:
            column, last = len(arcs), arcs[-1]
            state = column, last.end, last.end_slope, last.end > last.start
            if column == self.columns or state in dead:
                return None if state in dead else arcs
            may_break = jumps and 2 <= column <= self.columns - 3 and arcs[-2].end == last.start and not last.runs_off
            if may_break and self.rng.chance(asymptotes) and (branches := self._asymptote(last)):
                return completed(arcs + branches)
            is_jump = may_break and self.rng.chance(jumps)
            ways = (
                self._fresh(column, last.end, straight=straight)
                if is_jump
                else self.after(column, last, straight=straight)
            )
            for arc in ways:
                if found := completed([*arcs, arc]):
                    return found
            dead.add(state)
            return None

        for first in self._fresh(0, straight=straight):
            if arcs := completed([first]):
                return arcs
        raise Reject("a curve finds no way through the others")

    def curve(self, breaks: float, *, straight: bool, may_jump: bool, asymptotes: bool) -> Curve:
        """A jump, or a dot that lies off its curve, needs a colour to say whose it is."""
        arcs = self._arcs(0.8 * breaks * may_jump, 0.6 * breaks * (asymptotes and not straight), straight=straight)
        values: list[int | None] = [arcs[0].start]
        for column, (left, right) in enumerate(pairwise(arcs), 1):
            if abs(left.end) == BEYOND:
                values.append(None)
            elif left.end != right.start:
                values.append(self.rng.choice((left.end, right.start)))
            elif self.rng.chance(breaks / 2):
                values.append(self._free_rows(column, left.end)[0] if may_jump and self.rng.chance(0.5) else None)
            else:
                values.append(left.end)
        self._note(curve := Curve(tuple(arcs), (*values, arcs[-1].end)))
        return curve


def axis(rng: Rng, intervals: int, step: int) -> Ticks:
    """Zero lies somewhere in its middle half."""
    below = rng.randint(intervals // 4, intervals - intervals // 4)
    return Ticks(-below * step, (intervals - below) * step, step)


def plot(rng: Rng, level: int, count: int, *, straight: bool | None = None, asymptotes: bool = False) -> Plot:
    """So many curves. Unless told, a curve is sometimes `straight` up to level 3, and smooth above."""
    size = LEVELS[level - 1]
    pen, curves = Pen(rng, size.columns, size.rows), []
    for _ in range(count):
        is_straight = (level <= 3 and rng.chance(0.35)) if straight is None else straight
        curves.append(
            pen.curve(size.breaks, straight=is_straight, may_jump=count <= 2, asymptotes=asymptotes and count == 1)
        )
    x_step, y_step = rng.choice(size.scales)
    named = dict(zip(NAMES, rng.shuffled(curves), strict=False))
    return Plot(axis(rng, size.columns, x_step), axis(rng, size.rows, y_step), named)


def redrawn(plot: Plot, rng: Rng, names: Sequence[str]) -> Iterator[Plot]:
    """The plot with a short stretch of one of these curves drawn afresh, the shortest first; and then a whole one."""

    def pen_for(name: str) -> Pen:
        others = (curve for other, curve in plot.curves.items() if other != name)
        return Pen(rng, plot.x.intervals, plot.y.intervals, others)

    pens = {name: pen_for(name) for name in names}
    for width in (2, 3, 3, 4, 4, 5, 5, 6, 6):
        for name, first in rng.shuffled(product(names, range(1, plot.x.intervals - 1))):
            if new := next(
                filter(None, (_stretch(pens[name], plot.curves[name], first, width) for _ in range(4))), None
            ):
                yield plot.with_curve(name, new)
    for name in [*names] * _WHOLE_CURVES_TRIED:
        with suppress(Reject):
            straight = plot.curves[name].is_straight
            yield plot.with_curve(name, pen_for(name).curve(0, straight=straight, may_jump=False, asymptotes=False))


def _stretch(pen: Pen, curve: Curve, first: int, width: int) -> Curve | None:
    """It leaves the old curve and rejoins it without a kink, unless it runs to the right edge."""
    arcs, values = curve
    old, new = arcs[first : first + width], [arcs[first - 1]]
    straight = curve.is_straight
    if old[0].start != new[0].end or any(arc.runs_off for arc in old):
        return None
    for column in range(first, first + len(old)):
        if (arc := next(pen.after(column, new[-1], straight=straight), None)) is None:
            return None
        new.append(arc)
    last = first + len(old)
    rejoins = new[-1].end == old[-1].end and (straight or new[-1].end_slope == old[-1].end_slope)
    if tuple(new[1:]) == old or not (rejoins or last == len(arcs)):
        return None
    ends = [arc.end for arc in new[1:]]
    kept = values[last:] if last < len(arcs) else ends[-1:]
    return Curve((*arcs[:first], *new[1:], *arcs[last:]), (*values[: first + 1], *ends[:-1], *kept))
