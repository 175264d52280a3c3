import random

import pytest
import shapely

from trueink.errors import Reject
from trueink.kit.labels import Room, around
from trueink.picture import Box

PAGE = Box(0, 0, 200, 200)


def test_a_box_is_free_just_when_shapely_finds_it_off_the_line():
    rng, outcomes = random.Random(1), set()
    for _ in range(500):
        line = [(rng.uniform(0, 200), rng.uniform(0, 200)) for _ in range(3)]
        box = Box.around((rng.uniform(40, 160), rng.uniform(40, 160)), rng.uniform(5, 60), rng.uniform(5, 30))
        room = Room(PAGE, gap=3)
        room.block_line(line)
        outcomes.add(room.is_free(box))
        assert room.is_free(box) == shapely.box(*box.grown(3)).disjoint(shapely.LineString(line))
    assert outcomes == {True, False}


def test_labels_take_the_first_free_place_until_none_is_left():
    room, extent = Room(PAGE), (40, 14)
    room.block_line([(100, 0), (100, 95)])
    centres = list(around((100, 100), extent, (270, 0, 180), [6]))
    assert room.place(extent, centres) == pytest.approx(Box(106, 93, 146, 107))
    assert room.place(extent, centres) == pytest.approx(Box(54, 93, 94, 107))
    with pytest.raises(Reject, match="no room for a name"):
        room.place(extent, centres, "a name")


def test_a_label_stays_within_the_bounds():
    assert Room(PAGE).place((40, 14), [(190, 100), (170, 100)]).centre == (170, 100)
