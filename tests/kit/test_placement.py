from itertools import combinations

import numpy as np
import pytest

from trueink.errors import Reject
from trueink.kit.placement import random_spots, room, spread, uniforms
from trueink.kit.rng import Rng
from trueink.picture import Box

AREA = Box(100, 50, 700, 450)


def test_uniforms_follow_the_stream_and_stay_strictly_between_0_and_1():
    values = uniforms(Rng(1), 200, 1000)
    assert np.array_equal(values, uniforms(Rng(1), 200, 1000))
    assert not np.array_equal(values, uniforms(Rng(2), 200, 1000))
    assert 0 < values.min() < 0.001 and 0.999 < values.max() < 1


def test_random_spots_fill_their_area():
    spots = random_spots(Rng(0), AREA, 5000)
    reached = Box(spots.real.min(), spots.imag.min(), spots.real.max(), spots.imag.max())
    assert AREA.contains(reached) and reached.contains(AREA.grown(-2))


def test_room_is_the_side_of_squares_that_would_touch():
    assert room(np.array([30 + 40j, 95 + 0j]), [0j, 100 + 0j]).tolist() == [40, 5]


def test_spread_keeps_squares_apart_from_each_other_and_from_those_taken():
    taken = [400 + 250j]
    spots = spread([random_spots(Rng(3), AREA, 400)] * 15, 80, taken, tries=3)
    squares = [Box.around((spot.real, spot.imag), 80, 80) for spot in spots + taken]
    assert len(spots) == 15
    assert not any(a.overlaps(b) for a, b in combinations(squares, 2))


def test_more_tries_pick_a_roomier_spot():
    pool = np.array([5, 20, 90, 300], dtype=complex)
    assert [spread([pool], 10, [0j], tries) for tries in (1, 2, 3)] == [[20], [90], [300]]


@pytest.mark.parametrize("pool", [[], [5 + 5j]])
def test_a_pool_without_room_is_rejected(pool):
    with pytest.raises(Reject, match="no room"):
        spread([np.array(pool, dtype=complex)], 10, [0j])
