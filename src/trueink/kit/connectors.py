"""Orthogonal connectors: routed round boxes, drawn with line jumps, and read from where each drawn path ends."""

import heapq
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from trueink.errors import Misread, Reject, require
from trueink.kit.arrows import arrowhead
from trueink.picture import Box, Element, Mark, Outline, Point, Spot, geometry, group, path
from trueink.picture.outline import Array, bearing, polar

# A place on a track: its axis (0 for one that runs across), which track it is, and how far along it.
_Place = tuple[int, int, int]
# In pitches: what a bend is worth, and the least way between two.
_BEND_COST, _LEAST_JOG = 5, 2
# Over 1, it gives up the very shortest route for a much quicker search.
_GREED = 1.8
_MOST_SETBACKS, _FEWEST_LIFTED = 8, 7
_TOUCH_PX = 2.0


class Port(NamedTuple):
    """A point on a box's edge and on a track. `heading` points away from the box, and `cost` is in pitches."""

    at: Point
    heading: int
    cost: float = 0


@lru_cache(maxsize=4096)
def _distances(size: int, low: int, high: int) -> tuple[float, ...]:
    """How far each of so many tracks lies from those between `low` and `high`."""
    return tuple(_GREED * max(low - at, at - high, 0) for at in range(size))


class Router:
    """Lays routes along tracks, `pitch` apart from the top left corner of `area`.

    Two routes never share a port, a corner or a stretch of track, so they meet only to cross at a right angle.
    None runs straight for more than `stride` pitches: a short stride weaves them through each other.
    """

    def __init__(self, area: Box, pitch: float, stride: int = 9999) -> None:
        self._origin, self._pitch, self._stride = (area.x0, area.y0), pitch, stride
        self._size = across, down = int(area.width / pitch + 1e-6) + 1, int(area.height / pitch + 1e-6) + 1
        self._free = [[bytearray(b"\1" * along) for _ in range(n)] for along, n in ((across, down), (down, across))]
        self._blocked: set[tuple[int, int]] = set()
        # Just outside a port, where only its own route may turn.
        self._doorsteps: set[_Place] = set()
        # The ports in use. That at a route's start holds its places.
        self._held: dict[Point, list[_Place]] = {}
        self._measured: dict[Point, Point] = {}

    def block(self, box: Box) -> None:
        """Keep routes out of this box, but for the straight stub that leads from a port inside it."""
        (x0, y0), (x1, y1) = self._in_pitches(box[:2]), self._in_pitches(box[2:])
        for x in range(max(0, math.ceil(x0)), min(self._size[0], math.floor(x1) + 1)):
            for y in range(max(0, math.ceil(y0)), min(self._size[1], math.floor(y1) + 1)):
                self._blocked.add((x, y))
                self._free[0][y][x] = self._free[1][x][y] = 0

    def route_all(self, wanted: Sequence[tuple[Sequence[Port], Sequence[Port]]]) -> list[list[Point]]:
        """A route for each pair of starts and ends, laid in turn. Those that shut one out are laid again after it."""
        for (axis, track, along), port in self._gates({p for pair in wanted for ports in pair for p in ports}).items():
            if not port.cost:
                self._doorsteps |= {(axis, track, along + step * (1 if port.heading < 180 else -1)) for step in (0, 1)}
        routes: dict[int, list[Point]] = {}
        waiting, setbacks = list(range(len(wanted))), 0
        while waiting:
            starts, ends = wanted[waiting[0]]
            try:
                routes[waiting[0]] = self.route(starts, ends)
                del waiting[0]
            except Reject:
                setbacks += 1
                require(setbacks <= _MOST_SETBACKS, "the connectors cannot all be routed")
                ports = shapely.MultiPoint([port.at for port in (*starts, *ends)])
                gaps = {at: ports.distance(shapely.LineString(route)) for at, route in routes.items()}
                for at in sorted(gaps, key=gaps.__getitem__)[: _FEWEST_LIFTED + setbacks]:
                    self._lift(routes.pop(at))
                    waiting.insert(1, at)
        return [routes[at] for at in range(len(wanted))]

    def route(self, starts: Iterable[Port], ends: Iterable[Port]) -> list[Point]:
        """The corners of a short route with few bends, from one of `starts` to one of `ends`. It rejects if none is."""
        goals = self._gates(ends)
        require(goals, "a connector has no free port")
        arrivals = {(axis, track, along + step) for axis, track, along in goals for step in (-1, 0, 1)}
        spots = [(track, along) if axis else (along, track) for axis, track, along in goals]
        # How far each column, and each row, lies from the goals.
        to_go = [
            _distances(size, min(near), max(near))
            for size, near in zip(self._size, zip(*spots, strict=True), strict=True)
        ]
        heap: list[tuple[float, float, tuple[_Place, ...], Port, tuple[Port, ...]]] = [
            (port.cost, port.cost, (gate,), port, ()) for gate, port in self._gates(starts).items()
        ]
        heapq.heapify(heap)
        searched: set[tuple[int, ...]] = set()
        while heap:
            _, cost, trail, start, arrived = heapq.heappop(heap)
            if arrived:
                return self._lay(start, trail, arrived[0])
            axis, track, entry = trail[-1]
            free, crossing = self._free[axis][track], self._free[1 - axis]
            low, high = free.rfind(0, 0, entry) + 1, free.find(0, entry) % (len(free) + 1)
            if (stretch := (axis, track, low, 2 * entry // self._stride)) in searched:
                continue
            searched.add(stretch)
            low, high = max(low, entry - self._stride), min(high, entry + self._stride + 1)
            for goal, end in goals.items():
                if goal[:2] == (axis, track) and low <= goal[2] < high:
                    total = cost + abs(goal[2] - entry) + end.cost
                    heapq.heappush(heap, (total, total, (*trail, goal), start, (end,)))
            onward, aside, is_first = to_go[axis], to_go[1 - axis][track], len(trail) == 1
            for along in range(low, high):
                if not crossing[along][track]:
                    continue
                turned, way = (1 - axis, along, track), abs(along - entry)
                if turned in self._doorsteps and turned not in arrivals:
                    continue
                if is_first if way < _LEAST_JOG else (axis, track, along) not in self._doorsteps:
                    total = cost + way + _BEND_COST
                    heapq.heappush(heap, (total + onward[along] + aside, total, (*trail, turned), start, ()))
        raise Reject("a connector has no free route")

    def _lift(self, route: Sequence[Point]) -> None:
        for axis, track, along in self._held.pop(route[0]) + self._held.pop(route[-1]):
            self._free[axis][track][along] = 1

    def _in_pitches(self, point: Point) -> Point:
        if point not in self._measured:
            (x, y), (left, top) = point, self._origin
            self._measured[point] = round((x - left) / self._pitch, 6), round((y - top) / self._pitch, 6)
        return self._measured[point]

    def _gates(self, ports: Iterable[Port]) -> dict[_Place, Port]:
        """The ports that are still open, each by the place where its stub leaves what is blocked."""
        gates = {}
        for port in ports:
            axis, step = port.heading // 90 % 2, 1 if port.heading < 180 else -1
            exact = self._in_pitches(port.at)
            if exact[1 - axis] % 1:
                raise ValueError(f"The port at {port.at} lies on no track.")
            track, along = int(exact[1 - axis]), math.floor(exact[axis] * step + 1) * step
            while ((track, along) if axis else (along, track)) in self._blocked:
                along += step
            if port.at not in self._held and 0 <= along < self._size[axis] and self._free[axis][track][along]:
                gates[axis, track, along] = port
        return gates

    def _lay(self, start: Port, trail: Sequence[_Place], end: Port) -> list[Point]:
        """Takes the tracks and ports of a route. Its `trail` has the first gate, each corner, and the last gate."""
        places = []
        for (axis, track, entry), after in pairwise(trail):
            low, high = sorted((entry, after[2] if after[0] == axis else after[1]))
            places += [(axis, track, along) for along in range(low, high + 1)]
        require(len(set(places)) == len(places), "a connector runs into itself")
        for axis, track, along in places:
            self._free[axis][track][along] = 0
        self._held |= {start.at: places, end.at: []}
        corners = [(track, along) if axis else (along, track) for axis, track, along in trail[1:-1]]
        left, top = self._origin
        return [start.at, *((left + x * self._pitch, top + y * self._pitch) for x, y in corners), end.at]


class Pen(NamedTuple):
    """`head` is an arrowhead's length, and `corner` and `jump` are radii. With 0 there is none.

    A corner and a jump together must not pass the router's pitch, nor a jump half of it.
    """

    color: str
    width: float
    head: float = 0
    corner: float = 0
    jump: float = 0


def connectors(routes: Sequence[Sequence[Point]], pen: Pen, ids: Iterable[str]) -> list[Element]:
    """A group for each route, of `<id>-line` and `<id>-head`. At a crossing, the line that runs across jumps."""
    uprights = sorted((a[0], *sorted((a[1], b[1]))) for route in routes for a, b in pairwise(route) if a[0] == b[0])
    drawn = []
    for route, id in zip(routes, ids, strict=True):
        heading = bearing(route[-2], route[-1])
        # The line stops inside the head, or its round cap would blunt the tip.
        line = _line([*route[:-1], polar(route[-1], -0.6 * pen.head, heading)], pen, uprights if pen.jump else ())
        heads = [path(arrowhead(route[-1], heading, pen.head), pen.color, id=f"{id}-head")] if pen.head else []
        drawn.append(group([path(line, None, pen.color, pen.width, id=f"{id}-line"), *heads], id=id))
    return drawn


def _line(route: Sequence[Point], pen: Pen, uprights: Sequence[Sequence[float]]) -> Outline:
    ops, xy = "M", [route[0]]
    for index, ((x0, y0), (x1, y1)) in enumerate(pairwise(route), 2):
        if abs(y1 - y0) < abs(x1 - x0):
            left, right, reach = min(x0, x1), max(x0, x1), math.copysign(pen.jump, x1 - x0)
            crossed = [x for x, top, bottom in uprights if left < x < right and top < y0 < bottom]
            for x in crossed if x0 < x1 else reversed(crossed):
                top = y0 - pen.jump * 4 / 3
                ops += "LC"
                xy += [(x - reach, y0), (x - reach, top), (x + reach, top), (x + reach, y0)]
        if pen.corner and index < len(route):
            came, goes = bearing((x1, y1), (x0, y0)), bearing((x1, y1), route[index])
            bend = ((1, came), (0.45, came), (0.45, goes), (1, goes))
            ops += "LC"
            xy += [polar((x1, y1), share * pen.corner, heading) for share, heading in bend]
        else:
            ops += "L"
            xy.append((x1, y1))
    return Outline(ops, np.array(xy, dtype=float))


class Link(NamedTuple):
    """A connector as it was read. `end` is its arrowhead's tip, if it has one."""

    start: Spot
    end: Spot


def read_connectors(marks: Sequence[Mark], apart: float = 7) -> list[Link]:
    """Where each one starts and ends. It refuses a broken line, and two that run together nearer than `apart`."""
    links = []
    for mark in marks:
        line, *heads = mark.paths
        start, end = line.vertex(0), line.vertex(-1)
        if line.outline.ops.count("M") > 1:
            raise Misread(f"{mark} is broken")
        for head in heads:
            if not shapely.contains_xy(shapely.Polygon(head.outline.xy), *end.centre):
                raise Misread(f"{mark} does not run into its arrowhead")
            end = head.vertex(1)
        links.append(Link(start, end))
    if marks:
        _check_apart([mark.outline for mark in marks], apart)
    return links


def _check_apart(lines: Sequence[Outline], apart: float) -> None:
    joined = Outline.join(lines)
    letters, counts = geometry.commands(joined.ops)
    straight = letters == ord("L")
    last = (counts.cumsum() - 1)[straight]
    low, high = np.sort(np.stack([joined.xy[last - 1], joined.xy[last]]), axis=0)
    for axis in (0, 1):
        runs = (high - low)[:, axis] > (high - low)[:, 1 - axis]
        track, first, final = low[runs, 1 - axis], low[runs, axis], high[runs, axis]
        overlaps = first[:, None] <= final
        if np.triu(overlaps & overlaps.T & (abs(track[:, None] - track) < apart), 1).any():
            raise Misread("two connectors run together")


def touched(points: Sequence[Point], shapes: Sequence[Mark]) -> list[int]:
    """For each end of a connector, which of the shapes has it on its outline."""
    outlines = geometry.centrelines([shape.outline for shape in shapes])
    ends: Array = np.array(points, dtype=float)
    which, found = shapely.STRtree(outlines).query(shapely.points(ends), "dwithin", _TOUCH_PX)
    if which.tolist() != list(range(len(points))):
        raise Misread("a connector does not end on exactly one shape")
    return list(found.tolist())
