"""Wrong drawings of a stack are refused, and every answer is found again from an array of voxels."""

from itertools import product

import numpy as np
import pytest
from scipy import ndimage
from support.cubes import (
    assert_refused,
    drawn_with,
    relettered,
    undrawn,
    with_children,
    without_its_last_face,
)

import trueink
from trueink.picture.reader import read_svg
from trueink.tasks.puzzles.voxel_cube.drawing import PITCHES, YAWS
from trueink.tasks.puzzles.voxel_cube.stacks import is_clear, visible, with_entry

AROUND = ndimage.generate_binary_structure(3, 1).astype(int)
AROUND[1, 1, 1] = 0
TALL = 17


def voxels(heights, tall=TALL):
    return np.arange(tall) < np.array(heights)[..., None]


def clear_of_towers(points, heights, yaw, pitch):
    """For each point, whether the line from it to the viewer passes over every tower. A blocked line is dropped."""
    a, p = np.radians([yaw, pitch])
    way = np.array([np.cos(p) * np.cos(a), np.cos(p) * np.sin(a), np.sin(p)])
    points, ground = np.asarray(points), np.pad(heights, (0, 30))
    clear = np.arange(len(points))
    for distance in np.arange(0.02, 1.6 * max(len(heights), 8), 0.06):
        x, y, z = (points[clear] + distance * way).astype(int).T
        clear = clear[z >= ground[x, y]]
    return np.isin(np.arange(len(points)), clear)


def assert_counts(puzzle, chosen):
    assert puzzle.solution.answer == chosen.sum()
    assert sorted(puzzle.solution.witnesses) == sorted(f"top-{x}-{y}" for x, y in np.argwhere(chosen.any(axis=2)))


FAULTS = {
    "a cube too many": ("cube_count", drawn_with(stacks=lambda d: (with_entry(d.heights, 0, 0, d.heights[0][0] + 1),))),
    "a missing face": ("hidden_cube_count", with_children("stack-1", without_its_last_face)),
    "far faces over near ones": ("painted_face_count", with_children("stack-1", reversed)),
    "a red cube left plain": ("touching_cube_count", drawn_with(tints=lambda d: dict(list(d.tints.items())[1:]))),
    "swapped stacks": ("cube_structure_change_count", drawn_with(stacks=lambda d: d.stacks[::-1])),
    "the arrow on the wrong side": (
        "cube_projection_match_label",
        drawn_with(arrow=lambda d: "left" if d.arrow == "right" else "right"),
    ),
    "swapped views": ("cube_projection_match_label", drawn_with(views=lambda d: relettered(d.views))),
    "swapped pieces": ("complement_piece_label", drawn_with(pieces=lambda d: relettered(d.pieces))),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    assert_refused(monkeypatch, f"voxel_cube/{task}", wrong)


def _tops_and_feet(heights):
    """The middle of each square's top, and a point on it beside the foot of the tower behind."""
    return [(x + a, y + b, h) for (x, y), h in np.ndenumerate(heights) for a, b in ((0.5, 0.5), (0.02, 0.3))]


@pytest.mark.parametrize("view", list(product(YAWS, PITCHES)))
def test_every_top_and_the_foot_of_every_step_is_in_sight(view):
    for puzzle in undrawn("voxel_cube/cube_count"):
        heights = puzzle.seen.heights
        assert clear_of_towers(_tops_and_feet(heights), heights, *view).all()
    blocked = ((1, 1), (1, 3))
    assert not is_clear(blocked)
    assert not clear_of_towers(_tops_and_feet(blocked), blocked, *view).all()


def test_the_largest_stacks_have_cubes_of_a_plain_size():
    for task in ("cube_count", "cube_structure_change_count"):
        picture = read_svg(trueink.generate(f"voxel_cube/{task}", 0, 5).svg)
        fronts = [picture[id].box for id in picture.by_id if id.startswith("face") and id.endswith("-0")]
        assert min(box.width for box in fronts) >= 23


def test_the_count_is_that_of_the_voxels():
    for puzzle in undrawn("voxel_cube/cube_count"):
        assert_counts(puzzle, voxels(puzzle.seen.heights))


def test_the_hidden_cubes_are_those_that_no_sight_line_reaches():
    probes = [np.roll((1, a, b), axis) for axis in range(3) for a, b in product((0.2, 0.8), repeat=2)]
    for puzzle, view in zip(undrawn("voxel_cube/hidden_cube_count"), list(product(YAWS, PITCHES)) * 3, strict=True):
        hidden = voxels(puzzle.seen.heights)
        cells = np.argwhere(hidden)
        clear = clear_of_towers((cells[:, None] + probes).reshape(-1, 3), puzzle.seen.heights, *view)
        seen = clear.reshape(len(cells), -1).any(axis=1)
        hidden[tuple(cells[seen].T)] = False
        assert_counts(puzzle, hidden)


def test_painted_faces_are_those_with_no_neighbour_and_no_board():
    for puzzle in undrawn("voxel_cube/painted_face_count"):
        solid = voxels(puzzle.seen.heights)
        bare = ndimage.convolve(solid.astype(int), AROUND, mode="constant") + (np.arange(TALL) == 0)
        assert_counts(puzzle, solid & (6 - bare == puzzle.operands["faces"]))


def test_the_touching_cubes_are_what_dilating_the_red_ones_adds():
    for puzzle in undrawn("voxel_cube/touching_cube_count"):
        solid = voxels(puzzle.seen.heights)
        red = np.zeros_like(solid)
        red[tuple(np.transpose(list(puzzle.seen.tints)))] = True
        assert set(puzzle.seen.tints) <= set(visible(puzzle.seen.heights))
        assert_counts(puzzle, ndimage.binary_dilation(red) & solid & ~red)


def test_as_many_voxels_are_filled_as_are_emptied():
    for puzzle in undrawn("voxel_cube/cube_structure_change_count"):
        before, after = map(voxels, puzzle.seen.stacks)
        assert_counts(puzzle, after & ~before)
        assert (before & ~after).sum() == puzzle.solution.answer


def test_the_side_view_has_the_first_voxel_on_each_sight_line():
    for puzzle in undrawn("voxel_cube/cube_projection_match_label"):
        seen = puzzle.seen
        colours = np.array([seen.tints.get((x, y, h - 1), "plain") for (x, y), h in np.ndenumerate(seen.heights)])
        # Turned about the vertical until the arrow looks along the second axis.
        turns = 0 if seen.arrow == "left" else 2
        solid, colours = (np.rot90(a, turns) for a in (voxels(seen.heights), colours.reshape(len(seen.heights), -1)))
        view = tuple(
            tuple(row[part.argmax(axis=0)][part.any(axis=0)]) for part, row in zip(solid, colours, strict=True)
        )
        assert [letter for letter, offered in seen.views.items() if offered == view] == [puzzle.solution.answer]
        assert len({tuple(map(len, offered)) for offered in seen.views.values()}) == 1


def test_only_the_answer_fills_the_block_when_it_is_turned_over():
    for puzzle in undrawn("voxel_cube/complement_piece_label"):
        tall = puzzle.operands["block"]
        pieces = {letter: np.rot90(voxels(piece, tall), 2, axes=(0, 2)) for letter, piece in puzzle.seen.pieces.items()}
        fitting = [letter for letter, piece in pieces.items() if (piece ^ voxels(puzzle.seen.heights, tall)).all()]
        assert fitting == [puzzle.solution.answer]
        assert len({piece.sum() for piece in pieces.values()}) == 1
