"""Where segments meet, in exact arithmetic, and the gaps that are cut in them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.picture import Point
from trueink.tasks.geometry.line_figure.content import Figure, Segment

# A gap is from the first to the second wide. It is cut only in a piece that leaves plain stubs on both sides.
_GAP_PX, WIDEST_GAP_PX, _SHORTEST_CUT_PX = 20, 32, 76
_PARTS = 100

# In whole hundredths of a pixel: where a segment starts, and how far it runs across and down.
Exact = tuple[int, int, int, int]


def exact(segment: Segment) -> Exact:
    (x0, y0), (x1, y1) = segment
    return round(x0 * _PARTS), round(y0 * _PARTS), round((x1 - x0) * _PARTS), round((y1 - y0) * _PARTS)


def meetings(one: Exact, others: Iterable[Exact]) -> dict[int, Point]:
    """Where a segment crosses or touches each of the others that is not parallel to it.

    A coordinate is one quotient of integers. So where three segments meet, the three points are equal.
    """
    x, y, across, down = one
    found = {}
    for index, (other_x, other_y, other_across, other_down) in enumerate(others):
        whole = across * other_down - down * other_across
        part = (other_x - x) * other_down - (other_y - y) * other_across
        if whole and (0 <= part <= whole or whole <= part <= 0):
            other_part = (other_x - x) * down - (other_y - y) * across
            if 0 <= other_part <= whole or whole <= other_part <= 0:
                scale = whole * _PARTS
                found[index] = (x * whole + part * across) / scale, (y * whole + part * down) / scale
    return found


class Piece(NamedTuple):
    """The stretch of a numbered line from one junction to the next."""

    line: int
    start: Point
    end: Point


class Arrangement:
    """Numbered lines. `meets[a][b]` is the point that two of them share."""

    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        self.segments: list[Segment] = []
        self.exact: list[Exact] = []
        self.meets: list[dict[int, Point]] = []
        for segment in segments:
            self.add(segment, meetings(exact(segment), self.exact))

    def add(self, segment: Segment, met: dict[int, Point]) -> None:
        for other, point in met.items():
            self.meets[other][len(self.segments)] = point
        self.segments.append(segment)
        self.exact.append(exact(segment))
        self.meets.append(met)

    def stops(self, line: int) -> list[Point]:
        """Its ends and junctions, in order."""
        return sorted({*self.segments[line], *self.meets[line].values()})

    def pieces(self) -> list[Piece]:
        return [Piece(line, *ends) for line in range(len(self.segments)) for ends in pairwise(self.stops(line))]

    def long_pieces(self, rng: Rng) -> list[Piece]:
        """Those with room for a gap, in random order."""
        return rng.shuffled(piece for piece in self.pieces() if math.dist(piece.start, piece.end) >= _SHORTEST_CUT_PX)

    def with_gaps(self, pieces: Sequence[Piece]) -> Figure:
        ends = [list(segment) for segment in self.segments]
        for piece in pieces:
            ends[piece.line] += self._gap(piece)
        halves = (zip(line[::2], line[1::2], strict=True) for line in map(sorted, ends))
        return Figure(tuple(sorted(half for line in halves for half in line)))

    def _gap(self, piece: Piece) -> list[Point]:
        """Two points in the middle of a piece that lie exactly on its line."""
        x, y, across, down = self.exact[piece.line]
        steps = math.gcd(across, down)
        across, down, start = across // steps, down // steps, self.segments[piece.line][0]
        step = math.hypot(across, down) / _PARTS
        width = math.ceil(_GAP_PX / step)
        first = round((math.dist(start, piece.start) + math.dist(start, piece.end)) / 2 / step - width / 2)
        return [((x + n * across) / _PARTS, (y + n * down) / _PARTS) for n in (first, first + width)]


@lru_cache(maxsize=4)
def arranged(segments: tuple[Segment, ...]) -> Arrangement:
    """The solver, the reader and the shortcuts share this, so nothing may be added to it."""
    return Arrangement(segments)


def endless(segment: Segment) -> tuple[int, int, int]:
    """The direction and the offset of its line, which are equal for segments that lie in line."""
    x, y, across, down = exact(segment)
    steps = math.gcd(across, down)
    return across // steps, down // steps, (x * down - y * across) // steps


def gaps(segments: Sequence[Segment]) -> list[Segment]:
    """The short breaks between segments that lie in line. `segments` are sorted."""
    in_line = defaultdict(list)
    for segment in segments:
        in_line[endless(segment)].append(segment)
    breaks = [(first[1], second[0]) for line in in_line.values() for first, second in pairwise(line)]
    return [ends for ends in breaks if math.dist(*ends) <= WIDEST_GAP_PX]


def healed(segments: Sequence[Segment]) -> tuple[Segment, ...]:
    """The segments as one sees them who overlooks the gaps."""
    across, end_of = dict(gaps(segments)), dict(segments)
    whole = []
    for start, end in segments:
        if start not in across.values():
            while end in across:
                end = end_of[across[end]]
            whole.append((start, end))
    return tuple(whole)


def with_another_gap(figure: Figure, rng: Rng) -> Iterator[Figure]:
    """Or, last of all, with its gaps closed."""
    lines = arranged(figure.segments)
    yield from (lines.with_gaps([piece]) for piece in lines.long_pieces(rng))
    yield Figure(tuple(sorted(healed(figure.segments))))
