"""What a sample is timed against: stock CairoSVG on the same SVG, and the floor that cairo and deflate set."""

import time

import cairocffi
import cairosvg
from cairosvg.parser import Tree
from cairosvg.surface import PNGSurface
from isal import isal_zlib


class Recorder(PNGSurface):
    """Keeps cairo's drawing calls, so that they can be replayed with no Python in between."""

    def _create_surface(self, width, height):
        return cairocffi.RecordingSurface(cairocffi.CONTENT_COLOR_ALPHA, (0, 0, width, height)), width, height


def paint_and_deflate(recording):
    width, height = int(recording.width), int(recording.height)
    surface = cairocffi.ImageSurface(cairocffi.FORMAT_ARGB32, width, height)
    context = cairocffi.Context(surface)
    context.set_source_surface(recording.cairo)
    context.paint()
    isal_zlib.compress(memoryview(surface.get_data())[: width * height * 3], 1)


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def measure(svg):
    source = svg.encode()
    stock = milliseconds(cairosvg.svg2png, source)
    return {"stock": stock, "floor": milliseconds(paint_and_deflate, Recorder(Tree(bytestring=source), None, 96))}
