"""What one needle reads, or a panel of them in all, on even scales or uneven ones."""

import math
from collections.abc import Callable
from string import ascii_uppercase

import numpy as np

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.physics.analog_meter import panels
from trueink.tasks.physics.analog_meter.content import Board, Gauge, Scale, counted_off, needle_of
from trueink.tasks.physics.analog_meter.graduation import UNITS, Arc, any_arc, even_scale, uneven_scale
from trueink.tasks.physics.analog_meter.scene import SCENE, Params

GAUGES = (1, 1, 2, 4)
TOLERANCE_PX = 3
# From tick to tick at the needle. Any nearer, and the nearest tick would mostly be within the tolerance.
_PITCHES_PX = (10, 30)
Graduate = Callable[[Rng, Arc, int, str, int], Scale]


def _between_ticks(rng: Rng, scale: Scale) -> float:
    return scale.angle_of(rng.randint(5, 10 * scale.last - 5) / 10)


def _board(rng: Rng, level: int, graduate: Graduate) -> tuple[Board, Operands]:
    gauges, units_read, count = {}, {}, GAUGES[level - 1]
    for name in ascii_uppercase[:count]:
        arc = any_arc(rng, count, twin=level >= 4, tilted=level >= 3)
        units = zip(arc.sides, rng.shuffled(rng.choice(UNITS)), strict=False)
        scales = tuple(graduate(rng, arc, side, unit, level) for side, unit in units)
        scale = rng.choice(scales)
        gauges[name] = Gauge(scales, rng.choice(scale.angles[1:-1]) if level < 3 else _between_ticks(rng, scale))
        units_read[name] = scale.unit
    name, unit = rng.choice(list(units_read.items()))
    rules = {"rest": "on" if level < 3 else "between", "scales": "twin" if level >= 4 else "single"}
    return Board(gauges), {"asked": "one", "marked": "named", "name": name, "unit": unit, **rules}


def propose_even(rng: Rng, params: Params, aim: float) -> tuple[Board, Operands]:
    if params.level == panels.PANEL_LEVEL:
        return panels.panel_to_add(rng, panels.evenly_spaced)
    return _board(rng, params.level, even_scale)


def propose_uneven(rng: Rng, params: Params, aim: float) -> tuple[Board, Operands]:
    """From level 3 the needle rests where the ticks matter: sharing out the way between two numerals is wrong."""
    if params.level == panels.PANEL_LEVEL:
        return panels.panel_to_add(rng, panels.moving_iron)
    board, operands = _board(rng, params.level, uneven_scale)
    if params.level < 3:
        return board, operands
    gauge = board.gauges[operands["name"]]
    scale = gauge.scale_in(operands["unit"])
    angles = (_between_ticks(rng, scale) for _ in range(20))
    telling = [
        a for a in angles if abs(_by_numerals(scale, a) - scale.value_at(a)) > 1.3 * scale.worth(a, TOLERANCE_PX)
    ]
    require(telling, "the scale is nearly even between its numerals")
    return Board({**board.gauges, operands["name"]: Gauge(gauge.scales, telling[0])}), operands


def read_off(board: Board, unit: str, name: str = "") -> Solution:
    """With no gauge named, all are added up."""
    if not name:
        return panels.added_up(board, unit)
    gauge = board.gauges[name]
    scale = gauge.scale_in(unit)
    value, tolerance = scale.value_of(round(scale.tick_at(gauge.needle), 1)), scale.worth(gauge.needle, TOLERANCE_PX)
    require(abs(value - scale.nearest_numeral(gauge.needle)) > 1.5 * tolerance, "the needle is at a numeral")
    rivals = (each.value_at(gauge.needle) for each in gauge.scales if each is not scale)
    require(all(abs(value - rival) > 1.5 * tolerance for rival in rivals), "twin scales read alike")
    pitch = TOLERANCE_PX * scale.step_at(scale.tick_at(gauge.needle)) / tolerance
    require(_PITCHES_PX[0] < pitch < _PITCHES_PX[1], "the ticks are too near or too far apart to judge between")
    way = "rises" if scale.numerals[0] < scale.numerals[scale.last] else "falls"
    steps = [
        Step("scale", name=name, unit=unit, pivot=f"pivot-{name}", way=way),
        counted_off(name, scale, gauge.needle),
    ]
    length = math.radians(scale.angles[-1] - scale.angles[0]) * scale.radius
    among = min(scale.last, round(length / (2 * TOLERANCE_PX)))
    return Solution(
        round(value, 3), needle_of(name), steps, among=among, tolerance=float(f"{tolerance:.2g}"), unit=unit
    )


def _by_numerals(scale: Scale, angle: float) -> float:
    return float(np.interp(angle, [scale.angles[tick] for tick in scale.numerals], list(scale.numerals.values())))


def _by_ends(scale: Scale, angle: float) -> float:
    return scale.numerals[0] + scale.share(angle) * (scale.numerals[scale.last] - scale.numerals[0])


def _rising_clockwise(scale: Scale, angle: float) -> float:
    tick = scale.tick_at(angle)
    before = min(scale.around(tick))
    return scale.numerals[before] + (tick - before) * scale.step_at(tick)


def _asked(board: Board, name: str) -> list[Gauge]:
    return [board.gauges[name]] if name else list(board.gauges.values())


def _on_the_outer_scale(board: Board, name: str = "") -> float | None:
    gauge = _asked(board, name)[0]
    return round(gauge.value, 2) if len(gauge.scales) == 2 else None


def _misread(title: str, mistake: Callable[[Scale, float], float]) -> Shortcut:
    def guess(board: Board, unit: str, name: str = "") -> float:
        return round(sum(mistake(gauge.scale_in(unit), gauge.needle) for gauge in _asked(board, name)), 2)

    return Shortcut(title, guess)


def _features(board: Board, unit: str, name: str = "") -> list[float]:
    scales = [gauge.scale_in(unit) for gauge in _asked(board, name)]
    return [each for scale in scales for each in (scale.numerals[0], scale.numerals[scale.last], scale.last)]


_MISTAKES = (
    _misread("the nearest numeral", Scale.nearest_numeral),
    _misread("the nearest multiple of five", lambda scale, angle: 5 * round(scale.value_at(angle) / 5)),
    _misread("the needle's angle on a scale of 0 to 100", lambda scale, angle: 100 * scale.share(angle)),
    _misread("the needle's tail", lambda scale, angle: scale.value_at(angle % 360 - 180)),
    _misread("ten ticks to each numeral", Scale.with_ten_ticks_to_a_numeral),
    _misread("the nearest tick", lambda scale, angle: scale.value_of(round(scale.tick_at(angle)))),
    _misread("every scale rises clockwise", _rising_clockwise),
    Shortcut("the outer of twin scales", _on_the_outer_scale),
)

METER_READOUT_VALUE = Task(
    SCENE,
    "What does a gauge read on its scale of a given unit, or a panel of gauges in all?",
    read_off,
    answer=Number(),
    annotation="segment",
    propose=propose_even,
    shortcuts=_MISTAKES,
    features=_features,
)

NONLINEAR_SCALE_VALUE = Task(
    SCENE,
    "What does a gauge, or a panel of them in all, read on scales whose ticks are unevenly spaced?",
    read_off,
    answer=Number(),
    annotation="segment",
    propose=propose_uneven,
    shortcuts=(*_MISTAKES, _misread("even from end to end", _by_ends), _misread("even between numerals", _by_numerals)),
    features=_features,
)
