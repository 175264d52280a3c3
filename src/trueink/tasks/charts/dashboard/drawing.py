"""Draws a dashboard: four lettered panels, each of its own kind."""

import math
from collections.abc import Callable, Sequence

from trueink.authoring import LARGE, Look, require
from trueink.kit.axes import BandAxis, Side, ValueAxis, rules, tick_marks
from trueink.kit.cards import slots
from trueink.kit.palettes import palette, standing_out
from trueink.kit.scales import BandScale, LinearScale
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.tasks.charts.dashboard.content import LETTERS, Board, Panel
from trueink.tasks.charts.dials import TICK_PX, Dial, patch, spans
from trueink.tasks.charts.styles import paper_of, style_of
from trueink.tasks.charts.xy_pages import titled_page

# Each changes steadily in lightness, so its steps differ to a colour-blind reader too.
COLOR_KEYS = {
    "purple_yellow": ("#440154", "#46348a", "#2f62a0", "#1f9a94", "#4ac16d", "#a0da39", "#fde725"),
    "black_cream": ("#0a0618", "#3c0f63", "#781c6d", "#bc3754", "#ed6925", "#fbb61a", "#fcffa4"),
    "cream_navy": ("#ffffcc", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#0c2c84"),
    "cream_maroon": ("#ffffc8", "#fee080", "#feb24c", "#f8802c", "#e04420", "#b01020", "#680018"),
}
_SMALL_TEXT, _LEAST_GRID_PX = 11, 5


def draw(board: Board, look: Look) -> Picture:
    elements, room = titled_page(look, LARGE, board.title)
    for letter, panel, cell in zip(LETTERS, board.panels, slots(room, 2, 2, 14), strict=True):
        card = Box(*(round(edge) + 0.5 for edge in cell))
        inside = Box(card.x0 + 14, card.y0 + 44, card.x1 - 14, card.y1 - 10)
        parts = [*_heading(look, letter, panel.title, card), *_PAINTERS[panel.kind](panel, look, inside)]
        elements.append(group(parts, id=f"panel-{letter}"))
    return look.page(LARGE, elements, paper_of(look))


def _heading(look: Look, letter: str, title: str, card: Box) -> list[Element]:
    style, y, edge = look.choices["style"], card.y0 + 22, mix(paper_of(look), look.theme.ink, 0.3)
    color = look.theme.ink if style == "journal" else standing_out(look.theme.accent, paper_of(look), 4.6)
    drawn = [
        look.text(letter, (card.x0 + 14, y), 16, "panel letter", color, align="left", id=f"letter-{letter}"),
        look.text(title, (card.x0 + 42, y), 14, "panel title", align="left", id=f"heading-{letter}"),
    ]
    if style == "newspaper":
        return [*drawn, path(Outline.line(card.corners[:2]), stroke=look.theme.ink)]
    return drawn if style == "journal" else [*drawn, path(Outline.rect(card, 10 * (style == "dashboard")), stroke=edge)]


def _colors(look: Look) -> list[str]:
    name = look.stream("palette").choice([each for each in style_of(look).palettes if each != "greys"])
    return palette(name, look.theme)


def _pie(panel: Panel, look: Look, room: Box) -> list[Element]:
    """Names stand in their slices, so the colours are soft, and only set neighbours apart."""
    paper, (x, y), step = paper_of(look), room.centre, round(panel.scale.step)
    dial = Dial((x, y), room.height / 2 - TICK_PX + 3, panel.scale.intervals)
    tints = [mix(paper, color, 0.28 if look.theme.dark else 0.4) for color in _colors(look)[:4]]
    slices, names = [], []
    for index, (name, span) in enumerate(zip(panel.names, spans([n // step for _, (n,) in panel.rows]), strict=True)):
        outline, middle = dial.sector(span, 0, dial.radius), span.start + span.size / 2
        tint = tints[1 if index == len(panel.rows) - 1 and index % 4 == 0 else index % 4]
        slices.append(path(outline, tint, standing_out(paper, paper, 2), 1.3, id=f"slice-{index}"))
        size, wide = _SMALL_TEXT if len(panel.rows) > 5 else 13, span.size >= dial.ticks / 5
        turn = 0 if wide else (dial.angle(middle) + 90) % 180 - 90
        at = dial.point(middle, 0.58 * dial.radius if wide else dial.radius - 11 - look.font.width(name, size) / 2)
        names.append(look.text(name, at, size, "category", turn=turn, id=f"slice_name-{index}"))
    note = look.text(f"1 tick = {step}%", (room.x1, room.y1 - 10), _SMALL_TEXT, "note", align="right", id="note")
    return [*slices, dial.rim(look, "rim"), *names, note]


def _ruled(panel: Panel, look: Look, room: Box, *, upright: bool) -> tuple[list[Element], LinearScale, BandScale]:
    """The axes and gridlines of a panel. Where there are many gridlines, every fifth is major."""
    kind, values, paper = panel.kind, panel.scale.values, paper_of(look)
    side: Side = "left" if upright else "bottom"
    major = values if len(values) < 14 else values[::5]
    numbers = ValueAxis(f"{kind}_axis", side, major)
    names = BandAxis(f"{kind}_names", "bottom" if upright else "left", panel.names)
    if upright:
        left = round(room.x0 + numbers.depth(look)) + 0.5
        bottom = round(room.y1 - 4 - names.depth(look, (room.x1 - left) / len(panel.rows))) + 0.5
        pitch = (bottom - room.y0 - 6) // panel.scale.intervals
        plot = Box(left, bottom - pitch * panel.scale.intervals, room.x1, bottom)
    else:
        left, bottom = round(room.x0 + names.depth(look, 0)) + 0.5, round(room.y1 - 4 - numbers.depth(look)) + 0.5
        pitch = (room.x1 - 16 - left) // panel.scale.intervals
        plot = Box(left, room.y0, left + pitch * panel.scale.intervals, bottom)
    require(pitch >= _LEAST_GRID_PX, "the gridlines are too close")
    scale = LinearScale((values[0], values[-1]), (plot.y1, plot.y0) if upright else (plot.x0, plot.x1))
    bands = BandScale(tuple(panel.names), plot[::2] if upright else plot[1::2], 0.38)
    boost, pixels = 1.25 if look.theme.dark else 1, [scale(value) for value in major]
    drawn = [rules(plot, side, pixels, standing_out(paper, paper, 3 * boost), id=f"{kind}_gridlines")]
    if minor := [scale(value) for value in values if value not in major]:
        drawn.append(rules(plot, side, minor, standing_out(paper, paper, 1.55 * boost), id=f"{kind}_minor_gridlines"))
    if style_of(look).engraved:
        drawn += [path(Outline.rect(plot), stroke=look.theme.ink), tick_marks(plot, side, pixels, look.theme.ink)]
    return [*drawn, *numbers.draw(look, plot, scale), *names.draw(look, plot, bands)], scale, bands


def _bars(panel: Panel, look: Look, room: Box) -> list[Element]:
    upright, color = len(panel.rows) < 5, _colors(look)[0]
    drawn, scale, bands = _ruled(panel, look, room, upright=upright)
    for index, (name, (value,)) in enumerate(panel.rows):
        near, far = (round(edge) + 0.5 for edge in bands.slot(name))
        box = Box(near, scale(value), far, scale(0)) if upright else Box(scale(0), near, scale(value), far)
        drawn.append(patch(look, Outline.rect(box), color, f"bar-{index}"))
    return drawn


def _boxes(panel: Panel, look: Look, room: Box) -> list[Element]:
    drawn, scale, bands = _ruled(panel, look, room, upright=False)
    ink, color = look.theme.ink, mix(paper_of(look), _colors(look)[1], 0.35 if look.theme.dark else 0.6)
    for index, (name, five) in enumerate(panel.rows):
        (low, lower, median, upper, high), y = map(scale, five), round(bands(name)) + 0.5
        half = min(15, round(0.3 * bands.pitch))
        whiskers = [((low, y), (lower, y)), ((upper, y), (high, y))]
        whiskers += [((x, y - half / 2), (x, y + half / 2)) for x in (low, high)]
        drawn += [
            path(Outline.line(whiskers), stroke=ink, width=1.4, id=f"whiskers-{index}"),
            path(Outline.rect(Box(lower, y - half, upper, y + half)), color, ink, 1.4, id=f"box-{index}"),
            path(Outline.line([(median, y - half + 1), (median, y + half - 1)]), None, ink, 3, id=f"median-{index}"),
        ]
    return drawn


def _heat(panel: Panel, look: Look, room: Box) -> list[Element]:
    bounds, weeks, key = panel.scale.values, len(panel.rows[0][1]), COLOR_KEYS[look.choices["color_key"]]
    colors = {bound: key[round(n * (len(key) - 1) / (len(bounds) - 2))] for n, bound in enumerate(bounds[:-1])}
    names, numbers = BandAxis("heat_names", "left", panel.names), ValueAxis("key_axis", "right", bounds)
    left, right = round(room.x0 + names.depth(look, 0) - 4) + 0.5, round(room.x1 - numbers.depth(look)) + 0.5
    across, down = (right - 26 - left) // weeks, (room.height - 46) // len(panel.rows)
    plot = Box(left, room.y0 + 2, left + across * weeks, room.y0 + 2 + down * len(panel.rows))
    drawn = names.draw(look, plot._replace(x0=left + 4), BandScale(tuple(panel.names), plot[1::2]))
    for row, (_, cells) in enumerate(panel.rows):
        for column, bound in enumerate(cells):
            x, y = left + across * column, plot.y0 + down * row
            box = Box(x + 1, y + 1, x + across - 1, y + down - 1)
            drawn.append(patch(look, Outline.rect(box), colors[bound], f"cell-{row}-{column}"))
    for column in range(0, weeks, math.ceil(27 / across)):
        drawn.append(look.text(str(column + 1), (left + across * (column + 0.5), plot.y1 + 13), _SMALL_TEXT, "week"))
    drawn.append(look.text("Week", (plot.centre[0], plot.y1 + 34), 13, "axis title"))
    return [*drawn, *_color_bar(look, Box(right - 16, plot.y0, right, plot.y1), numbers, list(colors.values()))]


def _color_bar(look: Look, box: Box, axis: ValueAxis, colors: Sequence[str]) -> list[Element]:
    scale = LinearScale((axis.values[0], axis.values[-1]), (box.y1, box.y0))
    pixels = [scale(value) for value in axis.values]
    steps = [
        patch(look, Outline.rect(box._replace(y0=pixels[index + 1], y1=pixels[index])), color, f"key-{index}")
        for index, color in enumerate(colors)
    ]
    return [*steps, tick_marks(box, "right", pixels, look.theme.ink, "key_ticks"), *axis.draw(look, box, scale)]


_PAINTERS: dict[str, Callable[[Panel, Look, Box], list[Element]]] = {
    "pie": _pie,
    "bars": _bars,
    "boxes": _boxes,
    "heat": _heat,
}
