"""Draws a bench. Of the beam, only an arrow at the laser is shown."""

import math
from collections.abc import Iterator

import shapely

from trueink.authoring import LARGE, SMALL, Look, require
from trueink.kit.arrows import arrowhead
from trueink.kit.dashes import dashed
from trueink.kit.palettes import ink_on
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import polar
from trueink.tasks.physics.ray_optics.content import OBJECT, Bench
from trueink.tasks.physics.ray_optics.lattice import Node
from trueink.tasks.physics.ray_optics.styles import STYLES, Site, Style

_MARGIN_PX, _ROW_NAMES_PX, _TAG_PX = 66, 20, 12.5
_LONGEST_STEP_PX = {SMALL: 128, LARGE: 80}
# In steps: half of a mirror, and the way from its middle to its tag, which lies in the middle of a cell.
_HALF = {"square": 0.36, "triangular": 0.3}
_TO_TAG = {"square": 0.707, "triangular": 0.577}
_TARGET, _DETECTOR = "#ffcf40", "#157a41"


def draw(bench: Bench, look: Look) -> Picture:
    lattice, rng = bench.lattice, look.stream("site")
    canvas = SMALL if lattice.size[0] < 9 else LARGE
    room, extent = canvas.grown(-_MARGIN_PX), lattice.extent
    room = room._replace(x0=room.x0 + _ROW_NAMES_PX) if bench.rows else room
    unit = min(room.width / extent.width, room.height / extent.height, _LONGEST_STEP_PX[canvas] * rng.uniform(0.85, 1))
    x = room.centre[0] + (room.width - unit * extent.width) * rng.uniform(-0.15, 0.15)
    y = room.centre[1] + (room.height - unit * extent.height) * rng.uniform(-0.15, 0.15)
    site = Site(lattice, (x, y), unit)
    style = STYLES[look.choices["style"]](site, look)
    lines = Outline.line([(site.at(start), site.at(end)) for start, end in lattice.lines])
    elements = [
        *style.backdrop,
        path(lines, None, style.grid, 1.2, id="grid"),
        *(_plane(bench, site, style, node) for node in sorted(bench.mirrors) if bench.points),
        *_optics(bench, site, style),
        *_fittings(bench, site, style, look),
        *_tags(bench, site, style, look),
        *_line_names(bench, site, look),
    ]
    return look.page(canvas, elements)


def _name(node: Node) -> str:
    return f"{node[0]}_{node[1]}".replace("-", "N")


def _along(bench: Bench, site: Site, node: Node, steps: float) -> list[Point]:
    """The points so many steps to each side of a mirror's middle, along it."""
    degrees = bench.lattice.degrees(bench.mirrors[node])
    return [polar(site.at(node), side * steps * site.unit, degrees) for side in (-1, 1)]


def _plane(bench: Bench, site: Site, style: Style, node: Node) -> Element:
    start, end = shapely.clip_by_rect(shapely.LineString(_along(bench, site, node, 40)), *site.box).coords
    dashes = dashed([(start[0], start[1]), (end[0], end[1])], "dashed", 2)
    return path(dashes, None, style.tagged, 2, id=f"plane-{_name(node)}")


def _optics(bench: Bench, site: Site, style: Style) -> Iterator[Element]:
    half = _HALF[bench.shape]
    if style.mount:
        yield path(
            Outline.join(Outline.ellipse(site.at(n), site.unit * 0.2) for n in sorted(bench.mirrors)), style.mount
        )
    for node, slant in sorted(bench.mirrors.items()):
        line = Outline.line(_along(bench, site, node, half))
        if node in bench.splitters:
            corners = [polar(site.at(node), half * site.unit, bench.lattice.degrees(slant) + 90 * n) for n in range(4)]
            cube = path(Outline.polygon(corners), mix(style.floor, style.glass, 0.18), style.glass, 1.5)
            parts = [cube, path(line, None, style.glass, 4)]
        else:
            parts = [path(line, None, style.tagged if node in bench.tags.values() else style.mirror, style.width)]
            parts += [path(line, None, style.sheen, 2)] if style.sheen else []
        yield group(parts, id=f"optic-{_name(node)}")


def _fittings(bench: Bench, site: Site, style: Style, look: Look) -> Iterator[Element]:
    if bench.laser:
        at, heading = site.at(bench.laser[0]), bench.lattice.degrees(2 * bench.laser[1])
        tip = polar(at, site.unit * 0.66, heading)
        parts = [
            path(Outline.rect(Box(-20, -11, 20, 11), 4).placed(at, site.scale, heading), style.laser),
            path(Outline.line([(10, -8), (10, 8)]).placed(at, site.scale, heading), None, style.floor, 2.5),
            path(Outline.line([polar(at, 19 * site.scale, heading), polar(tip, -8, heading)]), None, style.laser, 3),
            path(arrowhead(tip, heading, 13 * site.scale), style.laser),
        ]
        yield group(parts, id="laser")
    if bench.detector:
        at = site.at(bench.detector)
        case = path(Outline.rect(Box.around(at, 32, 32), 6), _DETECTOR, style.mirror, 2)
        yield group([case, path(Outline.ellipse(at, 8), "#ffffff")], id="detector")
    for node in sorted(bench.targets):
        disc = path(Outline.ellipse(site.at(node), 12 * site.scale), _TARGET, style.mirror, 2)
        yield group([disc, path(Outline.ellipse(site.at(node), 4), "#3a2a00")], id=f"target-{_name(node)}")
    for letter, node in sorted(bench.points.items()):
        fill = style.laser if letter == OBJECT else style.floor
        disc = path(Outline.ellipse(site.at(node), 15), fill, style.mirror, 2)
        yield group([disc, look.text(letter, site.at(node), 14, "point", ink_on(fill))], id=f"point-{letter}")


def _line_names(bench: Bench, site: Site, look: Look) -> Iterator[Element]:
    outside = site.box.grown(48)
    for index, name in enumerate(bench.columns):
        yield look.text(name, (site.at((index, 0))[0], outside.y0), 14, "line_name", id=f"column-{name}")
    for index, name in enumerate(bench.rows):
        yield look.text(name, (outside.x0, site.at((0, index))[1]), 14, "line_name", id=f"row-{name}")


def _clearance(bench: Bench, site: Site, node: Node, at: Point) -> int:
    """How far a point is from the nearest dashed plane but this mirror's own, up to what a tag needs."""
    planes = [_along(bench, site, other, 40) for other in bench.mirrors if other != node]
    gaps = [shapely.LineString(plane).distance(shapely.Point(at)) for plane in planes]
    return round(min([_TAG_PX + 4, *gaps]))


def _tags(bench: Bench, site: Site, style: Style, look: Look) -> Iterator[Element]:
    """Each is on a stem, at whichever end of its mirror is clearer of other planes, or else has more room."""
    taken = [site.at(node) for node in bench.points.values()]
    for label, node in sorted(bench.tags.items()):
        others = [other for other in bench.mirrors if other != node and bench.lattice.distance(node, other) < 2]
        tips = [tip for other in others for tip in _along(bench, site, other, _HALF[bench.shape])]
        ends = _along(bench, site, node, _TO_TAG[bench.shape])
        free = [end for end in ends if all(math.dist(end, other) > 2 * _TAG_PX + 6 for other in taken)]
        require(free, "a mirror has no room for its tag")
        room = {end: round(min((math.dist(end, tip) for tip in tips), default=0)) for end in free}
        at = max(free, key=lambda end: (_clearance(bench, site, node, end), room[end]))
        taken.append(at)
        tip = min(_along(bench, site, node, _HALF[bench.shape]), key=lambda tip: math.dist(tip, at))
        parts = [
            path(Outline.line([tip, at]), None, style.tagged, 2.5),
            path(Outline.ellipse(at, _TAG_PX), style.tagged),
            look.text(label, at, 13, "tag", ink_on(style.tagged)),
        ]
        yield group(parts, id=f"tag-{label}")
