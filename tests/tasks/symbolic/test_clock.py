"""Wrong drawings of clocks are refused, and every answer is worked out again with datetime."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.tasks.symbolic.clock import TASKS
from trueink.tasks.symbolic.clock.content import Wall

MIDNIGHT = datetime(2000, 1, 1)


def cases(task):
    for seed in range(25):
        yield next(puzzles(checked_request(f"clock/{task}", seed, seed % 5 + 1, {}), Counter()))


def refused(monkeypatch, task, wrong, level=2):
    with_drawing(monkeypatch, f"clock/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"clock/{task}", 0, level)


def with_clock(change):
    return lambda draw, wall, look: draw(Wall({**wall.clocks, "A": change(wall.clocks["A"])}), look)


@pytest.mark.parametrize("task", [task for task in TASKS if "subdial" not in task])
@pytest.mark.parametrize("hand", [0, 1])
def test_a_hand_that_is_one_degree_off_is_refused(monkeypatch, task, hand):
    def nudged(clock):
        return replace(clock, hands=tuple(angle + (index == hand) for index, angle in enumerate(clock.hands)))

    refused(monkeypatch, task, with_clock(nudged))


def test_a_lone_numeral_of_the_wrong_handedness_is_refused(monkeypatch):
    def flipped(each):
        if not each.id.startswith("numeral-A"):
            return each
        return replace(each, outline=each.outline.placed((2 * each.centre[0], 0), (-1, 1)))

    refused(monkeypatch, "turned_face_readout", lambda draw, wall, look: altered(draw(wall, look), flipped), level=5)


def test_swapped_hands_are_refused(monkeypatch):
    refused(monkeypatch, "elapsed_time_value", with_clock(lambda clock: replace(clock, hands=clock.hands[::-1])))


def test_a_subdial_that_is_one_tick_off_is_refused(monkeypatch):
    def wrong(draw, wall, look):
        first, *rest = wall.stopwatches["A"].counters
        watch = replace(wall.stopwatches["A"], counters=(first._replace(tick=first.tick - 1), *rest))
        return draw(Wall(stopwatches={"A": watch}), look)

    refused(monkeypatch, "subdial_readout_value", wrong)


def moments(puzzle):
    """By the hour hand alone, whose exact angle holds the whole time."""
    clocks = puzzle.content.clocks.items()
    return {name: MIDNIGHT + timedelta(seconds=round(c.hands[0] * 10 * c.face.hours)) for name, c in clocks}


@pytest.mark.parametrize("task", ["full_time_readout", "turned_face_readout"])
def test_times(task):
    for puzzle in cases(task):
        form = "%H:%M:%S" if len(puzzle.content.clocks["A"].hands) == 3 else "%H:%M"
        assert puzzle.solution.answer == tuple(each.strftime(form).lstrip("0") for each in moments(puzzle).values())


def test_shifts_and_orders():
    for puzzle in cases("elapsed_time_value"):
        times = list(moments(puzzle).values())
        shifts = [(end - start) % timedelta(hours=12) for start, end in zip(times[::2], times[1::2], strict=True)]
        assert timedelta(minutes=puzzle.solution.answer) == sum(shifts, timedelta())
    for puzzle in cases("time_order_list"):
        assert list(puzzle.solution.answer) == sorted(puzzle.content.clocks, key=moments(puzzle).get)


def test_the_minute_hand_gains_five_and_a_half_degrees_a_minute():
    for puzzle in cases("hand_angle_value"):
        leads = [
            (c.hands[1] - c.hands[0] + 5.5 * puzzle.operands["wait"]) % 360 for c in puzzle.content.clocks.values()
        ]
        assert puzzle.solution.answer == sum(min(lead, 360 - lead) for lead in leads)


def test_only_the_impossible_clock_is_in_no_days_positions():
    positions = {(minute / 2, minute * 6 % 360) for minute in range(720)}
    for puzzle in cases("impossible_clock_label"):
        assert [name for name, c in puzzle.content.clocks.items() if c.hands not in positions] == [
            puzzle.solution.answer
        ]


def test_a_stopwatchs_hands_give_their_shares_of_a_full_turn():
    units = {"HR": timedelta(hours=1), "MIN": timedelta(minutes=1), "SEC": timedelta(seconds=1)}
    for puzzle in cases("subdial_readout_value"):
        counters = [counter for watch in puzzle.content.stopwatches.values() for counter in watch.counters]
        total = sum((units[c.unit] * c.full * c.tick / c.ticks for c in counters), timedelta())
        assert total == timedelta(seconds=puzzle.solution.answer)


@pytest.mark.parametrize("task", ["elapsed_time_value", "hand_angle_value", "time_order_list"])
def test_a_wall_has_mirrored_faces_just_where_its_prompt_explains_them(task):
    for puzzle in cases(task):
        has_mirrored = any(clock.face.mirrored for clock in puzzle.content.clocks.values())
        assert has_mirrored == (puzzle.operands["turned"] == "mirrored") == (puzzle.params.level == 5)
