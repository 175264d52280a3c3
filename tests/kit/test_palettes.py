"""Palettes as a red-green colour-blind reader sees them, simulated as by Machado, Oliveira and Fernandes (2009)."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from trueink.kit.palettes import ink_on, palettes, standing_out
from trueink.picture import contrast
from trueink.picture.paint import channels

VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# In CIELAB, where about 2.3 is just noticeable.
PLAINLY_DIFFERENT = 20
COLORED = [(name, page) for name in palettes() if name != "greys" for page in ("light", "dark")]


def differences(colors, vision):
    shares = np.array([channels(color) for color in colors]) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    xyz = (linear @ np.transpose(VISIONS[vision])).clip(0, 1) @ TO_XYZ.T / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return pdist(np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)]))


@pytest.mark.parametrize(("name", "page"), COLORED)
def test_any_two_colours_differ_plainly_in_every_vision(name, page):
    assert len(palettes()[name][page]) == 6
    assert min(differences(palettes()[name][page], vision).min() for vision in VISIONS) >= PLAINLY_DIFFERENT


def test_the_simulation_confuses_red_with_green():
    red_and_green = ["#d62728", "#2ca02c"]
    assert differences(red_and_green, "usual") > 100
    assert differences(red_and_green, "deuteranopia") < PLAINLY_DIFFERENT


@pytest.mark.parametrize("page", ["light", "dark"])
def test_neighbouring_greys_differ_plainly(page):
    assert all(differences(pair, "usual") >= PLAINLY_DIFFERENT for pair in pairwise(palettes()["greys"][page]))


def test_every_colour_takes_text_and_an_edge_that_stands_out():
    for color in {color for pages in palettes().values() for colors in pages.values() for color in colors}:
        assert contrast(ink_on(color), color) >= 4.5
        assert all(contrast(standing_out(color, page), page) >= 3 for page in ("#ffffff", "#323234"))
    assert standing_out("#0b62a4", "#ffffff") == "#0b62a4"
