"""Likely mistakes in reading a place on a scale, for the tasks' shortcuts."""

from trueink.tasks.physics.linear_scale.content import Scale


def at_the_nearest_numeral(scale: Scale, tick: float) -> float:
    return scale.value_of(round(tick / scale.parts) * scale.parts)


def with_ten_ticks_to_a_numeral(scale: Scale, tick: float) -> float:
    low = scale.numeral_below(tick)
    return scale.value_of(low) + abs((tick - low) * scale.step) * scale.parts / 10


def with_every_step_one(scale: Scale, tick: float) -> float:
    low = scale.numeral_below(tick)
    return scale.value_of(low) + abs(tick - low)
