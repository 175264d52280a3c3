from collections import Counter
from functools import cache
from itertools import combinations, islice, product

import numpy as np
import pytest

import trueink
from trueink.engine.generate import first_fair_attempt
from trueink.engine.request import checked_request
from trueink.errors import Reject
from trueink.kit.polyominoes import canonical, normalized, poses, size
from trueink.kit.rng import Rng
from trueink.kit.themes import ALL_THEMES
from trueink.picture import Box, Outline, Picture, contrast, group, path
from trueink.protocol.params import draw_params
from trueink.tasks.puzzles.polyomino_assembly import (
    _holes,
    composition_result_label,
    decomposition_pair_label,
    fitting_piece_count,
    hole_fill_piece_label,
    scene,
)

HOLE, COUNT = "hole_fill_piece_label", "fitting_piece_count"
PAIR_TASKS = ("composition_result_label", "decomposition_pair_label")
LEVELS = range(1, 6)
BOARD_WITH_AN_ELL = "XXXX/X-XX/X-XX/X--X/XXXX"


def cells_of(rows):
    return [(r, c) for r, row in enumerate(rows.split("/")) for c, mark in enumerate(row) if mark == "X"]


def hand_made(name, given, *offered, keys="ABCD"):
    """Bare squares whose ids say nothing of their places. A plus sign parts the two pieces of a pair."""

    def figures(id, rows, top):
        for index, piece in enumerate(rows.split("+")):
            boxes = [Box.around((100 * index + 10 * c + 9, top + 10 * r + 9), 8, 8) for r, c in cells_of(piece)[::-1]]
            yield group(path(Outline.rect(box), "#000000", id=f"{id}-{index}-cell-{n}") for n, box in enumerate(boxes))

    named = {name: given} | {f"option-{key}": rows for key, rows in zip(keys, offered, strict=False)}
    return Picture(200, 500, tuple(group(figures(*item, 80 * at), id=item[0]) for at, item in enumerate(named.items())))


@cache
def attempt(task, seed, level, **pins):
    return first_fair_attempt(checked_request(task, seed, level, pins))


def pictures(task, level, count=12, **pins):
    """Each sample's picture, and its answer."""
    made = [attempt(task, seed, level, **pins) for seed in range(count)]
    return [(one.question.picture, one.solution.answer) for one in made]


def hole_of(picture):
    return normalized(scene.missing(scene.shapes(picture["board"])[0]))


def placements(piece, shape, turns, flips=False):
    """Every place for a piece inside a shape, by brute force and without the kit."""
    grid = np.zeros(size(piece), dtype=bool)
    grid[tuple(zip(*piece, strict=True))] = True
    images = [np.rot90(side, turn) for side in [grid, grid[::-1]][: 1 + flips] for turn in range(turns)]
    shifts = list(product(range(5), repeat=2))
    placed = {frozenset(map(tuple, (np.argwhere(image) + shift).tolist())) for image in images for shift in shifts}
    return [cells for cells in placed if cells <= set(shape)]


def makes(pair, shape, turns=4, flips=False):
    return any(a | b == set(shape) for a, b in product(*(placements(piece, shape, turns, flips) for piece in pair)))


def test_the_hole_takes_a_flipped_and_turned_piece():
    picture = hand_made("board", BOARD_WITH_AN_ELL, "XXX/-X-", "XX-/-XX", "XXX/--X", "XX/XX")
    solution = hole_fill_piece_label.solve(picture)
    assert (solution.answer, solution.witnesses.id) == ("C", "option-C")
    assert solution.findings["hole_cells"] == [(1, 1), (2, 1), (3, 1), (3, 2)]
    assert solution.findings["solver_trace"] == [
        {"option_id": "option-C", "pattern": "XXX/--X", "flips": 1, "turn_deg": 270}
    ]


@pytest.mark.parametrize("offered", [("XXX/X--", "XXX/--X"), ("XXX/-X-", "XXXX")])
def test_two_fitting_pieces_or_none_are_rejected(offered):
    with pytest.raises(Reject):
        hole_fill_piece_label.solve(hand_made("board", BOARD_WITH_AN_ELL, *offered))


@pytest.mark.parametrize(
    ("offered", "ids"), [(("XXX/X--", "XX/XX", "-X/-X/XX"), ["option-0", "option-2"]), (("XXXX", "XX/XX"), [])]
)
def test_the_count_is_of_the_fitting_cards(offered, ids):
    solution = fitting_piece_count.solve(hand_made("board", BOARD_WITH_AN_ELL, *offered, keys="012"))
    assert (solution.answer, [card.id for card in solution.witnesses]) == (len(ids), ids)


def test_pieces_are_turned_but_never_flipped():
    made, mirrored = "XX---/-XXXX/----X", "---XX/XXXX-/X----"
    solution = composition_result_label.TASK.solve(hand_made("pieces", "X-/XX/-X+XX/X-", made, mirrored))
    assert solution.answer == "B"
    assert solution.findings["solver_trace"][0]["pattern"] == "---11/2211-/2----"
    pairs = "X-/XX/-X+XX/X-", "XX/XX+XXX", "-X/XX/X-+XX/X-"
    assert decomposition_pair_label.TASK.solve(hand_made("shape", made, *pairs)).answer == "C"


def test_two_pairs_that_work_are_rejected():
    with pytest.raises(Reject):
        decomposition_pair_label.TASK.solve(hand_made("shape", "XXX/XXX", "XXX+X/X/X", "XX/X-+XX/-X"))


@pytest.mark.parametrize("level", LEVELS)
def test_one_of_four_distinct_pieces_of_one_size_fills_an_inner_hole(level):
    for picture, answer in pictures(HOLE, level):
        (board,), hole = scene.shapes(picture["board"]), hole_of(picture)
        pieces = {letter: piece for letter, (piece,) in scene.offers(picture).items()}
        rows, columns = size(board)
        assert all(0 < row < rows - 1 and 0 < column < columns - 1 for row, column in scene.missing(board))
        assert {id for id in picture.by_id if id.startswith("cell-")} == {f"cell-{r}-{c}" for r, c in board}
        assert {(len(piece), *sorted(size(piece))) for piece in pieces.values()} == {(level + 5, *sorted(size(hole)))}
        assert len({canonical(piece, flips=True) for piece in pieces.values()}) == 4
        assert [letter for letter, piece in pieces.items() if placements(piece, hole, 4, flips=True)] == [answer]
        assert level == 1 or hole not in pieces.values()
        assert len({round(cell.box.width) for id, cell in picture.by_id.items() if "cell-" in id}) == 1


def test_own_pose_puts_the_right_piece_in_the_pose_of_the_hole():
    for picture, answer in pictures(HOLE, 4, 6, own_pose=True):
        assert scene.offers(picture)[answer] == [hole_of(picture)]


def test_the_right_piece_shares_the_orientation_of_the_hole_half_the_time():
    params, rng = draw_params(hole_fill_piece_label.Params, HOLE, 0, 3, {}), Rng(0)
    drawn = (match for _ in range(2000) for match in _holes.candidates(rng, params, [1] * 4))
    alike = list(islice((size(hole) == size(piece) for hole, (piece,) in drawn if len(set(size(hole))) == 2), 4000))
    assert np.mean(alike) == pytest.approx(0.5, abs=0.025)


def test_the_trace_has_the_keys_of_the_contract():
    record = trueink.generate(HOLE, seed=3).record()
    trace, answer = record["trace"]["execution_trace"], record["answer_gt"]["value"]
    assert {"transform_policy", "option_specs", "board_cells", "hole_cells", "solver_trace"} <= trace.keys()
    assert (trace["query_id"], trace["answer_label"], trace["scalar_annotation_checked"]) == ("single", answer, True)
    assert trace["selected_option_id"] == record["witness_ids"] == f"option-{answer}"
    assert record["trace"]["render_map"]["item_bboxes_px"][f"option-{answer}"] == record["annotation_gt"]["value"]


@pytest.mark.parametrize(("count", "level"), list(product(range(5), (2, 5))))
def test_the_groups_of_congruent_pieces_are_the_same_for_every_count(count, level):
    for picture, _ in pictures(COUNT, level, 4, fitting_count=count):
        pieces, hole = [piece for (piece,) in scene.offers(picture).values()], hole_of(picture)
        assert sorted(Counter(canonical(piece, flips=True) for piece in pieces).values()) == [1, 2, 3, 4]
        assert len({hole, *pieces}) == 11
        assert sum(piece in poses(hole) for piece in pieces) == count


@pytest.mark.parametrize(("task", "level"), list(product(PAIR_TASKS, LEVELS)))
def test_only_the_answer_can_be_assembled_though_every_piece_fits_alone(task, level):
    for seed in range(6):
        made = attempt(task, seed, level)
        specs = {spec["label"]: (spec["pieces"], spec["shape"]) for spec in made.solution.findings["option_specs"]}
        assert [letter for letter, side in specs.items() if makes(*side)] == [made.solution.answer]
        assert all(placements(piece, shape, 4) for pair, shape in specs.values() for piece in pair)
        assert len({tuple(sorted(map(len, pair))) for pair, _ in specs.values()}) == 1
        assert makes(*specs[made.solution.answer], turns=1) == made.params.own_pose
        assert (sum(makes(*side, flips=True) for side in specs.values()) > 1) == (level >= 4)


@pytest.mark.parametrize(("cells", "traps", "own_pose"), list(product(range(7, 11), (False, True), (False, True))))
def test_the_axes_of_pairs_work_together(cells, traps, own_pose):
    made = attempt(PAIR_TASKS[0], 0, 1, shape_cell_count=cells, mirror_traps=traps, own_pose=own_pose)
    assert {len(spec["shape"]) for spec in made.solution.findings["option_specs"]} == {cells}


@pytest.mark.parametrize(("task", "arrangement"), list(product((HOLE, *PAIR_TASKS), scene.ARRANGEMENTS)))
def test_cards_stand_apart_where_the_arrangement_says(task, arrangement):
    for picture, _ in pictures(task, 5, 3, card_arrangement=arrangement):
        given = next(picture[name].box for name in ("board", "shape", "pieces") if name in picture.by_id)
        boxes = [card.box for card in picture.find("option")]
        assert not any(one.overlaps(other) for one, other in combinations([given, *boxes], 2))
        sides = {
            "above": sum(box.y1 < given.y0 for box in boxes),
            "below": sum(box.y0 > given.y1 for box in boxes),
            "left": sum(box.x1 < given.x0 for box in boxes),
            "right": sum(box.x0 > given.x1 for box in boxes),
        }
        named = arrangement.split("_and_")
        assert [sides[side] for side in named] == [4 // len(named)] * len(named)


@pytest.mark.parametrize("theme", ALL_THEMES)
def test_cells_stand_out_from_the_hole_on_every_theme(theme):
    for picture, _ in pictures(HOLE, 1, 4, theme=theme):
        paths, cell = picture.paths, picture["cell-0-0"]
        edge, empty = paths[picture.position(cell) - 1].paint.fill, picture["hole"].paint.fill
        assert max(contrast(edge, empty), contrast(cell.paint.fill, empty)) >= 3
        assert contrast(edge, cell.paint.fill) >= 3


@pytest.mark.parametrize("task", [HOLE, *PAIR_TASKS])
def test_the_cards_hold_the_same_shapes_whatever_the_answer(task):
    for seed in range(4):
        first, second = (attempt(task, seed, 3, correct_option_letter=letter).question.picture for letter in "AD")
        assert scene.offers(first) == scene.offers(second)
        assert task == HOLE or first["option-A"].box == second["option-A"].box
