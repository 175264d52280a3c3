"""Chromium draws our SVGs as CairoSVG does, and measures their elements as we do."""

import io

import numpy as np
import pytest
from PIL import Image
from support.browser import browser, find_chromium  # noqa: F401
from support.scenes import a_task_of_every_scene

import trueink
from trueink.picture import Box, Paint, geometry
from trueink.picture.reader import read_svg

CHANNEL_TOLERANCE = 32
MAX_SHARE_OFF = 0.005
MAX_BOX_ERROR_PX = 0.05
BOXES = """[...document.querySelectorAll("g, path")].map(element => {
    const box = element.getBBox();
    return [box.x, box.y, box.x + box.width, box.y + box.height].join(" ");
}).join(" ")"""


@pytest.fixture(scope="module")
def page(browser):  # noqa: F811
    return browser.new_page(viewport={"width": 1344, "height": 1120})


def show(page, svg):
    page.set_content(f'<body style="margin:0">{svg}')


def share_off(page, image):
    png = page.screenshot(clip={"x": 0, "y": 0, "width": image.width, "height": image.height}, full_page=True)
    gap = np.abs(np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=np.int16) - np.asarray(image))
    return (gap.max(axis=2) > CHANNEL_TOLERANCE).mean()


def box_error(page, picture):
    """The worst gap, over every path and group, between `getBBox` and our bounds without the stroke."""
    unstroked = geometry.bounds([path.outline for path in picture.paths], [Paint()] * len(picture.paths))
    ours = [Box.enclosing(unstroked[picture.position(path)] for path in element.paths) for element in picture.walk()]
    return np.abs(np.array(page.evaluate(BOXES).split(), dtype=float).reshape(-1, 4) - ours).max()


@a_task_of_every_scene
def test_chromium_agrees(page, entry):
    sample = trueink.generate(entry.id, seed=1)
    show(page, sample.svg)
    assert share_off(page, sample.image()) < MAX_SHARE_OFF
    assert box_error(page, read_svg(sample.svg)) < MAX_BOX_ERROR_PX


def test_a_picture_moved_by_one_pixel_disagrees(page):
    sample = trueink.generate("code_output_label", seed=1)
    show(page, sample.svg.replace('viewBox="0 0', 'viewBox="1 0'))
    assert share_off(page, sample.image()) > MAX_SHARE_OFF


def test_one_moved_path_disagrees(page):
    sample = trueink.generate("code_output_label", seed=1)
    show(page, sample.svg.replace('d="M0 0L', 'd="M-0.2 0L', 1))
    assert box_error(page, read_svg(sample.svg)) > MAX_BOX_ERROR_PX


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_without_chromium_tests_skip_but_fail_in_ci(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="Chromium is not on PATH") as raised:
        find_chromium()
    assert raised.type is outcome
