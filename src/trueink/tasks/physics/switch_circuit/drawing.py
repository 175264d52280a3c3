"""Draws one circuit on a sheet, or six in titled panels."""

import math
from collections.abc import Iterable

from trueink.authoring import LARGE, SMALL, Box, Element, Look, Outline, Picture, Point, bearing, group, path, polar
from trueink.tasks.physics.switch_circuit.content import STUBS, Circuit, Hookup, Node, Part, Sheet
from trueink.tasks.physics.switch_circuit.pens import Pen, pen_for
from trueink.tasks.physics.switch_circuit.sheets import FOOTER_HEIGHT, footer, frame
from trueink.tasks.physics.switch_circuit.symbols import SYMBOLS
from trueink.tasks.physics.switch_circuit.weaving import outline_of_cord

_MOST_PITCH, _HOP_RADIUS, _HOOKUP_SCALE = 130, 9, 0.85
# A closed switch keeps room for its blade, so that its label stays put when it opens.
_HALF_WIDTHS = {"resistor": 9, "open": 17, "closed": 17}


def _part(part: Part, start: Point, end: Point, scale: float, look: Look, suffix: str = "") -> list[Element]:
    pen = pen_for(look)
    outline, reach = SYMBOLS[pen.resistor if part.kind == "resistor" else part.kind]
    is_stub, heading = part.kind in STUBS, bearing(start, end)
    x, y = middle = end if is_stub else ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    leads = [(tip, polar(middle, reach * scale, bearing(middle, tip))) for tip in (start, end) if tip != middle]
    fill = pen.body if "Z" in outline.ops else None
    strokes = [path(outline.placed(middle, scale, heading), fill, pen.symbol, pen.width)]
    if part.kind == "ammeter":
        strokes.append(look.text("A", middle, max(11, 14 * scale), "meter"))
    name = part.place.removeprefix("symbol") + suffix
    lead = path(Outline.line(leads), None, pen.wire, pen.width, id=f"leads{name}")
    elements = [group([lead, group(strokes, id=f"symbol{name}")], id=f"part{name}")]
    if part.label:
        size, clear = max(12, math.floor(13 * scale)), _HALF_WIDTHS.get(part.kind, 15) * scale + 6
        at = (x, y - clear - size / 2 - 1) if part.is_level else (x + clear, y)
        align = "centre" if part.is_level else "left"
        elements.append(look.text(part.label, at, size, "label", align=align, id=f"label{name}"))
    return elements


def _dots(points: Iterable[Point], pen: Pen, suffix: str = "") -> Element:
    return group([path(Outline.ellipse(at, pen.width + 3.2), pen.wire) for at in points], id=f"dots{suffix}")


def _hooked_up(hookup: Hookup, look: Look) -> list[Element]:
    pen = pen_for(look)
    cords = [
        path(outline_of_cord(cord), None, pen.wire, pen.width, id=f"cord-{index}")
        for index, cord in enumerate(hookup.cords)
    ]
    parts = [element for part in hookup.parts for element in _part(part, *part.ends, _HOOKUP_SCALE, look)]
    return [*cords, *parts, _dots(sorted({node for wire in hookup.wires for node in wire}), pen)]


class _Schematic:
    """A circuit, spread over a box."""

    def __init__(self, circuit: Circuit, box: Box, look: Look, suffix: str = "") -> None:
        self._circuit, self._look, self._pen, self._suffix = circuit, look, pen_for(look), suffix
        rng, (across, down) = look.stream("schematic", suffix), circuit.size
        self._pitch = min(box.width / across, _MOST_PITCH), min(box.height / down, _MOST_PITCH)
        self._left = box.x0 + (box.width - across * self._pitch[0]) * rng.uniform(0.4, 0.6)
        self._top = box.y0 + (box.height - down * self._pitch[1]) * rng.uniform(0.4, 0.6)
        self._scale = 0.68 if suffix else min(min(self._pitch) / 70, 1.35)

    def _at(self, node: Node) -> Point:
        return round(self._left + node[0] * self._pitch[0]), round(self._top + node[1] * self._pitch[1])

    def _wires(self) -> Outline:
        """A piece runs from one node to the next at which it could be joined."""
        pieces = []
        for start, node in sorted(self._circuit.wires):
            if start in self._circuit.crossings:
                continue
            dx, dy = node[0] - start[0], node[1] - start[1]
            ops, points = "M", [self._at(start)]
            while node in self._circuit.crossings:
                if dx and self._pen.hops:
                    (x, y), r = self._at(node), _HOP_RADIUS * self._scale
                    ops += "LC"
                    points += [(x - r, y), (x - r, y - 1.4 * r), (x + r, y - 1.4 * r), (x + r, y)]
                node = node[0] + dx, node[1] + dy
            pieces.append(Outline(ops + "L", Outline.line([*points, self._at(node)]).xy))
        return Outline.join(pieces)

    def elements(self) -> list[Element]:
        circuit, pen = self._circuit, self._pen
        drawn = [path(self._wires(), None, pen.wire, pen.width, id=f"wires{self._suffix}")] if circuit.wires else []
        for part in circuit.parts:
            start, end = map(self._at, part.ends)
            drawn += _part(part, start, end, self._scale, self._look, self._suffix)
        joins = sorted(node for node, count in circuit.degrees.items() if count > 2 and node not in circuit.crossings)
        if joins:
            drawn.append(_dots(map(self._at, joins), pen, self._suffix))
        return drawn


def _panel(circuit: Circuit, index: int, look: Look) -> Element:
    width, height = (LARGE.width - 12) / 3, (LARGE.height - 12) / 2
    box = Box.around((6 + width * (index % 3 + 0.5), 6 + height * (index // 3 + 0.5)), width - 8, height - 8)
    title = look.text(circuit.title, (box.x0 + 18, box.y0 + 27), 17, "title", align="left", id=f"title-{index}")
    room = Box(box.x0 + 28, box.y0 + 84, box.x1 - 44, box.y1 - 28)
    return group(
        [*frame(box, look), title, *_Schematic(circuit, room, look, f"-{index}").elements()], id=f"panel-{index}"
    )


def draw(sheet: Sheet, look: Look) -> Picture:
    if len(sheet) > 1:
        return look.page(LARGE, [_panel(circuit, index, look) for index, circuit in enumerate(sheet)])
    (circuit,) = sheet
    across, down = circuit.size
    canvas = SMALL if across < 12 and down < 9 else LARGE
    room = Box(46, 64, canvas.x1 - 98, canvas.y1 - 48 - FOOTER_HEIGHT)
    paper = canvas.grown(-12)
    drawn = _hooked_up(circuit, look) if isinstance(circuit, Hookup) else _Schematic(circuit, room, look).elements()
    return look.page(canvas, [group([*frame(paper, look), *footer(paper, look), *drawn], id="panel-0")])
