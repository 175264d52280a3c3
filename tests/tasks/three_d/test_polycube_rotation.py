"""Wrong drawings of chains are refused, and every answer is found again with SciPy's rotations."""

from itertools import pairwise, product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation
from support.cubes import (
    assert_refused,
    drawn_with,
    in_sight,
    relettered,
    undrawn,
    with_children,
    without_its_last_face,
)

from trueink.kit.cubes import FRONT, RIGHT, TURNS, UP
from trueink.tasks.three_d.polycube_rotation import drawing
from trueink.tasks.three_d.polycube_rotation.chains import posed
from trueink.tasks.three_d.polycube_rotation.sight import PITCHES, YAWS, is_clear

ROTATIONS = Rotation.create_group("O").as_matrix().round().astype(int)
SIDES = {"front": FRONT, "right": RIGHT, "top": UP}


def slid(cells):
    return [tuple(cell) for cell in (cells - np.min(cells, axis=0)).tolist()]


def fittings(chain, other):
    """Each way to rotate the chain onto the other, as its cubes' new places."""
    return [
        moved for matrix in ROTATIONS if set(moved := slid(np.array(chain) @ matrix.T)) == set(slid(np.array(other)))
    ]


def mirrored(chain):
    return posed(chain, (RIGHT, FRONT, UP))


FAULTS = {
    "a mirrored reference": ("same_shape_label", drawn_with(reference=lambda sheet: mirrored(sheet.reference))),
    "swapped cards": ("same_shape_label", drawn_with(cards=lambda sheet: relettered(sheet.cards))),
    "a mirrored figure": ("mirrored_copy_count", drawn_with(cards=lambda s: s.cards | {"1": mirrored(s.cards["1"])})),
    "a missing face": ("mirrored_copy_count", with_children("figure-2", without_its_last_face)),
    "far faces over near ones": ("rotation_result_label", with_children("figure-A", reversed)),
    "no key": ("rotation_result_label", drawn_with(keyed=lambda sheet: False)),
    "swapped letters": ("marked_cube_match_label", drawn_with(tags=lambda sheet: relettered(sheet.tags))),
    "another red cube": ("marked_cube_match_label", drawn_with(red=lambda s: min(set(s.reference) - {s.red}))),
    "a short groove": ("interlocking_piece_label", drawn_with(reference=lambda sheet: sheet.reference[1:])),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    assert_refused(monkeypatch, f"polycube_rotation/{task}", wrong)


def test_misnamed_directions_are_refused(monkeypatch):
    monkeypatch.setattr(drawing, "SIDES", ("right", "front", "top"))
    assert_refused(monkeypatch, "polycube_rotation/rotation_result_label", drawn_with())


def test_the_turns_are_the_rotations_of_a_cube():
    assert sorted(np.array(TURNS).tolist()) == sorted(ROTATIONS.tolist())


def _shows_every_seam(chain, view):
    for low, high in map(sorted, pairwise(chain)):
        along = np.subtract(high, low)
        sides = [axis for axis in np.eye(3) if not axis @ along]
        seams = [high + out + share * across for out, across in (sides, sides[::-1]) for share in (0.3, 0.7)]
        points = [seam + side * along for seam in seams for side in (-0.2, 0.2)]
        if not in_sight(points, chain, *view).reshape(-1, 2).all(axis=1).any():
            return False
    return True


def test_every_seam_is_in_sight():
    for puzzle, view in zip(undrawn("polycube_rotation/same_shape_label", [5]), product(YAWS, PITCHES), strict=True):
        assert all(_shows_every_seam(chain, view) for chain in [puzzle.seen.reference, *puzzle.seen.cards.values()])
    hiding = ((0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1), (2, 1, 1))
    assert not is_clear(hiding)
    assert not _shows_every_seam(hiding, (YAWS[0], PITCHES[0]))


@pytest.mark.parametrize("task", ["same_shape_label", "interlocking_piece_label"])
def test_only_the_answer_rotates_onto_the_reference_and_its_mirror_image_is_on_offer(task):
    for puzzle in undrawn(f"polycube_rotation/{task}"):
        sheet = puzzle.seen
        assert [key for key, chain in sheet.cards.items() if fittings(chain, sheet.reference)] == [
            puzzle.solution.answer
        ]
        assert puzzle.params.level == 1 or any(fittings(mirrored(c), sheet.reference) for c in sheet.cards.values())
        assert not sheet.block or all(max(cell) == sheet.block - 1 and min(cell) >= 0 for cell in sheet.reference)


def test_the_mirror_images_are_those_that_rotate_onto_the_inverted_reference():
    for puzzle in undrawn("polycube_rotation/mirrored_copy_count"):
        sheet = puzzle.seen
        found = [f"figure-{key}" for key, chain in sheet.cards.items() if fittings(chain, -np.array(sheet.reference))]
        assert (puzzle.solution.answer, puzzle.solution.witnesses) == (len(found), found)
        assert not fittings(sheet.reference, -np.array(sheet.reference))


def test_no_figure_to_be_counted_is_in_the_pose_of_the_reference():
    for puzzle in undrawn("polycube_rotation/mirrored_copy_count", seeds=range(20)):
        assert set(puzzle.seen.reference) not in map(set, puzzle.seen.cards.values())


@pytest.mark.parametrize("task", ["mirrored_copy_count", "marked_cube_match_label"])
def test_no_part_of_a_coil_meets_another_even_at_a_corner(task):
    for puzzle in undrawn(f"polycube_rotation/{task}", [5]):
        for chain in puzzle.seen.cards.values():
            assert len(chain) >= 19
            assert not np.triu(cdist(chain, chain, "chebyshev") < 2, 3).any()


def test_the_turns_lead_to_the_answer():
    for puzzle in undrawn("polycube_rotation/rotation_result_label"):
        cells = np.array(puzzle.seen.reference)
        for move in puzzle.operands["moves"]:
            axis = np.cross(*(SIDES[side] for side in move.split(" to ")))
            cells = Rotation.from_rotvec(90 * axis, degrees=True).apply(cells).round().astype(int)
        assert [key for key, chain in puzzle.seen.cards.items() if set(chain) == set(slid(cells))] == [
            puzzle.solution.answer
        ]


def test_the_one_rotation_onto_each_copy_takes_the_red_cube_to_its_letter():
    for puzzle in undrawn("polycube_rotation/marked_cube_match_label"):
        sheet = puzzle.seen
        for (key, chain), letter in zip(sheet.cards.items(), puzzle.solution.answer, strict=True):
            [moved] = fittings(sheet.reference, chain)
            assert sheet.tags[letter] == (key, moved[sheet.reference.index(sheet.red)])
