"""Draws the keys, the frame, trend lines and leader lines, and the points on top of them all."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from trueink.authoring import LARGE, SMALL, Look
from trueink.kit.legends import Legend
from trueink.kit.markers import marker
from trueink.kit.palettes import palette, standing_out
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.charts.scatter_points.content import CHANNELS, Scatter
from trueink.tasks.charts.styles import paper_of, style_of
from trueink.tasks.charts.xy_frames import Frame, draw_frame, framed
from trueink.tasks.charts.xy_pages import titled_page

# The first two are symmetrical, so that it is plain which point they mark.
_SHAPES = ("circle", "square", "triangle", "diamond", "star")
_RADIUS, _BUBBLE_RADII = 6.5, (4.9, 7.6)
_TEXT, _KEY_ROW, _KEY_GAP, _STUB = 13, 27, 44, 7


@dataclass(frozen=True)
class Marking:
    """What each name in the keys looks like."""

    look: Look
    colours: Mapping[str, str]
    shapes: Mapping[str, str]
    radii: Mapping[str, float]

    def edge(self, colour: str) -> str:
        return self.look.theme.ink if style_of(self.look).engraved else standing_out(colour, paper_of(self.look))

    def point(self, kinds: tuple[str, ...], at: Point, id: str) -> Element:
        """What `kinds` leave open is grey, round and of the usual size."""
        grey = mix(paper_of(self.look), self.look.theme.ink, 0.3)
        colour = next((self.colours[name] for name in kinds if name in self.colours), grey)
        shape = next((self.shapes[name] for name in kinds if name in self.shapes), "circle")
        radius = next((self.radii[name] for name in kinds if name in self.radii), _RADIUS)
        return path(marker(shape, at, radius), colour, self.edge(colour), id=id)

    def swatch(self, name: str, box: Box, id: str) -> Element:
        if colour := self.colours.get(name):
            return path(Outline.rect(Box.around(box.centre, box.width, 11), 3), colour, self.edge(colour), id=id)
        return self.point((name,), box.centre, id)


def _marking(plot: Scatter, look: Look) -> Marking:
    rng = look.stream("marking")
    colours, shapes, sizes = [*(key.names for key in plot.keys), (), ()][:3]
    inks = palette(rng.choice([name for name in style_of(look).palettes if name != "greys"]), look.theme)
    return Marking(
        look,
        dict(zip(colours, inks, strict=False)),
        dict(zip(shapes, rng.shuffled(_SHAPES[: len(shapes)]), strict=True)),
        dict(zip(sizes, _BUBBLE_RADII, strict=False)),
    )


def draw(plot: Scatter, look: Look) -> Picture:
    canvas, marking = LARGE if plot.x.intervals > 8 else SMALL, _marking(plot, look)
    page, room = titled_page(look, canvas, plot.title)
    keys, room = _keys(plot, marking, room)
    right, top = (48, 24) if plot.labelled else (20, 6)
    frame = framed(look, room._replace(x1=room.x1 - right, y0=room.y0 + top), plot.x, plot.y)
    lines = [*_trends(plot, marking, frame), *_leaders(plot, look, frame)]
    return look.page(
        canvas, [*page, *keys, *draw_frame(look, frame), *lines, *_points(plot, marking, frame)], paper_of(look)
    )


def _keys(plot: Scatter, marking: Marking, room: Box) -> tuple[list[Element], Box]:
    """They follow each other along rows, above or below the plot."""
    look, x, row, placed = marking.look, room.x0, 0, []
    for number, key in enumerate(plot.keys):
        entries = {name: partial(marking.swatch, name) for name in key.names}
        legend = Legend(look, entries, room.width, name=f"legend-{number}")
        indent = look.font.width(f"{key.title}:", _TEXT) + 14
        if x + indent + legend.size[0] > room.x1:
            x, row = room.x0, row + 1
        placed.append((key, legend, x, indent, row))
        x += indent + legend.size[0] + _KEY_GAP
    height, above = (row + 1) * _KEY_ROW + 6, look.choices["legend"] == "top"
    top, drawn = room.y0 if above else room.y1 - height + 15, []
    for number, (key, legend, x, indent, row) in enumerate(placed):
        y = top + row * _KEY_ROW
        title = look.text(f"{key.title}:", (x, y + 9.5), _TEXT, "legend", align="left", id=f"key_title-{number}")
        drawn.append(group([title, *legend.draw((x + indent, y))], id=f"key-{CHANNELS[number]}"))
    return drawn, room._replace(y0=room.y0 + height) if above else room._replace(y1=room.y1 - height)


def _trends(plot: Scatter, marking: Marking, frame: Frame) -> list[Element]:
    """Each has the fill and the edge of its points, so that a pale one stands out too."""
    drawn = []
    for number, trend in enumerate(plot.trends):
        line = Outline.line(frame.pixels([(0, trend.left), (plot.x.intervals, trend.right)]))
        colour = marking.colours[trend.name]
        edge = path(line, stroke=standing_out(colour, paper_of(marking.look)), width=4)
        drawn.append(group([edge, path(line, stroke=colour, width=2.6)], id=f"trend-{number}"))
    return drawn


def _leaders(plot: Scatter, look: Look, frame: Frame) -> list[Element]:
    drawn, ink = [], mix(look.theme.ink, paper_of(look), 0.15)
    for number, (tag, dot) in enumerate((dot.tag, dot) for dot in plot.dots if dot.tag):
        (x, y), *rest = frame.pixels([(tag.x, tag.y), *tag.bends, (dot.x, dot.y)])
        if tag.y == plot.y.intervals:
            start, at, align = (x, y - _STUB), (x, y - _STUB - 12), "centre"
        else:
            start, at, align = (x + _STUB, y), (x + _STUB + 5, y), "left"
        line = Outline("ML" + "C" * (len(rest) // 3), np.array([start, (x, y), *rest]))
        drawn.append(path(line, stroke=ink, width=1.3, id=f"leader-{number}"))
        drawn.append(look.text(tag.text, at, _TEXT, "label", align=align, id=f"label-{number}"))
    return drawn


def _points(plot: Scatter, marking: Marking, frame: Frame) -> list[Element]:
    centres = frame.pixels([dot[:2] for dot in plot.dots])
    return [marking.point(dot.kinds, at, dot.id) for dot, at in zip(plot.dots, centres, strict=True)]
