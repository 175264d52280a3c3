"""Wrong drawings of scales are refused, and every answer is measured again from lengths in the SVG."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.picture import Outline
from trueink.picture.reader import read_svg
from trueink.tasks.physics.linear_scale import TASKS

LEVELS = (1, 2, 3, 5)


def refused(monkeypatch, task, wrong):
    with_drawing(monkeypatch, f"linear_scale/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"linear_scale/{task}", 0, 3)


def changed(id, change):
    return lambda draw, bench, look: altered(draw(bench, look), lambda each: change(each) if each.id == id else each)


@pytest.mark.parametrize("task", TASKS)
def test_a_reading_that_is_one_tick_off_is_refused(monkeypatch, task):
    refused(monkeypatch, task, lambda draw, bench, look: draw({**bench, "B": bench["B"].nudged(1)}, look))


@pytest.mark.parametrize("task", TASKS)
def test_a_missing_tick_is_refused(monkeypatch, task):
    def without_the_second(each):
        return replace(each, outline=Outline.line(np.delete(each.outline.xy.reshape(-1, 2, 2), 1, axis=0)))

    refused(monkeypatch, task, changed("ticks-B", without_the_second))


def test_a_vernier_that_has_slid_a_pixel_is_refused(monkeypatch):
    slid = changed("vernier-B", lambda each: replace(each, outline=each.outline.placed((1, 0))))
    refused(monkeypatch, "vernier_readout_value", slid)


def test_a_thimble_that_is_numbered_the_other_way_is_refused(monkeypatch):
    def wrong(draw, bench, look):
        return draw({**bench, "B": replace(bench["B"], downwards=not bench["B"].downwards)}, look)

    refused(monkeypatch, "micrometer_readout_value", wrong)


def drawn(task, level):
    sample = trueink.generate(f"linear_scale/{task}", level, level)
    picture = read_svg(sample.svg)
    return picture, [plate.id[-1] for plate in picture.find("plate")], sample.record()["answer_gt"]["value"]


def by_proportion(picture, name, point):
    """From the outermost numerals' values and their ticks' places alone, with no tick counted."""
    numerals = picture.find(f"numeral-{name}")
    lines = picture[f"ticks-{name}"].outline.xy.reshape(-1, 2, 2)
    ends = numerals[0], numerals[-1]
    first, last = (min(lines, key=lambda line: math.dist(line[1], numeral.centre))[0] for numeral in ends)
    low, high = (float(numeral.facts["text"]) for numeral in ends)
    return low + (high - low) * ((point - first) @ (last - first)) / math.dist(first, last) ** 2


def corrected(readings):
    return readings[0] if len(readings) == 1 else sum(reading - readings[0] for reading in readings[1:])


@pytest.mark.parametrize("level", LEVELS)
def test_lengths(level):
    picture, names, answer = drawn("offset_length_value", level)
    ends = [[by_proportion(picture, n, corner) for corner in picture[f"bar-{n}"].outline.xy[2:]] for n in names]
    assert sum(abs(one - other) for one, other in ends) == pytest.approx(answer, abs=0.01)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("task", "sign"), [("volume_readout_value", 1), ("displacement_volume_value", -1)])
def test_volumes(task, sign, level):
    picture, names, answer = drawn(task, level)
    levels = [by_proportion(picture, n, max(picture[f"meniscus-{n}"].outline.xy, key=lambda p: p[1])) for n in names]
    assert sign * sum(levels[::2]) + sum(levels[1::2]) == pytest.approx(answer, abs=0.05)


@pytest.mark.parametrize("level", LEVELS)
def test_the_place_of_a_verniers_zero_is_its_reading(level):
    picture, names, answer = drawn("vernier_readout_value", level)
    readings = [by_proportion(picture, name, picture[f"vernier-{name}"].outline.xy[0]) for name in names]
    assert corrected(readings) == pytest.approx(answer, abs=0.005)


def test_thimbles_in_one_picture_are_numbered_both_ways():
    for seed in range(20):
        bench = next(puzzles(checked_request("micrometer_readout_value", seed, 3, {}), Counter())).content
        assert {view.downwards for view in bench.values()} == {True, False}


@pytest.mark.parametrize("level", LEVELS)
def test_the_bare_length_of_a_sleeve_is_its_reading(level):
    picture, names, answer = drawn("micrometer_readout_value", level)
    # The line starts 26 px before the 0, and a millimetre is 36 px.
    readings = [(math.dist(*picture[f"datum-{name}"].outline.xy) - 26) / 36 for name in names]
    assert corrected(readings) == pytest.approx(answer, abs=0.004)
