from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError, Reject
from trueink.kit.themes import ALL_THEMES
from trueink.picture import contrast
from trueink.picture.reader import read_svg
from trueink.tasks.puzzles.polyomino_assembly import holes, pairs
from trueink.tasks.puzzles.polyomino_assembly.bitboards import is_joined, packed
from trueink.tasks.puzzles.polyomino_assembly.content import Seen, missing, sides
from trueink.tasks.puzzles.polyomino_assembly.layout import ARRANGEMENTS
from trueink.tasks.puzzles.polyominoes import canonical, mirrored, normalized, poses, size, turns

HOLE, COUNT = "hole_fill_piece_label", "fitting_piece_count"
PAIR_TASKS = COMPOSE, DECOMPOSE = "composition_result_label", "decomposition_pair_label"
TASKS = (HOLE, COUNT, *PAIR_TASKS)
LEVELS = range(1, 6)
BOARD_WITH_AN_ELL = "XXXX/X-XX/X-XX/X--X/XXXX"


def shapes_of(patterns):
    """A plus sign parts the two pieces of a pair."""
    return tuple(
        tuple((r, c) for r, row in enumerate(rows.split("/")) for c, mark in enumerate(row) if mark == "X")
        for rows in patterns.split("+")
    )


def hand_made(given, *offered, keys="ABCD"):
    return Seen(shapes_of(given), dict(zip(keys, map(shapes_of, offered), strict=False)))


@cache
def puzzle(task, seed, level, **pins):
    return next(puzzles(checked_request(task, seed, level, pins), Counter()))


def solved(task, level, count=12, **pins):
    """What each sample shows, and its answer."""
    made = [puzzle(task, seed, level, **pins) for seed in range(count)]
    return [(one.seen, one.solution.answer) for one in made]


def hole_of(seen):
    return normalized(missing(seen.given[0]))


def placements(piece, shape, turns=4, flips=False):
    """Every place for a piece inside a shape, by brute force and with none of the scene's code."""
    grid = np.zeros(size(piece), dtype=bool)
    grid[tuple(zip(*piece, strict=True))] = True
    images = [np.argwhere(np.rot90(side, turn)) for side in [grid, grid[::-1]][: 1 + flips] for turn in range(turns)]
    moved = ((image - image[0] + cell).tolist() for image in images for cell in shape)
    return [cells for cells in (set(map(tuple, each)) for each in moved) if cells <= set(shape)]


def makes(shape, pair, **moves):
    return any(a | b == set(shape) for a, b in product(*(placements(piece, shape, **moves) for piece in pair)))


def test_the_hole_takes_a_flipped_and_turned_piece():
    solution = holes.solve_fill(hand_made(BOARD_WITH_AN_ELL, "XXX/-X-", "XX-/-XX", "XXX/--X", "XX/XX"))
    assert (solution.answer, solution.witnesses) == ("C", "option-C")
    assert solution.findings["hole_cells"] == [(1, 1), (2, 1), (3, 1), (3, 2)]
    assert solution.findings["solver_trace"] == [
        {"option_id": "option-C", "pattern": "XXX/--X", "flips": 1, "turn_deg": 270}
    ]
    assert [step.key for step in solution.steps] == ["leaves_gap", "leaves_gap", "fills", "leaves_gap"]
    assert [solution.steps[0].values[name] for name in ("reads", "row", "column")] == ["X-/XX/X-", 3, 2]


@pytest.mark.parametrize("offered", [("XXX/X--", "XXX/--X"), ("XXX/-X-", "XXXX")])
def test_two_fitting_pieces_or_none_are_rejected(offered):
    with pytest.raises(Reject):
        holes.solve_fill(hand_made(BOARD_WITH_AN_ELL, *offered))


@pytest.mark.parametrize(
    ("offered", "ids"), [(("XXX/X--", "XX/XX", "-X/-X/XX"), ["option-0", "option-2"]), (("XXXX", "XX/XX"), [])]
)
def test_the_count_is_of_the_fitting_cards(offered, ids):
    solution = holes.solve_count(hand_made(BOARD_WITH_AN_ELL, *offered, keys="012"))
    assert (solution.answer, solution.witnesses) == (len(ids), ids)


def test_pieces_are_turned_but_never_flipped():
    made, image = "XX---/-XXXX/----X", "---XX/XXXX-/X----"
    solution = pairs.solve("pieces", hand_made("X-/XX/-X+XX/X-", made, image))
    assert solution.answer == "B"
    assert solution.findings["solver_trace"][0]["pattern"] == "---11/2211-/2----"
    solution = pairs.solve("shape", hand_made(made, "XX/X-+X-/XX/-X", "XXX/--X+XXX", "-X/XX/X-+XX/X-", "XXXX+XX/X-"))
    assert solution.answer == "C"
    assert [step.key for step in solution.steps[1::2]] == [
        "fits_nowhere",
        "leaves_another",
        "covers",
        "splits_the_rest",
    ]


def test_two_pairs_that_work_are_rejected():
    with pytest.raises(Reject):
        pairs.solve("shape", hand_made("XXX/XXX", "XXX+X/X/X", "XX/X-+XX/-X"))


@pytest.mark.parametrize("level", LEVELS)
def test_one_of_four_distinct_pieces_of_one_size_fills_an_inner_hole(level):
    for seen, answer in solved(HOLE, level):
        (board,), hole = seen.given, hole_of(seen)
        pieces = {letter: piece for letter, (piece,) in seen.offers.items()}
        rows, columns = size(board)
        assert all(0 < row < rows - 1 and 0 < column < columns - 1 for row, column in missing(board))
        assert {(len(piece), *sorted(size(piece))) for piece in pieces.values()} == {(len(hole), *sorted(size(hole)))}
        assert len({canonical(piece, flips=True) for piece in pieces.values()}) == 4
        assert [letter for letter, piece in pieces.items() if placements(piece, hole, flips=True)] == [answer]
        assert level == 1 or hole not in pieces.values()


def test_own_pose_puts_the_right_piece_in_the_pose_of_the_hole():
    for seen, answer in solved(HOLE, 4, 6, own_pose=True):
        assert seen.offers[answer] == (hole_of(seen),)


def test_the_trace_has_the_keys_of_the_contract():
    record = trueink.generate(HOLE, seed=3).record()
    trace, answer = record["trace"]["execution_trace"], record["answer_gt"]["value"]
    boxes = record["trace"]["render_map"]["item_bboxes_px"]
    assert {"transform_policy", "option_specs", "board_cells", "hole_cells", "solver_trace"} <= trace.keys()
    assert (trace["query_id"], trace["answer_label"], trace["scalar_annotation_checked"]) == ("single", answer, True)
    assert trace["selected_option_id"] == record["witness_ids"] == f"option-{answer}"
    assert boxes[f"option-{answer}"] == record["annotation_gt"]["value"]
    assert {id for id in boxes if id.startswith("cell-")} == {f"cell-{r}-{c}" for r, c in trace["board_cells"]}


@pytest.mark.parametrize(("count", "level"), list(product(range(5), (2, 5))))
def test_the_groups_of_congruent_pieces_are_the_same_for_every_count(count, level):
    for seen, answer in solved(COUNT, level, 3, fitting_count=count):
        pieces, hole = [piece for (piece,) in seen.offers.values()], hole_of(seen)
        assert sorted(Counter(canonical(piece, flips=True) for piece in pieces).values()) == [1, 2, 3, 4]
        assert len({hole, *pieces}) == 11
        assert sum(bool(placements(piece, hole, flips=True)) for piece in pieces) == answer == count


@pytest.mark.parametrize(("task", "level"), list(product(PAIR_TASKS, LEVELS)))
def test_only_the_answer_can_be_assembled_though_single_pieces_fit(task, level):
    for seed in range(4):
        made = puzzle(task, seed, level)
        tried = sides(made.seen)
        assert [letter for letter, side in tried.items() if makes(*side)] == [made.solution.answer]
        if level in (2, 3):
            assert all(placements(piece, shape) for shape, pair in tried.values() for piece in pair)
        assert makes(*tried[made.solution.answer], turns=1) == made.params.own_pose
        assert (sum(makes(*side, flips=True) for side in tried.values()) > 1) == (level >= 4)


@pytest.mark.parametrize(("task", "level"), list(product(PAIR_TASKS, (3, 4, 5))))
def test_both_pieces_of_a_wrong_option_also_come_off_cleanly(task, level):
    def comes_off(piece, shape):
        return any(is_joined(packed(set(shape) - cells)) for cells in placements(piece, shape))

    for seen, _ in solved(task, level, 4):
        assert sum(all(comes_off(piece, shape) for piece in pair) for shape, pair in sides(seen).values()) >= 2


def test_the_right_piece_needs_a_flip_about_half_the_time():
    flipped = [hole_of(seen) not in turns(*seen.offers[answer]) for seen, answer in solved(HOLE, 2, 150)]
    assert 0.37 < np.mean(flipped) < 0.63


@pytest.mark.parametrize(("traps", "own_pose"), list(product((False, True), repeat=2)))
def test_the_axes_of_pairs_work_together(traps, own_pose):
    for cells in (*range(7, 21), 48):
        made = puzzle(COMPOSE, 0, 1, shape_cell_count=cells, mirror_traps=traps, own_pose=own_pose)
        tried = sides(made.seen).values()
        assert {len(shape) for shape, _ in tried} == {cells}
        assert (sum(makes(*side, flips=True) for side in tried) > 1) == traps


@pytest.mark.parametrize("task", [HOLE, *PAIR_TASKS])
def test_the_cards_hold_the_same_shapes_whatever_the_answer(task):
    for seed in range(4):
        first, second = (puzzle(task, seed, 3, correct_option_letter=letter).seen for letter in "AD")
        assert first.offers == second.offers


@pytest.mark.parametrize("task", TASKS)
def test_identity_ignores_poses_order_and_placement(task):
    identity, seen = (pairs if task in PAIR_TASKS else holes).identity, puzzle(task, 0, 3).seen

    def posed(shapes, turn):
        return tuple(turns(mirrored(shape))[turn] for shape in reversed(shapes))

    offers = {key: posed(shapes, 3) for key, shapes in zip(seen.offers, reversed(seen.offers.values()), strict=True)}
    assert identity(Seen(posed(seen.given, 1), offers)) == identity(seen) != identity(puzzle(task, 1, 3).seen)


@pytest.mark.parametrize("task", TASKS)
def test_a_counterfactual_moves_a_few_cells_of_the_panel_and_nothing_else(task):
    for seed in range(3):
        before, after = (trueink.generate(task, seed, twin=twin).record() for twin in (None, "counterfactual"))
        changed = set(after["trace"]["render_map"]["changed_ids"]) - {"hole"}
        assert 0 < len(changed) <= 6
        assert all("cell-" in id and not id.startswith("option") for id in changed)
        assert after["answer_gt"] != before["answer_gt"]


@pytest.mark.parametrize(("task", "arrangement"), list(product((HOLE, *PAIR_TASKS), ARRANGEMENTS)))
def test_cards_stand_apart_where_the_arrangement_says(task, arrangement):
    picture = read_svg(trueink.generate(task, 0, 5, {"card_arrangement": arrangement}).svg)
    given = next(picture[name].box for name in ("board", "shape", "pieces") if name in picture.by_id)
    boxes = [picture[f"option-{letter}"].box for letter in "ABCD"]
    assert not any(one.overlaps(other) for one, other in combinations([given, *boxes], 2))
    beyond = {
        "above": sum(box.y1 < given.y0 for box in boxes),
        "below": sum(box.y0 > given.y1 for box in boxes),
        "left": sum(box.x1 < given.x0 for box in boxes),
        "right": sum(box.x0 > given.x1 for box in boxes),
    }
    named = arrangement.split("_and_")
    assert [beyond[side] for side in named] == [4 // len(named)] * len(named)


@pytest.mark.parametrize("theme", ALL_THEMES)
def test_cells_stand_out_from_the_hole_on_every_theme(theme):
    for seed in range(2):
        picture = read_svg(trueink.generate(HOLE, seed, 1, {"theme": theme}).svg)
        cell = picture["cell-0-0"]
        edge, empty = picture.paths[picture.position(cell) - 1].paint.fill, picture["hole"].paint.fill
        assert max(contrast(edge, empty), contrast(cell.paint.fill, empty)) >= 3
        assert contrast(edge, cell.paint.fill) >= 3


@pytest.mark.parametrize("task", TASKS)
def test_only_the_cards_of_the_high_levels_lean_and_never_those_of_the_lettered_hole(task):
    assert [puzzle(task, 0, level).seen.leaning for level in LEVELS] == [False] * 3 + [task != HOLE] * 2


def with_cards_mirrored(draw, content, look):
    offers = {key: tuple(poses(shape)[4] for shape in shapes) for key, shapes in content.offers.items()}
    return draw(replace(content, offers=offers), look)


def with_cards_swapped(draw, content, look):
    return draw(
        replace(content, offers=dict(zip(content.offers, reversed(content.offers.values()), strict=True))), look
    )


def with_a_cell(change):
    def wrong(draw, content, look):
        picture = draw(content, look)
        cell = next(id for id in picture.by_id if "cell-" in id)
        return altered(picture, lambda element: change(element) if element.id == cell else element)

    return wrong


FAULTS = {
    "mirrored cards": with_cards_mirrored,
    "swapped cards": with_cards_swapped,
    "a cell left out": with_a_cell(lambda cell: None),
    "a cell off its grid": with_a_cell(lambda cell: replace(cell, outline=cell.outline.placed((9, 0)))),
    "a cell painted out": with_a_cell(lambda cell: replace(cell, paint=cell.paint._replace(fill="#ffffff"))),
}


@pytest.mark.parametrize(("task", "fault"), list(product(TASKS, FAULTS)))
def test_a_wrong_drawing_is_refused(monkeypatch, task, fault):
    with_drawing(monkeypatch, task, FAULTS[fault])
    with pytest.raises(GenerationError, match="does not show its content"):
        trueink.generate(task, 0)


def test_a_leaning_cell_off_its_grid_is_refused(monkeypatch):
    def shifted(each):
        return replace(each, outline=each.outline.placed((3, 0))) if each.id == "option-A-cell-5" else each

    with_drawing(monkeypatch, COMPOSE, lambda draw, content, look: altered(draw(content, look), shifted))
    with pytest.raises(GenerationError, match="does not show its content"):
        trueink.generate(COMPOSE, 0, 4)
