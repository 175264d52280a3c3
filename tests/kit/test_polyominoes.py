from itertools import combinations, islice

import pytest
import shapely

from trueink.kit.polyominoes import canonical, cuts, family, normalized, parts, pattern, poses, size
from trueink.kit.rng import Rng

ELL = ((0, 0), (1, 0), (2, 0), (2, 1))


def region(cells):
    return shapely.union_all([shapely.box(column, row, column + 1, row + 1) for row, column in cells])


def test_poses_turn_clockwise_and_then_mirror():
    assert [pattern(dict.fromkeys(pose, "X")) for pose in poses(ELL)] == [
        *("X-/X-/XX", "XXX/X--", "XX/-X/-X", "--X/XXX"),
        *("-X/-X/XX", "X--/XXX", "XX/X-/X-", "XXX/--X"),
    ]


def test_a_mirror_image_is_the_same_shape_only_with_flips():
    assert len({canonical(pose, flips=True) for pose in poses(ELL)}) == 1
    assert len({canonical(pose, flips=False) for pose in poses(ELL)}) == 2


def test_normalizing_moves_a_shape_to_the_corner():
    assert normalized([(7, -2), (5, -3), (6, -3), (7, -3)]) == ELL
    assert size(ELL) == (3, 2)


@pytest.mark.parametrize("cell_count", range(6, 11))
def test_a_family_is_alike_yet_distinct_by_an_independent_measure(cell_count):
    largest = 0
    for seed in range(15):
        shapes = list(islice(family(Rng(seed), cell_count, "balance", "corners"), 5))
        traits = set()
        for shape in shapes:
            outline = region(shape)
            assert outline.geom_type == "Polygon"
            assert not outline.interiors
            assert outline.area == cell_count
            assert len(set(poses(shape))) == 8
            balance = abs(sum((-1) ** sum(cell) for cell in shape))
            traits.add((*sorted(size(shape)), outline.length, balance, len(outline.simplify(0).exterior.coords)))
        assert len(traits) <= 1
        assert len({canonical(shape, flips=True) for shape in shapes}) == len(shapes)
        largest = max(largest, len(shapes))
    assert largest >= 4


def test_the_parts_and_cuts_of_a_shape_are_all_the_connected_ones():
    shape = ((0, 1), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 2))
    for count in range(1, 8):
        joined = {frozenset(cells) for cells in combinations(shape, count) if region(cells).geom_type == "Polygon"}
        assert set(parts(shape, count)) == joined
        whole = {part for part in joined if region(set(shape) - part).geom_type == "Polygon"}
        assert {part for part, _ in cuts(shape, count)} == whole
