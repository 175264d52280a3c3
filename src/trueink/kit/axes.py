"""Axes along the sides of a plot, and their readers. An axis's `name` begins the ids of its parts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from trueink.errors import Misread
from trueink.kit.look import Look
from trueink.kit.paragraphs import fits, height_of, paragraph, wrap
from trueink.kit.scales import BandScale, LinearScale, Ticks
from trueink.picture import Box, Element, Ink, Mark, Outline, Point, path

Side = Literal["left", "right", "top", "bottom"]
LABEL_SIZE, TITLE_SIZE = 13, 14
# From the plot to its labels, from them to the title, and the least room between two names and between two numbers.
_LABEL_GAP, _TITLE_GAP, _LABEL_ROOM, _NUMBER_ROOM = 12, 18, 14, 24
_SLANTS = (35, 45, 60, 90)
_MINUS = "\N{MINUS SIGN}"
# How far a label may be from the rule that it names, and a rule from its place on the scale.
_LABEL_SLIP_PX, _RULE_SLIP_PX = 4, 0.5


def _is_upright(side: Side) -> bool:
    return side in ("left", "right")


def beside(plot: Box, side: Side, along: float, out: float) -> Point:
    """The point at the pixel `along` a side, and `out` pixels outside it."""
    across = {"left": plot.x0 - out, "right": plot.x1 + out, "top": plot.y0 - out, "bottom": plot.y1 + out}[side]
    return (across, along) if _is_upright(side) else (along, across)


def rules(plot: Box, side: Side, pixels: Sequence[float], color: str, width: float = 1, id: str = "") -> Element:
    """Gridlines across the plot, from these pixels of a side."""
    depth = plot.width if _is_upright(side) else plot.height
    ends = [(beside(plot, side, pixel, 0), beside(plot, side, pixel, -depth)) for pixel in pixels]
    return path(Outline.line(ends), stroke=color, width=width, id=id)


def tick_marks(plot: Box, side: Side, pixels: Sequence[float], color: str, id: str = "") -> Element:
    ends = [(beside(plot, side, pixel, 0), beside(plot, side, pixel, 5)) for pixel in pixels]
    return path(Outline.line(ends), stroke=color, id=id)


def _title(look: Look, words: str, plot: Box, side: Side, depth: float, id: str) -> Element:
    """The title of an axis that takes up `depth`, at its outer edge."""
    at = beside(plot, side, plot.centre[_is_upright(side)], depth - TITLE_SIZE / 2)
    return look.text(words, at, TITLE_SIZE, "axis title", turn={"left": -90, "right": 90}.get(side, 0), id=id)


@dataclass(frozen=True)
class ValueAxis:
    """Numbers along a side. A `mirrored` axis counts up both ways from zero."""

    name: str
    side: Side
    values: Sequence[float]
    title: str = ""
    mirrored: bool = False

    def _label(self, value: float) -> str:
        return f"{abs(value) if self.mirrored else value + 0.0:,.10g}".replace("-", _MINUS)

    def _widest(self, look: Look) -> float:
        return max(look.font.width(self._label(value), LABEL_SIZE) for value in self.values)

    def depth(self, look: Look) -> float:
        """The room that it needs outside the plot."""
        labels = self._widest(look) if _is_upright(self.side) else LABEL_SIZE
        return _LABEL_GAP + labels + (_TITLE_GAP + TITLE_SIZE if self.title else 0)

    def draw(self, look: Look, plot: Box, scale: LinearScale) -> list[Element]:
        """Where labels would crowd, only every second or third value has one. Zero always does."""
        needed = _NUMBER_ROOM + (LABEL_SIZE if _is_upright(self.side) else self._widest(look))
        stride = math.ceil(needed / min(abs(scale(a) - scale(b)) for a, b in pairwise(self.values)))
        first = self.values.index(0) % stride if 0 in self.values else 0
        align = {"left": "right", "right": "left"}.get(self.side, "centre")
        out = _LABEL_GAP + (0 if _is_upright(self.side) else LABEL_SIZE / 2)
        drawn = []
        for index, value in enumerate(self.values[first::stride]):
            at, id = beside(plot, self.side, scale(value), out), f"{self.name}-label-{index}"
            drawn.append(look.text(self._label(value), at, LABEL_SIZE, "tick label", align=align, id=id))
        if self.title:
            drawn.append(_title(look, self.title, plot, self.side, self.depth(look), f"{self.name}-title"))
        return drawn


class ValueReading(NamedTuple):
    """`values` are those of all the rules, labelled or not, from the least. An `upright` axis runs up the page."""

    scale: LinearScale
    values: list[float]
    upright: bool

    @property
    def ticks(self) -> Ticks:
        """The rules of a linear axis, which must be evenly spaced."""
        ticks = Ticks(self.values[0], self.values[-1], round(self.values[1] - self.values[0], 9))
        if ticks.values != self.values:
            raise Misread(f"the rules at {self.values} are not evenly spaced")
        return ticks


def read_value_axis(ink: Ink | Mark, name: str, ruled: Mark, kind: type[LinearScale] = LinearScale) -> ValueReading:
    """Each label names the nearest of the gridlines or tick marks in `ruled`, and all must lie on one scale."""
    ends = ruled.outline.vertices
    upright = ends[0][1] == ends[1][1]
    pixels = sorted(point[upright] for point in ends[::2])
    named = {}
    for label in ink.all(f"{name}-label"):
        at = label.centre[upright]
        pixel = min(pixels, key=lambda each: abs(each - at))
        if abs(pixel - at) > _LABEL_SLIP_PX or pixel in named:
            raise Misread(f"the label {label.text!r} has no rule of its own")
        named[pixel] = float(label.text.replace(",", "").replace(_MINUS, "-"))
    places = sorted(named, reverse=upright)
    numbers = _unmirrored([named[pixel] for pixel in places])
    if len(places) < 2 or numbers[0] == numbers[-1]:
        raise Misread(f"the labels of the {name} give no scale")
    scale = kind((numbers[0], numbers[-1]), (places[0], places[-1]))
    if any(abs(scale(number) - pixel) > _RULE_SLIP_PX for number, pixel in zip(numbers, places, strict=True)):
        raise Misread(f"the labels {numbers} of the {name} do not lie on one scale")
    return ValueReading(scale, sorted(roundest(scale, pixel) for pixel in pixels), upright)


def _unmirrored(numbers: list[float]) -> list[float]:
    """Where labels count up both ways from a zero, those before it are negative."""
    if min(numbers, default=1) != 0 or 0 in (numbers[0], numbers[-1]):
        return numbers
    return [-number if index < numbers.index(0) else number for index, number in enumerate(numbers)]


def roundest(scale: LinearScale, pixel: float) -> float:
    """The value at a pixel, to as few decimals as the rounding of outlines allows. A whole one is an int."""
    value = scale.invert(pixel)
    low, high = sorted(scale.invert(pixel + slip) for slip in (-0.03, 0.03))
    roundings = (round(value, digits) for digits in (None, *range(1, 9)))
    return next((rounded for rounded in roundings if low <= rounded <= high), value)


@dataclass(frozen=True)
class BandAxis:
    """Names along the left or the bottom. Along the bottom they wrap to two lines, or slant if that is not enough."""

    name: str
    side: Literal["left", "bottom"]
    names: Sequence[str]

    def _widest(self, look: Look) -> float:
        return max(look.font.width(name, LABEL_SIZE) for name in self.names)

    def _slant(self, look: Look, pitch: float) -> int:
        """The least angle at which each label keeps to the width of a band."""
        room = pitch - _LABEL_ROOM, height_of(2, LABEL_SIZE)
        if self.side == "left" or all(fits(name, look.font, LABEL_SIZE, *room) for name in self.names):
            return 0
        reaches = {slant: self._widest(look) * math.cos(math.radians(slant)) + LABEL_SIZE for slant in _SLANTS}
        return next((slant for slant, reach in reaches.items() if reach < pitch), _SLANTS[-1])

    def depth(self, look: Look, pitch: float) -> float:
        """The room that it needs outside the plot, when its bands are `pitch` apart."""
        if self.side == "left":
            return _LABEL_GAP + self._widest(look)
        if slant := self._slant(look, pitch):
            return _LABEL_GAP + LABEL_SIZE + self._widest(look) * math.sin(math.radians(slant))
        lines = max(len(wrap(name, look.font, LABEL_SIZE, pitch - _LABEL_ROOM)) for name in self.names)
        return _LABEL_GAP + height_of(lines, LABEL_SIZE)

    def draw(self, look: Look, plot: Box, scale: BandScale) -> list[Element]:
        slant = self._slant(look, scale.pitch)
        drawn = []
        for index, name in enumerate(self.names):
            x, y = beside(plot, self.side, scale(name), _LABEL_GAP)
            id = f"{self.name}-{'slanted' if slant else 'label'}-{index}"
            if slant:
                drawn.append(look.text(name, (x, y + 4), LABEL_SIZE, "category", align="right", turn=-slant, id=id))
            elif self.side == "left":
                drawn.append(look.text(name, (x, y), LABEL_SIZE, "category", align="right", id=id))
            else:
                half = (scale.pitch - _LABEL_ROOM) / 2
                room = Box(x - half, y, x + half, y + height_of(2, LABEL_SIZE))
                drawn.append(paragraph(look, name, room, LABEL_SIZE, "category", down=0, id=id))
        return drawn


def read_band_axis(ink: Ink, name: str, upright: bool) -> tuple[BandScale, dict[str, Mark]]:
    """The bands that evenly spaced labels stand for, and each name's label. A slanted label points with its end."""
    at = {label: label.centre[upright] for label in ink.all(f"{name}-label")}
    at |= {label: label.box.x1 - LABEL_SIZE / 4 for label in ink.all(f"{name}-slanted")}
    labels = sorted(at, key=at.__getitem__)
    named = {label.text: label for label in labels}
    if len(named) < max(2, len(labels)):
        raise Misread(f"the {name} needs two or more labels, all different")
    first, last = at[labels[0]], at[labels[-1]]
    pitch = (last - first) / (len(labels) - 1)
    scale = BandScale(tuple(named), (first - pitch / 2, last + pitch / 2))
    if any(abs(scale(words) - at[label]) > pitch / 4 for words, label in named.items()):
        raise Misread(f"the labels of the {name} are not evenly spaced")
    return scale, named
