"""Points and straight lines in the plane. Headings are degrees, clockwise from the image's right."""

import math

from trueink.errors import require
from trueink.picture import Point
from trueink.picture.outline import bearing, polar


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def share_along(point: Point, start: Point, end: Point) -> float:
    """Where the point's foot lies on the line: 0 at `start`, and 1 at `end`."""
    across, down = end[0] - start[0], end[1] - start[1]
    return ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across * across + down * down)


def foot(point: Point, start: Point, end: Point) -> Point:
    return between(start, end, share_along(point, start, end))


def mirrored(point: Point, start: Point, end: Point) -> Point:
    return between(point, foot(point, start, end), 2)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    """Written out in full, as building a figure spends most of its time here."""
    across, down, x, y = end[0] - start[0], end[1] - start[1], point[0] - start[0], point[1] - start[1]
    share = (x * across + y * down) / (across * across + down * down)
    share = 0 if share < 0 else 1 if share > 1 else share
    return math.hypot(x - share * across, y - share * down)


def leftness(point: Point, start: Point, end: Point) -> float:
    """Positive on one side of the line and negative on the other, in proportion to the distance."""
    return (point[0] - start[0]) * (end[1] - start[1]) - (point[1] - start[1]) * (end[0] - start[0])


def crossing(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    """Where the segment ab passes through the segment cd, if it does."""
    from_a, from_b = leftness(a, c, d), leftness(b, c, d)
    if from_a * from_b >= 0 or leftness(c, a, b) * leftness(d, a, b) >= 0:
        return None
    return between(a, b, from_a / (from_a - from_b))


def hit(origin: Point, heading: float, start: Point, end: Point) -> Point:
    """Where a ray meets the endless line through `start` and `end`. A ray that misses it is rejected."""
    here, a_step_on = leftness(origin, start, end), leftness(polar(origin, 1, heading), start, end)
    require(here * (here - a_step_on) > 1e-6, "a ray misses its line")
    return polar(origin, here / (here - a_step_on), heading)


def turn(first: Point, vertex: Point, second: Point) -> float:
    """The clockwise turn at `vertex` from the first point to the second, from 0 up to 360."""
    return (bearing(vertex, second) - bearing(vertex, first)) % 360
