"""The four looks of a chart, and what each draws around the plot."""

import math
from dataclasses import dataclass

from trueink.authoring import Align, Box, Element, Look, Outline, channels, mix, paragraph, path, standing_out
from trueink.authoring.charts import Fill, palette
from trueink.tasks.charts.multiseries.content import Chart

_HATCHINGS = ("plain", "rising", "plain", "dotted", "falling", "crossed")
_LINE_COLORS = ("#e0189a", "#12a02c")


@dataclass(frozen=True)
class Style:
    """`paper` names the theme's colour behind the plot, and `gap` is the share of a band left empty."""

    palettes: tuple[str, ...]
    paper: str
    gap: float
    title_size: int
    title_align: Align
    marker: str
    # A frame, tick marks, dark edges and hatching, as for print.
    engraved: bool = False
    # The measure stands under the title, and not along its axis, unless a line brings a second axis.
    subtitled: bool = False


STYLES = {
    "journal": Style(("greys", "clear"), "card", 0.34, 14, "left", "diamond", engraved=True),
    "spreadsheet": Style(("office",), "card", 0.42, 17, "centre", "square"),
    "newspaper": Style(("press",), "page", 0.28, 22, "left", "circle", subtitled=True),
    "dashboard": Style(("vivid", "clear"), "panel", 0.36, 18, "left", "circle", subtitled=True),
}


def style_of(look: Look) -> Style:
    return STYLES[look.choices["style"]]


def paper_of(look: Look) -> str:
    return str(getattr(look.theme, style_of(look).paper))


def fills_of(chart: Chart, look: Look) -> list[Fill]:
    """One for each series. Greys are for light paper, and a diverging chart grows darker away from zero."""
    style, rng, count = style_of(look), look.stream("palette"), len(chart.series)
    name = rng.choice([each for each in style.palettes if each != "greys" or not look.theme.dark])
    if chart.layout == "diverging" and name != "greys":
        colors = palette(rng.choice(("red_blue", "brown_teal")), look.theme)
        chosen = {2: (1, 4), 3: (1, 4, 5), 4: (0, 1, 4, 5), 5: (0, 1, 3, 4, 5), 6: range(6)}[count]
        return [Fill(colors[index]) for index in chosen]
    colors = palette(name, look.theme)[:count]
    hatched = name == "greys" or (style.engraved and rng.chance(0.5))
    return [Fill(color, _HATCHINGS[index] if hatched else "plain") for index, color in enumerate(colors)]


def line_color(chart: Chart, look: Look) -> str:
    """Whichever is least like any of the bars."""
    fills = [channels(fill.color) for fill in fills_of(chart, look)]
    colors = [look.theme.ink, *(standing_out(color, paper_of(look), 4) for color in _LINE_COLORS)]
    return max(colors, key=lambda color: min(math.dist(channels(color), fill) for fill in fills))


def backdrop(look: Look, canvas: Box) -> tuple[list[Element], Box]:
    """What lies behind the chart, and the room that is left for it."""
    theme, paper = look.theme, paper_of(look)
    faint = mix(paper, theme.ink, 0.16)
    match look.choices["style"]:
        case "spreadsheet":
            rows = [((0, y + 0.5), (canvas.x1, y + 0.5)) for y in range(8, int(canvas.y1), 24)]
            columns = [((x + 0.5, 0), (x + 0.5, canvas.y1)) for x in range(40, int(canvas.x1), 88)]
            cells = path(Outline.line(rows + columns), stroke=faint)
            return [cells, path(Outline.rect(canvas.grown(-16.5)), paper, theme.line, id="card")], canvas.grown(-34)
        case "newspaper":
            rule, tab = Box(28, 16, canvas.x1 - 28, 18), Box(28, 16, 96, 27)
            return [path(Outline.rect(box), theme.accent) for box in (rule, tab)], Box(28, 42, *canvas.grown(-28)[2:])
        case "dashboard":
            page = path(Outline.rect(canvas), theme.page)
            return [page, path(Outline.rect(canvas.grown(-12.5), 16), paper, faint, id="card")], canvas.grown(-34)
    return [], canvas.grown(-26)


def heading(chart: Chart, look: Look, room: Box) -> tuple[list[Element], Box]:
    """The title, which a journal sets below as a caption, and the room that is left."""
    style = style_of(look)
    size, align = style.title_size, style.title_align
    if style.engraved:
        caption = f"Figure {look.stream('figure').randint(1, 9)}. {chart.title}."
        title = paragraph(look, caption, room._replace(y0=room.y1 - size), size, "title", align=align, id="title")
        return [title], room._replace(y1=room.y1 - size - 24)
    box = room._replace(y1=room.y0 + size)
    drawn = [paragraph(look, chart.title, box, size, "title", align=align, least_size=14, id="title")]
    if not style.subtitled or chart.line:
        return drawn, room._replace(y0=box.y1 + 22)
    quiet = mix(look.theme.ink, paper_of(look), 0.25)
    at, words = (room.x0, box.y1 + 22), f"{chart.measure} ({chart.unit})"
    drawn.append(look.text(words, at, 14, "subtitle", quiet, align="left", id="subtitle"))
    return drawn, room._replace(y0=box.y1 + 48)
