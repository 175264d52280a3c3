"""Wrong drawings of a Go position are refused, and sgfmill and SciPy find every answer again."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy import ndimage
from sgfmill.boards import Board
from support.faults import altered, with_drawing
from support.pictures import pixels

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.tasks.games.go import TASKS
from trueink.tasks.games.go.drawing import STYLES
from trueink.tasks.games.go.position import Position, margin, with_a_stone_changed


def found(task):
    for level in range(1, 6):
        for seed in range(4):
            yield next(puzzles(checked_request(f"go/{task}", seed, level, {}), Counter()))


def array(position):
    return np.array(list(position.points)).reshape(position.size, -1)


def legal_board(position):
    """sgfmill's board, or None if some group has no liberty."""
    board = Board(position.size)
    stones = ([divmod(point, position.size) for point in position.holding(colour)] for colour in "bw")
    return board if board.apply_setup(*stones, []) else None


def marked_group(position):
    groups, _ = ndimage.label(array(position) == position.points[position.marked])
    return groups == groups.flat[position.marked]


def captured(position, player):
    board = legal_board(position)
    board.play(*divmod(position.marked, position.size), player[0].lower())
    left = np.array([[colour or "." for colour in row] for row in board.board])
    return (array(position) != ".") & (left == ".")


def territory(position, player):
    points, enemy = array(position), "w" if player == "Black" else "b"
    return (points == ".") & ~ndimage.binary_propagation(points == enemy, mask=(points == ".") | (points == enemy))


SECOND_ROUTES = {
    "marked_group_stone_count": lambda at, player: marked_group(at),
    "group_liberty_count": lambda at, player: ndimage.binary_dilation(marked_group(at)) & (array(at) == "."),
    "capture_after_move_count": captured,
    "territory_count": territory,
}


@pytest.mark.parametrize("task", TASKS)
def test_positions_are_legal_and_a_second_route_marks_the_same_points(task):
    for puzzle in found(task):
        position = puzzle.seen
        assert legal_board(position)
        points = np.flatnonzero(SECOND_ROUTES[task](position, puzzle.operands.get("player"))).tolist()
        assert puzzle.solution.answer == len(points)
        assert sorted(puzzle.solution.witnesses) == sorted(f"cell-{point}" for point in points)
        assert task == "group_liberty_count" or margin(position.size, position.open_sides).isdisjoint(points)


def test_the_two_territories_and_the_stones_give_sgfmills_area_score():
    for puzzle in found("territory_count"):
        position = puzzle.seen
        own = puzzle.solution.answer + position.points.count(puzzle.operands["player"][0].lower())
        other = "White" if puzzle.operands["player"] == "Black" else "Black"
        theirs = territory(position, other).sum() + position.points.count(other[0].lower())
        assert legal_board(position).area_score() == (own - theirs) * (1 if other == "White" else -1)


@pytest.mark.parametrize("task", ["marked_group_stone_count", "group_liberty_count"])
def test_from_level_3_the_answer_mostly_reaches_beyond_six_lines(task):
    reaching = 0
    for seed in range(12):
        position = next(puzzles(checked_request(f"go/{task}", seed, 3, {}), Counter())).seen
        points = np.argwhere(SECOND_ROUTES[task](position, None))
        reaching += np.abs(points - divmod(position.marked, position.size)).max() > 6
    assert reaching >= 7


def test_an_edit_never_takes_a_last_liberty():
    position = Position(3, ".b.bwb...")
    assert not legal_board(position.with_point(7, "b"))
    edits = list(islice(with_a_stone_changed(position, Rng(0)), 50))
    assert len(edits) > 5 and all(map(legal_board, edits))


@pytest.mark.parametrize("style", STYLES)
def test_the_marked_points_have_the_groups_colour_in_the_png(style):
    sample = trueink.generate("go/marked_group_stone_count", 3, 2, {"style": style})
    record, light = sample.record(), pixels(sample.png()).mean(axis=2)
    # Up and to the right of its middle, a stone is clear of the triangle.
    shades = [light[round(y) - 18, round(x) + 18] for x, y in record["annotation_gt"]["value"]]
    assert max(shades) < 80 or min(shades) > 225


def _recoloured(position):
    stone = position.holding("b")[0]
    return position.with_point(stone, "w")


FAULTS = {
    "a stone is missing": lambda at: at.with_point(at.holding("w")[0], "."),
    "a stone has the other colour": _recoloured,
    "the mark is elsewhere": lambda at: replace(at, marked=at.marked - 1),
    "the board is not cropped": lambda at: replace(at, open_sides=frozenset(), size=7, points=at.points[:49], marked=0),
    "the crop is on other sides": lambda at: replace(at, open_sides=at.open_sides ^ {"left", "right"}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_position_is_refused(monkeypatch, fault):
    task = "go/capture_after_move_count"
    with_drawing(monkeypatch, task, lambda draw, position, look: draw(FAULTS[fault](position), look))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(task, 0, 1, {"view": "corner"})


@pytest.mark.parametrize(
    "change",
    [
        lambda stone: replace(stone, outline=stone.outline.placed((30, 0))),
        lambda stone: replace(stone, paint=stone.paint._replace(fill="#888888")),
    ],
    ids=["between points", "grey"],
)
def test_an_unclear_stone_is_refused(monkeypatch, change):
    def wrong(draw, position, look):
        stone = f"stone-{position.holding('b')[0]}"
        return altered(draw(position, look), lambda each: change(each) if each.id == stone else each)

    with_drawing(monkeypatch, "go/territory_count", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("go/territory_count", 0, 1)
