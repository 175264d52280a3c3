"""Draws a flowchart: its lanes, its routed arrows, and then its nodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trueink.authoring import LARGE, SMALL, SQUARE, TALL, Look, Rng
from trueink.caching import cached_property
from trueink.kit.connectors import Pen, Port, Router, connectors
from trueink.kit.paragraphs import paragraph
from trueink.kit.sway import Sway, Wave
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.picture.outline import bearing
from trueink.tasks.pages.process_flow.content import BRANCHES, Chart, Node, place
from trueink.tasks.pages.process_flow.styles import STYLES, Style

_MARGIN_PX, _HEADING_PX, _HEADER_PX = 8, 34, 32
# In units: a node's width and heights, and the least room for a node with its share of the tracks.
_WIDTH, _HEIGHT, _DIAMOND_HEIGHT = 8, 4, 5.6
_CELL = (14, 13)
_UNITS_PX, _ROOMY_PX = range(12, 17), 14
# Tracks are a unit apart, but closer in a crowded chart.
_CROWDED_PITCH_PX, _SWAYED_CORNER_PX = 8, 4
# In the largest charts, arrows weave: they bend within this many pitches. They sway too, and the nodes with them.
_MOST_UNWOVEN, _WOVEN_STRIDE = 24, 60


@dataclass(frozen=True)
class _Sheet:
    """`frame` holds the lanes with their headers, and `area` the nodes and the tracks."""

    canvas: Box
    frame: Box
    area: Box
    columns: int
    rows: int
    upright: bool
    woven: bool

    @cached_property
    def unit(self) -> int:
        fits = min(self.area.width / self.columns / _CELL[0], self.area.height / self.rows / _CELL[1])
        return min(max(int(fits), _UNITS_PX[0]), _UNITS_PX[-1])

    @cached_property
    def pitch(self) -> int:
        return _CROWDED_PITCH_PX if self.unit == _UNITS_PX[0] else self.unit

    @cached_property
    def tracks(self) -> Box:
        return self.area.grown(-self.unit // 2 - self.woven * self.pitch // 2)

    @property
    def clearance(self) -> int:
        """From a node's side to the nearest track that is open."""
        return 2 * self.pitch

    @property
    def text_size(self) -> int:
        return self.unit - 1

    def box(self, node: Node) -> Box:
        column, row = (node.lane, node.slot) if self.upright else (node.slot, node.lane)
        height = _DIAMOND_HEIGHT if node.kind == "decision" else _HEIGHT
        return Box.around((self._middle(0, column), self._middle(1, row)), _WIDTH * self.unit, height * self.unit)

    def _middle(self, axis: int, number: int) -> float:
        """Of a column, or with an `axis` of 1 of a row."""
        (first, last), count = self.tracks[axis::2], (self.columns, self.rows)[axis]
        return first + self.pitch * round((number + 0.5) * (last - first) / count / self.pitch)

    def wave(self, rng: Rng, axis: int) -> Wave:
        """It shifts the columns, or the rows, a track to either side by turns, and is level along their nodes."""
        count, half = (self.columns, self.rows)[axis], (_WIDTH, _DIAMOND_HEIGHT)[axis] * self.unit / 2 + 2
        shift = rng.choice((-self.pitch, self.pitch))
        knots = [self._middle(axis, number) + side for number in range(count) for side in (-half, half)]
        return Wave(knots, [shift * (-1) ** (at // 2) for at in range(len(knots))])


def draw(chart: Chart, look: Look) -> Picture:
    style = STYLES[look.choices["style"]](look)
    sheet = _sheet(chart, style, bool(chart.lanes) and look.stream("lanes").chance(style.upright))
    boxes = [sheet.box(node) for node in chart.nodes]
    routes = _routes(chart, boxes, sheet, look)
    pen = Pen(style.line, style.line_width, 0.8 * sheet.unit, style.corner * sheet.pitch, style.jump * sheet.pitch)
    if sheet.pitch == _CROWDED_PITCH_PX:  # Jumps so close together would blur a bundle.
        pen = pen._replace(
            width=0.85 * pen.width, corner=_SWAYED_CORNER_PX if sheet.woven else max(pen.corner, 2), jump=0
        )
    arrows = connectors(routes, pen, (f"arrow-{source}-{target}" for source, target in chart.arrows))
    sway = Sway()
    if sheet.woven:
        sway = Sway(sheet.wave(look.stream("across"), 1), sheet.wave(look.stream("down"), 0))
        arrows = [sway.bent(arrow) for arrow in arrows]
        boxes = [Box.around(sway.moved(box.centre), box.width, box.height) for box in boxes]
    elements = [
        *_heading(chart.title, sheet, style, look),
        *_lanes(chart.lanes, sheet, style, look),
        *arrows,
        *(_node(index, node, boxes[index], sheet, style, look) for index, node in enumerate(chart.nodes)),
    ]
    for (source, target), route in zip(chart.arrows, routes, strict=True):
        if chart.nodes[source].kind == "decision":
            word = BRANCHES[chart.leads_to(source).index(target)]
            start, heading = sway.moved(route[0]), round(bearing(*route[:2]))
            elements.append(_branch(word, start, heading, sheet, look, f"branch-{source}-{target}"))
    return look.page(sheet.canvas, elements)


def _sheet(chart: Chart, style: Style, upright: bool) -> _Sheet:
    """The smallest canvas that is roomy, or else the one with most room."""
    lanes, slots = chart.nodes[-1].lane + 1, max(node.slot for node in chart.nodes) + 1
    columns, rows = (lanes, slots) if upright else (slots, lanes)
    header, sheets = _HEADER_PX * bool(chart.lanes), []
    for canvas in (SMALL, SQUARE, TALL if rows > columns else LARGE):
        x0, y0, x1, y1 = canvas.grown(-_MARGIN_PX)
        y0, y1 = (y0, y1 - _HEADING_PX) if style.heading == "caption" else (y0 + _HEADING_PX, y1)
        area = Box(x0, y0 + header, x1, y1) if upright else Box(x0 + header, y0, x1, y1)
        sheets.append(
            _Sheet(canvas, Box(x0, y0, x1, y1), area, columns, rows, upright, len(chart.nodes) > _MOST_UNWOVEN)
        )
    return next((sheet for sheet in sheets if sheet.unit >= _ROOMY_PX), sheets[-1])


def _ports(node: Node, box: Box, unit: int) -> list[Port]:
    x, y = box.centre
    ports = [Port((box.x1, y), 0), Port((x, box.y1), 90), Port((box.x0, y), 180), Port((x, box.y0), 270)]
    if node.kind != "decision":
        ports += [Port((x + side * unit, port.at[1]), port.heading, 5) for port in ports[1::2] for side in (-2, 2)]
    return ports


def _routes(chart: Chart, boxes: Sequence[Box], sheet: _Sheet, look: Look) -> list[list[Point]]:
    """Arrows between neighbours go first, and then those of the nodes that have fewest ports to spare."""
    ports = [_ports(node, box, sheet.unit) for node, box in zip(chart.nodes, boxes, strict=True)]
    busy = [len(node.exits) + len(chart.comes_from(at)) - len(ports[at]) for at, node in enumerate(chart.nodes)]
    order = look.stream("routing").shuffled(sorted(chart.arrows))
    order.sort(key=lambda arrow: (chart.apart(*arrow) > 1, -max(busy[arrow[0]], busy[arrow[1]])))
    router = Router(sheet.tracks, sheet.pitch, _WOVEN_STRIDE) if sheet.woven else Router(sheet.tracks, sheet.pitch)
    for box in boxes:
        router.block(box.grown(sheet.unit + 2))
    routes = router.route_all([(ports[source], ports[target]) for source, target in order])
    return [routes[order.index(arrow)] for arrow in chart.arrows]


def _heading(title: str, sheet: _Sheet, style: Style, look: Look) -> Iterator[Element]:
    left = sheet.frame.x0 + 4
    if style.heading == "caption":
        y, number = sheet.frame.y1 + 21, f"Figure {look.stream('figure').randint(1, 9)}."
        yield look.text(number, (left, y), 13, "caption", align="left")
        yield look.text(title, (left + look.font.width(number, 13) + 10, y), 13, "title", align="left", id="title")
    elif style.heading == "tab":
        tab = Box(sheet.frame.x0, _MARGIN_PX, left + look.font.width(title, 13) + 28, sheet.frame.y0 + 8)
        yield path(Outline.rect(tab, 7), style.header, style.rule)
        yield look.text(title, (left + 12, _MARGIN_PX + 16), 13, "title", align="left", id="title")
    else:
        yield path(Outline.rect(Box(sheet.frame.x0, 0, sheet.frame.x0 + 9, sheet.frame.y0 - 6)), look.theme.accent)
        yield look.text(title, (left + 16, 20), 19, "title", align="left", id="title")


def _lanes(names: Sequence[str], sheet: _Sheet, style: Style, look: Look) -> Iterator[Element]:
    """A border lies midway between two tracks, so that no arrow runs along it."""
    if not names:
        yield path(Outline.rect(sheet.frame), style.bands[0], style.rule or None)
        return
    axis, pitch = int(not sheet.upright), sheet.pitch
    first, last = sheet.tracks[axis::2]
    inner = (first + pitch * ((last - first) * at / len(names) // pitch + 0.5) for at in range(1, len(names)))
    borders = [sheet.frame[axis], *inner, sheet.frame[axis + 2]]
    x0, y0, x1, y1 = sheet.frame
    for index, (name, low, high) in enumerate(zip(names, borders, borders[1:], strict=False)):
        band = Box(low, y0, high, y1) if sheet.upright else Box(x0, low, x1, high)
        header = band._replace(y1=sheet.area.y0) if sheet.upright else band._replace(x1=sheet.area.x0)
        parts = [path(Outline.rect(band), style.bands[index % len(style.bands)], style.rule or None)]
        if style.header:
            parts.append(path(Outline.rect(header.grown(0 if style.rule else -1)), style.header, style.rule or None))
        parts.append(look.text(name, header.centre, 13, "lane", style.on_header, turn=-90 * axis))
        yield group(parts, id=f"lane-{index}")


def _node(index: int, node: Node, box: Box, sheet: _Sheet, style: Style, look: Look) -> Element:
    fill, edge, ink = style.paints[node.kind]
    x, y = box.centre
    if node.kind == "decision":
        outline = Outline.polygon([(x, box.y0), (box.x1, y), (x, box.y1), (box.x0, y)])
        room = Box.around((x, y), box.width * 0.63, sheet.unit)
    else:
        outline = Outline.rect(box, box.height / 2 if node.kind == "terminal" else style.rounding * sheet.unit)
        room = box.grown(-6)
    label = paragraph(look, node.label, room, sheet.text_size, "node", ink, least_size=10)
    return group([path(outline, fill, edge, 1.8), label], id=place(index))


def _branch(word: str, start: Point, heading: int, sheet: _Sheet, look: Look, id: str) -> Element:
    """Yes or No stands by the corner that the arrow leaves, where no other arrow may run."""
    (x, y), unit, size = start, sheet.unit, sheet.text_size - 1
    half_width = look.font.width(word, size) / 2
    if heading in (90, 270):
        at = x + half_width + 9, y + size * (0.42 if heading == 90 else -0.42)
    else:
        at = x + (sheet.clearance - 4 - half_width) * (1 if heading == 0 else -1), y - (unit + 5.5)
    return look.text(word, at, size, "branch", id=id)
