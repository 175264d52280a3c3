import math
from itertools import cycle

import numpy as np
import pytest

from trueink.kit.rng import Rng
from trueink.kit.themes import ALL_THEMES, NAMED_COLORS, load_theme
from trueink.picture import Box, Outline, Picture, contrast, path, raster
from trueink.picture.paint import channels
from trueink.picture.writer import write_svg
from trueink.tasks.icons import names
from trueink.tasks.icons.icon import FILLS, _layers, icon
from trueink.tasks.icons.shapes import DRAWINGS
from trueink.wording.slots import fill

SNOW = load_theme("snow")


def test_the_frozen_set_and_its_families_name_real_drawings():
    assert len(set(names.SHAPE_SET_1)) == len(names.SHAPE_SET_1) >= 32
    assert set(names.SHAPE_SET_1) <= set(DRAWINGS)
    assert set().union(*names.LOOK_ALIKES) <= {*DRAWINGS, *NAMED_COLORS}


@pytest.mark.parametrize("shape", DRAWINGS)
def test_an_icon_has_its_size_and_its_weight_near_its_spot(shape):
    drawn = icon(shape, "red", (100.1, 200.4), 70, "flat", SNOW, "icon-0")
    assert math.dist(drawn.centre, (100.1, 200.4)) < 0.2
    assert [4 * edge % 1 for edge in drawn.box] == pytest.approx([0.5] * 4, abs=0.1)
    assert max(drawn.box.width, drawn.box.height) == pytest.approx(70, abs=0.3)
    assert math.dist(drawn.geometry.convex_hull.centroid.coords[0], drawn.centre) < 7


@pytest.mark.parametrize("shape", DRAWINGS)
def test_the_named_colour_is_the_nearest_to_most_of_an_icon(shape):
    """In every fill, judged among the colours that may share its picture."""
    for number, (color, treatment) in enumerate(zip(NAMED_COLORS, FILLS * 3, strict=False)):
        drawn = icon(shape, color, (32, 32), 62, treatment, SNOW, f"icon-{number}")
        picture = Picture(64, 64, (path(Outline.rect(Box(0, 0, 64, 64)), "#ffffff"), drawn))
        pixels = np.asarray(raster.to_image(write_svg(picture), 64, 64), dtype=float).reshape(-1, 3)
        ink = pixels[pixels.min(axis=1) < 235]
        near = np.linalg.norm(ink - channels(NAMED_COLORS[color]), axis=1) < 75
        assert near.mean() > 0.33, (color, treatment)


@pytest.mark.parametrize("theme", [load_theme(name) for name in ALL_THEMES], ids=ALL_THEMES)
def test_every_outline_reaches_three_to_one(theme):
    for color in NAMED_COLORS:
        for shape in DRAWINGS:
            first = icon(shape, color, (50, 50), 62, "flat", theme, "icon-0").paths[0]
            assert contrast(first.paint.stroke, theme.panel) >= 3


def test_no_draw_holds_two_look_alikes_and_every_name_is_drawn():
    seen = set()
    for seed in range(300):
        shapes, colors = names.distinct_shapes(Rng(seed), 15), names.distinct_colors(Rng(seed))
        assert len(set(shapes)) == 15 and len(set(colors)) >= 4
        assert all(len(family & {*shapes, *colors}) <= 1 for family in names.LOOK_ALIKES)
        seen.update(shapes, colors[:4])
    assert seen == {*names.SHAPE_SET_1, *NAMED_COLORS}


def test_shapes_that_join_a_picture_are_unlike_those_in_it():
    joining = {shape for seed in range(20) for shape in names.distinct_shapes(Rng(seed), 43, beside={"sun"})}
    assert set(names.SHAPE_SET_1) - joining == {"sun", "flower", "gear", "star"}


def pixels_of(elements, side=72):
    picture = Picture(side, side, (path(Outline.rect(Box(0, 0, side, side)), "#ffffff"), *elements))
    return np.asarray(raster.to_image(write_svg(picture), side, side), dtype=float).reshape(-1, 3)


def silhouette(shape):
    """The drawing of this name in plain black, made without `icon`."""
    layers = [(ink, outline.placed((36, 36), 66 - 2.3)) for ink, outline in _layers(shape)[0]]
    black = [
        path(outline, None if ink in ("wire", "line", "gleam") else "#000000", "#000000", 2.3)
        for ink, outline in layers
    ]
    return pixels_of(black).min(axis=1) < 235


def test_the_certified_shape_and_colour_are_those_that_the_pixels_show():
    silhouettes = {shape: silhouette(shape) for shape in DRAWINGS}
    palette = np.array([channels(code) for code in NAMED_COLORS.values()])
    for shape, color, treatment in zip(DRAWINGS, cycle(NAMED_COLORS), cycle(FILLS)):
        drawn = icon(shape, color, (36, 36), 66, treatment, SNOW, "icon-0")
        pixels = pixels_of([drawn])
        inked = pixels.min(axis=1) < 235
        seen_shape = min(silhouettes, key=lambda name: (silhouettes[name] != inked).sum())
        distances = np.linalg.norm(pixels[inked, None] - palette, axis=2)
        seen_color = list(NAMED_COLORS)[(distances < 60).sum(axis=0).argmax()]
        assert {name: drawn.facts[name] for name in drawn.certified} == {"shape": seen_shape, "color": seen_color}


SINGULARS_AND_PLURALS = """
    an airplane, airplanes; an anchor, anchors; an apple, apples; an arrow, arrows; a bell, bells; a bone, bones;
    a book, books; a butterfly, butterflies; a cactus, cacti; a camera, cameras; a car, cars; a cat, cats;
    a cloud, clouds; a crown, crowns; an envelope, envelopes; a fish, fish; a flag, flags; a flower, flowers;
    a gear, gears; a ghost, ghosts; a heart, hearts; a house, houses; a key, keys; a leaf, leaves;
    a light bulb, light bulbs; a lightning bolt, lightning bolts; a moon, moons; a mug, mugs; a mushroom, mushrooms;
    a music note, music notes; a padlock, padlocks; a pencil, pencils; a rabbit, rabbits; a rocket, rockets;
    a sailboat, sailboats; a snail, snails; a star, stars; a sun, suns; a T-shirt, T-shirts; a tree, trees;
    a trophy, trophies; a turtle, turtles; an umbrella, umbrellas
"""


def test_every_shape_has_its_article_and_its_plural():
    worded = {fill("{shape:a}, {shape:plural}", {"shape": shape}) for shape in DRAWINGS}
    assert worded == {pair.strip() for pair in SINGULARS_AND_PLURALS.split(";")}
