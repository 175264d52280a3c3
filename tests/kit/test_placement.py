from itertools import combinations

import numpy as np
import pytest

from trueink.errors import Reject
from trueink.kit.placement import has_room, random_points, spread, uniforms
from trueink.kit.rng import Rng
from trueink.picture import Box

AREA = Box(100, 50, 700, 450)


def test_uniforms_follow_the_stream_and_stay_strictly_between_0_and_1():
    values = uniforms(Rng(1), 200, 1000)
    assert np.array_equal(values, uniforms(Rng(1), 200, 1000))
    assert not np.array_equal(values, uniforms(Rng(2), 200, 1000))
    assert 0 < values.min() < 0.001 and 0.999 < values.max() < 1


def test_random_points_fill_their_area():
    xs, ys = zip(*random_points(Rng(0), AREA, 5000), strict=True)
    reached = Box(min(xs), min(ys), max(xs), max(ys))
    assert AREA.contains(reached) and reached.contains(AREA.grown(-2))


def test_a_point_has_room_until_its_square_overlaps_another():
    assert [has_room((30, 40), [(0, 0), (100, 0)], spacing) for spacing in (40, 41)] == [True, False]


def test_spread_keeps_squares_apart_from_each_other_and_from_those_taken():
    taken, rng = [(400, 250)], Rng(3)
    points = spread([random_points(rng, AREA, 400) for _ in range(15)], 80, taken, tries=3)
    squares = [Box.around(point, 80, 80) for point in points + taken]
    assert len(points) == 15
    assert not any(a.overlaps(b) for a, b in combinations(squares, 2))


def test_more_tries_pick_a_lonelier_point():
    pool = [(5, 0), (20, 0), (90, 0), (300, 0)]
    assert [spread([pool], 10, [(0, 0)], tries) for tries in (1, 2, 3)] == [[point] for point in pool[1:]]


@pytest.mark.parametrize("pool", [[], [(5, 5)]])
def test_a_pool_without_room_is_rejected(pool):
    with pytest.raises(Reject, match="no room"):
        spread([pool], 10, [(0, 0)])
