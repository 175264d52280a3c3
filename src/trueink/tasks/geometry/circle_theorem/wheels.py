"""Circles with marked angles. Each given fixes the arc from one point to the next, and x stands on the arcs together.

Every point on a circle has a true bearing a few degrees off its drawn one. The printed sizes come from those, so they
describe a figure that exists, and yet cannot be measured. The givens betray the smooth part of that shift, so each
point also has a slip of its own.
"""

import cmath
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, SQUARE, Reject, Rng, TaskParams, require
from trueink.tasks.geometry.diagram import UNKNOWN, Sheet
from trueink.tasks.geometry.drafting import DENSE, SPARSE, Draft
from trueink.tasks.geometry.grammar import alphabet
from trueink.tasks.geometry.strokes import Stroke, meeting, opening, towards, unit

TRIES_A_LINK, TANGENT_REACH = 60, 84
# Degrees: how far a size may be from its picture, and the narrowest angle that is marked.
MOST_DISTORTION, NARROWEST = 18, 20
# For each level, the most degrees that a point slips by.
SLIPS = (1.5, 1.5, 5.5, 5.5, 5.5)


class Arm(NamedTuple):
    """A point that it runs toward, and the true heading of its line."""

    toward: complex
    heading: int


class Wheel:
    """One circle, and the true bearings of its points. All are even, so that every angle is a whole number."""

    def __init__(self, rng: Rng, centre: complex, radius: float, level: int) -> None:
        self.rng, self.centre, self.radius = rng, centre, radius
        self.true: dict[complex, int] = {}
        self._phase, self._slip = rng.uniform(0, math.tau), SLIPS[level - 1]
        # The pairs of points whose arcs the givens fix.
        self.links: list[Stroke] = []
        # Points that may be no vertex.
        self.barred: set[complex] = set()

    def bearing(self, point: complex) -> float:
        return math.degrees(cmath.phase(point - self.centre))

    def placed(self, point: complex, true: int | None = None) -> complex:
        """The point, once it has a true bearing."""
        drawn = self.bearing(point)
        warped = drawn + 9 * math.sin(2 * math.radians(drawn) + self._phase)
        slipped = warped + self.rng.uniform(-self._slip, self._slip)
        self.true[point] = 2 * round(slipped / 2) if true is None else true
        return point

    def point(self, degrees: float | None = None) -> complex:
        return self.placed(
            self.centre + self.radius * towards(self.rng.uniform(0, 360) if degrees is None else degrees)
        )

    def points(self, draft: Draft) -> list[complex]:
        return [dot for dot in draft.dots if dot in self.true and dot not in self.barred]

    def adding(self, draft: Draft, points: Sequence[complex], lines: Sequence[Stroke]) -> Draft:
        """With those points and lines that it lacks. New points must come in the same order truly as they are drawn."""
        new = [point for point in dict.fromkeys(points) if point not in draft.dots]
        grown = draft.adding(new, [line for line in lines if line not in draft.lines and line[::-1] not in draft.lines])
        if any(point in self.true for point in new):
            ring = sorted((dot for dot in grown.dots if dot in self.true), key=self.bearing)
            arcs = [(self.true[b] - self.true[a]) % 360 for a, b in pairwise([*ring, ring[0]])]
            require(len(ring) < 2 or (min(arcs) >= 2 and sum(arcs) == 360), "the points truly come in another order")
        return grown

    def chord(self, start: complex, end: complex) -> int:
        """Its true heading. From a point to itself it is the tangent."""
        return (self.true[start] + self.true[end]) // 2 + 90

    def marked(
        self, draft: Draft, vertex: complex, first: Arm, second: Arm, is_asked: bool, inside: bool = True
    ) -> Draft:
        require(all(note.anchor != vertex or note.kind != "angle" for note in draft.notes), "a vertex has two arcs")
        corner = first.toward, vertex, second.toward
        drawn = opening(corner)
        size = (second.heading - first.heading) * (1 if drawn > 0 else -1) % 180
        require(NARROWEST <= abs(drawn) <= 160 and 10 < size < 170, "an angle is too narrow or too flat")
        require(abs(size - abs(drawn)) <= MOST_DISTORTION, "an angle looks absurd")
        require(not is_asked or abs(size - abs(drawn)) >= 2, "x could be measured")
        outside = None if inside else unit(vertex - self.centre)
        return draft.with_angle(corner, UNKNOWN if is_asked else f"{size}°", outside)


# It marks an angle that stands on the arc between two points. The flag says whether that angle is x.
Device = Callable[[Wheel, Draft, complex, complex, bool], Draft]


def inscribed(wheel: Wheel, draft: Draft, a: complex, b: complex, is_asked: bool) -> Draft:
    taken = {a, b, *(note.anchor for note in draft.notes)}
    free = [point for point in wheel.points(draft) if point not in taken]
    vertex = wheel.rng.choice(free) if wheel.rng.chance(len(free) / (len(free) + 1)) else wheel.point()
    require(abs(opening((a, vertex, b))) >= NARROWEST, "an angle is too narrow or too flat")
    grown = wheel.adding(draft, [a, b, vertex], [(vertex, a), (vertex, b)])
    arms = [Arm(end, wheel.chord(vertex, end)) for end in (a, b)]
    return wheel.marked(grown, vertex, arms[0], arms[1], is_asked, inside=draft.spacing is SPARSE)


def _with_centre(wheel: Wheel, draft: Draft, points: Sequence[complex], lines: Sequence[Stroke]) -> Draft:
    require(wheel.centre not in draft.dots, "the centre is taken")
    return wheel.adding(draft, [*points, wheel.centre], lines)


def central(wheel: Wheel, draft: Draft, a: complex, b: complex, is_asked: bool) -> Draft:
    centre = wheel.centre
    grown = _with_centre(wheel, draft, [a, b], [(centre, a), (centre, b)])
    return wheel.marked(grown, centre, Arm(a, wheel.true[a]), Arm(b, wheel.true[b]), is_asked).with_name(centre, "O")


def tangent_and_chord(wheel: Wheel, draft: Draft, a: complex, b: complex, is_asked: bool) -> Draft:
    way = unit(a - wheel.centre) * wheel.rng.choice((1j, -1j)) * TANGENT_REACH * (1.4 if draft.spacing is SPARSE else 1)
    grown = wheel.adding(draft, [a, b], [(a - way, a + way), (a, b)])
    return wheel.marked(grown, a, Arm(a + way, wheel.chord(a, a)), Arm(b, wheel.chord(a, b)), is_asked)


def two_tangents(wheel: Wheel, draft: Draft, a: complex, b: complex, is_asked: bool) -> Draft:
    vertex = meeting((a, a + 1j * (a - wheel.centre)), (b, b + 1j * (b - wheel.centre)))
    require(abs(vertex - wheel.centre) > wheel.radius + 56, "two tangents meet too near their circle")
    grown = wheel.adding(draft, [a, b, vertex], [(vertex, end + TANGENT_REACH * unit(end - vertex)) for end in (a, b)])
    return wheel.marked(grown, vertex, Arm(a, wheel.chord(a, a)), Arm(b, wheel.chord(b, b)), is_asked)


def two_secants(wheel: Wheel, draft: Draft, a: complex, b: complex, is_asked: bool) -> Draft:
    """They lead to the ends of an arc that is known, and meet inside the circle or outside."""
    known = [link for link in wheel.links if a not in link and b not in link]
    require(known, "no other arc is known")
    chords = list(zip((a, b), wheel.rng.shuffled(wheel.rng.choice(known)), strict=True))
    vertex = meeting(*chords)
    require(abs(vertex - wheel.centre) > 50, "a crossing could pass for the centre")
    is_inside = abs(vertex - wheel.centre) < wheel.radius
    ends = [wheel.rng.choice(chord) if is_inside else max(chord, key=lambda end: abs(end - vertex)) for chord in chords]
    grown = wheel.adding(draft, [a, b, vertex], chords if is_inside else [(vertex, end) for end in ends])
    first, second = (Arm(end, wheel.chord(*chord)) for end, chord in zip(ends, chords, strict=True))
    return wheel.marked(grown, vertex, first, second, is_asked)


def _linked(wheel: Wheel, draft: Draft, start: complex, devices: Sequence[Device]) -> tuple[Draft, complex]:
    """With the arc fixed from `start` to a point that no arc has reached yet, which is returned."""
    reached = {start, *(point for link in wheel.links for point in link)}
    free = [point for point in wheel.points(draft) if point not in reached]
    for _ in range(TRIES_A_LINK // 6):
        device = wheel.rng.choice(devices)
        for _ in range(6):
            end = wheel.rng.choice(free) if free and wheel.rng.chance(0.6) else wheel.point()
            with suppress(Reject):
                if device is diameter:
                    end = wheel.placed(2 * wheel.centre - start, wheel.true[start] + 180)
                grown = device(wheel, draft, start, end, False)
                wheel.links.append((start, end))
                return grown, end
    raise Reject("no further angle fits")


def diameter(wheel: Wheel, draft: Draft, a: complex, b: complex, _: bool) -> Draft:
    return _with_centre(wheel, draft, [a, b], [(a, b)]).with_name(wheel.centre, "O")


def _chased(
    wheel: Wheel, draft: Draft, start: complex, links: Sequence[Sequence[Device]], spare: int, last: Sequence[Device]
) -> Sheet:
    """A chain of arcs, each by one of its devices; x on its two ends, or nearly; and arcs that lead nowhere."""
    rng, path = wheel.rng, [start]
    for devices in links:
        try:
            draft, end = _linked(wheel, draft, path[-1], devices)
        except Reject:
            require(len(path) > len(links) - len(links) // 4, "too few angles fit")
            break
        path.append(end)
    slack = len(links) // 6
    for _ in range(TRIES_A_LINK // 2):
        with suppress(Reject):
            ends = rng.shuffled([path[rng.randint(0, slack)], path[-1 - rng.randint(0, slack)]])
            draft = rng.choice(last)(wheel, draft, ends[0], ends[1], True)
            break
    else:
        raise Reject("x finds no room")
    for _ in range(spare):
        with suppress(Reject):
            draft = _linked(wheel, draft, rng.choice(path), [inscribed])[0]
    return draft.finished(alphabet(rng) if draft.spacing is SPARSE else "")


def _blank(level: int) -> Draft:
    return Draft(LARGE, DENSE) if level > 3 else Draft(SQUARE if level == 3 else SMALL, SPARSE)


_ON_ONE_ARC = (inscribed, inscribed, central, tangent_and_chord, two_tangents)
# For each level: the radius, and how many arcs are in the chain and how many lead nowhere.
ONE_CIRCLE = ((190, 1, 0), (210, 2, 0), (290, 3, 1), (350, 8, 2), (370, 16, 1))


def one_circle(rng: Rng, params: TaskParams) -> Sheet:
    radius, count, spare = ONE_CIRCLE[params.level - 1]
    wheel, draft = Wheel(rng, 0, radius, params.level), _blank(params.level).adding(circles=[(0, radius)])
    # What needs room inside the circle comes first, and the later chords keep clear of it.
    varied = [_ON_ONE_ARC, (*_ON_ONE_ARC, diameter), *[(two_secants, two_secants, *_ON_ONE_ARC[1:])] * 4]
    links = [*varied, *[(inscribed,)] * count][:count]
    return _chased(wheel, draft, wheel.point(), links, spare, _ON_ONE_ARC if params.level < 4 else [inscribed])


# For each level: the larger radius, the arcs as above, and the lines through the points that the circles share.
TWO_CIRCLES = ((205, 1, 0, 2), (220, 2, 0, 2), (320, 3, 1, 3), (330, 5, 1, 4), (340, 9, 1, 7))
MOST_THROUGH_A_POINT = 4
# For a point of one circle: the shared point that its line passes, and where that line meets the other circle.
Images = dict[complex, tuple[complex, complex]]


def two_circles(rng: Rng, params: TaskParams) -> Sheet:
    """Most arcs of the chain are carried over to the other circle, by lines through a point that both share."""
    radius, count, spare, through = TWO_CIRCLES[params.level - 1]
    canvas = _blank(params.level) if params.level != 3 else Draft(LARGE, SPARSE)
    other_radius = radius * rng.uniform(0.8, 0.95)
    apart = min(radius * rng.uniform(1.1, 1.4), canvas.room.width - 4 - radius - other_radius)
    way = towards(rng.choice((0, 180)) + rng.uniform(-8, 8))
    home, away = Wheel(rng, 0, radius, params.level), Wheel(rng, apart * way, other_radius, params.level)
    along = (apart**2 + radius**2 - other_radius**2) / (2 * apart)
    shared = [way * complex(along, side * math.sqrt(radius**2 - along**2)) for side in (1, -1)]
    for wheel in (home, away):
        wheel.barred = {wheel.placed(point) for point in shared}
    rng.shuffle(shared)
    draft = canvas.adding(shared, circles=[(0, radius), (away.centre, other_radius)])
    images: Images = {}
    for _ in range(TRIES_A_LINK):
        with suppress(Reject):
            if len(images) < through:
                pivot, other = shared if len(images) < MOST_THROUGH_A_POINT else shared[::-1]
                point = home.point()
                draft, image = _ruled_through(home, away, draft, point, pivot, other)
                images[point] = pivot, image
    require(len(images) == through, "too few lines fit through the shared points")
    carried = partial(_carried, away, images)
    links: list[Sequence[Device]] = [[carried]] * min(2, through - 1) + [[carried, carried, inscribed]] * count
    return _chased(home, draft, next(iter(images)), links[:count], spare, [inscribed])


def _ruled_through(
    home: Wheel, away: Wheel, draft: Draft, point: complex, pivot: complex, other: complex
) -> tuple[Draft, complex]:
    """With a line from a point through one shared point, and where that meets the other circle again."""
    way = unit(pivot - point)
    image = pivot + 2 * way * ((away.centre - pivot) / way).real
    away.placed(image, away.true[other] + home.true[point] - home.true[other])
    first, _, last = sorted((point, pivot, image), key=lambda at: ((at - pivot) / way).real)
    return away.adding(home.adding(draft, [point], []), [image], [(first, last)]), image


def _carried(away: Wheel, images: Images, _: Wheel, draft: Draft, a: complex, b: complex, is_asked: bool) -> Draft:
    require(a in images and b in images and images[a][0] == images[b][0], "the arc cannot be carried over")
    return inscribed(away, draft, images[a][1], images[b][1], is_asked)


# For each level: the corners, and the fewest that a side passes over.
POLYGONS = ((4, 0), (6, 0), (8, 1), (16, 1), (28, 2))


def polygon(rng: Rng, params: TaskParams) -> Sheet:
    """x follows from every second angle round the polygon. The angles between are given too, but for one."""
    count, skipped = POLYGONS[params.level - 1]
    draft = Draft(LARGE, DENSE) if skipped else Draft(SMALL, SPARSE)
    radius = min(draft.room.width, draft.room.height) / 2 - 1
    wheel, start, play = Wheel(rng, 0, radius, params.level), rng.uniform(0, 360), 0.3 if count < 10 else 0.8 / count
    ring = [wheel.point(start + 360 / count * (index + rng.uniform(-play, play))) for index in range(count)]
    corners = [ring[index] for index in (_tangled(rng, count, skipped + 1) if skipped else range(count))]
    draft = wheel.adding(draft.adding(circles=[(0, radius)]), ring, list(pairwise([*corners, corners[0]])))
    blank = rng.randrange(1, count, 2)
    for index, vertex in enumerate(corners):
        if index != blank:
            first, second = (
                Arm(end, wheel.chord(vertex, end)) for end in (corners[index - 1], corners[(index + 1) % count])
            )
            draft = wheel.marked(draft, vertex, first, second, index == 0, inside=not skipped)
    return draft.finished("" if skipped else alphabet(rng))


def _tangled(rng: Rng, count: int, least: int) -> list[int]:
    """An order of the places round a circle, in which each lies well away from the next and from the next but one."""

    def is_apart(one: int, other: int, places: int) -> bool:
        return places <= (one - other) % count <= count - places

    def is_sound(at: int) -> bool:
        return all(is_apart(order[at], order[(at + step) % count], apart[abs(step)]) for step in (-2, -1, 1, 2))

    order, apart = rng.shuffled(range(count)), {1: least if count > 8 else 1, 2: least + (count > 8)}
    for _ in range(20):
        if not (faults := [at for at in range(count) if not is_sound(at)]):
            return order
        for at in faults:
            for other in rng.sample(range(count), 8) if not is_sound(at) else ():
                order[at], order[other] = order[other], order[at]
                if is_sound(at) and is_sound(other):
                    break
                order[at], order[other] = order[other], order[at]
    raise Reject("the polygon's sides lie too close")
