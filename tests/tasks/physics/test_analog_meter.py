"""Wrong drawings of instruments are refused, and every answer is worked out again by another method."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.interpolate import interp1d
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import Reject
from trueink.tasks.physics.analog_meter import TASKS
from trueink.tasks.physics.analog_meter.content import Board, Gauge
from trueink.tasks.physics.analog_meter.panels import added_up


def cases(task):
    for seed in range(15):
        yield next(puzzles(checked_request(f"analog_meter/{task}", seed, seed % 5 + 1, {}), Counter()))


def refused(monkeypatch, task, wrong, level=2):
    with_drawing(monkeypatch, f"analog_meter/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"analog_meter/{task}", 0, level)


def with_gauge(change):
    return lambda draw, board, look: draw(Board({**board.gauges, "A": change(board.gauges["A"])}), look)


@pytest.mark.parametrize("task", [task for task in TASKS if "register" not in task])
def test_a_needle_that_is_one_degree_off_is_refused(monkeypatch, task):
    refused(monkeypatch, task, with_gauge(lambda gauge: replace(gauge, needle=gauge.needle + 1)))


def test_a_missing_tick_is_refused(monkeypatch):
    def without_a_tick(gauge):
        scale = gauge.scales[0]
        numerals = {max(0, tick - 1): value for tick, value in scale.numerals.items()}
        return replace(gauge, scales=(replace(scale, angles=scale.angles[:1] + scale.angles[2:], numerals=numerals),))

    refused(monkeypatch, "meter_readout_value", with_gauge(without_a_tick))


def test_a_missing_unit_of_twin_scales_is_refused(monkeypatch):
    def wrong(draw, board, look):
        return altered(draw(board, look), lambda each: None if each.id == "unit-A-1" else each)

    refused(monkeypatch, "meter_readout_value", wrong, level=4)


def test_a_switch_on_another_range_is_refused(monkeypatch):
    def turned(gauge):
        return replace(gauge, selected=gauge.ranges[gauge.ranges.index(gauge.selected) - 1])

    refused(monkeypatch, "selected_range_value", with_gauge(turned))


def test_other_limits_are_refused(monkeypatch):
    refused(monkeypatch, "out_of_band_count", with_gauge(lambda gauge: replace(gauge, limits=(-500, 500))))


def test_a_dial_that_runs_the_other_way_is_refused(monkeypatch):
    def wrong(draw, board, look):
        first, *rest = board.registers["A"]
        return draw(Board(registers={"A": (replace(first, clockwise=not first.clockwise), *rest)}), look)

    refused(monkeypatch, "multi_dial_register_value", wrong)


def reading(scale, angle):
    """Every tick is given its value, and SciPy goes straight from angles to values."""
    values = interp1d(list(scale.numerals), list(scale.numerals.values()))(range(len(scale.angles)))
    return float(interp1d(scale.angles, values)(angle))


@pytest.mark.parametrize("task", ["meter_readout_value", "nonlinear_scale_value"])
def test_a_reading_agrees_with_scipy(task):
    for puzzle in cases(task):
        gauges, values = puzzle.content.gauges, {}
        for name in puzzle.operands.get("name", gauges):
            (scale,) = (scale for scale in gauges[name].scales if scale.unit == puzzle.operands["unit"])
            values[name] = reading(scale, gauges[name].needle)
        assert len(values) == (20 if puzzle.params.level == 5 else 1)
        assert abs(sum(values.values()) - puzzle.solution.answer) < puzzle.solution.tolerance / 2
        assert puzzle.solution.witnesses[1] == f"tip-{max(values, key=values.get)}"


def test_a_panel_has_legible_ticks_and_refuses_a_needle_between_a_tick_and_a_half():
    board = next(puzzles(checked_request("analog_meter/nonlinear_scale_value", 0, 5, {}), Counter())).content
    scales = [gauge.scales[0] for gauge in board.gauges.values()]
    assert min(np.radians(np.diff(scale.angles)).min() * scale.radius for scale in scales) >= 6.5
    with pytest.raises(Reject, match="halfway"):
        added_up(Board({"A": Gauge((scales[0],), scales[0].angle_of(3.3))}), "kW")


def test_a_current_is_the_needles_share_of_its_range():
    for puzzle in cases("selected_range_value"):
        total = 0
        for gauge in puzzle.content.gauges.values():
            number, unit = gauge.selected.split()
            total += (gauge.needle + 48) / 96 * float(number) * {"A": 1000, "mA": 1}[unit]
        assert total == pytest.approx(puzzle.solution.answer)


def test_the_first_dial_alone_holds_the_whole_reading():
    for puzzle in cases("multi_dial_register_value"):
        *earlier, later = (math.floor(first.position * first.worth) for first, *_ in puzzle.content.registers.values())
        assert puzzle.solution.answer == later - sum(earlier)


def test_counts_and_differences_agree_with_scipy():
    for puzzle in cases("out_of_band_count"):
        gauges = puzzle.content.gauges.values()
        gaps = [[reading(gauge.scales[0], gauge.needle) - limit for limit in gauge.limits] for gauge in gauges]
        assert puzzle.solution.answer == sum(math.prod(np.round(pair, 9)) > 0 for pair in gaps)
    for puzzle in cases("needle_difference_value"):
        values = [reading(gauge.scales[0], gauge.needle) for gauge in puzzle.content.gauges.values()]
        assert puzzle.solution.answer == pytest.approx(max(values) - min(values))
