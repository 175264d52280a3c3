import pytest

from trueink.kit.themes import ALL_THEMES, THEME_SET_1, load_theme
from trueink.picture import contrast


@pytest.mark.parametrize("name", ALL_THEMES)
def test_a_themes_text_colours_read_on_all_its_surfaces(name):
    theme = load_theme(name)
    surfaces = [theme.page, theme.panel, theme.card]
    assert min(contrast(theme.ink, surface) for surface in surfaces + theme.tints) >= 4.5
    assert min(contrast(theme.accent, surface) for surface in [*surfaces, theme.on_accent]) >= 4.5
    assert contrast(theme.shadow, theme.floor) >= 3


def test_seeds_draw_light_and_dark_themes():
    assert {load_theme(name).dark for name in THEME_SET_1} == {True, False}
