"""What cylinders and burettes read, and how much water stones displace."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase

from trueink.authoring import Integer, Number, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.physics.linear_scale.content import SLACK, TOLERANCE_PX, Bench, Scale, Vessel, counted_off
from trueink.tasks.physics.linear_scale.glassware import MENISCUS_PX, SCALE_PX
from trueink.tasks.physics.linear_scale.mistakes import (
    at_the_nearest_numeral,
    with_every_step_one,
    with_ten_ticks_to_a_numeral,
)
from trueink.tasks.physics.linear_scale.scene import SCENE, Params
from trueink.wording.slots import as_sum

VESSELS, STONES = (1, 1, 3, 5, 8), (1, 1, 2, 3, 4)
# A tick's step in mL, and the ticks to a numeral.
_PLAIN = ((1, 5), (1, 10), (2, 5), (5, 4), (10, 5), (2, 10))
_WHOLE = ((1, 5), (2, 5), (5, 4), (5, 5), (10, 5), (1, 10), (2, 10), (5, 10))
_VARIED = (*_WHOLE, (0.1, 10), (0.2, 5), (0.2, 10), (0.5, 4), (0.5, 10))
# By level, the least and most pixels from tick to tick.
_PITCHES = ((12, 25), (10, 20), (9, 16), (8, 14), (8, 11))
Vessels = Mapping[str, Vessel]


def _scale(rng: Rng, level: int, kinds: tuple[tuple[float, int], ...]) -> Scale:
    low, high = _PITCHES[level - 1]
    fitting = [
        Scale(round(step * parts, 6), step, parts, parts * (intervals - 1), pitch)
        for step, parts in (_PLAIN if level == 1 else kinds)
        for intervals in range(4, 11)
        if low <= (pitch := SCALE_PX // (parts * intervals)) <= high
    ]
    return rng.choice(fitting)


def _levels(scale: Scale) -> list[int]:
    return [tick for tick in range(1, scale.last - 2) if tick % scale.parts]


def propose_readings(rng: Rng, params: Params, aim: float) -> tuple[Bench, Operands]:
    level, vessels = params.level, {}
    for name in ascii_uppercase[: VESSELS[level - 1]]:
        scale = _scale(rng, level, _VARIED)
        if level >= 3 and rng.chance(0.4):
            scale = scale._replace(first=0).turned_round()
        vessels[name] = Vessel(scale, rng.choice(_levels(scale)) + (rng.randint(1, 9) / 10 if level == 2 else 0))
    return vessels, {"vessels": "one" if len(vessels) == 1 else "several", "levels": "between" if level == 2 else "on"}


def propose_stones(rng: Rng, params: Params, aim: float) -> tuple[Bench, Operands]:
    count, vessels = STONES[params.level - 1], []
    for _ in range(count):
        scale = _scale(rng, params.level, _WHOLE)
        levels = _levels(scale)
        before = rng.choice(levels[: len(levels) // 2])
        vessels += [Vessel(scale, before), Vessel(scale, rng.choice([t for t in levels if t > before + 1]), stone=True)]
    return dict(zip(ascii_uppercase, vessels, strict=False)), {"stones": "one" if count == 1 else "several"}


def _readings(bench: Vessels) -> tuple[list[float], list[Step]]:
    steps = [counted_off("level", name, f"level-{name}", each.scale, each.level) for name, each in bench.items()]
    return [vessel.scale.value_of(vessel.level) for vessel in bench.values()], steps


def total_reading(bench: Vessels, levels: str) -> Solution:
    values, steps = _readings(bench)
    total, finest = round(sum(values), 3), min((vessel.scale for vessel in bench.values()), key=lambda s: abs(s.step))
    if len(values) > 1:
        steps.append(Step("total", terms=as_sum(values), total=total))
    tolerance = abs(finest.step) * (SLACK if levels == "on" else TOLERANCE_PX / finest.pitch)
    return Solution(total, [f"level-{name}" for name in bench], steps, among=finest.last, tolerance=round(tolerance, 3))


def total_displaced(bench: Vessels) -> Solution:
    (values, steps), names = _readings(bench), list(bench)
    rises = [after - before for before, after in zip(values[::2], values[1::2], strict=True)]
    require(min(rises) > 0, "a stone has not raised the water")
    for name, before, after in zip(names[1::2], values[::2], values[1::2], strict=True):
        steps.append(Step("rise", name=name, before=before, after=after, rise=after - before))
    if len(rises) > 1:
        steps.append(Step("total", terms=as_sum(rises), total=sum(rises)))
    marks = {"before": [f"level-{name}" for name in names[::2]], "after": [f"level-{name}" for name in names[1::2]]}
    return Solution(round(sum(rises)), marks, steps, among=bench["A"].scale.last)


def _misread(title: str, value: Callable[[Scale, float], float]) -> Shortcut:
    def guess(bench: Vessels) -> float:
        """Where there are stones, the levels before them are taken off."""
        sign = -1 if any(vessel.stone for vessel in bench.values()) else 1
        return round(sum(value(each.scale, each.level) * (1 if each.stone else sign) for each in bench.values()), 3)

    return Shortcut(title, guess)


def _spans(bench: Vessels) -> list[float]:
    return [abs(vessel.scale.step) * vessel.scale.last for vessel in bench.values()]


_MISTAKES = (
    _misread("the nearest numerals", at_the_nearest_numeral),
    _misread("ten ticks to each numeral", with_ten_ticks_to_a_numeral),
    _misread("every tick is 1 mL", with_every_step_one),
)

VOLUME_READOUT_VALUE = Task(
    SCENE,
    "What do measuring cylinders and burettes read, at the bottom of the meniscus?",
    total_reading,
    answer=Number(unit="mL"),
    annotation="point_set",
    propose=propose_readings,
    shortcuts=(
        *_MISTAKES,
        _misread(
            "the top of the meniscus", lambda scale, tick: scale.value_of(round(tick + MENISCUS_PX / scale.pitch))
        ),
        _misread("every scale runs upwards", lambda s, t: s.value_of(t - t % s.parts) + t % s.parts * abs(s.step)),
    ),
    features=_spans,
)

DISPLACEMENT_VOLUME_VALUE = Task(
    SCENE,
    "What is the volume of stones, from the water's level before and after each is put in?",
    total_displaced,
    answer=Integer(unit="mL"),
    annotation="point_set_map",
    propose=propose_stones,
    shortcuts=(
        *_MISTAKES,
        _misread("the rise in ticks", lambda scale, tick: tick),
        Shortcut("the later levels only", lambda bench: round(sum(_readings(bench)[0][1::2]))),
    ),
    features=_spans,
)
