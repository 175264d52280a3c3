"""Small pictures made for a test."""

import io

import cairosvg
import numpy as np
from PIL import Image

from trueink.picture import Box, Outline, Picture, load_font, path, text


def on_white(*elements, size=(400, 300)):
    return Picture(*size, (square(0, 0, *size, "#ffffff", id="background"), *elements))


def square(x0, y0, x1, y1, fill="#000000", **options):
    return path(Outline.rect(Box(x0, y0, x1, y1)), fill, **options)


def words(string, at, size=20, fill="#000000", font="roboto", **options):
    return text(string, at, load_font(font), size, fill, role="label", **options)


def pixels(png, mode="RGB"):
    return np.asarray(Image.open(io.BytesIO(png)).convert(mode))


def stock_pixels(svg, width, height, mode="RGB"):
    return pixels(cairosvg.svg2png(svg.encode(), output_width=width, output_height=height), mode)
