"""Draws a Sankey diagram in one of three looks. A ribbon is equally wide all along."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from trueink.authoring import LARGE, SMALL, Look
from trueink.kit.palettes import palette, standing_out
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.charts.sankey.content import TOTALS, WIDTHS, Ribbon, Sankey, node_place

STYLES = ("journal", "dashboard", "newspaper")
_MARGIN_PX, _TITLE_PX, _STAGES_PX, _LABEL_PX = 16, 40, 28, 26
_WIDEST_STEP_PX, _LEAST_LEVEL_PX = 12, 12
# With more rows than this, colour no longer tells where a ribbon comes from.
_MOST_COLOURED_ROWS = 4
_MOST_SORTED_ROWS = 6
_ALONG = np.linspace(0, 1, 33)


class _Sheet(NamedTuple):
    """`step` is the pixels for one step of width. Ribbons run level for `lead` on each side of a column's middle."""

    canvas: Box
    plot: Box
    step: int
    lead: float
    text_size: int


def draw(sankey: Sankey, look: Look) -> Picture:
    style = look.choices["style"]
    sheet = _sheet(sankey, look, style)
    bars, colors = _bars(sankey, sheet, look, style), _colors(sankey, look, style)
    starts, ends = (
        {r: y for name in bars for r, y in _mouths(sankey, name, side, bars[name], sheet, look)} for side in (0, 1)
    )
    ribbons = []
    # The narrow ones lie on top, where they cannot get lost.
    for ribbon in sorted(sankey.ribbons, key=lambda ribbon: -sankey.widths[ribbon]):
        source, target = bars[ribbon[0]], bars[ribbon[1]]
        level = max(_LEAST_LEVEL_PX, sheet.lead - source.width / 2)
        outline = _band(
            (source.x1, starts[ribbon]), (target.x0, ends[ribbon]), level, sankey.widths[ribbon] * sheet.step
        )
        ribbons.append(_painted(outline, colors[ribbon[0]], look, "ribbon-" + "-".join(ribbon).upper()))
    elements = [
        path(Outline.rect(sheet.canvas.grown(-6), 12 * (style == "dashboard")), look.theme.panel),
        *_headings(sankey, bars, sheet, look, style),
        *ribbons,
        *(_node(name, bar, colors[name], sheet, look, style) for name, bar in bars.items()),
        *_key(sankey, sheet, colors[sankey.columns[0][0]] if style != "dashboard" else look.theme.line, look, style),
    ]
    return look.page(sheet.canvas, elements)


def _sheet(sankey: Sankey, look: Look, style: str) -> _Sheet:
    canvas = SMALL if len(sankey.columns) == 3 else LARGE
    x0, y0, x1, y1 = canvas.grown(-_MARGIN_PX)
    top, bottom = y0 + _STAGES_PX + (0 if style == "journal" else _TITLE_PX), y1 - 44 - 32 * (style == "journal")
    bottom -= 20 * (canvas == SMALL)  # Its key has wider pieces.
    step = min(_WIDEST_STEP_PX, int(((bottom - top) / sankey.rows - _LABEL_PX - 11) / TOTALS[-1]))
    size = 13 if sankey.rows <= 5 else 11
    lead = max(look.font.width(name, size) for name in sankey.cells) / 2 + 7
    return _Sheet(canvas, Box(x0, top, x1, bottom), step, round(lead), size)


def _bars(sankey: Sankey, sheet: _Sheet, look: Look, style: str) -> dict[str, Box]:
    """Each column fills the plot's height, with equal gaps. A name stands over its bar, or in it if the bar is wide."""
    plot, bars = sheet.plot, {}
    half_width = {"journal": 4, "dashboard": 9, "newspaper": sheet.lead}[style]
    headroom = 0 if style == "newspaper" else _LABEL_PX
    rng, slack = look.stream("columns"), 80 if sheet.canvas == SMALL else 40
    first, last = plot.x0 + sheet.lead + rng.randrange(slack), plot.x1 - sheet.lead - rng.randrange(slack)
    middles = np.linspace(first, last, len(sankey.columns)).round().tolist()
    middles[1:-1] = [x + rng.randint(-slack, slack) // 2 for x in middles[1:-1]]
    for x, names in zip(middles, sankey.columns, strict=True):
        heights = [sheet.step * sankey.total(sankey.leaving(name) or sankey.entering(name)) for name in names]
        if sankey.spread:
            heights = [sheet.step * (TOTALS[-1] + 1)] * len(names)
        y, gap = plot.y0 + headroom, (plot.height - headroom - sum(heights)) // (len(names) - 1)
        for name, height in zip(names, heights, strict=True):
            bars[name] = Box(x - half_width, y, x + half_width, y + height)
            y += height + gap
    return bars


def _mouths(
    sankey: Sankey, name: str, side: int, bar: Box, sheet: _Sheet, look: Look
) -> Iterator[tuple[Ribbon, float]]:
    """Where the ribbons on one side meet a bar. Below the largest size, they are sorted by their other ends."""
    ribbons = sankey.entering(name) if side else sankey.leaving(name)
    if sankey.rows > _MOST_SORTED_ROWS:
        ribbons = look.stream("mouths", name, side).shuffled(ribbons)
    gap = (bar.height - sheet.step * sankey.total(ribbons)) / max(1, len(ribbons))
    y = bar.y0 + gap / 2
    for ribbon in ribbons:
        width = sheet.step * sankey.widths[ribbon]
        yield ribbon, round(y) + width / 2
        y += width + gap


def _band(start: Point, end: Point, level: float, width: float) -> Outline:
    """Along its upper edge and back along the lower one. It runs `level` at both ends, with an S between."""
    t, across, down = _ALONG, end[0] - start[0] - 2 * level, end[1] - start[1]
    curve = start[0] + level + across * t * (1.2 - 0.6 * t + 0.4 * t * t) + 1j * (start[1] + down * t * t * (3 - 2 * t))
    slopes = across * (1.2 - 1.2 * t + 1.2 * t * t) + 6j * down * t * (1 - t)
    middle = np.concatenate([[complex(*start)], curve, [complex(*end)]])
    aside = 0.5j * width * np.concatenate([[1], slopes / abs(slopes), [1]])
    return Outline.polygon(np.concatenate([middle - aside, (middle + aside)[::-1]]).view(float).reshape(-1, 2))


def _colors(sankey: Sankey, look: Look, style: str) -> dict[str, str]:
    """The colour of each node, and of the ribbons that leave it."""
    if style != "dashboard":
        return dict.fromkeys(sankey.cells, look.theme.line if style == "journal" else look.theme.accent)
    rng = look.stream("colors")
    colors = palette(rng.choice(("clear", "office", "press", "vivid")), look.theme)
    by_row = sankey.rows <= _MOST_COLOURED_ROWS
    return {name: colors[(column + row * by_row) % len(colors)] for name, (column, row) in sankey.cells.items()}


def _painted(outline: Outline, color: str, look: Look, id: str = "") -> Element:
    """Translucent, so that the edges of a ribbon show through those that cross it."""
    fill = mix(look.theme.panel, color, 0.36 if look.theme.dark else 0.55)
    edge = standing_out(mix(color, look.theme.ink, 0.55), fill, 3.6)
    return path(outline, fill, edge, 1, opacity=0.62, id=id)


def _node(name: str, bar: Box, color: str, sheet: _Sheet, look: Look, style: str) -> Element:
    theme = look.theme
    if style == "newspaper":
        parts = path(Outline.rect(bar), theme.ink), look.text(name, bar.centre, sheet.text_size, "node", theme.panel)
    else:
        shape = path(Outline.rect(bar), theme.ink if style == "journal" else color, theme.ink, 1)
        parts = shape, look.text(name, (bar.centre[0], bar.y0 - 8 - sheet.text_size / 2), sheet.text_size, "node")
    return group(parts, id=node_place(name))


def _headings(sankey: Sankey, bars: Mapping[str, Box], sheet: _Sheet, look: Look, style: str) -> Iterator[Element]:
    plot, theme = sheet.plot, look.theme
    if style == "journal":
        number, y = f"Figure {look.stream('figure').randint(1, 9)}.", sheet.canvas.y1 - 26
        yield look.text(number, (plot.x0, y), 13, "caption", align="left")
        at = plot.x0 + look.font.width(number, 13) + 10, y
    else:
        at = plot.x0, _MARGIN_PX + 14
    yield look.text(
        sankey.title, at, {"journal": 13, "dashboard": 16}.get(style, 21), "title", align="left", id="title"
    )
    for stage, names in zip(sankey.stages, sankey.columns, strict=True):
        x = bars[names[0]].centre[0]
        yield look.text(
            stage.upper(), (x, plot.y0 - 18), 10, "stage", theme.ink if style == "journal" else theme.accent
        )
        yield path(Outline.line([(x - sheet.lead, plot.y0 - 6), (x + sheet.lead, plot.y0 - 6)]), None, theme.line, 1)


def _key(sankey: Sankey, sheet: _Sheet, color: str, look: Look, style: str) -> Sequence[Element]:
    """A piece of ribbon of each width, with what it carries."""
    y, words = sheet.plot.y1 + 14 + 2 * sheet.step, f"Flow in {sankey.unit}"
    length = look.font.width(words, 12) + 24
    spare = sheet.plot.width - length - 96 * len(WIDTHS)
    x = sheet.plot.x0 + round(spare * {"journal": 0.5, "dashboard": 1, "newspaper": 0}[style])
    key = [look.text(words, (x, y), 12, "key", align="left", id="unit")]
    for width in WIDTHS:
        piece = Box.around((round(x + length) + 96 * width - 74, y), 44, width * sheet.step)
        amount = look.text(str(width * sankey.step), (piece.x1 + 7, y), 12, "key", align="left")
        key.append(group([_painted(Outline.rect(piece), color, look), amount], id=f"key-{width}"))
    return key
