"""Wrong drawings of nets are refused, and every answer is found again by folding rigid squares about their hinges."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support.cubes import assert_refused, drawn_with, relettered, undrawn

from trueink.kit.rng import named_stream
from trueink.tasks.puzzles.cube_net.folding import NETS
from trueink.tasks.puzzles.cube_net.sheets import random_sheet
from trueink.tasks.puzzles.polyominoes import canonical

ROTATIONS = Rotation.create_group("O").as_matrix().round()
# On the paper, x runs right, y up and z towards the reader.
HEADINGS = np.array([(0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0)])
PAPER = nx.grid_2d_graph(9, 9)


@cache
def tipped(way):
    """The quarter turn that takes the side towards the reader this way along the paper."""
    return Rotation.from_rotvec(90 * np.cross((0, 0, 1), way), degrees=True).as_matrix().round()


def on_paper(square):
    return np.array([square[1], -square[0], 0.0])


def fold(squares):
    """For each square, its rotation and where its centre goes, from the cube's centre."""
    placed = {squares[0]: (np.eye(3), np.array([0, 0, 0.5]))}
    for held, hinged in nx.bfs_edges(PAPER.subgraph(squares), squares[0]):
        (rotation, centre), way = placed[held], on_paper(hinged) - on_paper(held)
        bent = rotation @ tipped(tuple(way))
        placed[hinged] = bent, centre + (rotation + bent) @ way / 2
    return placed


def in_first_net(**changes):
    return drawn_with(nets=lambda p: (replace(p.nets[0], **{k: f(p.nets[0]) for k, f in changes.items()}), *p.nets[1:]))


FAULTS = {
    "swapped letters": ("opposite_face_label", in_first_net(letters=lambda net: relettered(net.letters))),
    "swapped nets": ("opposite_face_label", drawn_with(nets=lambda page: page.nets[::-1])),
    "no ring": ("meeting_corner_label", drawn_with(ringed=lambda page: "")),
    "swapped corners": (
        "meeting_corner_label",
        in_first_net(corner_letters=lambda net: relettered(net.corner_letters)),
    ),
    "turned pointers": (
        "marked_edge_neighbor_face_label",
        in_first_net(pointers=lambda net: {s: (k + 1) % 4 for s, k in net.pointers.items()}),
    ),
    "turned marks": (
        "folded_cube_label",
        in_first_net(marks=lambda net: {s: (m, (k + 2) % 4) for s, (m, k) in net.marks.items()}),
    ),
    "swapped cubes": ("folded_cube_label", drawn_with(cubes=lambda page: relettered(page.cubes))),
    "a short path": ("rolled_cube_top_label", drawn_with(path=lambda page: page.path[:-1])),
    "a path from the wrong end": ("rolled_cube_top_label", drawn_with(path=lambda page: page.path[::-1])),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    assert_refused(monkeypatch, f"cube_net/{task}", wrong)


def test_there_are_eleven_nets_and_each_closes():
    assert len({canonical(net, flips=True) for net in NETS}) == 11
    assert all(len({tuple(centre) for _, centre in fold(net).values()}) == 6 for net in NETS)


@pytest.mark.parametrize("count", [9, 18, 40])
def test_a_strip_folds_one_way_and_prints_each_face_once(count):
    for seed in range(5):
        squares, faces = random_sheet(named_stream(seed), count)
        assert len(squares) == count and nx.is_tree(PAPER.subgraph(squares))
        placed = fold(squares)
        assert len({tuple(placed[square][1]) for square in faces}) == 6
        # No two squares touch by a corner alone.
        for (row, column), across in product(squares, (-1, 1)):
            if (row + 1, column + across) in squares:
                assert (row + 1, column) in squares or (row, column + across) in squares


def _opposite(net, placed, letter):
    return [other for other, at in net.letters.items() if not (placed[at][1] + placed[net.letters[letter]][1]).any()]


def _across(net, placed, letter):
    rotation, centre = placed[square := net.letters[letter]]
    edge = centre + rotation @ HEADINGS[net.pointers[square]] / 2
    return [
        other for other, at in net.letters.items() if other != letter and np.linalg.norm(placed[at][1] - edge) < 0.6
    ]


def _meeting(net, placed, letter):
    points = {}
    for other, corner in net.corner_letters.items():
        for square, (rotation, centre) in placed.items():
            if np.linalg.norm(offset := on_paper(np.subtract(corner, 0.5)) - on_paper(square)) < 1:
                points[other] = tuple(centre + rotation @ offset)
    return [other for other in points if other != letter and points[other] == points[letter]]


@pytest.mark.parametrize(
    ("task", "hop"),
    [
        ("opposite_face_label", _opposite),
        ("marked_edge_neighbor_face_label", _across),
        ("meeting_corner_label", _meeting),
    ],
)
def test_the_letter_is_handed_on_through_every_net(task, hop):
    for puzzle in undrawn(f"cube_net/{task}", seeds=range(3)):
        letter = puzzle.seen.ringed
        for number, (net, witness) in enumerate(zip(puzzle.seen.nets, puzzle.solution.witnesses, strict=True), 1):
            [letter] = hop(net, fold(net.squares), letter)
            assert witness == f"letter-{number}-{letter}"
        assert letter == puzzle.solution.answer


def test_only_the_answer_is_a_rotation_of_the_folded_net():
    for puzzle in undrawn("cube_net/folded_cube_label", levels=range(1, 6)):
        (net,), cubes = puzzle.seen.nets, puzzle.seen.cubes
        placed = fold(net.squares)
        true = {mark: (2 * placed[at][1], placed[at][0] @ HEADINGS[k]) for at, (mark, k) in net.marks.items()}

        def is_made(cube, true=true):
            shown = np.array([(out, way) for out, (_, way) in zip(np.eye(3), cube, strict=True)])
            return any(np.array_equal(np.array([true[mark] for mark, _ in cube]) @ turn, shown) for turn in ROTATIONS)

        assert [letter for letter, cube in cubes.items() if is_made(cube)] == [puzzle.solution.answer]
        assert len({frozenset(dict(cube)) for cube in cubes.values()}) == 1


def test_tipping_the_folded_net_along_the_path_leaves_the_answer_on_top():
    for puzzle in undrawn("cube_net/rolled_cube_top_label"):
        page, (net,) = puzzle.seen, puzzle.seen.nets
        placed, start = fold(net.squares), net.letters[page.ringed]
        pointing = placed[start][0] @ HEADINGS[net.pointers[start]]
        [pose] = [turn for turn in ROTATIONS if (turn @ placed[start][1])[2] > 0 and (turn @ pointing)[1] > 0]
        for here, there in pairwise(page.path):
            pose = tipped(tuple(on_paper(there) - on_paper(here))) @ pose
        assert [letter for letter, at in net.letters.items() if (pose @ placed[at][1])[2] > 0] == [
            puzzle.solution.answer
        ]
        assert len(puzzle.solution.witnesses) == len(page.path) - 1


def test_a_path_meets_itself_only_by_crossing_straight_over():
    for puzzle in undrawn("cube_net/rolled_cube_top_label", levels=(4, 5), seeds=range(2)):
        path, passes = puzzle.seen.path, defaultdict(list)
        for before, square, after in zip((path[0], *path), path, (*path[1:], path[-1]), strict=False):
            passes[square].append((abs(after[0] - before[0]), abs(after[1] - before[1])))
        assert {tuple(sorted(each)) for each in passes.values() if len(each) > 1} == {((0, 2), (2, 0))}
