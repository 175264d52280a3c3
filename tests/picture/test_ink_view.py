"""What a scene's reader can and cannot learn."""

import numpy as np
import pytest
from support.pictures import on_white, square, stock_pixels, words

from trueink.errors import Misread
from trueink.kit.themes import ALL_FONTS
from trueink.picture import Gradient, Ink, certify, group
from trueink.picture.ink import family_of
from trueink.picture.writer import write_svg


def test_a_family_is_an_id_without_its_numbers_and_capitals():
    ids = ("lamp-A-base", "cell-3-4", "sector-BAD", "option-A-cell-0", "header")
    assert [family_of(id) for id in ids] == ["lamp-base", "cell", "sector", "option-cell", "header"]


def test_marks_come_by_place_and_never_by_drawing_order():
    ink = Ink(
        on_white(square(50, 0, 60, 9, id="bar-0"), square(0, 20, 9, 30, id="bar-1"), square(0, 0, 9, 9, id="bar-2"))
    )
    assert [mark.box[:2] for mark in ink.all("bar")] == [(0, 0), (0, 20), (50, 0)]
    assert ink.all("bar")[0].lies_over(ink.all("bar")[1])
    with pytest.raises(Misread, match="expected one bar, but found 3"):
        ink.one("bar")


def test_only_certified_facts_are_seen():
    drawn = certify(square(0, 0, 9, 9, value=7), shape="square")
    card = Ink(on_white(group([drawn, words("real", (50, 50))], id="card", text="claimed"))).one("card")
    assert (card.text, card.fact("shape")) == ("real", "square")
    with pytest.raises(Misread, match="certified fact 'value' 0 times"):
        card.fact("value")


@pytest.mark.parametrize("font", ALL_FONTS)
def test_certified_text_is_what_its_pixels_show(font):
    """Each character is matched, by its pixels alone, with the same font as FreeType draws it."""
    from PIL import Image, ImageDraw, ImageFont

    from trueink.resources import FONTS

    def thumbnail(image):
        return np.asarray(image.crop(image.getbbox()).resize((24, 24)), dtype=float)

    def by_freetype(character):
        image = Image.new("L", (160, 160))
        ImageDraw.Draw(image).text((20, 10), character, 255, face)
        return thumbnail(image)

    face = ImageFont.truetype(next((FONTS / font).glob("*.[ot]tf")), 90)
    known = {character: by_freetype(character) for character in "23456789ABEFHKMagm"}
    for character in known:
        picture = on_white(words(character, (60, 60), 60, font=font, id="label"), size=(120, 120))
        ours = thumbnail(Image.fromarray(255 - stock_pixels(write_svg(picture), 120, 120, "L")))
        assert min(known, key=lambda each: np.abs(known[each] - ours).sum()) == Ink(picture).one("label").text


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: square(0, 0, 9, 9, id="bar-North Sea"), "The id 'bar-North Sea'"),
        (lambda: group([square(0, 0, 9, 9)], id="3d"), "The id '3d'"),
        (lambda: square(0, 0, 9, 9, id="gradient-0"), "The id 'gradient-0'"),
        (lambda: square(0, 0, 9, 9, "red", id="bar"), "Path 'bar': The colour 'red'"),
        (lambda: square(0, 0, 9, 9, stroke="#fff"), "The colour '#fff'"),
        (lambda: Gradient.of((0, 0, 9), "#000000", "white"), "The colour 'white'"),
        (lambda: words(" ", (0, 0), id="title"), "The label text 'title' is empty"),
    ],
)
def test_a_bad_id_colour_or_text_is_refused_where_it_is_made(make, said):
    with pytest.raises(ValueError, match=said):
        make()
