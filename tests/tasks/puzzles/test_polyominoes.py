from trueink.tasks.puzzles.polyominoes import as_text, canonical, normalized, poses, size, slid_within

ELL = ((0, 0), (1, 0), (2, 0), (2, 1))


def test_poses_turn_clockwise_and_then_mirror():
    assert [as_text(pose) for pose in poses(ELL)] == [
        *("X-/X-/XX", "XXX/X--", "XX/-X/-X", "--X/XXX"),
        *("-X/-X/XX", "X--/XXX", "XX/X-/X-", "XXX/--X"),
    ]


def test_a_mirror_image_is_the_same_shape_only_with_flips():
    assert len({canonical(pose, flips=True) for pose in poses(ELL)}) == 1
    assert len({canonical(pose, flips=False) for pose in poses(ELL)}) == 2


def test_normalizing_moves_a_shape_to_the_corner():
    assert normalized([(7, -2), (5, -3), (6, -3), (7, -3)]) == ELL
    assert size(ELL) == (3, 2)


def test_a_shape_slides_only_where_the_frame_holds_it():
    assert [min(cells) for cells in slid_within(ELL, 4, 3)] == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert list(slid_within(ELL, 2, 9)) == []
