import pytest
from support.pictures import on_white, square, words

from trueink.engine.clearance import check_clear
from trueink.engine.legibility import check_marks, check_texts, texts
from trueink.engine.visibility import check_unburied, check_visible
from trueink.errors import Reject
from trueink.picture import Gradient, Outline, group, path

TARGET = square(100, 100, 200, 200, id="target")
LABEL = words("AB", (150, 150))


def legible(*elements, **options):
    picture = on_white(*elements)
    return check_texts(picture, texts(picture), **options)


def clear(*elements, own_lines=()):
    picture = on_white(*elements)
    check_clear(picture, texts(picture), own_lines)


def line(*points, **options):
    return path(Outline.line(points), None, "#dddddd", 2, **options)


@pytest.mark.parametrize(
    ("cover", "reason"),
    [
        (square(120, 120, 160, 160), "is hidden"),
        (square(90, 90, 210, 103), "edge is hidden"),
        (square(0, 0, 400, 300), "is hidden"),
    ],
)
def test_a_covered_element_is_rejected_unless_the_overlap_is_declared(cover, reason):
    with pytest.raises(Reject, match=reason):
        check_visible(on_white(TARGET, cover), [TARGET])
    check_visible(on_white(cover, TARGET), [TARGET])
    check_visible(on_white(TARGET, cover), [TARGET], overlaps=[cover])


def test_a_small_cover_passes_and_a_crop_does_not():
    check_visible(on_white(TARGET, square(120, 120, 150, 150)), [TARGET])
    with pytest.raises(Reject, match="cropped"):
        check_visible(on_white(TARGET, size=(199, 300)), [TARGET])


@pytest.mark.parametrize(
    "behind",
    [
        square(100, 100, 200, 200, "#444444"),
        square(150, 100, 200, 200, "#444444"),
        square(100, 100, 200, 200, "#000000", opacity=0.7),
        square(100, 100, 200, 200, Gradient.of((100, 0, 200, 0), "#ffffff", "#222222")),
        path(Outline.line([(0, 0), (300, 300)]), None, "#222222"),
    ],
)
def test_text_is_rejected_for_what_lies_behind_it_unless_that_is_buried(behind):
    with pytest.raises(Reject, match="label text is too faint"):
        legible(behind, LABEL)
    report = legible(behind, square(120, 120, 180, 180, "#ffffff"), LABEL)
    assert report == {"label": {"count": 1, "min_cap_height_px": 20, "min_contrast": 21, "passed": True}}


def test_a_ring_around_text_is_not_behind_it():
    ring = path(Outline.ellipse((150, 150), 60), None, "#000000", 8)
    assert legible(ring, LABEL)["label"]["min_contrast"] == 21


@pytest.mark.parametrize(("least", "dense"), [(13, False), (10, True)])
def test_small_text_is_rejected(least, dense):
    assert legible(words("AB", (50, 50), least), dense=dense)["label"]["min_cap_height_px"] == least
    with pytest.raises(Reject, match="too small"):
        legible(words("AB", (50, 50), least - 0.1), dense=dense)


def test_a_mark_counts_by_its_best_path_against_the_fill_behind_it():
    outlined = square(9, 9, 50, 50, "#ffffee", stroke="#767676", id="mark")
    assert check_marks(on_white(outlined), {"mark": 3}) == {"mark": 4.54}
    card = group([square(9, 9, 50, 50, "#ffffee"), square(20, 20, 30, 30)], id="mark")
    assert check_marks(on_white(card), {"mark": 3}) == {"mark": 21}
    for faint in (
        [square(9, 9, 50, 50, opacity=0.1, id="mark")],
        [square(0, 0, 99, 99), square(9, 9, 50, 50, id="mark")],
    ):
        with pytest.raises(Reject, match="family mark is too faint"):
            check_marks(on_white(*faint), {"mark": 1.5})


def test_a_mark_is_rejected_if_it_is_wholly_buried_or_off_the_canvas():
    check_unburied(on_white(TARGET, square(90, 90, 190, 210)), [TARGET])
    check_unburied(on_white(TARGET, square(90, 90, 210, 210, opacity=0.3)), [TARGET])
    with pytest.raises(Reject, match="buried"):
        check_unburied(on_white(TARGET, square(90, 90, 210, 210)), [TARGET])
    with pytest.raises(Reject, match="off the canvas"):
        check_unburied(on_white(TARGET, size=(90, 300)), [TARGET])


def test_texts_keep_two_pixels_apart():
    clear(LABEL, words("HH", (150, 172.5)))
    with pytest.raises(Reject, match="two texts"):
        clear(LABEL, words("HH", (150, 171.5)))


def test_turned_texts_are_measured_by_their_shapes_and_not_their_boxes():
    first, second = (words("A long label", (x, 150), 14, turn=-45) for x in (150, 185))
    assert first.box.overlaps(second.box)
    clear(first, second)


def test_text_keeps_clear_of_a_line_unless_it_is_its_own_or_behind_a_plate():
    near = line((100, 162.5), (200, 162.5))
    clear(line((100, 163.5), (200, 163.5)), LABEL)
    clear(near, LABEL, own_lines=[near])
    clear(near, square(120, 130, 180, 170, "#ffffff"), LABEL)
    for order in ((near, LABEL), (LABEL, near), (square(120, 130, 180, 170, "#ffffff"), near, LABEL)):
        with pytest.raises(Reject, match="touches a line"):
            clear(*order)
