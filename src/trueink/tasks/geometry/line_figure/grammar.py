"""Figures that are built line by line: a frame, and then constructions on what is already there.

Every line ends on whole pixels. One is drawn only if each of its crossings will be plain to see.
"""

import math
from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from trueink.authoring import Reject, Rng, require
from trueink.picture import Box, Point
from trueink.tasks.geometry.line_figure.arrangement import WIDEST_GAP_PX, Arrangement, exact, meetings
from trueink.tasks.geometry.line_figure.content import AREA, Figure, Segment, segment, sides, within
from trueink.tasks.geometry.plane import distance_to_segment

# A junction is on a line or this far from it; junctions on one line are this far apart; lines meet at this angle.
CLEARANCE_PX, SPACING_PX, LEAST_ANGLE = 16, 26, 22
_LEAST_SINE = math.sin(math.radians(LEAST_ANGLE))
_SHORTEST_PX, _MOST_TRIES = 120, 1500
# A slanted frame's sides divide into 2 to 6 parts on whole pixels. Upright lines keep to a lattice.
_FRAME_STEP, _UPRIGHT_STEP, _DENSE_STEP = 60, 40, 30
# A dense figure is filled in with lines of these lengths, whose ends keep this far from lines that they are not on.
_DENSE_LEVEL, _FILLING_PX, _END_CLEARANCE_PX, _MOST_FILLING_TRIES = 5, (60, 300), 12, 6000
# A dense upright figure is built in a smaller area, and then tilted by about 10°. Whole pixels go to whole hundredths.
_TILTING_AREA, _TILT = Box.around(AREA.centre, 28 * _DENSE_STEP, 21 * _DENSE_STEP), complex(0.99, 0.17)


class Web(Arrangement):
    """`corners` are where lines end, and `divisions` are the points that cut a line into equal parts.

    A `dense` web takes shorter lines, which may end on any of its many `footholds`.
    """

    def __init__(self, frame: Sequence[Point], area: Box = AREA, *, dense: bool = False) -> None:
        super().__init__()
        self.area, self.dense = area, dense
        self.shortest, self.step = (_FILLING_PX[0], _DENSE_STEP) if dense else (_SHORTEST_PX, _UPRIGHT_STEP)
        self.footholds: list[Point] = []
        self.junctions: list[Point] = []
        self.corners: list[Point] = []
        self.divisions: list[Point] = []
        require(all(map(self.draw, sides(frame))), "the frame has a corner that is not plain")

    def draw(self, line: Segment) -> bool:
        """Add the line, if it keeps the figure plain."""
        if math.dist(*line) < self.shortest or not self._keeps_clear(line):
            return False
        new = exact(line)
        met = meetings(new, self.exact)
        stops = sorted({*line, *met.values()})
        if any(math.dist(*pair) < SPACING_PX for pair in pairwise(stops)):
            return False
        for _, _, across, down in (self.exact[other] for other in met):
            if abs(new[2] * down - new[3] * across) < _LEAST_SINE * math.hypot(*new[2:]) * math.hypot(across, down):
                return False
        if self.runs_along_another(line) or (self.dense and self._ends_beside_another(line)):
            return False
        self.add(line, met)
        self.junctions = sorted(self.junctions + stops)
        self.corners += line
        self.divisions += _divisions(line)
        self.footholds += _footholds(line) if self.dense else ()
        return True

    def _keeps_clear(self, line: Segment) -> bool:
        (x0, y0), (x1, y1) = line
        across, down = x1 - x0, y1 - y0
        offset, reach = x0 * down - y0 * across, CLEARANCE_PX * math.hypot(across, down)
        for x, y in within(self.junctions, x0 - CLEARANCE_PX, x1 + CLEARANCE_PX):
            is_near_its_line = -reach < x * down - y * across - offset < reach
            if is_near_its_line and 1e-6 < distance_to_segment((x, y), *line) < CLEARANCE_PX:
                return False
        return True

    def _ends_beside_another(self, line: Segment) -> bool:
        return any(
            1e-6 < distance_to_segment(end, left, right) < _END_CLEARANCE_PX
            for end, (left, right) in product(line, self.segments)
            if left[0] - _END_CLEARANCE_PX < end[0] < right[0] + _END_CLEARANCE_PX
        )

    def runs_along_another(self, line: Segment) -> bool:
        x, y, across, down = exact(line)
        return any(
            across * other_down == down * other_across
            and (other_x - x) * down == (other_y - y) * across
            and self._nearly_overlap(line, other)
            for other, (other_x, other_y, other_across, other_down) in zip(self.segments, self.exact, strict=True)
        )

    def _nearly_overlap(self, one: Segment, other: Segment) -> bool:
        """Of two segments in line. In a dense web, a break of one step between them would pass for a gap."""
        start, end = max(one[0], other[0]), min(one[1], other[1])
        return start <= end or (self.dense and math.dist(start, end) <= WIDEST_GAP_PX)


def _divisions(line: Segment) -> list[Point]:
    (x0, y0), (x1, y1) = line
    steps = math.gcd(int(x1 - x0), int(y1 - y0))
    counts = [parts for parts in (2, 3, 4, 5) if steps % parts == 0 and math.dist(*line) >= parts * _SHORTEST_PX]
    return [(x0 + (x1 - x0) * n // parts, y0 + (y1 - y0) * n // parts) for parts in counts for n in range(1, parts)]


def _footholds(line: Segment) -> list[Point]:
    """Its ends, and whole pixels along it that are far enough apart to be junctions."""
    (x0, y0), (x1, y1) = line
    steps = math.gcd(int(x1 - x0), int(y1 - y0))
    stride = math.ceil(SPACING_PX * steps / math.dist(*line))
    return [(x0 + (x1 - x0) * n // steps, y0 + (y1 - y0) * n // steps) for n in (*range(0, steps, stride), steps)]


Construction = Callable[[Rng, Web], list[Segment]]


def diagonal(rng: Rng, web: Web) -> list[Segment]:
    return [segment(rng.choice(web.corners), rng.choice(web.corners))]


def cevian(rng: Rng, web: Web) -> list[Segment]:
    return [segment(rng.choice(web.corners), rng.choice(web.divisions))]


def transversal(rng: Rng, web: Web) -> list[Segment]:
    return [segment(rng.choice(web.divisions), rng.choice(web.divisions))]


def strut(rng: Rng, web: Web) -> list[Segment]:
    """A short line between two footholds."""
    start, ends = rng.choice(web.footholds), rng.choices(web.footholds, k=8)
    return [segment(start, end) for end in ends if math.dist(start, end) <= _FILLING_PX[1]]


def _cross_section(rng: Rng, web: Web) -> tuple[Point, list[Point]]:
    """A point of the lattice, and where an upright or level line through it would meet the others, in order."""
    x, y = (rng.randrange(int(low), int(high), web.step) for low, high in (web.area[::2], web.area[1::2]))
    through = ((web.area.x0, y), (web.area.x1, y)) if rng.chance(0.5) else ((x, web.area.y0), (x, web.area.y1))
    return (x, y), sorted(set(meetings(exact(through), web.exact).values()))


def bar(rng: Rng, web: Web) -> list[Segment]:
    """An upright or level line, from one line that it meets to another a few further on."""
    _, met = _cross_section(rng, web)
    if len(met) < 2:
        return []
    reach = rng.randint(1, min(len(met) - 1, 4))
    first = rng.randrange(len(met) - reach)
    line = met[first], met[first + reach]
    return [line] if math.dist(*line) <= _longest(web) else []


def partition(rng: Rng, web: Web) -> list[Segment]:
    """A bar across the region round a point, and perhaps the next. So the largest regions are split most often."""
    point, met = _cross_section(rng, web)
    after = bisect(met, point)
    before, beyond = rng.choice(((1, 1), (1, 1), (2, 1), (1, 2)))
    stops = met[max(after - before, 0) : after + beyond]
    return [(stops[0], stops[-1])]


def box(rng: Rng, web: Web) -> list[Segment]:
    """A rectangle that nests in others or overlaps them, and shares no side."""
    columns, rows = int(web.area.width) // web.step, int(web.area.height) // web.step
    across, down = (rng.randint(3, min(_longest(web) // web.step, rows - 4)) for _ in range(2))
    left = web.area.x0 + web.step * rng.randint(0, columns - across)
    top = web.area.y0 + web.step * rng.randint(0, rows - down)
    lines = sides(Box(left, top, left + web.step * across, top + web.step * down).corners)
    return [] if any(map(web.runs_along_another, lines)) else lines


def _longest(web: Web) -> int:
    """Later lines are shorter. Long ones would make a plain grid, whose rectangles a formula counts."""
    return max(360, 1300 - 80 * len(web.segments))


class Constructions(NamedTuple):
    """A dense figure has a `share` of its shapes or regions from the `first`, and the rest from the `filling`."""

    first: Sequence[Construction]
    filling: Sequence[Construction]
    share: float


SLANTED = Constructions((diagonal, cevian, cevian, transversal, transversal), (strut,), 0.25)
UPRIGHT = Constructions((bar, bar, bar, box, box), (partition,), 0.1)


def slanted_frame(rng: Rng, level: int) -> Web:
    """Up to level 3, often a triangle. Else the whole area, with each corner kept, slid or cut off."""
    roomy, dense = level > 3, level == _DENSE_LEVEL
    if not roomy and rng.chance(0.5):
        apex, base = rng.shuffled((AREA.y0, AREA.y1)) if rng.chance(0.4) else (AREA.y0, AREA.y1)
        return Web([(AREA.x0, base), (AREA.x0 + _FRAME_STEP * rng.randint(0, 16), apex), (AREA.x1, base)])
    frame: list[Point] = []
    for index, (x, y) in enumerate(AREA.corners):
        slide = _FRAME_STEP * rng.randint(2, 3 if roomy else 4)
        across, upright = (x + (slide if x == AREA.x0 else -slide), y), (x, y + (slide if y == AREA.y0 else -slide))
        cut = [across, upright] if index % 2 else [upright, across]
        slid = [] if dense else [[across], [upright]]
        frame += rng.choice([[(x, y)], *slid, *([cut] if roomy else [])])
    return Web(frame, dense=dense)


def upright_frame(rng: Rng, level: int) -> Web:
    if level == _DENSE_LEVEL:
        return Web(_TILTING_AREA.corners, _TILTING_AREA, dense=True)
    left, top, right, bottom = (_UPRIGHT_STEP * rng.randint(0, 1 if level > 3 else 4) for _ in range(4))
    return Web(Box(AREA.x0 + left, AREA.y0 + top, AREA.x1 - right, AREA.y0 + 19 * _UPRIGHT_STEP - bottom).corners)


def tilted(rng: Rng, figure: Figure) -> Figure:
    """Either way, about the middle of the area."""
    middle, turn = complex(*AREA.centre), rng.choice((_TILT, _TILT.conjugate()))

    def moved(point: Point) -> Point:
        at = middle + (complex(*point) - middle) * turn
        return round(at.real, 2), round(at.imag, 2)

    return Figure(tuple(sorted(segment(moved(start), moved(end)) for start, end in figure.segments)))


# How many shapes or regions a numbered line adds to those before it.
Gain = Callable[[Arrangement, int], int]


def _add_lines(rng: Rng, web: Web, constructions: Sequence[Construction], gain: Gain, total: float, tries: int) -> None:
    count = sum(gain(web, line) for line in range(len(web.segments)))
    for _ in range(tries):
        if count >= total:
            return
        for line in rng.choice(constructions)(rng, web):
            if web.draw(line):
                count += gain(web, len(web.segments) - 1)
    raise Reject("the figure has no room for more lines")


def grow(rng: Rng, web: Web, constructions: Constructions, gain: Gain, total: int) -> None:
    """Add lines until their gains come to at least `total`."""
    _add_lines(rng, web, constructions.first, gain, total * (constructions.share if web.dense else 1), _MOST_TRIES)
    if web.dense:
        _add_lines(rng, web, constructions.filling, gain, total, _MOST_FILLING_TRIES)
