"""Draws a map: each line as one path from its first station to its last, and over them the stations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import shapely

from trueink.authoring import Look
from trueink.kit.curves import as_rows, unit
from trueink.kit.legends import Legend
from trueink.kit.palettes import ink_on, standing_out
from trueink.kit.words import labels
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.tasks.graph.metro.content import LEVELS, Label, Level, Metro
from trueink.tasks.graph.metro.labels import FOOTER_PX, HEADER_PX
from trueink.tasks.graph.metro.styles import STYLES, Paints

_TITLES = ("{} Metro", "{} Rapid Transit", "{} City Rail", "{} Tram Network", "{} Light Rail")


def draw(metro: Metro, look: Look) -> Picture:
    level = LEVELS[metro.level - 1]
    paints = STYLES[look.choices["style"]](level.canvas, look)
    elements = [*paints.behind, *_title(level.canvas, paints, look), *_legend(metro, level, paints, look)]
    for line, track in metro.tracks.items():
        stops = metro.stops_of(line)
        points = track.points if track.is_loop else track.points[stops[0][0] : stops[-1][0] + 1]
        outline = _rounded(points, paints.bend, is_closed=track.is_loop)
        elements.append(path(outline, None, paints.ground, level.width + 3))
        elements.append(_line(line, outline, level, paints, f"line-{line}"))
    for name, station in sorted(metro.stations.items()):
        ring = paints.ink
        if paints.has_colored_rings and len(station.stops) == 1:
            ring = standing_out(_color(min(station.stops), paints), paints.ground)
        elements.append(_marker(metro.spots(name), level.radius, ring, paints, f"station-{name}"))
        elements.append(_name(name, station.label, level, paints, look))
    return look.page(level.canvas, elements)


def _title(canvas: Box, paints: Paints, look: Look) -> Iterator[Element]:
    rng = look.stream("title")
    title = rng.choice(_TITLES).format(rng.choice(labels("towns").names))
    yield path(Outline.rect(Box(8, 8, canvas.width - 8, HEADER_PX - 6)), paints.band)
    yield look.text(title, (26, HEADER_PX / 2 + 1), 18, "title", ink_on(paints.band), align="left")


def _legend(metro: Metro, level: Level, paints: Paints, look: Look) -> list[Element]:
    def swatch(line: str, box: Box, id: str) -> Element:
        ends = [(box.x0 + level.width / 2, box.centre[1]), (box.x1 - level.width / 2, box.centre[1])]
        return _line(line, Outline.line(ends), level, paints, id)

    word = "Line " if level.lines < 8 else ""  # A row has no room for it with more lines.
    lettering = replace(look, theme=replace(look.theme, ink=paints.ink))
    legend = Legend(lettering, {word + line: partial(swatch, line) for line in metro.tracks}, 2000, (26, 18))
    return legend.draw(((level.canvas.width - legend.size[0]) / 2, level.canvas.height - FOOTER_PX + 12))


def _color(line: str, paints: Paints) -> str:
    return paints.colors[(int(line) - 1) % len(paints.colors)]


def _line(line: str, outline: Outline, level: Level, paints: Paints, id: str) -> Element:
    """Once the colours run out they come again, with a stripe down the middle."""
    color = _color(line, paints)
    stripes = [path(outline, None, ink_on(color), level.width * 0.3)] if int(line) > len(paints.colors) else []
    return group([path(outline, None, color, level.width), *stripes], id=id)


def _rounded(points: Sequence[Point], bend: float, *, is_closed: bool) -> Outline:
    corners = [complex(*point) for point in points]
    if is_closed:
        middle = (corners[-1] + corners[0]) / 2
        corners = [middle, *corners, middle]
    ops, controls = "M", corners[:1]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        into, out = unit(corner - before) * bend, unit(after - corner) * bend
        if abs(into - out) > 0.01:
            ops += "LC"
            controls += [corner - into, corner - into / 3, corner + out / 3, corner + out]
    return Outline(ops + "L", as_rows([*controls, corners[-1]]))


def _marker(spots: Sequence[Point], radius: float, ring: str, paints: Paints, id: str) -> Element:
    """A thick stroke around the spots' hull: a disc, a capsule or a rounded polygon."""
    (x, y), corners = spots[0], list(spots)
    if len(spots) > 2:
        corners = shapely.get_coordinates(shapely.multipoints(spots).convex_hull).tolist()
    # A line needs some length, or renderers may leave out its caps.
    outline = Outline.line([*corners, (x + 0.02, y)] if len(set(spots)) == 1 else corners)
    core = path(outline, paints.ground if len(corners) > 3 else None, paints.ground, 1.36 * radius)
    return group([path(outline, None, ring, 2 * radius), core], id=id)


def _name(name: str, label: Label, level: Level, paints: Paints, look: Look) -> Element:
    box, align = label
    size = min(level.size, box.width / look.font.width(name, 1))
    x = {"left": box.x0, "centre": box.centre[0], "right": box.x1}[align]
    return look.text(name, (x, box.centre[1] - size / 10), size, "station", paints.ink, align=align, id=f"name-{name}")
