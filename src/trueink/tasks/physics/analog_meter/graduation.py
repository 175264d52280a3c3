"""Makers' scales: the arcs that they lie on, and their even or uneven ticks."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Reject, Rng, require
from trueink.tasks.physics.analog_meter.content import BOARDS, FAN_SWEEP, Scale

LEAST_PITCH_PX = 6.5
# Units that share a dial. Their scales are not conversions of each other, so each names another quantity.
# None is a letter that could name a gauge.
UNITS = (("V", "mA"), ("kPa", "°C"), ("kA", "kV"), ("bar", "L/min"), ("psi", "°F"), ("kW", "Hz"), ("kN", "mm"))
# By level, into how many parts the ticks cut the way from one numeral to the next. Repeats make tens rarer.
PARTS = ((5, 10), (4, 5, 10), (4, 4, 5, 5, 5, 10), (4, 4, 5, 5, 10, 20), (4, 4, 5, 5, 10, 20))
TICK_STEPS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
# What lies between two numerals of an even scale, and what the numerals of an uneven one may be.
_NUMERAL_STEPS = (1, 2, 5, 10, 20, 25, 50, 100)
_ROUND = [round(lead * 10.0**power, 2) for power in range(-1, 4) for lead in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]
_NUMERAL_GAP_PX, _TRIES = 50, 10


class Arc(NamedTuple):
    """It runs clockwise from `start`. `sides` are those of its scales, the outer one first."""

    radius: int
    start: float
    sweep: float
    sides: tuple[int, ...]

    @property
    def length(self) -> float:
        return math.radians(self.sweep) * self.radius


def fan(count: int, sides: tuple[int, ...]) -> Arc:
    return Arc(BOARDS[count][2], -FAN_SWEEP / 2, FAN_SWEEP, sides)


def any_arc(rng: Rng, count: int, *, twin: bool = False, tilted: bool = False) -> Arc:
    """That of one among `count` gauges. A small gauge has room for numerals only inside a round scale."""
    half = BOARDS[count][2]
    roomy = half > 160
    if roomy and rng.chance(0.3):
        return fan(count, (1, -1) if twin else (1,))
    sides = (1, -1) if twin else (1,) if roomy and rng.chance(0.25) else (-1,)
    sweep, tilt = rng.choice((220, 240, 270, 270)), rng.randint(-35, 35) if tilted else 0
    return Arc(round(half * 0.72 - 32 if sides[0] == 1 else half * 0.83), tilt - sweep / 2, sweep, sides)


def laid_on(
    arc: Arc, side: int, unit: str, shares: list[float], numerals: dict[int, float], *, backwards: bool = False
) -> Scale:
    """The scale whose ticks lie at these shares of the arc."""
    if backwards:
        numerals = {len(shares) - 1 - tick: value for tick, value in reversed(numerals.items())}
        shares = [1 - share for share in reversed(shares)]
    return Scale(unit, arc.radius, side, tuple(arc.start + share * arc.sweep for share in shares), numerals)


def even_ticks(low: float, step: float, parts: int, intervals: int) -> tuple[list[float], dict[int, float]]:
    """The shares and numerals of a scale that has `parts` ticks of `step` to each numeral."""
    count = parts * intervals
    numerals = {tick: round(low + tick * step, 6) for tick in range(0, count + 1, parts)}
    return [tick / count for tick in range(count + 1)], numerals


@cache
def _fitting(length: float, numeral_room: float, level: int, steps: tuple[float, ...]) -> list[tuple[float, int, int]]:
    """Each step, ticks to a numeral and number of intervals that give round numerals, and leave them room."""
    pitch = max(LEAST_PITCH_PX, 16 - 3 * level)
    return [
        (step, parts, intervals)
        for step in steps
        for parts in sorted(set(PARTS[level - 1]))
        if round(step * parts, 6) in _NUMERAL_STEPS
        for intervals in range(3, 9)
        if numeral_room / intervals >= 42 and length / (parts * intervals) >= pitch
    ]


def even_scale(
    rng: Rng, arc: Arc, side: int, unit: str, level: int, steps: tuple[float, ...] = TICK_STEPS, holding: float = 0
) -> Scale:
    """From level 2 it may not start at 0, and from level 3 it may run backwards. It holds the value `holding`."""
    fitting = _fitting(arc.length, arc.length * (1 - 45 / arc.radius if side == -1 else 1), level, steps)
    require(fitting, "no scale fits the arc")
    possible = {parts for _, parts, _ in fitting}
    parts = rng.choice([parts for parts in PARTS[level - 1] if parts in possible])
    return numbered(rng, arc, side, unit, level, rng.choice([each for each in fitting if each[1] == parts]), holding)


def numbered(
    rng: Rng, arc: Arc, side: int, unit: str, level: int, cut: tuple[float, int, int], holding: float = 0
) -> Scale:
    """The even scale that is `cut` by a step, the ticks to a numeral, and the number of intervals."""
    step, parts, intervals = cut
    if holding:
        first = int(holding // (step * parts)) - rng.randrange(intervals)
    else:
        first = rng.choice((0, 0, -1, -2, 1, 2)) if level > 1 else 0
    ticks = even_ticks(first * step * parts, step, parts, intervals)
    return laid_on(arc, side, unit, *ticks, backwards=level >= 3 and rng.chance(0.5))


def _law(rng: Rng) -> tuple[float, float, Callable[[float], float]]:
    """The ends of a logarithmic, an ohmmeter's or a square-law scale, and how far along it a value lies."""
    kind, size = rng.choice(("log", "ohm", "square")), rng.choice((1, 2, 5, 10))
    if kind == "log":
        return size, min(500, size * rng.choice((50, 100))), math.log
    if kind == "ohm":
        middle = size * rng.uniform(3, 8)
        return 0, size * 50, lambda value: value / (value + middle)
    power = rng.uniform(1.7, 2.2)
    return 0, size * rng.choice((10, 30, 50)), lambda value: value**power


def uneven_scale(rng: Rng, arc: Arc, side: int, unit: str, level: int) -> Scale:
    for _ in range(_TRIES):
        with suppress(Reject):
            return _any_uneven_scale(rng, arc, side, unit, level)
    raise Reject("no uneven scale fits the arc")


def _any_uneven_scale(rng: Rng, arc: Arc, side: int, unit: str, level: int) -> Scale:
    """Each stretch between numerals has a tick step of its own. Numerals thin out as the level rises."""
    low, high, law = _law(rng)

    def share(value: float) -> float:
        return (law(value) - law(low)) / (law(high) - law(low))

    gap = min(0.24, (_NUMERAL_GAP_PX + level * rng.uniform(3, 12)) / arc.length / (1 if side == 1 else 0.7))
    printed = [low]
    for value in _ROUND:
        if low < value < high and value % 1 == 0 and share(printed[-1]) + gap <= share(value) <= 1 - gap:
            printed.append(value)
    values, numerals = [low], {0: float(low)}
    allowed = set(range(1, 17)) - ({10} if level >= 3 and rng.chance(0.6) else set())
    for start, end in pairwise([*printed, high]):
        for step in (*TICK_STEPS, end - start):
            parts = round((end - start) / step, 6)
            ends = (share(start + step) - share(start), share(end) - share(max(start, end - step)))
            if parts in allowed and min(ends) * arc.length >= LEAST_PITCH_PX:
                break
        values += [start + step * part for part in range(1, int(parts) + 1)]
        numerals[len(values) - 1] = end
    require(len(numerals) >= 4 and len(values) >= max(3 * len(numerals), arc.length / 26), "the scale is too bare")
    return laid_on(
        arc, side, unit, [share(value) for value in values], numerals, backwards=level > 1 and rng.chance(0.5)
    )
