"""Exhibits that are drawn wrongly are refused, and every answer is found again by another route."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from skimage.measure import label, regionprops
from support.faults import with_drawing
from support.pictures import pixels

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import Reject
from trueink.kit.rng import Rng
from trueink.picture import Box
from trueink.picture.reader import read_svg
from trueink.tasks.illustrations.altered_familiar.content import FOLDS, THINGS, Notice, replaced
from trueink.tasks.illustrations.altered_familiar.playing_cards import LAYOUTS
from trueink.tasks.illustrations.altered_familiar.shapes import strewn

FAULTS = {
    "part_count": lambda thing: thing._replace(parts=thing.parts + 1),
    "board_dimension_count": lambda board: board._replace(rows=board.rows - 1),
    "pattern_exception_count": lambda card: card._replace(pips=card.pips + 1),
    "illusion_longer_label": lambda line: line._replace(length=line.length + 2),
    "missing_part_label": lambda specimen: specimen._replace(marks=specimen.marks - {min(specimen.marks)}),
}


def puzzle(task, seed, level):
    return next(puzzles(checked_request(f"altered_familiar/{task}", seed, level, {}), Counter()))


def drawn(task, seed, level):
    sample = trueink.generate(f"altered_familiar/{task}", seed, level)
    return sample, read_svg(sample.svg), sample.record()["answer_gt"]["value"]


def blobs(sample, box, test):
    x0, y0, x1, y1 = map(round, box)
    return regionprops(label(test(pixels(sample.png())[y0:y1, x0:x1].astype(int))))


@pytest.mark.parametrize("task", FAULTS)
def test_one_exhibit_drawn_wrongly_is_refused(monkeypatch, task):
    def wrong(draw, display, look):
        index = int(isinstance(display[0], Notice))
        return draw(replaced(display, index, FAULTS[task](display[index])), look)

    with_drawing(monkeypatch, f"altered_familiar/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"altered_familiar/{task}", 0, 1)


def test_the_white_keys_are_the_light_patches_of_the_piano():
    seed = next(seed for seed in range(30) if puzzle("part_count", seed, 4).operands["first"] == "piano")
    sample, picture, answer = drawn("part_count", seed, 4)
    keys = max(picture.find("part-0"), picture.find("part-2"), key=lambda parts: parts[-1].box.x1 - parts[0].box.x0)
    strip = (keys[0].box.x0, keys[0].box.y1 - 12, keys[-1].box.x1, keys[0].box.y1 - 6)
    assert len(blobs(sample, strip, lambda rgb: rgb.min(axis=2) > 200)) == answer


def test_the_remembered_count_is_right_about_as_often_as_any_other():
    found = [puzzle("part_count", seed, 3) for seed in range(210)]
    changes = Counter(each.solution.answer - THINGS[each.operands["first"]].usual for each in found)
    assert sorted(changes) == list(range(-3, 4))
    assert 15 <= changes[0] <= 45


def test_the_points_of_a_go_board_are_where_shapely_finds_its_lines_to_meet():
    _, picture, answer = drawn("board_dimension_count", 0, 5)
    index = [board.kind for board in puzzle("board_dimension_count", 0, 5).content].index("go")
    holes = len(picture[f"rules-{index}"].geometry.interiors)
    lines = picture[f"rules-{index}"].outline.ops.count("M")
    assert holes + lines - 1 == answer  # (rows - 1)(columns - 1) + rows + columns - 1


@pytest.mark.parametrize(("level", "least_area"), [(1, 200), (5, 60)])
def test_misprints_are_found_by_counting_blots_of_ink(level, least_area):
    assert all(2 * side + len(between) == pips for pips, ways in LAYOUTS.items() for side, between in ways)
    sample, picture, answer = drawn("pattern_exception_count", 1, level)
    ink = label(pixels(sample.png())[..., 1] < 130)
    wrong = 0
    for number, card in enumerate(picture.find("card")):
        x0, y0, x1, y1 = map(round, picture[f"pips-{number}"].box)
        blots = [blot for blot in regionprops(ink[y0:y1, x0:x1]) if blot.area > least_area]
        wrong += len(blots) != int(card.children[-1].facts["text"])
    assert wrong == answer


@pytest.mark.parametrize("seed", range(2))
def test_the_longer_line_has_the_most_red_pixels(seed):
    sample, picture, answer = drawn("illusion_longer_label", seed, 2)
    red = np.abs(pixels(sample.png()).astype(int) - (0xC4, 0x2E, 0x1C)).sum(axis=2) < 20
    spans = {}
    for shaft in picture.find("shaft"):
        x0, y0, x1, y1 = map(round, shaft.box.grown(4))
        spans["ABCDEF"[int(shaft.id[-1])]] = red[y0:y1, x0:x1].any(axis=0).sum()
    longer = [letter for letter, span in spans.items() if span > min(spans.values()) + 5]
    assert [answer] == (longer or sorted(set("ABCDEF") - set(spans)))


def test_strewn_parts_keep_apart_or_are_refused():
    points = strewn(Rng(0), Box(0, 0, 10, 10), 30, 1.2)
    assert len(points) == 30
    assert min(math.dist(*pair) for pair in combinations(points, 2)) >= 1.2
    with pytest.raises(Reject, match="no room"):
        strewn(Rng(0), Box(0, 0, 1, 1), 2, 1.5)


def test_a_whole_specimen_often_has_an_odd_number_of_marks():
    exhibits = [each for seed in range(10) for each in puzzle("missing_part_label", seed, 3).content]
    odd = [len(each.marks) % 2 for each in exhibits if not isinstance(each, Notice) and not each.gaps]
    assert 0.25 < sum(odd) / len(odd) < 0.75


def is_lopsided(specimen):
    """A whole specimen balances on its axis or, if it repeats, on its centre."""
    across, down = (sum(r * part(math.radians(a)) for r, a in specimen.marks) for part in (math.sin, math.cos))
    return math.hypot(across, down * (FOLDS[specimen.kind] > 1)) > 1


def test_the_incomplete_specimen_is_the_one_whose_marks_do_not_balance():
    for seed in range(30):
        found = puzzle("missing_part_label", seed, seed % 5 + 1)
        exhibits = dict(zip("ABCDEFGHIJKL", found.content, strict=False))
        notices = [letter for letter, each in exhibits.items() if isinstance(each, Notice)]
        lopsided = [letter for letter, each in exhibits.items() if letter not in notices and is_lopsided(each)]
        assert [found.solution.answer] == (lopsided or notices)
