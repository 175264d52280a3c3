"""A pair of ruled axes, linear or logarithmic, and its reader.

Content gives a point by its *place*: how many major gridlines it lies from each axis's lowest value. So samplers can
keep marks apart whatever the units. A place has three decimals at most, and is read back exactly.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from trueink.authoring import Ink, Look, Mark, Misread
from trueink.kit.axes import Side, ValueAxis, read_value_axis, rules, tick_marks
from trueink.kit.palettes import standing_out
from trueink.kit.scales import LinearScale, LogScale
from trueink.picture import Box, Element, Outline, Point, path
from trueink.picture.outline import Array
from trueink.tasks.charts.styles import paper_of, style_of

# For a scene's `contrast`: minor gridlines are paler than other marks may be.
PALE_RULES = {"x_minor_gridlines": 1.25, "y_minor_gridlines": 1.25}


class Ruler(NamedTuple):
    """An axis. Minor gridlines cut each step into `parts`. On a `log` axis a step is a decade, in nine parts."""

    title: str
    low: float
    step: float
    intervals: int
    parts: int = 1
    log: bool = False
    reversed: bool = False

    @classmethod
    def decades(cls, title: str, low: float, count: int) -> "Ruler":
        return cls(title, low, 10, count, 9, log=True)

    @property
    def name(self) -> str:
        """Its title without the unit."""
        return self.title.partition(" (")[0]

    @property
    def unit(self) -> str:
        return self.title.partition(" (")[2].removesuffix(")")

    def value(self, place: float) -> float:
        """A whole one is an int."""
        value = round(self.low * 10**place if self.log else self.low + self.step * place, 9)
        return int(value) if value == int(value) else value

    def place(self, value: float) -> float:
        return math.log10(value / self.low) if self.log else (value - self.low) / self.step

    @property
    def minor(self) -> list[float]:
        """The places of the minor gridlines."""
        within = [math.log10(part + 1) if self.log else part / self.parts for part in range(1, self.parts)]
        return [whole + part for whole in range(self.intervals) for part in within]


class Frame(NamedTuple):
    """Two rulers on the page."""

    box: Box
    x: Ruler
    y: Ruler

    def _origin_and_pitch(self) -> tuple[Array, Array]:
        left, right = self.box[::2][:: -1 if self.x.reversed else 1]
        top, bottom = self.box[1::2][:: -1 if self.y.reversed else 1]
        return np.array([left, bottom]), np.array([right - left, top - bottom]) / (self.x.intervals, self.y.intervals)

    def pixels(self, places: ArrayLike) -> list[Point]:
        origin, pitch = self._origin_and_pitch()
        return [(x, y) for x, y in (np.reshape(places, (-1, 2)) * pitch + origin).tolist()]

    def places(self, pixels: ArrayLike) -> list[Point]:
        origin, pitch = self._origin_and_pitch()
        return [(x, y) for x, y in ((np.reshape(pixels, (-1, 2)) - origin) / pitch).round(3).tolist()]


def _value_axis(ruler: Ruler, side: Side, number: int) -> ValueAxis:
    values = [ruler.value(place) for place in range(ruler.intervals + 1)]
    return ValueAxis(f"{'x' if side == 'bottom' else 'y'}_axis-{number}", side, values, ruler.title)


def framed(look: Look, room: Box, x: Ruler, y: Ruler, label_room: float = 0) -> Frame:
    """The largest frame whose labels fit the room, with at least `label_room` at its left.

    Its gridlines are a whole number of pixels apart, which keeps them crisp.
    """
    left = round(room.x0 + max(label_room, _value_axis(y, "left", 0).depth(look))) + 0.5
    bottom = round(room.y1 - _value_axis(x, "bottom", 0).depth(look)) - 0.5

    def length(most: float, ruler: Ruler) -> float:
        return most - most % (ruler.intervals * (1 if ruler.log else ruler.parts))

    return Frame(Box(left, bottom - length(bottom - room.y0, y), left + length(room.x1 - left, x), bottom), x, y)


def draw_frame(look: Look, frame: Frame, number: int = 0) -> list[Element]:
    """Gridlines, axis lines and labels. `number` tells the frames of one picture apart in ids."""
    box, ink, paper = frame.box, look.theme.ink, paper_of(look)
    boost = 1.15 if look.theme.dark else 1  # Thin lines need more contrast on a dark page.
    minors, majors, labels = [], [], []
    sides: Sequence[tuple[str, Side, Ruler]] = (("x", "bottom", frame.x), ("y", "left", frame.y))
    for along, (letter, side, ruler) in enumerate(sides):
        ends = [point[along] for point in frame.pixels([(0, 0), (frame.x.intervals, frame.y.intervals)])]
        to_pixel = LinearScale((0, ruler.intervals), (ends[0], ends[1]))
        if ruler.minor:
            pixels, pale = [to_pixel(place) for place in ruler.minor], standing_out(paper, paper, 1.3 * boost)
            minors.append(rules(box, side, pixels, pale, id=f"{letter}_minor_gridlines-{number}"))
        pixels = [to_pixel(place) for place in range(ruler.intervals + 1)]
        shade = standing_out(paper, paper, (2 if ruler.minor else 1.52) * boost)
        majors.append(rules(box, side, pixels, shade, id=f"{letter}_gridlines-{number}"))
        if style_of(look).engraved:
            labels.append(tick_marks(box, side, pixels, ink))
        scale = (LogScale if ruler.log else LinearScale)((ruler.low, ruler.value(ruler.intervals)), to_pixel.pixels)
        labels += _value_axis(ruler, side, number).draw(look, box, scale)
    top_left, _, bottom_right, bottom_left = box.corners
    edges = {
        "journal": Outline.rect(box),
        "spreadsheet": Outline.line([top_left, bottom_left, bottom_right]),
        "newspaper": Outline.line([bottom_left, bottom_right]),
    }.get(look.choices["style"])
    return [*minors, *majors, *([path(edges, stroke=ink, width=1.2)] if edges else []), *labels]


def read_frame(ink: Ink | Mark) -> Frame:
    """The one frame that the picture, or a group in it, holds."""
    (x, (left, right)), (y, (top, bottom)) = _read_ruler(ink, "x"), _read_ruler(ink, "y")
    return Frame(Box(left, top, right, bottom), x, y)


def _read_ruler(ink: Ink | Mark, letter: str) -> tuple[Ruler, list[float]]:
    """It is logarithmic if its minor gridlines are unevenly spaced. The pixels of its ends come with it."""
    upright, major = letter == "y", ink.one(f"{letter}_gridlines")
    minor = sorted(end[upright] for mark in ink.all(f"{letter}_minor_gridlines") for end in mark.outline.vertices[::2])
    every = sorted([*minor, *(end[upright] for end in major.outline.vertices[::2])])
    log = bool(np.ptp(np.diff(every)) > 0.5)
    scale, values, _ = read_value_axis(ink, f"{letter}_axis", major, LogScale if log else LinearScale)
    title, intervals = "".join(mark.text for mark in ink.all(f"{letter}_axis-title")), len(values) - 1
    step = round(values[1] / values[0] if log else values[1] - values[0], 9)
    backwards = (scale(values[0]) > scale(values[1])) != upright
    ruler = Ruler(title, values[0], step, intervals, len(minor) // intervals + 1, log, backwards)
    meant = sorted(scale(ruler.value(place)) for place in (*range(intervals + 1), *ruler.minor))
    if len(meant) != len(every) or not np.allclose(meant, every, rtol=0, atol=0.1):
        raise Misread(f"the gridlines of the {letter} axis do not follow its labels")
    return ruler, [every[0], every[-1]]
