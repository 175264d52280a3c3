"""The constructions of straight-line figures: those that start one, and those that add to one.

None joins two points that are already there. So each line's heading is free, or follows from a mark.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from trueink.authoring import Rng, require
from trueink.picture.outline import bearing, polar
from trueink.tasks.geometry.figure import ends_of
from trueink.tasks.geometry.grammar import Move, slip
from trueink.tasks.geometry.plane import between, foot, hit
from trueink.tasks.geometry.sketch import Sketch

ORIGIN = (0.0, 0.0)


def tilt(rng: Rng) -> int:
    """The heading of a figure's first line. Books mostly draw it level."""
    return rng.choice((0, 180, 180, rng.choice((0, 180)) + rng.randint(-25, 25), rng.randrange(360)))


def polygon(sketch: Sketch, heading: int, angles: Sequence[float], lengths: Sequence[float]) -> list[str]:
    """Rule one clockwise, from all of its angles but the last, and all of its sides but the last two."""
    corners, closing = [ORIGIN], heading + angles[0]
    for length, angle in zip(lengths, angles[1:], strict=True):
        corners.append(polar(corners[-1], length, heading))
        heading += round(180 - angle)
    corners.append(hit(corners[-1], heading, ORIGIN, polar(ORIGIN, 1, closing)))
    names = [sketch.point(corner) for corner in corners]
    for start, end in pairwise([*names, names[0]]):
        sketch.join(start, end)
    return names


def _free_polygon(rng: Rng, angles: Sequence[int], lengths: Sequence[float]) -> Move:
    heading, slips = tilt(rng), [slip(rng) for _ in angles]

    def move(sketch: Sketch, skew: int) -> None:
        polygon(sketch, heading, [angle + skew * off for angle, off in zip(angles, slips, strict=True)], lengths)

    return move


def triangle(_: Sketch, rng: Rng) -> Move:
    return _free_polygon(rng, rng.shuffled([rng.randint(36, 62), rng.randint(45, 84)]), [1])


def quadrilateral(_: Sketch, rng: Rng) -> Move:
    return _free_polygon(
        rng, [rng.randint(55, 110), rng.randint(55, 85), rng.randint(75, 125)], [1, rng.uniform(0.5, 0.8)]
    )


def pentagon(_: Sketch, rng: Rng) -> Move:
    return _free_polygon(
        rng, [rng.randint(96, 122) for _ in range(4)], [1, rng.uniform(0.55, 0.8), rng.uniform(0.7, 1)]
    )


def trapezium(_: Sketch, rng: Rng) -> Move:
    """One in three is a parallelogram."""
    heading, depth, both_ways = tilt(rng), rng.uniform(0.5, 0.75), rng.chance(1 / 3)
    left, right, slips = rng.randint(55, 115), rng.randint(52, 80), (slip(rng), slip(rng))

    def move(sketch: Sketch, skew: int) -> None:
        second = right + skew * slips[1]
        first = 180 - second if both_ways else left + skew * slips[0]
        a, b, c, d = polygon(sketch, heading, [first, second, 180 - second], [1, depth])
        if both_ways:
            sketch.mark_parallel(b + c, a + d)
        sketch.mark_parallel(a + b, c + d)

    return move


def frame(_: Sketch, rng: Rng) -> Move:
    """A quadrilateral that nearly fills a canvas, for chords to cross. One in three is a trapezium."""
    heading, depth, has_parallels = rng.choice((0, 180)) + rng.randint(-4, 4), rng.uniform(0.7, 0.85), rng.chance(1 / 3)
    angles = [90 + rng.choice((-1, 1)) * rng.randint(5, 13) for _ in range(3)]
    slips = [slip(rng) * 2 // 3 for _ in angles]

    def move(sketch: Sketch, skew: int) -> None:
        first, second, third = (angle + skew * off for angle, off in zip(angles, slips, strict=True))
        a, b, c, d = polygon(sketch, heading, [first, second, 180 - second if has_parallels else third], [1, depth])
        if has_parallels:
            sketch.mark_parallel(a + b, c + d)

    return move


def isosceles_triangle(_: Sketch, rng: Rng) -> Move:
    heading, base, off = tilt(rng), rng.choice([*range(32, 54), *range(66, 75)]), slip(rng)

    def move(sketch: Sketch, skew: int) -> None:
        a, b, apex = polygon(sketch, heading, [base + skew * off] * 2, [1])
        sketch.mark_equal(a + apex, b + apex)

    return move


def _parallel_lines(sketch: Sketch, heading: int, gap: float) -> tuple[str, str]:
    starts = ORIGIN, polar(ORIGIN, gap, heading + 90)
    first, second = (sketch.point(start) + sketch.point(polar(start, 1, heading)) for start in starts)
    sketch.join(*first)
    sketch.join(*second)
    sketch.mark_parallel(first, second)
    return first, second


def transversal(_: Sketch, rng: Rng) -> Move:
    """Two parallels, and a line that cuts both."""
    heading, gap, share = tilt(rng), rng.uniform(0.3, 0.45), rng.uniform(0.2, 0.8)
    angle, off = rng.randint(45, 78) if share < 0.5 else rng.randint(102, 135), slip(rng)

    def move(sketch: Sketch, skew: int) -> None:
        first, second = _parallel_lines(sketch, heading, gap)
        start = sketch.along(first, share)
        end = hit(start, heading + angle + skew * off, *sketch.ends(second))
        sketch.join(sketch.point(between(start, end, -0.4)), sketch.point(between(start, end, 1.4)))

    return move


def zigzag(_: Sketch, rng: Rng) -> Move:
    """Two parallels, and a way from one to the other that bends between them."""
    heading, gap, share = tilt(rng), rng.uniform(0.55, 0.75), rng.choice((0, rng.uniform(0.15, 0.4)))
    out, back, slips = rng.randint(32, 65), rng.randint(115, 145), (slip(rng), slip(rng))
    depth = rng.uniform(0.4, 0.6)

    def move(sketch: Sketch, skew: int) -> None:
        first, second = _parallel_lines(sketch, heading, gap)
        start, middle = sketch.point(sketch.along(first, share)), polar(ORIGIN, gap * depth, heading + 90)
        bend = sketch.point(hit(sketch[start], heading + out + skew * slips[0], middle, polar(middle, 1, heading)))
        sketch.join(start, bend)
        _rule_to(sketch, bend, heading + back + skew * slips[1], second)

    return move


def _rule_to(sketch: Sketch, start: str, heading: float, target: str) -> str:
    """Rule from a point to the line through two others, which is lengthened if need be."""
    end = sketch.point(hit(sketch[start], heading, *sketch.ends(target)))
    _lengthen(sketch, target, end)
    sketch.join(start, end)
    return end


def _lengthen(sketch: Sketch, pair: str, to: str) -> None:
    if to not in sketch.line(pair):
        sketch.join(pair[0], to)


def _any_sides(sketch: Sketch, rng: Rng, count: int) -> list[str]:
    """Some that have no ticks, each from either end. The longer one is, the likelier."""
    ticked = {side for group in sketch.equal_sides for side in group}
    sides = [side for side in sketch.sides if side not in ticked]
    require(sides, "every side is ticked")
    chosen = rng.choices(sides, [sketch.length(side) ** 2 for side in sides], k=count)
    return [rng.choice((side, side[::-1])) for side in chosen]


def _two_sides(sketch: Sketch, rng: Rng) -> tuple[str, float, str]:
    """A side with a place on it to start from, which is often its end; and a side of another line to go to."""
    source, target = _any_sides(sketch, rng, 2)
    share = rng.choice((0, rng.uniform(0.35, 0.65)))
    require(not set(source if share else source[0]) <= set(sketch.line(target)), "a line would start on its target")
    return source, share, target


def cut(sketch: Sketch, rng: Rng) -> Move:
    """A line at a free angle, from a point of the figure to one of its lines, or to where that would run on."""
    return cut_between(sketch, rng, *_two_sides(sketch, rng))


def cut_between(sketch: Sketch, rng: Rng, source: str, share: float, target: str) -> Move:
    runs_on = target[1] in ends_of(sketch.line(target)) and rng.chance(0.25)
    aim = sketch.along(target, rng.uniform(1.35, 1.7) if runs_on else rng.uniform(0.35, 0.65))
    angle, off = round(bearing(sketch.along(source, share), aim) - sketch.heading(*source)), slip(rng)

    def move(sketch: Sketch, skew: int) -> None:
        _rule_to(
            sketch, sketch.point(sketch.along(source, share)), sketch.heading(*source) + angle + skew * off, target
        )

    return move


def parallel(sketch: Sketch, rng: Rng) -> Move:
    (source, share, target), [guide] = _two_sides(sketch, rng), _any_sides(sketch, rng, 1)

    def move(sketch: Sketch, _: int) -> None:
        start = sketch.point(sketch.along(source, share))
        require(start not in sketch.line(guide), "a parallel would lie on its guide")
        sketch.mark_parallel(guide, start + _rule_to(sketch, start, sketch.heading(*guide), target))

    return move


def perpendicular(sketch: Sketch, rng: Rng) -> Move:
    source, share, target = _two_sides(sketch, rng)

    def move(sketch: Sketch, _: int) -> None:
        start = sketch.point(sketch.along(source, share))
        end = sketch.point(foot(sketch[start], *sketch.ends(target)))
        require(end in sketch.line(target)[1:-1], "a perpendicular misses its line")
        sketch.join(start, end)
        sketch.right_angles += (start + end + sketch.line(target)[0],)

    return move


def extension(sketch: Sketch, rng: Rng) -> Move:
    """A line runs on past a corner."""
    line = rng.choice(sketch.lines)
    way, longest = rng.choice((line, line[::-1])), max(map(sketch.length, sketch.lines))
    share = 1 + rng.uniform(0.16, 0.24) * longest / sketch.length(line)
    require(sum(way[-1] in other for other in sketch.lines) > 1, "the line already runs on")

    def move(sketch: Sketch, _: int) -> None:
        sketch.join(way[-1], sketch.point(sketch.along(way, share)))

    return move


def compass(sketch: Sketch, rng: Rng) -> Move:
    """A side and a line that meets it make an isosceles triangle, with its apex at any of the three corners."""
    side = rng.choice(sketch.sides)
    far, near = rng.shuffled(side)
    lines = [line for line in sketch.lines if near in line and far not in line]
    require(lines, "no line meets the side")
    along = near + rng.choice(rng.choice(lines).replace(near, ""))
    apex, way = rng.choice(("far", "near", "near", "new")), rng.choice((0, 180))

    def move(sketch: Sketch, _: int) -> None:
        ends, middle = sketch.ends(along), sketch.along(side, 0.5)
        if apex == "far":
            new = sketch.point(between(sketch[near], foot(sketch[far], *ends), 2))
        elif apex == "near":
            new = sketch.point(polar(sketch[near], sketch.length(side), sketch.heading(*along) + way))
        else:
            new = sketch.point(hit(middle, sketch.heading(*side) + 90 + way, *ends))
        require(new not in sketch.alphabet[: len(sketch.points) - 1] + side, "the compass finds no new point")
        _lengthen(sketch, along, new)
        sketch.join(far, new)
        legs = {"far": (side, far + new), "near": (side, near + new), "new": (near + new, far + new)}
        sketch.mark_equal(*legs[apex])

    return move


def isosceles_wing(sketch: Sketch, rng: Rng) -> Move:
    """An isosceles triangle with a free angle stands on a side, which is its base or one of its legs."""
    side = rng.choice(sketch.sides)
    start, end = rng.shuffled(side)
    base, off, way, on_its_base = rng.randint(32, 72), slip(rng), rng.choice((-1, 1)), rng.chance(0.4)

    def move(sketch: Sketch, skew: int) -> None:
        angle, length = base + skew * off, sketch.length(side)
        twice_cosine = 2 * math.cos(math.radians(angle))
        reach = length / twice_cosine if on_its_base else length * twice_cosine
        new = sketch.point(polar(sketch[start], reach, sketch.heading(start, end) + way * angle))
        sketch.join(start, new)
        sketch.join(end, new)
        sketch.mark_equal(end + new, start + new if on_its_base else side)

    return move
