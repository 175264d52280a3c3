"""Reads circuits from where the wires end, the junction dots and the shapes of the symbols."""

import math
from dataclasses import replace
from itertools import pairwise

import shapely

from trueink.authoring import Ink, Mark, Misread, Point, Reading
from trueink.picture.geometry import centrelines
from trueink.tasks.physics.switch_circuit.content import STUBS, Circuit, Edge, Hookup, Node, Part, edge
from trueink.tasks.physics.switch_circuit.symbols import kind_of

_LEAST_LABEL_LEAD_PX, _LEAD_REACH_PX, _CORD_CLEAR_PX = 6, 3, 6


def _pieces(marks: list[Mark]) -> list[list[Point]]:
    return [[(x, y) for x, y in ends] for mark in marks for ends in mark.outline.ends.tolist()]


def _terminals(part: Mark, symbol: Mark, kind: str) -> list[Point]:
    """Where its leads start. A stub stands on a node itself."""
    leads, reach = _pieces([part.one("leads")]), symbol.box.grown(_LEAD_REACH_PX)
    is_attached = all(reach.x0 < x < reach.x1 and reach.y0 < y < reach.y1 for _, (x, y) in leads)
    if len(leads) != (1 if kind in STUBS else 2) or not is_attached:
        raise Misread(f"{symbol} is not on its leads")
    return [start for start, _ in leads] + [symbol.centre] * (kind in STUBS)


def _labels(panel: Mark, symbols: list[Mark]) -> dict[Mark, str]:
    labels = {}
    for label in panel.all("label"):
        gaps = {symbol: math.dist(symbol.centre, label.centre) for symbol in symbols}
        nearest, rival = sorted(gaps, key=gaps.__getitem__)[:2]
        if gaps[rival] - gaps[nearest] < _LEAST_LABEL_LEAD_PX or nearest in labels:
            raise Misread(f"the label {label.text!r} belongs to no one part")
        labels[nearest] = label.text
    return labels


def _unit_edges(start: Node, end: Node) -> list[Edge]:
    (x0, y0), (x1, y1) = edge(start, end)
    if x0 != x1 and y0 != y1:
        raise Misread("a wire runs aslant")
    return list(pairwise((x, y) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1)))


def _symbols(panel: Mark) -> tuple[dict[Mark, str], dict[Mark, list[Point]]]:
    """Each symbol's kind, and its terminals."""
    symbols = {part: part.one("symbol") for part in panel.all("part")}
    kinds = {symbol: kind_of(symbol) for symbol in symbols.values()}
    return kinds, {symbol: _terminals(part, symbol, kinds[symbol]) for part, symbol in symbols.items()}


def _pixel(point: Point) -> Node:
    return round(point[0]), round(point[1])


def _hookup(panel: Mark) -> tuple[Circuit, dict[str, Mark]]:
    kinds, terminals = _symbols(panel)
    labels, cords, dots = _labels(panel, list(kinds)), panel.all("cord"), panel.one("dots").paths
    parts = {Part((_pixel(a), _pixel(b)), kinds[s], labels.get(s, "")): s for s, (a, b) in terminals.items()}
    by_wire = {edge(_pixel(start), _pixel(end)): cord for cord in cords for start, end in _pieces([cord])}
    wires = sorted(by_wire)
    if {node for wire in wires for node in wire} != {_pixel(dot.centre) for dot in dots}:
        raise Misread("a wire ends with no dot, or a dot has no wire")
    lines = centrelines([by_wire[wire].outline for wire in wires])
    tree = shapely.STRtree(lines)
    hulls = shapely.convex_hull([shapely.LineString(mark.outline.xy) for mark in (*dots, *kinds)])
    if tree.query(hulls, "dwithin", _CORD_CLEAR_PX).shape[1] != 2 * len(wires):
        raise Misread("a wire grazes a symbol, or a dot that is not its own")
    meeting = tree.query(lines, "intersects").T.tolist()
    crossed = frozenset((a, b) for a, b in meeting if a < b and {*wires[a]}.isdisjoint(wires[b]))
    hookup = Hookup(tuple(sorted(parts)), frozenset(wires), frozenset(), crossed=crossed)
    return hookup, {part.place: symbol for part, symbol in parts.items()}


def _circuit(panel: Mark) -> tuple[Circuit, dict[str, Mark]]:
    if panel.all("cord"):
        return _hookup(panel)
    kinds, terminals = _symbols(panel)
    pieces = _pieces(panel.all("wires"))
    points = [point for ends in (*pieces, *terminals.values()) for point in ends]
    columns, rows = ({at: n for n, at in enumerate(sorted({round(p[axis]) for p in points}))} for axis in (0, 1))

    def node(point: Point) -> Node:
        x, y = _pixel(point)
        if x not in columns or y not in rows:
            raise Misread(f"the dot at {x}, {y} is on no junction")
        return columns[x], rows[y]

    labels = _labels(panel, list(kinds))
    parts = {Part((node(a), node(b)), kinds[each], labels.get(each, "")): each for each, (a, b) in terminals.items()}
    wires = frozenset(unit for start, end in pieces for unit in _unit_edges(node(start), node(end)))
    title = " ".join(mark.text for mark in panel.all("title"))
    circuit = Circuit(tuple(sorted(parts)), wires, frozenset(), title)

    dots = {node(dot.centre) for mark in panel.all("dots") for dot in mark.paths}
    undotted = frozenset(at for at, count in circuit.degrees.items() if count > 2) - dots
    if not undotted.isdisjoint(map(node, points)):
        raise Misread("a wire ends on another with no dot")
    return replace(circuit, crossings=undotted), {part.place: symbol for part, symbol in parts.items()}


def read(ink: Ink) -> Reading:
    panels = sorted(ink.all("panel"), key=lambda panel: (round(panel.centre[1]), panel.centre[0]))
    circuits, symbols = zip(*map(_circuit, panels), strict=True)
    by_panel = {f"panel-{index}": panel for index, panel in enumerate(panels)}
    return Reading(circuits, by_panel if len(panels) > 1 else symbols[0])
