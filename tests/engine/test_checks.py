import pytest
from support.pictures import on_white, square, words

from trueink.engine.visibility import check_visible
from trueink.errors import Reject
from trueink.legacy.legibility import check_legible
from trueink.picture import Gradient, Outline, path

TARGET = square(100, 100, 200, 200, id="target")
LABEL = words("AB", (150, 150))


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
        check_legible(on_white(behind, LABEL), {})
    report = check_legible(on_white(behind, square(120, 120, 180, 180, "#ffffff"), LABEL), {})
    assert report["text_legibility"] == {
        "label": {"count": 1, "min_cap_height_px": 20, "min_contrast": 21, "passed": True}
    }


def test_a_ring_around_text_is_not_behind_it():
    ring = path(Outline.ellipse((150, 150), 60), None, "#000000", 8)
    assert check_legible(on_white(ring, LABEL), {})["text_legibility"]["label"]["min_contrast"] == 21


def test_small_text_is_rejected():
    with pytest.raises(Reject, match="too small"):
        check_legible(on_white(words("AB", (50, 50), 12.9)), {})


def test_a_mark_counts_by_its_outline_or_else_by_its_fill():
    outlined = square(9, 9, 50, 50, "#ffffee", stroke="#767676", id="mark")
    assert check_legible(on_white(outlined), {"mark": 3})["mark_contrast"] == {"mark": 4.54}
    with pytest.raises(Reject, match="mark is too faint"):
        check_legible(on_white(square(9, 9, 50, 50, opacity=0.1, id="mark")), {"mark": 1.5})
