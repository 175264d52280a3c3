"""Draws a tangle as a knot diagram is drawn: a strand breaks off where it passes under another."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from trueink.authoring import Look
from trueink.kit.curves import Cubic, outline_of, part, point_at, unit, velocity_at, xy
from trueink.kit.tiles import curve_of
from trueink.picture import Box, Picture, path
from trueink.tasks.graph.tangled_lines.board import meetings
from trueink.tasks.graph.tangled_lines.content import Tangle
from trueink.tasks.graph.tangled_lines.styles import STYLES, Paints, Site
from trueink.tasks.graph.tokens import token

# The steepest slope of the waves that hide the tiles. More would flatten some crossings too far.
_SHEAR = 0.17
_EDGE = "#1a1a1e"
_BEAD_COLORS = ("#ffd54a", "#ffffff", "#ffc2cf", "#b9f0d2")


class _Dive(NamedTuple):
    """Where along a curve it passes under another, and how fast it crosses that one."""

    along: float
    speed: float


_Course = list[tuple[Cubic, list[_Dive]]]


def draw(tangle: Tangle, look: Look) -> Picture:
    board, strands, pieces = tangle.board, tangle.strands(), tangle.pieces()
    courses, beads = _courses(tangle, strands, _waves(board.side, look))
    cables = courses[: len(tangle.starts)]
    ports = {}
    for number, (course, strand) in enumerate(zip(cables, strands, strict=False), 1):
        lead_in, lead_out, way_out = course[0][0], course[-1][0], pieces[strand[-1]][1]
        ports[f"port-{number}", str(number)] = lead_in[0], unit(lead_in[1] - lead_in[0])
        letter = tangle.end_letter(way_out)
        ports[f"port-{letter or f'0-{way_out}'}", letter] = lead_out[3], unit(lead_out[2] - lead_out[3])
    ports = dict(sorted(ports.items()))
    site = Site(board.canvas(tangle.start_side), _rails(tangle), list(ports.values()), board.side)
    paints = STYLES[look.choices["style"]](site, look)
    arcs = [arc for course in courses for arc in _arcs(course, paints, is_closed=not cables)]
    # Contrast is measured where the first arc begins, which must be on the board and not on a rail.
    arcs.sort(key=lambda arc: abs(arc[0][0] - complex(*site.canvas.centre)))
    elements = list(paints.behind)
    if paints.casing:
        whole = outline_of([curve for curve, _ in course] for course in courses)
        elements.append(path(whole, None, paints.casing, paints.width + 2 * paints.gap))
    elements += [path(outline_of(arcs), None, paints.color, paints.width, id="strands"), *paints.finish(arcs)]
    for (id, label), (at, _) in ports.items():
        elements.append(token(look, label, xy(at), 18 if label else 12, paints.tag, _EDGE, corner=paints.corner, id=id))
    color, radius = look.stream("beads").choice(_BEAD_COLORS), min(18, max(13, board.side * 0.3))
    for letter, at in sorted(beads.items()):
        elements.append(token(look, letter, xy(at), radius, color, _EDGE, id=f"bead-{letter}"))
    return look.page(site.canvas, elements)


def _waves(side: float, look: Look) -> Callable[[complex], complex]:
    rng = look.stream("waves")
    across, down = (math.tau / (side * rng.uniform(6, 9)) for _ in range(2))
    first, second = rng.uniform(0, math.tau), rng.uniform(0, math.tau)

    def waved(z: complex) -> complex:
        x = z.real + _SHEAR / down * math.sin(down * z.imag + first)
        return complex(x, z.imag + _SHEAR / across * math.sin(across * x + second))

    return waved


def _courses(
    tangle: Tangle, strands: Sequence[Sequence[int]], waved: Callable[[complex], complex]
) -> tuple[list[_Course], dict[str, complex]]:
    """Each strand's curves in the picture, with a cable's leads to its ends; and where each bead lies."""
    board, pieces = tangle.board, tangle.pieces()

    def turned(curve: Cubic) -> Cubic:
        return [board.turned(control, tangle.start_side) for control in curve]

    def lead(gate: complex, inner: complex) -> Cubic:
        port = board.port(gate)
        reach = (gate.real - port.real) / 3
        return port, port + 1.5 * reach, gate - unit(inner - gate) * abs(reach), gate

    curves = [
        [[waved(centre + board.side * control) for control in curve_of(piece)] for piece in tile]
        for centre, tile in zip(board.centres, tangle.tiles, strict=True)
    ]
    courses, beads = [], {}
    for strand in strands:
        course: _Course = []
        for gate in strand:
            tile, layer = gate // 6, pieces[gate][0]
            course.append((curves[tile][layer], list(_dives(tangle, tile, layer, curves[tile]))))
            if gate in tangle.beads:
                beads[tangle.beads[gate]] = board.turned(curves[tile][layer][0], tangle.start_side)
        if strand[0] in tangle.starts:
            first, last = course[0][0], course[-1][0]
            course = [(lead(first[0], first[1]), []), *course, (lead(last[3], last[2])[::-1], [])]
        courses.append([(turned(curve), dives) for curve, dives in course])
    return courses, beads


def _dives(tangle: Tangle, tile: int, layer: int, curves: Sequence[Cubic]) -> Iterator[_Dive]:
    met = meetings(tangle.tiles[tile])
    for along, other, _ in met[layer]:
        if other > layer:
            along_other = next(meeting.along for meeting in met[other] if meeting.other == layer)
            across = unit(velocity_at(curves[other], along_other))
            velocity = velocity_at(curves[layer], along) / across
            # The waves have moved the crossing a little along both curves.
            miss = (point_at(curves[layer], along) - point_at(curves[other], along_other)) / across
            yield _Dive(along - miss.imag / velocity.imag, abs(velocity.imag))


def _arcs(course: _Course, paints: Paints, *, is_closed: bool) -> list[list[Cubic]]:
    """The stretches between a strand's dives."""
    arcs: list[list[Cubic]] = [[]]
    for curve, dives in course:
        start = 0.0
        for along, speed in dives:
            half_gap = (paints.width + paints.gap) / speed
            arcs[-1].append(part(curve, start, along - half_gap))
            arcs.append([])
            start = along + half_gap
        arcs[-1].append(part(curve, start, 1) if dives else curve)
    return [arcs[-1] + arcs[0], *arcs[1:-1]] if is_closed and len(arcs) > 1 else arcs


def _rails(tangle: Tangle) -> list[Box]:
    board, rails = tangle.board, []
    for left in (18, board.frame.width - 70) if tangle.starts else ():
        corners = complex(left, 16), complex(left + 52, board.frame.height - 16)
        rails.append(Box.enclosing(Box.around(xy(board.turned(z, tangle.start_side)), 0, 0) for z in corners))
    return rails
