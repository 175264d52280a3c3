import pytest
from support.pictures import on_white, square

from trueink import DataError
from trueink.frames import ANNOTATION_TYPES
from trueink.picture import Outline, path
from trueink.records.annotation import Anchor, annotate, annotation_from

A, B = square(0, 0, 10, 20, id="a"), square(100, 0, 110, 20, id="b")
HOOK = path(Outline.line([(5, 5), (50, 5), (50, 70)]), None, "#000000", id="hook")
MARKS = {
    "bbox": (A, [0, 0, 10, 20], "a"),
    "point": (A, [5, 10], "a"),
    "segment": ((Anchor(HOOK, "end"), B), [[50, 70], [105, 10]], ["hook", "b"]),
}
GROUPINGS = {
    "one": lambda mark: mark,
    "set": lambda mark: [mark, mark],
    "sequence": lambda mark: [mark],
    "map": lambda mark: {"role": mark},
    "set_map": lambda mark: {"role": [mark], "empty": []},
}


@pytest.mark.parametrize("kind", ANNOTATION_TYPES)
def test_every_type_follows_from_its_witnesses_and_again_from_their_ids(kind):
    mark, grouping = ANNOTATION_TYPES[kind]
    witnesses, value, ids = map(GROUPINGS[grouping], MARKS[mark])
    annotation = annotate(kind, witnesses)
    assert (annotation.value, annotation.ids) == (value, ids)
    record = {
        "annotation_gt": {"type": kind},
        "witness_ids": ids,
        "trace": {"projected_annotation": {"anchors": annotation.anchors}},
    }
    assert annotation_from(on_white(A, B, HOOK), record) == value
    with pytest.raises(DataError, match="no element"):
        annotation_from(on_white(), record)


def test_anchors_name_a_paths_vertices_and_never_its_controls():
    assert [Anchor(HOOK, name).point for name in ("start", "vertex-1")] == [(5, 5), (50, 5)]
    assert Anchor(path(Outline.ellipse((0, 0), 5), "#000000"), "vertex-1").point == (0, 5)
    with pytest.raises(DataError, match="no anchor"):
        _ = Anchor(HOOK, "vertex-3").point


@pytest.mark.parametrize(("rivals", "radius"), [([B.centre], 50), ([], 80), ([B.centre, (7, 10)], 8)])
def test_a_points_radius_is_half_way_to_its_nearest_rival_within_limits(rivals, radius):
    assert annotate("point", Anchor(A, rivals=rivals)).radii == radius


def test_an_anchors_reach_limits_its_radius():
    assert [annotate("point", Anchor(A, rivals=[B.centre], reach=reach)).radii for reach in (20, 70)] == [20, 50]
