"""The same pixels give the same PNG, wherever in memory the compressor lies."""

import os
import subprocess
import sys

from support.pictures import on_white, square

from trueink.picture.writer import write_svg

# About 2 addresses in 2**15 gave other bytes, so that many are tried.
# glibc is told to map each compressor apart. Untouched zeros of its size then take its place, and push the next one on.
SCRIPT = """
import sys
from trueink.picture import raster

svg, pngs, spacers = sys.stdin.read(), set(), []
rows = list(raster._scanlines(raster._draw(svg, 1120, 12)))
raster._draw, raster._scanlines = lambda *_: None, lambda _: iter(rows)
for _ in range(2**15):
    pngs.add(raster.to_png(svg, 1120, 12))
    spacers.append(bytes(83_000))
print(len(pngs))
"""


def test_png_bytes_do_not_depend_on_addresses():
    svg = write_svg(on_white(square(0, 0, 400, 300, "#f7e9e8")))
    environment = os.environ | {"MALLOC_MMAP_THRESHOLD_": str(2**16), "MALLOC_TRIM_THRESHOLD_": str(2**26)}
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], input=svg, text=True, env=environment) == "1\n"
