"""Draws a breakdown in one of its three forms, with a legend and a note of its scale."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from trueink.authoring import LARGE, SMALL, SQUARE, WIDE, Look
from trueink.kit.cards import slots
from trueink.kit.legends import Legend
from trueink.kit.palettes import palette, standing_out
from trueink.picture import Box, Element, Outline, Picture, mix, path
from trueink.tasks.charts.dials import TICK_PX, Dial, patch, spans
from trueink.tasks.charts.part_whole.content import Breakdown, Whole
from trueink.tasks.charts.styles import paper_of, style_of
from trueink.tasks.charts.xy_pages import titled_page

Colors = Mapping[str, str]
# By the number of pies, their canvas and how many stand in a row.
_GRIDS = {1: (SMALL, 1), 2: (SMALL, 2), 3: (WIDE, 3), 4: (SQUARE, 2), 6: (LARGE, 3), 9: (LARGE, 3), 12: (LARGE, 4)}
_LINE_PX = 21


def draw(chart: Breakdown, look: Look) -> Picture:
    count = len(chart.wholes)
    canvas = _GRIDS[count][0] if chart.form == "pies" else SMALL if chart.form == "treemap" and count < 4 else LARGE
    elements, room = titled_page(look, canvas, chart.title)
    name = look.stream("palette").choice([each for each in style_of(look).palettes if each != "greys"])
    colors = dict(zip(chart.series, palette(name, look.theme), strict=False))
    elements.append(look.text(_note(chart), (room.x0, room.y1 - 6), 13, "note", align="left", id="note"))
    legend, room = _legend(look, colors, room._replace(y1=room.y1 - 30), beside=chart.form == "rings" or count == 1)
    body = {"pies": _pies, "rings": _rings, "treemap": _treemap}[chart.form](chart, look, colors, room)
    return look.page(canvas, [*elements, *body, *legend], paper_of(look))


def _note(chart: Breakdown) -> str:
    first = chart.wholes[0]
    if chart.form == "pies":
        return f"Each tick is {100 / first.ticks:g}% of its circle. Amounts are in {chart.unit}."
    if chart.form == "rings":
        return f"Each tick is {first.worth} {chart.unit}."
    return f"Each cell is {chart.cell} {chart.unit}."


def _legend(look: Look, colors: Colors, room: Box, *, beside: bool) -> tuple[list[Element], Box]:
    def swatch(color: str, box: Box, id: str) -> Element:
        return patch(look, Outline.rect(box), color, id)

    legend = Legend(look, {name: partial(swatch, color) for name, color in colors.items()}, 0 if beside else room.width)
    width, height = legend.size
    if beside:
        left = room.x1 - width - 24
        return legend.draw((left, room.centre[1] - height / 2)), room._replace(x1=left - 16)
    left = room.x0 if style_of(look).subtitled else room.centre[0] - width / 2
    return legend.draw((left, room.y0)), room._replace(y0=room.y0 + height + 14)


def _slices(
    chart: Breakdown, look: Look, colors: Colors, dial: Dial, start: int, whole: int, inner: float
) -> list[Element]:
    """Those of one whole, which begins at the tick `start`, and the lines between them."""
    parts = chart.wholes[whole].parts
    laid = spans([part.ticks for part in parts], start)
    drawn = [
        dial.slice(look, span, inner, colors[series], chart.part_id(whole, series))
        for span, (series, _) in zip(laid, parts, strict=True)
    ]
    return [*drawn, dial.spokes(look, [span.start for span in laid], inner, f"spokes-{whole}")]


def _caption(whole: Whole) -> list[str]:
    if whole.given:
        return [whole.name, f"{whole.given}: {whole.amount(whole.given):,}"]
    return [f"{whole.name}: {whole.total:,}"]


def _pies(chart: Breakdown, look: Look, colors: Colors, room: Box) -> list[Element]:
    columns, drawn = _GRIDS[len(chart.wholes)][1], []
    cells = slots(room, columns, len(chart.wholes) // columns, 8 if len(chart.wholes) > 6 else 22)
    for index, (whole, cell) in enumerate(zip(chart.wholes, cells, strict=True)):
        lines, (x, y) = _caption(whole), cell.centre
        below = _LINE_PX * len(lines)
        radius = min(cell.width - 16, cell.height - below - 2) / 2 - TICK_PX
        dial = Dial((round(x) + 0.5, round(y - below / 2) + 0.5), radius, whole.ticks)
        # Pies whose slices come in one order begin at one tick.
        start = look.stream("start", [part.series for part in whole.parts]).randrange(whole.ticks)
        drawn += _slices(chart, look, colors, dial, start, index, 0.55 * radius * look.choices["hole"])
        drawn.append(dial.rim(look, f"rim-{index}"))
        for row, (words, family) in enumerate(zip(lines, ("name", "given"), strict=False)):
            place = x, dial.centre[1] + radius + TICK_PX + 12 + row * _LINE_PX
            drawn.append(look.text(words, place, 13, "caption", id=f"{family}-{index}"))
    return drawn


def _rings(chart: Breakdown, look: Look, colors: Colors, room: Box) -> list[Element]:
    sizes, paper = [whole.ticks for whole in chart.wholes], paper_of(look)
    dial = Dial(room.centre, min(room.width, room.height) / 2 - TICK_PX, sum(sizes))
    hub, waist = 0.24 * dial.radius, 0.7 * dial.radius
    outer, inner, names = [], [], []
    for index, (whole, span) in enumerate(zip(chart.wholes, spans(sizes), strict=True)):
        outer += _slices(chart, look, colors, dial, span.start, index, waist)
        shade = mix(paper, look.theme.ink, 0.05 + 0.07 * (index % 2))
        inner.append(path(dial.sector(span, hub, waist), shade, standing_out(paper, paper, 1.9), id=f"sector-{index}"))
        middle = span.start + span.size / 2
        turn = (dial.angle(middle) + 90) % 180 - 90 if span.size < dial.ticks / 6 else 0
        at = dial.point(middle, 0.49 * dial.radius)
        names.append(look.text(whole.name, at, 14, "caption", turn=turn, id=f"name-{index}"))
    ends = [(dial.point(span.start, waist), dial.point(span.start, dial.radius)) for span in spans(sizes)]
    borders = path(Outline.line(ends), stroke=look.theme.ink, width=2.4, id="borders")
    return [*outer, *inner, borders, dial.rim(look, "rim-0"), *names]


def _treemap(chart: Breakdown, look: Look, colors: Colors, room: Box) -> list[Element]:
    """Each whole is a column as wide as its total. The cells are a whole number of pixels, to keep the grid crisp."""
    widths, rows = [whole.worth // chart.cell for whole in chart.wholes], chart.wholes[0].ticks
    across, down = room.width // sum(widths), (room.height - 30) // rows
    left, top = round(room.centre[0] - across * sum(widths) / 2) + 0.5, round(room.y0 + 28) + 0.5
    tiles, boxes, names = [], [], []
    for index, (whole, column) in enumerate(zip(chart.wholes, spans(widths), strict=True)):
        x0, x1 = left + across * column.start, left + across * (column.start + column.size)
        names.append(look.text(whole.name, ((x0 + x1) / 2, top - 15), 13, "caption", id=f"name-{index}"))
        for (series, _), (start, size) in zip(whole.parts, spans([part.ticks for part in whole.parts]), strict=True):
            boxes.append(Box(x0, top + down * start, x1, top + down * (start + size)))
            tiles.append(patch(look, Outline.rect(boxes[-1]), colors[series], chart.part_id(index, series)))
            tiles.append(_grid(boxes[-1], across, down, colors[series], f"grid-{index}-{chart.series.index(series)}"))
    borders = path(Outline.polygon([box.corners for box in boxes]), stroke=look.theme.ink, width=2.6, id="borders")
    return [*tiles, borders, *names]


def _grid(tile: Box, across: float, down: float, color: str, id: str) -> Element:
    x0, y0, x1, y1 = tile
    rules = [((x, y0), (x, y1)) for x in np.arange(x0 + across, x1, across)]
    rules += [((x0, y), (x1, y)) for y in np.arange(y0 + down, y1, down)]
    return path(Outline.line(rules), stroke=standing_out(color, color, 1.8), id=id)
