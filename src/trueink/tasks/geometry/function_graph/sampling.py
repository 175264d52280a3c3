"""Plots by level, and a pen whose curves cross those before them plainly or keep clear of them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, product
from typing import NamedTuple

from trueink.authoring import Reject, Rng
from trueink.kit.scales import Ticks
from trueink.tasks.geometry.function_graph.arcs import CLEARANCE, FINE_CLEARANCE, is_plain, onward
from trueink.tasks.geometry.function_graph.content import BEYOND, NAMES, Arc, Curve, Plot
from trueink.tasks.geometry.function_graph.weaving import woven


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
    Level(26, 22, 0.14, _TALL),
    Level(44, 36, 0.07, _TALL),
)
_FINE_ROWS, _WHOLE_CURVES_TRIED = 20, 12


class Pen:
    """Draws curves in turn, each among those before it."""

    def __init__(self, rng: Rng, columns: int, rows: int, others: Iterable[Curve] = ()) -> None:
        self.rng, self.columns, self.rows = rng, columns, rows
        self._clearance = CLEARANCE if rows < _FINE_ROWS else FINE_CLEARANCE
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
        ways = onward(before.end_slope, 1 if before.end > before.start else -1, straight)
        for _, (_, rise, slope, end_slope) in sorted([(math.log(1 - random()) / -weight, arc) for arc, weight in ways]):
            if 0 < row + rise < self.rows and row + rise not in taken:
                arc = Arc(row, row + rise, slope, end_slope)
                if is_plain(arc, self._beside[column], self._clearance):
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

    def curve(self, breaks: float, *, straight: bool, asymptotes: bool) -> Curve:
        arcs = self._arcs(0.8 * breaks, 0.6 * breaks * (asymptotes and not straight), straight=straight)
        values: list[int | None] = [arcs[0].start]
        for column, (left, right) in enumerate(pairwise(arcs), 1):
            if abs(left.end) == BEYOND:
                values.append(None)
            elif left.end != right.start:
                values.append(self.rng.choice((left.end, right.start)))
            elif self.rng.chance(breaks / 2):
                values.append(self._free_rows(column, left.end)[0] if self.rng.chance(0.5) else None)
            else:
                values.append(left.end)
        self._note(curve := Curve(tuple(arcs), (*values, arcs[-1].end)))
        return curve


def axis(rng: Rng, intervals: int, step: int) -> Ticks:
    """Zero lies somewhere in its middle half."""
    below = rng.randint(intervals // 4, intervals - intervals // 4)
    return Ticks(-below * step, (intervals - below) * step, step)


def plot(
    rng: Rng,
    level: int,
    count: int,
    *,
    straight: bool | None = None,
    asymptotes: bool = False,
    scales: Sequence[tuple[int, int]] = (),
) -> Plot:
    """So many curves. Unless told, one or two are sometimes `straight`, and more are smooth."""
    size = LEVELS[level - 1]
    if count > 2:
        curves = woven(rng, size.columns, size.rows, count, size.breaks / 2, straight=bool(straight))
    else:
        pen, curves = Pen(rng, size.columns, size.rows), []
        for _ in range(count):
            is_straight = rng.chance(0.35) if straight is None else straight
            curves.append(pen.curve(size.breaks, straight=is_straight, asymptotes=asymptotes and count == 1))
    x_step, y_step = rng.choice(scales or size.scales)
    named = dict(zip(sorted(NAMES[:count]), rng.shuffled(curves), strict=True))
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
            yield plot.with_curve(name, pen_for(name).curve(0, straight=straight, asymptotes=False))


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
