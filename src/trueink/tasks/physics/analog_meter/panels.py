"""The control-room panels of the top level, whose many gauges must all be read."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase

from trueink.authoring import Operands, Rng, Solution, Step, most, only, require
from trueink.tasks.physics.analog_meter.content import Board, Gauge, Scale, counted_off, needle_of
from trueink.tasks.physics.analog_meter.graduation import any_arc, numbered
from trueink.wording.slots import as_sum

PANEL_LEVEL, PANEL_GAUGES = 5, 20
# Quantities that it makes sense to add. Their names are short enough to stand between a small scale's ends.
PANEL_UNITS = ("kW", "mA", "kA", "kV", "kN")
_STEPS = (1, 2, 5)
# The ticks to a numeral, and the intervals between numerals. Either way there are thirty ticks.
_CUTS = ((10, 3), (15, 2))
# From tick to tick, where a needle may rest halfway between the two.
_LEAST_HALVED_PX = 9.5
# On an uneven scale, the share by which the ticks' spacing may stray from its mean.
_MOST_WARP, _WIDEST_SWEEP = 0.45, 270
# The share of the finest tick step by which a sum may be off.
_SLACK = 0.2


def evenly_spaced(rng: Rng, unit: str) -> Scale:
    step = rng.choice(_STEPS)
    arc = any_arc(rng, PANEL_GAUGES, tilted=True)
    return numbered(rng, arc, -1, unit, PANEL_LEVEL, (step, *rng.choice(_CUTS)), holding=step * rng.uniform(20, 50))


def moving_iron(rng: Rng, unit: str, steps: tuple[int, ...] = _STEPS, holding: float = 0) -> Scale:
    """Its ticks are cramped towards one end, or towards both, by a law of its own."""
    arc = any_arc(rng, PANEL_GAUGES)._replace(start=rng.randint(-35, 35) - _WIDEST_SWEEP / 2, sweep=_WIDEST_SWEEP)
    step, lean = rng.choice(steps), rng.uniform(-_MOST_WARP, _MOST_WARP)
    swell = (_MOST_WARP - abs(lean)) / math.tau
    even = numbered(rng, arc, -1, unit, PANEL_LEVEL, (step, *rng.choice(_CUTS)), holding or step * rng.uniform(20, 50))
    shares = (u + lean * u * (1 - u) - swell * math.sin(math.tau * u) for u in map(even.share, even.angles))
    return replace(even, angles=tuple(arc.start + share * arc.sweep for share in shares))


def _pitches(scale: Scale) -> list[float]:
    return [math.radians(after - before) * scale.radius for before, after in pairwise(scale.angles)]


def rests(scale: Scale) -> list[float]:
    """The ticks and half ticks at which a needle may rest. None is at a numeral, or where ticks are crowded."""
    roomy = [tick for tick, pitch in enumerate(_pitches(scale)) if pitch >= _LEAST_HALVED_PX]
    return [tick + 0.5 for tick in roomy] + [t for t in roomy if t - 1 in roomy and t not in scale.numerals]


def half_tick(gauge: Gauge) -> float:
    tick = round(gauge.scales[0].tick_at(gauge.needle), 1)
    require(tick in rests(gauge.scales[0]), "a needle is not plainly on a tick or halfway between two")
    return tick


def exact_reading(gauge: Gauge, ticks: str) -> float:
    """On `uneven` ticks, the needle may be halfway between two."""
    scale = gauge.scales[0]
    return round(scale.value_of(half_tick(gauge) if ticks == "uneven" else scale.whole_tick(gauge.needle)), 6)


def panel_to_add(rng: Rng, graduate: Callable[[Rng, str], Scale]) -> tuple[Board, Operands]:
    unit, gauges = rng.choice(PANEL_UNITS), {}
    for name in ascii_uppercase[:PANEL_GAUGES]:
        scale = graduate(rng, unit)
        gauges[name] = Gauge((scale,), scale.angle_of(rng.choice(rests(scale))))
    return Board(gauges), {"asked": "all", "marked": "highest", "unit": unit, "rest": "halves", "scales": "single"}


def added_up(board: Board, unit: str) -> Solution:
    values, tick_steps, steps = {}, [], []
    for name, gauge in board.gauges.items():
        scale = gauge.scales[0]
        tick = half_tick(gauge)
        values[name] = round(scale.value_of(tick), 6)
        tick_steps.append(scale.step_at(tick))
        steps.append(counted_off(name, scale, gauge.needle))
    total, high = round(sum(values.values()), 3), only(most(values), "highest reading")
    steps += [Step("highest", high=high), Step("total", terms=as_sum(values.values()), total=total)]
    return Solution(total, needle_of(high), steps, among=500, tolerance=round(_SLACK * min(tick_steps), 3), unit=unit)
