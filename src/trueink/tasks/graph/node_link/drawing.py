"""Draws a graph. Each edge is one path, from the middle of one node to the middle of another."""

from collections.abc import Iterator

import numpy as np

from trueink.authoring import Look
from trueink.kit.arrows import arrowhead
from trueink.kit.curves import Complexes, as_rows, point_at, xy
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.picture.outline import bearing
from trueink.tasks.graph.node_link.content import Diagram, undirected
from trueink.tasks.graph.node_link.styles import STYLES, Paints
from trueink.tasks.graph.node_link.wiring import LEVELS
from trueink.tasks.graph.tokens import token

_ALONG = np.linspace(0, 1, 400)
# How much wider than its number a weight's plate is, and how tall. Among the smallest nodes, other edges pass closer.
_PLATE, _SNUG_PLATE = (8, 20), (5, 18)


def draw(diagram: Diagram, look: Look) -> Picture:
    paints = STYLES[look.choices["style"]](diagram.canvas, look)
    plate = _PLATE if diagram.radius > LEVELS[-1].radius else _SNUG_PLATE
    lines, fittings = [], []
    for (tail, head), weight in sorted(diagram.graph.edges.items(), key=lambda item: undirected(*item[0])):
        course, name = diagram.courses[undirected(tail, head)], "-".join(undirected(tail, head))
        controls = np.array([complex(*control) for control in course.controls])
        lines.append(
            path(
                Outline("M" + "C" * (len(controls) // 3), as_rows(controls)),
                None,
                paints.line,
                paints.width,
                id=f"edge-{name}",
            )
        )
        if diagram.graph.is_directed:
            fittings.append(_head(controls[::-1] if tail < head else controls, diagram.radius, paints, f"head-{name}"))
        if course.label_at:
            fittings.append(group(_weight(look, weight, course.label_at, plate, paints), id=f"weight-{name}"))
    nodes = [node(look, name, at, diagram.radius, paints, f"node-{name}") for name, at in diagram.graph.nodes.items()]
    return look.page(diagram.canvas, [*paints.behind, *lines, *fittings, *nodes])


def node(look: Look, label: str, at: Point, radius: float, paints: Paints, id: str) -> Element:
    """A tile's corners reach as far as a disc does."""
    reach, corner = (0.88 * radius, 0.5 * radius) if paints.is_tile else (radius, None)
    return token(look, label, at, reach, paints.node_fill, paints.node_edge, corner=corner, id=id)


def _head(controls: Complexes, radius: float, paints: Paints, id: str) -> Element:
    """The arrowhead that points at the node where these curves begin."""
    points = np.concatenate(
        [point_at(controls[first : first + 4], _ALONG) for first in range(0, len(controls) - 1, 3)[:2]]
    )
    away, clear = abs(points - controls[0]), radius + 1 + paints.width * paints.has_open_heads
    length = 0.5 * radius + 5
    tip, back = (xy(points[np.argmax(away > distance)]) for distance in (clear, clear + length))
    if paints.has_open_heads:
        chevron = arrowhead(tip, bearing(back, tip), length - 3, closed=False, spread=0.55)
        return path(chevron, None, paints.line, paints.width + 0.4, id=id)
    return path(arrowhead(tip, bearing(back, tip), length), paints.line, id=id)


def _weight(look: Look, weight: int, at: Point, plate: tuple[float, float], paints: Paints) -> Iterator[Element]:
    padding, height = plate
    box = Box.around(at, look.font.width(str(weight), 13) + padding, height)
    if paints.pill:
        yield path(Outline.rect(box.grown(1), 7), paints.pill)
    yield path(Outline.rect(box, 6), paints.ground)
    yield look.text(str(weight), at, 13, "weight", paints.ink)
