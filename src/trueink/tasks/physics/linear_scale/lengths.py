"""The length of bars that lie along rulers, but not from their zero."""

import math
from collections.abc import Callable, Mapping
from string import ascii_uppercase

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.physics.linear_scale.content import SLACK, TOLERANCE_PX, Bench, Ruler, Scale, counted_off
from trueink.tasks.physics.linear_scale.metalwork import RULER_PX
from trueink.tasks.physics.linear_scale.mistakes import at_the_nearest_numeral, with_ten_ticks_to_a_numeral
from trueink.tasks.physics.linear_scale.scene import SCENE, Params
from trueink.wording.slots import as_sum

RULERS = (1, 1, 2, 3, 5)
# A tick's step in cm, and the ticks to a numeral.
_PLAIN = ((0.5, 2), (0.2, 5), (1, 5))
_VARIED = ((0.1, 10), (0.1, 20), (0.2, 5), (0.2, 10), (0.5, 4), (0.5, 10), (1, 5))
_PITCHES = ((22, 32), (12, 20), (10, 16), (9, 13), (8, 11))
_NUMERAL_GAP_PX = 44
Rulers = Mapping[str, Ruler]


def _ruler(rng: Rng, level: int) -> Ruler:
    step, parts = rng.choice(_PLAIN if level == 1 else _VARIED)
    pitch = max(rng.randint(*_PITCHES[level - 1]), math.ceil(_NUMERAL_GAP_PX / parts))
    last = (RULER_PX - 56) // (parts * pitch) * parts
    scale = Scale(round(step * parts * (rng.randint(0, 6) if level > 1 else 0), 6), step, parts, last, pitch)
    ticks = [tick for tick in range(1, last) if tick % parts or level == 1]
    left = rng.choice(ticks[: len(ticks) // 2])
    right = rng.choice([tick for tick in ticks if tick >= left + last // 6])
    ends = (left, round(right - rng.randint(1, 9) / 10, 1) if level == 2 else right)
    return Ruler(scale.turned_round() if level >= 4 and rng.chance(0.5) else scale, ends)


def propose(rng: Rng, params: Params, aim: float) -> tuple[Bench, Operands]:
    rulers = {name: _ruler(rng, params.level) for name in ascii_uppercase[: RULERS[params.level - 1]]}
    return rulers, {"bars": "one" if len(rulers) == 1 else "several", "ends": "between" if params.level == 2 else "on"}


def total_length(bench: Rulers, ends: str) -> Solution:
    steps, lengths = [], []
    for name, ruler in bench.items():
        low, high = sorted(map(ruler.scale.value_of, ruler.ends))
        lengths.append(high - low)
        sides = zip(("left", "right"), ruler.ends, strict=True)
        steps += [counted_off(side, name, f"{side}-{name}", ruler.scale, tick) for side, tick in sides]
        steps.append(Step("length", name=name, high=high, low=low, length=high - low))
    total, finest = round(sum(lengths), 3), min((ruler.scale for ruler in bench.values()), key=lambda s: abs(s.step))
    if len(lengths) > 1:
        steps.append(Step("total", terms=as_sum(lengths), total=total))
    tolerance = abs(finest.step) * (SLACK if ends == "on" else TOLERANCE_PX / finest.pitch)
    bars = [(f"left-{name}", f"right-{name}") for name in bench]
    return Solution(total, bars, steps, among=finest.last, tolerance=round(tolerance, 3))


def _summed(title: str, length: Callable[[Ruler], float]) -> Shortcut:
    return Shortcut(title, lambda bench: round(sum(map(length, bench.values())), 3))


def _between(ruler: Ruler, value: Callable[[Scale, float], float]) -> float:
    return abs(value(ruler.scale, ruler.ends[1]) - value(ruler.scale, ruler.ends[0]))


OFFSET_LENGTH_VALUE = Task(
    SCENE,
    "How long are bars that lie along rulers, but not from their zero?",
    total_length,
    answer=Number(unit="cm"),
    annotation="segment_set",
    propose=propose,
    shortcuts=(
        _summed("the far end only", lambda ruler: max(map(ruler.scale.value_of, ruler.ends))),
        _summed("ten ticks to each numeral", lambda ruler: _between(ruler, with_ten_ticks_to_a_numeral)),
        _summed("the nearest numerals", lambda ruler: _between(ruler, at_the_nearest_numeral)),
        _summed("the length in pixels", lambda ruler: (ruler.ends[1] - ruler.ends[0]) * ruler.scale.pitch),
    ),
    features=lambda bench: [abs(ruler.scale.step) * ruler.scale.last for ruler in bench.values()],
)
