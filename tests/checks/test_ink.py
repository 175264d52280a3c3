"""The ink check on a drawing whose bounds are plain to see."""

import io
import math

import cairosvg
import pytest
from PIL import Image

from trueink.checks.audit import ink
from trueink.frames import map_parts
from trueink.picture import Gradient, Outline, Picture, group, path
from trueink.picture.writer import write_svg

ELEMENTS = (
    group(
        [
            path(
                Outline.polygon([(20, 30), (60, 30), (60, 50), (20, 50)]),
                Gradient.of((20, 0, 60, 0), "#ff0000", "#0000ff"),
            ),
            path(Outline.line([(150, 80), (170, 80)]), None, "#000000", 10),
        ],
        id="pair",
    ),
    path(Outline.line([(10, 90), (90, 70)]), None, "#000000", 2, id="rod"),
    path(Outline.ellipse((100.3, 40.7), 17.2), "#000000", "#000000", 3, id="disc"),
    path(Outline.ellipse((50, 50), 5), "#000000", opacity=0, id="ghost"),
)


@pytest.fixture(autouse=True)
def plain_scaling(monkeypatch):
    def reframed(record, size, frame):
        kind, value = record["annotation_gt"].values()
        return {"annotation_gt": {"value": map_parts(kind, value, lambda part: [4 * number for number in part])}}

    monkeypatch.setattr(ink, "reframed", reframed)


def errors(kind, value, ids, anchors=None):
    record = {"width": 200, "height": 100, "annotation_gt": {"type": kind, "value": value}, "witness_ids": ids}
    record["trace"] = {"projected_annotation": {"anchors": anchors}}
    return ink.ink_errors(write_svg(Picture(200, 100, ELEMENTS)), record)


def test_a_true_box_and_point():
    assert errors("bbox", [20, 30, 175, 85], "pair") == [0, 0]
    assert errors("point", [97.5, 57.5], "pair", "centre") == [0, 0]
    assert errors("bbox_set", [], []) == [0, 0]


def test_the_window_hides_no_ink_outside_the_box():
    assert errors("bbox", [20, 30, 60, 50], "pair") == [115, 460]


def test_the_window_gives_the_bounds_of_the_whole_canvas():
    png = cairosvg.svg2png(write_svg(Picture(200, 100, ELEMENTS[2:3])).encode(), scale=4)
    assert errors("bbox", [edge / 4 for edge in Image.open(io.BytesIO(png)).getbbox()], "disc")[1] == 0


def test_the_ends_of_a_segment_lie_on_ink():
    assert errors("segment", [[10, 90], [90, 70]], ["rod", "rod"], ["start", "end"]) == [0, 0]
    assert errors("segment", [[10, 90], [95, 70]], ["rod", "rod"], ["start", "end"]) == [4, 16]


@pytest.mark.parametrize("id", ["ghost", "absent"])
def test_a_witness_without_ink(id):
    assert errors("bbox", [45, 45, 55, 55], id) == [math.inf, math.inf]
