"""Draws a map: the ground, its lines with their ticks and labels, what is marked on it, and any profile."""

from itertools import pairwise

import numpy as np
import shapely

from trueink.authoring import Look, require
from trueink.kit.axes import ValueAxis, rules
from trueink.kit.palettes import ink_on
from trueink.kit.scales import LinearScale
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.charts.contour_map.content import MARGINS, PROFILE_HEIGHT, ContourMap
from trueink.tasks.charts.contour_map.styles import STYLES, Inks, inks_of, surround
from trueink.tasks.charts.contour_map.terrain import Terrain, depths
from trueink.tasks.charts.contour_map.ticks import ticks_of

_DOT_RADIUS, _BADGE_RADIUS, _BADGE_OFFSET = 4.5, 11.5, 19


def draw(chart: ContourMap, look: Look) -> Picture:
    terrain, inks, width = chart.terrain, inks_of(look), STYLES[look.choices["style"]].width
    frame = terrain.frame
    canvas = Box(0, 0, frame.x1 + MARGINS.x1, frame.y1 + MARGINS.y1 + PROFILE_HEIGHT * bool(chart.profile))
    badges = _badge_places(chart)
    elements = _tints(terrain, inks) if look.choices["fill"] == "tints" else [path(Outline.rect(frame), inks.ground)]
    elements += surround(terrain, look, inks)  # Over the lines, it would have to be shown to bury none of them.
    all_ticks = ticks_of(terrain, _marked(chart), badges)
    for line, (contour, ticks) in enumerate(zip(terrain.contours, all_ticks, strict=True)):
        pieces = [contour.points] if contour.gap is None else np.split(contour.points, [contour.gap + 1])
        outline = Outline.join(map(Outline.line, pieces))
        elements.append(path(outline, stroke=inks.line, width=width, id=f"contour-{line}"))
        if len(ticks):
            elements.append(path(Outline.line(ticks), stroke=inks.line, width=1.8, id=f"ticks-{line}"))
    for letter, points in (marker for marker in chart.markers if len(marker.points) > 1):
        elements.append(path(Outline.line(points), stroke=inks.path, width=2.4, id=f"path-{letter}"))
        elements.append(path(Outline.ellipse(points[-1], 3), inks.path, id=f"tip-{letter}"))
    elements += [_label(look, terrain, line) for line in terrain.labels]
    for (letter, points), at in zip(chart.markers, badges, strict=True):
        disc = path(Outline.ellipse(at, _BADGE_RADIUS), inks.path)
        elements.append(group([disc, look.text(letter, at, 13, "letter", ink_on(inks.path))], id=f"letter-{letter}"))
        elements.append(path(Outline.ellipse(points[0], _DOT_RADIUS), inks.path, id=f"dot-{letter}"))
    if chart.profile:
        elements += _profile(chart, look, inks, Box(frame.x0 + 56, frame.y1 + 84, frame.x1, canvas.y1 - 48))
    return look.page(canvas, elements, inks.paper)


def _tints(terrain: Terrain, inks: Inks) -> list[Element]:
    """Each line's side that lacks the frame's first corner, the largest first, in the tint of the ground next to it."""
    frame, interval, heights = terrain.frame, terrain.interval, [contour.height for contour in terrain.contours]
    whole, patches = shapely.box(*frame), []
    for contour in terrain.contours:
        side = contour.uphill_side(frame)
        if shapely.intersects_xy(side, frame.x0, frame.y0):
            patches.append((whole.difference(side), contour.height - interval, contour.height))
        else:
            patches.append((side, contour.height, contour.height - interval))
    patches.sort(key=lambda patch: -patch[0].area)
    low, high = min(heights) - interval, max(heights)
    layers = [(whole, patches[0][2]), *((area, inside) for area, inside, _ in patches)]
    return [path(Outline.of_geometry(area), inks.tint((floor - low) / (high - low))) for area, floor in layers]


def _label(look: Look, terrain: Terrain, line: int) -> Element:
    contour = terrain.contours[line]
    assert contour.gap is not None
    turn = (bearing(contour.vertex(contour.gap), contour.vertex(contour.gap + 1)) + 90) % 180 - 90
    return look.text(str(contour.height), terrain.labels[line], 13, "height", turn=turn, id=f"label-{line}")


def _marked(chart: ContourMap) -> shapely.MultiLineString:
    """The paths and the dots."""
    legs = [leg for _, points in chart.markers for leg in pairwise((points[0], *points))]
    return shapely.MultiLineString(legs)


def _badge_places(chart: ContourMap) -> list[Point]:
    """Each letter stands on the side of its dot where it hides the least of the lines, and nothing of a path."""
    places, marked = [], _marked(chart)
    x, y, owner, _ = chart.terrain.vertices
    reach = _BADGE_RADIUS + np.where(np.bincount(owner) < 30, 20, 4)  # A small ring needs room for its ticks.
    for dot in (marker.points[0] for marker in chart.markers):
        near = (np.abs(x - dot[0]) < 40) & (np.abs(y - dot[1]) < 40)
        around = np.array([polar(dot, _BADGE_OFFSET, heading) for heading in range(0, 360, 30)])
        distances = np.hypot(x[near] - around[:, :1], y[near] - around[:, 1:])
        hidden = np.maximum(0, reach[owner[near]] - distances).sum(axis=1)
        free = shapely.distance(marked, shapely.points(around)) > _BADGE_OFFSET - 1
        free &= depths(around, chart.terrain.frame) > _BADGE_RADIUS + 2
        for tip in (points[-1] for _, points in chart.markers if len(points) > 1):
            free &= np.hypot(*(around - tip).T) > 1.5 * _BADGE_OFFSET
        require(free.any(), "there is no room for a letter")
        places.append(tuple(around[np.where(free, hidden, np.inf).argmin()].tolist()))
    return places


def _profile(chart: ContourMap, look: Look, inks: Inks, plot: Box) -> list[Element]:
    heights, interval, ink = chart.profile, chart.terrain.interval, look.theme.ink
    values = range(min(heights) - interval, max(heights) + 2 * interval, interval)
    scale = LinearScale((values[0], values[-1]), (plot.y1, plot.y0))
    pitch = plot.width / len(heights)
    dots = [(plot.x0 + (index + 0.5) * pitch, scale(height)) for index, height in enumerate(heights)]
    ground = Outline.polygon([(dots[0][0], plot.y1), *dots, (dots[-1][0], plot.y1)])
    caption = "Contour lines crossed, in order from the lettered end"
    return [
        path(ground, mix(inks.paper, inks.path, 0.14), id="profile_area"),
        rules(plot, "left", [scale(value) for value in values], mix(inks.paper, ink, 0.4), id="gridlines"),
        path(Outline.line(dots), stroke=inks.path, width=2.4, id="profile_line"),
        *(path(Outline.ellipse(dot, _DOT_RADIUS), inks.path, id=f"station-{n}") for n, dot in enumerate(dots)),
        *ValueAxis("rise_axis", "left", values, f"Rise ({chart.terrain.unit})").draw(look, plot, scale),
        look.text(caption, (plot.centre[0], plot.y1 + 24), 14, "axis title"),
    ]
