"""Draws the legend and the shared axis titles, and the panels in a grid in the room that is left."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from trueink.authoring import LARGE, SMALL, WIDE, Look
from trueink.kit.axes import LABEL_SIZE, TITLE_SIZE
from trueink.kit.dashes import dashed
from trueink.kit.legends import Legend
from trueink.kit.markers import markers
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.tasks.charts.curve_panels.content import Figure, Heights
from trueink.tasks.charts.styles import paper_of, style_of
from trueink.tasks.charts.xy_frames import Frame, draw_frame, framed
from trueink.tasks.charts.xy_pages import titled_page
from trueink.tasks.charts.xy_pens import hues

_DASHES = ("solid", "dashed", "dotted", "dash-dot", "long")
_SHAPES = ("circle", "square", "triangle", "diamond", "wedge")
_COLUMNS = {1: 1, 3: 3, 4: 2, 6: 3, 9: 3}
_END_GAP, _BAND_OPACITY = 10, 0.11


class Pen(NamedTuple):
    colour: str
    dashes: str
    shape: str
    radius: float
    width: float


def _pens(figure: Figure, look: Look) -> list[Pen]:
    """One for each series. Those of a hue differ in dashes and marker, unless all are meant to look alike."""
    colours, count = hues(look)[: figure.hues], len(figure.series)
    if figure.hues == 1:
        return [Pen(colours[0], "solid", "circle", 2.8, 1.6)] * count
    if figure.hues < count:
        pens = [
            Pen(colours[n % figure.hues], _DASHES[n // figure.hues], _SHAPES[n // figure.hues], 4, 2)
            for n in range(count)
        ]
    else:
        is_dashed = style_of(look).engraved and not figure.panels[0].curves[0].lows
        pens = [Pen(colours[n], _DASHES[n * is_dashed], _SHAPES[n], 4, 2.2) for n in range(count)]
    return look.stream("pens").shuffled(pens)


def _stroke(look: Look, pen: Pen, line: Sequence[Point], marked: Sequence[Point], id: str) -> Element:
    """A journal's markers are hollow, unless they are mere dots."""
    fill = paper_of(look) if style_of(look).engraved and pen.radius > 3 else pen.colour
    stroke = path(dashed(line, pen.dashes, pen.width), stroke=pen.colour, width=pen.width)
    dots = path(markers(pen.shape, marked, pen.radius), fill, None if fill == pen.colour else pen.colour, 1.4)
    return group([stroke, dots], id=id)


def draw(figure: Figure, look: Look) -> Picture:
    count, pens = 1 if figure.inset else len(figure.panels), _pens(figure, look)
    canvas = WIDE if count == 3 else SMALL if count == 1 and len(figure.panels[0].xs) < 12 else LARGE
    page, room = titled_page(look, canvas, figure.title)
    legend, room = _legend(figure, look, pens, room) if figure.keyed else ([], room)
    below, beside = (room.centre[0] + 14, room.y1 - TITLE_SIZE / 2), (room.x0 + TITLE_SIZE / 2, room.centre[1] - 14)
    titles = [
        look.text(figure.x_title, below, TITLE_SIZE, "axis title", id="x_title"),
        look.text(figure.y_title, beside, TITLE_SIZE, "axis title", turn=-90, id="y_title"),
    ]
    room, columns = room._replace(x0=room.x0 + 26, y1=room.y1 - 18), _COLUMNS[count]
    width, height, panels = room.width / columns, room.height * columns / count, []
    for number, (row, column) in enumerate(product(range(count // columns), range(columns))):
        x, y = room.x0 + column * width, room.y0 + row * height
        frame = _frame(figure, look, number, Box(x, y, x + width, y + height - 10))
        panels.append(_panel(figure, look, number, frame, pens))
    if figure.inset:
        panels += _inset(figure, look, frame, pens)
    return look.page(canvas, [*page, *legend, *titles, *panels], paper_of(look))


def _legend(figure: Figure, look: Look, pens: Sequence[Pen], room: Box) -> tuple[list[Element], Box]:
    def swatch(pen: Pen, box: Box, id: str) -> Element:
        return _stroke(look, pen, [(box.x0, box.centre[1]), (box.x1, box.centre[1])], [box.centre], id)

    entries = look.stream("legend").shuffled(zip(figure.series, pens, strict=True))
    legend = Legend(look, {name: partial(swatch, pen) for name, pen in entries}, room.width, (54, 18))
    x = room.x0 if style_of(look).subtitled else room.centre[0] - legend.size[0] / 2
    return legend.draw((x, room.y0)), room._replace(y0=room.y0 + legend.size[1] + 12)


def _has_end_labels(figure: Figure, number: int) -> bool:
    return not figure.keyed and not (figure.inset and number == 0)


def _frame(figure: Figure, look: Look, number: int, cell: Box) -> Frame:
    panel, widest = figure.panels[number], max(look.font.width(name, LABEL_SIZE) for name in figure.series)
    right = widest + _END_GAP + 8 if _has_end_labels(figure, number) else 22
    room = cell._replace(x1=cell.x1 - right, y0=cell.y0 + (23 if panel.name else 8))
    return framed(look, room, panel.x, panel.y, label_room=14 + look.font.width("400", LABEL_SIZE))


def _panel(figure: Figure, look: Look, number: int, frame: Frame, pens: Sequence[Pen]) -> Element:
    panel, bands, lines, labels = figure.panels[number], [], [], []

    def pixels(heights: Heights) -> list[Point]:
        return frame.pixels(np.column_stack([np.arange(len(heights)) / panel.x.parts, heights]))

    for index, (name, curve, pen) in enumerate(zip(figure.series, panel.curves, pens, strict=True)):
        points = pixels(curve.heights)
        if curve.lows:
            band = Outline.polygon(pixels(curve.lows) + pixels(curve.highs)[::-1])
            bands.append(path(band, pen.colour, pen.colour, 0.9, opacity=_BAND_OPACITY, id=f"band-{index}"))
        lines.append(_stroke(look, pen, points, points, f"curve-{number}-{index}"))
        if _has_end_labels(figure, number):
            at, id = (points[-1][0] + _END_GAP, points[-1][1]), f"end_label-{number}-{index}"
            labels.append(look.text(name, at, LABEL_SIZE, "end label", pen.colour, align="left", id=id))
    if panel.name:
        left = style_of(look).title_align == "left"
        at, align = (frame.box.x0 if left else frame.box.centre[0], frame.box.y0 - 15), "left" if left else "centre"
        labels.append(look.text(panel.name, at, TITLE_SIZE, "panel title", align=align, id=f"heading-{number}"))
    return group([*draw_frame(look, frame, number), *bands, *lines, *labels], id=f"panel-{number}")


def _inset(figure: Figure, look: Look, main: Frame, pens: Sequence[Pen]) -> list[Element]:
    """It lies on a plate in the empty corner, joined to a box around what it enlarges."""
    box, ink, x, y = main.box, look.theme.ink, figure.panels[1].x, figure.panels[1].y
    plate = Box(round(box.x0 + 0.42 * box.width), box.y0 + 9.5, box.x1 - 9.5, round(box.y0 + 0.74 * box.height))
    corners = [(main.x.place(x.low), main.y.place(y.value(y.intervals))), (main.x.intervals, main.y.place(y.low))]
    (left, top), (right, bottom) = main.pixels(corners)
    joins = Outline.line([[(left, top), (plate.x0, plate.y1)], [(right, top), (plate.x1, plate.y1)]])
    return [
        path(Outline.rect(Box(left, top, right, bottom)) + joins, stroke=ink, id="window"),
        path(Outline.rect(plate), paper_of(look), ink, id="plate"),
        _panel(figure, look, 1, _frame(figure, look, 1, plate.grown(-9)), pens),
    ]
