"""Many curves in one ink. They grow together, a column at a time, as the last of them would find no way alone."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

from trueink.authoring import Reject, Rng
from trueink.tasks.geometry.function_graph.arcs import FINE_CLEARANCE, Shape, are_plain, onward
from trueink.tasks.geometry.function_graph.content import Arc, Curve

# Arcs that start more rows apart than this do not come near each other.
_REACH = 7
_TRIES_A_CURVE, _TRIES_A_COLUMN = 4, 10

# The slope at which an arc ends, and 1 if it rose or -1 if it fell.
Heading = tuple[int, int]


@cache
def _sequels(slope: int, way: int, straight: bool) -> dict[Shape, float]:
    return {(arc.rise, arc.start_slope, arc.end_slope): weight for arc, weight in onward(slope, way, straight)}


def _keep_apart(apart: int, one: Shape, other: Shape) -> bool:
    return apart + one[0] != other[0] and are_plain(apart, one, other, FINE_CLEARANCE)


@cache
def _may_go_on(apart: int, one: Heading, other: Heading, straight: bool) -> bool:
    pairs = product(_sequels(*one, straight), _sequels(*other, straight))
    return any(_keep_apart(apart, *pair) for pair in pairs)


def _heading(shape: Shape) -> Heading:
    return shape[2], 1 if shape[0] > 0 else -1


@cache
def _beside(apart: int, heading: Heading, other: Shape, straight: bool) -> frozenset[Shape]:
    """The ways on that are plain beside another arc, and leave the two a way to be so in the next column."""
    return frozenset(
        one
        for one in _sequels(*heading, straight)
        if _keep_apart(apart, one, other)
        and _may_go_on(apart + one[0] - other[0], _heading(one), _heading(other), straight)
    )


@cache
def _within(row: int, rows: int, heading: Heading, straight: bool) -> frozenset[Shape]:
    """The ways on that stay on the grid, with room for a smooth curve to level off."""
    return frozenset(
        (rise, slope, end_slope)
        for rise, slope, end_slope in _sequels(*heading, straight)
        if 0 < row + rise + (0 if straight else math.copysign(math.ceil(abs(end_slope) / 2), rise)) < rows
    )


def _column(rng: Rng, befores: Sequence[Arc], rows: int, straight: bool) -> list[Arc] | None:
    """An arc to follow each of these, by a short search in depth from the top or from the bottom."""
    starts = [(arc.end, (arc.end_slope, 1 if arc.rise > 0 else -1)) for arc in befores]
    starts.sort(reverse=rng.chance(0.5))
    laid: list[tuple[int, Shape]] = []

    def ways(row: int, heading: Heading) -> list[Shape]:
        """The last is tried first."""
        free, weights = _within(row, rows, heading, straight), _sequels(*heading, straight)
        for start, other in reversed(laid):
            if not free or abs(row - start) > _REACH:
                break
            free &= _beside(row - start, heading, other, straight)
        return sorted(sorted(free), key=lambda shape: math.log(1 - rng.random()) / weights[shape])

    untried = [ways(*starts[0])]
    for _ in range(_TRIES_A_CURVE * len(starts)):
        if untried[-1]:
            laid.append((starts[len(laid)][0], untried[-1].pop()))
            if len(laid) == len(starts):
                arcs = {row: Arc(row, row + rise, slope, end_slope) for row, (rise, slope, end_slope) in laid}
                return [arcs[before.end] for before in befores]
            untried.append(ways(*starts[len(laid)]))
        elif laid:
            del untried[-1], laid[-1]
    return None


def woven(rng: Rng, columns: int, rows: int, count: int, holes: float, *, straight: bool) -> list[Curve]:
    """`holes` is the chance of one on a line. None jumps, as only a colour could say where it goes on."""
    done: list[list[Arc]] = []
    for _ in range(_TRIES_A_COLUMN * columns):
        befores = done[-1] if done else _starts(rng, rows, count)
        if arcs := _column(rng, befores, rows, straight):
            done.append(arcs)
        else:
            del done[-rng.choice((1, 1, 2)) :]
        if len(done) == columns:
            return [_with_holes(rng, Curve.unbroken(its), holes) for its in zip(*done, strict=True)]
    raise Reject("the curves find no way through each other")


def _starts(rng: Rng, rows: int, count: int) -> list[Arc]:
    return [Arc.straight(row - rng.choice((-1, 1)), row) for row in rng.sample(range(2, rows - 1), count)]


def _with_holes(rng: Rng, curve: Curve, chance: float) -> Curve:
    first, *inner, last = curve.values
    return Curve(curve.arcs, (first, *(None if rng.chance(chance) else row for row in inner), last))
