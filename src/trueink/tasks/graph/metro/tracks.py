"""Lays the lines on a grid. They bend by 45 degrees, and up to three share a track, each in a lane of its own."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Reject, Rng
from trueink.kit.curves import unit, xy
from trueink.tasks.graph.metro.content import Level, Track

# Points of the grid are complex numbers with whole parts.
_STEPS = (1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j)
_WALKS, _LOOP_SHARE = 60, 0.5
# How much likelier a step is for going straight on, or for keeping to another line's track for a few steps.
_STRAIGHT, _SHARING, _LONGEST_SHARED = 3.5, 9, 4


class Course(NamedTuple):
    """A line keeps `lane` lanes to the right of the grid: -1, 0 or 1."""

    nodes: list[complex]
    lane: int
    is_loop: bool

    @property
    def steps(self) -> list[tuple[complex, complex]]:
        return list(pairwise(self.nodes + self.nodes[: self.is_loop]))

    def around(self, index: int) -> tuple[complex, complex]:
        """The steps into and out of a node. At an end they are the same."""
        nodes, last = self.nodes, len(self.nodes) - 1
        into, out = nodes[index] - nodes[index - 1], nodes[(index + 1) % len(nodes)] - nodes[index]
        return (into, out) if self.is_loop else (into if index else out, out if index < last else into)

    def track(self, level: Level) -> Track:
        middle = complex(level.columns - 1, level.rows - 1) / 2
        origin = complex(*level.canvas.centre) - middle * level.pitch
        points = []
        for index, node in enumerate(self.nodes):
            into, out = map(unit, self.around(index))
            mitre = 1j * (into + out) / (1 + (into / out).real)
            points.append(xy(origin + node * level.pitch + mitre * self.lane * level.lane))
        return Track(tuple(points), self.is_loop)


class _Plan:
    def __init__(self, rng: Rng, level: Level) -> None:
        self.rng, self.level = rng, level
        self.courses: list[Course] = []
        self._grid = [complex(x, y) for x in range(level.columns) for y in range(level.rows)]
        self._inside, self._used = set(self._grid), set[complex]()
        self._lanes: defaultdict[tuple[complex, complex], list[int]] = defaultdict(list)

    def add(self, course: Course) -> None:
        self.courses.append(course)
        self._used.update(course.nodes)
        for start, end in course.steps:
            self._lanes[start, end].append(course.lane)
            self._lanes[end, start].append(-course.lane)

    def loop(self) -> Course:
        """An octagon."""
        rng, level = self.rng, self.level
        cut = rng.randint(1, level.rows // 4)
        across, down = rng.randint(2, level.columns // 3), rng.randint(1, level.rows // 4)
        left, top = (
            rng.randint(1, level.columns - across - 2 * cut - 2),
            rng.randint(0, level.rows - down - 2 * cut - 1),
        )
        nodes = [complex(left + cut, top)]
        for step, count in zip(_STEPS, 2 * (across, cut, down, cut), strict=True):
            nodes += [nodes[-1] + step * (index + 1) for index in range(count)]
        return Course(nodes[:-1], 0, True)

    def line(self) -> Course:
        """One that starts where no line is yet, and meets another."""
        starts = [node for node in self._grid if node not in self._used]
        for _ in range(_WALKS):
            course = self._walk(self.rng.choice(starts), self.rng.choice((-1, 0, 0, 1)))
            if len(course.nodes) >= 0.8 * self.level.length and (
                not self._used or self._used.intersection(course.nodes)
            ):
                return course
        raise Reject("there is no room for a line")

    def _walk(self, start: complex, lane: int) -> Course:
        rng, inside = self.rng, self._inside
        heading = rng.choice([way for way, step in enumerate(_STEPS) if start + 3 * step in inside] or [0])
        nodes, shared, last_turn = [start], 0, 0
        while len(nodes) < self.level.length:
            here, weights = nodes[-1], []
            for turn in (-1, 0, 1):
                step = _STEPS[(heading + turn) % 8]
                lanes = self._lanes.get((here, here + step), ())
                weight = float(here + step in inside and here + step not in nodes and lane not in lanes)
                weight *= _STRAIGHT if not turn else 0.15 if turn == -last_turn else 0.4 if last_turn else 1
                if lanes:
                    weight *= _SHARING if shared < _LONGEST_SHARED else 0.2
                elif here + step in self._used:
                    weight *= 0.8
                # It bends away from the rim in good time, and seldom runs along it.
                if here + step * (1 + 1j) not in inside or here + step * (1 - 1j) not in inside:
                    weight *= 0.25
                weights.append(
                    weight * (0.02 if here + 2 * step not in inside else 1 if here + 3 * step in inside else 0.3)
                )
            if not any(weights):
                break
            [last_turn] = rng.choices((-1, 0, 1), weights)
            heading = (heading + last_turn) % 8
            nodes.append(here + _STEPS[heading])
            shared = shared + 1 if (here, nodes[-1]) in self._lanes else 0
        return Course(nodes, lane, False)


def courses(rng: Rng, level: Level) -> dict[str, Course]:
    """By their numbers, which are dealt at random. A map of five lines or more may have a loop."""
    plan = _Plan(rng, level)
    if level.lines >= 5 and rng.chance(_LOOP_SHARE):
        plan.add(plan.loop())
    while len(plan.courses) < level.lines:
        plan.add(plan.line())
    return {str(number): course for number, course in enumerate(rng.shuffled(plan.courses), 1)}
