"""The three looks of a map, and what each draws around its frame."""

from dataclasses import dataclass

from trueink.authoring import Look
from trueink.kit.arrows import arrowhead
from trueink.kit.axes import ValueAxis, tick_marks
from trueink.kit.palettes import standing_out
from trueink.kit.scales import LinearScale
from trueink.kit.words import labels
from trueink.picture import Box, Element, Outline, mix, path
from trueink.tasks.charts.contour_map.terrain import Terrain

_LANDS = ("Moor", "Downs", "Fell", "Hills", "Common", "Heath", "Plateau", "Dunes", "Wolds", "Edge")


@dataclass(frozen=True)
class Style:
    """`paper` names the theme's colour of the page. The ground has a `wash`, or else `tints` from low to high."""

    paper: str
    wash: str
    line: str
    width: float
    path: str
    tints: tuple[str, str, str]
    titles: tuple[str, ...]


STYLES = {
    "survey": Style(
        "panel",
        "#e9d9a0",
        "#a85a1c",
        1.5,
        "#1450c8",
        ("#7fbf70", "#f2e28a", "#d08c50"),
        ("{place}", "{place}, sheet {n}"),
    ),
    "journal": Style(
        "card",
        "",
        "#404040",
        1.3,
        "#d81e28",
        ("#6aa8dc", "#f0f0e0", "#f0a050"),
        ("Figure {n}. Ground surface of the {place} site.", "Figure {n}. Bedrock elevation under {place}."),
    ),
    "newspaper": Style(
        "page",
        "#8cc8a0",
        "#23705e",
        1.7,
        "#c8147a",
        ("#f4f4dc", "#a8d8a8", "#50a8a0"),
        ("The ups and downs of {place}", "A weekend walk on {place}", "{place}: the lie of the land"),
    ),
}


@dataclass(frozen=True)
class Inks:
    paper: str
    ground: str
    line: str
    path: str
    tints: tuple[str, ...]

    def tint(self, share: float) -> str:
        """The colour of ground that is this share of the way from the lowest to the highest."""
        low, middle, high = self.tints
        return mix(low, middle, 2 * share) if share < 0.5 else mix(middle, high, 2 * share - 1)


def inks_of(look: Look) -> Inks:
    style, dark = STYLES[look.choices["style"]], look.theme.dark
    paper = getattr(look.theme, style.paper)
    ground = mix(paper, style.wash or paper, 0.06 if dark else 0.2)
    tints = tuple(mix(paper, tint, 0.2 if dark else 0.6) for tint in style.tints)
    tinted = look.choices["fill"] == "tints"
    line, path = (standing_out(color, ground, 7.5 if tinted else 5.5) for color in (style.line, style.path))
    return Inks(paper, ground, line, path, tints)


def surround(terrain: Terrain, look: Look, inks: Inks) -> list[Element]:
    """The frame, the title, the contour interval and a scale."""
    name, rng, frame, ink = look.choices["style"], look.stream("words"), terrain.frame, look.theme.ink
    place = f"{rng.choice(labels('towns').names)} {rng.choice(_LANDS)}"
    title = rng.choice(STYLES[name].titles).format(place=place, n=rng.randint(2, 9))
    metres = rng.choice((200, 250, 500) if terrain.interval > 5 else (50, 100))  # to 100 pixels
    foot = frame.y1 + (48 if name == "journal" else 36)
    words = f"Contour interval {terrain.interval} {terrain.unit}"
    drawn = [
        path(Outline.rect(frame), stroke=ink, width=1.2, id="frame"),
        look.text(words, (frame.x0, foot), 14, "note", align="left", id="interval"),
    ]
    if name == "journal":
        heading = look.text(title, (frame.x0, 36), 15, "title", align="left", id="title")
        note = look.text("Axes in km", (frame.x1, foot), 13, "note", align="right")
        return [*drawn, heading, note, *_axes(look, frame, metres)]
    if name == "survey":
        heading = look.text(title.upper(), (frame.centre[0], 32), 19, "title", id="title")
        drawn += _neatline(frame, ink)
    else:
        heading = look.text(title, (frame.x0, 40), 21, "title", align="left", id="title")
        drawn += [path(Outline.rect(Box(frame.x0, 12, frame.x1, 16)), look.theme.accent)]
    return [*drawn, heading, *_scale_bar(look, frame.x1, foot, metres), *_north(look, frame)]


def _axes(look: Look, frame: Box, metres: int) -> list[Element]:
    drawn, stride = [], 2 if metres in (50, 250) else 1
    for axis, start, length in (
        (ValueAxis("easting", "bottom", []), frame.x0, frame.width),
        (ValueAxis("northing", "left", []), frame.y1, -frame.height),
    ):
        scale = LinearScale((0, abs(length) * metres / 1e5), (start, start + length))
        values = [index * metres / 1000 for index in range(0, int(abs(length) // 100) + 1, stride)]
        drawn.append(tick_marks(frame, axis.side, [scale(value) for value in values], look.theme.ink))
        drawn += ValueAxis(axis.name, axis.side, values).draw(look, frame, scale)
    return drawn


def _neatline(frame: Box, ink: str) -> list[Element]:
    """A border of bars, filled and empty in turn."""
    outer, bars = frame.grown(6), []
    for x in range(int(frame.x0), int(frame.x1), 100):
        right = min(x + 50, frame.x1)
        bars += [Box(x, outer.y0, right, frame.y0).corners, Box(x, frame.y1, right, outer.y1).corners]
    for y in range(int(frame.y0), int(frame.y1), 100):
        bottom = min(y + 50, frame.y1)
        bars += [Box(outer.x0, y, frame.x0, bottom).corners, Box(frame.x1, y, outer.x1, bottom).corners]
    return [path(Outline.polygon(bars), ink), path(Outline.rect(outer), stroke=ink, width=1.2)]


def _scale_bar(look: Look, right: float, y: float, metres: int) -> list[Element]:
    bar, ink = Box(right - 200, y - 4, right, y + 4), look.theme.ink
    words = look.text(f"{2 * metres} m", (bar.x0 - 12, y), 13, "note", align="right")
    return [path(Outline.rect(bar), stroke=ink), path(Outline.rect(bar._replace(x1=right - 100)), ink), words]


def _north(look: Look, frame: Box) -> list[Element]:
    x, y = frame.x0 - 30, frame.y0
    return [path(arrowhead((x, y + 24), -90, 30, spread=0.25), look.theme.ink), look.text("N", (x, y + 10), 13, "note")]
