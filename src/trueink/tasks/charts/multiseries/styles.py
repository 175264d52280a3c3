"""How each look colours a chart's series, and sets its title."""

import math

from trueink.authoring import Box, Element, Look, channels, mix, paragraph, standing_out
from trueink.authoring.charts import Fill, palette
from trueink.tasks.charts.multiseries.content import Chart
from trueink.tasks.charts.styles import paper_of, style_of

_HATCHINGS = ("plain", "rising", "plain", "dotted", "falling", "crossed")
_LINE_COLORS = ("#e0189a", "#12a02c")


def fills_of(chart: Chart, look: Look) -> list[Fill]:
    """One for each series. Greys are for light paper, and a diverging chart grows darker away from zero.

    The bars of a long run are too narrow for hatching, and so for greys.
    """
    style, rng, count = style_of(look), look.stream("palette"), len(chart.series)
    suits_greys = not look.theme.dark and not chart.is_long
    name = rng.choice([each for each in style.palettes if each != "greys" or suits_greys])
    if chart.layout == "diverging" and name != "greys":
        colors = palette(rng.choice(("red_blue", "brown_teal")), look.theme)
        chosen = {2: (1, 4), 3: (1, 4, 5), 4: (0, 1, 4, 5), 5: (0, 1, 3, 4, 5), 6: range(6)}[count]
        return [Fill(colors[index]) for index in chosen]
    colors = palette(name, look.theme)[:count]
    hatched = name == "greys" or (style.engraved and not chart.is_long and rng.chance(0.5))
    return [Fill(color, _HATCHINGS[index] if hatched else "plain") for index, color in enumerate(colors)]


def line_color(chart: Chart, look: Look) -> str:
    """Whichever is least like any of the bars."""
    fills = [channels(fill.color) for fill in fills_of(chart, look)]
    colors = [look.theme.ink, *(standing_out(color, paper_of(look), 4) for color in _LINE_COLORS)]
    return max(colors, key=lambda color: min(math.dist(channels(color), fill) for fill in fills))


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
