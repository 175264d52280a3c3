"""Figures that are built line by line: a frame, and then constructions on what is already there.

Every line ends on whole pixels. One is drawn only if each of its crossings will be plain to see.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from trueink.authoring import Reject, Rng, require
from trueink.picture import Box, Point
from trueink.tasks.geometry.line_figure.arrangement import Arrangement, exact, meetings
from trueink.tasks.geometry.line_figure.content import AREA, Segment, segment, sides
from trueink.tasks.geometry.plane import distance_to_segment

# A junction is on a line or this far from it; junctions on one line are this far apart; lines meet at this angle.
CLEARANCE_PX, SPACING_PX, LEAST_ANGLE = 16, 26, 22
_LEAST_SINE = math.sin(math.radians(LEAST_ANGLE))
_SHORTEST_PX, _MOST_TRIES = 120, 1500
# A slanted frame's sides divide into 2 to 6 parts on whole pixels. Upright lines keep to a lattice.
_FRAME_STEP, _UPRIGHT_STEP = 60, 40


class Web(Arrangement):
    """`corners` are where lines end, and `divisions` are the points that cut a line into equal parts."""

    def __init__(self, frame: Sequence[Point]) -> None:
        super().__init__()
        self.junctions: set[Point] = set()
        self.corners: list[Point] = []
        self.divisions: list[Point] = []
        require(all(map(self.draw, sides(frame))), "the frame has a corner that is not plain")

    def draw(self, line: Segment) -> bool:
        """Add the line, if it keeps the figure plain."""
        if math.dist(*line) < _SHORTEST_PX or not self._keeps_clear(line):
            return False
        new = exact(line)
        met = meetings(new, self.exact)
        stops = sorted({*line, *met.values()})
        if any(math.dist(*pair) < SPACING_PX for pair in pairwise(stops)):
            return False
        for _, _, across, down in (self.exact[other] for other in met):
            if abs(new[2] * down - new[3] * across) < _LEAST_SINE * math.hypot(*new[2:]) * math.hypot(across, down):
                return False
        if self.runs_along_another(line):
            return False
        self.add(line, met)
        self.junctions.update(stops)
        self.corners += line
        self.divisions += _divisions(line)
        return True

    def _keeps_clear(self, line: Segment) -> bool:
        (x0, y0), (x1, y1) = line
        across, down = x1 - x0, y1 - y0
        offset, reach = x0 * down - y0 * across, CLEARANCE_PX * math.hypot(across, down)
        for x, y in self.junctions:
            is_near_its_line = -reach < x * down - y * across - offset < reach
            if is_near_its_line and 1e-6 < distance_to_segment((x, y), *line) < CLEARANCE_PX:
                return False
        return True

    def runs_along_another(self, line: Segment) -> bool:
        x, y, across, down = exact(line)
        return any(
            across * other_down == down * other_across
            and (other_x - x) * down == (other_y - y) * across
            and max(line[0], other[0]) <= min(line[1], other[1])
            for other, (other_x, other_y, other_across, other_down) in zip(self.segments, self.exact, strict=True)
        )


def _divisions(line: Segment) -> list[Point]:
    (x0, y0), (x1, y1) = line
    steps = math.gcd(int(x1 - x0), int(y1 - y0))
    counts = [parts for parts in (2, 3, 4, 5) if steps % parts == 0 and math.dist(*line) >= parts * _SHORTEST_PX]
    return [(x0 + (x1 - x0) * n // parts, y0 + (y1 - y0) * n // parts) for parts in counts for n in range(1, parts)]


Construction = Callable[[Rng, Web], list[Segment]]


def diagonal(rng: Rng, web: Web) -> list[Segment]:
    return [segment(rng.choice(web.corners), rng.choice(web.corners))]


def cevian(rng: Rng, web: Web) -> list[Segment]:
    return [segment(rng.choice(web.corners), rng.choice(web.divisions))]


def transversal(rng: Rng, web: Web) -> list[Segment]:
    return [segment(rng.choice(web.divisions), rng.choice(web.divisions))]


def bar(rng: Rng, web: Web) -> list[Segment]:
    """An upright or level line, from one line that it meets to another a few further on."""
    x, y = (rng.randrange(int(low), int(high), _UPRIGHT_STEP) for low, high in (AREA[::2], AREA[1::2]))
    through = ((AREA.x0, y), (AREA.x1, y)) if rng.chance(0.5) else ((x, AREA.y0), (x, AREA.y1))
    met = sorted(set(meetings(exact(through), web.exact).values()))
    if len(met) < 2:
        return []
    reach = rng.randint(1, min(len(met) - 1, 4))
    first = rng.randrange(len(met) - reach)
    line = met[first], met[first + reach]
    return [line] if math.dist(*line) <= _longest(web) else []


def box(rng: Rng, web: Web) -> list[Segment]:
    """A rectangle that nests in others or overlaps them, and shares no side."""
    columns, rows = int(AREA.width) // _UPRIGHT_STEP, int(AREA.height) // _UPRIGHT_STEP
    across, down = (rng.randint(3, min(_longest(web) // _UPRIGHT_STEP, rows - 4)) for _ in range(2))
    left = AREA.x0 + _UPRIGHT_STEP * rng.randint(0, columns - across)
    top = AREA.y0 + _UPRIGHT_STEP * rng.randint(0, rows - down)
    lines = sides(Box(left, top, left + _UPRIGHT_STEP * across, top + _UPRIGHT_STEP * down).corners)
    return [] if any(map(web.runs_along_another, lines)) else lines


def _longest(web: Web) -> int:
    """Later lines are shorter. Long ones would make a plain grid, whose rectangles a formula counts."""
    return max(360, 1300 - 80 * len(web.segments))


SLANTED, UPRIGHT = (diagonal, cevian, cevian, transversal, transversal), (bar, bar, bar, box, box)


def slanted_frame(rng: Rng, *, roomy: bool) -> list[Point]:
    """A triangle, unless the frame must be `roomy`; or the whole area, with each corner kept, slid or cut off."""
    if not roomy and rng.chance(0.5):
        apex, base = rng.shuffled((AREA.y0, AREA.y1)) if rng.chance(0.4) else (AREA.y0, AREA.y1)
        return [(AREA.x0, base), (AREA.x0 + _FRAME_STEP * rng.randint(0, 16), apex), (AREA.x1, base)]
    frame: list[Point] = []
    for index, (x, y) in enumerate(AREA.corners):
        slide = _FRAME_STEP * rng.randint(2, 3 if roomy else 4)
        level, upright = (x + (slide if x == AREA.x0 else -slide), y), (x, y + (slide if y == AREA.y0 else -slide))
        cut = [level, upright] if index % 2 else [upright, level]
        frame += rng.choice([[(x, y)], [level], [upright], *([cut] if roomy else [])])
    return frame


def upright_frame(rng: Rng, *, roomy: bool) -> list[Point]:
    left, top, right, bottom = (_UPRIGHT_STEP * rng.randint(0, 1 if roomy else 4) for _ in range(4))
    return Box(AREA.x0 + left, AREA.y0 + top, AREA.x1 - right, AREA.y0 + 19 * _UPRIGHT_STEP - bottom).corners


def grown(
    rng: Rng, web: Web, constructions: Sequence[Construction], gain: Callable[[Arrangement, int], int], total: int
) -> Web:
    """The web, once it has at least `total` of something. `gain` says how many a line adds to those before it."""
    count = sum(gain(web, line) for line in range(len(web.segments)))
    for _ in range(_MOST_TRIES):
        if count >= total:
            return web
        for line in rng.choice(constructions)(rng, web):
            if web.draw(line):
                count += gain(web, len(web.segments) - 1)
    raise Reject("the figure has no room for more lines")
