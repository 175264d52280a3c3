import math

import numpy as np
import pytest

from trueink.kit import icons
from trueink.kit.icon_shapes import DRAWINGS
from trueink.kit.rng import Rng
from trueink.kit.themes import ALL_THEMES, NAMED_COLORS, load_theme
from trueink.picture import Box, Outline, Picture, contrast, path, raster
from trueink.picture.paint import channels
from trueink.picture.writer import write_svg
from trueink.wording.slots import fill

SNOW = load_theme("snow")


def test_the_frozen_set_and_its_families_name_real_drawings():
    assert len(set(icons.SHAPE_SET_1)) == len(icons.SHAPE_SET_1) >= 32
    assert set(icons.SHAPE_SET_1) <= set(DRAWINGS)
    assert set().union(*icons.LOOK_ALIKES) <= {*DRAWINGS, *NAMED_COLORS}


@pytest.mark.parametrize("shape", DRAWINGS)
def test_an_icon_has_its_size_and_its_weight_near_its_spot(shape):
    icon = icons.icon(shape, "red", (100.1, 200.4), 70, "flat", SNOW, "icon-0")
    assert math.dist(icon.centre, (100.1, 200.4)) < 0.2
    assert [4 * edge % 1 for edge in icon.box] == pytest.approx([0.5] * 4, abs=0.1)
    assert max(icon.box.width, icon.box.height) == pytest.approx(70, abs=0.3)
    assert math.dist(icon.geometry.convex_hull.centroid.coords[0], icon.centre) < 7


@pytest.mark.parametrize("shape", DRAWINGS)
def test_the_named_colour_is_the_nearest_to_most_of_an_icon(shape):
    """In every fill, judged among the colours that may share its picture."""
    for number, (color, treatment) in enumerate(zip(NAMED_COLORS, icons.FILLS * 3, strict=False)):
        icon = icons.icon(shape, color, (32, 32), 62, treatment, SNOW, f"icon-{number}")
        picture = Picture(64, 64, (path(Outline.rect(Box(0, 0, 64, 64)), "#ffffff"), icon))
        pixels = np.asarray(raster.to_image(write_svg(picture), 64, 64), dtype=float).reshape(-1, 3)
        ink = pixels[pixels.min(axis=1) < 235]
        near = np.linalg.norm(ink - channels(NAMED_COLORS[color]), axis=1) < 75
        assert near.mean() > 0.33, (color, treatment)


@pytest.mark.parametrize("theme", [load_theme(name) for name in ALL_THEMES], ids=ALL_THEMES)
def test_every_outline_reaches_three_to_one(theme):
    for color in NAMED_COLORS:
        for shape in DRAWINGS:
            first = icons.icon(shape, color, (50, 50), 62, "flat", theme, "icon-0").paths[0]
            assert contrast(first.paint.stroke, theme.panel) >= 3


def test_no_draw_holds_two_look_alikes_and_every_name_is_drawn():
    seen = set()
    for seed in range(300):
        shapes, colors = icons.distinct_shapes(Rng(seed), 15), icons.distinct_colors(Rng(seed))
        assert len(set(shapes)) == 15 and len(set(colors)) >= 4
        assert all(len(family & {*shapes, *colors}) <= 1 for family in icons.LOOK_ALIKES)
        seen.update(shapes, colors[:4])
    assert seen == {*icons.SHAPE_SET_1, *NAMED_COLORS}


def test_irregular_names_have_their_plurals():
    irregular = [shape for shape in DRAWINGS if shape.endswith(("s", "sh", "ch", "x", "f", "ly"))]
    assert [fill("{shape:plural}", {"shape": shape}) for shape in irregular] == [
        "butterflies",
        "cacti",
        "fish",
        "leaves",
    ]
