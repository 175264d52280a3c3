import pytest
from support.pictures import words

from trueink.kit.themes import ALL_FONTS, FONT_SET_1

SYMBOLS = "∠△θπ°√∥⊥\N{MINUS SIGN}×→≤≈Ω²₁"


@pytest.mark.parametrize("font", ALL_FONTS)
def test_every_font_draws_each_symbol_at_the_size_of_its_capitals(font):
    drawn = [words(symbol, (50, 50), size=20, font=font) for symbol in SYMBOLS]
    assert len({each.outline.xy.tobytes() for each in drawn}) == len(SYMBOLS)
    assert all(5 < max(each.box.width, each.box.height) < 32 for each in drawn)


def test_a_borrowed_symbol_is_alike_in_every_font_and_makes_room_for_itself():
    assert len({round(words("∠", (50, 50), font=font).box.height, 1) for font in ALL_FONTS}) == 1
    assert words("∠A", (50, 50)).box.width > words("∠", (50, 50)).box.width + words("A", (50, 50)).box.width


def test_the_symbols_are_no_font_to_choose():
    assert ALL_FONTS == FONT_SET_1
