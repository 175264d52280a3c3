import math

import numpy as np
import pytest
import shapely
from support.pictures import on_white, square, stock_pixels, words

from trueink import UsageError
from trueink.kit.themes import ALL_FONTS
from trueink.picture import Box, Outline, Picture, contrast, geometry, group, path
from trueink.picture.writer import write_svg

SHAPES = {
    "a sharp stroked tip": path(Outline.polygon([(50, 50), (350, 60), (50, 70)]), "#ff0000", "#000000", 6),
    "an open curve": path(Outline.arc((200, 150), 100, 20, 250), None, "#000000", 9),
    "a turned ellipse": path(Outline.ellipse((0, 0), 120, 30).placed((200, 150), turn=33), "#000000"),
    "a rounded box": path(Outline.rect(Box(20.3, 30.7, 300, 200), 25), "#000000", "#000000", 1.5),
    "a self-crossing star": path(
        Outline.polygon(
            [(200 + 99 * math.sin(n * 0.8 * math.pi), 150 - 99 * math.cos(n * 0.8 * math.pi)) for n in range(5)]
        ),
        "#000000",
        "#000000",
        2,
    ),
    **{f"text in {font}": words("B8 gQ", (200, 150), 60, font=font) for font in ALL_FONTS},
}


@pytest.mark.parametrize("name", SHAPES)
def test_geometry_is_the_ink(name):
    element = SHAPES[name]
    alpha = stock_pixels(write_svg(Picture(400, 300, (element,))), 1600, 1200, "RGBA")[..., 3]
    rows, columns = np.nonzero(alpha)
    ink_box = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
    assert np.multiply(element.box, 4) == pytest.approx(ink_box, abs=1)
    assert element.geometry.bounds == pytest.approx(element.box, abs=0.05)
    assert element.geometry.area == pytest.approx(alpha.sum() / 255 / 16, rel=0.01)


def test_rings_fill_by_the_nonzero_rule():
    outer, inner = Box(0, 0, 10, 10).corners, Box(2, 2, 8, 8).corners
    assert path(Outline.polygon([outer, inner]), "#000000").geometry.area == 100
    assert path(Outline.polygon([outer, inner[::-1]]), "#000000").geometry.area == 64


def test_shapely_geometry_becomes_an_outline_with_its_holes():
    ring = shapely.box(0, 0, 10, 10).difference(shapely.box(2, 2, 8, 8))
    assert path(Outline.of_geometry(ring), "#000000").geometry.equals(ring)
    assert Outline.of_geometry(shapely.LineString([(0, 0), (3, 4)])) == Outline.line([(0, 0), (3, 4)])


def test_a_group_covers_its_members():
    pair = group([square(0, 0, 10, 10), square(20, 5, 30, 40)])
    assert (pair.box, pair.centre, pair.geometry.area) == ((0, 0, 30, 40), (15, 20), 450)


def test_points_round_once_and_stay_put():
    element = path(Outline.line([(0.004, 1.236), (5, 5)]), None, "#000000")
    assert element.outline.xy[0].tolist() == [0, 1.24]
    with pytest.raises(ValueError, match="read-only"):
        element.outline.xy[0] = 1


def test_find_takes_one_word_after_the_prefix_and_facts():
    picture = on_white(*(square(0, 0, 5, 5, id=id, lit=id == "lamp-B") for id in ("lamp-A", "lamp-A-base", "lamp-B")))
    assert [lamp.id for lamp in picture.find("lamp")] == ["lamp-A", "lamp-B"]
    assert [lamp.id for lamp in picture.find("lamp", lit=True)] == ["lamp-B"]


def test_an_id_is_used_once():
    with pytest.raises(ValueError, match="Two elements"):
        on_white(square(0, 0, 5, 5, id="a"), square(0, 0, 5, 5, id="a"))["a"]


@pytest.mark.parametrize("font", ALL_FONTS)
def test_capitals_are_as_tall_as_asked(font):
    assert min(words(letter, (50, 50), 20, font=font).box.height for letter in "ABCDEFHKLNPRTVXY") >= 19.5
    assert words("H", (50, 50), 20, font=font).box.height == pytest.approx(20, abs=0.3)


def test_a_missing_glyph_is_an_error():
    with pytest.raises(UsageError, match="no glyph for '漢'"):
        words("漢", (0, 0))


def test_contrast_is_that_of_wcag():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


def test_the_part_of_an_outline_near_some_windows_fills_them_as_the_whole_does():
    outline = Outline.join(Outline.ellipse((10 * step, 0), 7) for step in range(12))
    windows = np.array([(33, -9, 47, 9), (88, 0, 89, 1)])
    part = geometry.near(outline, windows)
    assert part.ops.count("M") == 5
    whole, ours = (shapely.intersection(each, shapely.box(*windows.T)) for each in geometry.regions([outline, part]))
    assert shapely.area(ours) == pytest.approx(shapely.area(whole))


@pytest.mark.parametrize("seed", range(3))
def test_what_is_plainly_enclosed_is_enclosed_by_the_geometry_too(seed):
    rng, plain = np.random.default_rng(seed), 0
    for _ in range(300):
        box = Box.around(tuple(rng.uniform(50, 60, 2)), *rng.uniform(10, 90, 2))
        shapes = Outline.rect(box), Outline.rect(box, rng.uniform(0, 30)), Outline.ellipse(box.centre, *box[:2])
        outline, margin = shapes[rng.integers(3)].rounded(), rng.uniform(0, 2)
        # A window that reaches just as far as the quick test allows is the one most likely to poke out.
        window = (outline._core or box).grown(-margin - 0.051)
        if window.width > 0 and window.height > 0 and geometry.plainly_encloses(outline, window, margin):
            plain += 1
            assert geometry.regions([outline])[0].covers(shapely.box(*window.grown(margin)))
            assert not geometry.plainly_encloses(outline, window.grown(0.1), margin)
            assert not geometry.plainly_encloses(outline.placed((200, 0)), window, margin)
    assert plain > 200
