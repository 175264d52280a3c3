import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support.pictures import on_white, pixels, square, stock_pixels, words

from trueink import UsageError
from trueink.picture import Gradient, document, fastdraw, group
from trueink.picture.raster import scaled_size, to_image, to_png
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg

SVG = write_svg(
    on_white(
        group([square(20, 20, 200, 90, "#ffcc00", stroke="#112233", width=9, opacity=0.6)], id="card"),
        square(9, 99, 300, 280, Gradient.of((99, 150, 120), "#ff0000", ("#0000ff", 0.4)), opacity=0.8),
        words("Ink", (200, 150), 40),
    )
)


def test_our_subset_takes_the_short_cut_and_gives_stock_pixels(monkeypatch):
    monkeypatch.setattr(fastdraw, "Tree", None)
    png = to_png(SVG, 517, 333)
    assert Image.open(io.BytesIO(png)).mode == "RGB"
    assert np.array_equal(pixels(png), stock_pixels(SVG, 517, 333))
    assert np.array_equal(to_image(SVG, 517, 333), pixels(png))


def test_a_document_just_written_is_drawn_without_parsing_and_a_copy_of_its_text_is_parsed(monkeypatch):
    svg = write_svg(read_svg(SVG))
    monkeypatch.setattr(document, "_parsed", None)
    assert np.array_equal(to_image(svg, 517, 333), stock_pixels(svg, 517, 333))
    with pytest.raises(TypeError):
        to_image(svg.encode().decode(), 517, 333)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('id="card"', 'id="card" transform="rotate(9)"'),
        ('id="card"', 'id="card" stroke-opacity="0.2"'),
        ('linejoin="round"', 'linejoin="miter"'),
        ('stroke-width="9"', 'stroke-width="3mm"'),
        ("#ffcc00", "teal"),
        ("M20 20L200 20", "M20 20l50 50"),
        ("userSpaceOnUse", "objectBoundingBox"),
        ("</svg>", '<circle cx="350" cy="50" r="30"/></svg>'),
        ("</svg>", "<style>#card { opacity: 0.5 }</style><!-- a note --></svg>"),
    ],
)
def test_all_else_falls_back_to_stock_drawing(old, new):
    svg = SVG.replace(old, new)
    drawn = pixels(to_png(svg, 400, 300))
    assert not np.array_equal(drawn, pixels(to_png(SVG, 400, 300)))
    assert np.array_equal(drawn, stock_pixels(svg, 400, 300))


@pytest.mark.parametrize("scale", [0.2, 0, -1, float("nan"), float("inf"), 15, 12, 10**400, "2", None, True])
def test_a_scale_past_the_limits_is_refused(scale):
    with pytest.raises(UsageError, match="16,384 px"):
        scaled_size(1120, 896, scale)


def test_sizes_are_whole_pixels():
    assert [scaled_size(896, 672, scale) for scale in (0.25, np.float32(1.5), 1.37)] == [
        (224, 168),
        (1344, 1008),
        (1228, 921),
    ]


def test_without_libcairo_the_command_gives_the_install_line(tmp_path):
    (tmp_path / "cairocffi.py").write_text("raise OSError('no library called cairo was found')")
    command = [sys.executable, "-m", "trueink", "sample", "light_source_label", "--out", "out"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "apt-get install libcairo2" in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "out").exists()
