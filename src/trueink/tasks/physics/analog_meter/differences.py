"""How far the highest reading is above the lowest, among gauges whose scales all differ."""

from collections.abc import Callable
from string import ascii_uppercase

from trueink.authoring import (
    Integer,
    Operands,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    most,
    only,
    require,
)
from trueink.tasks.physics.analog_meter.content import Board, Gauge, counted_off, needle_of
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

GAUGES = (2, 3, 4, 9)
_WHOLE_STEPS = (1, 2, 5)


def _panel(rng: Rng) -> tuple[Board, Operands]:
    """Ticks of 2 make every half tick whole."""
    unit, lowest, width, gauges = rng.choice(PANEL_UNITS), rng.randint(40, 160), rng.randint(25, 110), {}
    for name in ascii_uppercase[:PANEL_GAUGES]:
        wanted = lowest + rng.uniform(0, width)
        scale = moving_iron(rng, unit, (2,), wanted)
        gaps = {tick: abs(scale.value_of(tick) - wanted) for tick in rests(scale)}
        gauges[name] = Gauge((scale,), scale.angle_of(min(least(gaps))))
    return Board(gauges), {"unit": unit, "ticks": "uneven"}


def propose(rng: Rng, params: Params, aim: float) -> tuple[Board, Operands]:
    """Readings come first, and each scale is laid round its own. So a needle's angle says nothing of its rank."""
    if params.level == PANEL_LEVEL:
        return _panel(rng)
    level, count, unit = params.level, GAUGES[params.level - 1], rng.choice(rng.choice(UNITS))
    lowest, width, gauges = rng.randint(20, 160), rng.randint(25, 110), {}
    for name in ascii_uppercase[:count]:
        arc, wanted = any_arc(rng, count, tilted=level >= 4), lowest + rng.uniform(0, width)
        scale = even_scale(rng, arc, arc.sides[0], unit, level, _WHOLE_STEPS, wanted)
        unnumbered = (tick for tick in range(scale.last) if tick not in scale.numerals)
        values = {tick: abs(scale.value_of(tick) - wanted) for tick in unnumbered}
        gauges[name] = Gauge((scale,), scale.angles[min(least(values))])
    return Board(gauges), {"unit": unit, "ticks": "even"}


def spread_of(board: Board, unit: str, ticks: str) -> Solution:
    values = {name: round(exact_reading(gauge, ticks)) for name, gauge in board.gauges.items()}
    high, low = only(most(values), "highest reading"), only(least(values), "lowest reading")
    gap = values[high] - values[low]
    require(gap >= 5, "the readings are nearly alike")
    steps = [counted_off(name, gauge.scales[0], gauge.needle) for name, gauge in board.gauges.items()]
    steps += [Step("extremes", high=high, low=low), Step("difference", high=values[high], low=values[low], gap=gap)]
    return Solution(gap, {"highest": needle_of(high), "lowest": needle_of(low)}, steps, unit=unit)


def _misread(title: str, reading: Callable[[Gauge], float]) -> Shortcut:
    def guess(board: Board) -> int:
        values = [reading(gauge) for gauge in board.gauges.values()]
        return round(max(values) - min(values))

    return Shortcut(title, guess)


def _chosen_by(title: str, rank: Callable[[Gauge], float]) -> Shortcut:
    def guess(board: Board) -> int:
        first, *_, last = sorted(board.gauges.values(), key=rank)
        return round(abs(last.value - first.value))

    return Shortcut(title, guess)


NEEDLE_DIFFERENCE_VALUE = Task(
    SCENE,
    "By how much does the highest reading exceed the lowest, among gauges with different scales?",
    spread_of,
    answer=Integer(among=60),
    annotation="segment_map",
    propose=propose,
    shortcuts=(
        _misread("the nearest numerals", lambda gauge: gauge.scales[0].nearest_numeral(gauge.needle)),
        _misread("every scale is 0 to 100", lambda gauge: 100 * gauge.scales[0].share(gauge.needle)),
        _misread("the needles' tails", lambda gauge: gauge.scales[0].value_at(gauge.needle % 360 - 180)),
        _chosen_by("the two needles that are farthest apart", lambda gauge: gauge.needle),
        _chosen_by(
            "the gauges with the highest and lowest scales",
            lambda g: sum(g.scales[0].numerals.values()) / len(g.scales[0].numerals),
        ),
    ),
    features=lambda board: sorted(gauge.needle for gauge in board.gauges.values()),
)
