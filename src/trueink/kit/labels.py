"""Places for labels that keep clear of lines and of each other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from trueink.errors import Reject
from trueink.picture import Box, Point
from trueink.picture.outline import polar

Extent = tuple[float, float]


class Room:
    """What is still free within `bounds`. Labels keep `gap` from all that was put there before them."""

    def __init__(self, bounds: Box, gap: float = 4) -> None:
        self._bounds, self._gap = bounds, gap
        self._boxes: list[Box] = []
        self._segments: list[tuple[Point, Point]] = []

    def copy(self) -> "Room":
        """One in which labels can be tried without taking this one's room."""
        twin = Room(self._bounds, self._gap)
        twin._boxes, twin._segments = list(self._boxes), list(self._segments)
        return twin

    def block(self, box: Box) -> None:
        self._boxes.append(box)

    def block_line(self, points: Sequence[Point]) -> None:
        """Keep labels off a line through these points. The gap is measured from its middle."""
        self._segments.extend(pairwise(points))

    def is_free(self, box: Box) -> bool:
        padded = box.grown(self._gap)
        return (
            self._bounds.contains(box)
            and not any(map(padded.overlaps, self._boxes))
            and not any(_crosses(padded, start, end) for start, end in self._segments)
        )

    def place(self, extent: Extent, centres: Iterable[Point], what: str = "a label") -> Box:
        """Take a box of this width and height at the first of `centres` where it is free, or else reject."""
        for centre in centres:
            if self.is_free(box := Box.around(centre, *extent)):
                self.block(box)
                return box
        raise Reject(f"there is no room for {what}")


def reach(extent: Extent, heading: float) -> float:
    """How far a box reaches from its centre, along a heading."""
    across, down = polar((0, 0), 1, heading)
    return (abs(across) * extent[0] + abs(down) * extent[1]) / 2


def around(point: Point, extent: Extent, headings: Sequence[float], gaps: Iterable[float]) -> Iterator[Point]:
    """Centres for a box beside a point: at the first gap in each heading, then at the next gap."""
    return (polar(point, gap + reach(extent, heading), heading) for gap in gaps for heading in headings)


def _crosses(box: Box, start: Point, end: Point) -> bool:
    """They are apart just when a gap shows along x, along y, or across the segment."""
    (x0, y0), (x1, y1), (left, top, right, bottom) = start, end, box
    if (x0 < left > x1) or (x0 > right < x1) or (y0 < top > y1) or (y0 > bottom < y1):
        return False
    across, down = x1 - x0, y1 - y0
    offset = across * (top + bottom - 2 * y0) - down * (left + right - 2 * x0)
    return abs(offset) <= abs(across) * (bottom - top) + abs(down) * (right - left)
