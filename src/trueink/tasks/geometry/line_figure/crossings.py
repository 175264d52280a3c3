"""How many points there are where loose segments and circles cross."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, TaskParams
from trueink.picture import Box, Point
from trueink.picture.outline import polar
from trueink.tasks.geometry.line_figure.arrangement import arranged
from trueink.tasks.geometry.line_figure.content import AREA, Circle, Figure, Segment, segment, within
from trueink.tasks.geometry.line_figure.scene import named, place, scene
from trueink.tasks.geometry.plane import between, distance_to_segment, leftness

COUNTS = (range(1, 7), range(5, 13), range(12, 27), range(70, 100), range(220, 270))
LENGTHS = ((400, 900), (350, 850), (250, 750), (120, 460), (70, 230))
RADII = ((110, 260), (90, 230), (70, 200), (36, 130), (22, 68))
# What misses keeps this far off, crossings are this far apart, and lines cross at this angle.
CLEARANCE_PX, SPACING_PX, LEAST_ANGLE = 10, 16, 25
_SINE, _COSINE = math.sin(math.radians(LEAST_ANGLE)), math.cos(math.radians(LEAST_ANGLE))
# How far a part reaches into a circle that it crosses twice, at least. A small circle would otherwise seem to touch.
DEPTHS_PX = (0, 0, 0, 8, 8)
_MOST_TRIES = 6000

Part = Segment | Circle
# Where two parts cross, and whether a viewer can plainly tell.
Meeting = tuple[Sequence[Point], bool]


def _two_segments(one: Segment, other: Segment) -> Meeting:
    (a, b), (c, d) = one, other
    from_a, from_b = leftness(a, c, d), leftness(b, c, d)
    if from_a * from_b > 0 and min(abs(from_a), abs(from_b)) >= CLEARANCE_PX * math.dist(c, d):
        return (), True
    ends_are_clear = min(map(distance_to_segment, (a, b, c, d), (c, c, a, a), (d, d, b, b))) >= CLEARANCE_PX
    if from_a * from_b >= 0 or leftness(c, a, b) * leftness(d, a, b) >= 0:
        return (), ends_are_clear
    is_steep = abs(from_a - from_b) >= _SINE * math.dist(a, b) * math.dist(c, d)
    return [between(a, b, from_a / (from_a - from_b))], ends_are_clear and is_steep


def _segment_and_circle(line: Segment, circle: Circle) -> Meeting:
    (start, end), (centre, radius) = line, circle
    nearest = distance_to_segment(centre, start, end)
    if nearest > radius:
        return (), nearest >= radius + CLEARANCE_PX
    # The segment's points are inside where a·t² + 2b·t + c is negative.
    across, down, x, y = end[0] - start[0], end[1] - start[1], start[0] - centre[0], start[1] - centre[1]
    a, b, c = across * across + down * down, across * x + down * y, x * x + y * y - radius * radius
    root = math.sqrt(max(b * b - a * c, 0))
    points = [between(start, end, share) for share in ((-b - root) / a, (root - b) / a) if 0 < share < 1]
    ends_are_clear = min(abs(math.hypot(x, y) - radius), abs(math.dist(end, centre) - radius)) >= CLEARANCE_PX
    return points, ends_are_clear and (not points or root >= _SINE * radius * math.sqrt(a))


def _two_circles(one: Circle, other: Circle) -> Meeting:
    ((x, y), radius), ((other_x, other_y), other_radius) = one, other
    across, down = other_x - x, other_y - y
    squared = across * across + down * down
    if not (radius - other_radius) ** 2 < squared < (radius + other_radius) ** 2:
        apart = math.sqrt(squared)
        return (), max(apart - radius - other_radius, abs(radius - other_radius) - apart) >= CLEARANCE_PX
    along = (squared + radius**2 - other_radius**2) / (2 * squared)
    aside = math.sqrt(radius**2 / squared - along**2)
    points = [(x + along * across - side * down, y + along * down + side * across) for side in (aside, -aside)]
    return points, abs(radius**2 + other_radius**2 - squared) <= _COSINE * 2 * radius * other_radius


def meeting(one: Part, other: Part) -> Meeting:
    if isinstance(one, Circle):
        return _two_circles(one, other) if isinstance(other, Circle) else _segment_and_circle(other, one)
    return _segment_and_circle(one, other) if isinstance(other, Circle) else _two_segments(one, other)


def _reach(part: Part) -> Box:
    """Two parts plainly miss each other if these boxes do."""
    if isinstance(part, Circle):
        return Box.around(part.centre, *[2 * part.radius + CLEARANCE_PX] * 2)
    (x0, y0), (x1, y1) = part
    return Box(x0, min(y0, y1), x1, max(y0, y1)).grown(CLEARANCE_PX / 2)


def _near(part: Part, others: Mapping[Part, Box]) -> list[Part]:
    left, top, right, bottom = _reach(part)
    return [
        other for other, (x0, y0, x1, y1) in others.items() if x0 < right and left < x1 and y0 < bottom and top < y1
    ]


def _part(rng: Rng, level: int, share_of_circles: float) -> Part:
    """Anywhere that it fits in the area."""

    def centre(across: float, down: float) -> Point:
        return round(rng.uniform(AREA.x0 + across, AREA.x1 - across)), round(
            rng.uniform(AREA.y0 + down, AREA.y1 - down)
        )

    if rng.chance(share_of_circles):
        radius = rng.randint(*RADII[level - 1])
        return Circle(centre(radius, radius), radius)
    across, down = polar((0, 0), rng.uniform(*LENGTHS[level - 1]) / 2, rng.uniform(0, 180))
    across, down = round(across), round(min(down, AREA.height / 2))
    x, y = centre(abs(across), down)
    return segment((x - across, y - down), (x + across, y + down))


def _depth(one: Part, other: Part) -> float:
    """The width of the thinnest sliver between two parts that cross twice."""
    if isinstance(one, Circle) and isinstance(other, Circle):
        apart = math.dist(one.centre, other.centre)
        return min(one.radius + other.radius - apart, apart - abs(one.radius - other.radius))
    if isinstance(one, Circle):
        return _depth(other, one)
    assert isinstance(other, Circle), "two segments cross only once"
    return other.radius - distance_to_segment(other.centre, *one)


def _plain_crossings(part: Part, others: Iterable[Part], taken: Sequence[Point], depth: float) -> list[Point] | None:
    """Where the part would cross the others, or None if anything would be hard to see. `taken` is sorted."""
    found: list[Point] = []
    for other in others:
        points, is_plain = meeting(part, other)
        if not is_plain or (len(points) == 2 and _depth(part, other) < depth):
            return None
        found += points
    for index, (x, y) in enumerate(found):
        near = (*within(taken, x - SPACING_PX, x + SPACING_PX), *found[:index])
        if any(math.dist(at, (x, y)) < SPACING_PX for at in near):
            return None
    return found


def propose(rng: Rng, params: TaskParams, count: int) -> tuple[Figure, Operands]:
    """The first few parts may lie loose. Later ones cross something, and are seldom circles, which need more room."""
    parts: dict[Part, Box] = {}
    points: list[Point] = []
    for _ in range(_MOST_TRIES):
        part = _part(rng, params.level, 0.7 - 0.7 * len(points) / count)
        new = _plain_crossings(part, _near(part, parts), points, DEPTHS_PX[params.level - 1])
        if new is not None and (new or len(parts) <= params.level) and len(points) + len(new) <= count:
            parts[part] = _reach(part)
            points = sorted(points + new)
        if len(points) == count:
            segments = sorted(part for part in parts if not isinstance(part, Circle))
            return Figure(tuple(segments), tuple(sorted(part for part in parts if isinstance(part, Circle)))), {}
    raise Reject("the figure has no room for more crossings")


@lru_cache(maxsize=2)
def _by_part(circles: tuple[Circle, ...], segments: tuple[Segment, ...]) -> dict[Part, list[Sequence[Point]]]:
    """For each part, its crossings with each later one that it crosses."""
    parts: list[Part] = [*circles, *segments]
    later, found = {part: _reach(part) for part in parts}, {}
    for part in parts:
        del later[part]
        found[part] = [points for other in _near(part, later) if (points := meeting(part, other)[0])]
    return found


def count_crossings(figure: Figure) -> Solution:
    steps = [Step("in_turn")]
    found: list[str] = []
    for part, groups in _by_part(figure.circles, figure.segments).items():
        if points := list(named("crossing", sorted(point for group in groups for point in group))):
            found += points
            if isinstance(part, Circle):
                name = Step("circle", centre=place("part", part.centre))
            else:
                name = Step("segment", start=place("part", part[0]), end=place("part", part[1]))
            steps.append(Step("crossed", part=name, points=points, total=len(found)))
    return Solution(len(found), found, steps, {"lines": len(figure.segments), "circles": len(figure.circles)})


def _groups(figure: Figure) -> list[Sequence[Point]]:
    return [group for groups in _by_part(figure.circles, figure.segments).values() for group in groups]


def _points(figure: Figure) -> dict[str, Point]:
    parts = [*(circle.centre for circle in figure.circles), *(end for line in figure.segments for end in line)]
    return named("crossing", (point for group in _groups(figure) for point in group)) | named("part", parts)


def _with_a_part_less(figure: Figure, rng: Rng) -> Iterator[Figure]:
    """The shortest segment first, and the circles last."""
    for line in sorted(figure.segments, key=lambda line: math.dist(*line)):
        yield replace(figure, segments=tuple(each for each in figure.segments if each != line))
    for circle in rng.shuffled(figure.circles):
        yield replace(figure, circles=tuple(each for each in figure.circles if each != circle))


INTERSECTION_POINT_COUNT = Task(
    scene(_points, _with_a_part_less),
    "At how many points do the segments and circles cross?",
    count_crossings,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("one point for each pair that crosses", lambda figure: len(_groups(figure))),
        Shortcut("two points for each pair that crosses", lambda figure: 2 * len(_groups(figure))),
        Shortcut("leave the circles out", lambda figure: sum(map(len, arranged(figure.segments).meets)) // 2),
        Shortcut("the number of lines", lambda figure: (len(figure.segments), len(figure.circles))),
    ),
)
