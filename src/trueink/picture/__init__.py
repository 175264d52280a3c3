"""Elements, paint, text outlines, SVG out and in, and rasters. Knows no task."""

from trueink.picture.element import Element, Picture, certify, group, path
from trueink.picture.ink import Ink, Mark, Spot
from trueink.picture.outline import Box, Outline, Point
from trueink.picture.paint import Gradient, Paint, contrast, mix
from trueink.picture.text import Font, load_font, text

__all__ = [
    "Box",
    "Element",
    "Font",
    "Gradient",
    "Ink",
    "Mark",
    "Outline",
    "Paint",
    "Picture",
    "Point",
    "Spot",
    "certify",
    "contrast",
    "group",
    "load_font",
    "mix",
    "path",
    "text",
]
