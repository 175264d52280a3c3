"""The tolerance lets other shading of edges by, and catches the smallest real changes."""

import numpy as np
import pytest
from PIL import Image

from trueink.checks.golden.compare import MAX_PIXELS_OFF
from trueink.kit.themes import ALL_FONTS
from trueink.picture import Box, Outline, Picture, load_font, path, text
from trueink.picture.compare import pixels_off
from trueink.picture.raster import to_image
from trueink.picture.writer import write_svg

FAINTEST_INK = "#767676"


def drawn(element, scale=1):
    page = path(Outline.rect(Box(0, 0, 60, 40)), "#ffffff")
    return to_image(write_svg(Picture(60, 40, (page, element))), 60 * scale, 40 * scale)


def letter(character, font, x=30):
    return text(character, (x, 20), load_font(font), 13, FAINTEST_INK, role="label")


def differs(expected, actual):
    return pixels_off(expected, actual).sum() > MAX_PIXELS_OFF


@pytest.mark.parametrize("font", ALL_FONTS)
def test_one_small_faint_letter_changed_or_moved(font):
    for old, new in ("EF", "OQ", "CG", "PR", "ce", "il", "38"):
        assert differs(drawn(letter(old, font)), drawn(letter(new, font))), (old, new)
    assert differs(drawn(letter("I", font)), drawn(letter("I", font, x=31)))


def test_a_faint_dot_moved_by_one_pixel():
    assert differs(*(drawn(path(Outline.ellipse((x, 20), 2), "#d0d0d0")) for x in (30, 31)))


def test_a_slight_change_of_flat_colour():
    assert differs(*(drawn(path(Outline.ellipse((30, 20), 8), fill)) for fill in ("#808080", "#808086")))


def test_edges_shaded_another_way_and_rounding_pass():
    disc = path(Outline.ellipse((30.3, 20.6), 14), "#808080")
    assert np.abs(np.asarray(drawn(disc), dtype=int) - drawn(disc, 8).reduce(8)).max() > 0
    assert not differs(drawn(disc), drawn(disc, 8).reduce(8))
    assert not differs(drawn(disc), Image.eval(drawn(disc), lambda value: value - 2))


def test_another_size():
    assert differs(drawn(letter("A", "go")), drawn(letter("A", "go"), 2))
