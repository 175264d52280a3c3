"""Follows the drawn lines. Where one breaks off, it goes on in the line that faces it across the gap."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.curves import as_rows, unit
from trueink.picture import Point
from trueink.picture.geometry import centrelines
from trueink.tasks.graph.tangled_lines.content import Bead, Cable, Loop, Traced

LEAST_ANGLE = 45
_WIDEST_GAP_PX, _MOST_BEND, _LEAST_CLEARANCE_PX = 36, 28, 1.0


class _Crossing(NamedTuple):
    at: Point
    on_top: bool


class _Lines:
    """The drawn lines, and what lies on them. Line n has the tips 2n and 2n + 1."""

    def __init__(self, strands: Mark, ports: list[Mark], beads: list[Mark]) -> None:
        self.lines = shapely.get_parts(centrelines([strands.outline])[0])
        self._tree, self._width = shapely.STRtree(self.lines), strands.paint.width
        points, owner = shapely.get_coordinates(self.lines, return_index=True)
        z, counts = points.view(complex).ravel(), np.bincount(owner)
        tips = np.column_stack([counts.cumsum() - counts, counts.cumsum() - 1]).ravel()
        self._tips, self._headings = z[tips], unit(z[tips] - z[tips + np.tile((1, -1), len(counts))])
        self.on_line: list[list[tuple[float, _Crossing | Bead]]] = [[] for _ in self.lines]
        self.ports = {self._tip_in(port): port for port in ports}
        rings = np.flatnonzero(abs(self._tips[::2] - self._tips[1::2]) < 0.1).tolist()
        self.joins = {2 * line + end: 2 * line + 1 - end for line in rings for end in (0, 1)}
        self.dives: dict[int, _Crossing] = {}
        self._check_apart()
        self._bridge_gaps([tip for tip in range(len(tips)) if tip not in self.ports and tip not in self.joins])
        for bead in beads:
            self._thread(bead)

    def _tip_in(self, port: Mark) -> int:
        inside = np.flatnonzero(abs(self._tips - complex(*port.centre)) < port.box.width / 2)
        if len(inside) != 1:
            raise Misread(f"{len(inside)} lines end at {port}")
        return int(inside[0])

    def _check_apart(self) -> None:
        least, lines = self._width + _LEAST_CLEARANCE_PX, self.lines
        near = self._tree.query(shapely.box(*(shapely.bounds(lines) + least * np.array((-1, -1, 1, 1))).T))
        one, other = lines[near[:, near[0] < near[1]]]
        shapely.prepare(one)
        if shapely.dwithin(one, other, least).any() or not shapely.is_simple(lines).all():
            raise Misread("two lines touch, and neither passes under")

    def _bridge_gaps(self, loose: list[int]) -> None:
        if not loose:
            return
        tips, headings = self._tips[loose], self._headings[loose]
        across = tips - tips[:, None]
        gaps = abs(across)
        ahead = (across * headings.conj()[:, None]).real > gaps * math.cos(math.radians(_MOST_BEND))
        facing = ahead & ahead.T & (gaps < _WIDEST_GAP_PX)
        partner = np.where(facing, gaps, np.inf).argmin(axis=1)
        if not facing.any(axis=1).all() or (partner[partner] != np.arange(len(loose))).any():
            raise Misread("a line breaks off, and no other plainly takes it up")
        firsts = np.flatnonzero(partner > np.arange(len(loose)))
        ends = np.column_stack([tips[firsts], tips[partner[firsts]]])
        # A span stops short of the two tips, so that it meets only what passes between them.
        spans = np.asarray(shapely.linestrings(as_rows(0.95 * ends + 0.05 * ends[:, ::-1])))
        span, over = self._tree.query(spans, "intersects")
        if span.tolist() != list(range(len(spans))):
            raise Misread("a gap has not exactly one line through it")
        along = shapely.line_locate_point(self.lines[over], shapely.centroid(spans))
        before, at, after = (
            shapely.get_coordinates(shapely.line_interpolate_point(self.lines[over], along + step))
            for step in (-1, 0, 1)
        )
        angles = np.angle((after - before).view(complex).ravel() / (ends[:, 1] - ends[:, 0]))
        if abs(np.sin(angles)).min() < math.sin(math.radians(LEAST_ANGLE)):
            raise Misread("a crossing is too flat to follow")
        for first, line, distance, (x, y) in zip(firsts, over, along.tolist(), at.tolist(), strict=True):
            one, other = loose[first], loose[partner[first]]
            self.joins |= {one: other, other: one}
            self.dives[one] = self.dives[other] = _Crossing((x, y), False)
            self.on_line[line].append((distance, _Crossing((x, y), True)))

    def _thread(self, bead: Mark) -> None:
        centre = shapely.Point(bead.centre)
        touched = self._tree.query(centre, "dwithin", (bead.box.width + self._width) / 2)
        if len(touched) != 1 or self.lines[touched[0]].distance(centre) > 1:
            raise Misread(f"{bead} is not on exactly one line")
        self.on_line[touched[0]].append((self.lines[touched[0]].project(centre), Bead(bead.text, bead.centre)))

    def follow(self, tip: int, unread: set[int]) -> tuple[list[_Crossing], list[Bead], int]:
        """All that is met from this tip on, and the last tip. The lines that it runs along leave `unread`."""
        met: list[_Crossing | Bead] = []
        while tip // 2 in unread:
            unread.remove(tip // 2)
            met += [each for _, each in sorted(self.on_line[tip // 2], reverse=bool(tip % 2))]
            tip ^= 1
            if tip in self.dives:
                met.append(self.dives[tip])
            tip = self.joins.get(tip, tip)
        return [each for each in met if isinstance(each, _Crossing)], [b for b in met if isinstance(b, Bead)], tip


def read(ink: Ink) -> Reading:
    strands, beads = ink.one("strands"), ink.all("bead")
    lines = _Lines(strands, ink.all("port"), beads)
    unread = set(range(len(lines.lines)))
    places: dict[str, Mark | Spot] = {f"disc-{bead.text}": bead for bead in beads}
    places |= {f"bead-{bead.text}": bead.at(bead.centre, reach=bead.box.width) for bead in beads}
    numbers: dict[Point, int] = {}
    cables = {}
    for number, tip in sorted((int(port.text), tip) for tip, port in lines.ports.items() if port.text.isdigit()):
        crossings, threaded, last = lines.follow(tip, unread)
        start, end = lines.ports[tip], lines.ports[last]
        passes = tuple((numbers.setdefault(at, len(numbers)), on_top) for at, on_top in crossings)
        cables[number] = Cable(end.text, (start.centre, end.centre), passes, tuple(threaded))
        places |= {f"start-{number}": start, f"end-{number}": end}
    places |= {f"crossing-{number}": strands.at(at) for at, number in numbers.items()}
    return Reading(Traced(cables, tuple(sorted(_loops(lines, unread))), tuple(numbers)), places)


def _loops(lines: _Lines, unread: set[int]) -> Iterator[Loop]:
    while unread:
        crossings, beads, _ = lines.follow(2 * min(unread), unread)
        yield Loop(tuple(sorted(beads)), len(crossings))
