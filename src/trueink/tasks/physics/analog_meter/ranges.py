"""The current that multirange meters show, each on the range that its switch selects."""

from collections.abc import Callable
from string import ascii_uppercase

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task, only
from trueink.tasks.physics.analog_meter.content import Board, Gauge, Scale, counted_off
from trueink.tasks.physics.analog_meter.graduation import even_ticks, fan, laid_on
from trueink.tasks.physics.analog_meter.scene import SCENE, Params
from trueink.wording.slots import as_sum

METERS = (1, 1, 2, 3, 3)
# Scales by their top numerals: a tick's step, the ticks to a numeral, and the numerals after 0.
_COARSE = {10: (0.5, 4, 5), 25: (1, 5, 5), 30: (1, 10, 3), 40: (2, 5, 4), 50: (2, 5, 5), 60: (2, 10, 3)}
_FINE = {10: (0.2, 10, 5), 12: (0.5, 4, 6), 25: (0.5, 10, 5), 30: (1, 5, 6), 40: (1, 10, 4), 60: (2, 5, 6)}
# The share of the finest tick step by which a reply may be off.
_SLACK = 0.4


def _label(milliamps: float) -> str:
    return f"{milliamps / 1000:g} A" if milliamps >= 500 else f"{milliamps:g} mA"


def _milliamps(label: str) -> float:
    number, unit = label.split()
    return round(float(number) * (1000 if unit == "A" else 1), 6)


def _scale_for(gauge: Gauge, label: str) -> Scale:
    """The one whose top numeral has the range's digits."""
    digits = f"{_milliamps(label):e}".partition("e")[0]
    return only((s for s in gauge.scales if f"{s.numerals[s.last]:e}".startswith(digits)), "scale for the range")


def propose(rng: Rng, params: Params, aim: float) -> tuple[Board, Operands]:
    count, kinds = METERS[params.level - 1], _FINE if params.level == 5 else _COARSE
    arc, gauges = fan(count, (1,) if params.level == 1 else (1, -1)), {}
    for name in ascii_uppercase[:count]:
        tops = rng.sample(list(kinds), len(arc.sides))
        sided = zip(arc.sides, tops, strict=True)
        scales = tuple(laid_on(arc, side, "", *even_ticks(0, *kinds[top])) for side, top in sided)
        ranges = tuple(map(_label, sorted(top * factor for top in tops for factor in (0.1, 1, 10, 100))))
        # Several meters keep to the middle ranges, so that each has a fair share of the total.
        scale = rng.choice(scales)
        selected = _label(scale.numerals[scale.last] * rng.choice((0.1, 1, 10, 100) if count == 1 else (1, 10, 10)))
        tick = rng.choice([tick for tick in range(2, scale.last) if tick not in scale.numerals])
        gauges[name] = Gauge(scales, scale.angles[tick], ranges=ranges, selected=selected)
    return Board(gauges), {"meters": "one" if count == 1 else "several"}


def total_current(board: Board) -> Solution:
    steps, currents, tick_steps = [], [], []
    for name, gauge in board.gauges.items():
        scale = _scale_for(gauge, gauge.selected)
        top, tick = scale.numerals[scale.last], scale.whole_tick(gauge.needle)
        factor = _milliamps(gauge.selected) / top
        currents.append(scale.value_of(tick) * factor)
        tick_steps.append(scale.step_at(tick) * factor)
        steps += [
            Step("range", name=name, tip=f"switch-tip-{name}", range=gauge.selected, top=top, factor=factor),
            counted_off(name, scale, gauge.needle),
            Step("current", current=currents[-1]),
        ]
    total = round(sum(currents), 3)
    if len(currents) > 1:
        steps.append(Step("total", terms=as_sum(currents), total=total))
    marks = {
        "needles": [f"tip-{name}" for name in board.gauges],
        "switches": [f"switch-tip-{name}" for name in board.gauges],
    }
    return Solution(total, marks, steps, tolerance=round(_SLACK * min(tick_steps), 4))


def _summed(title: str, current: Callable[[Gauge], float]) -> Shortcut:
    return Shortcut(title, lambda board: round(sum(map(current, board.gauges.values())), 3))


def _current(gauge: Gauge) -> float:
    return gauge.scales[0].share(gauge.needle) * _milliamps(gauge.selected)


def _at_a_numeral(gauge: Gauge) -> float:
    scale = _scale_for(gauge, gauge.selected)
    return scale.nearest_numeral(gauge.needle) / scale.numerals[scale.last] * _milliamps(gauge.selected)


SELECTED_RANGE_VALUE = Task(
    SCENE,
    "What current do multirange meters show in all, on the ranges that their switches select?",
    total_current,
    answer=Number(among=100, unit="mA"),
    annotation="point_set_map",
    propose=propose,
    shortcuts=(
        _summed("the outer scale, with no switch", lambda gauge: gauge.value),
        _summed("the right scale, with no factor", lambda g: _scale_for(g, g.selected).value_at(g.needle)),
        _summed("the ranges alone", lambda gauge: _milliamps(gauge.selected)),
        _summed("the nearest numerals", _at_a_numeral),
        Shortcut("the largest current alone", lambda board: round(max(map(_current, board.gauges.values())), 3)),
    ),
    features=lambda board: [_milliamps(gauge.selected) for gauge in board.gauges.values()],
)
