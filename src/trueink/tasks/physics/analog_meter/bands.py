"""How many gauges read outside the limits on their plates."""

from collections.abc import Callable
from string import ascii_uppercase

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.physics.analog_meter.content import Board, Gauge
from trueink.tasks.physics.analog_meter.graduation import UNITS, any_arc, even_scale
from trueink.tasks.physics.analog_meter.panels import (
    PANEL_GAUGES,
    PANEL_LEVEL,
    PANEL_UNITS,
    exact_reading,
    moving_iron,
    rests,
)
from trueink.tasks.physics.analog_meter.scene import SCENE, Params

GAUGES = (3, 4, 6, 12, PANEL_GAUGES)
COUNTS = (range(1, 4), range(1, 5), range(1, 6), range(2, 11), range(4, 17))
# By level, how many ticks a needle may be from its nearer limit. Below a panel it is at least so many pixels from it.
_TICKS_OFF = ((3, 6), (2, 4), (1, 2), (1, 2))
_CLEAR_PX = 6


def _gauge(rng: Rng, level: int, *, outside: bool) -> Gauge:
    """The needle comes first. One limit is set near it, on the side that puts it inside or outside."""
    arc = any_arc(rng, GAUGES[level - 1], tilted=level >= 4)
    scale = even_scale(rng, arc, arc.sides[0], rng.choice(rng.choice(UNITS)), level)
    unnumbered = [tick for tick in range(scale.last) if tick not in scale.numerals]
    while True:
        tick, way = rng.choice(unnumbered), rng.choice((-1, 1))
        off, width = rng.randint(*_TICKS_OFF[level - 1]), rng.randint(6, max(6, scale.last // 2))
        near = tick + way * (off if outside else -off)
        if width > off and all(0 <= each <= scale.last for each in (tick - off, tick + off, near + way * width)):
            limits = sorted(round(scale.value_of(each), 6) for each in (near, near + way * width))
            return Gauge((scale,), scale.angles[tick], tuple(limits))


def _on_a_panel(rng: Rng, *, outside: bool) -> Gauge:
    """The needle is either just at a limit, or half a tick beyond it."""
    scale = moving_iron(rng, rng.choice(PANEL_UNITS))
    tick = rng.choice(rests(scale))
    way = rng.choice([way for way in (-1, 1) if 0 <= tick + way * 7 <= scale.last])
    near = tick + way * outside / 2
    far = min(max(near + way * rng.randint(12, 30) / 2, 0), scale.last)
    return Gauge((scale,), scale.angle_of(tick), tuple(sorted(round(scale.value_of(each), 6) for each in (near, far))))


def propose(rng: Rng, params: Params, count: int) -> tuple[Board, Operands]:
    names = ascii_uppercase[: GAUGES[params.level - 1]]
    outside = rng.sample(names, count)
    if params.level == PANEL_LEVEL:
        gauges = {name: _on_a_panel(rng, outside=name in outside) for name in names}
        return Board(gauges), {"ticks": "uneven", "limits": "met"}
    gauges = {name: _gauge(rng, params.level, outside=name in outside) for name in names}
    return Board(gauges), {"ticks": "even", "limits": "missed"}


def _is_outside(gauge: Gauge, value: float) -> bool:
    return not gauge.limits[0] <= value <= gauge.limits[1]


def count_outside(board: Board, ticks: str, limits: str) -> Solution:
    steps, tips = [], []
    for name, gauge in board.gauges.items():
        scale, (low, high) = gauge.scales[0], gauge.limits
        value = exact_reading(gauge, ticks)
        is_clear = min(abs(value - low), abs(value - high)) >= scale.worth(gauge.needle, _CLEAR_PX)
        require(is_clear or limits == "met", "a needle is at a limit")
        side = "outside" if _is_outside(gauge, value) else "inside"
        steps.append(Step("judged", name=name, tip=f"tip-{name}", value=value, side=side, low=low, high=high))
        tips += [f"tip-{name}"] * (side == "outside")
    return Solution(len(tips), tips, [*steps, Step("outside", count=len(tips))])


def _counted(title: str, outside: Callable[[Gauge], bool]) -> Shortcut:
    return Shortcut(title, lambda board: sum(map(outside, board.gauges.values())))


def _off_centre(gauge: Gauge) -> float:
    return abs(gauge.scales[0].share(gauge.needle) - 0.5)


OUT_OF_BAND_COUNT = Task(
    SCENE,
    "How many gauges read outside the limits on their plates?",
    count_outside,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        _counted("only those above their limits", lambda gauge: round(gauge.value, 6) > gauge.limits[1]),
        _counted("only those below their limits", lambda gauge: round(gauge.value, 6) < gauge.limits[0]),
        _counted("the nearest numerals", lambda g: _is_outside(g, g.scales[0].nearest_numeral(g.needle))),
        _counted(
            "ten ticks to each numeral", lambda g: _is_outside(g, g.scales[0].with_ten_ticks_to_a_numeral(g.needle))
        ),
        _counted("every scale is 0 to 100", lambda g: _is_outside(g, 100 * g.scales[0].share(g.needle))),
        _counted("needles far from the middle", lambda gauge: _off_centre(gauge) > 0.25),
    ),
    features=lambda board: sorted(map(_off_centre, board.gauges.values())),
)
