"""The waves in which the largest circuits' wires sway, so that none can be followed by the place of its track."""

import math

from trueink.authoring import Box, Rng
from trueink.kit.sway import Sway, Wave, uneven_wave
from trueink.tasks.symbolic.logic_gate_circuit.layout import Layout

_ACROSS_PX, _DOWN_PX = 15, 11
_STEEPEST_SLOPE, _HALF_WAVE_PX = 0.3, 85


def sway_of(layout: Layout, area: Box, rng: Rng) -> Sway:
    """Wires run level past each column of gates, and rise and dip in the channels."""
    knots, shifts = list[float](), [rng.choice((-1, 1)) * _DOWN_PX / 2]
    for left, right in layout.channels:
        half_waves = max(1, round((right - left) / _HALF_WAVE_PX))
        swing = min(2 * _DOWN_PX, _STEEPEST_SLOPE * (right - left) / half_waves * 2 / math.pi)
        knots += [left + (right - left) * index / half_waves for index in range(half_waves + 1)]
        for _ in range(half_waves):
            shifts.append(max(-_DOWN_PX, min(_DOWN_PX, shifts[-1] + (swing if shifts[-1] < 0 else -swing))))
        shifts.append(shifts[-1])
    return Sway(uneven_wave(rng, area.y0, area.y1, _ACROSS_PX), Wave(knots, shifts[:-1]))
